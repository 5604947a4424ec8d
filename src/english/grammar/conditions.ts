// "If you are a dwarf or an elf", "if your Int is 16 or higher", "(wood elf only)".
import { allOf, anyOf, combine, IT, not, number } from "../../language/formula.ts";
import type { Comparison, Formula } from "../../language/model.ts";
import {
  lazy,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
} from "../../notes/words/parser.ts";
import { CHOSEN, has, is, isComparison, mention } from "../formula.ts";
import type { Name } from "../model.ts";
import { arithmetic, signed } from "./arithmetic.ts";
import { method } from "./methods.ts";
import { lastWord, name, theName } from "./names.ts";
import { CARRIED, CHARACTER, IS, itself, OR_SEPARATOR, YOU, YOUR } from "./vocabulary.ts";

const quantity = arithmetic();
const measured = map(quantity, (left) => (left.kind === "number" ? undefined : left));

// A method is no result: "16 for a random age" is not a condition.
const NO_RESULT =
  /^(?:random|manual|gm|dm|referee|game ?master|narrator|optional)\b|(?:^| )(?:characters?|pcs?|players?)$/i;
const oneResult = phrase`${theName} [${CHARACTER}]`((result) =>
  NO_RESULT.test(result.label) ? undefined : result,
);
const isAny = (all: Name[], of?: Name): Formula => anyOf(all.map((result) => is(result, of)));
const either = oneOf(separated(oneResult, OR_SEPARATOR));

/** "Dwarves, gnomes and halflings": in a list of those whom something is for, "and" means any of them. */
export const kinds: Parser<Formula> = oneOf(
  map(separated(oneResult, `(${OR_SEPARATOR}|[,] and)`), (all) => isAny(all)),
);

type Test = (left: Formula) => Formula;
const test =
  (comparison: Comparison, right: Formula): Test =>
  (left) =>
    combine(comparison, left, right);

const relation = oneOf(
  meaning<Comparison>("(>=|at least)", ">="),
  meaning<Comparison>("(<=|at most)", "<="),
  meaning<Comparison>("(>|over|above|greater/higher/more than)", ">"),
  meaning<Comparison>("(<|under|below|less/lower/fewer than)", "<"),
  meaning<Comparison>("(=|exactly|equal to)", "="),
);

/** "16 or higher", "at least 3", "-2 or -3". */
const threshold = oneOf<Test>(
  phrase`${signed} (or higher/more/greater/above/over|+)`((n) => test(">=", number(n))),
  phrase`${signed} or lower/less/fewer/below/under`((n) => test("<=", number(n))),
  phrase`${relation} ${quantity}`(test),
  map(separated(signed, "(,|[,] or)"), (all) => (left) => anyOf(all.map((n) => test("=", number(n))(left)))),
);

const howMany = oneOf(threshold, meaning("no", test("=", number(0))));
const HAVE = "(have/has|carry~|own~|wear~|wield~|is/are (carrying/wearing/wielding))";

// With no verb, a name is a result, unless it is plainly something to carry: "+1 if shield".
const carried = map(theName, (thing): Formula | undefined =>
  CARRIED.has(lastWord(thing)) ? has(thing) : undefined,
);

const simple = oneOf<Formula>(
  method,
  phrase`${YOU} (${IS}|is/are playing|roll~|rolled|chose|choose~|picked) [from] ${either}`((all) =>
    isAny(all),
  ),
  phrase`${YOU} ${IS} not ${either}`((all) => not(isAny(all))),
  phrase`(${YOUR}|the) ${name} ${IS} ${either}`((of, all) => isAny(all, of)),
  phrase`${measured} [${IS}] ${threshold}`((left, holds) => holds(left)),
  phrase`[it ${IS}] ${threshold}`((holds) => holds(IT)),
  phrase`${YOU} (have/has/had|grew up with) ${howMany} ${name}`((holds, of) => {
    const found = holds(mention(of));
    // "If you have 13 Dex" may mean exactly 13, or 13 and up.
    const isExact = isComparison(found) && found.operator === "=";
    return isExact && found.right.kind === "number" && found.right.number > 2 ? undefined : found;
  }),
  phrase`${YOU} ${HAVE} ${theName}`((thing) => has(thing)),
  phrase`${YOU} (select~|choose~|take~|pick~) (it|this) ${optional(name)} ${optional(phrase`(instead of|as) ${theName}`(() => true))}`(
    () => CHOSEN,
  ),
);

const inner: Parser<Formula> = lazy(() => condition);
const part = oneOf(
  carried,
  map(either, (all) => isAny(all)),
  simple,
  phrase`not { ${inner} }`(not),
  phrase`{ ${inner} }`(itself),
);

/** What follows "if". Mixing "and" with "or" needs brackets. */
export const condition: Parser<Formula> = oneOf(
  map(separated(part, "and"), allOf),
  map(separated(part, "or"), (all) => (all.length > 1 ? anyOf(all) : undefined)),
);

/** A condition in a word or two, as in "(manual)", "for elves" or "Int 13+". */
export const labelCondition: Parser<Formula> = oneOf<Formula>(
  method,
  carried,
  kinds,
  phrase`${measured} [of] ${threshold}`((left, holds) => holds(left)),
);

/** Those whom a sentence is about: "Elves", "an old character". */
export const whoever: Parser<Formula> = oneOf(method, phrase`[all/every/each] ${kinds}`(itself));

/** What closes a row to some characters: "(wood elf only)", "only for dwarves", "requires Int 13+". */
export const restriction: Parser<Formula> = oneOf(
  phrase`[for] ${labelCondition} only`(itself),
  phrase`(only [for]|(open|available) only to|only (open|available) to|restricted to|must be|requires) ${labelCondition}`(
    itself,
  ),
  phrase`(not [for]|no|except|closed to|not (open|available) to) ${kinds}`(not),
);
