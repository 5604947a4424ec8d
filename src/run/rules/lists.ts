// Add and Remove.
import type { Formula, ListRule } from "../../language/model.ts";
import type { Definition } from "../../language/scope.ts";
import { isMany, labelsOf, madeUp, type Picked } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { asList, asOne, isSame } from "../convert.ts";
import { evaluate, filled, valueOf } from "../evaluate.ts";
import { faultIn, type Frame } from "../frame.ts";
import { countMembers } from "../limits.ts";
import { decisionKey, targetNamed } from "../names.ts";
import { textQuestion } from "../questions.ts";

/** Puts things in a list. One that holds nothing twice keeps the first. */
export function addTo(
  frame: Frame,
  list: Definition,
  picks: readonly Picked[],
  why = frame.source,
  isDistinct = list.unique,
): void {
  const slot = frame.state.sheet.write(list);
  const all = (slot.picks ??= []);
  const from = all.length;
  const had = new Set(isDistinct ? all.map(({ entry }) => nameId(entry.label)) : []);
  countMembers(had.size, frame);
  for (const picked of [...picks]) {
    const id = isDistinct ? nameId(picked.entry.label) : undefined;
    if (id === undefined || !had.has(id)) all.push(picked);
    if (id !== undefined) had.add(id);
    frame.made.push(picked);
  }
  Object.assign(slot, { blank: undefined, of: undefined });
  const fresh = labelsOf(all.slice(from));
  if (fresh.length > 0)
    slot.reasons.push(`${fresh.join(", ")}: ${why ?? frame.instruction.sentence.text.plain}`);
}

/** Asks which one an open thing is. Without an answer it stays as written, with a task. */
export function named(picked: Picked, list: Definition, frame: Frame): Picked {
  if (!picked.isOpen) return picked;
  const { decisions, tasks } = frame.state;
  const { label } = picked.entry;
  const key = decisions.key(`${decisionKey(list)}:which`);
  const [name] = decisions.decide(textQuestion(key, label, [], `Name it: ${label}`), frame, () => []).picks;
  if (name) return { ...madeUp(name), broader: picked };
  tasks.add(frame, { words: `Choose which: ${label}`, reason: "Only you can say which." });
  return picked;
}

/** A field stands for the things that it lists, and any other record for itself. */
function thingsIn(formula: Formula, frame: Frame): readonly Picked[] {
  const value = evaluate(formula, frame);
  const isField = typeof value === "object" && !isMany(value) && value.item?.title !== undefined;
  return isMany(value) || isField ? asList(value, frame).picks : [asOne(value, frame)];
}

const partsOf = (things: Formula): readonly Formula[] => (things.kind === "list" ? things.of : [things]);

export function add({ things, name, distinct }: ListRule, frame: Frame): void {
  const list = targetNamed(filled(name.label, frame), "list", frame);
  if (frame.state.sheet.slots.get(list.key)?.base !== undefined)
    throw faultIn(frame, `${list.label} is a number, and no list. Write "Change ${list.label} by …".`);
  // What is known is added, even if a later thing in the rule is not.
  for (const part of partsOf(things)) {
    const picks = thingsIn(part, frame).map((picked) => (list.isPool ? picked : named(picked, list, frame)));
    addTo(frame, list, picks, frame.source, distinct ?? list.unique);
  }
}

/** Takes one of each thing out of the list, where it has one. */
export function remove({ things, name }: ListRule, frame: Frame): void {
  const { sheet } = frame.state;
  const picks = partsOf(things).flatMap((part) => thingsIn(part, frame));
  const slot = sheet.write(valueOf(name, frame));
  for (const picked of picks) {
    countMembers(slot.picks?.length ?? 0, frame);
    const at = slot.picks?.findIndex((each) => isSame(each, picked)) ?? -1;
    if (at >= 0) slot.picks?.splice(at, 1);
  }
  slot.of = undefined;
}
