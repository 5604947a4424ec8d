import { attempt, RollbookError } from "../error.ts";
import type { Block, Text } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { allBlocks } from "../notes/sections.ts";
import { plainText, sliceText } from "../notes/text.ts";
import { rowFor as rowOfTotal } from "../tables/lookup.ts";
import { cached } from "./cached.ts";
import { captionOf, contentsOf, itemsOfList, tablesIn, tablesInLists, textsOf } from "./contents.ts";
import { entriesIn, isName, statBlocksIn } from "./entries.ts";
import { isNothing, itemOf, unmarked, valueItem } from "./item.ts";
import { labelsIn, splitLabel, splitRun, splitSeries, wordCount } from "./lines.ts";
import { type Collection, type Item, placeOf } from "./model.ts";
import { indexOf, keysIn } from "./names.ts";
import { linkedItem } from "./places.ts";
import { rowsOfGrid } from "./rows.ts";
import { theOne } from "./stated.ts";

type Reader = (item: Item, notebook: Notebook) => Collection;

const collect = (of: Item, items: readonly Item[]): Collection => ({
  name: of.title ?? of.label,
  place: placeOf(of),
  items,
});

/** A reader of a record's own content, or of what it links to if it has no blocks itself. */
function reader(read: (item: Item) => Collection): Reader {
  const once = cached(read);
  return (item, notebook) => once(item.passage ? item : (linkedItem(item, notebook) ?? item));
}

const subsections = ({ passage }: Item): readonly Item[] => (passage ? contentsOf(passage).sections : []);
const ownTables = (item: Item): readonly Item[] =>
  item.rows ? [item] : item.passage ? tablesIn(item.passage) : [];
const allTables = (item: Item): Item[] => [
  ...ownTables(item),
  ...(item.passage && !item.rows ? tablesInLists(item.passage) : []),
  ...subsections(item).flatMap(allTables),
];

/** All its text, in parts: its paragraphs at any depth, or else its own words and each other cell of its row. */
export const paragraphsOf: Reader = (item, notebook) =>
  paragraphsIn((item.link?.label === item.label && linkedItem(item, notebook)) || item);

const paragraphsIn = cached((item: Item): Collection => {
  const { passage, text, cells, path } = item;
  const paragraphs = allBlocks(passage?.blocks ?? []).flatMap((block) =>
    block.kind === "paragraph" ? block.text : [],
  );
  const texts = passage ? paragraphs : [text ?? plainText(item.label), ...cells.map((cell) => cell.text)];
  const parts = texts.filter(({ plain }) => plain).map((each) => valueItem(each, path));
  return collect(item, parts);
});

/** The sections one level down. */
export const sectionsOf = reader((item) => collect(item, subsections(item)));

/** The tables at any depth, each named by its caption or heading. */
export const tablesOf = reader((item) => collect(item, allTables(item)));

function ambiguous(item: Item, what: string, alternatives: readonly Item[]): RollbookError {
  const names = alternatives.slice(0, 6).map(({ label, line }) => `"${label}" (line ${line})`);
  const reason = `${item.title ?? item.label} has ${alternatives.length} ${what}: ${names.join(", ")}${alternatives.length > 6 ? ", …" : ""}.`;
  return new RollbookError(`${reason} Name one of them.`, placeOf(item));
}

function rowsIn(item: Item): Collection {
  const tables = ownTables(item).length > 0 ? ownTables(item) : allTables(item);
  const all = tables.flatMap(({ rows }) => rows ?? []);
  if (all.length <= 1) return all[0] ?? collect(item, []);
  const headers = all.map(({ items: [first] }) =>
    first?.allCells
      ?.slice(1)
      .map(({ column }) => column)
      .join("|"),
  );
  if (new Set(headers).size > 1 || all.some(({ table }) => table)) throw ambiguous(item, "tables", tables);
  const rows = all.flatMap(({ name, items }) => items.map((row) => ({ ...row, group: row.group ?? name })));
  return collect(item, rows);
}

/** The rows of its own table, or else of those further down. Several count as one only if their columns agree. */
export const rowsOf = reader(rowsIn);

