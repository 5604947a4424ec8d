// What is bought, and with what: "any non-career skill", "ranks in your abilities", "power points".
import { combine, number } from "../../language/formula.ts";
import { nameId } from "../../notes/names.ts";
import { count, wordSet } from "../../notes/words/common.ts";
import { map, meaning, oneOf, optional, type Parser, phrase, separated } from "../../notes/words/parser.ts";
import { gistOf, isSame, mention } from "../formula.ts";
import type { Name } from "../model.ts";
import type { Goods, LimitRule, OfferRule, PerkRule } from "../spend/model.ts";
import { formula } from "./formulas.ts";
import { name, theName } from "./names.ts";
import { THE, YOU, YOUR } from "./vocabulary.ts";

/** A piece of an offer. The pieces come in any order. */
export interface Piece extends Omit<OfferRule, "kind" | "source"> {
  /** How many ranks the price buys. */
  readonly per?: number;
  /** The score that is had for nothing. */
  readonly over?: number;
  /** The price is paid to the character. */
  readonly refund?: true;
  /** The goods as a price names them again: the "skill ranks" of "1 point per 4 skill ranks". */
  readonly unit?: readonly Goods[];
  /** The goods are spoken of one at a time: "a talent". */
  readonly isOne?: boolean;
  /** Other rules that the sentence gives about these goods. */
  readonly also?: readonly (LimitRule | PerkRule)[];
}

const agree = (a: unknown, b: unknown, field: string): boolean =>
  field === "price" ? isSame(a, b) : nameId(gistOf(a)) === nameId(gistOf(b));

/** Some pieces as one, unless two of them disagree. */
export function merge(...pieces: readonly (Piece | undefined)[]): Piece | undefined {
  const whole: Record<string, unknown> = {};
  for (const { also, ...fields } of pieces.filter((each) => !!each))
    for (const [field, value] of Object.entries(fields))
      if (value !== undefined && (whole[field] ??= value) !== value && !agree(whole[field], value, field))
        return undefined;
  return { ...whole, also: pieces.flatMap((each) => each?.also ?? []) };
}

export const RANKED: Piece = { form: "ranked" };
export const RANK = "(rank~|dot~|level~|point~)";

/** The same parser, without the readings that repeat an earlier one. */
export const distinct = <T>(parser: Parser<T>): Parser<T> =>
  oneOf<T>((input, at) => {
    const all = parser(input, at);
    return all.length < 2 ? all : [...new Map(all.map((match) => [JSON.stringify(match), match])).values()];
  });

const NEVER_BOUGHT = wordSet(`
  cost costs costing price prices priced pay pays paying buy buys buying bought purchase purchases purchasing
  purchased spend spends spending spent distribute distributed divide split spread invest raising raised increasing
  improving improve learn learning taking additional extra further new second free listed single remaining leftover
  unspent exceed reach go total worth limited capped want like wish apiece back provided observing beyond past own
  available outside left greater whatever anything work works budget pool`);

/** A name without the words that say how it is bought. */
export const noun: Parser<Name> = oneOf(
  map(name, (found) => {
    const all = found.label.toLowerCase().split(" ");
    const isOther =
      all.some((word) => NEVER_BOUGHT.has(word)) || /^(?:character|hero|pc)s?$|^\d/.test(all.join());
    return found.link || !isOther ? found : undefined;
  }),
);

export const paidWith = map(noun, (currency): Piece => ({ currency }));

/** "Your remaining gold". */
export const purse: Parser<Piece> = oneOf(
  phrase`[any of|some of|any] ${THE} [these/those/this] [remaining/leftover/unspent] ${paidWith}`(
    (found) => found,
  ),
);

/** "27 points", "15 points per power level". */
export const funds: Parser<Piece> = oneOf<Piece>(
  phrase`${formula} [free/bonus] ${noun}`((total, currency) =>
    total.kind === "name" || total.kind === "field" ? undefined : { funds: total, currency },
  ),
  phrase`${count} ${noun} (per|for each/every) ${theName}`((each, currency, by) => ({
    funds: combine("*", number(each), mention(by)),
    currency,
  })),
);

// "Your class's skill list", "a career talent tree you have".
const holder = oneOf(
  phrase`${YOUR} ${noun} ${optional(phrase`('s|') ${optional(noun)}`(() => true))} [list~|tree~]`((of) => of),
  phrase`(a/an/any) ${noun} [list~|tree~] [that] ${YOU} have/has`((of) => of),
);
const whose = phrase`(of|from|in|on) ${holder}`((of): Partial<Goods> => ({ of }));

const FURTHER = "(additional|extra|further|new|second|more)";
const WHOSE = YOUR.replace("/its", "");

/** Stands for the owner in "its skills", until the sentence's subject takes its place. */
export const ITS: Name = { label: "its" };

const determiner = oneOf(
  meaning(`(a/an [single]|one|each|every|any one|(one/each/any of) (${WHOSE}|the/these/those))`, true),
  meaning(`[any/all/some|all of] [${WHOSE}|the/these/those]`, false),
);
const modifier = oneOf<Partial<Goods>>(
  meaning(FURTHER, { further: true }),
  meaning("other", { outside: true }),
);
const many = (...all: Goods[]): Piece => ({ goods: all, isOne: false });

const kind = oneOf<Piece>(
  // "Attack or defense bonus" is two bonuses.
  phrase`${THE} ${noun} (and|or|/) [${YOUR}] ${noun} (bonus|bonuses)`((...both) =>
    both.some(({ label }) => /bonus/i.test(label))
      ? undefined
      : many(...both.map(({ label }) => ({ name: { label: `${label} bonus` } }))),
  ),
  phrase`${determiner} ${optional(modifier)} ${noun} ${optional(whose)}`((isOne, more, found, limit) => ({
    goods: [{ name: found, ...more, ...limit }],
    isOne,
  })),
  phrase`(${WHOSE}|the) ${count} ${noun}`((_, found) => many({ name: found })),
  phrase`its ${optional(count)} ${noun}`((_, found) => many({ name: found, of: ITS })),
  phrase`another ${noun}`((found) => ({ goods: [{ name: found, further: true }], isOne: true })),
  phrase`${YOUR} ${noun} ('s|') ${noun}`((of, found) => many({ name: found, of })),
);

/** One or more kinds of goods. */
export const kinds: Parser<Piece> = distinct(
  map(separated(kind, "(,|[,] (and|or|and / or))"), (all) => ({
    goods: all.flatMap(({ goods = [] }) => goods),
    isOne: all.every(({ isOne }) => isOne),
  })),
);

const RANKS_IN = `[${FURTHER}] (${RANK}|increase~|+ 1) (in|of|to|on)`;

/** Goods, or ranks in them. */
export const goods: Parser<Piece> = distinct(
  oneOf<Piece>(
    phrase`(a/an/each/every/one) ${RANKS_IN} ${kinds}`((found) => ({ ...found, ...RANKED, isOne: true })),
    phrase`[the] ${RANKS_IN} ${kinds}`((found) => ({ ...found, ...RANKED })),
    kinds,
  ),
);
