// Group, Test and Track: where a sheet shows a value, and what it can do with it in play.
import { hasSlots, withChildren } from "../../language/formula.ts";
import type { Formula, RuleOf } from "../../language/model.ts";
import { type Definition, newDefinition } from "../../language/scope.ts";
import type { Amount } from "../convert.ts";
import { evaluateAmount, evaluateNumber, filled } from "../evaluate.ts";
import { type Frame, frozen } from "../frame.ts";
import { findValue, groupNamed, pickOfValue, valueNamed } from "../names.ts";

/** Shows a value whose name is in braces under the group's heading. Other names join when the rules are checked. */
export function group(rule: RuleOf<"group">, frame: Frame): void {
  for (const { label } of rule.names.filter((name) => hasSlots(name.label)))
    valueNamed(filled(label, frame), frame).shelf = rule.group.label;
}

/** The value that counts down from one that is its own maximum. */
const currentOf = ({ label }: Definition): Definition => newDefinition(`Current ${label}`, "number");

/** A sum with `its Modifier` spelled out, since a score's modifier may be no value of its own. */
function withModifier(formula: Formula, score: Definition): Formula {
  if (formula.kind === "operation") return withChildren(formula, (side) => withModifier(side, score));
  const isModifier =
    formula.kind === "field" && formula.of.kind === "it" && /^modifier$/i.test(formula.field);
  return isModifier ? (score.modifier ?? { kind: "name", label: `${score.label} Modifier` }) : formula;
}

function test({ roll, atMost, atLeast }: RuleOf<"test">, definition: Definition, outer: Frame): void {
  const { inPlay } = outer.state.sheet;
  const rolled = (it: Definition) => () => {
    const frame = { ...outer, it: pickOfValue(it) };
    const numberOf = (of?: Formula): number | undefined => of && evaluateNumber(of, frame);
    const amount = (of: Formula): Amount => evaluateAmount(withModifier(of, definition), frame);
    const dice = roll.kind === "text" ? filled(roll.text, frame) : String(amount(roll));
    const formula = dice.replace(/ \+ 0$/, "").replaceAll("+ -", "- ");
    return { formula, atMost: numberOf(atMost), atLeast: numberOf(atLeast) };
  };
  // If the value is tracked too, it is what is left of it that is rolled.
  for (const it of [definition, currentOf(definition)])
    inPlay.set(it.key, { ...inPlay.get(it.key), test: rolled(it) });
}

/** Makes sure that a counter and its maximum are two values, so that using up the one never changes the other. */
function track({ max }: RuleOf<"track">, definition: Definition, frame: Frame): void {
  const { sheet } = frame.state;
  const byName = max?.kind === "name" ? findValue(filled(max.label, frame), frame) : undefined;
  const named = max?.kind === "it" ? definition : byName;
  const isOwnMax = named?.key === definition.key;
  const counter = isOwnMax ? currentOf(definition) : definition;
  const most = named && !named.isLocal ? named : max && newDefinition(`Max ${definition.label}`, "number");
  const made = isOwnMax ? counter : most !== named && most;
  if (max && made && sheet.slots.get(made.key)?.base === undefined)
    sheet.set(made, () => evaluateNumber(max, frame), [frame.instruction.sentence.text.plain]);
  sheet.inPlay.set(counter.key, {
    ...sheet.inPlay.get(counter.key),
    counter: () => ({ max: most && sheet.number(most), maxKey: most?.key }),
  });
}

/** Both are worked out on the finished sheet. The name of a group stands for each member, which is `it`. */
export function testOrTrack(rule: RuleOf<"test" | "track">, outer: Frame): void {
  const label = filled(rule.name.label, outer);
  for (const definition of groupNamed(label, outer)?.members ?? [valueNamed(label, outer)]) {
    const frame = { ...frozen(outer), it: pickOfValue(definition) };
    if (rule.kind === "test") test(rule, definition, frame);
    else track(rule, definition, frame);
  }
}
