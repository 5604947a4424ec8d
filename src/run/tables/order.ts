// From what a `dice:` span or an instruction says, to a table and how to roll on it.
import { printFormula } from "../../dice/print.ts";
import type { SpanLink, SpanTag } from "../../dice/span.ts";
import { attempt, RollbookError } from "../../error.ts";
import { cached } from "../../notes/cached.ts";
import { parseLink } from "../../notes/link.ts";
import type { Link, Note } from "../../notes/model.ts";
import { sameName } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import type { Call, Manner, RollOn, Source } from "../../tables/calls/model.ts";
import { readRow } from "../../tables/calls/read.ts";
import { findTables } from "../../tables/find.ts";
import type { Row, Table } from "../../tables/model.ts";
import { BrokenLink, type Choosing, noteOf, tableNamed, tableOfLink } from "./link.ts";
import { tableOfFolder, tableOfTag } from "./note-pick.ts";
import { tableOfNote } from "./note-table.ts";
import { isSet } from "./sets.ts";

/** A table, and how to roll on it. */
export interface Order extends Manner {
  readonly table: Table;
  /** From 0. `any` is one of them at random, and `each` is a roll for every one. */
  readonly column?: number | "any" | "each";
  /** Of two rows that claim a total, the first has it. */
  readonly firstWins?: true;
}

/** The column with this name or number. Throws if there is none. */
function columnOf({ name, columns }: Table, wanted: string): number {
  const exact = columns.indexOf(wanted);
  const named = exact < 0 ? columns.findIndex((column) => sameName(column, wanted)) : exact;
  const at = named < 0 && /^\d+$/.test(wanted) ? Number(wanted) - 1 : named;
  if (at >= 0 && at < columns.length) return at;
  const all = columns.map((column, index) => column || index + 1).join(", ");
  throw new RollbookError(`The table "${name}" has no column "${wanted}". It has: ${all}.`);
}

/** What a column's name asks for. In a set of tables, it names one of them. */
export function withColumn(order: Order, wanted: string): Order {
  const { table } = order;
  if (wanted === "each" && !table.columns.includes(wanted))
    return isSet(table) ? order : { ...order, column: wanted };
  if (wanted === "xy" && !table.columns.includes(wanted)) return { ...order, column: "any" };
  const column = columnOf(table, wanted);
  const member = isSet(table) && table.members[column];
  return member ? { ...order, table: member } : { ...order, column };
}

/** The table, or else the note, that an instruction is written in. */
type Origin = Table | string;

function blocksOf(note: Note, filters: readonly string[], notebook: Notebook): Table {
  const table = notebook.remember(`blocks of ${note.path}|${filters.join()}`, () =>
    tableOfNote(note, filters),
  );
  if (!table) throw new BrokenLink(`${note.path} has no ${filters.join(" or ") || "text"} to pick from.`);
  return table;
}

function tableOf(source: Source, origin: Origin, notebook: Notebook, column?: string): Table {
  const [path, own] = typeof origin === "string" ? [origin] : [origin.path, origin];
  if (source.kind === "table") return source.table;
  if (source.kind === "link") return tableOfLink(source.link, path, notebook, { column });
  if (source.kind === "blocks") return blocksOf(notebook.note(source.path), source.filters, notebook);
  if (source.kind === "name") return tableNamed(source.name, path, notebook);
  const table =
    source.kind === "same"
      ? own
      : findTables(notebook.note(path)).find(({ start }) => own && start >= own.end);
  if (!table) throw new RollbookError("No table follows this one.");
  return table;
}

/** What an instruction asks for. Throws if it means no one table. */
export function orderOfRoll(
  { source, column, ...manner }: RollOn,
  origin: Origin,
  notebook: Notebook,
): Order {
  const table = tableOf(source, origin, notebook, typeof column === "string" ? column : undefined);
  const die = manner.die ? printFormula(manner.die).replace(/^1d/, "d") : table.die;
  const isOther =
    source.kind === "same" ? die !== table.die : manner.loose === "random" && table.dieFrom === "equal";
  if (manner.loose && (isOther || (manner.loose === "random" && table === origin)))
    throw new RollbookError(`This is no roll on the table "${table.name}".`);
  // "2d20" on a d20 table
  const [written, sides] = /^\d+(d\d+)$/.exec(die) ?? [];
  if (
    written &&
    table.die === sides &&
    table.rows.every(({ ranges }) => ranges.every(({ high }) => high <= Number(sides.slice(1))))
  ) {
    throw new RollbookError(
      `On a ${sides} table, ${written} could be several rolls or one total. Say how many times to roll.`,
    );
  }
  return typeof column === "string" ? withColumn({ ...manner, table }, column) : { ...manner, table, column };
}

