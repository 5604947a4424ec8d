// The notes of the page's own game, and how a rule names a part of one.
import { noteItem } from "../data/contents.ts";
import type { Item } from "../data/model.ts";
import { itemAt } from "../data/places.ts";
import { CREATION } from "../english/outline/timing.ts";
import { folderOf, noteName, readWikiLink, wikiLink } from "../notes/link.ts";
import type { Block, Link, Note } from "../notes/model.ts";
import type { Notebook } from "../notes/notebook.ts";
import { propertyOf } from "../notes/properties.ts";
import { linksOf, sections } from "../notes/sections.ts";
import { NOT_FOR_PLAYERS } from "./hobby.ts";
import { ifClear } from "./known.ts";

/** Where names are looked up from. */
export interface Home {
  readonly notebook: Notebook;
  readonly note: Note;
  /** The page that the rules are for, where `note` is only one of its steps. */
  readonly page?: Note;
}

// "Character Creation". Not "Old Character Creation", "Creating Your Campaign" or "Making a Roll".
const isRival = (name: string): boolean =>
  CREATION.test(name) &&
  !NOT_FOR_PLAYERS.test(name.replaceAll("_", " ")) &&
  !/(?:roll|check|test|attack|save|map|dungeon|world|item|spell)s?$/i.test(name);

/** The paths in the page's game, nearest first. A folder further out that has its own creation page is another game. */
export function gamePaths({ notebook, page, note: own }: Home): string[] {
  const note = page ?? own;
  return notebook.remember(`game of ${note.path}`, () => {
    const home = folderOf(note.path).split("/").slice(0, -1);
    const ranked = notebook.vault
      .paths()
      .filter((path) => path !== note.path && !/\bruleset\.md$/i.test(path))
      .map((path) => {
        const steps = path.split("/");
        const parting = home.findIndex((folder, at) => folder !== steps[at]);
        return { path, shared: parting < 0 ? home.length : parting, depth: steps.length };
      });
    const rivals = ranked.filter(
      ({ path, shared }) => shared < home.length && folderOf(path) && isRival(noteName(path)),
    );
    const least = rivals.reduce((most, { shared }) => Math.max(most, shared + 1), 0);
    return ranked
      .filter(({ shared }) => shared >= least)
      .sort((a, b) => b.shared - a.shared || a.depth - b.depth)
      .map(({ path }) => path);
  });
}

/** A note as a record, unless it is past a limit or is a saved character. */
export function recordAt({ notebook }: Home, path: string): Item | undefined {
  const note = ifClear(() => notebook.note(path));
  return note && propertyOf(note, "rollbook") === undefined ? noteItem(note) : undefined;
}

/** The paths of the other notes that some of the page's blocks link to. */
export function linkedPaths({ notebook, note }: Home, blocks: readonly Block[]): string[] {
  const paths = linksOf(blocks).flatMap((link) => notebook.pathOf(link, note.path) ?? []);
  return [...new Set(paths)].filter((path) => path !== note.path);
}

/** A link that finds this note, section or captioned table from the page, as short as it can be. */
export function linkTo(home: Home, item: Item): string | undefined {
  const { notebook, page: note = home.note } = home;
  const own = item.passage?.note;
  if (!own) return undefined;
  const isNote = item === noteItem(own);
  const over = sections(own).flatMap(({ heading, blocks }) =>
    heading && heading.line < (item.line ?? 0) && (item.line ?? 0) <= (blocks.at(-1)?.endLine ?? 0)
      ? heading.text.plain
      : [],
  );
  const name = item.section?.heading?.text.plain ?? item.label;
  const headings = isNote
    ? [undefined]
    : [
        name,
        ...over
          .filter((outer) => outer !== name)
          .reverse()
          .map((outer) => `${outer}#${name}`),
      ];
  const targets = own === note && !isNote ? [""] : [own.name, own.path.replace(/\.md$/i, "")];
  const links = headings.flatMap((heading) =>
    targets.map((target): Link => ({ target, heading, label: "" })),
  );
  return links.map(wikiLink).find((written) => {
    const link = /[{}]/.test(written) ? undefined : readWikiLink(written);
    const found = link && ifClear(() => itemAt(notebook, link, note.path));
    return found === item || (!!item.rows && found?.line === item.line && found?.path === item.path);
  });
}
