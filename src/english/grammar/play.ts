// "Roll d100 once for the party", "The character whose Omen is closest is chosen", "The session ends".
import { allOf, combine, flag, number } from "../../language/formula.ts";
import { type Formula, PARTY_ROLL, SYMBOLS } from "../../language/model.ts";
import { capitalized } from "../../notes/names.ts";
import { count } from "../../notes/words/common.ts";
import {
  ahead,
  end,
  many,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  token,
  tokensWhile,
  words,
} from "../../notes/words/parser.ts";
import { spell } from "../../notes/words/tokens.ts";
import { is, literal, mention, under } from "../formula.ts";
import type { AdjustRule, Name, Rule, TradeRule } from "../model.ts";
import { qualify } from "../terms.ts";
import { adjust } from "./adjustments.ts";
import { diceFormula, formula } from "./formulas.ts";
import { name, names, theName } from "./names.ts";
import { period, qualifier, tail } from "./qualifiers.ts";
import { valueClauses } from "./values.ts";
import { CHARACTER, GM, IS, ROLL, YOU, YOUR } from "./vocabulary.ts";

const PARTY = "the [whole/entire] (party|group|table)";
const THE_ROLL = "(the|that) (roll|result|party roll|party 's roll)";
const OTHERS = `((everyone|everybody) else|(all|every|each|the|all the) other ${CHARACTER}|(all|the) others)`;

/** Clauses that each change one named value. */
const changes = oneOf(
  map(separated(valueClauses, "[,] and"), (all) => {
    const rules = all.flat();
    return rules.every((rule): rule is AdjustRule => rule.kind === "adjust" && !rule.terms.count)
      ? rules
      : undefined;
  }),
);

/** A clause that nothing may follow, since what followed would be taken to be for everyone, or for free. */
const closing = (clause: Parser<Rule[]>): Parser<Rule[]> =>
  phrase`${clause} ${oneOf(end, ahead(words(";")))}`((rules) => rules);

function either(all: readonly Rule[] | undefined, isOptional?: true): Rule[] | undefined {
  const ways = all?.filter((rule) => rule.kind === "adjust") ?? [];
  return ways.length > 1 ? [{ kind: "either", changes: ways, optional: isOptional }] : undefined;
}

const CHOICE = `[{ ${YOUR} choice }|, ${YOUR} choice]`;
const offered = oneOf(
  phrase`(add~|gain~|get~) ${formula} to [either] ${separated(theName, "[,] or")} ${CHOICE}`((by, all) =>
    adjust({ all, terms: {} }, by),
  ),
  phrase`(move~|adjust~) ${theName} up or down by ${count} [point~]`((found, n) =>
    [n, -n].flatMap((by) => adjust({ all: [found], terms: {} }, number(by))),
  ),
);

/** A choice among changes. */
const choices = oneOf<Rule[]>(
  phrase`make ${optional(words("at most"))} one change of { ${separated(changes, "or")} }`(
    (isOptional, all) =>
      all.every(({ length }) => length === 1) ? either(all.flat(), isOptional) : undefined,
  ),
  phrase`${optional(words("(may|can)"))} ${offered} ${tail} ${CHOICE}`((isOptional, all, terms) =>
    either(qualify(all, terms), isOptional),
  ),
);

const lasting = map(qualifier, ({ until }) => until);
const status = oneOf(
  phrase`${name} ${optional(lasting)}`((state, until) => ({ name: state, until: until?.label })),
);

const assumptions: Parser<Rule[]> =
  phrase`(run (this|it|these steps) on|(this|these steps) ${IS} for) [a/any/each/the] [saved] ${CHARACTER} ((made/created/built) with/by|with|that/who have/has) ${separated(
    names,
    "[,] after",
  )}`((all) => [{ kind: "assume", names: all.flat() }]);

const TIE = `[{ ${GM} (settles|breaks|decides) [a/any] tie~ }|(,|;) [and] ${GM} (settles|breaks|decides) [a/any] tie~]`;
const BECOMES = `(${IS}|become~)`;

const singlings = oneOf<Rule[]>(
  phrase`the ${CHARACTER} whose ${name} ${IS} (closest|nearest) [to ${THE_ROLL}|to it] ${BECOMES} ${status} ${TIE}`(
    (value, now) => [{ kind: "party", does: "closest", value, ...now }],
  ),
  // "Renown range" is one name, which "Lay … end to end" gives or the character's note holds.
  phrase`the/a/any ${CHARACTER} whose ${name} (holds|contains) ${THE_ROLL} ${BECOMES} ${status}`(
    (value, now) => [{ kind: "party", does: "within", value, ...now }],
  ),
  phrase`lay [out] (the (party|characters) ('s|')|everyone 's) ${name} end to end [[,] (from|starting at/from) 1] [,] (as ranges|to give each [${CHARACTER}] a range)`(
    (value) => [{ kind: "party", does: "ranges", value }],
  ),
);

const consequence = oneOf<readonly Rule[]>(choices, changes);

/** "Gains 1", after a clause that has said of what. */
const likewise = phrase`(gain~|get~|add~) ${formula} ${optional(lasting)}`(
  (amount, until) => (first: readonly AdjustRule[]) =>
    first.length === 1
      ? first.map((each) => ({ ...each, amount, terms: until ? { until } : {} }))
      : undefined,
);

const singled = phrase`(the/an/a/each/any) ${name} ${CHARACTER}`((state) => state);

