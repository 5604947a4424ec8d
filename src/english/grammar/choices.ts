// "Choose your class: A, B or C", "Pick languages equal to your Int modifier", "Name your character".
import { blurb, count } from "../../notes/words/common.ts";
import {
  many,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  tokensWhile,
} from "../../notes/words/parser.ts";
import { wordsOf } from "../../notes/words/tokens.ts";
import { literal } from "../formula.ts";
import type { Name, Rule, Terms } from "../model.ts";
import { diceFormula, formula } from "./formulas.ts";
import { alternatives, name, theName } from "./names.ts";
import { amend, attached, tail } from "./qualifiers.ts";
import { about, counted, picksOf, type Piece, source, subjects } from "./rolls.ts";
import { CHANGES, CHARACTER, CHOOSE, GM, THE, YOU, YOUR } from "./vocabulary.ts";

const CHOICE: Piece = { terms: { method: "choice" } };
const options = map(alternatives, (all): Terms | undefined =>
  all.length > 1 ? { options: all } : undefined,
);

const piece: Parser<Piece> = oneOf<Piece>(
  phrase`(:|-|[,] either|[:] (from|between|among) [these|the following] [:]) ${options}`((terms) => ({
    terms,
  })),
  phrase`{ ${options} }`((terms) => ({ terms })),
  phrase`(from|on|in) ${source}`((terms) => ({ terms })),
  phrase`(equal to|up to) ${formula}`((n) => ({ terms: { count: n } })),
  map(attached, (terms) => ({ terms })),
  meaning(`(below|for ${THE} ${CHARACTER}|of ${YOUR} choice|to play)`, {}),
  phrase`(appropriate|suitable) ${blurb}`(() => ({})),
);
const pieces = many(piece);

const chosen = oneOf<Piece>(
  phrase`[a number of] ${subjects}`((all) => ({ subjects: all })),
  phrase`which ${name} ${YOU} (follow~|are|is|want~|belong~ to)`(about),
  phrase`${count} [of (the following|these)]`((n) => ({
    terms: { table: true, ...(n > 1 && counted(n)) },
  })),
);

const choosing = oneOf<Rule[]>(
  meaning(`(${CHOOSE}|determine) (another|a different) ${CHARACTER}`, [
    { kind: "pick", terms: { method: "choice", from: { label: "other characters" } } },
  ]),
  // "One feat or item from your options" also takes whatever no other pick is for.
  phrase`${CHOOSE} (one|a/an) ${name} or ${name} from ${source}`((found, _, terms) =>
    picksOf(CHOICE, about(found, terms), { terms: { others: true } }),
  ),
  meaning(`(name~ ${THE} [new] ${CHARACTER}|give~ ${THE} ${CHARACTER} a name)`, [
    { kind: "pick", name: { label: "Name" }, terms: { method: "choice" } },
  ]),
  phrase`${CHOOSE} ${chosen} ${pieces} to be ${blurb} in`((what, rest) => picksOf(CHOICE, what, ...rest)),
  phrase`${CHOOSE} ${optional(chosen)} ${pieces}`((what, rest) =>
    what || rest.length > 0 ? picksOf(CHOICE, what, ...rest) : undefined,
  ),
  // The floor is on what may be chosen, and the dice are the other way to get it.
  phrase`${CHOOSE} ${theName} ${tail} [,] or roll ${diceFormula} [for a random] ${optional(name)}`(
    (found, terms, die) => picksOf(about(found, terms), { terms: { method: "either", die } }),
  ),
  // What the game master settles is asked of the player.
  phrase`${GM} (set~|choose~|decide~) ${theName} [for the (series|campaign|game)]`((found) =>
    picksOf(CHOICE, about(found)),
  ),
);

/** "Pick another ancestry as your adopted ancestry": the first says where from, and the second names it. */
const renamed = ([only, other]: Rule[], found: Name): Rule[] | undefined =>
  only?.kind === "pick" && !other
    ? [{ ...only, name: found, terms: { ...(only.name && { from: only.name }), ...only.terms } }]
    : undefined;

/** Clauses that leave something to the player's choice. */
export const choiceClauses: Parser<Rule[]> = oneOf(
  choosing,
  phrase`${choosing} (as|to be) ${theName}`(renamed),
);

/** Clauses that only make sense after "you may". */
export const offerClauses: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`(choose to be|be) [a/an] ${name} [${CHARACTER}] [instead]`((found) => [
    { kind: "ask", answer: "flag", name: found, prompt: `Be ${literal(found.label)}?` },
  ]),
  // "Choose one rare language as a bonus language" opens a kind of entry in a pick made before.
  phrase`${CHOOSE} ${count} ${name} as [one of] ${theName}`((n, kind, target) =>
    amend({ limit: { kind, count: n } }, target),
  ),
);

/** Sentences about a limit on a pick. */
export const limitClauses: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`[only|at most|up to] ${count} of ${theName} may/can be [a/an] ${name}`((n, target, kind) =>
    amend({ limit: { kind, count: n } }, target),
  ),
  phrase`${name} that are not ${name} are allowed`((target) => amend({}, target)),
  phrase`${name} that are not ${name} are (excluded|not allowed)`((target, only) => amend({ only }, target)),
  // A limit counts picks alone, so what a character has from the start is free of it.
  map(
    tokensWhile(({ kind, word }) => (kind === "word" && !CHANGES.has(word)) || word === ",", 60),
    (tokens) =>
      /\b(?:native|already)\b.* not count (?:towards?|against) \w+ (?:limit|maximum)\b/.test(wordsOf(tokens))
        ? amend({})
        : undefined,
  ),
);
