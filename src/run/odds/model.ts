/** One outcome and its exact chance. */
export interface Likelihood {
  readonly outcome: string;
  readonly chance: number;
  /** The outcome as a number, where every outcome is one. */
  readonly total?: number;
}

/** Numbers ascend. Other outcomes are in the order of their rows. */
export type Odds = readonly Likelihood[];

/** Odds from the chance of each total. */
export const oddsOfTotals = (totals: Iterable<readonly [number, number]>): Odds =>
  [...totals].sort(([a], [b]) => a - b).map(([total, chance]) => ({ outcome: String(total), chance, total }));
