// What a ledger leaves of the budget, and what the later steps can take from it or add to it.
import { attempt } from "../../error.ts";
import type { BuyRule, Formula, Rule } from "../../language/model.ts";
import type { Instruction, Step } from "../../language/procedure.ts";
import { keyOf } from "../../language/scope.ts";
import { ifKnown, orUnknown } from "../../language/values.ts";
import { evaluateNumber } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import { spentSince } from "../delta.ts";
import { describeLine, Ledger, type Quote, tidy } from "./ledger.ts";
import { type Shop, shopOf } from "./shop.ts";

/** Whether a rule sells for the same budget as another. */
export const sharesBudget = (rule: Rule | undefined, { budget }: BuyRule): rule is BuyRule =>
  rule?.kind === "buy" && keyOf(rule.budget.label) === keyOf(budget.label);

/** About the most that a rule can take from the budget, and the most that it can add. */
interface Prospect {
  readonly takes: number;
  readonly gives: number;
}

function prospectOfBuy({ max, ceiling, count, worth, ...unlimited }: BuyRule, frame: Frame): Prospect {
  const shop = shopOf([unlimited], frame);
  const ledger = new Ledger(shop);
  let [takes, gives] = [0, 0];
  for (const ware of shop.wares) {
    const { price } = ledger.quote(ware);
    if (price < 0) gives += ware.form === "once" ? -price : Infinity;
    else takes += ware.form === "ranked" ? Infinity : price;
  }
  const most = ifKnown(() => worth && evaluateNumber(worth, shop.frame)) ?? Infinity;
  return { takes, gives: Math.min(gives, most) };
}

/** The most that a change can add. Only a run can tell that of a formula, unless it is taken from 0. */
function gainOf(amount: Formula): number {
  if (amount.kind === "number") return Math.max(0, amount.number);
  const from = amount.kind === "operation" && amount.operator === "-" && amount.left;
  return from && from.kind === "number" && from.number === 0 ? 0 : Infinity;
}

function prospectOf(instruction: Instruction, own: BuyRule, frame: Frame): Prospect {
  const { rule } = instruction;
  const isChange = rule.kind === "change" && keyOf(rule.name?.label ?? "") === keyOf(own.budget.label);
  if (!sharesBudget(rule, own)) return { takes: 0, gives: isChange ? gainOf(rule.amount) : 0 };
  // Its wares may depend on a step that has not run yet.
  const found = attempt(() => orUnknown(() => prospectOfBuy(rule, { ...frame, instruction })));
  return found instanceof Error ? { takes: Infinity, gives: 0 } : found;
}

/** The message for a budget that ends below nothing. */
export function overspent(budget: string, by: number, ledgers: readonly Ledger[]): string {
  const last = ledgers.flatMap(({ lines }) => lines).findLast(({ cost }) => cost > 0);
  return `The purchases${last ? `, up to ${describeLine(last)},` : ""} come to ${by} more ${budget} than there is to spend.`;
}

export class Purse {
  private readonly funds: number;
  private prospects?: readonly Prospect[];

  /** `earlier` are the ledgers that the budget has paid for, and `later` the rules still to come. */
  constructor(
    private readonly shop: Shop,
    private readonly rule: BuyRule,
    private readonly earlier: readonly Ledger[],
    private readonly later: readonly { step: Step; instruction: Instruction }[],
    { state }: Frame,
  ) {
    this.funds = state.sheet.ruled(shop.budget) - spentSince(state.input, shop.budget.key);
  }

  /** Whether no later rule sells for this budget. */
  get isLast(): boolean {
    return !this.later.some(({ instruction }) => sharesBudget(instruction.rule, this.rule));
  }

  private get ahead(): readonly Prospect[] {
    const { later, rule, shop } = this;
    return (this.prospects ??= later.map(({ instruction }) => prospectOf(instruction, rule, shop.frame)));
  }

  /** How far the budget may go below nothing, because later steps can make that good. */
  private get overdraft(): number {
    return this.ahead.reduce((sum, { gives }) => sum + gives, 0);
  }

  /** What a ledger takes from the budget, with one more `price`. What is rounded up is so once, over all the shops. */
  charge(ledger: Ledger, more?: Quote): number {
    const total = ledger.total + (more?.price ?? 0);
    const before = this.earlier.reduce((sum, each) => sum + each.toRound, 0);
    const own = ledger.toRound + (more?.offer.rule.rounds ? more.price : 0);
    return tidy(total - own + Math.ceil(tidy(before + own)) - Math.ceil(tidy(before)));
  }

  left(...purchases: Parameters<Purse["charge"]>): number {
    return tidy(this.funds - this.charge(...purchases));
  }

  /** By how much the purchases are more than can be paid. */
  shortfall(left: number): number {
    return left >= 0 ? 0 : Math.max(0, tidy(-left - this.overdraft));
  }

  /** What to keep back, so that each later shop has an equal share or all that it can use. */
  reserve(left: number): number {
    const { set } = this.shop.frame.state.input;
    const steps = new Map<Step, number>();
    for (const [at, { step }] of this.later.entries()) {
      const { takes = 0 } = this.ahead[at] ?? {};
      if (takes > 0 && set?.[String(step.number)]?.trim() !== "")
        steps.set(step, (steps.get(step) ?? 0) + takes);
    }
    const share = Math.floor(Math.max(0, left) / (steps.size + 1));
    return [...steps.values()].reduce((sum, takes) => sum + Math.min(takes, share), 0);
  }

  /** Why a ledger cannot be paid for. A debt from before has to be paid off here if this is the last chance. */
  refusal(ledger: Ledger, isFinished: boolean): string | undefined {
    const { label } = this.shop.budget;
    const short = this.shortfall(this.left(ledger));
    if (short === 0) return undefined;
    let left = this.funds;
    const culprit =
      ledger.total > 0 &&
      ledger.lines.find(({ cost }) => this.shortfall((left = tidy(left - cost))) > 0 && cost > 0);
    if (culprit) {
      const more = this.overdraft > 0 ? `, even with the ${this.overdraft} that later steps can add` : "";
      return `${describeLine(culprit)} costs ${tidy(culprit.cost)} ${label}, with ${tidy(left + culprit.cost)} left: that is ${this.shortfall(left)} short${more}.`;
    }
    const mustPay =
      ledger.total > 0 || (isFinished && this.shop.wares.some((each) => ledger.quote(each).price < 0));
    return mustPay ? overspent(label, short, [...this.earlier, ledger]) : undefined;
  }
}
