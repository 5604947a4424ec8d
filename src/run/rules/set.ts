// Set and Let.
import { isPlainNumber } from "../../data/read.ts";
import type { SetRule } from "../../language/model.ts";
import type { Definition } from "../../language/scope.ts";
import { BY_HAND, isMany, madeUp, orUnknown, Unknown, type Value } from "../../language/values.ts";
import { asAmount, wordsOf } from "../convert.ts";
import { bounded, boundsOf, evaluate, filled } from "../evaluate.ts";
import { type Frame, frozen, isWritten } from "../frame.ts";
import { decisionKey, newLocal, targetNamed } from "../names.ts";
import { rollNumber } from "../questions.ts";
import { leaveNumber } from "./leave.ts";

/** What a rule's formula gives. A field that is surely a number is that number. */
function outcomeOf(rule: SetRule, frame: Frame): Value {
  const value = evaluate(rule.to, frame);
  if (typeof value === "boolean" || isMany(value)) return value;
  const isField = typeof value === "object" && value.item?.title !== undefined;
  const isNumber =
    typeof value !== "object" || (rule.min ?? rule.max) || (isField && isPlainNumber(wordsOf(value)));
  return isNumber ? bounded(asAmount(value, frame), rule, frame) : value;
}

/** A state or an answer never takes the place of a saved character's own words, such as `damage: 1d8`. */
export function refuseToOverwrite({ key, label }: Definition, { state }: Frame): void {
  const [written] = (state.input.character && state.sheet.slots.get(key)?.picks) ?? [];
  if (written) throw new Unknown(`${label} holds "${written.entry.label}", which would be lost.`);
}

/** Gives a value what a formula came to, with no dice left in it, perhaps until a stretch of play ends. */
export function store(
  definition: Definition,
  value: Exclude<Value, string>,
  until: string | undefined,
  frame: Frame,
  reasons = [frame.instruction.sentence.text.plain],
): void {
  const { sheet, input } = frame.state;
  const own = sheet.override(definition.key);
  if (typeof value === "boolean") refuseToOverwrite(definition, frame);
  if (until && input.participant) {
    if (typeof value === "object") throw new Unknown("Only a number or a state can be set for a time.");
    if (value === true) input.participant.timed.push({ key: definition.key, until });
    if (typeof value === "number")
      return sheet.change(definition, { apply: () => value, why: reasons.join(": "), until });
  }
  if (typeof value !== "object") return sheet.set(definition, value, reasons);
  // A section's name is the field's own, so it is its words that go on the sheet.
  const isSection =
    !isMany(value) && value.item?.section && value.item.title !== undefined && !definition.isLocal;
  const shown = isSection ? { ...value, entry: { ...value.entry, label: wordsOf(value) } } : value;
  sheet.set(definition, typeof own === "string" ? madeUp(own) : shown, reasons);
}

/** A rule's words, and the numbers that it read. */
const reasonsOf = ({ instruction }: Frame, shown: readonly string[]): string[] =>
  [instruction.sentence.text.plain, shown.join(", ")].filter(Boolean);

/** A base that is worked out again whenever it is read, so that it follows whatever it is made from. */
function following(rule: SetRule, definition: Definition, outer: Frame): (reasons: string[]) => number {
  const frame = frozen(outer);
  return (reasons) => {
    const shown: string[] = [];
    const value = orUnknown(() => asAmount(outcomeOf(rule, { ...frame, shown }), frame));
    reasons.push(...reasonsOf(frame, shown));
    if (typeof value === "number") {
      const reason = `${definition.label} comes to ${value}, and the page does not say how to round it.`;
      if (!Number.isInteger(value) && !isWritten(frame))
        frame.state.tasks.add(frame, { reason, doubts: [definition.key] });
      return value;
    }
    const unknown = value instanceof Unknown ? value : new Unknown(`It needs a roll of ${value}.`);
    const { reason, waitingFor = BY_HAND, isComing } = unknown;
    const written = isComing ? undefined : leaveNumber(frame, definition, reason);
    if (written === undefined)
      throw new Unknown(`${definition.label} is not known yet.`, waitingFor, isComing);
    reasons.push("Filled in by hand");
    return written;
  };
}

/** Dice are rolled now, on the values as they stand. Without dice, a new character's number follows its inputs. */
export function set(rule: SetRule, frame: Frame): void {
  const { sheet, input } = frame.state;
  const label = filled(rule.name.label, frame);
  const [rolls, shown] = [{ count: 0 }, [] as string[]];
  const value = orUnknown(() => outcomeOf(rule, { ...frame, rolls, shown }));
  if (value instanceof Unknown && (value.isComing || input.character)) throw value;
  const definition = rule.local ? newLocal(label, "any", frame) : targetNamed(label, "any", frame);
  if (typeof value === "boolean") return store(definition, value, rule.until, frame);
  if (typeof value === "string") {
    const bounds = rule.by === "either" && (rule.min ?? rule.max) ? boundsOf(rule, frame) : undefined;
    const key = decisionKey(definition);
    const { total, reason } = rollNumber(frame, key, definition.label, value, rule.by, bounds);
    return store(definition, total, rule.until, frame, [reason]);
  }
  if (rule.by === "choice") throw new Unknown(`It is not clear what ${definition.label} may be.`);
  const isOwnInput = isWritten(frame) && sheet.reads.has(definition.key);
  const isFixed = !!input.character || !!definition.isLocal || rolls.count > 0 || isOwnInput;
  if (!isFixed && (value instanceof Unknown || typeof value === "number"))
    return sheet.set(definition, following(rule, definition, frame));
  if (value instanceof Unknown) throw value;
  store(definition, value, rule.until, frame, reasonsOf(frame, shown));
}
