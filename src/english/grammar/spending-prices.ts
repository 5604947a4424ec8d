// The terms of an offer: "5 times the new rank, plus 5", "its listed cost", "from [[Rites]], in order".
import { isCurrency } from "../../data/coins.ts";
import { combine, named, number } from "../../language/formula.ts";
import { NEW_RANK } from "../../language/model.ts";
import { count } from "../../notes/words/common.ts";
import {
  many,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
} from "../../notes/words/parser.ts";
import { LIKE, type LimitRule, LISTED, type PerkRule } from "../spend/model.ts";
import { plusOrMinus } from "./arithmetic.ts";
import { lastWord } from "./names.ts";
import { distinct, kinds, merge, noun, paidWith, type Piece, purse, RANK, RANKED } from "./spending-goods.ts";
import { shortLimit } from "./spending-limits.ts";
import { CHARACTER, THE, YOU, YOUR } from "./vocabulary.ts";

// In "its cost for each rank", the rank is what is bought.
const money = optional(map(paidWith, (found) => (found.currency?.label === "rank" ? undefined : found)));

const TIMES = "(x|times|multiplied by)";
const NEXT = "[the/its/their/your] (new/next) (rank|level|rating|score)";
const SHOWN = "(listed/given/shown)";
const COST = `[${SHOWN}] [base|point] (cost~|price~|value~) [${SHOWN}]`;

const byRank = (times: number, paid?: Piece): Piece | undefined =>
  merge({ price: combine("*", number(times), named({ label: NEW_RANK })) }, RANKED, paid);

const term = oneOf<Piece>(
  phrase`${count} ${money} ${TIMES} ${NEXT}`(byRank),
  phrase`${NEXT} ${TIMES} ${count} ${money}`(byRank),
  meaning(`([the/its/their] ${COST}|the amount ${SHOWN}|as ${SHOWN})`, { price: LISTED }),
  phrase`(the/each) ${noun} ('s|') ${COST}`((name) => ({ price: LISTED, unit: [{ name }] })),
  // "2+ points" is each one's own price.
  phrase`${count} + ${noun}`((_, currency) =>
    isCurrency(currency.label) ? { price: LISTED, currency } : undefined,
  ),
  phrase`${count} ${money} more [than that]`((n, paid) => ({
    ...paid,
    price: combine("+", LIKE, number(n)),
  })),
  phrase`${count} / ${count} ${money}`((n, per, paid) => ({ ...paid, price: number(n), per })),
  phrase`${count} ${money}`((n, paid) => ({ ...paid, price: number(n) })),
);

const sum = oneOf<Piece>(
  phrase`${term} ${plusOrMinus} ${count} ${money}`(({ price: own, ...found }, sign, n, paid) =>
    own && !found.per ? merge({ ...found, price: combine(sign, own, number(n)) }, paid) : undefined,
  ),
  term,
  phrase`[extra/additional] ${paidWith} equal to ${term}`(merge),
);

const what = oneOf<Piece>(
  phrase`${kinds} or ${RANK} in a/an ${noun}`(({ goods }) => ({ unit: goods, form: "repeated" })),
  phrase`(${RANK}|increase~|+ 1) ${optional(phrase`[of|in|to] ${kinds}`(({ goods }) => goods))}`((unit) => ({
    unit,
    ...RANKED,
  })),
  map(kinds, ({ goods }) => ({
    unit: goods,
    ...(goods?.every(({ name }) => / (?:rank|point|dot|level)s?$/i.test(name.label)) && RANKED),
  })),
);

/** "Over 10". */
export const over: Parser<Piece | undefined> = optional(
  phrase`(over|above|beyond) ${count}`((n) => ({ over: n })),
);

/** What one payment buys: "per rank", "for every four skill ranks", "for each point over 10". */
const unit = oneOf<Piece>(
  phrase`(per|for each/every|/) ${optional(map(count, (per) => ({ per })))} ${what} ${over}`(merge),
  meaning(`[,] ${TIMES} the number of rank~`, RANKED),
  meaning("(each|apiece)", {}),
);

