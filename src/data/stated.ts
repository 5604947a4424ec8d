import { RollbookError } from "../error.ts";
import type { Block, Grid, Note, Text } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import { parseInline } from "../notes/parse.ts";
import { extentOfText, joinText, plainText } from "../notes/text.ts";
import { cached } from "./cached.ts";
import { captionOf, contentsOf, tablesIn, tablesStartingIn } from "./contents.ts";
import { isFigure, layoutOf } from "./grids.ts";
import { valueItem } from "./item.ts";
import { labelsIn } from "./lines.ts";
import { type Cell, isNote, type Item, type Passage, placeOf } from "./model.ts";
import { indexOf, keysIn, type Named, withoutMarks } from "./names.ts";
import { rowsOfTable } from "./rows.ts";

/** A field, and how far down its record it stands. */
export type Stated = Named<Item>;

// How near each kind of field is. A section's own fields lie a whole `LEVEL` deeper than those beside it.
const [CELL, LINE, HEADER, SECTION, LEVEL] = [0, 1, 2, 3, 4];

function stated(written: string, text: Text, path: string, depth: number, more?: Partial<Item>): Stated {
  const name = written.replace(/\s?:$/, "");
  return { name, depth, value: valueItem(text, path, { title: withoutMarks(name), ...more }) };
}

const inCells = (cells: readonly Cell[], path: string, depth: number): Stated[] =>
  cells.flatMap(({ column, over, text }) =>
    (over ? [column, `${over} ${column}`] : [column])
      .filter(Boolean)
      .map((name) => stated(name, text, path, depth)),
  );

function inProperty(name: string, value: unknown, path: string, line: number): Stated[] {
  const textOf = (each: unknown): Text[] => {
    // YAML reads a link with no quotes, [[Elf]], as a list in a list.
    if (Array.isArray(each) && each.length === 1 && Array.isArray(each[0]) && each[0].length === 1)
      return textOf(`[[${String(each[0][0])}]]`);
    if (Array.isArray(each)) return each.flatMap(textOf);
    if (typeof each === "string") return [parseInline(each)];
    return typeof each === "number" || typeof each === "boolean" ? [plainText(String(each))] : [];
  };
  if (value && typeof value === "object" && !Array.isArray(value)) {
    const inner = Object.entries(value);
    const allCells = inner.map(([column, each]) => ({ column, text: joinText(textOf(each), ", ") }));
    const whole = stated(name, plainText(name), path, LINE, { line, allCells });
    return [whole, ...inner.flatMap(([key, each]) => inProperty(`${name} ${key}`, each, path, line))];
  }
  const texts = textOf(value);
  const parts = Array.isArray(value) ? texts.map((text) => valueItem(text, path, { line })) : undefined;
  const more = { line, parts, ...(parts && { label: parts.map(({ label }) => label).join(", ") }) };
  return parts || texts.length > 0 ? [stated(name, joinText(texts, "\n"), path, LINE, more)] : [];
}

/** A note's properties. */
function inProperties({ properties, path, text, blocks }: Note): Stated[] {
  const lines = text.slice(0, blocks[0]?.start).split("\n");
  const lineOf = new Map(lines.map((line, at) => [line.split(":")[0], at + 1]));
  return Object.entries(properties).flatMap(([key, value]) =>
    inProperty(key.replaceAll("_", " "), value, path, lineOf.get(key) ?? 1),
  );
}

/** The cells of a table with one row, and the pairs of one with two columns. There the header may be a pair too. */
function inGrid(grid: Grid, path: string): Stated[] {
  const { header, rows } = layoutOf(grid);
  const pair = (name: Text | undefined, text: Text | undefined, depth: number): Stated[] =>
    name?.plain && text && !keysIn(name.plain) ? [stated(name.plain, text, path, depth)] : [];
  const across = rows.length === 1 && !header.some(isFigure) ? inCells(rows[0]?.cells ?? [], path, LINE) : [];
  if (rows[0]?.cells.length !== 2) return across;
  const down = rows.flatMap(({ cells: [name, value] }) => pair(name?.text, value?.text, LINE));
  return [
    ...(header[1]?.plain && down.length > 0 ? pair(header[0], header[1], HEADER) : []),
    ...down,
    ...across,
  ];
}

