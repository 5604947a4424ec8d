// "Roll this", as the command line, the buttons and the library say it.
import { type Formula, hasDice } from "../dice/formula.ts";
import type { Die } from "../dice/model.ts";
import { describeNet, parsePool, type Pool, type PoolRoll } from "../dice/narrative.ts";
import { parseFormula, tryFormula } from "../dice/parse.ts";
import type { Random } from "../dice/random.ts";
import { parseDiceSpan, shownTotal, type SpanDisplay } from "../dice/span.ts";
import { RollbookError } from "../error.ts";
import { parseLink } from "../notes/link.ts";
import type { Text } from "../notes/model.ts";
import type { Notebook } from "../notes/notebook.ts";
import { plainText } from "../notes/text.ts";
import type { Call, RollOn } from "../tables/calls/model.ts";
import { findTables } from "../tables/find.ts";
import type { Row, Table } from "../tables/model.ts";
import { adjusted, type RequestOptions } from "./adjust.ts";
import { type Chance, MAX_REROLLS, seededChance } from "./chance.ts";
import { totalsOf } from "./odds/totals.ts";
import { type Part, recordParts } from "./parts.ts";
import { tableOfLink } from "./tables/link.ts";
import { type Order, orderOfSpan } from "./tables/order.ts";
import { resultsLeft } from "./tables/repeats.ts";
import { optionsFor, type Outcome, TableRoller } from "./tables/roll.ts";
import { REPEAT, type TableOptions } from "./tables/rows.ts";
import { isSet, NOWHERE, setOf } from "./tables/sets.ts";
import { valuesAt } from "./tables/values.ts";
import { rowText } from "./tables/text.ts";
import { diceOf, isTableRoll, type Trace, type Unfollowed } from "./trace.ts";

export type { RequestOptions };

/** Something to roll. */
export type Request =
  | {
      readonly kind: "formula";
      readonly formula: Formula;
      readonly from?: string;
      readonly display?: SpanDisplay;
    }
  | { readonly kind: "pool"; readonly pool: Pool }
  | ({ readonly kind: "table" } & Order);

/** Where the faces come from. `dice` are physical ones, which are shifted off the array as they are used. */
export interface DiceSource {
  readonly random: Random;
  readonly dice?: number[];
}

export interface Rolled {
  /** A formula's total, a pool's net successes, or the first throw on a table. Absent for several picks. */
  readonly total?: number;
  /** The row for `total`, as written. */
  readonly row?: string;
  /** The result, after rerolls and nested rolls. Its links are as seen from `path`. */
  readonly text: Text;
  readonly path?: string;
  readonly dice: readonly Die[];
  readonly traces: readonly Trace[];
  readonly pool?: PoolRoll;
  readonly unfollowed: readonly Unfollowed[];
  /** Present for a roll on tables. `partsIn` lists what it is made of. */
  readonly whole?: Part;
  /** The result with one of those parts rolled again. */
  readonly reroll?: (part: Part, source: DiceSource) => Rolled;
}

// "Omens.md:12", "Lore/Omens.md:12:2", "Omens:12". Not "dice:12".
const REF = /^(.+?):(\d+)(?::(\d+))?$/;

function tableAtLine(path: string, line: number, nth: number, notebook: Notebook): Table {
  const tables = findTables(notebook.note(path));
  const starting = tables.filter((table) => table.line === line);
  const table = (
    starting.length > 0 ? starting : tables.filter((each) => each.line < line && line <= each.endLine)
  )[nth - 1];
  if (table) return table;
  const lines = [...new Set(tables.map((each) => each.line))].slice(0, 20).join(", ");
  throw new RollbookError(
    `There is no such table here.${lines && ` The note has tables at lines ${lines}.`}`,
    { path, line },
  );
}

// A link with any count before it and column after it: 1d4[[Gems]]|Cut
const PICK = /(?:\b\d[\dd+]*)?\[\[.+?\]\](?:\|[\p{L}\p{N}]+)?/gu;

