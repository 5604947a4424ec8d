// Making characters one after another, until every option has been taken.
import { attempt, type RollbookError } from "../error.ts";
import type { Procedure } from "../language/procedure.ts";
import type { Notebook } from "../notes/notebook.ts";
import { execute } from "./execute.ts";
import type { Run, RunInput } from "./model.ts";

export const MAX_TRIES = 200;
export const PATIENCE = 4;

/**
 * How far the tries have come. There are at least `patience` of them. They end when every option that they have met is
 * taken, or after `patience` in a row that take no new one.
 */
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

const takenIn = (tried: Tries["tried"]): number => [...tried.values()].filter(Boolean).length;

export const areOver = ({ count, left, patience, tried }: Tries): boolean =>
  left === 0 || count === MAX_TRIES || (count >= patience && takenIn(tried) === tried.size);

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
