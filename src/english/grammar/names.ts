import { nameId } from "../../notes/names.ts";
import { blurb, MEASURES } from "../../notes/words/common.ts";
import {
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  token,
  tokensWhile,
} from "../../notes/words/parser.ts";
import { hasWord, spell, type Token } from "../../notes/words/tokens.ts";
import type { Name } from "../model.ts";
import {
  itself,
  LIST_SEPARATOR,
  NEVER_IN_A_NAME,
  OR_SEPARATOR,
  PARTS_OF_A_RULE,
  RULE_VERBS,
  SCORE_WORDS,
  THE,
} from "./vocabulary.ts";

const MAX_NAME_WORDS = 5;
const JOINING = ["of", "the"];
// Adverbs such as "randomly", but not "family", "ally" or "holy".
const ADVERB = /^(?!(?:family|elderly|assembly|anomaly|supply|knightly|priestly|unholy)$|.{2,3}ly$).+ly$/;

export const isCapital = ({ text }: Token): boolean => /^\p{Lu}/u.test(text);

function fitsName(here: Token, first: Token | undefined): boolean {
  // With a capital, a modal verb is a noun.
  if (/^(?:Might|May|Can|Must)$/.test(here.text) && (here !== first || here.text === "Might")) return true;
  if (here.kind !== "word" || NEVER_IN_A_NAME.has(here.word) || /^(?!1st)\d/.test(here.word)) return false;
  const isProper = isCapital(here) && here !== first;
  return isProper || !(RULE_VERBS.has(here.word) || ADVERB.test(here.word));
}

/** A name from its tokens, with the link that any of them is in. */
export function nameOf(tokens: readonly Token[]): Name {
  const link = tokens.find((each) => each.link)?.link;
  return { label: spell(tokens), ...(link && { link }) };
}

const unquoted: Parser<Name> = ({ tokens }, at) => {
  const matches = [];
  const fits = (here: Token): boolean => fitsName(here, tokens[0]);
  for (let next = at + 1; next <= Math.min(tokens.length, at + MAX_NAME_WORDS); next++) {
    const run = tokens.slice(at, next);
    const last = run.at(-1);
    // "Free City of Vell" is one name, and so is "Misc Items A".
    const isTitle = run.every((here) => (isCapital(here) && fits(here)) || JOINING.includes(here.word));
    const isLettered = next > at + 1 && last?.text === "A" && run.slice(0, -1).every(fits);
    if (!last || !(run.every(fits) || isLettered || (isTitle && run[0] && fits(run[0])))) break;
    if ((fits(last) && !/^(?:starting|initial)$/.test(last.word)) || isLettered)
      matches.unshift({ value: nameOf(run), next });
  }
  return matches;
};

const wholeLink: Parser<Name> = ({ tokens }, at) => {
  const link = tokens[at]?.link;
  if (!link || tokens[at - 1]?.link === link) return [];
  let next = at;
  while (tokens[next]?.link === link) next++;
  const run = tokens.slice(at, next);
  // A link of ordinary name words is read as `unquoted`.
  const isPlain = run.length <= MAX_NAME_WORDS && run.every((here) => fitsName(here, tokens[0]));
  return isPlain ? [] : [{ value: nameOf(run), next }];
};

const quoted = phrase`" ${tokensWhile(({ word }) => word !== '"')} "`(nameOf);

const bare = oneOf(unquoted, wholeLink, quoted);

/** Whether `short` could stand for `label`: "AC" for Armour Class, "Str" for Strength, "sp" for silver pieces. */
export function abbreviates(short: string, label: string): boolean {
  const letters = short.toLowerCase().replace(/^xp$/, "exp");
  const rest = [...letters.slice(1)].map((letter) => `.*${letter}`).join("");
  return (
    /^\p{L}{2,5}$/u.test(letters) &&
    new RegExp(`(?:^| )${letters[0] ?? ""}${rest}`, "u").test(label.toLowerCase())
  );
}

const alias = phrase`{ ${token(({ kind, text }) => (kind === "word" ? text : undefined))} }`(itself);

/** A name of a few words, a link or anything in quotes, with its short form if it gives one. */
export const name: Parser<Name> = oneOf(
  phrase`${bare} ${optional(alias)}`((found, short) => {
    if (short === undefined) return found;
    return abbreviates(short, found.label) ? { ...found, alias: short } : undefined;
  }),
);

/** A name after "your", "the" or the like. */
export const theName = oneOf(phrase`${THE} ${name}`(itself));

export const names = oneOf(separated(theName, LIST_SEPARATOR));
export const alternatives = oneOf(separated(theName, OR_SEPARATOR));

/** The last word of a name, in the singular. */
export const lastWord = ({ label }: Name): string => nameId(label).split(" ").at(-1) ?? "";

/** Whether a name says that it is a quantity, as "Hit Points" and "gold" do. */
export const isMeasure = (found: Name): boolean =>
  !!found.alias || MEASURES.has(lastWord(found)) || /^(?:max|maximum|total) /i.test(found.label);

// Which case of a number it is, or what the number is spent on: "Base", "Unarmoured", "further purchases".
const NO_NUMBER =
  /^(?:base(?:line)?|default|standard|normal|(?:un)?(?:armou?r|train|encumber)ed)$|\b(?:equipment|gear|purchases)$/i;

/** Whether a name can be that of a character's number. */
export const namesNumber = ({ label }: Name): boolean =>
  !NO_NUMBER.test(label) && !PARTS_OF_A_RULE.has(nameId(label));

const BEFORE_SCORES = /^(?:main|core|basic|primary|starting|character|base)$/;

/** Whether a name is a general word for scores, as "attributes" and "ability scores" are. */
export const isScoreWord = ({ label }: Name): boolean =>
  nameId(label)
    .split(" ")
    .every((word, i, all) => SCORE_WORDS.has(word) || (i < all.length - 1 && BEFORE_SCORES.test(word)));

const GLOSS = "(,/- (which|how|a measure of|as a reward|to reflect/represent|reflecting/representing))";
const MAY_CHANGE =
  /^(?:appl(?:y|ies)|against|veto|counts?|lowers|raises|changes|halves|doubles|becomes|replaces|varies|depends|makes|lets|allows|costs?|requires?|free|extra|additional|cannot)$/;

/** A remark on what a value is for: ", which you spend on tricks". */
export const gloss: Parser<true> = phrase`${GLOSS} ${blurb}`(
  (tokens) => !hasWord(tokens, MAY_CHANGE) || undefined,
);

/** One of what a plural name is a list of: Classes gives Class. */
export const singular = (found: Name): Name => ({
  ...found,
  label: found.label
    .replace(/ies$/, "y")
    .replace(/IES$/, "Y")
    .replace(/(ss|x|ch)es$/i, "$1")
    .replace(/([^su])s$/i, "$1"),
});

/** "Two bonus languages" are more of the Languages. */
export const listName = (found: Name): Name => ({
  ...found,
  label: found.label.replace(/^(?:bonus|extra|additional|further|other|more) (?=.)/i, ""),
});
