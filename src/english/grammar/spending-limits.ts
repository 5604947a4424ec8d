// "No skill may be raised above rank 2", "(max 4 each)", "You may take at most two heritages".
import { isCurrency } from "../../data/coins.ts";
import { hasDice } from "../../language/effects.ts";
import { number } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { count } from "../../notes/words/common.ts";
import { map, meaning, oneOf, optional, type Parser, phrase } from "../../notes/words/parser.ts";
import type { LimitRule } from "../spend/model.ts";
import { formula } from "./formulas.ts";
import { distinct, kinds, noun, type Piece, RANK } from "./spending-goods.ts";
import { IS, YOU, YOUR } from "./vocabulary.ts";

/** Makes limits of one measure. Without `goods`, a limit is on those that were last spoken of. */
const limitOn =
  (measure: LimitRule["measure"]) =>
  ({ goods }: Piece, limit: Formula): LimitRule => ({ kind: "limit", goods, measure, limit });

const amount = distinct(
  phrase`[the/your (campaign|game) ('s|')] ${formula}`((found) => (hasDice(found) ? undefined : found)),
);
const level = oneOf(phrase`[[a] (rank|rating|score|level) [of]] ${amount} [rank~|dot~]`((found) => found));

const NOT = "((may/can/must/should) (not|never))";
const MAY = "(may/can/should)";
const ABOVE = "(above|over|past|beyond|(higher/greater/more) than)";
const BECOME = "(be [raised/increased]|go|rise|start)";
const EXCEED = `(exceed/pass|${BECOME} ${ABOVE})`;
const AT_MOST = "(at most|no/not more than|only|up to|a maximum/max of)";
const LIMITED = `${IS} [generally] (limited to|capped at)`;

const about = oneOf<Piece>(kinds, meaning("(they|them|each [one]|(any/each) of them)", {}));
const forbidden = oneOf<Piece>(
  phrase`no [one/single] ${kinds} ${MAY}`((found) => found),
  meaning(`none [of them] ${MAY}`, {}),
  phrase`${about} ${NOT}`((found) => found),
);

const onEach = oneOf(
  phrase`${forbidden} ${EXCEED} ${level}`(limitOn("max")),
  phrase`${about} ${LIMITED} ${level}`(limitOn("max")),
  phrase`${YOU} ${NOT} (have a rank in|raise) ${about} ${ABOVE} ${level}`(limitOn("max")),
  phrase`${forbidden} ${BECOME} (below|(lower/less) than) ${level}`(limitOn("min")),
  phrase`${about} must (be|have) at least ${level}`(limitOn("min")),
  phrase`${forbidden} be raised/increased by more than ${amount} [${RANK}]`(limitOn("raise")),
);

const onAll = oneOf(
  phrase`(the|${YOUR}) (total/combined) (value|worth|cost) of ${about} ${NOT} ${EXCEED} ${amount} [point~]`(
    limitOn("worth"),
  ),
  phrase`${about} (${MAY} be|${IS}) worth ${AT_MOST} ${amount} [point~] [in total]`((found, limit) =>
    found.isOne ? undefined : limitOn("worth")(found, limit),
  ),
  phrase`${YOU} ${LIMITED} no more ${noun} (in|of|from) ${kinds} than ${amount}`((points, found, limit) =>
    isCurrency(points.label) && !/ranks?$/i.test(points.label) ? limitOn("worth")(found, limit) : undefined,
  ),
  phrase`${YOU} ${MAY} (take/have/buy) (at most|no more than|only|a maximum of) ${oneOf(
    map(count, number),
    phrase`{ ${amount} }`((limit) => limit),
  )} ${kinds}`((limit, found) => limitOn("count")(found, limit)),
);

const few = phrase`${oneOf(
  phrase`[${AT_MOST}] ${count}`((n) => n),
  meaning("[only] a single", 1),
)} ${oneOf<Piece>(
  phrase`[of] ${kinds}`((found) => found),
  meaning("[of them/these]", {}),
)}`((n, found) => limitOn("peaks")(found, number(n)));
const reaching = (rule: LimitRule, peak: number): LimitRule | undefined =>
  peak > 0 ? { ...rule, peak } : undefined;

const peak = oneOf(
  phrase`${few} ${MAY} (reach|have|be at|be raised to) [rank] ${count} [rank~]`(reaching),
  phrase`${YOU} ${MAY} (select/choose/pick) ${few} and (assign/put) ${count} rank~ (in/to) it`(reaching),
);

const when = oneOf<Partial<LimitRule>>(
  meaning("[,] (in|during|at) this (step|stage)", { here: true }),
  meaning("[,] ((during|at|in) [character] creation|before play [begins/starts])", {}),
);

/** A limit that is a whole clause. */
export const limitStatement: Parser<LimitRule[]> = distinct(
  phrase`${oneOf(peak, onEach, onAll)} ${optional(when)}`((rule, time) => [{ ...rule, ...time }]),
);

/** A limit that follows an offer, and holds for its step: "max 4 each". */
export const shortLimit: Parser<LimitRule> =
  phrase`[up to|to|with] [a] (max/maximum) [.] [of/:] ${level} [each|in each/any [one]]`((limit) => ({
    ...limitOn("max")({}, limit),
    here: true,
  }));
