// The game's notes as text for an assistant: each part with its link, and as many of its words as there is room for.
import { sectionsOf } from "../data/collections.ts";
import { contentsOf, tablesIn } from "../data/contents.ts";
import { fieldsOf } from "../data/fields.ts";
import type { Item } from "../data/model.ts";
import { sentencesOf } from "../english/outline/sentences.ts";
import { indexBy } from "../notes/cached.ts";
import { folderOf, noteName } from "../notes/link.ts";
import type { Block, Link, Text } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import type { Paced } from "../notes/paced.ts";
import { linesOf } from "../notes/text.ts";
import { NOT_FOR_THE_SHEET } from "./hobby.ts";
import { clipped, some } from "./idea.ts";
import { type Home, linkTo } from "./nearby.ts";
import { Relevance, thinned } from "./relevance.ts";

/** Words below this worth are left out even where there is room. */
const LEAST_WORTH = 3;
/** So many of a run of like records or rows show their shape, and are never thinned. */
const SAMPLES = 2;
const [MAX_PIECE, HEADING_LENGTH] = [900, 45];
/** The worth of a table's first rows and of a record's list of fields, against ordinary words beside them. */
const HEADER_WORTH = 30;
const MAX_NAMES = 60;
/** A long note counts as many, each of so many characters. */
const BULK = 2000;

/** A sentence or a row. */
interface Piece {
  readonly text: string;
  readonly worth: number;
}

/** A note or section. Each of its lines is one or more pieces. */
interface Part {
  readonly item: Item;
  readonly lines: readonly (readonly Piece[])[];
  readonly inner: readonly Part[];
}

interface Reading extends Home {
  readonly relevance: Relevance;
}

function shortLink({ target, heading }: Link, words: string): string {
  const place = noteName(target) + (heading ? `#${heading}` : "");
  return sameName(place, words) ? `[[${words}]]` : `[[${place}|${words}]]`;
}

/** Words with their links and bold, which tell names and fields apart. */
function marked({ plain, marks }: Text): string {
  let [text, at] = ["", 0];
  for (const mark of marks) {
    const { start, end } = mark;
    if (start < at || (mark.kind !== "link" && mark.kind !== "strong")) continue;
    const words = plain.slice(start, end);
    text += plain.slice(at, start) + (mark.kind === "link" ? shortLink(mark.link, words) : `**${words}**`);
    at = end;
  }
  return (text + plain.slice(at)).replaceAll("\n", "<br>");
}

const shareOf = (at: number, count: number): number => (at < SAMPLES && count > 4 ? 2 : thinned(count));

const scaled = (lines: Part["lines"], by: number): Piece[][] =>
  lines.map((line) => line.map(({ text, worth }) => ({ text, worth: worth * by })));

function linesIn(block: Block, reading: Reading, margin = ""): Piece[][] {
  const { relevance } = reading;
  switch (block.kind) {
    case "grid":
      return block.rows.map(({ cells }, at, { length }) => {
        const worth =
          relevance.ofWords(cells.map(({ plain }) => plain).join(" ")) * 2 * shareOf(at - 1, length);
        const text = `| ${cells.map((cell) => clipped(marked(cell), MAX_PIECE)).join(" | ")}`;
        return [{ text, worth: at > SAMPLES ? worth : Math.max(worth, HEADER_WORTH) }];
      });
    case "list":
      return block.items.flatMap(({ number, blocks }, at, { length }) => {
        const indent = margin.replace(/./g, " ");
        const bullet = `${indent}${number === undefined ? "-" : `${number}.`} `;
        const lines = blocks.flatMap((each) => linesIn(each, reading, bullet));
        return scaled(lines, 1.5 * shareOf(at, length));
      });
    case "quote":
      return block.blocks.flatMap((each) => linesIn(each, reading, margin));
    case "code":
      return block.value
        .split("\n")
        .map((text) => [{ text: `    ${clipped(text, 200)}`, worth: relevance.ofWords(text) / 2 }]);
    case "paragraph":
      return linesOf(block.text).map((line) => {
        const all = sentencesOf(line).map((each) => ({ each, worth: relevance.ofWords(each.plain) }));
        // The first sentence may have the label that the others stand under.
        const best = Math.max(0, ...all.map(({ worth }) => worth));
        return all.map(({ each, worth }, at) => ({
          text: (at === 0 ? margin : "") + clipped(marked(each), MAX_PIECE),
          worth: at === 0 && each.marks[0]?.start === 0 ? best : worth,
        }));
      });
    default:
      return [];
  }
}

/** A table's link, or else `where` it is, with its die and the names of its rows. */
export function aboutTable(table: Item, home: Home, where: string): string {
  const { items = [], table: random } = table.rows ?? {};
  const names = items.map(({ label }) => clipped(label, 30));
  const rolled = random ? `, rolled with ${random.die}` : "";
  return `(Table ${linkTo(home, table) ?? where}${rolled}, ${items.length} rows: ${some(names, items.length > 12 ? MAX_NAMES : 4)})`;
}

