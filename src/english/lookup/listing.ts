// The tables, lists and headings that a sentence can pick from.
import { cached } from "../../data/cached.ts";
import { namesOnLine } from "../../data/collections.ts";
import { sectionItem } from "../../data/contents.ts";
import { columnNames, layoutOf } from "../../data/grids.ts";
import { itemOf as plainItemOf, saysOnly } from "../../data/item.ts";
import { splitLabel } from "../../data/lines.ts";
import type { Cell, Collection, Item } from "../../data/model.ts";
import { columnCalled } from "../../data/price-lists.ts";
import { cellsOfRow, itemOfRow, type Restricting } from "../../data/rows.ts";
import type { Place } from "../../error.ts";
import type { Formula } from "../../language/model.ts";
import type { Block, Grid, Heading, List, Note, Span, Text } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { sections } from "../../notes/sections.ts";
import { parseAll } from "../../notes/words/parser.ts";
import { tokenize } from "../../notes/words/tokens.ts";
import { tableOfBlock } from "../../tables/find.ts";
import type { Row, Table } from "../../tables/model.ts";
import { restriction } from "../grammar/conditions.ts";
import { lastWord } from "../grammar/names.ts";
import type { Name } from "../model.ts";
import { firstLevelOfSeveral } from "../outline/layout.ts";
import { isExample, isFirstLevel, isForLater, withoutExamples } from "../outline/timing.ts";
import { tablesIn } from "../outline/units.ts";
import { gridsIn } from "./facts.ts";

const RESTRICTING = /\bonly\b|^(?:not|no|except|closed to|restricted to|reserved for|must be|requires)\b/i;

const readingsOf = cached((text: Text): readonly Formula[] => {
  if (!RESTRICTING.test(text.plain)) return [];
  const tokens = tokenize(text).filter(({ word }, i, all) => word !== "." || i < all.length - 1);
  return parseAll(restriction, tokens).readings;
});

/** Words restrict if they read as a restriction, as "not for elves" does, or else if they say "only". */
const IN_ENGLISH: Restricting = {
  restricts: (text) => readingsOf(text).length > 0 || saysOnly(text),
  surely: (text) => readingsOf(text).length > 0,
};

/** Whom an item is open to, as readings of `text`, best first. There are none if it is not understood. */
export const restrictionOf = ({ only }: Item): { readings: readonly Formula[]; text: string } | undefined =>
  only && { readings: readingsOf(only), text: only.plain };

/** The item that a cell or line describes, without the words that restrict it. */
export const itemOf = (written: Text, path: string, more?: Partial<Item>): Item =>
  plainItemOf(written, path, more, IN_ENGLISH.restricts);

/** A collection that a sentence picks from. */
export interface Listing extends Collection {
  /** Where its entries are written, so that they are not also read as rules. */
  readonly spans: readonly Span[];
  /** The header over the labels. */
  readonly column: string;
}

/** Whether a listing is written for a die, and is no plain list that could be rolled on. */
export const isRolled = ({ table }: Listing): boolean => !!table && table.dieFrom !== "equal";

/** The column that holds the results called `name`, else the first. */
export const columnFor = (columns: readonly string[], name = ""): number =>
  Math.max(0, columnCalled(columns, name));

const GENERAL_COLUMN =
  /^(?:cost|price|weight|damage|descriptions?|notes?|effects?|results?|bonus|value|details?|type|)$/i;

/** Whether a header is the start of a sentence that its cells finish: "You shine when…". */
export const isLeadIn = (column: string): boolean =>
  /(?:…|\.\.\.|\s(?:when(?:ever)?|if|by|to|you):?)$/i.test(column);

/** The value that a column of the picked row fills. A general header takes the pick's name before it. */
export function columnName(pick: Name, column: string): Name {
  const own = isLeadIn(column) ? "" : column;
  return { label: GENERAL_COLUMN.test(own) ? `${pick.label} ${own.toLowerCase() || "detail"}` : own };
}

/** A row as an item. Where it is in the book says nothing about a character. */
function rowItem(cells: readonly Cell[], labelAt: number, path: string, row?: Row): Item {
  const item = itemOfRow(cells, labelAt, path, row, IN_ENGLISH);
  return { ...item, cells: item.cells.filter(({ column }) => !/^(?:pages?|pg|pp)\.?$/i.test(column)) };
}

const listingsByColumn = cached((_: Table): Listing[] => []);

