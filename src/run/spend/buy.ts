// Buy: runs each shop, and checks what must hold of every budget and ceiling when the steps are done.
import { cached } from "../../notes/cached.ts";
import { RollbookError } from "../../error.ts";
import type { BuyRule } from "../../language/model.ts";
import type { Instruction } from "../../language/procedure.ts";
import { orUnknown } from "../../language/values.ts";
import { Halt } from "../decisions.ts";
import { evaluateNumber, holds } from "../evaluate.ts";
import type { Frame, State } from "../frame.ts";
import { overspent, Purse, sharesBudget } from "./purse.ts";
import { keepLedger } from "./receipt.ts";
import { shopOf } from "./shop.ts";
import { Visit } from "./visit.ts";

/** A run's shops so far, and the rules that an earlier one has taken into its shop. */
const spendingIn = cached((_: State) => ({ visits: new Array<Visit>(), joined: new Set<Instruction>() }));

/** Runs the shop of this rule and of those right after it that spend the same budget. */
export function buy(rule: BuyRule, frame: Frame): void {
  const { state, step, instruction } = frame;
  const { visits, joined } = spendingIn(state);
  if (joined.has(instruction)) return;
  const all = state.procedure.steps.flatMap((each) =>
    each.instructions.map((one) => ({ step: each, instruction: one })),
  );
  const at = all.findIndex((each) => each.instruction === instruction);
  const later = all.slice(at < 0 ? frame.order + 1 : at + 1);
  const rules: [BuyRule, ...BuyRule[]] = [rule];
  for (let [next] = later; at >= 0 && next?.step === step; later.shift(), [next] = later) {
    const { rule: other, when } = next.instruction;
    if (!sharesBudget(other, rule)) break;
    joined.add(next.instruction);
    if (when.every((each) => holds(each, { ...frame, ...next }))) rules.push(other);
  }

  const before = visits.map((each) => each.shop);
  const shop = shopOf(rules, frame, before);
  const earlier = visits.flatMap((each) => (each.shop.budget.key === shop.budget.key ? each.ledger : []));
  const purse = new Purse(shop, rule, earlier, later, frame);
  const visit = new Visit(shop, purse, frame);
  if (
    visit.forOthers.size === shop.wares.length &&
    !state.decisions.stored(visit.asking.key)?.picks?.length
  ) {
    // A shop with nothing for this character asks nothing, but says why it refuses an answer.
    state.decisions.answerTo(visit.asking, frame);
    return;
  }
  // The purchases are on the sheet even while the shop is still being asked.
  try {
    visit.settle();
  } finally {
    keepLedger(visit.ledger, purse.charge(visit.ledger), frame);
  }
  visits.push(visit);
}

/** A bonus after the shop may take a rank past its ceiling, and the rules do not say which gives way. */
function leaveBreaches({ ledger, shop, frame }: Visit): void {
  const { sheet, tasks } = frame.state;
  for (const { ware, offer } of new Map(ledger.lines.map((line) => [line.ware, line])).values()) {
    const { value, label, picked } = ware;
    const { ceiling, ranks } = offer.rule;
    const score = ceiling && ranks ? orUnknown(() => sheet.ruled(value)) : undefined;
    const limit = ceiling && orUnknown(() => evaluateNumber(ceiling, { ...shop.frame, it: picked }));
    if (typeof score !== "number" || typeof limit !== "number" || score <= limit) continue;
    const words = `${label} comes to ${score}, and may not pass ${limit}.`;
    tasks.add(frame, { words, reason: "A later step raised it past its cap.", doubts: [value.key] });
  }
}

/** Opens the last shop again if its budget ends overdrawn, or throws where there is nobody to ask. */
export function finishSpending(state: State): void {
  const { sheet, decisions, input } = state;
  const { visits } = spendingIn(state);
  for (const { asking, frame, ledger, shop } of [...visits].reverse()) {
    const left = orUnknown(() => sheet.ruled(shop.budget));
    if (typeof left !== "number" || left >= 0 || ledger.total <= 0) continue;
    const reason = overspent(shop.budget.label, -left, [ledger]);
    if (input.defer || decisions.isUpheld(asking.key)) continue;
    if (input.auto || Object.keys(input.set ?? {}).length > 0)
      throw new RollbookError(reason, frame.instruction.sentence.place);
    decisions.refuse(asking.key, reason, { unfinished: true });
    throw new Halt(decisions.questionOf(asking, frame), frame.step);
  }
  visits.forEach(leaveBreaches);
}
