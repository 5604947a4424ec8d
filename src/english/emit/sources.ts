// Where a sentence's options and things are, as formulas.
import { membersOf, tablesOf } from "../../data/collections.ts";
import { isNothing } from "../../data/item.ts";
import { splitList } from "../../data/lines.ts";
import type { Collection, Item } from "../../data/model.ts";
import { itemAt } from "../../data/places.ts";
import { attempt, RollbookError } from "../../error.ts";
import { call, list, named, number } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { type Context, madeUp, manyOf, type Picked, pickedOf } from "../../language/values.ts";
import { noteName } from "../../notes/link.ts";
import type { Note } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { refuse } from "../bind/model.ts";
import { thingAs } from "../formula.ts";
import { lineOf, type Stated } from "../lookup/facts.ts";
import { itemOf, type Listing, listingsIn } from "../lookup/listing.ts";
import { passageOf } from "../lookup/results.ts";
import type { Name, Source, Terms } from "../model.ts";
import type { Definition } from "../scope.ts";
import { type Book, nameFor, sought } from "./book.ts";
import { unknown } from "./formulas.ts";

export const wordsOf = (label: string): string[] => nameId(label).split(" ");

const labelOf = ({ label }: Item): string => label;

/** A link to the section of a note that holds a line, or with no line to the whole note. */
export function linkAt(note: Note, line: number | undefined, book: Book): Extract<Formula, { kind: "link" }> {
  const block = note.blocks.findLast((each) => each.kind === "heading" && each.line < (line ?? 0));
  const heading = block?.kind === "heading" ? block.text.plain : undefined;
  const isOnly = itemAt(book.notebook, { target: note.name, label: "" }, book.note.path)?.path === note.path;
  const target = note === book.note && heading ? "" : isOnly ? note.name : note.path.replace(/\.md$/i, "");
  return { kind: "link", link: { target, heading, label: [target, heading].filter(Boolean).join(" > ") } };
}

/** A listing as the language names it, if it can: by its section, and by its place there if that has several tables. */
function listingAs({ items, place, table, spans }: Listing, book: Book): Formula | undefined {
  if (spans.length === 0 && !items[0]?.section) return list(items.map(thingAs));
  const { notebook, note: page } = book;
  const { link } = linkAt(notebook.note(place.path), place.line, book);
  const item = itemAt(notebook, link, page.path);
  const isIt = (own: Collection | RollbookError | undefined): boolean =>
    !!own &&
    !(own instanceof RollbookError) &&
    (table ? own.table === table : own.items.map(labelOf).join() === items.map(labelOf).join());
  if (item && isIt(attempt(() => membersOf(item, notebook)))) return { kind: "link", link };
  const at = item ? tablesOf(item, notebook).items.findIndex(({ rows }) => isIt(rows)) : -1;
  return at < 0 ? undefined : call("nth", call("tables", { kind: "link", link }), number(at + 1));
}

/** The things that a fact lists. */
export function picksIn(fact: Stated, { notebook }: Book): Picked[] {
  const { path, passage, title } = fact;
  const line = lineOf(fact);
  const items = line
    ? splitList(line).flatMap((part) => (isNothing(part) ? [] : itemOf(part, path)))
    : (passage ? listingsIn(passage.note, passage.blocks, title) : []).flatMap((listing) => listing.items);
  return items.map((item) => pickedOf(item, notebook));
}

function isAbout({ place, name, table }: Listing, picked: Picked, book: Book): boolean {
  const isNamed = [name, ...(table?.headings ?? [])].some((title) =>
    picked.ids.some((id) => nameId(title) === id || nameId(title).startsWith(`${id} `)),
  );
  const isApart = place.path !== book.note.path && place.path !== picked.item?.path;
  return isNamed || (isApart && passageOf(picked.item, book)?.note.path === place.path);
}

