// Rolling a table, and all that its rows call for.
import { type Formula, namesIn, type Values } from "../../dice/formula.ts";
import { printLimit } from "../../dice/limits.ts";
import { describeNet } from "../../dice/narrative.ts";
import { printFormula } from "../../dice/print.ts";
import { shownTotal } from "../../dice/span.ts";
import { RollbookError } from "../../error.ts";
import type { Text } from "../../notes/model.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { joinText, plainText, sliceText } from "../../notes/text.ts";
import { formulaOf } from "../../tables/calls/code.ts";
import type { Call, CellReading, Likelihood } from "../../tables/calls/model.ts";
import { readRow } from "../../tables/calls/read.ts";
import { placeOf } from "../../tables/lookup.ts";
import type { Row, Table } from "../../tables/model.ts";
import type { Chance } from "../chance.ts";
import { isTableRoll, type TableRoll, type Trace, type Unfollowed } from "../trace.ts";
import { endlessCycle } from "./cycle.ts";
import { type Order, ordersOf } from "./order.ts";
import { isResult, withinReach } from "./repeats.ts";
import { addedValue, covers, drawRow, lostText, soleCall, type TableOptions } from "./rows.ts";
import { eachColumn, isSet } from "./sets.ts";
import { filledText, type Filling, listText, portable, rowText, tidied, withPurpose } from "./text.ts";
import { valuesAt } from "./values.ts";

/** Tables inside tables. */
const MAX_DEPTH = 100;
/** Rolls on tables in one result. */
const MAX_ROLLS = 10_000;
/** Dice and characters of text in one result. */
const MAX_SIZE = 2_000_000;

/** A row that is being followed, inside the one that called for it. */
export interface Frame {
  readonly table: Table;
  readonly row: Row;
  readonly options: TableOptions;
  readonly outer?: Frame;
  /** What it could not do, so far. */
  readonly unfollowed: Unfollowed[];
}

/** The frames, from the innermost out. */
export function framesOf(frame: Frame | undefined): Frame[] {
  const frames: Frame[] = [];
  for (let each = frame; each; each = each.outer) frames.push(each);
  return frames;
}

/** What a call or an order gave. */
export interface Outcome {
  readonly text: Text;
  readonly traces: readonly Trace[];
}

/** The options for an order. One on the same table keeps the column, the modifier and the closed rows. */
export function optionsFor(order: Order, frame: Frame | undefined, given: TableOptions = {}): TableOptions {
  const { table, die, modifier, ignore, ignoreThis, distinct, column, firstWins } = order;
  const own = frame?.table === table ? frame : undefined;
  // A roll for each column is made as the roll on their table was asked for.
  const isColumn = frame && isSet(frame.table) && frame.table === eachColumn(table);
  const asked = isColumn ? frame.options : given;
  const base = own
    ? { ...own.options, total: undefined, row: undefined }
    : { ...asked, ...(isColumn && { taken: undefined }) };
  const closed = (row: Row, total: number): string | undefined =>
    (ignoreThis && row === own?.row) || covers(ignore, total) ? "ignored" : base.closed?.(row, total);
  return {
    ...base,
    ...(die && { die: printFormula(die) }),
    ...(modifier !== undefined && { modifier: (base.modifier ?? 0) + modifier }),
    ...(typeof column === "number" && { column }),
    ...((ignore || ignoreThis) && { closed }),
    ...(firstWins && { firstWins }),
    ...(distinct && { taken: base.taken ?? new Set() }),
  };
}

function partOf<T extends { readonly text: Text } | undefined>(
  chance: Chance,
  name: string,
  make: (own: Chance) => T,
): T {
  return chance.part ? chance.part(name, make) : make(chance);
}

/** Makes one result, and holds it to the limits. */
export class TableRoller {
  private rolls = 0;
  private size = 0;
  /** No table is rolled column by column. */
  protected readonly readsWholeRows: boolean = false;

  constructor(
    protected readonly notebook: Notebook,
    private readonly values?: Values,
    /** Whether "roll a d8" with no table gets its total. In a procedure, such a sentence is a rule or a task. */
    private readonly makesThrows = false,
  ) {}

