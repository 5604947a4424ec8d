import { attempt, RollbookError } from "../error.ts";
import { folderOf, noteName } from "../notes/link.ts";
import type { Block, Link, Note } from "../notes/model.ts";
import { nameId } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { byName, nearest } from "../notes/resolve.ts";
import { allBlocks, findBlock, findSection } from "../notes/sections.ts";
import { cached } from "./cached.ts";
import { noteItem, sectionItem, unnumbered } from "./contents.ts";
import { valueItem } from "./item.ts";
import { type Collection, isNote, type Item, type Passage } from "./model.ts";
import { partCalled } from "./stated.ts";

const blockItem = cached((block: Block, note: Note): Item => {
  const passage = { note, blocks: [block] };
  return "text" in block
    ? valueItem(block.text, note.path, { passage })
    : { label: block.id ?? "", path: note.path, line: block.line, cells: [], passage };
});

function itemIn(note: Note, { heading, block: id }: Link): Item | undefined {
  const block = id ? findBlock(note, id) : undefined;
  if (id) return block && blockItem(block, note);
  if (!heading) return noteItem(note);
  const section = findSection(note, heading);
  if (section) return sectionItem(section, note);
  return heading
    .split("#")
    .reduce<Item | undefined>((item, name) => item && partCalled(item, name), noteItem(note));
}

const stepId = (step: string): string => nameId(unnumbered(step));
const pathId = (path: string): string => `/${path.split("/").filter(Boolean).map(stepId).join("/")}`;

/** The note with this path ending that is nearest to `from`, numbers aside. Of equals, the one that Obsidian takes. */
function pathNear(notebook: Notebook, link: Link, from: string): string | undefined {
  const resolved = notebook.pathOf(link, from);
  if (!link.target || link.markdown || /^\.{0,2}\//.test(link.target)) return resolved;
  if (resolved?.startsWith(folderOf(from))) return resolved;
  const index = notebook.remember("notes by name", () => byName(notebook.vault.paths(), stepId));
  const namesakes = (index.get(stepId(noteName(link.target))) ?? []).filter((path) =>
    pathId(path.replace(/\.md$/i, "")).endsWith(pathId(link.target)),
  );
  const near = nearest(namesakes, from);
  if (!near || !resolved) return near ?? resolved;
  const nearness = (path: string): number =>
    foldersAround(from).filter((each) => path.startsWith(each)).length;
  if (nearness(near) <= nearness(resolved)) return resolved;
  return notebook.vault.resolve(folderOf(near) + noteName(link.target), from) ?? near;
}

/** The folders that hold a note, from its own out to the top of the vault. */
const foldersAround = (path: string): string[] =>
  path ? [folderOf(path), ...foldersAround(folderOf(path).slice(0, -1))] : [];

/** The note, section, block, or captioned table or list that a rule names, nearest to the page at `from`. */
export function itemAt(notebook: Notebook, link: Link, from: string): Item | undefined {
  const path = notebook.remember(`note ${link.markdown} ${link.target} from ${from}`, () =>
    pathNear(notebook, link, from),
  );
  return path === undefined ? undefined : itemIn(notebook.note(path), link);
}

/** What a record links to, as a click on the link would find it. */
export function linkedItem(item: Item, notebook: Notebook): Item | undefined {
  const { link, path } = item;
  if (!link || item.section || isNote(item)) return undefined;
  const target = notebook.remember(`link ${link.markdown} ${link.target} in ${path}`, () =>
    notebook.pathOf(link, path),
  );
  return target === undefined ? undefined : itemIn(notebook.note(target), link);
}

/** A record's own blocks, or else those of what it links to. */
export const passageOf = (item: Item, notebook: Notebook): Passage | undefined =>
  item.passage ?? linkedItem(item, notebook)?.passage;

/** What a sheet shows for a record, and the note and heading that it links to. */
export function entryOf(item: Item, notebook: Notebook): { label: string; path?: string; heading?: string } {
  const { label, link } = item;
  const path = isNote(item) ? item.path : link && notebook.pathOf(link, item.path);
  if (!path) return { label };
  const heading = (item.section ?? (link?.heading ? linkedItem(item, notebook)?.section : undefined))
    ?.heading;
  return { label, path, ...(heading && { heading: heading.text.plain }) };
}

/** Whether a note is the game's own, and no saved character or ruleset. */
const isData = ({ properties }: Note): boolean =>
  properties.rollbook === undefined && properties.ruleset_for === undefined;

function collectionOf(notes: readonly Note[], name: string, from: string): Collection {
  const order = new Intl.Collator("en", { numeric: true });
  const sorted = notes.filter(isData).sort((a, b) => order.compare(a.path, b.path));
  const items = sorted.map((note) => noteItem(note));
  return { name, place: { path: sorted[0]?.path ?? from, line: 1 }, items };
}

/** The paths under a folder, which the vault starts to read. */
function pathsIn(notebook: Notebook, folder: string): string[] {
  const paths = notebook.vault.paths().filter((path) => path.startsWith(folder));
  notebook.readAhead(paths);
  return paths;
}

/** The notes in and under the folder with this name or path ending that is nearest to `from`. */
export function notesIn(notebook: Notebook, folder: string, from: string): Collection | undefined {
  return notebook.remember(`notes in ${folder} from ${from}`, () => {
    const all = [...new Set(notebook.vault.paths().flatMap(foldersAround))];
    const called = all.filter((each) => pathId(each).endsWith(pathId(folder)));
    const found = nearest(called, from);
    if (found === undefined) return undefined;
    const notes = pathsIn(notebook, found).map((path) => notebook.note(path));
    return collectionOf(notes, unnumbered(noteName(found.slice(0, -1))), from);
  });
}

const tagsOf = cached(({ properties, blocks }: Note): string[] => {
  const listed = [properties.tags, properties.tag].flat().filter((each) => typeof each === "string");
  const written = allBlocks(blocks).flatMap((block) => {
    if (!("text" in block)) return [];
    const { plain, marks } = block.text;
    const isCode = (at: number): boolean =>
      marks.some(({ kind, start, end }) => kind === "code" && start <= at && at < end);
    const found = [...plain.matchAll(/(?:^|\s)#([\p{L}\p{N}_/-]+)/gu)];
    return found.flatMap(({ 1: tag = "", index }) => (isCode(index) ? [] : tag));
  });
  return [...listed.flatMap((each) => each.split(/[\s,]+/)), ...written].map(tagId);
});

const tagId = (tag: string): string => `${tag.replace(/^#/, "").toLowerCase()}/`;

/** The notes with a tag, or one nested in it, in the closest folder around `from` that has any. */
export function notesTagged(notebook: Notebook, tag: string, from: string): Collection {
  return notebook.remember(`notes tagged ${tag} from ${from}`, () => {
    for (const folder of [...foldersAround(from), ""]) {
      const notes = pathsIn(notebook, folder).flatMap((path) => {
        const note = attempt(() => notebook.note(path));
        if (note instanceof RollbookError || path === from) return [];
        return tagsOf(note).some((each) => each.startsWith(tagId(tag))) ? [note] : [];
      });
      if (notes.some(isData)) return collectionOf(notes, tag, from);
    }
    return collectionOf([], tag, from);
  });
}