/** Several tables with words between them, as one roll: `[[Given]] of [[Towns]]`. */
function sentenceOf(typed: string, from: string, notebook: Notebook): Table {
  const calls = [...typed.matchAll(PICK)].map(({ 0: pick, index: start }): Call => {
    const request = readRequest(pick, notebook, from);
    const end = start + pick.length;
    if (request.kind === "formula") return { kind: "count", start, end, formula: request.formula };
    const { table, picks, column } = request as Order;
    const roll: RollOn = {
      source: { kind: "table", table },
      picks,
      column: column === "any" ? "xy" : column,
    };
    return { kind: "tables", start, end, rolls: [roll] };
  });
  return setOf({ ...NOWHERE, path: from, name: typed }, [{ text: plainText(typed), calls }]);
}

/** What is typed with links, a tag or a folder in it, unless it is a formula all the same. */
function orderOfTyped(typed: string, notebook: Notebook, from: string, column?: string): Order | undefined {
  if (/\p{L}[^[]*\/$/u.test(typed)) return orderOfTyped(`[[${typed}]]`, notebook, from);
  const link = parseLink(typed);
  const formula = tryFormula(typed);
  // [[1d6]] is an inline roll, unless a note has that name.
  if (formula && (hasDice(formula) || typed.includes("]].")) && !(link && notebook.pathOf(link, from)))
    return undefined;
  const choosing = { column, together: true };
  if (link) return { table: tableOfLink(link, from, notebook, choosing) };
  if ((typed.match(PICK)?.length ?? 0) > 1) return { table: sentenceOf(typed, from, notebook) };
  // With a count or a column, as in 3[[Omens]] and [[Omens]]|Sign, a link is written as in a span.
  const target = /\[\[.+\]\]|^[\dd+ ]*#\S+$/.test(typed) ? parseDiceSpan(`dice:${typed}`)?.target : undefined;
  if (target?.kind !== "link" && target?.kind !== "tag") return undefined;
  return orderOfSpan(target, from, notebook, target.filters.length === 0 ? choosing : undefined);
}

/**
 * Reads a formula, a narrative pool, a `dice:` span, links, a tag, a folder or a table's ref, as seen from the note
 * at `from`. Throws unless it means one thing. `column` is the one that will be asked for, which may name a table.
 */
export function readRequest(what: string, notebook: Notebook, from = "", column?: string): Request {
  const typed = what.trim().replace(/^`(.*)`$/s, "$1");
  const { target, display } = parseDiceSpan(typed) ?? {};
  if (target?.kind === "pool") return target;
  if (target?.kind === "formula") return { ...target, from, display };
  const order = target ? orderOfSpan(target, from, notebook) : orderOfTyped(typed, notebook, from, column);
  if (order) return { kind: "table", ...order };

  const [, note, line, nth = 1] = REF.exec(typed) ?? [];
  if (note)
    return { kind: "table", table: tableAtLine(notebook.find(note), Number(line), Number(nth), notebook) };
  const pool = parsePool(typed);
  return pool ? { kind: "pool", pool } : { kind: "formula", formula: parseFormula(typed), from };
}

/** A result, with the dice and the warnings of its traces. */
export function rolledOf(text: Text, traces: readonly Trace[], more?: Partial<Rolled>): Rolled {
  const dice: Die[] = [];
  const unfollowed: Unfollowed[] = [];
  for (const trace of traces) {
    for (const die of diceOf(trace)) dice.push(die);
    for (const warning of isTableRoll(trace) ? trace.unfollowed : [])
      if (!unfollowed.some(({ reason }) => reason === warning.reason)) unfollowed.push(warning);
  }
  return { text, traces, dice, unfollowed, ...more };
}

function rollOrder(
  order: Order,
  chance: Chance,
  notebook: Notebook,
  options: TableOptions,
  ...again: Part[]
): Rolled {
  const { table } = order;
  const before = options.taken && [...options.taken];
  const make = (own: Chance): Outcome =>
    new TableRoller(notebook, options.values, true).carryOut(order, own, undefined, options);
  const { made, part: whole } = recordParts(table.name, make, chance, ...again);
  const [only, other] = made.traces.filter(isTableRoll);
  const first = only && !other && !isSet(only.table) && only.draws.find((draw) => draw.rerolled !== REPEAT);
  return rolledOf(made.text, made.traces, {
    ...(first && { total: first.total, row: rowText(table, first.row.cells).plain }),
    path: table.path,
    whole,
    reroll(part, { random, dice }) {
      const taken = before && new Set(before);
      return rollOrder(order, seededChance(random, dice), notebook, { ...options, taken }, whole, part);
    },
  });
}

function checkEnough(count: number, different: number, what: string): void {
  if (count <= different) return;
  throw new RollbookError(
    `Cannot roll ${count} without repeats: ${what} has only ${different} different results.`,
  );
}

/** Tries for a result that is new, where results are made of several rolls and cannot be counted first. */
const MAX_TRIES = 1_000;

/** `roll`, made again until its result is new. */
function unrepeated(roll: () => Rolled, count: number, mostTries: number): () => Rolled {
  const seen = new Set<string>();
  return () => {
    for (let tries = 0; tries < mostTries; tries++) {
      const rolled = roll();
      if (seen.size < seen.add(rolled.text.plain).size) return rolled;
    }
    throw new RollbookError(
      `Cannot roll ${count} without repeats: only ${seen.size} different results came up.`,
    );
  };
}

/** Without `repeats`, no row or total comes up twice. */
type Options = RequestOptions & { readonly repeats?: boolean };

/** What makes each of the request's `count` rolls. */
function rollerOf(
  asked: Request,
  count: number,
  { random, dice }: DiceSource,
  notebook: Notebook,
  { repeats = true, ...options }: Options = {},
): () => Rolled {
  const chance = seededChance(random, dice);
  const request = adjusted(asked, options);
  if (request.kind === "pool") {
    if (!repeats) throw new RollbookError("Narrative dice cannot be rolled without repeats.");
    return () => {
      const pool = chance.pool(request.pool);
      return rolledOf(plainText(describeNet(pool.net)), [pool], { total: pool.total, pool });
    };
  }
  if (request.kind === "formula") {
    const values = valuesAt(request.from ?? "", notebook, options.values);
    const [formula, rounding] = [request.formula, request.display?.rounding];
    const roll = (): Rolled => {
      const made = chance.roll(formula, values);
      const shown = rounding ? shownTotal(made.total, { rounding }) : String(made.total);
      return rolledOf(plainText(shown), [made], { total: made.total });
    };
    if (!repeats) checkEnough(count, totalsOf(formula, values).size, "the formula");
    return repeats ? roll : unrepeated(roll, count, MAX_REROLLS);
  }
  const { table, column } = request;
  const roll = (more?: TableOptions): Rolled =>
    rollOrder(request, chance, notebook, { values: options.values, total: options.total, ...more });
  if (repeats) return roll;
  if (isSet(table) || column === "each" || (table.byColumn && column === undefined))
    return unrepeated(roll, count, MAX_TRIES);
  const open = { ...optionsFor(request, undefined), values: valuesAt(table.path, notebook, options.values) };
  checkEnough(count, resultsLeft(table, open, notebook), `the table "${table.name}"`);
  const taken = new Set<Row>();
  return () => roll({ taken, owed: --count });
}

/** Makes one roll. */
export const rollRequest = (what: Request, source: DiceSource, notebook: Notebook, how?: Options): Rolled =>
  rollerOf(what, 1, source, notebook, how)();

/** Makes `count` rolls, each as it is asked for. */
export function* rollSeveral(
  request: Request,
  count: number,
  source: DiceSource,
  notebook: Notebook,
  options?: Options,
): Generator<Rolled> {
  const roll = rollerOf(request, count, source, notebook, options);
  for (let made = 0; made < count; made++) yield roll();
}