  roll(table: Table, chance: Chance, given: TableOptions, outer?: Frame): TableRoll {
    const options = { ...given, values: this.valuesFor(table) };
    const { result, rejected } = drawRow(table, chance, withinReach(table, options, this.notebook));
    const { row, total } = result;
    const unfollowed: Unfollowed[] = [];
    const frame: Frame = { table, row, options, outer, unfollowed };
    const draws = [...rejected, result];
    const thrown = draws.reduce((sum, { roll }) => sum + (roll?.dice.length ?? 0), 0);
    const length = row.cells.reduce((sum, { plain }) => sum + plain.length, 0);
    this.spend(frame, 1, thrown + length);

    const nested: Trace[] = [];
    if (result.roll && options.modifier === undefined && addedValue(table, options) === undefined) {
      const reason = `The table "${table.name}" adds ${table.adds} to its die. It was rolled without: give it as a modifier.`;
      unfollowed.push({ reason, place: placeOf(table, table) });
    }
    const lost = lostText(row);
    if (lost) unfollowed.push({ reason: lost, place: placeOf(table, row) });
    const readings = options.ownsRow?.(row) ? [] : readRow(table, row);
    const sole = readings.length > 0 ? soleCall(table, row, options.column) : undefined;
    const only = sole?.column ?? options.column;
    if (options.taken && (!sole || isResult(table, row, options, this.notebook))) options.taken.add(row);

    let cells = row.cells.map((cell, column) => {
      const reading = (only ?? column) === column ? readings[column] : undefined;
      if (!reading?.calls.length) return cell;
      // "Roll again" as a whole cell is for its own column, unless it ends the row: "Twins | Roll twice".
      const isOwn = reading.bare && !sole && column < row.cells.length - 1;
      const within = isOwn ? { ...frame, options: { ...options, column } } : frame;
      const { text, traces } = this.fill(cell, reading, chance, within);
      for (const trace of traces) nested.push(trace);
      return text;
    });

    const onward = sole ? nested.filter(isTableRoll) : [];
    const written = rowText(table, cells, onward.length > 0 ? only : options.column);
    const text = written.plain || nested.length === 0 ? written : plainText("nothing");
    if (sole)
      cells = cells.map((cell, at) =>
        row.cells[at]?.plain === row.cells[sole.column]?.plain ? (cells[sole.column] ?? cell) : cell,
      );
    const results = onward.flatMap((each) => each.results);
    const roll: TableRoll = { table, draws, total, row, cells, text, nested, results, unfollowed };
    if (onward.length === 0) results.push(roll);
    return roll;
  }

  /** The results of an order. `given` holds for an order that no row made. */
  carryOut(order: Order, chance: Chance, frame?: Frame, given?: TableOptions): Outcome {
    const { table, picks, column } = order;
    const counted =
      picks && picks.kind !== "number"
        ? chance.roll(picks, this.valuesFor(frame?.table ?? table))
        : undefined;
    const count = counted?.total ?? (picks?.kind === "number" ? picks.value : 1);
    if (!Number.isInteger(count))
      throw new RollbookError(`Cannot roll ${count} times on the table "${table.name}".`);
    if (count > MAX_ROLLS) this.spend(frame, count, 0);

    let options = optionsFor(order, frame, given);
    const { owed = 0 } = options;
    const rolls: TableRoll[] = [];
    const rollOnce = (own: Chance): TableRoll => {
      if (column === "any") options = { ...options, column: own.among(table.columns.length) };
      const isEach = (column === "each" || table.byColumn) && (options.column ?? options.total) === undefined;
      const rolled = isEach && !this.readsWholeRows ? eachColumn(table) : table;
      return this.roll(rolled, own, { ...options, owed: owed + count - rolls.length - 1 }, frame);
    };
    while (rolls.length < count) {
      rolls.push(partOf(chance, table.name, rollOnce));
      if (options.total !== undefined) options = { ...options, total: undefined };
    }
    const text = count > 0 ? listText(rolls.map((roll) => roll.text)) : plainText("nothing");
    return { text, traces: counted ? [counted, ...rolls] : rolls };
  }

