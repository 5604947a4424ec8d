// What a page's shop sells and to whom, as formulas.
import { cached } from "../../data/cached.ts";
import { isNothing } from "../../data/item.ts";
import type { Passage } from "../../data/model.ts";
import { waresOf, withFields } from "../../data/wares.ts";
import { call, combine, field, IT, joined, list, not, text } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { answersTo, isMany, type Picked, pickedOf, resultIds } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { refuse } from "../bind/model.ts";
import { literal, thingAs, thingNeeded } from "../formula.ts";
import { factAbout } from "../lookup/results.ts";
import type { Name } from "../model.ts";
import { BURDEN } from "../spend/doubts.ts";
import { goodsIn, type Kind, type Lists, type Selection, valuesOf, type Ware } from "../spend/goods.ts";
import { isGear, type Owner, ownerNamed } from "../spend/lists.ts";
import { isIncome, type Offer } from "../spend/model.ts";
import { type Book, found, oneOrList, unless, valueOf } from "./book.ts";
import { emitCondition } from "./formulas.ts";
import { linkAt } from "./sources.ts";

/** A kind's wares as the language names them: by their list, or one by one where no list is just these. */
function kindAs({ type, label, passages, wares: all }: Kind, book: Book): Formula {
  const only = isGear(label) ? [] : [text(literal(label))];
  const trees = [...new Set(all.flatMap(({ tree }) => tree ?? []))];
  if (trees.length > 0) return call("wares", list(trees.map(thingAs)), ...only);
  if (type === "results") return list(all.map(thingAs));
  const listed = new Set(
    passages.flatMap((each) => waresOf(each, only[0] && label)).map((each) => each.label),
  );
  const isWhole = listed.size === all.length && all.every((each) => listed.has(each.label));
  if (type !== "listed" || !(isWhole || all.some(({ price }) => price)))
    return list(
      all.map((ware) => thingAs({ label: (type !== "listed" && ware.value?.label) || ware.label })),
    );
  const linkOf = ({ note, blocks }: Passage): Formula =>
    linkAt(note, blocks === note.blocks ? undefined : blocks[0]?.line, book);
  return oneOrList(passages.map((passage) => call("wares", linkOf(passage), ...only)));
}

/** The record that stands for a ware in every shop of the page. */
const recordOf = cached((ware: Ware, { type, label }: Kind, book: Book): Picked => {
  // What sets a ware apart from its namesake is a prerequisite if it is one of the page's results.
  const meantFor = ware.meantFor && book.scope.isResult({ label: ware.meantFor }) && ware.meantFor;
  const requires = [ware.requires, meantFor].filter(Boolean).join(", ") || undefined;
  const group = ware.tree?.label ?? (isGear(label) ? ware.group : type === "single" ? "Bonuses" : undefined);
  const item = type === "results" ? ware : withFields({ ...ware, requires, group });
  return { ...pickedOf(item, book.notebook), value: ware.value };
});

const recordsOf = (wares: readonly Ware[], kind: Kind, book: Book): Picked[] =>
  wares.map((ware) => recordOf(ware, kind, book));

/** The list of a kind's wares. */
export function emitWares(kind: Kind, book: Book): Formula {
  const picks = recordsOf(kind.wares, kind, book);
  return found(kindAs(kind, book), book, () => ({ picks }), {
    reads: () => valuesOf(kind).map(({ key }) => key),
  });
}

/** What the result in hand lists of some goods, in the order in which any result first lists them. */
export function emitListOf({ kind, lists }: Selection, book: Book): Formula {
  const all = [...(lists?.byResult ?? [])];
  const listed = [...new Set(all.flatMap(([, wares]) => wares))];
  return found(call("items", field(IT, literal(lists?.field ?? kind.label))), book, ({ it }) => {
    const own = all.flatMap(([item, wares]) => (it && answersTo(it, resultIds(item)) ? wares : []));
    return { picks: listed.flatMap((ware) => (own.includes(ware) ? recordOf(ware, kind, book) : [])) };
  });
}

/** The values that hold an owner's results: the first, and unless `isFirstOnly` those that were bought. */
const resultsOf = ({ names }: Owner, book: Book, isFirstOnly = false): Formula[] =>
  book.scope.definitions.flatMap((each) => {
    const id = nameId(isFirstOnly ? each.label : each.label.replace(/^additional /i, ""));
    return each.kind !== "number" && names.includes(id) ? valueOf(each, book) : [];
  });

