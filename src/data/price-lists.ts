// One row or line of a price list as a ware, with its price and prerequisites.
import type { Block, Grid, Text } from "../notes/model.ts";
import { nameId } from "../notes/names.ts";
import { sliceText } from "../notes/text.ts";
import { coinOfColumn, isMoney, type Price, priceIn } from "./coins.ts";
import { columnNames, layoutOf } from "./grids.ts";
import { isNothing, itemOf, type Restricts, saysOnly } from "./item.ts";
import type { Cell, Item } from "./model.ts";
import { withoutMarks } from "./names.ts";
import { itemOfRow } from "./rows.ts";

/** A ware as its list gives it. Its cells are those that give neither its price nor its prerequisites. */
export interface Ware extends Item {
  readonly price?: Price;
  readonly requires?: string;
  /** What sets it apart from a ware of the same name. */
  readonly meantFor?: string;
  readonly maxRank?: number;
  /** What the caption over it says: these are all there are, these are new to the game, or these are left out. */
  readonly status?: "available" | "added" | "banned";
}

const PRICE_COLUMN = /\b(?:cost|price)\b/i;
const VALUE_COLUMN = /^(?:(?:point )?value|points?|pts|xp|exp|experience|worth)\b/i;
const REQUIRES_COLUMN = /^(?:requires?|required|requirements?|needs|pre-?req(?:uisite)?s?\.?)$/i;
const LEVEL_COLUMN = /^(?:min(?:\.|imum)?|req(?:\.|uired)?) level$/i;
const RANK_COLUMN = /^max(?:\.|imum)?(?: (?:ranks?|level|dots))?$/i;

const restricts: Restricts = (text) => saysOnly(text) || /^(?:not|except|requires)\b/i.test(text.plain);
const joined = (...all: (string | false | undefined)[]): string | undefined =>
  all.filter(Boolean).join(", ") || undefined;
const restrictionOf = ({ only }: Item): string | undefined =>
  only?.plain.replace(/^requires | only\.?$/gi, "");

/** The index of the column called `kind`, or by its last words, as Talent is for "career talents". Else -1. */
export function columnCalled(columns: readonly string[], kind: string): number {
  const exact = columns.findIndex((column) => nameId(column) === nameId(kind));
  return exact >= 0
    ? exact
    : columns.findIndex((column) => column && nameId(kind).endsWith(` ${nameId(column)}`));
}

/** Whether a block is a table with a column of this kind. */
export const isTableOf = (block: Block, kind: string): boolean =>
  block.kind === "grid" && columnCalled(columnNames(block), kind) >= 0;

/** The columns that may be what a buyer pays, unless one of them plainly is. */
function priceColumns(grid: Grid): number[] {
  const columns = columnNames(grid);
  const such = (test: (column: string, at: number) => boolean): number[] =>
    columns.flatMap((column, at) => (test(column, at) ? at : []));
  const { rows } = layoutOf(grid);
  const isHeadless =
    columns.join() === "," &&
    rows.filter(({ cells }) => priceIn(cells[1]?.text.plain ?? "")).length * 2 > rows.length;
  const found = [
    such((column) => /^(?:buy\w* |base |purchase )?(?:cost|price)\b/i.test(column)).slice(0, 1),
    such((column) => PRICE_COLUMN.test(column) && !/\b(?:sell|resale|upkeep)/i.test(column)),
    such((column, at) => at > 0 && VALUE_COLUMN.test(column)).slice(0, 1),
    such((column, at) => at > 0 && isMoney(column)),
  ];
  return isHeadless ? [1] : (found.find((all) => all.length > 0) ?? []);
}

/** "Dagger, Club, Staff, etc. (d6)" is three wares at one price. */
function apart(ware: Ware): Ware[] {
  const [, all, rest = ""] = /^(.+), etc\.?( \(.*\))?$/.exec(ware.label) ?? [];
  return all?.split(/, */).map((label) => ({ ...ware, label: label + rest })) ?? [ware];
}