// Whichever half says how long it lasts says so for both.
const andOthers =
  phrase`${optional(phrase`${lasting} ,`((until) => until))} ${singled} ${changes} [,] (and|while) ${OTHERS} ${oneOf(
    map(changes, (all) => () => all),
    likewise,
  )}`((first, state, own, rest): Rule[] | undefined => {
    const others = rest(own);
    const said = [first, ...[...own, ...(others ?? [])].map(({ terms }) => terms.until)];
    const [until, other] = new Set(said.flatMap((each) => each?.label ?? []));
    const timed = (all: readonly AdjustRule[]): AdjustRule[] =>
      all.map((each) => (until ? { ...each, terms: { ...each.terms, until: { label: until } } } : each));
    return others && !other
      ? [...under(is(state), timed(own)), { kind: "others", state, then: timed(others) }]
      : undefined;
  });

const exactly = (value: Name): Formula => combine("=", mention(value), mention(PARTY_ROLL));
const MATCHES = `if ${THE_ROLL} (is exactly|[exactly] (equals|matches))`;

const whom = oneOf<Rule[]>(
  andOthers,
  phrase`${MATCHES} ${YOUR} ${name} [exactly] , [${YOU}] ${consequence}`((value, then) =>
    under(exactly(value), then),
  ),
  phrase`${MATCHES} the ${name} ${CHARACTER} 's ${name} [exactly] , (they|that ${CHARACTER}) ${consequence}`(
    (state, value, then) => under(allOf([is(state), exactly(value)]), then),
  ),
  phrase`${singled} ${choices}`((state, then) => under(is(state), then)),
  phrase`(for ${OTHERS} ,|${OTHERS}) ${changes}`((all) => [{ kind: "others", then: all }]),
  phrase`if (someone|anyone|somebody) else is ${name} , [${YOU}] ${changes}`((state, all) => [
    { kind: "others", state, then: all },
  ]),
);

const ending = oneOf(
  phrase`last~ ${lasting}`((until) => until),
  phrase`(end~|expire~) (with|at the end of) the ${period}`((until) => until),
);

const states = oneOf<Rule[]>(
  phrase`(this/that/it) [bonus/penalty/change] ${ending}`((until) => [{ kind: "lasts", until }]),
  phrase`[all/both] (these/those/both) (bonuses/penalties/changes) ${ending}`((until) => [
    { kind: "lasts", until, all: true },
  ]),
  phrase`${YOU} become~ ${status}`((now) => [{ kind: "state", to: flag(true), ...now }]),
  phrase`${YOU} ${IS} ${status}`((now) =>
    now.until ? [{ kind: "state", to: flag(true), ...now }] : undefined,
  ),
  phrase`${YOU} (${IS} no longer|stop~ being) ${name}`((state) => [
    { kind: "state", name: state, to: flag(false) },
  ]),
  phrase`(the/this/that) [last/previous] ${period} (ends|is over) [now]`((found) => [
    { kind: "party", does: "end", period: found.label },
  ]),
  phrase`ask [${YOU}|${GM}] for (the number of|[${YOUR}|the]) ${name} ${tail}`(
    (value, { min, max, ...rest }) =>
      Object.keys(rest).length > 0 ? undefined : [{ kind: "ask", answer: "number", name: value, min, max }],
  ),
);

const ADDED = ["difficulty", "challenge", "boost", "setback"] as const;
const die = token(({ word }) => ADDED.find((kind) => kind === word));
const some = oneOf(count, meaning("a/an", 1));
const EQUAL = "(of|equal to|set by) [the number of]";

const extraDice = oneOf<readonly [die: string, count: Formula]>(
  phrase`[,] [and] (against|at|with) [a] difficulty [${EQUAL}] ${formula}`((n) => ["difficulty", n]),
  phrase`[,] (with|and|against|adding) ${die} dice ${EQUAL} ${formula}`((...both) => both),
  phrase`[,] (with|and|against|adding) ${some} ${die} (die|dice)`((n, kind) => [kind, number(n)]),
);

const symbol = token(({ word }) => {
  const found = SYMBOLS.find((each) => [each, `${each}s`, `${each}es`].includes(word));
  return found && { label: capitalized(found) };
});
const inWords = map(
  tokensWhile(({ word }) => word !== ";"),
  spell,
);

const effect = oneOf<Pick<TradeRule, "changes" | "words">>(
  map(changes, (all) => ({ changes: all })),
  map(inWords, (said) => ({ changes: [], words: literal(said) })),
);

/** Sentences about checks with narrative dice. */
const checkStatements: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`[${YOU}] (make~|roll~) a/an ${name} check (with|using) ${theName} ${many(extraDice)}`(
    (skill, ability, dice) => {
      const counts: Partial<Record<string, Formula>> = {};
      for (const [kind, n] of dice) counts[kind] = counts[kind] ? combine("+", counts[kind], n) : n;
      return [{ kind: "check", skill, ability, ...counts }];
    },
  ),
  closing(phrase`announce that ${inWords}`((said) => [{ kind: "announce", text: literal(said) }])),
  closing(
    phrase`(${YOU}|${GM}) (may|can) spend ${some} ${symbol} to ${effect}`((cost, spent, gain) =>
      Number.isInteger(cost) && cost > 0 ? [{ kind: "trade", cost, symbol: spent, ...gain }] : undefined,
    ),
  ),
);

/** Sentences for play. They have a subject of their own. */
export const playStatements: Parser<Rule[]> = oneOf<Rule[]>(
  assumptions,
  phrase`${ROLL} ${diceFormula} [once] for ${PARTY}`((dice) => [{ kind: "party", does: "roll", dice }]),
  closing(
    oneOf(
      singlings,
      whom,
      phrase`[${YOU}] ${choices}`((rules) => rules),
    ),
  ),
  states,
  checkStatements,
);