/** Whether a span that links to a whole note asks for one of its blocks. */
function wantsBlock(link: Link, note: Note, { filters, column, lookup }: SpanLink): boolean {
  if (link.heading !== undefined || link.block !== undefined) return false;
  // Where the block could only be its table, printed whole, that is rolled.
  const blocks = note.blocks.filter(({ kind }) => kind !== "heading" && kind !== "divider");
  const isTable = blocks.length === 1 && findTables(note).length === 1;
  return filters.length > 0 || !(isTable || column !== undefined || lookup);
}

/** Whether a table's header is `dice:` code, which makes it one of Dice Roller's lookups. */
const isLookup = ({ dieAt, dieFrom }: Table, { text }: Note): boolean =>
  dieFrom === "header" && !!dieAt && /^`?dice:/.test(text.slice(dieAt.start, dieAt.end));

/**
 * What a `dice:` span's link or tag asks for, seen from the note at `from`. Throws if it means no one table. One
 * that is `typed` is not in code: a whole note means its table, and Dice Roller's ways do not hold.
 */
export function orderOfSpan(
  span: SpanLink | SpanTag,
  from: string,
  notebook: Notebook,
  typed?: Choosing,
): Order {
  const { count: picks, filters } = span;
  if (span.kind === "tag")
    return { table: tableOfTag(span.tag, from, notebook, typed || span.asLink ? undefined : filters), picks };
  const { column, lookup: die } = span;
  const [, folder] = /^\[\[([^#|]+\/)\]\]$/.exec(span.link) ?? [];
  if (folder) return { table: tableOfFolder(folder, from, notebook), picks };
  const link = parseLink(span.link);
  if (!link) throw new BrokenLink(`${span.link} is not a link to a note.`);
  const note = typed ? undefined : noteOf(link, from, notebook);
  const table =
    note && wantsBlock(link, note, span)
      ? blocksOf(note, filters, notebook)
      : tableOfLink(link, from, notebook, { ...typed, column: column ?? typed?.column });
  const order: Order = { table, picks, die };
  const looksUp = note && (die !== undefined || isLookup(table, note));
  const asked: Order = looksUp
    ? { ...order, firstWins: true, ...(table.columns.length > 1 && { column: 0 }) }
    : order;
  return column === undefined ? asked : withColumn(asked, column);
}

type Orders = readonly Order[] | RollbookError;

function readOrders(call: Call, table: Table, notebook: Notebook): Orders {
  if (call.kind === "unreadable") return new RollbookError(call.reason);
  const rolls = call.kind === "tables" ? call.rolls : [];
  const target = call.kind === "code" ? call.code.target : undefined;
  const orders = attempt(() =>
    target?.kind === "link" || target?.kind === "tag"
      ? [orderOfSpan(target, table.path, notebook)]
      : rolls.map((roll) => orderOfRoll(roll, table, notebook)),
  );
  return orders instanceof RollbookError && rolls.some(({ loose }) => loose) ? [] : orders;
}

/** The rolls on tables that a call in `table` asks for, or why they cannot be made. */
export const ordersOf = (call: Call, table: Table, notebook: Notebook): Orders =>
  notebook.remember("orders", () => cached(readOrders))(call, table, notebook);

/** The rolls on tables that a row, or `only` one column of it, is sure to make. */
export const ordersIn = (table: Table, row: Row, notebook: Notebook, only?: number): Order[] =>
  readRow(table, row)
    .flatMap(({ calls }, column) => ((only ?? column) === column ? calls : []))
    .map((call) => ordersOf(call, table, notebook))
    .flatMap((orders) => (orders instanceof RollbookError ? [] : orders));
