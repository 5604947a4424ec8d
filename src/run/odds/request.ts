// The exact odds of anything that can be rolled.
import { poolOdds } from "../../dice/narrative.ts";
import { formulaOdds } from "../../dice/odds.ts";
import type { Notebook } from "../../notes/notebook.ts";
import type { Table } from "../../tables/model.ts";
import { adjusted, type RequestOptions } from "../adjust.ts";
import type { Chance } from "../chance.ts";
import type { Request } from "../request.ts";
import { endlessCycle } from "../tables/cycle.ts";
import { type Order, ordersIn } from "../tables/order.ts";
import { type Frame, framesOf, optionsFor, TableRoller } from "../tables/roll.ts";
import { rowChances, soleCall, type TableOptions } from "../tables/rows.ts";
import { valuesAt } from "../tables/values.ts";
import type { TableRoll } from "../trace.ts";
import { type Odds, oddsOfTotals } from "./model.ts";
import { Steps, tally } from "./outcomes.ts";

const isPlain = ({ die, modifier, column, closed, taken, total }: TableOptions): boolean =>
  !die && !modifier && !closed && !taken && column === undefined && total === undefined;

/**
 * Rolls for a list of outcomes. Dice in a row stay as written, so "2d6 wolves" is one outcome, and so does an
 * instruction that can lead to itself, as its outcomes have no end.
 */
class OutcomeRoller extends TableRoller {
  constructor(
    notebook: Notebook,
    options: TableOptions,
    private readonly steps: Steps,
    protected override readonly readsWholeRows: boolean,
  ) {
    super(notebook, options.values);
  }

  /** A roll that only leads back to this table, by way of others, is one more reroll. */
  override roll(table: Table, chance: Chance, options: TableOptions, outer?: Frame): TableRoll {
    if (!isPlain(options) || this.readsWholeRows) return super.roll(table, chance, options, outer);
    return chance.until({
      make: (own) => super.roll(table, own, options, outer),
      stands: (roll) => this.leadsTo(roll) !== table,
      kind: (roll) => this.leadsTo(roll) ?? roll.text.plain,
    }).result;
  }

  /** The table of "roll on [[Omens]]", where that is the whole result. */
  private leadsTo({ results: [last, ...more], text }: TableRoll): Table | undefined {
    const isAll = last && more.length === 0 && last.text.plain === text.plain;
    const sole = isAll && soleCall(last.table, last.row);
    const [order, ...others] = sole ? ordersIn(last.table, last.row, this.notebook, sole.column) : [];
    const isOnce = order && others.length === 0 && !order.picks && order.column === undefined;
    return isOnce && isPlain(optionsFor(order, undefined)) ? order.table : undefined;
  }

  protected override dice(): undefined {
    return undefined;
  }

  protected override follows(order: Order, frame: Frame): boolean {
    if (this.readsWholeRows) return false;
    const open = framesOf(frame).filter(({ table }) => table === order.table);
    if (open.length === 0) return true;
    this.steps.take(order.table.rows.length / 4);
    const chances = rowChances(order.table, optionsFor(order, frame));
    return open.every(({ row }) => chances.get(row) === 0);
  }

  protected override spend(_frame: Frame | undefined, rolls: number, size: number): void {
    this.steps.take(rolls + size / 1000);
  }
}

/**
 * The exact odds of a formula's totals, a pool's net successes, or a table's results. With `rows`, a table's
 * outcomes are its own rows after rerolls, and nothing that they call for is followed. Throws on a gap, a cycle
 * or the limit.
 */
export function requestOdds(
  asked: Request,
  notebook: Notebook,
  options: RequestOptions & { readonly rows?: boolean } = {},
): Odds {
  const { values, total, rows = false } = options;
  const request = adjusted(asked, options);
  if (request.kind === "pool") return oddsOfTotals(poolOdds(request.pool));
  if (request.kind === "formula")
    return oddsOfTotals(formulaOdds(request.formula, valuesAt(request.from ?? "", notebook, values)));
  const cycle = !rows && !request.die && endlessCycle(request.table, notebook);
  if (cycle) throw cycle;
  const [steps, given] = [new Steps(), { values, total }];
  const roller = new OutcomeRoller(notebook, given, steps, rows);
  return tally((chance) => roller.carryOut(request, chance, undefined, given).text.plain, steps);
}