/** The listing that a pick draws from. Where several fit, or it lies in another folder, the player says which. */
function listingAmong(
  listings: readonly Listing[],
  isElsewhere: boolean,
  of: Definition,
  context: Context,
  book: Book,
): Listing {
  // Of the tables in several results' notes, the character's own result's is meant.
  const own = (listing: Listing): boolean =>
    context.lists().some(({ picks: [only, other] }) => only && !other && isAbout(listing, only, book));
  const [first, second] = listings.length > 1 && listings.some(own) ? listings.filter(own) : listings;
  if (first && !second && !isElsewhere) return first;

  const isOneNote = listings.every(({ place }) => place.path === first?.place.path) && !isElsewhere;
  const options = listings.map((listing) => {
    const where = isOneNote ? listing.table?.headings.at(-2) : listing.place.path.replace(/\.md$/, "");
    return { label: [where, listing.name].filter(Boolean).join(": "), path: listing.place.path, listing };
  });
  const alike = options.filter(({ listing }) =>
    wordsOf(listing.name).includes(wordsOf(of.label).at(-1) ?? ""),
  );
  const label = context.choose({
    key: `source:${of.key}`,
    name: `${of.label} table`,
    prompt: `Which table is for ${of.label}?`,
    options,
    usual: !isOneNote ? [] : alike.length > 0 ? alike : options,
    optional: !isOneNote,
  });
  const chosen = options.find((option) => option.label === label);
  return (
    chosen?.listing ??
    refuse(`It is not certain which table is meant: ${options.map((option) => option.label).join(", ")}.`)
  );
}

/** How well a thing in a pool fits a pick: by the words that they share, then by a shared last word. */
function fit({ entry }: Picked, { label }: Name): number {
  const [own, wanted] = [wordsOf(entry.label.replace(/\(.*?\)/g, "")), wordsOf(label)];
  return wanted.filter((word) => own.includes(word)).length + (own.at(-1) === wanted.at(-1) ? 0.5 : 0);
}

/** The things in a pool that are for this pick and no rival, each without the words that say its kind. */
function picksInPool(pool: readonly Picked[], rivals: readonly Name[], name: Name, terms: Terms): Picked[] {
  const kind = wordsOf(name.label);
  return pool.flatMap((picked) => {
    const [own, best] = [fit(picked, name), Math.max(0, ...rivals.map((rival) => fit(picked, rival)))];
    if (own < best || (own === 0 && !terms.others && rivals.length > 0)) return [];
    const words = picked.entry.label.split(" ");
    const endsInKind =
      /^\p{Lu}/u.test(picked.entry.label) && kind.includes(nameId(words.at(-1) ?? "")) && !picked.isOpen;
    const end = endsInKind
      ? words.findLastIndex((word: string, at: number) => at === 0 || !/^\p{Ll}/u.test(word)) + 1
      : words.length;
    const label = words.slice(0, end).join(" ");
    const item = picked.item && { ...picked.item, label };
    return [{ ...picked, ids: madeUp(label).ids, entry: { ...picked.entry, label }, item, broader: picked }];
  });
}

/** The options of a pick for the value `of`. `ready` makes a listing fit the rule, or throws if it cannot. */
export function emitSource(
  source: Source | undefined,
  of: Definition,
  terms: Terms,
  ready: (listing: Listing) => Collection,
  book: Book,
): Formula {
  const { notebook, scope } = book;
  switch (source?.kind) {
    case "characters":
      return call("characters");
    case "pool": {
      const pool = scope.find(source.pool);
      return sought(named(nameFor(source.pool, book)), book, (context) => ({
        picks: picksInPool((pool && context.picks(pool)) ?? [], source.rivals, of, terms),
      }));
    }
    case "listings": {
      const { listings, elsewhere = false } = source;
      const [first] = listings;
      const exactly = (): Formula | undefined => first && listingAs(first, book);
      const othersPicked = (): string[] =>
        scope.definitions.flatMap(({ key, listing }) => (listing && key !== of.key ? key : []));
      return {
        kind: "found",
        get as() {
          const target = noteName(first?.place.path ?? "");
          return exactly() ?? thingAs({ label: target, link: { target, label: target } });
        },
        get isLoose() {
          return !exactly() || listings.length > 1;
        },
        find: (context) => manyOf(ready(listingAmong(listings, elsewhere, of, context, book)), notebook),
        reads: () => (listings.length > 1 ? othersPicked() : []),
        possible: () => listings.map((listing) => manyOf(listing, notebook)),
      };
    }
    default:
      return unknown(source?.kind === "missing" ? source.reason : "", book);
  }
}
