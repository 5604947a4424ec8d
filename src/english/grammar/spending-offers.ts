// "Spend 12 points on your attributes", "A talent costs 5 XP", "Buy gear from [[Equipment]] with your gold".
import { isCurrency } from "../../data/coins.ts";
import { call, combine, number } from "../../language/formula.ts";
import { count } from "../../notes/words/common.ts";
import { map, meaning, oneOf, optional, type Parser, phrase } from "../../notes/words/parser.ts";
import { has, negate, onlyIf, partsOf, under } from "../formula.ts";
import type { Rule } from "../model.ts";
import { BASE, type Goods, LIKE, LISTED } from "../spend/model.ts";
import { theName } from "./names.ts";
import {
  distinct,
  funds,
  goods,
  ITS,
  merge,
  noun,
  type Piece,
  purse,
  RANK,
  RANKED,
} from "./spending-goods.ts";
import { income, means, over, price, provisos, source } from "./spending-prices.ts";
import { CHARACTER, IS, YOU, YOUR } from "./vocabulary.ts";

/** Whether a price's words for the goods say no more than the sentence's own: "save bonus" for saving throws. */
function restates(unit: readonly Goods[], all: readonly Goods[]): boolean {
  const wordsOf = ({ name }: Goods): string[] => name.label.toLowerCase().split(" ");
  const starts = new Set(all.flatMap(wordsOf).map((word) => word.slice(0, 3)));
  const isKnown = (word: string): boolean =>
    /^(?:rank|point|dot|level|score|bonus(?:es)?)s?$/.test(word) || starts.has(word.slice(0, 3));
  return unit === all || unit.every((each) => !each.of && !each.outside && wordsOf(each).every(isKnown));
}

/** The rules that some pieces make together, unless two of them disagree. */
function offer(...pieces: readonly (Piece | undefined)[]): Rule[] | undefined {
  const whole = merge(...pieces);
  if (!whole) return undefined;
  const { unit, goods: named = unit, per = 1, over: free, refund, also = [], isOne: _, ...fields } = whole;
  if (per === 0 || (unit && named && !restates(unit, named))) return undefined;
  let cost = fields.price;
  if (partsOf(cost).includes(LIKE) && (per > 1 || free !== undefined || refund)) return undefined;
  if (cost && per > 1) cost = combine("/", cost, number(per));
  if (cost && refund) cost = negate(call("abs", cost));
  if (cost && free !== undefined) cost = onlyIf(combine(">", BASE, number(free)), cost);
  return [{ kind: "offer", goods: named, ...fields, price: cost }, ...also];
}

const BUY = "(buy~/purchase~/buying/purchasing)";
const RAISE = "(raise~/increase~/improve~/raising/increasing/improving)";
const TAKE = "(choose~/pick~/select~/take~/learn~/taking/learning)";
const SHARE = "(distribute~/distributed/allocate~/divide~/divided/assign~/split~/spread~)";
const SPEND = "(spend~/spent/use~)";
const MODAL = "[may/can/must] [also]";
const BELOW = "[as follows|(on|to buy/purchase) [[any of] the following]]";

/** Getting goods, in words that mean buying only beside a price or a currency. */
const getting: Parser<Piece> = distinct(
  oneOf<Piece>(
    phrase`(${BUY}|${TAKE}) ${goods}`((found) => found),
    phrase`${RAISE} ${goods}`((found) => ({ ...found, ...RANKED })),
    meaning(`${BUY} (it|them|one)`, {}),
  ),
);
const spentOn = oneOf<Piece>(
  phrase`(on|among|between|across) ${goods}`((found) => found),
  phrase`to ${getting}`((found) => found),
);
const sharedAmong = phrase`(among/amongst|between|across|to) ${oneOf<Piece>(goods, meaning("them", {}))}`(
  (found): Piece | undefined => (found.isOne ? undefined : { ...found, ...RANKED }),
);
const purpose = phrase`(to|that may/can be) ${oneOf<Piece>(
  phrase`${SPEND} ${spentOn}`((found) => found),
  phrase`${SHARE} ${sharedAmong}`((found) => found),
  getting,
  meaning(`${SPEND} ${BELOW}`, {}),
)}`((found) => found);
const given = oneOf<Piece>(
  phrase`(have/has/get~/receive~|(start~/begin~) with|${IS} given) ${funds}`((found) => found),
  phrase`gain~ ${funds}`((found) => ({ ...found, onTop: true })),
);
const isPoints = ({ currency }: Piece): boolean => isCurrency(currency?.label ?? "");

