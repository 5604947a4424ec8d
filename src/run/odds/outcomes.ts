// Exact odds of any code that takes its chances from a `Chance`: it is run once for each way that they can fall.
import { printLimit } from "../../dice/limits.ts";
import { printFormula } from "../../dice/print.ts";
import { RollbookError } from "../../error.ts";
import type { Attempt, Chance } from "../chance.ts";
import { type Odds, oddsOfTotals } from "./model.ts";
import { totalsOf } from "./totals.ts";

/** Steps for one table of odds. Settling one random event on one run is a step. */
const MAX_STEPS = 500_000;

/** Counts steps, and throws past the limit. */
export class Steps {
  private taken = 0;

  take(count: number): void {
    if ((this.taken += count) <= MAX_STEPS) return;
    const limit = printLimit(MAX_STEPS);
    throw new RollbookError(`There are too many outcomes to count exactly: the limit is ${limit} steps.`);
  }
}

type Weighted<T> = readonly [value: T, chance: number];

/** A random event, and the way that it falls on the present run. */
interface Fork {
  readonly ways: readonly Weighted<unknown>[];
  at: number;
}

/** The results that stand, one of each kind, with chances that add up to 1. */
function standing<T>(attempt: Attempt<T>, steps: Steps): Weighted<T>[] {
  const kinds = new Map<unknown, [T, number]>();
  let open = 0;
  for (const [result, chance] of outcomes((own) => attempt.make(own), steps)) {
    if (!attempt.stands(result)) continue;
    open += chance;
    const kind = attempt.kind(result);
    const [first, sum] = kinds.get(kind) ?? [result, 0];
    kinds.set(kind, [first, sum + chance]);
  }
  if (open === 0) throw new RollbookError("Every result is rolled again, without end.");
  return [...kinds.values()].map(([result, chance]) => [result, chance / open]);
}

/** Each result of `make`, with its chance. `make` must depend on nothing but its `Chance`. */
export function* outcomes<T>(make: (chance: Chance) => T, steps = new Steps()): Generator<Weighted<T>> {
  const forks: Fork[] = [];
  let [depth, weight] = [0, 1];
  const fall = <U>(ways: () => readonly Weighted<U>[]): U => {
    steps.take(1);
    const fork = (forks[depth++] ??= { ways: ways(), at: 0 });
    const [value, chance] = fork.ways[fork.at] as Weighted<U>;
    weight *= chance;
    return value;
  };
  const chance: Chance = {
    roll: (formula, values) => ({
      formula: printFormula(formula),
      total: fall(() => [...totalsOf(formula, values)]),
      dice: [],
    }),
    among: (count) => fall(() => Array.from({ length: count }, (_, at) => [at, 1 / count])),
    until: (attempt) => ({ result: fall(() => standing(attempt, steps)), rejected: [] }),
  };
  do {
    [depth, weight] = [0, 1];
    const result = make(chance);
    yield [result, weight];
    for (let last; (last = forks.at(-1)) && ++last.at === last.ways.length;) forks.pop();
  } while (forks.length > 0);
}

/** The odds of each result of `make`. Numbers ascend, and other results are in the order that they first come up. */
export function tally(make: (chance: Chance) => string, steps: Steps): Odds {
  const chances = new Map<string, number>();
  for (const [result, chance] of outcomes(make, steps))
    chances.set(result, (chances.get(result) ?? 0) + chance);
  const all = [...chances];
  const areNumbers = all.every(([outcome]) => String(Number(outcome)) === outcome && outcome !== "NaN");
  if (areNumbers) return oddsOfTotals(all.map(([outcome, chance]) => [Number(outcome), chance]));
  return all.map(([outcome, chance]) => ({ outcome, chance }));
}
