// Change.
import type { ChangeRule } from "../../language/model.ts";
import { type Definition, keyOf } from "../../language/scope.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import { boundsOf, evaluateAmount, evaluateNumber, valueOf } from "../evaluate.ts";
import { faultIn, type Frame, isWritten } from "../frame.ts";
import type { Option } from "../model.ts";
import { decisionKey } from "../names.ts";
import { askChoice, rollNumber } from "../questions.ts";
import { isList } from "../sheet.ts";
import { scoresIn } from "./scores.ts";

/** A bound stops a change, and never moves a number that is already past it. */
function stopped(before: number, after: number, min = -Infinity, max = Infinity): number {
  return after > before ? Math.max(before, Math.min(after, max)) : Math.min(before, Math.max(after, min));
}

function chooseMembers(rule: ChangeRule, frame: Frame, changed: (before: number) => number): Definition[] {
  const { decisions } = frame.state;
  const scores = rule.among ? scoresIn(rule.among, frame) : [];
  const options = scores.map(({ label, score }): Option => ({
    label,
    detail: `${score} → ${changed(score)}`,
    closed: changed(score) === score ? `it would stay at ${score}` : undefined,
  }));
  const count = rule.count ? evaluateNumber(rule.count, frame) : 1;
  const most = Math.min(count, options.filter(({ closed }) => !closed).length);
  if (most <= 0) return [];
  const find = (label: string): Option | undefined =>
    options[scores.findIndex(({ member }) => member === frame.scope.find({ label }))];
  const choice = { options, least: rule.optional ? 0 : most, most, find };
  const way = scores.some(({ score }) => changed(score) < score) ? "lower" : "raise";
  const name = rule.asked?.label ?? `${scores[0]?.member.group?.name.label ?? "Value"} to ${way}`;
  const picks = askChoice(frame, decisions.key(keyOf(name)), name, choice);
  return scores.filter(({ label }) => picks.includes(label)).map(({ member }) => member);
}

/** A change to a list or to words would show nowhere. */
function refuseWords(named: Definition, frame: Frame): void {
  const { sheet } = frame.state;
  const isListed = isList(named) || sheet.slots.get(named.key)?.isList;
  if (!isListed && !(orUnknown(() => sheet.ruled(named)) instanceof Unknown)) return;
  const remedy = isListed && isWritten(frame) ? ` To list one, write "Add text(…) to ${named.label}".` : "";
  throw faultIn(frame, `${named.label} is no number.${remedy}`);
}

export function change(rule: ChangeRule, frame: Frame): void {
  const { sheet } = frame.state;
  const { sentence } = frame.instruction;
  const named = rule.name && valueOf(rule.name, frame);
  const slot = named && sheet.slots.get(named.key);
  const isUnset = (slot?.base ?? slot?.picks ?? slot?.blank) === undefined;
  if (named && isWritten(frame) && isUnset && !sheet.isComing(named.key))
    throw faultIn(frame, `${named.label} has no number to change. Set it first.`);
  if (named && slot?.picks && slot.base === undefined) refuseWords(named, frame);
  const { outer } = frame;
  const { min, max } = boundsOf({ min: rule.min ?? outer.min, max: rule.max ?? outer.max }, frame);
  const reduced = evaluateAmount(rule.amount, frame);
  const [key, name] = named ? [decisionKey(named), named.label] : ["score", "a score"];
  const rolled =
    typeof reduced === "string" ? rollNumber(frame, `${key}+`, `Change to ${name}`, reduced) : undefined;
  const amount = rolled?.total ?? Number(reduced);
  if (!Number.isInteger(amount) && !isWritten(frame))
    throw new Unknown(`It comes to ${amount}, and the page does not say how to round it.`);
  const apply = (before: number): number =>
    stopped(before, rule.how === "by" ? before + amount : amount, min, max);
  const why = [frame.source, sentence.text.plain, rolled?.reason].filter(Boolean).join(": ");
  for (const target of named ? [named] : chooseMembers(rule, frame, apply))
    sheet.change(target, { apply, why, until: rule.until });
}
