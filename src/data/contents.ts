import type { Block, Extent, Grid, Heading, List, Note, Text } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import { propertyOf } from "../notes/properties.ts";
import { allBlocks, type Section, sections, sectionUnder } from "../notes/sections.ts";
import { linesOf, plainText, sliceText } from "../notes/text.ts";
import { tablesOn } from "../tables/find.ts";
import type { Table } from "../tables/model.ts";
import { cached } from "./cached.ts";
import { layoutOf } from "./grids.ts";
import { itemOf, unmarked } from "./item.ts";
import { isStressed, MAX_LABEL_WORDS, wordCount } from "./lines.ts";
import type { Item, Passage } from "./model.ts";
import { keysIn, splitNumber, withoutMarks } from "./names.ts";
import { rowsOfGrid, rowsOfTable } from "./rows.ts";

/** What a passage holds at its own level. */
export interface Contents {
  /** Those before its first sub-heading, with quotes opened. */
  readonly blocks: readonly Block[];
  readonly sections: readonly Item[];
}

const opened = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) =>
    block.kind !== "quote" ? block : block.callout === "example" ? [] : opened(block.blocks),
  );

/** The texts that a block itself has: its words, or its cells. */
export function textsOf(block: Block): readonly Text[] {
  if (block.kind === "grid") return block.rows.flatMap(({ cells }) => cells);
  return "text" in block ? [block.text] : [];
}

export function openingOf(blocks: readonly Block[]): Text | undefined {
  const first = blocks.find(({ kind }) => kind === "paragraph" || kind === "heading");
  return first?.kind === "paragraph" ? first.text : undefined;
}

/** A section as a record. "Level 1: Rage" is called Rage, and has a Level. */
export const sectionItem = cached((section: Section, note: Note): Item => {
  const { heading, blocks } = section;
  const written = heading?.text.plain ?? "";
  const { name, number, counts } = splitNumber(written);
  const label = withoutMarks(name).replace(/:$/, "");
  return {
    label,
    link: { target: "", heading: written, label },
    path: note.path,
    line: heading?.line,
    text: openingOf(blocks),
    cells: [],
    allCells:
      counts && number
        ? [{ column: counts, text: plainText(number, heading && { ...heading, offset: heading.start }) }]
        : [],
    keys: keysIn(number ?? written),
    section,
    passage: { note, blocks },
  };
});

/** A file's name without its number: "1. Cleric", "11-make-a-mouse". */
export const unnumbered = (name: string): string =>
  splitNumber(name).name.replace(/^\d+[-_](?=[^\sA-Z]+$)|^0\d+\s+/, "");

/** The heading that all of a note stands under, and that only names it. */
const titleOf = cached((note: Note): Heading | undefined => {
  const [first, ...others] = note.blocks.filter((block) => block.kind === "heading");
  if (!first || others.some(({ depth }) => depth <= first.depth)) return undefined;
  const isNamesake = sameName(splitNumber(first.text.plain).name, unnumbered(note.name));
  return isNamesake || (first.depth === 1 && first === note.blocks[0]) ? first : undefined;
});

/** A note as a record. A file name that is a slug gives way to the note's title. */
export const noteItem = cached((note: Note): Item => {
  const { path, blocks } = note;
  const name = unnumbered(note.name);
  const titles = [titleOf(note)?.text.plain, propertyOf(note, "title")].filter(
    (each) => typeof each === "string",
  );
  const title = /\s|^[^_]*\p{Lu}[^_-]*$/u.test(name)
    ? name
    : (titles.find((each) => sameName(each, name)) ?? titles[0]);
  const label = splitNumber(title ?? name).name;
  return {
    label,
    link: { target: path.replace(/\.md$/i, ""), label },
    path,
    line: 1,
    text: openingOf(blocks.filter((block) => block !== titleOf(note))),
    cells: [],
    keys: keysIn(splitNumber(note.name).number ?? ""),
    passage: { note, blocks },
  };
});

const contents = cached((all: readonly Block[], note: Note): Contents => {
  const blocks: Block[] = [];
  const found: Item[] = [];
  for (let at = 0, block; (block = all[at]); at++) {
    if (block === titleOf(note)) continue;
    const section = sectionUnder(block, note);
    if (section) found.push(sectionItem(section, note));
    else blocks.push(block);
    at += section?.blocks.length ?? 0;
  }
  return { blocks: opened(blocks), sections: found };
});