/** The columns of its table. Each is called by its header, has a field for each row, and its cells as items. */
export const columnsOf = reader((item) => {
  // Random tables side by side are one grid, which may have other columns too.
  const [block, ...others] = new Set(ownTables(item).map(({ passage }) => passage?.blocks[0]));
  const isShared = block?.kind === "grid" && others.length === 0 && ownTables(item).length > 1;
  const { items } = isShared ? rowsOfGrid(block, item.path, item.label) : rowsIn(item);
  const names = new Set(items[0]?.allCells?.map(({ column }) => column).filter(Boolean));
  const columns = [...names].map((name): Item => {
    const allCells = items.flatMap(({ label, allCells: cells }) => {
      const text = cells?.find(({ column }) => column === name)?.text;
      return text?.plain ? [{ column: label, text }] : [];
    });
    const parts = allCells.map(({ text }) => itemOf(text, item.path));
    return { label: name, path: item.path, line: items[0]?.line, cells: [], allCells, parts };
  });
  return collect(item, columns);
});

/** The parts of a line: a numbered run, or "a, b and c". "None" has none. */
export function partsOf(text: Text, path: string): Item[] {
  const run = splitRun(text);
  if (run.length > 0) return run.map(({ label, rest }) => itemOf(rest, path, { keys: keysIn(label.plain) }));
  return isNothing(text) ? [] : splitSeries(text).map((part) => unmarked(itemOf(part, path)));
}

/** The lists at a record's own level, else its stat blocks, labelled lines or lines of names. Each is named for errors. */
function listsIn(item: Item): Item[] {
  if (!item.passage) return [];
  const { note } = item.passage;
  const { blocks } = contentsOf(item.passage);
  const listAt = ({ line }: Block, parts: readonly Item[], label = parts[0]?.label ?? ""): Item[] =>
    parts.length > 0 ? [{ label, path: note.path, line, cells: [], parts }] : [];
  const lists = blocks.flatMap((block, at) => {
    const caption = captionOf(blocks[at - 1]);
    return block.kind === "list" ? listAt(block, itemsOfList(block, note, caption), caption) : [];
  });
  if (lists.length > 0) return lists;
  const paragraphs = blocks.filter((block) => block.kind === "paragraph");
  const entries = statBlocksIn(paragraphs, note);
  if (paragraphs[0] && entries.length > 1) return listAt(paragraphs[0], entries);
  const labelled = paragraphs
    .flatMap(({ text }) => labelsIn(text))
    .flatMap(({ label, rest }) =>
      rest.plain ? valueItem(label, note.path, { text: rest, detail: rest }) : [],
    );
  if (paragraphs[0] && labelled.length > 1) return listAt(paragraphs[0], labelled);
  return paragraphs.flatMap((block) => listAt(block, namesOnLine(block.text, note.path)));
}

/** The names that a paragraph lists, after any label. A sentence lists none. */
export function namesOnLine(text: Text, path: string): Item[] {
  const line = splitRun(text).length > 0 ? text : (labelsIn(text)[0]?.rest ?? text);
  const parts = partsOf(line, path);
  // A sentence has commas too, but it ends in a full stop, and its parts are not all names.
  const isProse =
    [text, line].some(({ plain }) => /[.!?:]$/.test(plain)) &&
    (parts.length < 3 ||
      parts.slice(0, -1).some((part) => /[^\s\d.()]{3}[.!?] \p{Lu}/u.test(part.text?.plain ?? "")) ||
      parts.some(({ label }) => wordCount(label) > 3 || (wordCount(label) > 1 && /^\p{Ll}/u.test(label))));
  return parts[0]?.keys || (parts.length > 1 && parts.every(isName) && !isProse) ? parts : [];
}

function itemsUnder(item: Item): Item[] {
  const own = listsIn(item).flatMap(({ parts = [] }) => parts);
  if (own.length > 0) return own;
  return subsections(item).flatMap((each) =>
    itemsUnder(each).map((one) => ({ ...one, group: one.group ?? each.label })),
  );
}

const itemsIn = cached((item: Item): Collection => {
  if (item.parts) return collect(item, item.parts);
  if (item.rows) return item.rows;
  const words = item.text ?? plainText(item.label);
  // "**Combat:** Alert" lists one thing, where a field's own words are all of it.
  const listed =
    item.detail ?? (item.title === undefined && words.marks[0]?.kind === "strong" && splitLabel(words)?.rest);
  if (!item.passage) return collect(item, partsOf(listed || words, item.path));
  const items = itemsUnder(item);
  const [only, ...others] = ownTables(item);
  const table = others.length === 0 && only?.passage?.blocks[0]?.kind !== "grid" ? only?.rows : undefined;
  if (table && table.items.length >= items.length) return table;
  const callouts = item.passage.blocks.filter((block) => block.kind === "quote" && block.callout);
  const entries = items.length === 0 || callouts.length > 0 ? entriesIn(item.passage) : [];
  if (items.length > 0) return { ...collect(item, items), others: entries };
  // One name in bold may be a caption, where one callout's title is an entry's.
  const areEntries = entries.length > 1 || callouts.some(({ line }) => line === entries[0]?.line);
  return collect(item, areEntries ? entries : []);
});

