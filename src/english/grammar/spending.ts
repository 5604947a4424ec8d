// Sentences about spending: how offers, limits and perks join, and what else a page says about its shops.
import { ratesIn } from "../../data/coins.ts";
import { count } from "../../notes/words/common.ts";
import { map, meaning, oneOf, optional, type Parser, phrase, separated } from "../../notes/words/parser.ts";
import type { Name, Rule } from "../model.ts";
import type { SpendRule } from "../spend/model.ts";
import { signed } from "./arithmetic.ts";
import { names, theName } from "./names.ts";
import { distinct, kinds, noun } from "./spending-goods.ts";
import { limitStatement } from "./spending-limits.ts";
import { buyingClauses, offerStatements } from "./spending-offers.ts";
import { perk } from "./spending-prices.ts";
import { CHOOSE, IS, THE, YOU, YOUR } from "./vocabulary.ts";

/** "Every ability score starts at 10". */
export const start: Parser<SpendRule[]> = phrase`${kinds} [all/each] (start~/begin~) at [rank] ${signed}`(
  ({ goods }, at) => goods && [{ kind: "start", goods, at }],
);

const coins = phrase`${oneOf(count, meaning("a/an", 1))} ${noun}`((n, { label }) => `${n} ${label}`);
const rate = map(
  separated(coins, `(=|equal~|make~|${IS} worth)`),
  (all): SpendRule | undefined => ratesIn(all.join(" = ")) && { kind: "rate", text: all.join(" = ") },
);

/** "1 gp = 10 sp = 100 cp". */
export const rates: Parser<SpendRule[]> = separated(rate, "(,|;|[,] and)");

const banning = (all: Name[]): Rule[] => [{ kind: "ban", names: all }];
const ban = oneOf(
  phrase`${names} ${IS} (unavailable|not available)`(banning),
  phrase`${YOU} (may/can) not buy ${names}`(banning),
);

const SAME_LEVEL = `${YOU} begin~ play at the same`;
const inTable = (currency: Name): Rule[] => [{ kind: "budget", currency }];
const budget = oneOf(
  phrase`${SAME_LEVEL} ${noun} , which (determine~/set~) ${THE} ${noun} [and where ${YOU} can spend them]`(
    (_, currency) => inTable(currency),
  ),
  phrase`look up ${THE} ${noun} for ${theName} [in its table]`(inTable),
);

const part = distinct(
  oneOf<Rule[]>(
    limitStatement,
    phrase`[when ${YOU} (buy~/purchase~/take~)] ${kinds} [,] ${perk}`(
      ({ goods: [only, other] = [] }, rule) => (only && !other ? [{ ...rule, on: only.name }] : undefined),
    ),
    phrase`[when ${YOU} buy~ one ,] ${perk}`((rule) => [rule]),
    phrase`[${YOU}] [then/now] [may/can/must] [also] ${buyingClauses}`((rules) => rules),
    offerStatements,
    start,
  ),
);

const REMINDER = `[(keep in mind|remember|note) [that]|if ${YOU} (choose~/wish~/like~) ,]`;
// Choosing the first one is what the page is for, so it is no condition.
const onChoosing = optional(phrase`when ${YOU} ${CHOOSE} ${YOUR} first ${noun} ,`(() => true));

/** Statements about spending, and whole sentences of it. They have a subject of their own. */
export const spendStatements: Parser<Rule[]> = distinct(
  oneOf<Rule[]>(
    phrase`${REMINDER} ${onChoosing} ${separated(part, "(;|-|[,/;/-] (and|but)|,)")}`((_, all) => all.flat()),
    budget,
    rates,
    ban,
  ),
);
