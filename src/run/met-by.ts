// Which trial character met a fault, since many faults are met only by some.
import type { Procedure } from "../language/procedure.ts";
import { cached } from "../notes/cached.ts";
import { RuleFault, type State } from "./frame.ts";

const MAX_PICKS = 4;

/** Each fault as it was first told, so that it stays one fault however many characters meet it. */
const toldIn = cached((_: Procedure) => new Map<string, RuleFault>());

/** A trial character's fault with its first picks, such as its class, unless the fault names one already. */
export function withPicks(fault: RuleFault, { input, procedure, sheet }: State): RuleFault {
  const { message, reason, place } = fault;
  const picks = [...sheet.slots.values()].flatMap(({ definition: { kind, label }, picks: [pick] = [] }) =>
    kind === "entry" && pick ? { label, result: pick.entry.label } : [],
  );
  if (!input.tried || picks.length === 0 || picks.some(({ result }) => reason.includes(`"${result}"`)))
    return fault;
  const who = picks.slice(0, MAX_PICKS).map(({ label, result }) => `${label} is ${result.slice(0, 40)}`);
  const told =
    toldIn(procedure).get(message) ?? new RuleFault(`${reason} It came up where ${who.join(", ")}.`, place);
  toldIn(procedure).set(message, told).set(told.message, told);
  return told;
}