/** That one of the character's results lists the ware, or for goods outside the lists that none does. */
function listedTest({ kind, outside = false, list: into }: Offer, lists: Lists, book: Book): Formula {
  const { owner, byResult } = lists;
  const results = resultsOf(owner, book);
  const has = kind.wares.some(({ tree }) => tree)
    ? combine("has", oneOrList(results), call("group", IT))
    : combine("has", call("items", field(oneOrList(results), literal(lists.field))), IT);
  // A result may well have no things of its own, but the price of every rank hangs on its list.
  const known = owner.items
    .filter((item) => into ?? byResult.has(item))
    .map((item) => ({ ids: resultIds(item), own: new Set(recordsOf(byResult.get(item) ?? [], kind, book)) }));
  const trees = new Map(kind.wares.map((ware) => [recordOf(ware, kind, book), ware.tree]));
  return unless(outside ? not(has) : has, book, (it, context) => {
    const held = context.evaluate(list(results));
    const picks = isMany(held) ? held.picks : [];
    const first = picks[0] ?? refuse(`The character's ${owner.label} is not known.`);
    if (!known.some(({ ids }) => answersTo(first, ids)))
      refuse(`No note gives the ${kind.label} of ${first.entry.label}.`);
    if (known.some(({ ids, own }) => own.has(it) && picks.some((each) => answersTo(each, ids))) !== outside)
      return false;
    const tree = trees.get(it);
    return tree
      ? `it needs the ${owner.label.toLowerCase()} ${tree.label}`
      : `it is ${outside ? "" : "not "}one of your ${owner.label} ${kind.label}`.toLowerCase();
  });
}

/** That one of the character's results gives a thing, as a sorcerer's note gives an Arcane Rating. */
function givenBy(thing: Name, book: Book): Formula | undefined {
  const owners = [
    ...book.scope.definitions.map(
      ({ kind, label, listing }) => kind === "entry" && listing && ownerNamed({ label }, book),
    ),
    ...[...goodsIn(book.scope).lists.values()].map(({ lists }) => lists?.owner),
  ].filter((owner) => !!owner);
  const tests = [...new Map(owners.map((owner) => [owner.id, owner])).values()].flatMap((owner) =>
    owner.items.flatMap((item) => {
      const { title = "", text: words } = factAbout(item, thing, owner, book) ?? {};
      const isNone = words && (isNothing(words) || /^(?:0|no|false)$/i.test(words.plain));
      const has = combine("has", oneOrList(resultsOf(owner, book)), text(literal(item.label)));
      return nameId(title) === nameId(thing.label) && !isNone ? has : [];
    }),
  );
  return joined("or", tests);
}

/** The tests that a ware has to pass, each of which says why it fails. */
export function emitTests(offer: Offer, book: Book): Formula[] {
  const { kind, price, when, lists } = offer;
  const because = (test: Formula, reason: string): Formula =>
    unless(test, book, (_, context) => context.evaluate(test) !== true && reason);
  const leftOut = (isOut: (ware: Ware) => boolean, reason: string): Formula[] => {
    const wares = kind.wares.filter(isOut);
    const records = new Set(recordsOf(wares, kind, book));
    const as = not(combine("in", IT, list(wares.map(({ label }) => text(literal(label))))));
    return wares.length > 0 ? [unless(as, book, (it) => records.has(it) && reason)] : [];
  };
  const isBurden = (ware: Ware): boolean =>
    !isIncome(price) && BURDEN.test(nameId(ware.group ?? "")) && (ware.price?.amount ?? 0) > 0;
  const first = kind.owner ? resultsOf(kind.owner, book, true) : [];
  return [
    ...leftOut(({ status }) => status === "banned", "it is not available in this game"),
    ...leftOut(isBurden, "it is not clear whether it costs points or gives them"),
    ...when.map((condition) => {
      const thing = thingNeeded(condition);
      const test =
        (thing && !book.scope.find(thing) && givenBy(thing, book)) || emitCondition(condition, book);
      return thing ? because(test, `it needs ${thing.label}`) : test;
    }),
    ...(lists ? [listedTest(offer, lists, book)] : []),
    ...(first.length > 0 ? [because(not(combine("has", oneOrList(first), IT)), "you have it already")] : []),
  ];
}
