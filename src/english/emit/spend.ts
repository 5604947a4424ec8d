// A bound shop as Buy rules.
import { call, combine, field, IT, joined, named, number, text, where } from "../../language/formula.ts";
import {
  BASE_RANK,
  type BuyRule,
  type Rule as Emitted,
  type Formula,
  NEW_RANK,
} from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { refuse } from "../bind/model.ts";
import { literal } from "../formula.ts";
import type { CostTable } from "../spend/costs.ts";
import { BURDEN } from "../spend/doubts.ts";
import { scoresOf } from "../spend/goods.ts";
import type { LimitRule, Offer, Price, ShopRule } from "../spend/model.ts";
import { isForGear, isRepeated } from "../spend/shops.ts";
import { type Book, found, nameOf } from "./book.ts";
import { emitFormula } from "./formulas.ts";
import { linkAt } from "./sources.ts";
import { emitFurther, emitListed, emitListOf, emitNeed, emitWares, leftOut } from "./wares.ts";

const [NEW, BASE] = [named({ label: NEW_RANK }), named({ label: BASE_RANK })];

const either = (then: Formula, when: Formula | undefined, otherwise: Formula): Formula =>
  when ? { kind: "if", when, then, otherwise } : then;

/** The step up to a score, in a table of costs. */
function costIn({ costs, isTotal, column, grid, note }: CostTable, book: Book): Formula {
  const at = (score: Formula): Formula =>
    found(field(call("row", linkAt(note, grid.line, book), score), column), book, (context) => {
      const wanted = Number(context.evaluate(score));
      return costs.get(wanted) ?? refuse(`the table has no cost for ${wanted}`);
    });
  return isTotal ? combine("-", at(BASE), at(combine("-", BASE, number(1)))) : at(BASE);
}

function priceOf(
  { base, flat, byRank, per = 1, over, refund }: Price,
  table: CostTable | undefined,
  book: Book,
): Formula {
  const terms = [
    table ? costIn(table, book) : base && field(IT, "Price"),
    byRank && combine("*", number(byRank), NEW),
  ].flatMap((each) => each || []);
  const [first, second] = terms;
  const varying = first && second ? combine("+", first, second) : first;
  const sum = !varying
    ? number(flat)
    : flat === 0
      ? varying
      : combine(flat < 0 ? "-" : "+", varying, number(Math.abs(flat)));
  const each = per === 1 ? sum : combine("/", sum, number(per));
  const paid = refund ? combine("-", number(0), call("abs", each)) : each;
  return either(paid, over === undefined ? undefined : combine(">", BASE, number(over)), number(0));
}

/** How far a table's negative costs let a score be sold down, from no higher than the free one. */
function leastOf(table: CostTable | undefined): Formula | undefined {
  const scores = [...(table?.isTotal ? table.costs : [])].flatMap(([score, cost]) => (cost < 0 ? score : []));
  return scores.length > 0
    ? either(number(Math.min(...scores)), combine("<=", BASE, number(Math.max(...scores) + 1)), BASE)
    : undefined;
}

function limitsOf({ limits, list, kind }: Offer, book: Book): Partial<BuyRule> {
  const tightest = (measure: LimitRule["measure"], ...more: Formula[]): Formula | undefined => {
    const own = limits
      .filter((each) => each.measure === measure)
      .map(({ limit }) => emitFormula(limit, book));
    const all = [...own, ...more];
    return all.length > 1 ? call(measure === "least" ? "max" : "min", ...all) : all[0];
  };
  const own = !list && [...kind.wares.values()].some(({ maxRank }) => maxRank) ? [field(IT, "Max Rank")] : [];
  const { peak } = limits.find(({ measure }) => measure === "peak") ?? {};
  return {
    max: tightest("rank", ...own),
    ceiling: tightest("ceiling"),
    min: tightest("least"),
    raise: tightest("raised"),
    count: tightest("count"),
    worth: tightest("worth"),
    peaks: tightest("peak"),
    peak: peak ? number(peak) : undefined,
  };
}

function buyOf(offer: Offer, book: Book): BuyRule {
  const { kind, budget, list, price = { flat: 0 }, table, perk, start, rates, banned = [] } = offer;
  const wares = [...kind.wares.values()];
  const burdens = price.refund
    ? []
    : wares.filter((ware) => BURDEN.test(nameId(ware.group ?? "")) && (ware.price?.amount ?? 0) > 0);
  const tests = joined("and", [
    ...leftOut(banned, "it is not available in this game", book),
    ...leftOut(burdens, "it is not clear whether it costs points or gives them", book),
    ...offer.when.map((condition) => emitNeed(condition, book)),
    ...emitListed(offer, book),
    ...emitFurther(kind, book),
  ]);
  const from = emitWares(kind, book);
  const hasFractions =
    (price.per ?? 1) > 1 ||
    price.flat % 1 !== 0 ||
    (!isForGear(offer) && wares.some((ware) => (ware.price?.amount ?? 0) % 1 !== 0));
  const into = list && nameOf(list, book);
  return {
    kind: "buy",
    name: { label: literal(kind.label) },
    from: tests ? where(from, tests) : from,
    into: into?.label === kind.label ? undefined : into,
    budget: nameOf(budget, book),
    price: priceOf(price, table, book),
    ranks: list ? undefined : true,
    once: (!!list && !isRepeated(offer)) || undefined,
    applies: (!!list && kind.type === "listed" && !isForGear(offer)) || undefined,
    start: start === undefined ? undefined : number(start),
    least: leastOf(table),
    ...limitsOf(offer, book),
    requires: wares.some((ware) => ware.requires ?? ware.meantFor) ? field(IT, "Requires") : undefined,
    ...(perk && {
      freeRanks: number(perk.ranks),
      freeIn: emitListOf(perk.among, book),
      untrained: perk.unranked,
    }),
    rates: rates === undefined ? undefined : text(rates),
    rounds: (hasFractions && !rates) || undefined,
  };
}

export function emitShop({ offers }: ShopRule, book: Book): Emitted[] {
  // Selling scores is also what makes them a group.
  const groups = new Set(
    offers.flatMap(({ kind }) => (kind.type === "scores" && scoresOf(kind, book)[0]?.group) || []),
  );
  return [
    ...[...groups].map(({ name, members }): Emitted => ({
      kind: "group",
      group: { label: name.label },
      names: members.map((each) => nameOf(each, book)),
    })),
    ...offers.map((offer) => buyOf(offer, book)),
  ];
}