/** What "you" do with a budget. */
export const buyingClauses: Parser<Rule[]> = distinct(
  oneOf<Rule[]>(
    phrase`${BUY} ${goods} ${provisos}`(offer),
    phrase`${getting} ${provisos}`((what, rest) => (rest.price ?? rest.currency) && offer(what, rest)),
    // "Spend 25 XP on a career" names a price, and no budget.
    phrase`${SPEND} ${oneOf(funds, means)} ${spentOn} ${provisos}`((money, what, rest) =>
      what.isOne && money.funds ? undefined : offer(money, what, rest),
    ),
    phrase`${SHARE} ${oneOf(funds, means)} ${sharedAmong} ${provisos}`((money, what, rest) =>
      money.currency && !money.funds && !isPoints(money) ? undefined : offer(money, what, rest),
    ),
    phrase`(pay~|spend~) ${price} ${optional(spentOn)} ${provisos}`((cost, what, rest) =>
      (cost.unit ?? cost.form ?? what?.isOne) ? offer(cost, what, rest) : undefined,
    ),
    phrase`spend~ ${oneOf(funds, purse)} ${BELOW}`(offer),
    phrase`${given} ${purpose} ${provisos}`(offer),
    // Funds with nothing to buy are a plain value, unless they go by a level.
    map(given, (money) => (money.funds?.kind === "operation" && isPoints(money) ? offer(money) : undefined)),
  ),
);

const subject: Parser<Piece> = distinct(
  oneOf<Piece>(
    meaning(`each (${RANK}|increase)`, RANKED),
    meaning("(each [one]|they [each]|these|it|this)", {}),
    goods,
    getting,
  ),
);

/** Goods whose price or terms the next sentence gives: "**Talents.**", "Raise an ability." */
export const bareOffer: Parser<Rule[]> = phrase`[${YOU}] ${MODAL} ${oneOf(getting, goods)} ${provisos}`(
  (what, rest) => what.goods && offer(what, rest),
);

/** Offers with a subject of their own. */
export const offerStatements: Parser<Rule[]> = distinct(
  oneOf<Rule[]>(
    // "Ranks above 2 cost more" is a second tier of some other price, and says nothing of where ranks start.
    phrase`${subject} ${over} [each] cost~ ${price} ${provisos}`((what, free, cost, rest) =>
      free && !what.goods ? undefined : offer(what, free && RANKED, free, cost, rest),
    ),
    // "Skills: 4 points" may be a budget as well as a price.
    phrase`${subject} (:|-) ${price} ${provisos}`((what, cost, rest) =>
      cost.form || cost.price === LISTED || what.isOne || what.goods?.[0]?.further
        ? offer(what, cost, rest)
        : undefined,
    ),
    phrase`${goods} ${provisos}`((what, rest) => rest.price && offer(what, rest)),
    phrase`the cost of each (one|score|rank) is (listed/shown/given) (below|in|on) ${optional(source)}`(
      (where) => offer({ price: LISTED }, where),
    ),
    phrase`${oneOf(count, meaning("a/each", 1))} ${noun} buy~ ${count} ${goods}`((n, currency, per, what) =>
      isPoints({ currency }) ? offer({ currency, price: number(n), per }, what) : undefined,
    ),
    phrase`${subject} [${YOU} take~] ${income}`(offer),
    meaning("they must be bought in order", [{ kind: "offer", ordered: true }]),
    phrase`[only] ${CHARACTER} with ${theName} ${MODAL} ${buyingClauses}`((thing, then) =>
      under(has(thing), then),
    ),
    phrase`${YOUR} ${noun} (give~/grant~) [you] ${funds} ${purpose} ${provisos}`((of, money, what, rest) =>
      offer(
        money,
        { ...what, goods: what.goods?.map((each) => (each.of === ITS ? { ...each, of } : each)) },
        rest,
      ),
    ),
  ),
);
