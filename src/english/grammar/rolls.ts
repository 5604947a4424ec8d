// "Roll 1d100 for Race", "Roll on [[Omens]]", "Roll or choose a trait". Binding decides whether a table is meant.
import { number } from "../../language/formula.ts";
import { blurb, count, FIND } from "../../notes/words/common.ts";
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
import type { Name, Rule, Terms } from "../model.ts";
import { joinTerms } from "../terms.ts";
import { diceFormula } from "./formulas.ts";
import { lastWord, name, names, theName } from "./names.ts";
import { attached, times } from "./qualifiers.ts";
import { CHARACTER, CHOOSE, IS, itself, LIST_SEPARATOR, ROLL, THE, UNIT, YOU, YOUR } from "./vocabulary.ts";

/** Something that is picked, with what the sentence says of it alone. */
export interface Subject {
  readonly name?: Name;
  readonly terms: Terms;
}

/** A piece of a roll or choice. The pieces come in any order. */
export interface Piece {
  readonly subjects?: readonly Subject[];
  readonly terms?: Terms;
}

/** The terms for `n` results. One needs no count. */
export const counted = (n: number): Terms => (n === 1 ? {} : { count: number(n) });

const subjectOf = (found: Name, terms: Terms = {}): Subject => ({ name: found, terms });

/** The piece that names the one thing that is picked. */
export const about = (found: Name, terms?: Terms): Piece => ({ subjects: [subjectOf(found, terms)] });

const subject = oneOf<Subject>(
  phrase`${theName} { ${diceFormula} }`((found, die) => subjectOf(found, { die })),
  phrase`(a/an) [random/specific] ${name}`((found) => subjectOf(found, { table: true })),
  phrase`(another|a different) ${name}`((found) => subjectOf(found, { distinct: true })),
  phrase`[the rest of|the number of] ${THE} [first and last] ${name}`(subjectOf),
  phrase`${count} [more/different] ${name}`((n, found) => subjectOf(found, { table: true, ...counted(n) })),
);

/** "Your background, traits and age (2d20+10)". */
export const subjects: Parser<Subject[]> = oneOf(
  phrase`${separated(subject, LIST_SEPARATOR)} ${optional(phrase`{ ${names} [,] etc [.] }`(() => true))} [[,] and (other such|related) (details|items)]`(
    itself,
  ),
  phrase`${subject} , (such as|including) ${names}`((_, all) => all.map((found) => subjectOf(found))),
);

const TABLE = "(table|chart|list)";
const TABLES = "(tables|charts|lists)";

/** Where the entries are: "the table below", "[[Omens]]", "each of the Gear tables". */
export const source: Parser<Terms> = oneOf<Terms>(
  meaning(
    `(the (following|next|first|second|available) ${TABLE}|the/this ${TABLE} [below|above]|the following|the (available list|options below)|below)`,
    { table: true },
  ),
  meaning(`([each of] (the following ${TABLES}|the/these ${TABLES} [below])|each ${TABLE} [below])`, {
    table: true,
    each: true,
  }),
  phrase`[each of] the ${name} ${TABLES} [below]`((from) => ({ from, table: true, each: true })),
  phrase`[the|${YOUR}|their respective] ${name} [${TABLE}] [below]`((from) => ({ from, table: true })),
);

const AIM = `to [randomly] ${FIND}`;

const purpose: Parser<Piece> = oneOf<Piece>(
  phrase`(for|${AIM}) ${subjects}`((all) => ({ subjects: all })),
  phrase`${AIM} (how many/much|the number/amount of) ${name} ${optional(blurb)}`((found) => about(found)),
  meaning(`(${AIM} (whether|if|which) [${YOU} ${IS} [a/an]]|for (one more|another))`, {
    terms: { table: true },
  }),
  // Whatever else it is for, the table gives the name.
  phrase`${AIM} (the|what|where|who|which|how|why) ${blurb}`(() => ({ terms: { table: true } })),
);

