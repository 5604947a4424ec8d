// Which row a table's die gives, through its rerolls.
import type { Formula, Values } from "../../dice/formula.ts";
import { parseFormula } from "../../dice/parse.ts";
import { attempt, RollbookError } from "../../error.ts";
import type { Call } from "../../tables/calls/model.ts";
import { readRow } from "../../tables/calls/read.ts";
import { placeOf, rowFor } from "../../tables/lookup.ts";
import type { Range, Row, Table } from "../../tables/model.ts";
import type { Chance } from "../chance.ts";
import { totalsOf } from "../odds/totals.ts";
import type { Draw } from "../trace.ts";
import { isSet } from "./sets.ts";
import { isBlank } from "./text.ts";

export interface TableOptions {
  /** In place of the table's own. */
  readonly die?: string;
  readonly modifier?: number;
  /** Stands for the first throw, with its modifier. */
  readonly total?: number;
  /** Selected, not rolled. */
  readonly row?: Row;
  /** The one column to read, from 0. */
  readonly column?: number;
  readonly values?: Values;
  /** The reason to roll again. */
  readonly closed?: (row: Row, total: number) => string | undefined;
  /** The caller runs this row's sentences itself, so none of its instructions is followed. */
  readonly ownsRow?: (row: Row) => boolean;
  /** Rows that came up before, and are rolled again. Each new result is added. */
  readonly taken?: Set<Row>;
  /** How many more results are to come from the rows that are not `taken`, after this one. */
  readonly owed?: number;
  /** As `Order.firstWins`. */
  readonly firstWins?: true;
}

/** Obsidian reads bytes that are not UTF-8 as U+FFFD. */
export const lostText = ({ cells }: Row): string | undefined =>
  cells.some(({ plain }) => plain.includes("\uFFFD"))
    ? "This row has letters that could not be read. Save the note again as UTF-8."
    : undefined;

/** The call that is all that a row says, and its cell's column. Other cells may be blank or say the same. */
export function soleCall(
  table: Table,
  row: Row,
  column?: number,
): { call: Call; column: number } | undefined {
  if (isSet(table)) return undefined;
  const at = column ?? row.cells.findIndex((cell) => !isBlank(cell));
  const reading = readRow(table, row)[at];
  const call = reading?.bare ? reading.calls[0] : undefined;
  if (!call) return undefined;
  const isAll =
    column !== undefined || row.cells.every((cell) => isBlank(cell) || cell.plain === row.cells[at]?.plain);
  return isAll ? { call, column: at } : undefined;
}

/** The row's words, if all that they say is to roll again. */
function rollAgain(table: Table, row: Row, { column, ownsRow }: TableOptions): string | undefined {
  const sole = soleCall(table, row, column);
  const [roll, ...more] = sole?.call.kind === "tables" ? sole.call.rolls : [];
  if (!sole || roll?.source.kind !== "same" || more.length > 0 || ownsRow?.(row)) return undefined;
  const isPlain = !roll.picks && !roll.die && !roll.modifier && !roll.ignore && !roll.column;
  return isPlain ? row.cells[sole.column]?.plain : undefined;
}

/** The reason of a throw that gave a result for the second time. */
export const REPEAT = "already rolled";

function whyReroll(table: Table, row: Row, total: number, options: TableOptions): string | undefined {
  return options.closed?.(row, total) ?? (options.taken?.has(row) ? REPEAT : rollAgain(table, row, options));
}

/** The value of what the table's header adds to its die, as in `2d6 + Cha`, where that is known. */
export const addedValue = ({ adds }: Table, { die, values }: TableOptions): number | undefined =>
  adds === undefined || die !== undefined ? 0 : values?.(adds);

const dieOf = (table: Table, options: TableOptions): Formula => parseFormula(options.die ?? table.die);
const modifierOf = (table: Table, options: TableOptions): number =>
  (options.modifier ?? 0) + (addedValue(table, options) ?? 0);