/** The labelled lines, small tables and captioned lists among blocks. Those in a list lie deeper, if it has a label. */
function inBlocks(blocks: readonly Block[], note: Note): Stated[] {
  const { path } = note;
  return blocks.flatMap((block, at): Stated[] => {
    if (block.kind === "grid") return inGrid(block, path);
    if (block.kind === "list") {
      const inner = block.items.flatMap((item) => inBlocks(item.blocks, note));
      return captionOf(blocks[at - 1]) ? inner.map((each) => ({ ...each, depth: each.depth + 1 })) : inner;
    }
    if (!("text" in block)) return [];
    const next = blocks[at + 1];
    const passage = next?.kind === "list" ? { note, blocks: [next] } : undefined;
    const lines = labelsIn(block.text).flatMap(({ label, rest }, i, all) => {
      const leadsOn = i === all.length - 1 && rest.plain.endsWith(":");
      // "Hair (d6): 1-4 black, 5-6 red"
      const [table, ...others] = tablesStartingIn(note, extentOfText(rest));
      const rows = table && others.length === 0 ? rowsOfTable(table, label.plain) : undefined;
      return rest.plain ? [stated(label.plain, rest, path, LINE, leadsOn ? { passage } : { rows })] : [];
    });
    const name = passage && captionOf(block);
    if (!name) return lines;
    const value = { label: name, title: name, path, line: block.line, cells: [], passage };
    return [...lines, { name, value, depth: LINE }];
  });
}

function inPassage(passage: Passage, heading: string): Stated[] {
  const { blocks, sections } = contentsOf(passage);
  const captions = new Set(blocks.map(captionOf));
  // A random list with a caption is already there as a list.
  const tables = tablesIn(passage).filter(
    ({ label, passage: own }) =>
      label !== heading && !(own?.blocks[0]?.kind === "list" && captions.has(label)),
  );
  return [
    ...inBlocks(blocks, passage.note),
    ...tables.map((value) => ({ name: value.label, value, depth: HEADER })),
    ...sections.flatMap((value) => [
      { name: value.section?.heading?.text.plain ?? "", value, depth: SECTION },
      ...statedBy(value).flatMap((each) => (each.depth > CELL ? { ...each, depth: each.depth + LEVEL } : [])),
    ]),
  ];
}

/** All that a record itself states, in page order. */
export const statedBy = cached((item: Item): readonly Stated[] => {
  const { path, passage, text, detail } = item;
  // "Dwarf: Speed: 20; Size: small"
  const own = detail && text ? labelsIn(detail) : [];
  return [
    ...inCells(item.allCells ?? item.cells, path, CELL),
    ...own.map(({ label, rest }) => stated(label.plain, rest, path, LINE)),
    ...(passage && isNote(item) ? inProperties(passage.note) : []),
    ...(passage ? inPassage(passage, item.label) : []),
  ];
});

/** The one record that a name or key found. Throws if it found several that differ. */
export function theOne(found: readonly Item[], asked: string, within: string): Item | undefined {
  const [first] = found;
  if (!first || found.length < 2) return first;
  const contentOf = ({ label, allCells = [] }: Item): string =>
    [label, ...allCells.map(({ text }) => text.plain)].join("|");
  const other = found.find((each) => each.passage !== first.passage || contentOf(each) !== contentOf(first));
  if (!other) return first;
  const [one, two] = [first, other].map(({ label, line }) => `"${label.slice(0, 40)}" on line ${line}`);
  const remedy = "Name the section or table that has the one you mean, or rename the other.";
  throw new RollbookError(`In ${within}, ${asked} could be ${one} or ${two}. ${remedy}`, placeOf(other));
}

const fields = cached((item: Item) => indexOf(statedBy(item), item.label));
const hasBlocks = ({ value }: Stated): boolean => !!value.passage;
const parts = cached((item: Item) => indexOf(statedBy(item).filter(hasBlocks), item.label));

/** The nearest of a record's own fields with this name. */
export const statedAs = (item: Item, name: string): Item | undefined =>
  theOne(fields(item)(name), name, item.label);

/** The nearest section, captioned table or list, or else field, with this name. */
export function partCalled(item: Item, name: string): Item | undefined {
  // A table with no caption has the name of its section.
  const tables = item.passage && sameName(name, item.label) ? tablesIn(item.passage) : [];
  const own = tables.filter(({ label }) => label === item.label);
  return theOne(parts(item)(name), name, item.label) ?? theOne(own, name, item.label) ?? statedAs(item, name);
}
