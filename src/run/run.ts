import { RollbookError } from "../error.ts";
import { allInstructions, type Procedure } from "../language/procedure.ts";
import type { Notebook } from "../notes/notebook.ts";
import { atOnce, type Paced } from "../notes/paced.ts";
import { execute } from "./execute.ts";
import { RuleFault } from "./frame.ts";
import type { Run, RunInput } from "./model.ts";
import { areOver, firstTries, MAX_TRIES, PATIENCE, type Tries, tryNext } from "./tries.ts";

/** How far a procedure has been tried out. */
interface Trial {
  readonly tries: Tries;
  readonly fault?: RollbookError;
}

const trials = new WeakMap<Procedure, Trial>();

function trialOf(procedure: Procedure): Trial {
  const trial = trials.get(procedure) ?? {
    tries: firstTries(allInstructions(procedure).some(({ rule }) => rule.said) ? PATIENCE : 0),
  };
  trials.set(procedure, trial);
  return trial;
}

/**
 * The first fault that the written rules show when characters are made until every option has been taken. After a
 * stop, or a wait for a note, it goes on from the last whole try.
 */
export function* tryingOut(procedure: Procedure, notebook: Notebook): Paced<RollbookError | undefined> {
  for (;;) {
    const { tries: before, fault } = trialOf(procedure);
    if (fault || areOver(before)) return fault;
    const { tries, result } = tryNext(before, procedure, notebook);
    trials.set(procedure, { tries, fault: result instanceof RuleFault ? result : undefined });
    yield before.count / MAX_TRIES;
  }
}

/** As `tryingOut`, with no rest. */
export const tryOut = (procedure: Procedure, notebook: Notebook): RollbookError | undefined =>
  atOnce(tryingOut(procedure, notebook));

/**
 * Runs a procedure up to its first open question, or to the end. It changes nothing, and the same input and notes
 * give the same run. It throws for a fault in a written rule before it rolls anything, and throws `NoteNotRead` for
 * a note that the vault is still reading.
 */
export function run(procedure: Procedure, input: RunInput, notebook: Notebook): Run {
  for (const { reason, place } of procedure.faults) throw new RollbookError(reason, place);
  const fault = input.character || input.only ? undefined : tryOut(procedure, notebook);
  if (fault) throw fault;
  return execute(procedure, input, notebook);
}
