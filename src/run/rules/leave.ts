// What is left to the player: Leave, Require, and any rule that needs something unknown.
import { keysIn, keysOf, madeBy, writesOf } from "../../language/effects.ts";
import { hasSlots } from "../../language/formula.ts";
import type { Formula, LeaveRule, Rule } from "../../language/model.ts";
import type { Definition } from "../../language/scope.ts";
import { BY_HAND, madeUp, orUnknown, Unknown } from "../../language/values.ts";
import { evaluate, filled, holds } from "../evaluate.ts";
import { type Frame, isWritten } from "../frame.ts";
import type { Task } from "../model.ts";
import { newLocal, targetNamed } from "../names.ts";

const numberWritten = (note = ""): number | undefined =>
  /^\s*[+-]?\d+(?:\.\d+)?\s*$/.test(note) ? Number(note) : undefined;

/** A task says its sentence. For a written rule, which a player should not have to read, it says these words. */
export const inWords = (frame: Frame, words: string): string | undefined =>
  isWritten(frame) ? words : undefined;

/** The number that the player wrote for a value that the rules could not give. */
export function leaveNumber(frame: Frame, fills: Definition, reason: string): number | undefined {
  const words = inWords(frame, `Work out ${fills.label}.`);
  return numberWritten(frame.state.tasks.add(frame, { words, reason, fills }).note);
}

/** A value that its rule could not give stays blank, unless the player has written it in. */
function fill(definition: Definition, { note = "" }: Task, { state }: Frame, waitingFor = BY_HAND): void {
  const isWords = definition.kind !== "number" && note.trim() !== "";
  const written = numberWritten(note) ?? (isWords ? madeUp(note.trim()) : undefined);
  if (written === undefined) state.sheet.write(definition).blank = waitingFor;
  else state.sheet.set(definition, written, ["Filled in by hand"]);
}

function isEmpty({ key }: Definition, { state }: Frame): boolean {
  const slot = state.sheet.slots.get(key);
  return slot?.base === undefined && !slot?.picks;
}

/** The keys under which these values are now kept. A working value has a new one each time that it is made. */
const keptAs = (keys: readonly string[], { locals, state }: Frame): string[] =>
  keys.map((key) => (locals ?? state.locals).get(key)?.key ?? key);

export function leave(rule: LeaveRule, frame: Frame): void {
  const words = rule.text && filled(rule.text, frame);
  const named = rule.fills && targetNamed(filled(rule.fills.label, frame), "any", frame);
  const fills = named && isEmpty(named, frame) ? named : undefined;
  const { die } = rule;
  const dice = die && orUnknown(() => evaluate(die, frame));
  const doubts = (rule.doubts ?? []).flatMap(({ label }) =>
    keysOf({ label: filled(label, frame) }, frame.scope),
  );
  const task = frame.state.tasks.add(frame, {
    words,
    reason: rule.reason === undefined ? "The rules leave this to you." : filled(rule.reason, frame),
    doubts: [...keptAs(doubts, frame), ...(named && !fills && isWritten(frame) ? [named.key] : [])],
    fills,
    dice: typeof dice === "string" ? dice : undefined,
  });
  if (fills) fill(fills, task, frame);
}

export function require({ when }: { when: Formula }, frame: Frame): void {
  if (holds(when, frame)) return;
  const reason = "This character does not meet it, and the rules do not say what to do then.";
  frame.state.tasks.add(frame, { reason, doubts: keptAs(keysIn([when], frame.scope), frame) });
}

/** Leaves a rule that needs something unknown. What it would have made is blank, and what it would have changed in doubt. */
export function leaveUnknown(rule: Rule, unknown: Unknown, frame: Frame): void {
  const { sheet, tasks, input, decisions } = frame.state;
  const last = decisions.byStep.get(frame.step)?.at(-1);
  const isOfOne = rule.kind === "set" && !hasSlots(rule.name.label);
  const isAsked = rule.kind !== "pick" && last?.isOpen && last.place === frame.instruction.sentence.place;
  const plainly = isOfOne ? `Work out ${rule.name.label}.` : isAsked && last.question?.().prompt;
  const words = plainly ? inWords(frame, plainly) : undefined;
  const { reason, waitingFor } = unknown;
  const made = madeBy(rule).filter(({ name }) => !hasSlots(name.label) && rule.kind !== "leave");
  for (const { name, kind, isLocal } of made) {
    const definition = isLocal ? newLocal(name.label, kind, frame) : targetNamed(name.label, kind, frame);
    const isAmount = definition.kind === "number" || definition.isMeasure;
    const isThings = rule.kind === "add" || rule.kind === "buy" || (rule.kind === "apply" && !isAmount);
    // In play, no later rule may take an old state or roll for a new one.
    if (input.character && (kind === "flag" || ["party", "check", "ask"].includes(rule.kind)))
      sheet.replace(definition).blank = reason;
    else if (isThings) sheet.missingThings ??= "The character's things are not all known.";
    else if (rule.kind === "pick" || isLocal) sheet.write(definition).blank ??= waitingFor ?? BY_HAND;
    else if (kind !== "flag" && isEmpty(definition, frame))
      fill(definition, tasks.add(frame, { words, reason, fills: definition }), frame, waitingFor);
  }
  const isOnlyWorking = made.length === 1 && made[0]?.isLocal && waitingFor;
  if (rule.kind === "test" || rule.kind === "track" || isOnlyWorking) return;
  const own =
    rule.kind === "leave"
      ? (rule.doubts ?? []).flatMap((name) => keysOf(name, frame.scope))
      : writesOf(rule, frame.scope);
  tasks.add(frame, { words, reason, doubts: [...keptAs(own, frame), ...(unknown.doubts ?? [])] });
}