/** A random table as a listing, labelled by the column at `labelAt`. */
export const listingOfTable = (table: Table, labelAt = 0): Listing =>
  (listingsByColumn(table)[labelAt] ??= {
    name: table.name,
    place: { path: table.path, line: table.line },
    spans: [table],
    table,
    column: table.columns[labelAt] ?? "",
    items: table.rows.map((row) => rowItem(cellsOfRow(table, row), labelAt, table.path, row)),
  });

/** A random table as a listing, labelled by the column called `name`, else by the first. */
export const listingFor = (table: Table, name?: string): Listing =>
  listingOfTable(table, columnFor(table.columns, name));

/** A table that is not rolled, labelled by the column called `name`, else by the first. */
export function listingOfGrid(grid: Grid, path: string, name: string): Listing {
  const columns = columnNames(grid);
  const labelAt = columnFor(columns, name);
  const items = layoutOf(grid)
    .rows.map(({ cells, group }) => ({ ...rowItem(cells, labelAt, path), group }))
    .filter(({ label }) => label);
  return { name, place: { path, line: grid.line }, spans: [grid], column: columns[labelAt] ?? "", items };
}

/** The options that a sentence gives. */
export const listingOfNames = (names: readonly Name[], place: Place): Listing => ({
  name: "",
  place,
  spans: [],
  column: "",
  items: names.map(({ label, link }) => ({ label, link, path: place.path, cells: [] })),
});

/** Whether some words have the last word of a name among them. */
export const speaksOf = (words: string, name: string): boolean =>
  words.split(/[^\p{L}]+/u).some((word) => word && nameId(word) === lastWord({ label: name }));

const MAX_OPTION_WORDS = 10;
// "Roll 1d6 for Grit", "You may swap two", "Save = 20 - Str". Not "Roll of twine" or "Pick".
const RULE_LIKE =
  /^(?:roll (?!of)|(?:choose|pick|select|determine|compute|record|add|apply|give|if|you|your|then|in addition,) \S)|=| (?:is|equals) .* [+×] |[;?]$/i;
const isOption = ({ label }: Item): boolean =>
  label.replace(/ \([^()]*\)/g, "").split(" ").length <= MAX_OPTION_WORDS &&
  !/[.!?]\s/.test(label) &&
  !RULE_LIKE.test(label);

/** The names on a line with commas. The header of a table that could not be read is none. */
function itemsOfLine(text: Text, path: string, group?: string): Item[] {
  const parts = isExample(text.plain) || text.plain.startsWith("|") ? [] : namesOnLine(text, path);
  const more = { group: splitLabel(text)?.label.plain ?? group };
  return parts.length > 2 ? parts.flatMap((part) => (part.text ? itemOf(part.text, path, more) : [])) : [];
}

/** A list's items. One that only heads a list of its own is that list's group. */
export function itemsOfList(list: List, path: string, group?: string): Item[] {
  return list.items.flatMap(({ blocks: [first, ...rest] }) => {
    if (first?.kind !== "paragraph") return [];
    const item = itemOf(first.text, path, { group });
    const inner = rest.find((block) => block.kind === "list");
    const nested = inner && !item.detail ? itemsOfList(inner, path, item.label) : [];
    const isGroup = nested.length > 0 && nested.every((each) => isOption(each) && !/\d/.test(each.label));
    return isGroup ? nested : [item];
  });
}

/** The lists and comma lines among the blocks as one listing, grouped by their headings. Sentences are no options. */
export function listingOfLists(note: Note, blocks: readonly Block[], name: string): Listing | undefined {
  const parts: { block: Block; items: Item[] }[] = [];
  let group: string | undefined;
  for (const block of blocks.flatMap((each) => (each.kind === "quote" ? each.blocks : [each]))) {
    if (block.kind === "heading") group = block.text.plain;
    const lines = block.kind === "paragraph" ? itemsOfLine(block.text, note.path, group) : [];
    const items = block.kind === "list" ? itemsOfList(block, note.path, group) : lines;
    // "Seer Talents" heads some talents, and is none.
    const isGroup = ({ label }: Item): boolean => speaksOf(/ \S+s$/.exec(label)?.[0] ?? "", name);
    if (items.length > 0 && items.every(isOption) && !items.some(isGroup)) parts.push({ block, items });
    else if (block.kind === "paragraph" && /^[^.]{1,30}:$/.test(block.text.plain))
      group = block.text.plain.slice(0, -1);
  }
  const [spans, items] = [parts.map(({ block }) => block), parts.flatMap((each) => each.items)];
  const [first, other] = spans;
  // Nothing says which of two lists under one title is meant.
  const groups = new Set(parts.map((each) => each.items[0]?.group));
  if (!first || items.length < 2 || groups.size < parts.length) return undefined;
  // One plain list is rolled as a table.
  const isOneList = !other && first.kind === "list" && first.items.length === items.length;
  const own = isOneList ? tableOfBlock(note, first) : undefined;
  const table = own?.rows.length === items.length ? own : undefined;
  const rows = items.map((item, at) => ({ ...item, row: table?.rows[at] }));
  return { name, place: { path: note.path, line: first.line }, spans, table, column: "", items: rows };
}

