// Lists of things in free text: "a torch, a bedroll and rations (5 days)".
import type { Parser } from "../../notes/words/parser.ts";
import { hasWord, type Token, wordsOf } from "../../notes/words/tokens.ts";
import type { Thing } from "../model.ts";
import { nameOf } from "./names.ts";
import { NEVER_FIRST, NEVER_IN_A_THING, OPEN_ENDED } from "./vocabulary.ts";

const MAX_WORDS = 12;
const MAX_OPEN_WORDS = 30;
const FOR_SOME = /\( (?:optional|.* only|(?:not|only) for .*) \)/;
// "Thieves with 6" and "2 to Grit" are halves of a clause, and "special abilities" or "ability modifier" is no thing.
const FRAGMENT =
  /(?: (?:with|to|of|from|for|in)|with \d+|special abilities|of the following|listed|modifiers?)$|^(?:extra|additional|another) \d|^\d+ to |\(\s?\d+ (?:for|if) /;

/** The tokens that are outside brackets, or nothing if the brackets do not match. */
function outsideBrackets(tokens: readonly Token[]): Token[] | undefined {
  let depth = 0;
  const outside = tokens.filter(({ word }) => {
    if (word === ")") return depth-- < 0;
    if (word === "(") depth++;
    return depth === 0;
  });
  return depth === 0 ? outside : undefined;
}

/** Whether some words only remark on the thing before them: "a blade, probably an heirloom". */
export const isRemark = (words: string): boolean =>
  /^(?:\w+ly (?:an?|the|your|their)|perhaps|maybe) /i.test(words);

const isLower = ({ text }: Token): boolean => text === text.toLowerCase();

/** The thing that these tokens name, without its article, unless they may say more than that. */
function thingOf(tokens: readonly Token[]): Thing | undefined {
  const own =
    tokens.length > 1 && ["a", "an", "the"].includes(tokens[0]?.word ?? "") ? tokens.slice(1) : tokens;
  const outside = outsideBrackets(own);
  const [first] = own;
  if (!first || !outside?.some(({ kind }) => kind === "word") || NEVER_FIRST.has(first.word))
    return undefined;
  const isOpen =
    outside.some((here) => OPEN_ENDED.has(here.word) && isLower(here)) || hasWord(own, /^(?:such|suits)$/);
  const saysMore = outside.some(
    (here) =>
      here.kind === "dice" ||
      (NEVER_IN_A_THING.has(here.word) && !here.link) ||
      (!isOpen && here.word === ","),
  );
  const words = wordsOf(own);
  const isOwned =
    !isOpen && outside.some(({ word }, i) => /^(?:your|their)$/.test(word) && outside[i - 1]?.word !== "of");
  const isTooLong = outside.length > (isOpen ? MAX_OPEN_WORDS : MAX_WORDS);
  const isConditional = hasWord(own, /^(?:if|unless)$/) || FOR_SOME.test(words);
  if (saysMore || isOwned || isTooLong || isConditional || FRAGMENT.test(words) || isRemark(words))
    return undefined;
  return { ...nameOf(own), ...(isOpen && { open: true }) };
}

/** One thing, shortest first. It holds a comma or an "and" only in brackets, in a link, or in an open description. */
export const thing: Parser<Thing> = ({ tokens }, at) => {
  const matches = [];
  let depth = 0;
  for (let next = at + 1; next <= tokens.length; next++) {
    const [last, after] = [tokens[next - 1], tokens[next]];
    if (!last) break;
    depth += Number(last.word === "(") - Number(last.word === ")");
    const isInLink = !!last.link && last.link === after?.link;
    if (
      depth < 0 ||
      (depth === 0 && last.text.toLowerCase() === "and" && !isInLink && !isPair(tokens, next - 1))
    )
      break;
    if (depth === 0 && last.word === "," && !continuesList(tokens, next)) break;
    const isBoundary =
      !after ||
      after.kind === "symbol" ||
      ["and", "to", "in", "into", "plus", "as", "on", "if"].includes(after.word);
    const found =
      depth === 0 &&
      isBoundary &&
      !isInLink &&
      !(after?.word === "and" && isPair(tokens, next)) &&
      !(after?.word === "," && continuesList(tokens, next + 1)) &&
      last.word !== "," &&
      thingOf(tokens.slice(at, next));
    if (found) matches.push({ value: found, next });
  }
  return matches;
};

/** "A flint and steel" is one thing, as only the first half has an article. */
function isPair(tokens: readonly Token[], and: number): boolean {
  return (
    /^(flint|pen|quill|mortar|needle|bow|hook|block)$/.test(tokens[and - 1]?.word ?? "") &&
    !/^(an?|\d+)$/.test(tokens[and + 1]?.word ?? "")
  );
}

/** Whether the commas from `at` belong to a list inside one thing: "food, drink, or product". */
function continuesList(tokens: readonly Token[], at: number): boolean {
  const [first, second, third] = tokens.slice(at, at + 3).map(({ word }) => word);
  return first === "or" || (second === "," && third === "or");
}
