// Numbers, dice and names in sums: "10 + half your Grit, rounded down", "the higher of Wit and Will".
import { call, combine, number } from "../../language/formula.ts";
import type { Arithmetic, Formula } from "../../language/model.ts";
import { count } from "../../notes/words/common.ts";
import {
  lazy,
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
import { fact, mention } from "../formula.ts";
import type { Name } from "../model.ts";
import { name, theName } from "./names.ts";
import { itself, LEAST, MOST, OR_SEPARATOR, YOUR } from "./vocabulary.ts";

/** A number with or without its sign. */
export const signed: Parser<number> = oneOf(
  phrase`[+] ${count}`(itself),
  phrase`-/minus ${count}`((n) => -n),
);

const die = token(({ kind, word }) => (kind === "dice" ? word : undefined));
const dice = phrase`[a/an] ${die}`((text): Formula => ({ kind: "dice", dice: text }));

/** Which end of some numbers is meant. */
export const extreme = oneOf(meaning(MOST, "highest" as const), meaning(LEAST, "lowest" as const));
const best = (which: "highest" | "lowest", of: Formula[]): Formula =>
  call(which === "highest" ? "max" : "min", ...of);

/** "The native language of your culture", "your class's hit die". */
export const owned = oneOf<{ name: Name; of: Name }>(
  phrase`[the] ${name} [listed/given/shown] (of|for|from|in|granted/given by) ${YOUR} [chosen] ${name}`(
    (found, of) => ({ name: found, of }),
  ),
  phrase`the ${name} that ${name} (lists|gives) for ${YOUR} ${name}`((found, { link }, of) => ({
    name: { ...found, ...(link && { link }) },
    of,
  })),
  phrase`(${YOUR}|the) ${name} ('s|') ${name}`((of, found) => ({ name: found, of })),
);
export const ownedFact = map(owned, (found) => fact(found.of, found.name));

const rounding = oneOf(
  meaning("[,] (rounded|rounding|round) down", "floor" as const),
  meaning("[,] (rounded|rounding|round) up", "ceil" as const),
);
const functionName = oneOf(...(["min", "max", "floor", "ceil"] as const).map((each) => meaning(each, each)));
const timesOrOver = oneOf(meaning<Arithmetic>("(x|times)", "*"), meaning<Arithmetic>("/", "/"));
const whichever = phrase`[,|{|-] whichever is [the] ${extreme} [}]`(itself);

export const plusOrMinus = oneOf(
  meaning<Arithmetic>("[,] (+|plus)", "+"),
  meaning<Arithmetic>("(-|[,] minus)", "-"),
);

/** What follows the start of a sum or product. */
export type Operand = readonly [Arithmetic, Formula];

const sumOf = (all: readonly Formula[]): Formula => all.reduce((left, right) => combine("+", left, right));

/** A formula with each operand applied in turn. */
export const chain = (first: Formula, rest: readonly Operand[]): Formula =>
  rest.reduce((left, [operator, right]) => combine(operator, left, right), first);

/** Whether a part of a formula is a score's modifier, by its name. */
export const isModifier = (of: Formula): boolean =>
  of.kind === "name" && / (?:mod|modifier|bonus)$/i.test(of.label);

/** Matches nothing, anywhere but at a range such as "10-15", which is no sum. */
const noRange: Parser<true> = ({ tokens }, at) => {
  const [low, dash, high] = tokens.slice(at, at + 3);
  const isRange = dash?.word === "-" && low?.end === dash.start && Number(low.word) < Number(high?.word);
  return isRange ? [] : [{ value: true, next: at }];
};

/** A parser of arithmetic, in symbols or in words, which also takes some more `atoms` and `addends`. */
export function arithmetic(atoms: Parser<Formula>[] = [], addends: Parser<Operand>[] = []): Parser<Formula> {
  const inner: Parser<Formula> = lazy(() => whole);
  const operand: Parser<Formula> = lazy(() => atom);
  const several = (between: string): Parser<Formula[]> =>
    map(separated(operand, between), (all) => (all.length > 1 ? all : undefined));
  const atom = oneOf<Formula>(
    dice,
    map(signed, number),
    phrase`{ ${inner} }`(itself),
    ...atoms,
    phrase`${functionName} { ${separated(inner, ",")} }`((which, of) => call(which, ...of)),
    phrase`half [of] ${operand} ${optional(rounding)}`((of, round) => {
      const half = combine("/", of, number(2));
      return round ? call(round, half) : half;
    }),
    phrase`(twice|double) ${operand}`((of) => combine("*", number(2), of)),
    phrase`[the] average of ${several("(,|[,] and)")}`((all) => combine("/", sumOf(all), number(all.length))),
    phrase`[the] ${extreme} of ${several(`([,] and|${OR_SEPARATOR})`)}`(best),
    ownedFact,
    phrase`the bonus of [the|your] ${name}`((of) => mention({ ...of, label: `${of.label} bonus` })),
    map(theName, mention),
  );
  const term = oneOf(
    // In "10 + Con mod or Will mod, whichever is higher" the choice is between the two like terms.
    phrase`${atom} or ${atom} ${whichever}`((a, b, which) =>
      isModifier(a) && isModifier(b) ? best(which, [a, b]) : undefined,
    ),
    phrase`${atom} ${many(phrase`${timesOrOver} ${atom}`((...each): Operand => each))}`(chain),
  );
  const addend = oneOf(
    ...addends,
    phrase`${plusOrMinus} ${term}`((...each): Operand => each),
  );
  const sum = oneOf(phrase`${noRange} ${term} ${many(addend)}`((_, first, rest) => chain(first, rest)));
  const whole = oneOf(
    // In "12 + Dex modifier (max 2)" the sum is above the cap to begin with, so the cap is on the modifier.
    phrase`${count} (+|plus) ${atom} { max/maximum [of] ${signed} }`((base, added, cap) =>
      isModifier(added) && cap < base
        ? combine("+", number(base), call("min", added, number(cap)))
        : undefined,
    ),
    sum,
    phrase`${atom} or ${atom} ${whichever}`((a, b, which) => best(which, [a, b])),
  );
  return whole;
}