function* partOf(item: Item, outer: number, isSample: boolean, reading: Reading): Paced<Part> {
  const { notebook, relevance } = reading;
  const worth = outer * relevance.ofRecord(item);
  const { passage } = item;
  const line = (text: string, own = HEADER_WORTH): Piece[] => [{ text, worth: own }];
  const isNote = passage && passage.blocks === passage.note.blocks;
  const properties = Object.entries(isNote ? passage.note.properties : {})
    .filter(([key]) => isSample || !NOT_FOR_THE_SHEET.test(key))
    .map(([key, value]) => clipped(`${key}: ${JSON.stringify(value)}`, 200));
  const fields = isSample ? [...new Set(fieldsOf(item, notebook).map(({ name }) => clipped(name, 30)))] : [];
  const tables = passage ? tablesIn(passage) : [];
  const lines = [
    ...(fields.length > 0 ? [line(`(Fields: ${some(fields, 25)})`)] : []),
    ...properties.map((text) => line(text, relevance.ofWords(text) / 2)),
    ...(passage ? contentsOf(passage).blocks : []).flatMap((block) => [
      ...tables
        .filter((each) => each.passage?.blocks[0] === block)
        .map((each) =>
          line(aboutTable(each, reading, `nth(the tables of this part, ${tables.indexOf(each) + 1})`)),
        ),
      ...linesIn(block, reading),
    ]),
  ];
  // What a section's title adds to it is not passed on to all that it holds.
  const passed = Math.min(worth, outer * 2);
  const inner: Part[] = [];
  const { items } = sectionsOf(item, notebook);
  for (const [at, each] of items.entries())
    inner.push(
      yield* partOf(each, passed * shareOf(at, items.length), at < SAMPLES && items.length > 4, reading),
    );
  yield 0;
  return {
    item,
    lines: scaled(lines.length + inner.length > 0 ? lines : [line("(empty)")], worth),
    inner,
  };
}

/** The least worth at which some parts fit in `room` characters. */
function thresholdOf(parts: readonly Part[], room: number): number {
  const costs: { length: number; worth: number }[] = [];
  const gather = ({ lines, inner }: Part): number => {
    const own = lines.flat();
    for (const each of own) costs.push({ length: each.text.length + 1, worth: each.worth });
    const best = [...own.map((each) => each.worth), ...inner.map(gather)].reduce((a, b) => Math.max(a, b), 0);
    const names = inner.slice(0, MAX_NAMES).reduce((sum, { item }) => sum + item.label.length, 0);
    costs.push({ length: HEADING_LENGTH + names, worth: best });
    return best;
  };
  for (const part of parts) gather(part);
  let used = 0;
  const last = costs.sort((a, b) => b.worth - a.worth).find(({ length }) => (used += length) > room);
  return Math.max(LEAST_WORTH, (last?.worth ?? 0) * 1.001);
}

/** A part's lines of text, with "…" for each gap. None if it has nothing of that worth. */
function* shown({ item, lines, inner }: Part, least: number, home: Home, depth = 0): Paced<string[]> {
  const withGaps = (all: readonly string[]): string[] =>
    all.flatMap((text, at) => text || (all[at - 1] === "" ? [] : "…"));
  const own = lines.map((line) => {
    const kept = line.map(({ text, worth }) => (worth < least ? "" : text));
    return kept.some(Boolean) ? withGaps(kept).join(" ") : "";
  });
  const below: string[][] = [];
  for (const each of inner) below.push(yield* shown(each, least, home, depth + 1));
  yield 1;
  if (!own.some(Boolean) && below.every(({ length }) => length === 0)) return [];
  const hidden = inner.filter((_, at) => below[at]?.length === 0);
  const others = hidden.map((each) => each.item.label);
  return [
    `${"#".repeat(depth + 3)} ${linkTo(home, item) ?? item.label}${depth === 0 ? `, called "${item.label}"` : ""}`,
    ...withGaps(own),
    ...(others.length > 0 ? [`(Sections not shown: ${some(others, MAX_NAMES)})`] : []),
    ...below.flat(),
  ];
}

/** Some records, each with its worth, in about `room` characters. The words that are least likely to matter go first. */
export function* inventory(home: Home, records: ReadonlyMap<Item, number>, room: number): Paced<string> {
  const reading = { ...home, relevance: new Relevance(home) };
  const folders = indexBy(records.keys(), ({ path }) => [folderOf(path)]);
  const parts: Part[] = [];
  for (const all of folders.values()) {
    for (const [at, item] of all.entries()) {
      const bulk = (item.passage?.note.text.length ?? 0) / BULK;
      const share = Math.sqrt(shareOf(at, all.length) * thinned(bulk));
      parts.push(
        yield* partOf(item, (records.get(item) ?? 1) * share, at < SAMPLES && all.length > 4, reading),
      );
    }
  }
  const least = thresholdOf(parts, room);
  const texts: string[] = [];
  for (const part of parts) texts.push((yield* shown(part, least, home)).join("\n"));
  return texts.filter(Boolean).join("\n\n");
}
