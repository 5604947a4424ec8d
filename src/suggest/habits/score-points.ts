// Scores that are bought with points.
import { numberIn } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import { columnsIn, tablesOfStep } from "../find.ts";
import { SCORES, USUAL_PRICES } from "../hobby.ts";
import { type Clues, series } from "../idea.ts";
import { rowsAsOptions } from "../option-lists.ts";
import { COUNT, countOf } from "../words.ts";
import { cellsUnder, isKeyed } from "./lookups.ts";
import { baseIn, numberAfter } from "./score-arrays.ts";

// "20 points", "a 12-point pool", "9 attribute points". Not "3 hit points".
const POINTS = new RegExp(
  String.raw`\b(${COUNT})[ -](?:(?!hit|health|skill)\w+ ){0,2}?(?:points|point (?:pool|buy|budget)|dots)\b`,
  "i",
);
const SHARING =
  /\b(?:distribut|divid|allocat|spend|assign|split|spread|shar(?:e|ing)|buy|budget|pool|put|place)/i;
// "Each step costs 1 point", "one for one".
const FLAT = /\bcosts? (?:1|one)\b|\b(?:1:1|one[ -](?:for|to)[ -]one)/i;
// "… and 2 points after that".
const DEARER =
  /\bcost.*\b(?:[2-4]|two|three|double)\b(?: \w+)? (?:points?|each|per)|\bcosts? (?:[2-4]|two|three|double|more)\b/i;
// "costs its new rating", "costs points equal to the new rank × 2".
const BY_RANK = /\bcost[^.]*\b(?:new|next) (?:rating|rank|score|value|level)(?: ?[×x*] ?(\d+))?/i;

interface Prices {
  /** That of a score's next rank. */
  readonly price: string;
  readonly least?: number;
  readonly most?: number;
}

export const hasPoints = (words: string): boolean => POINTS.test(words);

/** By the step's table of what each score costs in all. */
function listedPrices(clues: Clues): Prices | undefined {
  for (const table of tablesOfStep(clues).filter(isKeyed)) {
    const column = columnsIn(table)
      .slice(1)
      .find((each) => /cost|points/i.test(each));
    const from = rowsAsOptions(clues, table)[0]?.from;
    const costs = cellsUnder(table, column ?? "").map(numberIn);
    const rows = (table.rows?.items ?? [])
      .map(({ keys }, at) => ({ rank: keys?.[0]?.low ?? NaN, cost: costs[at] ?? NaN }))
      .sort((a, b) => a.rank - b.rank);
    const free = rows.find(({ cost }) => cost === 0);
    const isTotals = rows
      .slice(1)
      .every(({ rank, cost }, at) => rank - 1 === rows[at]?.rank && cost > (rows[at]?.cost ?? 0));
    if (!column || !from || !free || !isTotals) continue;
    const costAt = (rank: string): string => `number(the ${printLabel(column)} in ${from} for ${rank})`;
    return {
      price: `${costAt("New Rank")} - ${costAt("(New Rank - 1)")}`,
      least: free.rank,
      most: rows.at(-1)?.rank ?? 0,
    };
  }
  return undefined;
}

/** By the step's words. There are none where those speak of costs that are not understood. */
function statedPrices(all: string, points: number): Prices | undefined {
  const [byRank, factor] = BY_RANK.exec(all) ?? [];
  if (byRank)
    return /\b(?:times|twice|double)\b/i.test(byRank)
      ? undefined
      : { price: `New Rank${factor ? ` * ${factor}` : ""}` };
  if (points === USUAL_PRICES.points && baseIn(all) === USUAL_PRICES.least) return USUAL_PRICES;
  return !/\bcost/i.test(all) || (FLAT.test(all) && !DEARER.test(all)) ? { price: "1" } : undefined;
}

/** Points that are shared out, on top of the number that each score starts at or cannot be under. */
export function sharing(
  clues: Clues,
  words: string,
  names: readonly string[],
  group: string,
  all: string,
): string[] | undefined {
  const [said = "", points] = POINTS.exec(words) ?? [];
  const near = all.slice(all.indexOf(words)).slice(0, words.length + 30);
  if (!points || !(SHARING.test(near) || SCORES.test(said))) return undefined;
  const prices = listedPrices(clues) ?? statedPrices(all, countOf(points));
  if (!prices) return undefined;
  const base = prices.least ?? baseIn(all);
  const least =
    numberAfter(
      String.raw`(?:rang|rat)\w+ from|between|min(?:imum)?(?: \w+)?(?: of| is)?|at least|(?:less|lower) than|below`,
      all,
    ) ?? 0;
  const limits = [
    numberAfter(
      String.raw`no(?:ne|t)? (?:\w+ ){0,6}(?:more|higher|greater) than|max(?:imum)?(?: \w+)??(?: of| is)?|exceed|above|cap(?:ped)? (?:at|of)|at most|up to`,
      all,
    ),
    numberAfter(String.raw`(?:from|between) [+-]?\d+ (?:to|and)`, all),
    prices.most,
  ].flatMap((each) => (each !== undefined && each > (base ?? least) ? each : []));
  const most = Math.min(...limits);
  const atTop = new RegExp(String.raw`\bonly one\b[^.]* ${most}\b`, "i").test(all);
  const limit = limits.length > 0 ? ` (max ${most}${atTop ? `; at most 1 at rank ${most}` : ""})` : "";
  const spare = countOf(points) - (base === undefined ? least * names.length : 0);
  // The page's own reading may have set the points already.
  const own = clues.known.values.find(
    (value) =>
      /Points$/i.test(value.label) &&
      clues.isFresh(value) &&
      clues.known.reads(`${value.label} to ${points}.`),
  );
  const budget = printLabel(own?.label ?? "Unspent Points");
  return [
    `Roll ${base ?? least} for each of ${series(names)} as ${group}.`,
    ...(own && spare === countOf(points) ? [] : [`Set ${budget} to ${spare}.`]),
    `Buy ranks in ${group} from ${group} with ${budget} at ${prices.price}${limit}.`,
  ];
}
