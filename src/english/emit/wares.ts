// What a page's shop sells and to whom, as formulas.
import { cached } from "../../data/cached.ts";
import { isNothing } from "../../data/item.ts";
import type { Item, Passage } from "../../data/model.ts";
import { waresOf, withFields } from "../../data/wares.ts";
import { call, combine, field, IT, joined, list, text } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { answersTo, type Context, lineage, type Picked, pickedOf, resultIds } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { refuse } from "../bind/model.ts";
import { literal, thingAs, thingNeeded } from "../formula.ts";
import { factAbout } from "../lookup/results.ts";
import type { Name } from "../model.ts";
import type { Definition } from "../scope.ts";
import { goodsOf, type Kind, type Selection, type Ware } from "../spend/goods.ts";
import { isGear, type Owner, ownerNamed } from "../spend/lists.ts";
import type { Offer } from "../spend/model.ts";
import { type Book, found, oneOrList, unless, valueOf, type WhyNot } from "./book.ts";
import { emitCondition } from "./formulas.ts";
import { linkAt } from "./sources.ts";

/** A kind's wares as the language names them: by their list, or one by one where no list is just these. */
function kindAs({ type, label, wares, passages }: Kind, book: Book): Formula {
  const all = [...wares.values()];
  const kind = isGear(label) ? [] : [text(literal(label))];
  const trees = [...new Set(all.flatMap(({ tree }) => tree ?? []))];
  if (trees.length > 0) return call("wares", list(trees.map(thingAs)), ...kind);
  const listed = new Set(
    passages.flatMap((passage) => waresOf(passage, kind[0] && label)).map((each) => each.label),
  );
  const isWhole = listed.size === all.length && all.every((each) => listed.has(each.label));
  if (type !== "listed" || !(isWhole || all.some(({ price }) => price)))
    return list(
      all.map((ware) =>
        thingAs(
          type === "results" ? ware : { label: (type !== "listed" && ware.value?.label) || ware.label },
        ),
      ),
    );
  const linkOf = ({ note, blocks }: Passage): Formula =>
    linkAt(note, blocks === note.blocks ? undefined : blocks[0]?.line, book);
  const sources = passages.map((passage) => call("wares", linkOf(passage), ...kind));
  return oneOrList(sources);
}

/** The ware that each record of a shop stands for. */
const waresByPick = new WeakMap<Picked, Ware>();

/** The list of a kind's wares. */
export const emitWares = cached((kind: Kind, book: Book): Formula => {
  const picks = [...kind.wares.values()].map((ware) => {
    // What sets a ware apart from its namesake is a prerequisite if it is one of the page's results.
    const meantFor = ware.meantFor && book.scope.isResult({ label: ware.meantFor }) && ware.meantFor;
    const requires = [ware.requires, meantFor].filter(Boolean).join(", ") || undefined;
    const group =
      ware.tree?.label ?? (isGear(kind.label) ? ware.group : kind.type === "single" ? "Bonuses" : undefined);
    const item = kind.type === "results" ? ware : withFields({ ...ware, requires, group });
    const picked = { ...pickedOf(item, book.notebook), value: ware.value };
    waresByPick.set(picked, ware);
    return picked;
  });
  return found(kindAs(kind, book), book, () => ({ picks }), {
    reads: () => picks.flatMap(({ value }) => value?.key ?? []),
  });
});

/** A test that some wares fail, for a reason. */
export function leftOut(wares: readonly Ware[], reason: string, book: Book): Formula[] {
  const all = new Set<Ware | undefined>(wares);
  const as = call("not", combine("in", IT, list(wares.map(({ label }) => text(literal(label))))));
  return wares.length > 0 ? [unless(as, book, (it) => all.has(waresByPick.get(it)) && reason)] : [];
}

/** The values that hold an owner's results: the first, and those that were bought. */
const valuesOf = ({ names }: Owner, { scope }: Book): Definition[] =>
  scope.definitions.filter(
    ({ label, kind }) => kind !== "number" && names.includes(nameId(label.replace(/^additional /i, ""))),
  );

const resultsAs = (values: readonly Definition[], book: Book): Formula =>
  oneOrList(values.map((each) => valueOf(each, book)));

