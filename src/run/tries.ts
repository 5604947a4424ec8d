// Making characters one after another, until every option has been taken.
import { attempt, type RollbookError } from "../error.ts";
import type { Procedure } from "../language/procedure.ts";
import type { Notebook } from "../notes/notebook.ts";
import { execute } from "./execute.ts";
import type { Run, RunInput } from "./model.ts";

export const MAX_TRIES = 200;

/** How far the tries have come. They end after `patience` in a row that take no new option. */
export interface Tries {
  readonly patience: number;
  readonly tried: ReadonlyMap<string, boolean>;
  readonly count: number;
  readonly left: number;
}

export const firstTries = (patience: number): Tries => ({
  patience,
  tried: new Map(),
  count: 0,
  left: patience,
});

export const areOver = ({ count, left }: Tries): boolean => left === 0 || count === MAX_TRIES;

const takenIn = (tried: Tries["tried"]): number => [...tried.values()].filter(Boolean).length;

/** Whether there have been `patience` tries in all, and they took every option that they met. */
export const tookAll = ({ count, patience, tried }: Tries): boolean =>
  count >= patience && takenIn(tried) === tried.size;

/** One more character. `before` is not changed, so a try that waits for a note can be made again. */
export function tryNext(
  before: Tries,
  procedure: Procedure,
  notebook: Notebook,
  input: Pick<RunInput, "onFault" | "only" | "about"> = {},
): { tries: Tries; result: Run | RollbookError } {
  const { patience, count } = before;
  const tried = new Map(before.tried);
  const result = attempt(() =>
    execute(procedure, { seed: `try ${count}`, auto: true, tried, ...input }, notebook),
  );
  const left = takenIn(tried) > takenIn(before.tried) ? patience : before.left - 1;
  return { tries: { patience, tried, count: count + 1, left }, result };
}
