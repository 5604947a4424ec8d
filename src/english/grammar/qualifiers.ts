// Phrases that fill a field of another rule: "(max 16)", "round down", "ignore entries 23-24".
import { blurb, count } from "../../notes/words/common.ts";
import {
  many,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  token,
} from "../../notes/words/parser.ts";
import { is, negate, under } from "../formula.ts";
import type { Name, Rule, Terms } from "../model.ts";
import { joinTerms, qualify } from "../terms.ts";
import { extreme, ownedFact } from "./arithmetic.ts";
import { diceFormula, formula } from "./formulas.ts";
import { alternatives, name, theName } from "./names.ts";
import { itself, LIST_SEPARATOR, MOST, PERIODS, RECORD, YOU, YOUR } from "./vocabulary.ts";

const limit = phrase`${formula} [hp|[hit] point~]`(itself);

const bounds = oneOf<Terms>(
  phrase`([to/with] [a/the] min/minimum [.] [of/is/:]|at least|no/never less/lower/younger than) ${limit}`(
    (min) => ({ min }),
  ),
  phrase`([up to|to|with] [a/the] max/maximum [.] [of/is/:]|at most|up to|no/never more/higher than) ${limit}`(
    (max) => ({ max }),
  ),
  meaning("(round~|rounded|rounding) down", { round: "down" }),
  meaning("(round~|rounded|rounding) up", { round: "up" }),
);

const whichDice = oneOf(
  phrase`[the] ${optional(count)} ${extreme} [dice/die] [result~|roll~]`((n, end) => ({
    end,
    count: n ?? 1,
  })),
  phrase`[the] ${extreme} ${count} [dice]`((end, n) => ({ end, count: n })),
);

/** "Twice", "seven times". */
export const times: Parser<number> = oneOf(
  meaning("once", 1),
  meaning("twice", 2),
  phrase`${count} times`(itself),
);

const KEEP = "(keep~/keeping/take~/taking)";
const THE_ROLL = "((the|your|that) (roll|result|total)|it)";

const dice = oneOf<Terms>(
  phrase`${times} [,] [and] ${KEEP} [the] ${MOST} [result|total|roll]`((bestOf) =>
    bestOf > 1 ? { bestOf } : undefined,
  ),
  phrase`best of ${count}`((bestOf) => ({ bestOf })),
  phrase`${KEEP} ${whichDice}`((keep) => ({ keep })),
  phrase`(drop~/dropping/discard~/discarding) ${whichDice}`(({ end: which, count: n }) => ({
    keep: { end: which === "lowest" ? "highest" : "lowest", count: -n },
  })),
  phrase`(add~|adding) ${formula} [to ${THE_ROLL}]`((modifier) => ({ modifier })),
  phrase`(subtract~|subtracting) ${formula} [from ${THE_ROLL}]`((of) => ({ modifier: negate(of) })),
  phrase`with the die ${diceFormula}`((die) => ({ die })),
  phrase`for a (value|total|score) between ${count} (-|and) ${count}`(() => ({})),
  meaning(`${RECORD} (it|them|the result~) [down] [on ${YOUR} [character] sheet]`, {}),
);

const range = phrase`${count} ${optional(phrase`(-|to) ${count}`(itself))}`((low, high) => ({
  low,
  high: high ?? low,
}));
const ROWS = "[[any/a/the] (entries/entry/result~/row~) [of]]";
const NOT_OPEN = `(unavailable|closed|not (available|open)) to ${YOUR}`;
const DISTINCT: Terms = { distinct: true };

const filters = oneOf<Terms>(
  phrase`(ignore/ignoring/reroll/rerolling/re-roll) ${ROWS} ${separated(range, `(${LIST_SEPARATOR}|or)`)}`(
    (ignore) => ({ ignore }),
  ),
  phrase`only the kind ${name}`((only) => ({ only })),
  phrase`at most ${count} of the kind ${name}`((n, kind) => ({ limit: { kind, count: n } })),
  meaning("(all different|no duplicates/repeats|(reroll~/rerolling) [any] duplicates/repeats)", DISTINCT),
  phrase`(each [to/in/from/for] a different|(reroll~|rerolling) [any] duplicate) ${name}`(() => DISTINCT),
  phrase`or [possibly] (another|anything else) ${optional(blurb)}`(() => ({ others: true })),
  phrase`or (create/invent|make up) (your/their own|a custom) ${optional(name)}`(() => ({ custom: true })),
  meaning("or make one up", { custom: true }),
  // A closed row is always rolled again.
  phrase`if ${YOU} roll~ a result ${NOT_OPEN} ${name} , (roll again|reroll)`(() => ({})),
  phrase`(roll again|reroll) if the result is ${NOT_OPEN} ${name}`(() => ({})),
);