const piece: Parser<Piece> = oneOf<Piece>(
  phrase`[,] ${purpose}`(itself),
  phrase`[,] (on|from|using|and consult~) ${source}`((terms) => ({ terms })),
  map(attached, (terms) => ({ terms })),
  map(times, (n) => ({ terms: counted(n) })),
  meaning(`(here|below|too|as well|for ${YOUR} ${CHARACTER})`, {}),
  phrase`to complete ${blurb}`(() => ({})),
);

/** One pick for each subject, or a nameless one. Nothing, if the pieces disagree. */
export function picksOf(...pieces: readonly (Piece | undefined)[]): Rule[] | undefined {
  const [listed = [{ terms: {} }], ...more] = pieces.flatMap((each) =>
    each?.subjects ? [each.subjects] : [],
  );
  if (more.length > 0 || listed.some((each) => /^character$/i.test(each.name?.label ?? ""))) return undefined;
  // What "each of the Gear tables" is for only describes those tables.
  const isEach = listed.length > 1 && pieces.some((each) => each?.terms?.each && each.terms.from);
  const all: readonly Subject[] = isEach ? [{ terms: {} }] : listed;
  const rules: Rule[] = [];
  for (const each of all) {
    const terms = joinTerms(...pieces.map((part) => part?.terms), each.terms);
    // In "a kin from Kin and a trade from Trades", Kin and "a trade" are no options.
    if (!terms || (terms.options && terms.from)) return undefined;
    rules.push({ kind: "pick", ...(each.name && { name: each.name }), terms });
  }
  return rules;
}

const OR_CHOOSE = `(${CHOOSE}|create|invent)`;
const verb = oneOf<Terms>(
  meaning(
    `[either [,]] (${ROLL} [for] [, ${OR_CHOOSE}] [,] (or|/) ${OR_CHOOSE}|${OR_CHOOSE} (or|/) ${ROLL})`,
    { method: "either" },
  ),
  meaning(`[either [,]] ${ROLL}`, { method: "dice" }),
);
const object = oneOf<Piece>(
  phrase`${diceFormula} ${UNIT}`((die) => ({ terms: { die } })),
  map(subjects, (all) => ({ subjects: all })),
);
const pieces = many(piece);
const orPick =
  phrase`[,] or ${CHOOSE} [one] ${optional(subject)} [below|from the [available] (options|list|table) [below]]`(
    (chosen) => ({ chosen: chosen?.name }),
  );
const roll = phrase`${verb} ${optional(object)} ${pieces} ${optional(orPick)}`(
  (terms, what, rest, instead) => {
    const all: (Piece | undefined)[] = [{ terms }, what, ...rest];
    if (!what && rest.length === 0) return undefined;
    if (!instead) return all;
    // After an amount, "or choose a kit" is another way to go, and no way to pick that amount.
    const isAmount = all.some((each) => each?.terms?.die && each.terms.die.kind !== "dice");
    const rolled = all.flatMap((each) => each?.subjects ?? []).flatMap(({ name }) => name ?? []);
    const isOther = instead.chosen && !rolled.map(lastWord).includes(lastWord(instead.chosen));
    return isAmount && isOther ? undefined : [...all, { terms: { method: "either" } } as const];
  },
);

/** Clauses that roll for something. */
export const rollClauses: Parser<Rule[]> = oneOf<Rule[]>(
  map(roll, (all) => picksOf(...all)),
  phrase`${purpose} , [${YOU}] ${roll}`((why, all) => picksOf(why, ...all)),
  phrase`${FIND} ${subjects} by ${roll}`((all, rest) => picksOf({ subjects: all }, ...rest)),
  phrase`randomly (determine~|${CHOOSE}) ${subjects} ${pieces}`((all, rest) =>
    picksOf({ subjects: all, terms: { method: "random" } }, ...rest),
  ),
  phrase`(determine~|generate~) ${subjects} [of ${THE} ${CHARACTER}] ${pieces}`((all, rest) =>
    picksOf({ subjects: all, terms: { method: "either", table: true } }, ...rest),
  ),
  phrase`(reroll|roll again) on this table [,] [{] with/using a/the modifier for/of (${YOUR}|the [new]) ${name} [, if applicable] [}] ${optional(purpose)}`(
    (using) => [{ kind: "again", using }],
  ),
  phrase`roll again as that ${name}`((using) => [{ kind: "again", using }]),
);
