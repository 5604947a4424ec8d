// A sentence's pick in the language.
import type { Collection } from "../../data/model.ts";
import { keysIn } from "../../language/effects.ts";
import { call, combine, field, IT, joined, named, not, number, text, where } from "../../language/formula.ts";
import { type AskRule, type PickRule as Emitted, type Formula, HELD } from "../../language/model.ts";
import { type Context, type Many, type Picked, pickedOf } from "../../language/values.ts";
import { nameId, sameName } from "../../notes/names.ts";
import { faultOfParts } from "../bind/faults.ts";
import { ifKnown, refuse } from "../bind/model.ts";
import { fitsDie } from "../bind/sources.ts";
import { literal, partsOf } from "../formula.ts";
import { METHOD_PICK } from "../grammar/methods.ts";
import { isMeasure } from "../grammar/names.ts";
import { columnFor, type Listing, listingOfTable, restrictionOf } from "../lookup/listing.ts";
import { findFact } from "../lookup/results.ts";
import type { Name, PickRule, Terms } from "../model.ts";
import type { Definition } from "../scope.ts";
import { listingsOf } from "../terms.ts";
import { type Book, nameFor, nameOf, sought, unless, valueOf, type WhyNot } from "./book.ts";
import { boundsOf, emitCondition, emitFormula, emitRoll, unknown } from "./formulas.ts";
import { emitSource, picksIn, wordsOf } from "./sources.ts";

/** Whether an entry is of a kind such as "rare language": its heading, a cell or its brackets say "rare". */
function isOfKind({ item, entry, broader }: Picked, kind: Name, pick: Definition): boolean {
  const telling = wordsOf(kind.label).filter((word) => !wordsOf(pick.label).includes(word));
  const cells = (item?.cells ?? []).map(({ column, text: { plain } }) =>
    /^(?:yes|x|✓)$/i.test(plain) ? column : plain,
  );
  const said = wordsOf(
    [item?.group, broader?.entry.label, /\(.*\)/.exec(entry.label)?.[0], ...cells].join(" "),
  );
  return telling.length > 0 && telling.every((word) => said.includes(word));
}

const kindAs = ({ label }: Name): Formula => combine("mentions", call("group", IT), text(literal(label)));

/** The condition in an entry's own words, such as "elves only". Throws `Unknown` for one that is not understood. */
function restrictionOn({ item }: Picked, book: Book): { when: Formula; words: string } | undefined {
  const restriction = item && restrictionOf(item);
  if (!restriction) return undefined;
  const { notebook, note } = book;
  const when = notebook.remember(`restriction ${restriction.text} in ${note.path}`, () =>
    restriction.readings.find((each) => !faultOfParts(partsOf(each), book)),
  );
  if (when) return { when: emitCondition(when, book), words: restriction.text };
  return refuse(`${item.label} is marked "${restriction.text}", which Rollbook cannot test.`);
}

/** What an option must be, for this pick. */
function needsOf(rule: PickRule, from: Formula, terms: Terms, of: Definition, book: Book): Formula[] {
  const { only, limit, distinct, others } = terms;
  const need = (as: Formula, whyNot: WhyNot, reads = (): string[] => []): Formula =>
    unless(as, book, whyNot, { reads, isLoose: true });
  const isRestricted: WhyNot = (it, context) => {
    const restriction = restrictionOn(it, book);
    return restriction && context.evaluate(restriction.when) !== true && restriction.words;
  };
  const readByRestrictions = (): string[] =>
    (from.kind === "found" ? (from.possible?.() ?? []) : [])
      .flatMap((each) => (each as Many).picks)
      .flatMap((it) => keysIn([ifKnown(() => restrictionOn(it, book))?.when ?? []].flat(), book.scope));
  const isOtherThing = ({ broader }: Picked): boolean =>
    !!others && !wordsOf(broader?.entry.label ?? "").includes(wordsOf(of.label).at(-1) ?? "");
  const isHeld = (it: Picked, context: Context): boolean =>
    context
      .lists()
      .some(({ picks }) => picks.some(({ entry }) => nameId(entry.label) === nameId(it.entry.label)));
  return [
    listingsOf(rule).some(({ items }) => items.some((item) => item.only)) &&
      need(call("holds", field(IT, "Only")), isRestricted, readByRestrictions),
    only && need(kindAs(only), (it) => !isOtherThing(it) && !isOfKind(it, only, of) && `not ${only.label}`),
    limit?.count === 0 &&
      need(
        not(kindAs(limit.kind)),
        (it) => isOfKind(it, limit.kind, of) && `no ${limit.kind.label} is open to this character`,
      ),
    distinct &&
      need(
        not(combine("in", IT, valueOf(of, book))),
        (it, context) => isHeld(it, context) && "you have it already",
        () => [HELD],
      ),
  ].filter((each) => !!each);
}

function columnOf({ column }: Terms, { table, column: usual }: Listing): number {
  const columns = table?.columns ?? [];
  if (!column) return Math.max(0, columns.indexOf(usual));
  const [only, other] = columns.filter((each) => ` ${nameId(each)} `.includes(` ${nameId(column.label)} `));
  if (only !== undefined && other === undefined) return columns.indexOf(only);
  const at = columnFor(columns, column.label);
  const isExact = only !== undefined && sameName(columns[at] ?? "", column.label);
  return isExact ? at : refuse(`${table?.name} has no column for ${column.label}.`);
}