/** A table's wares, named by the column called `kind`, else by the first that can be a name. */
export function waresOfGrid(grid: Grid, path: string, kind: string, heading?: string): Ware[] {
  const columns = columnNames(grid);
  const [priceAt = -1, rival] = priceColumns(grid);
  const header = columns[priceAt] ?? "";
  const named = columnCalled(columns, kind);
  const isName = (column: string, at: number): boolean =>
    at !== priceAt && !/^(?:\d*d[\d%]+|#|roll|tier|level)$/i.test(column);
  const labelAt = named >= 0 ? named : columns.findIndex(isName);
  const [, headingCoin = ""] = /\((?:in )?([\p{L} ]+)\)$/u.exec(heading ?? "") ?? [];
  const coin = coinOfColumn(header) ?? (isMoney(headingCoin) ? headingCoin : undefined);
  return layoutOf(grid).rows.flatMap(({ cells, group = heading }) => {
    const under = (title: RegExp): Cell | undefined => cells.find(({ column }) => title.test(column));
    const [cost, needs, name] = [cells[priceAt], under(REQUIRES_COLUMN), cells[labelAt]];
    const isDivider = cost && cells.every((cell) => cell === name || !cell.text.plain);
    if (!name || !/\p{L}/u.test(name.text.plain) || isDivider) return [];
    const own = cells.filter((cell) => cell === name || (cell !== cost && cell !== needs));
    const item = itemOfRow(own, own.indexOf(name), path, undefined, { restricts, surely: saysOnly });
    const isClear = cost && rival === undefined && !/\d/.test(header);
    const price = isClear
      ? priceIn(`${cost.text.plain} ${under(/^(?:coin|currency)$/i)?.text.plain ?? ""}`)
      : undefined;
    const [level, bundle, maxRank] = [LEVEL_COLUMN, /^(?:quantity|qty\.?)$/i, RANK_COLUMN].map(
      (title) => Number(under(title)?.text.plain) || undefined,
    );
    const isPerRank = price?.isPerRank || /(?:per |\/ ?)(?:rank|level|dot)/i.test(header);
    return apart({
      ...item,
      label: withoutMarks(item.label) + (bundle && bundle > 1 ? ` (${bundle})` : ""),
      group,
      maxRank,
      price: price && { ...price, coin: price.coin ?? coin, isPerRank },
      requires: joined(
        needs && !isNothing(needs.text) && needs.text.plain,
        !!level && level > 1 && `Level ${level}`,
        restrictionOf(item),
      ),
    });
  });
}

// "Rope: 5 gp", "Rope, 5gp", "Grit (5 XP): you recover…", "Ward (10 XP, requires Grit)".
const PRICE_AT_END = /(?:\s*[:,]|\s+[-–—]|\s*\.{2,})\s+([^:]{1,24}?)\.?$/;
const PRICE_IN_BRACKETS =
  /\s*\((?:costs?:? )?([^(),;]+|[\d,]+ ?\p{L}*)(?:[,;] (?:requires|needs):? ([^()]+))?\)(?=$|\s*[:.–—-])/iu;
const REQUIRES_AFTER = /[:.–—-]\s*(?:requires|needs|prerequisites?):? ([^.]+)/i;
// What a number in brackets counts, where that is no price.
const NO_COIN =
  /^(?:ft|feet|foot|m|lbs?|kg|uses?|days?|slots?|hours?|ranks?|armou?r|damage|charges?|doses?|levels?)\b/;

/** The ware that a line names, with any price at its end or in brackets. */
export function wareOfLine(text: Text, path: string, group?: string): Ware {
  for (const pattern of [PRICE_AT_END, PRICE_IN_BRACKETS]) {
    const found = pattern.exec(text.plain);
    const price = found && priceIn(found[1] ?? "");
    if (!found || !price || found.index === 0 || NO_COIN.test(price.coin ?? "")) continue;
    const item = itemOf(sliceText(text, 0, found.index), path, { group }, restricts);
    const requires = found[2] ?? REQUIRES_AFTER.exec(text.plain.slice(found.index))?.[1];
    return { ...item, price, requires: joined(requires, restrictionOf(item)) };
  }
  const item = itemOf(text, path, { group }, restricts);
  return { ...item, requires: restrictionOf(item) };
}
