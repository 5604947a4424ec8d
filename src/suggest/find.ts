// Finding the parts of the game's notes that a step means by a name.
import { sectionsOf, tablesOf } from "../data/collections.ts";
import { noteItem, sectionItem, unnumbered } from "../data/contents.ts";
import type { Item } from "../data/model.ts";
import { itemAt } from "../data/places.ts";
import { headingsWith, titleId } from "../english/lookup/search.ts";
import { cached, cachedByText } from "../notes/cached.ts";
import { folderOf, noteName } from "../notes/link.ts";
import type { Link, Note } from "../notes/model.ts";
import { hintOf, lettersOf, nameId } from "../notes/names.ts";
import { sections } from "../notes/sections.ts";
import type { Clues } from "./idea.ts";
import { ifClear } from "./known.ts";
import { gamePaths, type Home, recordAt } from "./nearby.ts";

/** Only this many of the nearest notes are searched by heading, and only this many of those that match are read. */
const [MAX_SEARCHED, MAX_READ] = [300, 6];

// What a title may have around a name: "Character Classes", "Background Descriptions", "Available Careers".
const AROUND =
  /^(?:character|player|playable|available|core|basic|standard|common) | (?:description|option|overview|index)$/g;

const idOf = (title: string): string => titleId(unnumbered(title).replace(/[_-]+/g, " ")).replace(AROUND, "");

const idsIn = cachedByText((title): string[] =>
  [title, ...title.split(/ ?[&,] | and |-(?=\p{Ll})|_(?=[^_]*$)/u)].map(idOf),
);

const idsOf = (names: readonly string[]): string[] => names.flatMap((name) => [nameId(name), idOf(name)]);

/** A test of whether a title is one of these names. "Careers & Skills" is both. */
export function calledAny(names: readonly string[]): (title: string) => boolean {
  const ids = new Set(idsOf(names));
  return (title) => idsIn(title).some((id) => ids.has(id));
}

/** A note's sections at any depth, as records. */
export const sectionsIn = cached((note: Note): readonly Item[] =>
  sections(note).flatMap((section) => (section.heading ? sectionItem(section, note) : [])),
);

/** What a link on the page leads to. A site's link to a heading may spell it in its own way. */
export function linked({ notebook, note }: Home, link: Link): Item | undefined {
  const found = ifClear(() => itemAt(notebook, link, note.path));
  const path = found
    ? undefined
    : notebook.pathOf({ ...link, target: link.target.replace(/^@\//, "") }, note.path);
  return found ?? (path && path !== note.path ? recordAt({ notebook, note }, path) : undefined);
}

/** The sections, notes and tables with one of these names: on the page, then by file name, then by heading. */
export function* placesCalled(home: Home, names: readonly string[]): Generator<Item> {
  const { notebook, note } = home;
  const isCalled = calledAny(names);
  const within = (own: Note): Item[] => sectionsIn(own).filter(({ label }) => isCalled(label));
  yield* within(note);
  yield* tablesOf(noteItem(note), notebook).items.filter(({ label }) => isCalled(label));
  const game = gamePaths(home);
  const named = notebook.remember(`notes called ${names.join()} from ${note.path}`, () => {
    const hints = idsOf(names).map(hintOf);
    const titles = notebook.remember(`titles near ${note.path}`, () =>
      game.slice(0, MAX_SEARCHED * 10).map((path) => lettersOf(noteName(path))),
    );
    const mayBe = new RegExp(hints.join("|"));
    const byName = game
      .slice(0, titles.length)
      .filter((path, at) => mayBe.test(titles[at] ?? "") && isCalled(noteName(path)))
      .slice(0, MAX_READ);
    const holders = game
      .slice(0, MAX_SEARCHED)
      .map((path) => ({ path, headings: headingsWith(notebook, path, hints).filter(isCalled) }));
    const byHeading = names.flatMap((name) => {
      const isOwn = calledAny([name]);
      const paths = holders.filter(({ headings }) => headings.some(isOwn)).map(({ path }) => path);
      // A heading that many notes have is a field of theirs.
      return paths.length > MAX_READ ? [] : paths;
    });
    return { byName, all: [...new Set([...byName, ...byHeading.slice(0, MAX_READ)])] };
  });
  notebook.readAhead(named.all);
  for (const path of named.all) {
    const item = recordAt(home, path);
    if (item && named.byName.includes(path)) yield item;
    if (item?.passage) yield* within(item.passage.note);
  }
}

/** The game's folders with one of these names, nearest first. */
export function foldersCalled(home: Home, names: readonly string[]): string[] {
  const isCalled = calledAny(names);
  const all = home.notebook.remember(`folders near ${home.note.path}`, () => [
    ...new Set(gamePaths(home).map(folderOf)),
  ]);
  return all.filter((folder) => folder && isCalled(noteName(folder.slice(0, -1)))).slice(0, 2);
}

/** The sections of the page that a step is, or leads to. */
export const sectionsOfStep = ({ note, blocks, start }: Clues): Item[] =>
  sectionsIn(note).filter(
    ({ section }) =>
      section?.heading && (section.heading.start === start || blocks.includes(section.heading)),
  );

/** The tables among a step's blocks. */
export const tablesOfStep = ({ note, notebook, blocks }: Clues): Item[] =>
  tablesOf(noteItem(note), notebook).items.filter(({ passage }) =>
    blocks.some(
      ({ start, end }) =>
        start <= (passage?.blocks[0]?.start ?? -1) && (passage?.blocks[0]?.start ?? 0) < end,
    ),
  );

/** A record and its sections, down to `depth` levels. */
export const withSections = (home: Home, item: Item, depth: number): Item[] => [
  item,
  ...(depth > 0
    ? sectionsOf(item, home.notebook).items.flatMap((each) => withSections(home, each, depth - 1))
    : []),
];

/** A table's column headers. */
export const columnsIn = ({ rows }: Item): string[] => [
  ...new Set(rows?.items[0]?.allCells?.map(({ column }) => column).filter(Boolean)),
];
