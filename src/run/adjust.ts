// What a player adds to a roll: a modifier, advantage, a known total, a column.
import type { Formula, Values } from "../dice/formula.ts";
import { parseFormula } from "../dice/parse.ts";
import { RollbookError } from "../error.ts";
import type { Request } from "./request.ts";
import { type Order, withColumn } from "./tables/order.ts";
import { isSet } from "./tables/sets.ts";

export interface RequestOptions {
  readonly values?: Values;
  readonly modifier?: number;
  /** Advantage or disadvantage: the dice are rolled twice, and one total counts. */
  readonly keep?: "higher" | "lower";
  /** Takes a table's row for this total, in place of its first throw. */
  readonly total?: number;
  /** A table's column, by name or by number from 1. */
  readonly column?: string;
}

const hasOneDie = (formula: Formula): boolean =>
  formula.kind === "dice" &&
  (!formula.count || (formula.count.kind === "number" && formula.count.value === 1)) &&
  [formula.modifiers, formula.keeps, formula.successes, formula.failures].every(({ length }) => length === 0);

/** `1d20 + 1d4` becomes `2d20kh1 + 1d4`, as players expect. Any other formula is rolled twice, whole. */
function rolledTwice(formula: Formula, keep: "higher" | "lower"): Formula {
  const keeps = [{ kind: keep === "higher" ? "kh" : "kl", count: 1 }] as const;
  const doubled = (part: Formula): Formula | undefined => {
    if (part.kind === "dice" && hasOneDie(part)) {
      return { ...part, count: { kind: "number", value: 2 }, keeps };
    }
    if (part.kind !== "operation" || !"+-".includes(part.operator)) return undefined;
    const left = doubled(part.left);
    return left && { ...part, left };
  };
  return doubled(formula) ?? { kind: "group", of: [formula, formula], keeps, successes: [], failures: [] };
}

function adjustedFormula(formula: Formula, { keep, modifier }: RequestOptions): Formula {
  const left = keep ? rolledTwice(formula, keep) : formula;
  if (!modifier) return left;
  return {
    kind: "operation",
    operator: modifier > 0 ? "+" : "-",
    left,
    right: { kind: "number", value: Math.abs(modifier) },
  };
}

function adjustedOrder(asked: Order, { keep, modifier, column, total }: RequestOptions): Order {
  const order = column === undefined ? asked : withColumn(asked, column);
  const { table, die = parseFormula(table.die) } = order;
  if (isSet(table) && (total !== undefined || keep || modifier)) {
    throw new RollbookError(`"${table.name}" is several rolls, so it takes no total, modifier or advantage.`);
  }
  if (total !== undefined && (modifier || keep)) {
    throw new RollbookError("A known total is final, so it takes no modifier or advantage.");
  }
  return {
    ...order,
    ...(keep && { die: rolledTwice(die, keep) }),
    ...(modifier !== undefined && { modifier: (order.modifier ?? 0) + modifier }),
  };
}

/** The request with the options in it, all but `total` and `values`. Throws on one that cannot apply. */
export function adjusted(request: Request, options: RequestOptions): Request {
  if (request.kind === "table") return { kind: "table", ...adjustedOrder(request, options) };
  const { total, column, modifier, keep } = options;
  if (total !== undefined) throw new RollbookError("A known total picks a row, so it needs a table.");
  if (column !== undefined) throw new RollbookError(`The column "${column}" needs a table.`);
  if (request.kind === "formula") return { ...request, formula: adjustedFormula(request.formula, options) };
  if (modifier || keep)
    throw new RollbookError("Narrative dice take no modifier or advantage: add dice to the pool.");
  return request;
}
