// For each.
import type { RuleOf, Said } from "../../language/model.ts";
import { instructionsOf } from "../../language/procedure.ts";
import { keyOf } from "../../language/scope.ts";
import { cached } from "../../notes/cached.ts";
import { listOf } from "../evaluate.ts";
import { faultIn, type Frame } from "../frame.ts";
import { newLocal } from "../names.ts";

/** The turns of all the loops in one run. */
const MAX_TURNS = 10_000;

const bodyOf = cached(({ then }: RuleOf<"each">, sentence: Said) =>
  then.flatMap((inner) => instructionsOf(inner, sentence)),
);

export function each(rule: RuleOf<"each">, frame: Frame): void {
  const { state, scope, instruction } = frame;
  const instructions = bodyOf(rule, instruction.sentence);
  const { picks } = listOf(rule.of, frame);
  if ((state.turns += picks.length) > MAX_TURNS)
    throw faultIn(frame, `The loops of one run may have ${MAX_TURNS} turns.`);
  const key = keyOf(rule.name.label);
  const hidden = state.locals.get(key);
  if (frame.locals) state.locals = new Map([...state.locals, ...frame.locals]);
  // What a turn writes is made from the list and from what that turn reads, whatever the other turns read.
  const before = state.sheet.reads;
  for (const picked of [...picks]) {
    state.sheet.reads = new Set(before);
    state.sheet.write(newLocal(rule.name.label, "any", frame)).picks = [picked];
    state.enter({ instructions, scope }, { ...frame, locals: undefined });
  }
  state.sheet.reads = before;
  const locals = new Map(state.locals);
  if (hidden) locals.set(key, hidden);
  else locals.delete(key);
  state.locals = locals;
}