  /** The total of dice in a row, or nothing to leave them as written. */
  protected dice(formula: Formula, chance: Chance, frame: Frame): Trace | undefined {
    const roll = chance.roll(formula, frame.options.values);
    this.spend(frame, 0, roll.dice.length);
    return roll;
  }

  /** Whether to carry out an order that a row gives, or to leave it as written. */
  protected follows(_order: Order, _frame: Frame): boolean {
    return true;
  }

  protected spend(frame: Frame | undefined, rolls: number, size: number): void {
    if ((this.rolls += rolls) > MAX_ROLLS)
      this.refuse(
        frame,
        `The result needs more than ${printLimit(MAX_ROLLS)} rolls on tables, which is the limit.`,
      );
    if ((this.size += size) > MAX_SIZE)
      this.refuse(
        frame,
        `The result is too large: the limit is ${printLimit(MAX_SIZE)} dice and characters.`,
      );
  }

  private valuesFor({ path, adds }: Table): Values {
    const values = valuesAt(path, this.notebook, this.values);
    // The "+ Wits" of a header may mean a score or its modifier, so where there are both it must be given.
    return (name) =>
      name === adds && values(`${name}_mod`) !== undefined ? this.values?.(name) : values(name);
  }

  /** A cell with its calls followed. */
  private fill(cell: Text, { calls, bare }: CellReading, chance: Chance, frame: Frame): Outcome {
    const traces: Trace[] = [];
    const fillings = calls.flatMap((call): Filling[] => {
      const name = cell.plain.slice(call.start, call.end);
      const outcome = partOf(chance, name, (own) => this.follow(call, cell, own, frame));
      if (!outcome) return [];
      for (const trace of outcome.traces) traces.push(trace);
      const isWhole = bare && call.kind !== "chance";
      return [{ ...(isWhole ? { start: 0, end: cell.plain.length } : call), text: outcome.text }];
    });
    const text = fillings.length > 0 ? filledText(cell, fillings) : cell;
    return { text: calls[0]?.kind === "chance" ? tidied(text) : text, traces };
  }

  /** Whether a throw succeeds, and the throw. */
  private succeeds({ die, most }: Likelihood, of: string, chance: Chance): [boolean, Trace] {
    const { result } = chance.until({
      make: (own) => own.roll(die),
      stands: () => true,
      kind: ({ total }) => total <= most,
    });
    return [result.total <= most, { ...result, chance: { most, of } }];
  }

  private takeChance(
    call: Call & { kind: "chance" | "whether" },
    cell: Text,
    chance: Chance,
    frame: Frame,
  ): Outcome | undefined {
    if (this.readsWholeRows) return undefined;
    const body = call.kind === "chance" ? call.body : sliceText(cell, call.start, call.end);
    const [isThere, ...throws] = call.odds ? this.succeeds(call.odds, body.plain, chance) : [true];
    if (call.kind === "whether")
      return { text: joinText([body, isThere ? " (yes)" : " (no)"]), traces: throws };
    if (!isThere) return { text: plainText(""), traces: throws };
    const { text, traces } = this.fill(call.body, { calls: call.calls, bare: false }, chance, frame);
    return { text: joinText([call.joiner, text]), traces: [...throws, ...traces] };
  }

