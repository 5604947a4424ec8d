// A saved character's place in one run of a party.
import type { Instruction } from "../../language/procedure.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import { Halt } from "../decisions.ts";
import type { Frame } from "../frame.ts";

/** A change that is taken back when a stretch of play ends. */
export interface Timed {
  /** The key of its value. */
  readonly key: string;
  readonly until: string;
  /** What it added to a number. Absent for a state. */
  readonly by?: number;
}

/** What one character brought to a party rule. */
export interface Share<T> {
  readonly name: string;
  readonly value: T;
}

/** The characters that have come to one party rule. */
export interface Meeting {
  readonly order: number;
  /** By seat, with a gap for each character that has not come. */
  readonly shares: Share<unknown>[];
  /** Everyone who will come has come. */
  isFull?: boolean;
  outcome?: unknown;
}

export interface Participant {
  readonly name: string;
  /** Its index in the party. */
  readonly seat: number;
  /** The whole party's. */
  readonly meetings: Map<Instruction, Meeting>;
  /** The meetings that this run has come to. It has stopped at one that is not full. */
  readonly met: Set<Meeting>;
  /** Its timed changes from earlier procedures that are still in force. */
  earlier: readonly Timed[];
  /** Those from this run. */
  timed: Timed[];
  /** The stretches of play that this run has ended. */
  readonly ended: string[];
}

/** The start of the key of a decision that is the whole party's. */
export const PARTY_KEY = "party:";

export function participantOf({ state }: Frame): Participant {
  if (state.input.participant) return state.input.participant;
  throw new Unknown("This is for saved characters, so it runs with Run procedure.");
}

/**
 * Stops the run until each character that comes to this rule has brought what `read` gives. The first of them then
 * runs `decide`, for them all. If anything is unknown for one of them, the rule is unknown for all.
 */
export function together<T, Outcome>(
  frame: Frame,
  read: () => T,
  decide: (all: Share<T>[]) => Outcome,
): Outcome {
  const { name, seat, meetings, met } = participantOf(frame);
  const { instruction, order, step } = frame;
  const value = orUnknown(read);
  if (value instanceof Unknown && value.isComing) throw value;
  const meeting = meetings.get(instruction) ?? { order, shares: [] };
  if (met.has(meeting)) throw new Unknown("A rule can look at the whole party only once, and not in a loop.");
  meetings.set(instruction, meeting);
  met.add(meeting);
  meeting.shares[seat] = { name, value };
  if (!meeting.isFull)
    throw new Halt({ kind: "confirm", key: "", name: "", prompt: "", place: step.place }, step);
  const all = meeting.shares.flat();
  for (const share of all)
    if (share.value instanceof Unknown) throw new Unknown(`${share.name}: ${share.value.reason}`);
  // The first of them is also the first to run again, so the others find the outcome there.
  if (all[0]?.name === name) meeting.outcome = orUnknown(() => decide(all as Share<T>[]));
  if (meeting.outcome instanceof Unknown) throw meeting.outcome;
  return meeting.outcome as Outcome;
}