/** A passage's own blocks, and the sections one level down. A note's title is no level. */
export const contentsOf = ({ note, blocks }: Passage): Contents => contents(blocks, note);

/** What the block before a table or list calls it: a last line that is short, or all in bold. */
export function captionOf(before: Block | undefined): string | undefined {
  const line = before && "text" in before ? linesOf(before.text).at(-1) : undefined;
  if (!line) return undefined;
  const name = withoutMarks(line.plain.replace(/^Table(?: [\d.–-]+)?: (?=.)/i, "")).replace(/\s?[:.]*$/, "");
  const isShort =
    wordCount(name) <= MAX_LABEL_WORDS && !/[.!?]$|: /.test(line.plain.replace(/^Table[^:]*: /i, ""));
  return name && (isShort || isStressed(line)) ? name : undefined;
}

/** The random tables that start in a block. */
export const tablesStartingIn = (note: Note, extent: Extent): Table[] =>
  tablesOn(note, extent).filter(({ start }) => extent.start <= start && start < extent.end);

/** Whether a random table is the grid's own. One in a cell is its row's, and figures under two headers are no die. */
const isTableOf = (grid: Grid, { shape, dieFrom }: Table): boolean =>
  shape !== "prose" && !(dieFrom === "ranges" && layoutOf(grid).hasTwoHeaders);

/** The name of the section or note that a block stands in. */
function headingOver({ start }: Block, note: Note): string {
  const over = sections(note).findLast(({ heading }) => heading && heading.start < start);
  return over && over.heading !== titleOf(note) ? sectionItem(over, note).label : noteItem(note).label;
}

/** A block's tables, each named by its caption, else by the heading. */
const tablesOfBlock = cached((block: Block, note: Note, caption: string | undefined): Item[] => {
  const { path } = note;
  const grid = block.kind === "grid" ? block : undefined;
  const random = tablesStartingIn(note, block).filter((table) => !grid || isTableOf(grid, table));
  const name = caption ?? (grid && layoutOf(grid).title);
  const [only] = random.length === 1 ? random : [];
  const all = only
    ? [rowsOfTable(only, name ?? (grid ? headingOver(block, note) : only.name), grid)]
    : grid && random.length === 0
      ? [rowsOfGrid(grid, path, name ?? headingOver(block, note))]
      : random.map((table) => rowsOfTable(table, table.name));
  const passage = { note, blocks: [block] };
  return all.map((rows) => ({ label: rows.name, ...rows.place, cells: [], rows, passage }));
});

const ownTables = cached((own: Contents, note: Note): Item[] => {
  let reached = 0;
  return own.blocks.flatMap((block, at) => {
    // A random table may run on over several blocks.
    if (block.end <= reached) return [];
    const tables = tablesOfBlock(block, note, captionOf(own.blocks[at - 1]));
    reached = tables.at(-1)?.rows?.table?.end ?? 0;
    return tables;
  });
});

/** The tables at a passage's own level. Those with no caption are called by their heading. */
export const tablesIn = (passage: Passage): readonly Item[] => ownTables(contentsOf(passage), passage.note);

/** The grids that are indented under the items of a passage's own lists, as under a numbered step. */
export const tablesInLists = (passage: Passage): Item[] =>
  allBlocks(contentsOf(passage).blocks.filter(({ kind }) => kind === "list")).flatMap((block) =>
    block.kind === "grid" ? tablesOfBlock(block, passage.note, undefined) : [],
  );

// The "[*] " or "[?] " that themes draw as a checkbox. Not "[2] ", "[A] " or "[+] ", which may say something.
const TASK_MARKER = /^\[[*?!/<>"~]\] +(?=\S)/;

/** A list's items. What is indented under one is its passage. */
export const itemsOfList = cached((list: List, note: Note, group?: string): Item[] =>
  list.items.flatMap(({ number, blocks: [first, ...rest] }) => {
    if (!first || !("text" in first)) return [];
    const passage = rest.length > 0 ? { note, blocks: rest } : undefined;
    const text = sliceText(first.text, TASK_MARKER.exec(first.text.plain)?.[0].length ?? 0);
    return [unmarked(itemOf(text, note.path, { group, passage, keys: keysIn(String(number)) }))];
  }),
);