/** A modifier moves a die of digits from face to face, so that 16 + 1 is 21 on a d66, and 16 + 10 is 26. */
function modified(die: Formula, rolled: number, modifier: number): number {
  // Advantage makes the die two of them, or the better of two.
  const [one] = die.kind === "call" || die.kind === "group" ? die.of : [die];
  const faces =
    one?.kind === "dice" && one.die.kind === "shape" && /^d\d+%?$/.test(one.die.name) && one.die.faces;
  const from = modifier !== 0 && faces ? faces.indexOf(rolled) : -1;
  if (!faces || from < 0) return rolled + modifier;
  const [low = 0, high = 0] = [faces[0], faces.at(-1)];
  const to = from + Math.trunc(modifier / 10) * (high % 10) + (modifier % 10);
  return faces[to] ?? (to < 0 ? low + to : high + to - faces.length + 1);
}

/** Whether one of the ranges holds the total. */
export const covers = (ranges: readonly Range[] | undefined, total: number): boolean =>
  !!ranges?.some(({ low, high }) => low <= total && total <= high);

const rowAt = (table: Table, total: number, { firstWins }: TableOptions): Row =>
  (firstWins && table.rows.find(({ ranges }) => covers(ranges, total))) ?? rowFor(table, total);

/** Each total that the die can give and that has a row. */
function* reachable(
  table: Table,
  options: TableOptions,
): Generator<{ row: Row; chance: number; reason?: string }> {
  const [die, modifier] = [dieOf(table, options), modifierOf(table, options)];
  for (const [rolled, chance] of totalsOf(die, options.values)) {
    const total = modified(die, rolled, modifier);
    const row = attempt(() => rowAt(table, total, options));
    if (row instanceof RollbookError) continue;
    yield { row, chance, reason: whyReroll(table, row, total, options) };
  }
}

/** The chance that each row is the one that stands. It is 0 for a row that is always rolled again. */
export function rowChances(table: Table, options: TableOptions = {}): Map<Row, number> {
  const chances = new Map(table.rows.map((row) => [row, 0]));
  let [open, isAllOpen] = [0, true];
  for (const { row, chance, reason } of reachable(table, options)) {
    isAllOpen &&= reason === undefined;
    if (reason !== undefined) continue;
    chances.set(row, (chances.get(row) ?? 0) + chance);
    open += chance;
  }
  if (!isAllOpen) for (const [row, chance] of chances) chances.set(row, chance && chance / open);
  return chances;
}

/** Every row that the die can give would be rolled again. */
export class NoOpenRow extends RollbookError {}

/** Throws `NoOpenRow` unless some row can stand. */
export function checkOpen(table: Table, options: TableOptions): void {
  const reasons = new Set<string>();
  for (const { reason } of reachable(table, options)) {
    if (reason === undefined) return;
    reasons.add(reason);
  }
  if (reasons.size === 0) return;
  const why = [...reasons].slice(0, 3).join("; ") + (reasons.size > 3 ? "; …" : "");
  throw new NoOpenRow(`No row of the table "${table.name}" is available (${why}).`, placeOf(table, table));
}

/** Throws the die until a row stands. */
export function drawRow(
  table: Table,
  chance: Chance,
  options: TableOptions,
): { result: Draw; rejected: readonly Draw[] } {
  if (isSet(table)) return { result: { total: 1, row: rowFor(table, 1) }, rejected: [] };
  const drawOf = (total: number, row = rowAt(table, total, options)): Draw => {
    const rerolled = whyReroll(table, row, total, options);
    return rerolled === undefined ? { total, row } : { total, row, rerolled };
  };
  const { row, total = row && totalFor(row) } = options;
  const given = total === undefined ? undefined : drawOf(total, row);
  if (given && given.rerolled === undefined) return { result: given, rejected: [] };

  const [die, modifier] = [dieOf(table, options), modifierOf(table, options)];
  let isChecked = false;
  const thrown = chance.until<Draw>({
    make(own) {
      const roll = own.roll(die, options.values);
      return { roll, ...drawOf(modified(die, roll.total, modifier)) };
    },
    stands({ rerolled }) {
      if (rerolled === undefined) return true;
      if (!isChecked) checkOpen(table, options);
      isChecked = true;
      return false;
    },
    kind: (draw) => draw.row,
  });
  return given ? { result: thrown.result, rejected: [given, ...thrown.rejected] } : thrown;
}

const totalFor = ({ ranges: [range] }: Row): number => [range?.low, range?.high].find(Number.isFinite) ?? 0;
