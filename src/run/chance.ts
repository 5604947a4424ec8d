import { givenFaces, randomFaces, recordedFaces } from "../dice/faces.ts";
import type { Formula, Values } from "../dice/formula.ts";
import { printLimit } from "../dice/limits.ts";
import type { Die, Roll } from "../dice/model.ts";
import { type Pool, type PoolRoll, rollPool } from "../dice/narrative.ts";
import type { Random } from "../dice/random.ts";
import { rollFormula } from "../dice/roll.ts";
import { RollbookError } from "../error.ts";
import type { Text } from "../notes/model.ts";

/** Something to try until it stands, such as a throw of a table's die. */
export interface Attempt<T> {
  /** Takes all its chances from its argument, and changes nothing. */
  make(chance: Chance): T;
  stands(result: T): boolean;
  /** Results of one kind lead to the same things, so odds follow only one of them. */
  kind(result: T): unknown;
}

/** Every random event goes through this, so that odds can count the outcomes of the code that rolls. */
export interface Chance {
  roll(formula: Formula, values?: Values): Roll;
  /** Absent where outcomes are counted: a pool in a row then stays as written. */
  pool?(pool: Pool): PoolRoll;
  /** A whole number from 0 to `count - 1`. It uses no physical dice. */
  among(count: number): number;
  /** The result that stood, and those before it that did not. The caller makes sure that one can stand. */
  until<T>(attempt: Attempt<T>): { readonly result: T; readonly rejected: readonly T[] };
  /** Makes one part of a result. Present where parts are recorded, to be rolled again one by one. */
  part?<T extends { readonly text: Text } | undefined>(name: string, make: (chance: Chance) => T): T;
}

/** A source of chance that can roll anything. */
type FullChance = Chance & Required<Pick<Chance, "pool">>;

export const MAX_REROLLS = 100_000;

/**
 * Rolls from `random`, once the physical dice in `queue` and then the `recorded` ones are used up. It shifts them off
 * the caller's arrays.
 */
export function seededChance(random: Random, queue?: number[], recorded?: Die[]): FullChance {
  const thrown = recorded ? recordedFaces(recorded, randomFaces(random)) : randomFaces(random);
  const faces = queue ? givenFaces(queue, thrown) : thrown;
  const chance: FullChance = {
    roll: (formula, values) => rollFormula(formula, faces, values),
    pool: (pool) => rollPool(pool, faces),
    among: (count) => random.below(count),
    until<T>(attempt: Attempt<T>) {
      const rejected: T[] = [];
      while (rejected.length < MAX_REROLLS) {
        const result = attempt.make(chance);
        if (attempt.stands(result)) return { result, rejected };
        rejected.push(result);
      }
      throw new RollbookError(
        `No result stood after ${printLimit(MAX_REROLLS)} rerolls, which is the limit.`,
      );
    },
  };
  return chance;
}
