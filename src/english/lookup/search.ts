import { linksOf } from "../../data/collections.ts";
import { noteItem } from "../../data/contents.ts";
import type { Passage } from "../../data/model.ts";
import { cached, cachedByText, indexBy } from "../../notes/cached.ts";
import { folderOf, noteName } from "../../notes/link.ts";
import type { Link, Note, Span } from "../../notes/model.ts";
import { foldText, hintOf, lettersOf, nameId } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { propertyOf } from "../../notes/properties.ts";
import { blocksAt, type Section, sections } from "../../notes/sections.ts";
import { findTables } from "../../tables/find.ts";
import type { Table } from "../../tables/model.ts";
import type { Name } from "../model.ts";
import { isWorkedExample, withoutExamples } from "../outline/timing.ts";
import { type Listing, listingFor, listingsIn } from "./listing.ts";

// What a title may have around the name: "Table 4-5: Omens (d6)", "03 - Choose a Class", "Starting Gear Table".
const BEFORE =
  /^(?:(?:table|step|chapter)?\s*[\d.-]+\s*[:.)_-]*\s*)?(?:(?:determine|choose|pick|select|roll(?: for)?|random|starting|list of|the|your|an?)\s+)*/;
const AFTER = /(?:\s*\(.*\)|\s+(?:tables?|lists?|charts?))*$/;

/** What a title and a name of the same thing share. */
export const titleId = cachedByText((title): string =>
  nameId(foldText(title.slice(0, 200)).replace(BEFORE, "").replace(AFTER, "") || title),
);

/** The paths of the notes that a note links to. */
function linkedPaths(notebook: Notebook, note: Note): string[] {
  return notebook.remember(`links of ${note.path}`, () => {
    const { items } = linksOf(noteItem(note), notebook);
    const paths = items.map(({ link }) => link && notebook.pathOf(link, note.path));
    return [...new Set(paths)].filter((path) => path !== undefined).filter((path) => path !== note.path);
  });
}

/** All of a note. */
export const wholeOf = (note: Note): Passage => ({ note, blocks: note.blocks });

/** The part of the vault that a link leads to. */
export function passageAt(notebook: Notebook, link: Link, path: string): Passage | undefined {
  const note = notebook.follow(link, path);
  const blocks = note && blocksAt(note, link);
  return blocks && { note, blocks };
}

/** Whether something starts outside a note's worked examples. */
const isOfRules = (note: Note, { start }: Span): boolean =>
  withoutExamples(note.blocks, note).some((block) => block.start <= start && start < block.end);

const sectionsByTitle = cached((note: Note) =>
  indexBy(sections(note), ({ heading }) => (heading ? [titleId(heading.text.plain)] : [])),
);

/** The sections of a note that have this title, or one with the same `titleId`. */
export const sectionsTitled = (note: Note, title: string): readonly Section[] =>
  sectionsByTitle(note).get(titleId(title)) ?? [];

const sectionsNamed = (note: Note, name: string): Passage[] =>
  sectionsTitled(note, name).flatMap(({ heading, blocks }) =>
    heading && isOfRules(note, heading) ? { note, blocks } : [],
  );

/** The headings of a note, which need not be read, that have one of these hints. */
export function headingsWith(notebook: Notebook, path: string, hints: readonly string[]): string[] {
  const { headings, letters, all } = notebook.remember(`headings of ${path}`, () => {
    const { headings } = notebook.vault.summary(path);
    const letters = headings.map(lettersOf);
    return { headings, letters, all: letters.join() };
  });
  const found = hints.filter((hint) => all.includes(hint));
  return found.length > 0
    ? headings.filter((_, at) => found.some((hint) => letters[at]?.includes(hint)))
    : [];
}

/**
 * The passages that may be called `name`, a batch at a time from the nearest outward: in this note, by title
 * among the notes that it links to and then in its folder, and only then by alias and heading. Each batch reads
 * only its own notes.
 */
export function* passagesNamed(
  notebook: Notebook,
  from: Note,
  name: string,
  isNearOnly = false,
): Generator<Passage[]> {
  const id = titleId(name);
  yield sectionsNamed(from, name);
  const folder = folderOf(from.path);
  const nearby = (): string[] =>
    notebook.remember(`beside ${from.path}`, () =>
      notebook.vault.paths().filter((path) => path.startsWith(folder) && path !== from.path),
    );
  const whole = (path: string): Passage => wholeOf(notebook.note(path));
  // A note that Rollbook made may bear a result's name, and is no rules note.
  const isRules = ({ note }: Passage): boolean => propertyOf(note, "rollbook") === undefined;
  const circles = [() => linkedPaths(notebook, from), nearby];
  for (const [at, paths] of circles.entries())
    yield notebook.remember(`notes ${id} in circle ${at} of ${from.path}`, () =>
      titled(paths(), id).map(whole).filter(isRules),
    );
  const hint = hintOf(id);
  for (const paths of isNearOnly ? [] : circles) {
    yield paths().flatMap((path) => {
      const { aliases, isCharacter } = notebook.vault.summary(path);
      if (isCharacter || isWorkedExample(noteName(path))) return [];
      if (aliases.some((alias) => titleId(alias) === id)) return [whole(path)];
      const hasIt = headingsWith(notebook, path, [hint]).some((heading) => titleId(heading) === id);
      return hasIt ? sectionsNamed(notebook.note(path), name) : [];
    });
  }
}