function resultsIn(context: Context, values: readonly Definition[]): Picked[] {
  const lists = values.every(({ kind }) => kind === "entry") ? [] : context.lists();
  return values.flatMap(
    (value) =>
      (value.kind === "entry" ? context.picks(value) : lists.find(({ of }) => of.key === value.key)?.picks) ??
      [],
  );
}

const isResult = (picked: Picked, item: Item): boolean =>
  answersTo(picked, resultIds(item)) ||
  lineage(picked).some(({ entry }) => nameId(entry.label) === nameId(item.label));

/** That one of the character's results lists the ware, or for goods outside the lists that none does. */
export function emitListed({ kind, lists, outside = false, list: into }: Offer, book: Book): Formula[] {
  if (!lists) return [];
  const { owner, listers, missing } = lists;
  const values = valuesOf(owner, book);
  const results = resultsAs(values, book);
  const isTree = [...kind.wares.values()].some(({ tree }) => tree);
  const has = isTree
    ? combine("has", results, call("group", IT))
    : combine("has", call("items", field(results, literal(lists.field))), IT);
  const listed = owner.items.filter((item) => into ?? !missing.includes(item));
  const whyNot: WhyNot = (it, context) => {
    const [picks, ware] = [resultsIn(context, values), waresByPick.get(it)];
    const first = picks[0] ?? refuse(`The character's ${owner.label} is not known.`);
    if (!listed.some((item) => isResult(first, item)))
      refuse(`No note gives the ${kind.label} of ${first.entry.label}.`);
    const isListed =
      !!ware && !!listers.get(ware)?.some((item) => picks.some((picked) => isResult(picked, item)));
    const reason = ware?.tree
      ? `it needs the ${owner.label.toLowerCase()} ${ware.tree.label}`
      : `it is ${outside ? "" : "not "}one of your ${owner.label} ${kind.label}`.toLowerCase();
    return isListed === outside && reason;
  };
  return [
    unless(outside ? call("not", has) : has, book, whyNot, { reads: () => values.map(({ key }) => key) }),
  ];
}

/** That a further result is not the one that the character has. */
export function emitFurther({ owner }: Kind, book: Book): Formula[] {
  const values = owner ? valuesOf(owner, book).filter(({ label }) => !/^additional /i.test(label)) : [];
  const whyNot: WhyNot = ({ item }, context) =>
    resultsIn(context, values).some((picked) => item && isResult(picked, item)) && "you have it already";
  return values.length > 0
    ? [unless(call("not", combine("has", resultsAs(values, book), IT)), book, whyNot)]
    : [];
}

/** What the result in hand lists of some goods. */
export function emitListOf({ kind, lists }: Selection, book: Book): Formula {
  return found(call("items", field(IT, literal(lists?.field ?? kind.label))), book, ({ it }) => ({
    picks: [...(lists?.listers ?? [])].flatMap(([ware, items]) =>
      it && items.some((item) => isResult(it, item)) ? pickedOf(ware, book.notebook) : [],
    ),
  }));
}

/** That one of the character's results gives a thing, as a sorcerer's note gives an Arcane Rating. */
function givenBy(thing: Name, book: Book): Formula | undefined {
  const picked = book.scope.definitions.flatMap(
    ({ kind, label, listing }) => (kind === "entry" && listing && ownerNamed({ label }, book)) || [],
  );
  const owners = new Map(
    [...picked, ...[...goodsOf(book).lists.values()].flatMap(({ lists }) => lists?.owner ?? [])].map(
      (owner) => [owner.id, owner],
    ),
  );
  const tests = [...owners.values()].flatMap((owner) =>
    owner.items.flatMap((item) => {
      const { title: label = "", text: words } = factAbout(item, thing, owner, book) ?? {};
      const gives =
        nameId(label) === nameId(thing.label) &&
        !(words && (isNothing(words) || /^(?:0|no|false)$/i.test(words.plain)));
      return gives ? combine("has", resultsAs(valuesOf(owner, book), book), text(literal(item.label))) : [];
    }),
  );
  return joined("or", tests);
}

/** An offer's condition. What a bought result gives counts as the character's own. */
export function emitNeed(condition: Formula, book: Book): Formula {
  const thing = thingNeeded(condition);
  if (!thing) return emitCondition(condition, book);
  const test = (book.scope.find(thing) ? undefined : givenBy(thing, book)) ?? emitCondition(condition, book);
  return unless(test, book, (_, context) => context.evaluate(test) !== true && `it needs ${thing.label}`);
}