/** A stretch of play that a change or state can last for. */
export const period = token(({ word }) => (PERIODS.has(word) ? { label: word } : undefined));

const manner = oneOf<Terms>(
  meaning("(in [that/this/the following] order|down the line)", { order: "fixed" }),
  meaning(`(as ${YOU} (wish~/like~|see fit)|in any order|at will|as desired)`, { order: "free" }),
  meaning(`(optional|optionally|if desired|if ${YOU} (wish~/like~/want~))`, { optional: true }),
  meaning(`unless (${YOU} already have/has one|already known)`, { unlessKnown: true }),
  meaning("(after all the steps|at the end [of the process])", { last: true }),
  meaning("(by choice|(instead of|rather than) rolling)", { method: "choice" }),
  meaning("(at random|randomly)", { method: "random" }),
  phrase`(until the end of|for the rest of|for) (the|this|that) ${period}`((until) => ({ until })),
  phrase`(use|using) the ${name} column`((column) => ({ column })),
  phrase`(into|(add~|adding) (it|them|the result~) to) ${theName}`((into) => ({ into })),
);

/** The remaining fields, as the plainest form of a rule gives them. */
const spelledOut = oneOf<Terms>(
  meaning("by dice", { method: "dice" }),
  meaning("by dice or choice", { method: "either" }),
  meaning("on top of any", { onTop: true }),
  meaning("on a table", { table: true }),
  meaning("on each table", { each: true }),
  meaning("raising any that fall short", { raise: true }),
  phrase`as many as ${formula}`((n) => ({ count: n })),
  phrase`from the list ${name}`((from) => ({ from })),
  phrase`one of ${alternatives}`((options) => (options.length > 1 ? { options } : undefined)),
  phrase`with ideas from ${ownedFact}`((ideas) => ({ ideas })),
  phrase`for each ${name} its own`((about) => ({ about })),
);

/** One qualifier. */
export const qualifier: Parser<Terms> = oneOf(bounds, dice, filters, manner, spelledOut);

/** A qualifier after a clause, in brackets or not. */
export const attached: Parser<Terms> = oneOf(
  phrase`{ ${separated(qualifier, "[,/;] [and/but]")} }`((all) => joinTerms(...all)),
  phrase`[,/-] [and/but/then|and then] ${qualifier}`(itself),
);

/** Any number of qualifiers after a clause. */
export const tail: Parser<Terms> = oneOf(map(many(attached), (all) => joinTerms(...all)));

/** A clause with its qualifiers folded in. */
export const qualified = (clause: Parser<Rule[]>): Parser<Rule[]> => phrase`${clause} ${tail}`(qualify);

/** The rule that fills these fields of another. */
export const amend = (terms: Terms, target?: Name): Rule[] => [
  { kind: "amend", ...(target && { target }), terms },
];

const columnFor = phrase`[the] ${name} [column] if ${YOU} is/are ${separated(theName, "(,|[,] or)")}`(
  (column, results) => results.flatMap((result) => under(is(result), amend({ column }))),
);

/** Qualifiers that stand as clauses of their own. */
export const amendments: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`${qualifier} ${tail}`((first, rest) => {
    // Each "add…" is a clause of its own, as a condition may follow the last. "Add them to…" does not say what.
    const terms = (first.modifier && rest.modifier) || first.into ? undefined : joinTerms(first, rest);
    return terms && amend(terms);
  }),
  phrase`amend the last rule ${tail}`((terms) => amend(terms)),
  phrase`amend ${name} ${tail}`((target, terms) => amend(terms, target)),
  meaning("do as rollbook does anyway", amend({})),
  phrase`[the] min/minimum ${name} is ${limit}`((target, min) => amend({ min }, target)),
  phrase`[the] max/maximum ${name} is ${limit}`((target, max) => amend({ max }, target)),
  phrase`no ${name} can/may exceed ${limit}`((target, max) => amend({ max }, target)),
  phrase`use the ${name} [column] for most ${name} , ${separated(columnFor, LIST_SEPARATOR)}`(
    (column, about, cases) => [...amend({ column, about }), ...cases.flat()],
  ),
);
