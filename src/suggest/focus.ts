// What the trial of a new step needs of the steps before it, which have had their own.
import { ANY, keysIn, readsOf, writesOf } from "../language/effects.ts";
import { allInstructions, type Instruction, type Procedure } from "../language/procedure.ts";
import type { RunInput } from "../run/model.ts";
import { effectsOf } from "../run/needs/effects.ts";
import { needsOf } from "../run/needs/needs.ts";
import type { Compiled } from "./trial.ts";

export type Focus = Pick<RunInput, "only" | "about">;

/** The keys of the values that some instructions name, and of those that these are made from. */
function keysBehind(own: readonly Instruction[], procedure: Procedure): Set<string> {
  const { scope } = procedure;
  const all = allInstructions(procedure).map((instruction) => ({
    instruction,
    reads: [...keysIn(instruction.when, scope), ...readsOf(instruction.rule, scope)],
    writes: writesOf(instruction.rule, scope),
  }));
  const keys = new Set(
    all.flatMap(({ instruction, reads, writes }) => (own.includes(instruction) ? [...reads, ...writes] : [])),
  );
  for (const key of keys)
    for (const { reads, writes } of all) if (writes.includes(key)) for (const read of reads) keys.add(read);
  return keys;
}

/** Finding what such a sentence may do with each option takes longer than running it. */
const appliesEnglish = ({ rule }: Instruction): boolean =>
  !rule.said && (rule.kind === "apply" || "applies" in rule);

/** The focus for the steps from this line of the ruleset on. */
export function focusFrom(line: number, { procedure, notebook }: Compiled): Focus | undefined {
  if (procedure.faults.length > 0) return undefined;
  const all = allInstructions(procedure);
  const own = procedure.steps
    .filter(({ standIn }) => (standIn?.place.line ?? Infinity) >= line)
    .flatMap(({ instructions }) => instructions);
  const about = keysBehind(own, procedure);
  if (about.size === 0) return { about, only: new Set(own) };
  // A pick that only a name with braces reaches is left to the trial of the whole ruleset.
  about.delete(ANY);
  if (all.some(appliesEnglish)) return { about };
  const keys = own
    .flatMap((each) => Object.values(effectsOf(each, procedure, notebook)))
    .flatMap(({ reads, writes }) => [...reads, ...writes]);
  return { about, only: new Set([...own, ...needsOf(keys, all, procedure, notebook).only]) };
}
