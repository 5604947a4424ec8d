// What a page says outside its sentences, in the lines of its code blocks and the rows of its tables.
import { isExample, isForLater } from "../english/outline/timing.ts";
import type { Unit } from "../english/outline/units.ts";
import type { Block, Grid, Heading } from "../notes/model.ts";
import { allBlocks } from "../notes/sections.ts";
import { plainText } from "../notes/text.ts";
import type { Clues } from "./idea.ts";

const MAX_ROWS = 40;

/** A line of a code block, or a table's row as "first cell: the cell that gives its amount". */
export interface Line extends Unit {
  readonly isLine: true;
}

// The header of a column that says how much there is of what its row names.
const GIVES = /formula|dice|roll|calculat|equals|value|start|base|deriv|how|level 1/i;

/** Each row's words. A table that is rolled, or that goes by numbers, names no values. */
function rowsOf({ rows }: Grid): { words: string; line: number }[] {
  const headers = rows[0]?.cells ?? [];
  if (rows.length > MAX_ROWS) return [];
  const signs = (at: number): number =>
    rows.filter(({ cells }) => /\S ?[+×*/÷] ?\S/.test(cells[at]?.plain ?? "")).length;
  const [column = 1] = [...headers.keys()]
    .slice(1)
    .filter((at) => GIVES.test(headers[at]?.plain ?? "") || signs(at) * 2 >= rows.length)
    .sort((a, b) => signs(b) - signs(a));
  const lead =
    headers.length === 2 && /^(?:start|initial)/i.test(headers[column]?.plain ?? "") ? "Starting " : "";
  return rows.flatMap(({ cells, line }, at) => {
    // A table with no header has its first value in that row.
    if (at === 0 && cells.length > 1 && !/\dd\d/.test(cells[column]?.plain ?? "")) return [];
    const [name = "", value] = [cells[0]?.plain, cells[column]?.plain];
    return /^\p{L}/u.test(name) ? { words: value ? `${lead}${name}: ${value}` : name, line } : [];
  });
}

/** The lines among some blocks that are for now. Each has the place of its whole block. */
export function linesIn(blocks: readonly Block[]): Line[] {
  let headings: Heading[] = [];
  return allBlocks(blocks).flatMap((block, at, all): Line[] => {
    if (block.kind === "heading") headings = [...headings.filter(({ depth }) => depth < block.depth), block];
    if (
      block.kind !== "grid" &&
      (block.kind !== "code" || !/^(?:|te?xt|plain\w*|math)$/.test(block.language))
    )
      return [];
    const before = all[at - 1];
    const lead = before?.kind === "paragraph" ? before.text : undefined;
    if (headings.some(({ text }) => isForLater(text.plain)) || isExample(lead?.plain ?? "")) return [];
    const lines =
      block.kind === "grid"
        ? rowsOf(block)
        : block.value
            .split("\n")
            .map((words, down) => ({ words: words.trim(), line: block.line + down + 1 }));
    const example = lines.findIndex(({ words }) => isExample(words));
    const { start, end } = block;
    return lines.slice(0, example < 0 ? undefined : example).flatMap(({ words, line }): Line | never[] => {
      const label = words.indexOf(": ");
      const marks = label > 0 ? [{ kind: "strong", start: 0, end: label } as const] : [];
      const text = { ...plainText(words), marks };
      return words
        ? { text, words: text, start, end, line, role: "body", tables: [], headings, isLine: true }
        : [];
    });
  });
}

/** A step's sentences and lines, in page order. */
export const saidIn = ({ units, blocks }: Clues): (Unit | Line)[] =>
  [...units, ...linesIn(blocks)].sort((a, b) => a.start - b.start);

export const isLine = (unit: Unit): unit is Line => "isLine" in unit;
