// "Initiative is the average of Dex and Int", "Roll 1d6 and add 4. This is your Nerve".
import { hasDice } from "../../language/effects.ts";
import { combine, flag, IT, number, text, wordsIn } from "../../language/formula.ts";
import type { Arithmetic, Formula } from "../../language/model.ts";
import { capitalized, sameName } from "../../notes/names.ts";
import { blurb, count, FIND } from "../../notes/words/common.ts";
import {
  many,
  map,
  meaning,
  notAhead,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  token,
} from "../../notes/words/parser.ts";
import { byCases, type Case, literal, partsOf, setTo } from "../formula.ts";
import type { Name, Rule } from "../model.ts";
import { qualify } from "../terms.ts";
import { adjustClauses, adjustStatement, several } from "./adjustments.ts";
import { chain, type Operand, signed } from "./arithmetic.ts";
import { whoever } from "./conditions.ts";
import { amount, formula } from "./formulas.ts";
import { name, names, namesNumber, theName } from "./names.ts";
import { amend, qualified, tail } from "./qualifiers.ts";
import { IS, itself, LIST_SEPARATOR, RECORD, ROLL, UNIT, YOU, YOUR } from "./vocabulary.ts";

const set = (found: Name, to: Formula): Rule[] => [setTo(found, to)];

const EQUALS = `(equal~|=|${IS} [equal to|set to/at|calculated as]|(start~|begin~) (at|as|equal to)|become~|reset~ to)`;
const value = phrase`${amount} ${UNIT}`(itself);

const target = oneOf(
  phrase`(${YOUR}|[all] [the] [number of]) ${name}`((found) => (namesNumber(found) ? found : undefined)),
  // What a value belongs to may follow its name: "the max corruption a PC can have".
  phrase`the [number of] ${name} [that] ${YOU} ${blurb}`(itself),
);

const forUse = phrase`${formula} { for ${name} }`((to, { label }) => ({ to, use: capitalized(label) }));

/** "Your Attack is A + B (for melee) or C (for ranged)" is two values, and in the second C takes the place of B. */
const perUse = phrase`${target} ${EQUALS} ${forUse} [,] or ${forUse}`(({ label }, first, second) =>
  first.to.kind === "operation" && first.to.operator === "+" && second.to.kind === "name"
    ? [
        ...set({ label: `${first.use} ${label}` }, first.to),
        ...set({ label: `${second.use} ${label}` }, combine("+", first.to.left, second.to)),
      ]
    : undefined,
);

const stated = qualified(
  oneOf(
    phrase`${target} ${EQUALS} ${value}`(set),
    perUse,
    phrase`${target} ${EQUALS} ${value} [,] and so on`((found, to) =>
      qualify(set(found, to), { each: true }),
    ),
    phrase`the other half ${IS} ${theName}`((found) => set(found, IT)),
  ),
);

// After a first statement the verb can be left out: "Luck is 11, Rerolls are 2, and Fate 1".
const gapped = qualified(phrase`${target} ${map(signed, number)}`(set));

const GETS = "(roll~|start~ with|begin~ with|have/has|get~)";
const anybody = oneOf<Formula | null>(whoever, meaning("(everyone|everybody) else", null));
const forKind = (verb: string): Parser<Case & { name?: Name }> =>
  phrase`${anybody} ${verb} ${notAhead("+/-/{")} ${formula} [for] ${optional(name)}`(
    (when, _, then, found) =>
      hasDice(then) || then.kind === "number" ? { ...(when && { when }), then, name: found } : undefined,
  );
const NEXT_KIND = "(,|;|[,/;] (and|while|but))";

/** "Knights start with 8 HP, rogues with 6 and everyone else with 4". */
const byKind = phrase`${forKind(GETS)} ${NEXT_KIND} ${separated(forKind(`[${GETS}|with]`), NEXT_KIND)}`(
  (first, rest): Rule[] | undefined => {
    const cases = [first, ...rest].map(({ when, then }) => ({ ...(when && { when }), then }));
    const isOneValue = rest.every(
      ({ name: other }) => !other || sameName(other.label, first.name?.label ?? ""),
    );
    return isOneValue && first.name ? set(first.name, byCases(cases)) : undefined;
  },
);

/** Statements of a value. They have no "you" for a subject. */
export const valueStatements: Parser<Rule[]> = oneOf(
  qualified(byKind),
  phrase`${stated} ${many(phrase`${LIST_SEPARATOR} ${oneOf(stated, gapped)}`(itself))}`((first, rest) => [
    ...first,
    ...rest.flat(),
  ]),
  adjustStatement,
);

const isDie = (found: Formula): boolean =>
  partsOf(found).some((part) => part.kind === "dice" || /\b(?:die|dice|HD)$/i.test(wordsIn(part)));
const operator = oneOf(
  meaning<Arithmetic>("(add~|adding)", "+"),
  meaning<Arithmetic>("(subtract~|subtracting)", "-"),
);
const further = phrase`(,|[,] and [then]|[,] then) ${operator} ${formula}`((...each): Operand => each);

/** A formula told as things to do: "roll your hit die and add 2". */
const calculation = phrase`${ROLL} ${formula} ${many(further)}`((die, rest) =>
  isDie(die) ? chain(die, rest) : undefined,
);

/** A calculation whose result the next sentence names. */
export const calculated: Parser<Rule[]> = qualified(map(calculation, (to): Rule[] => [setTo(undefined, to)]));

/** That sentence: "This is your Grit (minimum 3)". */
export const naming = phrase`(this|that|the result/total) ${IS} ${theName} ${UNIT} ${tail}`(
  (found, terms) => ({ name: found, rules: amend(terms, found) }),
);

const level = oneOf(phrase`level ${count}`(itself), meaning("(1st|first) level", 1));

/** Clauses that set or change a value. */
export const valueClauses: Parser<Rule[]> = oneOf<Rule[]>(
  qualified(
    oneOf<Rule[]>(
      adjustClauses,
      // "Roll 1d6 for Kin" may be on a table, which the rolls' own phrasing allows for.
      phrase`${calculation} ${tail} [,] (to ${FIND}|for) ${theName}`((to, terms, found) =>
        to.kind === "dice" || !namesNumber(found) ? undefined : qualify(set(found, to), terms),
      ),
      phrase`(set~|reset~) ${several(phrase`${names} to ${value}`((all, to) => all.flatMap((each) => set(each, to))))}`(
        itself,
      ),
      phrase`${RECORD} ${theName} (as|, which ${EQUALS}) ${value}`(set),
      phrase`(start~ with|begin~ with|have/has|get~|gain~) ${several(qualified(phrase`[a number of|a/an] ${name} (equal to|of) ${value}`(set)))}`(
        itself,
      ),
      phrase`(${IS}|(start~|begin~) [play] at) ${level}`((n) => set({ label: "Level" }, number(n))),
    ),
  ),
  phrase`(${RECORD} |set) ${theName} (as|to the words) ${name} [on ${YOUR} [character] sheet]`(
    (found, { label }) => [{ kind: "mark", name: found, to: text(literal(label)) }],
  ),
  phrase`mark yourself as ${name}`((found) => [{ kind: "mark", name: found, to: flag(true) }]),
);

const adjective = token(({ kind, word, text }) =>
  kind === "word" && /^[a-z]{3,}(?:[^s]|ss|us)$/.test(word) ? text : undefined,
);

/** "You are lucky". Only a condition makes such words a rule. */
export const markClause: Parser<Rule[]> = phrase`[${YOU}] ${IS} [also] ${adjective}`((label) => [
  { kind: "mark", name: { label }, to: flag(true) },
]);