const SUBSET =
  /^(?:common|rare|uncommon|exotic|standard|basic|advanced|ancient|secret|other|general|additional|minor|major|male|female|neutral)\b/i;

/** Whether a heading is a thing to do, as "Roll Hit Points" is, and so no option. */
export const isOrder = ({ text }: { text: Pick<Text, "plain"> }): boolean =>
  /^(?:roll|note|record|choose|pick|select|determine|calculate|buy|write) \S/i.test(text.plain);

/** The sub-headings among the blocks, where each stands for an option. */
function listingOfHeadings(note: Note, blocks: readonly Block[], name: string): Listing | undefined {
  const headings = blocks.filter((block) => block.kind === "heading");
  const level = firstLevelOfSeveral(
    headings.filter(({ text }) => !isForLater(text.plain) && !isFirstLevel(text.plain)),
  );
  const [first] = level;
  // "Common Languages" and "Rare Languages" divide a list, where "Dwarf" and "Elf" are its entries.
  const divides = ({ text: { plain } }: Heading): boolean =>
    SUBSET.test(plain) ||
    / (?:types|kinds|options|choices|tables|lists)$/i.test(plain) ||
    speaksOf(plain, name);
  if (!first || level.some((each) => isOrder(each) || divides(each))) return undefined;
  if (blocks.some(({ kind, start }) => kind === "list" && start < first.start)) return undefined;
  const items = sections(note)
    .filter(({ heading }) => heading && level.includes(heading))
    .map((section) => sectionItem(section, note))
    .map((item) => ({ ...item, label: item.label.replace(/\s*\(.*\)$/, "") }));
  return { name, place: { path: note.path, line: first.line }, spans: [], column: "", items };
}

/** Whether some words lead to a list of `name`: "Choose one:", "These are the kins:", "Kin:". Not "Your kin gives:". */
export function leadsTo(lead: string, name: string): boolean {
  const plurals = lead.match(/\p{L}+[^s\P{L}]s\b|^(?:\p{L}+ )?\p{L}+(?=:?$)/gu) ?? [];
  return (
    /\b(?:choose|pick|select|roll|options?|note|they are)\b/i.test(lead) || speaksOf(plurals.join(), name)
  );
}

/** Whether a paragraph leads to a list of something other than `name`: "Each class grants the following:". */
function leadsElsewhere(block: Block | undefined, name: string): boolean {
  const plain = block?.kind === "paragraph" ? block.text.plain : "";
  const lead =
    /[^.!?]{30,300}:$/.exec(plain.slice(-300))?.[0] ?? /^([\p{L} ]{1,30}): .*[.?]$/u.exec(plain)?.[1];
  return !!lead && !leadsTo(lead, name);
}

/** A passage without the sections and lists that are about something else. "Rare Languages" is part of Languages. */
function blocksAbout(note: Note, blocks: readonly Block[], name: string): Block[] {
  const titles = ["", lastWord({ label: name }), nameId(name)];
  let isAbout = true;
  return blocks.filter((block, at) => {
    if (block.kind === "heading" && block !== note.blocks[0])
      isAbout = titles.includes(nameId(block.text.plain.replace(SUBSET, "").trim()));
    return isAbout && !(block.kind === "list" && leadsElsewhere(blocks[at - 1], name));
  });
}

/** What a note or section called `name` offers to pick from: its random tables, else its tables, headings or lists. */
export function listingsIn(note: Note, all: readonly Block[], name: string): Listing[] {
  const blocks = withoutExamples(all, note);
  const tables = tablesIn(note, blocks);
  if (tables.length > 0) return tables.map((table) => listingFor(table, name));

  const gridsOf = (some: readonly Block[]): Listing[] =>
    gridsIn(some).map((grid) => listingOfGrid(grid, note.path, name));
  const named = gridsOf(blocks).filter(({ column }) => nameId(column) === nameId(name));
  if (named.length > 0) return named;

  const own = blocksAbout(note, blocks, name);
  const entries = listingOfHeadings(note, blocks, name) ?? listingOfLists(note, own, name);
  return entries
    ? [entries]
    : gridsOf(own).filter(({ items }) => items.every(({ label }) => !/^[\d+-]/.test(label)));
}
