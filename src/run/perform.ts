// Runs one instruction, or leaves it to the player.
import { RollbookError } from "../error.ts";
import type { Rule } from "../language/model.ts";
import { orUnknown, Unknown } from "../language/values.ts";
import { filled, holds } from "./evaluate.ts";
import { type Frame, placed, RuleFault } from "./frame.ts";
import { withPicks } from "./met-by.ts";
import { check } from "./play/checks.ts";
import { party } from "./play/party-rules.ts";
import { apply } from "./rules/apply.ts";
import { ask } from "./rules/ask.ts";
import { change } from "./rules/change.ts";
import { each } from "./rules/each.ts";
import { leave, leaveUnknown, require } from "./rules/leave.ts";
import { add, remove } from "./rules/lists.ts";
import { pick, rollAgain } from "./rules/pick.ts";
import { assign, swap } from "./rules/scores.ts";
import { set } from "./rules/set.ts";
import { testOrTrack, group } from "./rules/sheet.ts";
import { buy } from "./spend/buy.ts";

// The other kinds have had their effect once the procedure is compiled.
const RULES: { readonly [Kind in Rule["kind"]]?: (rule: Rule & { kind: Kind }, frame: Frame) => void } = {
  set,
  change,
  pick,
  ask,
  add,
  remove,
  assign,
  swap,
  require,
  buy,
  each,
  apply,
  leave,
  again: rollAgain,
  announce: ({ text }, frame) =>
    frame.state.decisions.report(frame, "outcome", "Outcome", filled(text, frame)),
  party,
  check,
  group,
  test: testOrTrack,
  track: testOrTrack,
};

/** Runs an instruction if its conditions hold. False if it has to wait for a value that a later step makes. */
export function perform(frame: Frame): boolean {
  const { rule, when } = frame.instruction;
  try {
    const unknown = orUnknown(() => {
      for (const condition of when) {
        frame.tested.set(condition, holds(condition, frame));
        if (!frame.tested.get(condition)) return;
      }
      (RULES[rule.kind] as ((rule: Rule, frame: Frame) => void) | undefined)?.(rule, frame);
    });
    if (!(unknown instanceof Unknown)) return true;
    if (!unknown.isComing) leaveUnknown(rule, unknown, frame);
    return !unknown.isComing;
  } catch (error) {
    const { onFault } = frame.state.input;
    const fault = error instanceof RollbookError ? placed(error, frame) : error;
    if (!(fault instanceof RuleFault)) throw fault;
    const told = withPicks(fault, frame.state);
    if (!onFault) throw told;
    onFault(told);
    leaveUnknown(rule, new Unknown(fault.reason), frame);
    return true;
  }
}
