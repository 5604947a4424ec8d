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
  readonly tried: ReadonlySet<string>;
  readonly count: number;
  readonly left: number;
}

export const firstTries = (patience: number): Tries => ({
  patience,
  tried: new Set(),
  count: 0,
  left: patience,
});

export const areOver = ({ count, left }: Tries): boolean => left === 0 || count === MAX_TRIES;

/** One more character. `before` is not changed, so a try that waits for a note can be made again. */
export function tryNext(
  before: Tries,
  procedure: Procedure,
  notebook: Notebook,
  input: Pick<RunInput, "onFault" | "only"> = {},
): { tries: Tries; result: Run | RollbookError } {
  const { patience, count } = before;
  const tried = new Set(before.tried);
  const result = attempt(() =>
    execute(procedure, { seed: `try ${count}`, auto: true, tried, ...input }, notebook),
  );
  const left = tried.size > before.tried.size ? patience : before.left - 1;
  return { tries: { patience, tried, count: count + 1, left }, result };
}
