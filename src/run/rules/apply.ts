// Apply: the rules in a record's own words, which the procedure's reader supplies.
import type { ApplyRule, PickRule } from "../../language/model.ts";
import type { Definition } from "../../language/scope.ts";
import type { Picked } from "../../language/values.ts";
import { asAll } from "../convert.ts";
import { evaluate, filled } from "../evaluate.ts";
import type { Frame } from "../frame.ts";
import { targetNamed } from "../names.ts";

/** Runs the rules in one record, within the bounds of the rule that brought it in. */
export function applyRecord(
  picked: Picked,
  rule: PickRule | ApplyRule,
  into: Definition | undefined,
  outer: Frame,
): void {
  const { procedure, enter } = outer.state;
  const { min, max } = rule;
  const isPick = rule.kind === "pick";
  // A field's `broader` is the result that it belongs to.
  const source = (isPick ? picked : (picked.broader ?? picked)).entry.label;
  const frame = { ...outer, source, outer: { min, max, by: isPick ? undefined : rule.by } };
  for (const passage of procedure.reader.rulesIn(picked, rule, into, frame)) enter(passage, frame);
}

export function apply(rule: ApplyRule, frame: Frame): void {
  const value = evaluate(rule.of, frame);
  const into = rule.name && targetNamed(filled(rule.name.label, frame), "any", frame);
  for (const picked of asAll(value, frame)) applyRecord(picked, rule, into, frame);
}