/** The passages that may hold a table about some names: the page, what they link to, and then their namesakes. */
export function* passagesOn(
  notebook: Notebook,
  from: Note,
  names: Name[],
  isNearOnly = true,
): Generator<Passage> {
  yield wholeOf(from);
  yield* names.flatMap(({ link }) => (link && passageAt(notebook, link, from.path)) ?? []);
  for (const { label } of names)
    for (const batch of passagesNamed(notebook, from, label, isNearOnly)) yield* batch;
}

function titled(paths: readonly string[], id: string): string[] {
  const hint = hintOf(id);
  return paths.filter((path) => lettersOf(path).includes(hint) && titleId(noteName(path)) === id);
}

/** Of a passage's listings, those that are called `name`. Where none is, all of them. */
function listingsCalled({ note, blocks }: Passage, name: string): Listing[] {
  const all = listingsIn(note, blocks, name);
  const called = all.filter((each) => [each.name, each.column].map(titleId).includes(titleId(name)));
  return called.length > 0 ? called : all;
}

/** The listings for `wanted` behind a name's link: in the section called so, if there is one. */
export function listingsBehind({ label, link }: Name, passage: Passage, wanted: string): Listing[] {
  const { note, blocks } = passage;
  // One note may hold a list for each of several picks.
  const within = (name: string): Passage[] =>
    titleId(name) === titleId(link?.heading ?? note.name)
      ? []
      : sectionsNamed(note, name).filter((section) =>
          section.blocks.every((block) => blocks.includes(block)),
        );
  const [section] = [...within(wanted), ...within(wanted.replace(/ \S+$/, ""))];
  // A "light weapon" is only some of those under Weapons.
  if (!section && within(wanted.replace(/.* /, "")).length > 0) return [];
  const all = listingsCalled(section ?? passage, wanted);
  return all.length > 1 && !section ? listingsCalled(passage, link?.heading ?? (link?.target || label)) : all;
}

/** Whether a random table has `name` for its own or a column's. */
export const isCalled = (table: Table, name: string): boolean =>
  [table.name, ...table.columns].some((title) => titleId(title) === titleId(name));

/** The random tables of a note that are called `name`, or else those with such a column. */
function tablesNamed(note: Note, name: string): Listing[] {
  const tables = findTables(note).filter((table) => isCalled(table, name) && isOfRules(note, table));
  const byName = tables.filter((table) => titleId(table.name) === titleId(name));
  return (byName.length > 0 ? byName : tables).map((table) => listingFor(table, name));
}

/** The nearest tables or lists called `name`. A match outside the note's folder may be another game's. */
export function findListings(
  notebook: Notebook,
  from: Note,
  name: string,
  isNearOnly = false,
): { listings: Listing[]; elsewhere?: true } {
  return notebook.remember(`${isNearOnly} listings ${name} from ${from.path}`, () => {
    const own = tablesNamed(from, name);
    if (own.length > 0) return { listings: own };
    for (const batch of passagesNamed(notebook, from, name, isNearOnly)) {
      const listings = batch.flatMap((passage) => listingsCalled(passage, name));
      if (listings.length > 0) return { listings: [...new Set(listings)] };
    }
    const others = isNearOnly
      ? []
      : titled(notebook.vault.paths(), titleId(name)).filter((path) => !path.startsWith(folderOf(from.path)));
    const listings = others.flatMap((path) => listingsCalled(wholeOf(notebook.note(path)), name));
    return { listings, elsewhere: true };
  });
}

/** The passage about a result that has no link: a section of the note that lists it, or a note of its name nearby. */
export function passageAbout(
  notebook: Notebook,
  label: string,
  listedIn: string,
  from: Note,
): Passage | undefined {
  const [section] = sectionsNamed(notebook.note(listedIn), label);
  if (section) return section;
  for (const [first, ...others] of passagesNamed(notebook, from, label, true)) {
    if (first) return others.length === 0 ? first : undefined;
  }
  return undefined;
}
