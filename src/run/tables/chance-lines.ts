// Lists and tables whose lines each have a chance of their own, as a treasure has: "25%: 1d6 × 100 cp".
import { cached } from "../../notes/cached.ts";
import type { Block, Grid, List, Note, Paragraph, Text } from "../../notes/model.ts";
import { foldText } from "../../notes/names.ts";
import { allBlocks } from "../../notes/sections.ts";
import { joinText, linesOf, sliceText } from "../../notes/text.ts";
import { likelihood } from "../../tables/calls/chances.ts";
import type { Call } from "../../tables/calls/model.ts";
import { readCell } from "../../tables/calls/read.ts";
import { tablesOn } from "../../tables/find.ts";
import type { Table } from "../../tables/model.ts";
import { isWithin, rowOf } from "../../tables/rows.ts";
import { isSet, setOf, tableOfRows } from "./sets.ts";
import { isBlank } from "./text.ts";

interface Line {
  readonly text: Text;
  /** Absent for a line that is certain. */
  readonly most?: number;
  readonly sides?: number;
}

const CHANCE = String.raw`(\d{1,3})(?: ?%|[- ]in[- ]([1-9]\d?))`;
// "25%: gems", "25% chance of gems", "2-in-6 - gems", "25% 2d6 gems". Not "25% more gems" or "10% of the price".
const LEADING = new RegExp(
  String.raw`^${CHANCE}(?: chance (?:of|for) |(?: chance)?(?:: ?| [-–—] | (?=\d|d\d)))`,
  "i",
);
// "gems (25%)", "gems: 25% chance"
const TRAILING = new RegExp(String.raw`(?: \(|: | [-–—] )${CHANCE}(?: chance)?\)?\.?$`, "i");
const ALONE = new RegExp(`^${CHANCE}(?: chance)?$`, "i");
const AMOUNT = /^(?:\d|d\d)/i;

function lineOf(text: Text, match?: RegExpExecArray | null): Line {
  const bare = /[^.]\.$/.test(text.plain) ? sliceText(text, 0, -1) : text;
  return match ? { text: bare, most: Number(match[1]), sides: Number(match[2] ?? 100) } : { text: bare };
}

function readLine(text: Text): Line {
  const leading = LEADING.exec(text.plain);
  if (leading) return lineOf(sliceText(text, leading[0].length), leading);
  const trailing = TRAILING.exec(text.plain);
  return lineOf(sliceText(text, 0, trailing?.index), trailing);
}

function gridLines({ rows: [header, ...rows] }: Grid): Line[] {
  const column =
    header?.cells.findIndex(({ plain }) =>
      /^(?:%|(?:% )?(?:chance|probability|odds)(?: ?\(?%\)?)?)$/i.test(plain),
    ) ?? -1;
  if (column < 0) return [];
  const lines = rows.flatMap(({ cells }) => {
    const chance = ALONE.exec(cells[column]?.plain.replace(/^\d+$/, "$&%") ?? "");
    const rest = cells.filter((cell, at) => at !== column && !isBlank(cell));
    return chance ? [lineOf(joinText(rest, " "), chance)] : [];
  });
  // Chances by level or by total are looked up, and not rolled together.
  return lines.length === rows.length && !lines.every(({ text }) => /^[-+\d]+(?: [-+\d%]|$)/.test(text.plain))
    ? lines
    : [];
}

function linesIn(block: Grid | List | Paragraph): Line[] {
  if (block.kind === "grid") return gridLines(block);
  if (block.kind === "paragraph") return linesOf(block.text).map(readLine);
  const texts = block.items.map(({ blocks }) =>
    allBlocks(blocks).flatMap((each) => ("text" in each ? [each.text] : [])),
  );
  return texts.map((all) => readLine(joinText(all, " ")));
}

/** Lines whose chances make up a whole are alternatives: one of them comes up. */
function weighted(lines: readonly Line[], set: Table): Table {
  let top = 0;
  const rows = lines.map(({ text, most = 0 }) => rowOf([{ low: top + 1, high: (top += most) }], [text]));
  return { ...tableOfRows(set, rows, top), shape: "list", dieFrom: "weights" };
}

/** The block as one roll, if it is such lines. `leadIn` is what the note says of them. */
function chanceLines(block: Block, { path }: Note, name: string, leadIn: string): Table | undefined {
  if (block.kind !== "grid" && block.kind !== "list" && block.kind !== "paragraph") return undefined;
  const lines = linesIn(block).filter(({ text }) => text.plain);
  const uncertain = lines.filter(({ most }) => most !== undefined);
  const areAmounts = lines.every(({ text }) => AMOUNT.test(text.plain));
  const isOneAmount =
    block.kind === "list" && lines.length === 1 && /^\d*d\d/.test(lines[0]?.text.plain ?? "");
  if (block.kind === "paragraph" && uncertain.length < 2) return undefined;
  if (!isOneAmount && (uncertain.length === 0 || (!areAmounts && uncertain.length * 2 <= lines.length)))
    return undefined;

  const topic = { column: "", table: foldText(name) };
  let at = 0;
  const written = lines.map(({ text, most, sides }, index) => {
    const chance = most === undefined ? "" : sides === 100 ? `${most}%: ` : `${most}-in-${sides}: `;
    const joiner = index > 0 ? "; " : "";
    const whole = joinText([joiner, chance, text]);
    const { calls } = readCell(text, topic, path);
    const odds = most === undefined || most === sides ? undefined : likelihood(most, sides);
    const call: Call = {
      kind: "chance",
      start: at,
      end: (at += whole.plain.length),
      odds,
      joiner,
      body: text,
      calls,
    };
    return { whole, call };
  });
  const cell = { text: joinText(written.map(({ whole }) => whole)), calls: written.map(({ call }) => call) };
  const set: Table = {
    ...setOf({ ...block, path, name }, [cell]),
    shape: block.kind === "grid" ? "pipe" : "list",
  };

  const isWhole =
    Math.abs(lines.reduce((sum, { most = NaN, sides = 1 }) => sum + most / sides, 0) - 1) < 1e-9;
  const isEach =
    /\b(?:each|every|separately|independent)/i.test(leadIn) || (areAmounts && block.kind !== "grid");
  if (!isWhole || isEach) return set;
  return lines.every(({ sides }) => sides === lines[0]?.sides) ? weighted(lines, set) : undefined;
}

/** The note's blocks of such lines, in page order. A table whose header or weights give its die is none. */
export const findChanceLines = cached((note: Note): readonly Table[] => {
  const found: Table[] = [];
  let [name, leadIn] = [note.name, ""];
  for (const block of allBlocks(note.blocks)) {
    const last = found.at(-1);
    const lines = last && isWithin(block, last) ? undefined : chanceLines(block, note, name, leadIn);
    const isRival = (table: Table): boolean =>
      !!lines &&
      table.start < lines.end &&
      lines.start < table.end &&
      (table.dieFrom === "weights" ? !isSet(lines) : table.dieFrom === "header" || !isWithin(table, lines));
    if (lines && !tablesOn(note, lines).some(isRival)) found.push(lines);
    if (block.kind === "heading") [name, leadIn] = [block.text.plain, ""];
    else if (block.kind === "paragraph") leadIn = block.text.plain;
  }
  return found;
});

/** The tables and the lines in page order, without any table that was read from those lines. */
export const withChanceLines = (tables: readonly Table[], lines: readonly Table[]): Table[] =>
  [...tables.filter((table) => !lines.some((each) => isWithin(table, each))), ...lines].sort(
    (a, b) => a.start - b.start,
  );
