// Rolls of a procedure that some earlier results leave with no open row.
import { randomStream } from "../../dice/random.ts";
import { attempt, RollbookError } from "../../error.ts";
import type { Notebook } from "../../notes/notebook.ts";
import { plainText } from "../../notes/text.ts";
import { allInstructions, type Instruction, type Procedure } from "../../language/procedure.ts";
import { type Chance, seededChance } from "../chance.ts";
import { decisionsOf } from "../model.ts";
import { effectsOf, tablesOf } from "../needs/effects.ts";
import { type Needs, needsOf } from "../needs/needs.ts";
import { recordParts } from "../parts.ts";
import { NoOpenRow } from "../tables/rows.ts";
import type { Unfollowed } from "../trace.ts";
import { outcomes, Steps } from "./outcomes.ts";
import { runNeeds, underAuto } from "./runs.ts";

/** Whether the instruction rolls a table that may have closed rows. */
const mayBeClosed = ({ rule }: Instruction): boolean =>
  rule.kind === "pick" && (!!rule.ignore || rule.from.kind === "where") && tablesOf(rule).length > 0;

/** The first results of the instructions `before` it that leave the instruction with no open row. */
function firstFailure(
  instruction: Instruction,
  before: readonly Instruction[],
  procedure: Procedure,
  notebook: Notebook,
): Unfollowed | undefined {
  const earlier = needsOf(effectsOf(instruction, procedure, notebook).own.reads, before, procedure, notebook);
  const withIt = { ...earlier, only: new Set([...earlier.only, instruction]) };
  const steps = new Steps();
  const resultsOf = (needs: Needs) => (chance: Chance) => {
    const made = decisionsOf(runNeeds(procedure, needs, () => chance, steps, notebook));
    const results = made.filter(({ key }) => key !== "method" && !needs.idle.has(key));
    return { text: plainText(results.map(({ name, result }) => `${name} is ${result}`).join(" and ")) };
  };
  const any = seededChance(randomStream("any"));
  for (const [{ part }] of outcomes((chance) => recordParts("", resultsOf(earlier), chance), steps)) {
    // The earlier results fall as they did, and the roll itself in any way.
    const error = attempt(() => recordParts("", resultsOf(withIt), any, part));
    if (!(error instanceof NoOpenRow)) continue;
    const given = part.text.plain;
    return {
      reason: error.reason + (given && ` That happens when ${given}.`),
      place: error.place ?? instruction.sentence.place,
    };
  }
  return undefined;
}

/** Each roll that has no open row after some earlier results. One with too many of those to count is passed over. */
export function unavailableRolls(procedure: Procedure, notebook: Notebook): Unfollowed[] {
  const all = underAuto(allInstructions(procedure));
  return all.flatMap((instruction, at) => {
    if (!mayBeClosed(instruction)) return [];
    const found = attempt(() => firstFailure(instruction, all.slice(0, at), procedure, notebook));
    // A fault of an earlier roll is reported for that roll.
    return !found || found instanceof RollbookError ? [] : found;
  });
}
