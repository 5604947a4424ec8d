// A bound shop as Buy rules.
import { call, combine, field, IT, joined, number, where } from "../../language/formula.ts";
import type { BuyRule, Formula, Rule } from "../../language/model.ts";
import { refuse } from "../bind/model.ts";
import { byCases, literal, withParts } from "../formula.ts";
import type { CostTable } from "../spend/costs.ts";
import { scoresOf } from "../spend/goods.ts";
import { BASE, hasFraction, type LimitRule, LISTED, type Offer, type ShopRule } from "../spend/model.ts";
import { isForGear, isRepeated } from "../spend/offers.ts";
import { type Book, found, nameOf } from "./book.ts";
import { emitFormula } from "./formulas.ts";
import { linkAt } from "./sources.ts";
import { emitListOf, emitTests, emitWares } from "./wares.ts";

/** The step up to a score, in a table of costs. */
function costIn({ costs, isTotal, column, grid, note }: CostTable, book: Book): Formula {
  const at = (score: Formula): Formula =>
    found(field(call("row", linkAt(note, grid.line, book), score), column), book, (context) => {
      const wanted = Number(context.evaluate(score));
      return costs.get(wanted) ?? refuse(`the table has no cost for ${wanted}`);
    });
  return isTotal ? combine("-", at(BASE), at(combine("-", BASE, number(1)))) : at(BASE);
}

/** How far a table's negative costs let a score be sold down, from no higher than the free one. */
function leastIn({ costs, isTotal }: CostTable): Formula | undefined {
  const scores = [...costs].flatMap(([score, cost]) => (isTotal && cost < 0 ? score : []));
  const when = combine("<=", BASE, number(Math.max(...scores) + 1));
  return scores.length > 0
    ? byCases([{ when, then: number(Math.min(...scores)) }, { then: BASE }])
    : undefined;
}

/** The tightest limit of each kind. */
function limitsOf({ limits, list, kind }: Offer, book: Book): Partial<BuyRule> {
  const all: { [Measure in LimitRule["measure"] | "peak"]?: Formula } = {};
  if (!list && kind.wares.some(({ maxRank }) => maxRank)) all.max = field(IT, "Max Rank");
  for (const { measure, limit, peak } of limits) {
    const [own, other] = [emitFormula(limit, book), all[measure]];
    all[measure] = other ? call(measure === "min" ? "max" : "min", other, own) : own;
    if (peak) all.peak = number(peak);
  }
  return all;
}

function buyOf(offer: Offer, book: Book): BuyRule {
  const { kind, list, price = LISTED, table, terms, freeIn } = offer;
  const [from, tests] = [emitWares(kind, book), joined("and", emitTests(offer, book))];
  const listsFractions = !isForGear(offer) && kind.wares.some((ware) => (ware.price?.amount ?? 0) % 1);
  const into = list && nameOf(list, book);
  return {
    kind: "buy",
    name: { label: literal(kind.label) },
    from: tests ? where(from, tests) : from,
    into: into?.label === kind.label ? undefined : into,
    budget: nameOf(offer.budget, book),
    price: table ? withParts(price, (part) => part === LISTED && costIn(table, book)) : price,
    ranks: list ? undefined : true,
    once: (list && !isRepeated(offer)) || undefined,
    applies: (list && kind.type === "listed" && !isForGear(offer)) || undefined,
    least: table && leastIn(table),
    requires: kind.wares.some((ware) => ware.requires ?? ware.meantFor) ? field(IT, "Requires") : undefined,
    freeIn: freeIn && emitListOf(freeIn, book),
    rounds: ((hasFraction(price) || listsFractions) && !terms.rates) || undefined,
    ...limitsOf(offer, book),
    ...terms,
  };
}

export function emitShop({ offers }: ShopRule, book: Book): Rule[] {
  // Selling scores is also what makes them a group.
  const groups = new Set(
    offers.flatMap(({ kind }) => (kind.type === "scores" && scoresOf(kind, book)[0]?.group) || []),
  );
  return [
    ...[...groups].map(({ name, members }): Rule => ({
      kind: "group",
      group: { label: name.label },
      names: members.map((each) => nameOf(each, book)),
    })),
    ...offers.map((offer) => buyOf(offer, book)),
  ];
}
