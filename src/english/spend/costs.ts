// A table of what each score costs.
import { priceIn } from "../../data/coins.ts";
import { layoutOf } from "../../data/grids.ts";
import type { Grid, Note } from "../../notes/model.ts";
import type { Page, Part } from "../bind/model.ts";
import { gridsIn } from "../lookup/facts.ts";
import type { Kind } from "./goods.ts";

export interface CostTable {
  /** By score. Empty where the table is not understood. */
  readonly costs: ReadonlyMap<number, number>;
  /** Each cost is for the score from nothing. Otherwise it is for the one step up to it. */
  readonly isTotal: boolean;
  /** The highest score that is had for nothing. */
  readonly free?: number;
  readonly column: string;
  readonly grid: Grid;
  readonly note: Note;
}

const SCORE = /\b(?:score|rank|rating|level|value|dots?|attribute|ability|stat)\b/i;
const COST = /\b(?:cost|price|points?|xp)\b/i;

const costAt = (titles: readonly string[]): number =>
  titles.findIndex((title, i) => COST.test(title) && SCORE.test(titles[i - 1] ?? ""));

function costsIn(grid: Grid, note: Note): CostTable[] {
  const { rows } = layoutOf(grid);
  const header = rows[0]?.cells.map(({ column }) => column) ?? [];
  const at = costAt(header);
  if (at < 0 && costAt(grid.rows.map(({ cells }) => cells[0]?.plain ?? "")) < 0) return [];
  const amounts = (i: number): number[] =>
    rows.map(({ cells }) => priceIn(cells[i]?.text.plain ?? "")?.amount ?? NaN);
  const [scores, costs] = [amounts(at - 1), amounts(at)];
  const titles = `${header[at - 1]} ${header[at]}`;
  const isStep = /\b(?:new|next|each|per|raise|step)\b/i.test(titles);
  const isTotal = !isStep && (/\b(?:total|cumulative)\b/i.test(titles) || costs.includes(0));
  // A further column may be a requirement, and costs that are neither totals nor steps could be either.
  const isPlain =
    (isStep || isTotal) &&
    !/\bcurrent\b/i.test(titles) &&
    header.every((title, i) => i === at || i === at - 1 || /\bmod/i.test(title));
  const isWhole = rows.length > 1 && scores.every(Number.isInteger) && costs.every(Number.isFinite);
  const pairs = isPlain && isWhole ? scores.map((score, i) => [score, costs[i] ?? NaN] as const) : [];
  const [free] = (isTotal && pairs.findLast(([, cost]) => cost === 0)) || [];
  return [{ costs: new Map(pairs), isTotal, free, column: header[at] ?? "", grid, note }];
}

/** What looks like a table of costs: in the step, with the wares, and for scores anywhere on the page. */
export function costTablesFor({ type, passages }: Kind, { outline }: Part, { note }: Page): CostTable[][] {
  const step = { note, blocks: outline ? [outline, ...outline.details].flatMap(({ blocks }) => blocks) : [] };
  return [step, ...passages, { note, blocks: type === "scores" ? note.blocks : [] }].map((passage) =>
    gridsIn(passage.blocks).flatMap((grid) => costsIn(grid, passage.note)),
  );
}