/** A listing as the rule reads it: by its column, and as a table only if it is rolled as one. */
function readied(written: Listing, terms: Terms, of: Definition, book: Book): Collection {
  const { table } = written;
  const { method, die, limit } = terms;
  const labelAt = columnOf(terms, written);
  const listing = table && table.dieFrom !== "equal" ? listingOfTable(table, labelAt) : written;
  if (method !== "choice" && (!table || table.dieFrom === "equal") && !fitsDie(listing, die))
    refuse(`${listing.name} has ${listing.items.length} entries, which does not fit the die.`);
  if (limit && !listing.items.some((item) => isOfKind(pickedOf(item, book.notebook), limit.kind, of)))
    refuse(`The list does not say which entries are ${limit.kind.label}.`);
  return method === "random" && table?.dieFrom === "equal" ? { ...listing, table: undefined } : listing;
}

/** What the pick throws, where that is more than its table's own die. */
function dieOf(rule: PickRule, terms: Terms, book: Book): Formula | undefined {
  const table = listingsOf(rule)[0]?.table;
  const own =
    terms.die ??
    (table && (terms.modifier ?? terms.keep ?? terms.bestOf ?? table.adds)
      ? { kind: "dice", dice: table.die }
      : undefined);
  const isBare = own?.kind === "dice" && table?.adds;
  const modifier = terms.modifier ?? (isBare ? named({ label: isBare }) : undefined);
  if (!own) return modifier && unknown("Rollbook cannot use this roll on a table.", book);
  return emitRoll(own, { ...terms, modifier }, book);
}

/** The player's own words, with the names that the character's results suggest. */
function emitText(terms: Terms, of: Definition, book: Book): AskRule {
  const name = nameOf(of, book);
  const [min, max] = [terms.min, terms.max].map((bound) => bound && emitFormula(bound, book));
  if (of.kind === "number" || isMeasure(of))
    return { kind: "ask", answer: "number", name, min, max, prompt: `Choose ${name.label}` };
  const label = terms.ideas?.field ?? (nameId(of.label) === "name" ? "names" : undefined);
  const owners = terms.ideas
    ? [book.scope.find(terms.ideas.of) ?? []].flat()
    : book.scope.definitions.filter(({ kind, listing }) => kind === "entry" && listing);
  if (label === undefined || owners.length === 0) return { kind: "ask", answer: "text", name };
  const find = (context: Context): Many => ({
    picks: owners.flatMap((owner) => {
      const isMade = terms.ideas ?? context.lists().some((each) => each.of === owner);
      const fact = isMade && ifKnown(() => findFact({ label }, owner, context, book));
      const isIdeas = fact && (terms.ideas ?? /names\b/i.test(fact.title));
      return isIdeas ? picksIn(fact, book) : [];
    }),
  });
  const as = field(valueOf(owners[0] as Definition, book), literal(label));
  const ideas = sought(as, book, find, { reads: () => owners.map(({ key }) => key) });
  return { kind: "ask", answer: "text", name, ideas };
}

/** A pick with `terms`: its own, and those of the variants that hold. */
export function emitPick(rule: PickRule, terms: Terms, of: Definition, book: Book): Emitted | AskRule {
  const { source } = rule;
  if (source?.kind === "text" || (terms.ideas && source && source.kind !== "missing"))
    return emitText(terms, of, book);
  const by = terms.method === "choice" || terms.method === "either" ? terms.method : "dice";
  const isPool = source?.kind === "pool";
  const distinct = source?.kind === "characters" || (terms.distinct && !isPool);
  const from = emitSource(source, of, terms, (listing) => readied(listing, terms, of, book), book);
  const [first] = listingsOf(rule);
  const test = joined("and", needsOf(rule, from, { ...terms, distinct: distinct || undefined }, of, book));
  const usual = rule.terms.options === METHOD_PICK.terms.options ? first?.items[0] : undefined;
  const { limit } = terms;
  return {
    kind: "pick",
    name: nameOf(of, book),
    by,
    from: test ? where(from, test) : from,
    count: terms.count && emitFormula(terms.count, { ...book, round: terms.round }),
    die: by === "choice" ? undefined : dieOf(rule, terms, book),
    column: terms.column && ifKnown(() => first?.table?.columns[columnOf(terms, first)]),
    ignore: terms.ignore,
    ...(limit?.count && {
      limit: number(limit.count),
      limited: sought(kindAs(limit.kind), book, ({ it }) => !!it && isOfKind(it, limit.kind, of)),
    }),
    narrows: rule.refines && nameFor(rule.refines, book),
    ...boundsOf(terms, book),
    usually: usual && text(literal(usual.label)),
    optional: terms.optional,
    custom: terms.custom,
    repeats: (by === "dice" && !distinct && (!!terms.count || of.kind === "list")) || undefined,
    applies: (!isPool && source?.kind !== "characters") || undefined,
    instead: (by === "choice" && rule.terms.method !== "choice") || undefined,
    last: terms.last,
  };
}
