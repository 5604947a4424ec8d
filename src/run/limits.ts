// What one run may spend on lists and words, so that a rule that feeds on itself ends at once.
import { RollbookError } from "../error.ts";
import { isMany, type Value } from "../language/values.ts";
import type { Frame } from "./frame.ts";

const MAX_MEMBERS = 1_000_000;
const MAX_WORDS = 10_000;

/** Counts the members of a list that a rule goes through. */
export function countMembers(count: number, { state, instruction }: Frame): void {
  if ((state.members += count) > MAX_MEMBERS)
    throw new RollbookError(
      "The rules go through more than 1,000,000 members of lists, which is the limit.",
      instruction.sentence.place,
    );
}

/** Refuses what a formula gave if it is past a limit. The vault's own words may be any length. */
export function measure(value: Value, frame: Frame): void {
  if (isMany(value)) return countMembers(value.picks.length, frame);
  const words = typeof value === "object" ? (value.item ? "" : value.entry.label) : String(value);
  if (words.length > MAX_WORDS)
    throw new RollbookError(
      "This rule makes a text of more than 10,000 characters, which is the limit.",
      frame.instruction.sentence.place,
    );
}
