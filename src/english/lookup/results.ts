// Looks up what the notes state about a character's results and things, under the loose names that sentences use.
import { isNothing } from "../../data/item.ts";
import type { Item, Passage } from "../../data/model.ts";
import {
  answersTo,
  type Context,
  lineage,
  orUnknown,
  type Picked,
  pickedOf,
  resultIds,
  Unknown,
} from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { type Page, refuse } from "../bind/model.ts";
import type { Book } from "../emit/book.ts";
import { thingNeeded } from "../formula.ts";
import type { Name } from "../model.ts";
import type { Definition } from "../scope.ts";
import { cellsOf, factsCalled, gridsOfRules, type Stated, statedIn } from "./facts.ts";
import { listingOfGrid, listingsIn } from "./listing.ts";
import { findListings, passageAbout, passageAt, passagesOn, wholeOf } from "./search.ts";

/** The facts that each run has used, which are not left over as tasks. */
export const usedFacts = new WeakMap<object, Stated[]>();

/** The note or section about a result, if the vault has one. */
export function passageOf(item: Item | undefined, { notebook, note }: Page): Passage | undefined {
  if (!item?.path || item.passage) return item?.passage;
  if (item.link) return passageAt(notebook, item.link, item.path);
  return notebook.remember(`about ${item.label} in ${item.path} for ${note.path}`, () =>
    /^\d/.test(item.label) ? undefined : passageAbout(notebook, item.label, item.path, note),
  );
}

/** What is stated about a result, nearest first: in its row, and in its note or section. */
export function* statedAbout(item: Item | undefined, page: Page): Generator<Stated[]> {
  if (item) yield cellsOf(item);
  const passage = passageOf(item, page);
  yield passage ? statedIn(passage) : [];
}

/** A value's result with those that narrow it, narrowest first. */
export function resultsOf(of: Definition, context: Context): Picked[] {
  const picks = context.picks(of) ?? [];
  const own = context.lists().find((each) => each.of.key === of.key)?.picks ?? [];
  if (own.length > 1) refuse(`There is more than one ${of.label}.`);
  return [...new Set(picks.flatMap(lineage))];
}

/** The one fact among matches. A section and a line inside it that say the same name are one. */
function theOnly(all: readonly Stated[], name: string, of: Name, about: string): Stated | undefined {
  const called = factsCalled(all, name, of.label);
  const lines = called.filter(({ text }) => text);
  const [first, ...others] = lines.length > 0 ? lines : called;
  if (others.some(({ text }) => !text || text.plain !== first?.text?.plain))
    refuse(`${about} has more than one ${name}.`);
  return first;
}

/** A fact about some results: in a row, a note, the broader result's, then a table. */
function factIn(results: readonly Picked[], wanted: Name, of: Name, page: Page): Stated | undefined {
  for (const { entry, item } of results) {
    for (const stated of statedAbout(item, page)) {
      const fact = theOnly(stated, wanted.label, of, entry.label);
      if (fact) return fact;
    }
  }
  const { notebook, note: from } = page;
  const ids = results.flatMap((each) => [nameId(each.entry.label), ...each.ids]);
  function* passages({ item }: Picked): Generator<Passage> {
    yield* passagesOn(notebook, from, [wanted, of]);
    if (item?.path) yield wholeOf(notebook.note(item.path));
  }
  for (const passage of results[0] ? passages(results[0]) : []) {
    const { path } = passage.note;
    for (const grid of gridsOfRules(passage)) {
      const key = `rows at ${path} ${grid.start} of ${of.label}`;
      const { items } = notebook.remember(key, () => listingOfGrid(grid, path, of.label));
      const row = ids.map((id) => items.find(({ label }) => id === nameId(label))).find(Boolean);
      const fact = row && theOnly(cellsOf(row), wanted.label, of, row.label);
      if (fact) return fact;
    }
  }
  return undefined;
}

/** The fact about one of the results that `of` can have, unless the notes give none or several. */
export function factAbout(item: Item, wanted: Name, of: Name, page: Page): Stated | undefined {
  const fact = orUnknown(() => factIn([pickedOf(item, page.notebook)], wanted, of, page));
  return fact instanceof Unknown ? undefined : fact;
}

/** That fact for each of those results. */
export const factsOfAll = (wanted: Name, of: Definition, page: Page): Stated[] =>
  (of.listing?.items ?? []).flatMap((item) => factAbout(item, wanted, of, page) ?? []);