  private follow(call: Call, cell: Text, chance: Chance, frame: Frame): Outcome | undefined {
    const place = placeOf(frame.table, frame.row);
    if (call.kind === "throw") {
      const roll = this.makesThrows ? this.dice(call.formula, chance, frame) : undefined;
      const written = sliceText(cell, call.start, call.end);
      return roll && { text: joinText([written, ` (rolled ${roll.total})`]), traces: [roll] };
    }
    if (call.kind === "words") return { text: call.text, traces: [] };
    if (call.kind === "chance" || call.kind === "whether") return this.takeChance(call, cell, chance, frame);
    const orders = ordersOf(call, frame.table, this.notebook);
    // A word after dice in prose may be no name at all, so it is no error that it has no number.
    const unknown =
      call.kind === "count" &&
      namesIn(call.formula).find((name) => frame.options.values?.(name) === undefined);
    if (orders instanceof RollbookError || unknown) {
      const why = orders instanceof RollbookError ? orders.reason : `No number is named "${unknown}".`;
      frame.unfollowed.push({
        reason: `"${cell.plain.slice(call.start, call.end)}" was not rolled. ${why}`,
        place,
      });
      return undefined;
    }
    try {
      if (orders.length === 0) return this.rollDice(call, chance, frame);
      if (!orders.every((order) => this.follows(order, frame))) return undefined;
      if (framesOf(frame).length >= MAX_DEPTH)
        this.refuse(frame, `Tables lead to tables more than ${MAX_DEPTH} deep, which is the limit.`);
      const outcomes = orders.map((order) => this.nest(order, chance, frame));
      const traces = outcomes.flatMap((outcome) => outcome.traces);
      for (const trace of traces) if (isTableRoll(trace)) frame.unfollowed.push(...trace.unfollowed);
      const text = listText(outcomes.map((outcome) => outcome.text));
      const purpose = call.kind === "tables" && call.purpose;
      return { text: purpose ? withPurpose(text, cell, call, purpose) : text, traces };
    } catch (error) {
      throw error instanceof RollbookError && !error.place ? new RollbookError(error.reason, place) : error;
    }
  }

  private nest(order: Order, chance: Chance, frame: Frame): Outcome {
    const { table, row, options } = frame;
    const { text, traces } = this.carryOut(order, chance, frame);
    // Inside a row of several columns, brackets show which columns are whose.
    const isAmongColumns = options.column === undefined && row.cells.length > 1 && !soleCall(table, row);
    const hasColumns = typeof order.column !== "number" && order.table.columns.length > 1;
    const shown = isAmongColumns && hasColumns ? joinText(["(", text, ")"]) : text;
    return {
      text: order.table.path === table.path ? shown : portable(shown, order.table.path, this.notebook),
      traces,
    };
  }

  private rollDice(call: Call, chance: Chance, frame: Frame): Outcome | undefined {
    const code = call.kind === "code" ? call.code : undefined;
    if (code?.locked !== undefined) return { text: plainText(code.locked), traces: [] };
    if (code?.target.kind === "pool") {
      const roll = chance.pool?.(code.target.pool);
      this.spend(frame, 0, roll?.dice.length ?? 0);
      return { text: plainText(roll ? describeNet(roll.net) : code.source), traces: roll ? [roll] : [] };
    }
    const formula = formulaOf(call);
    const roll = formula ? this.dice(formula, chance, frame) : undefined;
    if (!roll) return code && { text: plainText(code.source), traces: [] };
    const total = shownTotal(roll.total, code?.display ?? {});
    // A label that is only a number is the printed average.
    const label = code?.display.label?.replace(/^\d[\d,]*(?: \(.*\))?$/, "");
    const shown = call.kind === "count" && call.grouped ? roll.total.toLocaleString("en") : total;
    return { text: plainText(label ? `${label} (${shown})` : shown), traces: [roll] };
  }

  /** Stops at a limit. Where tables call each other without end, that is the cause to name. */
  private refuse(frame: Frame | undefined, reason: string): never {
    const frames = framesOf(frame);
    for (const { table } of frames) {
      const cycle = endlessCycle(table, this.notebook);
      if (cycle) throw cycle;
    }
    const first = frames.at(-1);
    throw new RollbookError(reason, first && placeOf(first.table, first.row));
  }
}

/** Rolls a table through its rerolls, and follows what its row says. Throws on a gap, a cycle or a limit. */
export function rollTable(
  table: Table,
  chance: Chance,
  notebook: Notebook,
  options: TableOptions = {},
): TableRoll {
  return new TableRoller(notebook, options.values).roll(table, chance, options);
}