// "As listed in [[Rites]]" says where the price is.
const paidIn = phrase`in ${noun}`((currency) =>
  currency.link && !isCurrency(currency.label) ? undefined : { currency },
);

/** A price, with its currency and what it is for where it says so. "4 ranks per point" is what a point buys. */
export const price: Parser<Piece> = distinct(
  phrase`${sum} ${optional(unit)} ${optional(paidIn)}`((found, each, paid) =>
    each && /^(?:rank|dot)s$/.test(found.currency?.label ?? "") ? undefined : merge(found, each, paid),
  ),
);

const joinsList = oneOf(
  meaning("its list becomes yours", true),
  phrase`[${YOU} gain~] its ${noun} (as|become|count as) ${noun}`(
    (list, as) => lastWord(list) === lastWord(as) || undefined,
  ),
);
const UNRANKED = `(that has none|[that] ${YOU} (do/does/did) not [already/yet] have a rank in)`;
const freeRanks =
  phrase`([${YOU}] [also] gain~/get~|give~ you) ${oneOf(count, meaning("a", 1))} free rank~ in one of (them|its/those/these) ${optional(noun)} ${optional(meaning(UNRANKED, true as const))}`(
    (ranks, _, unranked): PerkRule => ({ kind: "perk", ranks, unranked }),
  );

/** What a further result brings: "its skills become career skills, and you gain a free rank in one of them". */
export const perk: Parser<PerkRule> = distinct(
  phrase`${optional(phrase`${joinsList} [,] and`(() => true))} ${freeRanks}`((_, rule) => rule),
);

/** What goods pay back: "add their value to your points". */
export const income: Parser<Piece> = map(
  oneOf(
    phrase`add~ ${price} to ${purse} [${YOU} have/has to spend]`(merge),
    phrase`(gain~|give~ [you]) ${price}`(merge),
  ),
  (found) => ({ ...found, refund: true }),
);

/** Where the wares are listed. */
export const source: Parser<Piece> = oneOf<Piece>(
  meaning("(the|this) (following (list|table)|(list|table) [below])", {}),
  phrase`${THE} ${noun} [list~|table~|page|note] [below]`((from) => ({ from })),
);

/** What is paid with: "your gold", "it". */
export const means: Parser<Piece> = oneOf<Piece>(purse, meaning("(it|them|this|these)", {}));

/** That wares have prerequisites. */
const IN_ORDER = `(in order|(${YOU} must meet/observe/follow|meeting/following) (the/their/its) (prerequisites/requirements|progression of the tree))`;

const AS_WANTED = `(
  [that] ${YOU} (want~/wish~/like~|can afford|take~) [${YOUR} ${CHARACTER} to have] | for ${THE} ${CHARACTER} | { if any } |
  [,] if ${YOU} (wish~/like~/want~) | [,] as ${YOU} (wish~/like~|see~ fit) | (in|during) this step
)`;

const bare = oneOf<Piece>(
  phrase`(at [a/the (cost|price) of]|for|[by/and] (pay~/paying)|costing) ${price}`((found) => found),
  phrase`(with|using) ${means}`((found) => found),
  phrase`(from|[as] (listed/shown) in/on) ${source}`((found) => found),
  phrase`in ${source}`((found) => (found.from?.link ? found : undefined)),
  phrase`(in a manner similar to|in the same way as|[just] like) ${kinds}`(({ goods: [only, other] = [] }) =>
    other ? undefined : { price: LIKE, like: only?.name },
  ),
  phrase`[and] ${income}`((found) => found),
  meaning(`[but/and] ${IN_ORDER}`, { ordered: true }),
  phrase`[and] ${oneOf<PerkRule | LimitRule>(shortLimit, perk)}`((rule) => ({ also: [rule] })),
);

const proviso = oneOf<Piece>(
  meaning(AS_WANTED, {}),
  phrase`[,/-/;] ${bare}`((found) => found),
  phrase`{ ${separated(bare, "(,|;)")} }`((all) => merge(...all)),
);

/** Any number of provisos. */
export const provisos: Parser<Piece> = distinct(map(many(distinct(proviso)), (all) => merge(...all)));