/** The fact called `wanted` about the character's `of`. */
export function findFact(wanted: Name, of: Definition, context: Context, book: Book): Stated | undefined {
  const fact = factIn(resultsOf(of, context), wanted, of, book);
  if (fact) usedFacts.set(context.run, [...(usedFacts.get(context.run) ?? []), fact]);
  return fact;
}

/** As `findFact`, but one that is missing is `Unknown`. */
export function factOf(name: Name, of: Definition, context: Context, book: Book): Stated {
  const fact = findFact(name, of, context, book);
  if (fact) return fact;
  const [picked] = resultsOf(of, context);
  if (!picked) refuse(`There is no ${of.label} to give the ${name.label}.`);
  return refuse(`No note gives the ${name.label} of ${picked.entry.label}.`);
}

// What a character knows or casts. A spell called Shield is no shield.
const KNOWN = /(?:^|_)(?:spell|cantrip|prayer|ritual|miracle|language|name)s?(?:_|$)/;

/** Everything that the character carries or has picked. Throws unless all of it is known. */
function thingsOf(context: Context): Picked[] {
  context.needThings();
  return context
    .lists()
    .flatMap(({ of }) => (of.isPool || KNOWN.test(of.key) ? [] : (context.picks(of) ?? [])));
}

const holdsWords = (picked: Picked, label: string): boolean =>
  picked.ids.some((id) => ` ${id} `.includes(` ${nameId(label)} `));

/** Whether the character has a thing. One whose name only contains it may or may not be it. */
export function hasThing(thing: Name, context: Context): boolean {
  const things = thingsOf(context);
  if (things.some((picked) => answersTo(picked, resultIds(thing)))) return true;
  const known = context.lists().flatMap(({ of, picks }) => (KNOWN.test(of.key) ? picks : []));
  const near = [...things, ...known].find((picked) => holdsWords(picked, thing.label));
  if (near) refuse(`It is not clear whether "${near.entry.label}" counts as ${thing.label}.`);
  if (/\b(?:armou?r|weapon)s?$/i.test(thing.label)) refuse(`It is not clear what counts as ${thing.label}.`);
  if (!context.lists().some(({ of }) => of.kind === "list" || of.kind === "any"))
    refuse("The character's things are not known.");
  return false;
}

/** The cell of a table's column for the one row that the character carries, or nothing if none is. */
export function carriedFact(table: Name, column: string, context: Context, book: Book): Stated | undefined {
  const { notebook, note, placed } = book;
  const passage = table.link && passageAt(notebook, table.link, note.path);
  const listings = passage
    ? notebook.remember(`listings at ${passage.note.path} ${passage.blocks[0]?.start}`, () =>
        listingsIn(passage.note, passage.blocks, table.label),
      )
    : findListings(notebook, note, table.label, !!table.link).listings;
  const name = `${table.label} ${column}`;
  const cellIn = (item: Item): Stated | undefined => factsCalled(cellsOf(item), name, table.label)[0];
  // A thing that has a rule of its own on the page is counted there.
  const apart = placed.flatMap(({ when }) => when.flatMap((each) => thingNeeded(each)?.label ?? []));
  const isApart = (picked: Picked): boolean => apart.some((label) => holdsWords(picked, label));
  const rows = listings.flatMap(({ items }) => items).filter((item) => cellIn(item));
  if (rows.length === 0) refuse(`No table gives the ${name}.`);

  const carried = new Set<Item>();
  for (const picked of thingsOf(context).filter((each) => !isApart(each))) {
    const own = nameId(picked.entry.label.replace(/\s*\(.*\)$/, ""));
    // "Chainmail" is Chain mail, and "plate" is Plate armour.
    const gist = (id: string): string => id.replace(` ${nameId(table.label)}`, "").replaceAll(" ", "");
    const row = rows.find(({ label }) => gist(nameId(label)) === gist(own));
    const seemsOne =
      (passage && picked.entry.path === passage.note.path) ||
      own.endsWith(` ${nameId(table.label)}`) ||
      rows.some(({ label }) => holdsWords(picked, label));
    if (row) carried.add(row);
    else if (seemsOne) refuse(`"${picked.entry.label}" has no row in ${table.label}.`);
  }
  const [only, other] = carried;
  if (other) refuse(`Both ${only?.label} and ${other.label} give a ${name}.`);
  const cell = only && cellIn(only);
  return cell?.text && !isNothing(cell.text) ? cell : undefined;
}