/** Its list items, else the parts of its line. A value that is one link is a list of one. */
export const itemsOf: Reader = (item, notebook) =>
  itemsIn(item.passage || item.title || item.detail ? item : (linkedItem(item, notebook) ?? item));

const linksIn = cached((item: Item): Collection => {
  const texts = item.passage
    ? allBlocks(item.passage.blocks).flatMap(textsOf)
    : (item.allCells?.map(({ text }) => text) ?? (item.text ? [item.text] : []));
  const links = texts.flatMap((text) =>
    text.marks.flatMap(({ kind, start, end }) =>
      kind === "link" ? valueItem(sliceText(text, start, end), item.path) : [],
    ),
  );
  const once = new Map(
    links.map((each) => {
      const { target, heading, block } = each.link ?? {};
      // With no words of its own, a link to a section is called by its heading.
      const label = heading && each.label.endsWith(` > ${heading}`) ? heading : each.label;
      return [[target, heading, block].join("#"), { ...each, label }];
    }),
  );
  return collect(item, [...once.values()]);
});

/** What its text links to, each once. */
export const linksOf: Reader = (item) => linksIn(item);

const membersIn = cached((item: Item): Collection => {
  if (!item.passage) return itemsIn(item);
  if (ownTables(item).length > 0) return rowsIn(item);
  const lists = listsIn(item);
  if (lists.length > 1) throw ambiguous(item, "lists", lists);
  if (contentsOf(item.passage).blocks.some(({ kind }) => kind === "list")) return itemsIn(item);
  // A section's table may come after the sub-sections that explain it.
  const [namesake, ...others] = allTables(item).filter(({ label }) => sameName(label, item.label));
  if (namesake?.rows && others.length === 0) return namesake.rows;
  const [line, sections] = [lists[0], subsections(item)];
  if (line && sections.length > 0) {
    const reason = `${item.label} has both items (such as "${line.label}") and sections (such as "${sections[0]?.label}").`;
    throw new RollbookError(`${reason} Ask for its items or its sections.`, placeOf(item));
  }
  return line ? itemsIn(item) : collect(item, sections);
});

/** The obvious collection: its table's rows, else its list or line, else its sections. Throws if there are several. */
export const membersOf: Reader = (item, notebook) => {
  const linked = item.passage || item.detail ? undefined : linkedItem(item, notebook);
  // "Spells: [[Spell List]]" stands for that list, where "Languages: [[Common]]" is a list of one.
  const isList =
    linked &&
    (!item.title ||
      ownTables(linked).length > 0 ||
      linked.passage?.blocks.some(({ kind }) => kind === "list"));
  return membersIn(isList ? linked : item);
};

const namesIn = cached(({ items, others = [] }: Collection) =>
  indexOf(
    [items, others].flatMap((all, depth) =>
      all.flatMap((value) =>
        [value.label, value.section?.heading?.text.plain, value.allCells?.[0]?.text.plain].flatMap((name) =>
          name ? [{ name, value, depth }] : [],
        ),
      ),
    ),
  ),
);

/** The record with this name, or whose number or range holds this number. Throws if several that differ do. */
export function rowFor(collection: Collection, key: number | string): Item | undefined {
  const { name, items, others = [], table } = collection;
  const [range, ...more] = typeof key === "number" ? [{ low: key, high: key }] : (keysIn(key) ?? []);
  const holding = (all: readonly Item[]): Item[] =>
    all.filter(
      ({ keys }) =>
        range && more.length === 0 && keys?.some(({ low, high }) => low <= range.low && range.high <= high),
    );
  const found = [holding(items), holding(others)].find((all) => all.length > 0);
  if (found) return theOne(found, String(key), name);
  // Only a roll can be pushed past the last row. A score that a table does not list has no row.
  if (table && table.dieFrom !== "ranges" && table.dieFrom !== "equal" && typeof key === "number") {
    const row = attempt(() => rowOfTotal(table, key));
    return row instanceof RollbookError ? undefined : items[table.rows.indexOf(row)];
  }
  // In a table with keys, a number is never a row's label.
  return range && items.some(({ keys }) => keys)
    ? undefined
    : theOne(namesIn(collection)(String(key)), String(key), name);
}
