// What may be passed over without changing a rule. The list is short and closed.
import { count } from "../../notes/words/common.ts";
import {
  ahead,
  oneOf,
  optional,
  parseFrom,
  type Parser,
  phrase,
  separated,
  token,
  tokensWhile,
  words,
} from "../../notes/words/parser.ts";
import { hasWord, type Token } from "../../notes/words/tokens.ts";

const pages = phrase`(p|pp|pg|page~) [.] ${separated(count, "(-|and)")}`(() => true);
const reference = phrase`[as (noted/described/shown/explained/detailed) on|see [also]|on] ${pages}`(
  () => true,
);
const inBrackets = tokensWhile(({ word }) => word !== ")" && word !== "(");
const FIRST_LEVEL = "((1st/first) level|level 1|1st-level|first-level)";

const aside: Parser<unknown> = oneOf<unknown>(
  phrase`{ ${reference} }`(() => true),
  phrase`[,/;] ${reference}`(() => true),
  phrase`{ (see|for example|for instance|e . g .) ${optional(inBrackets)} }`(
    (tokens) => (tokens && !hasWord(tokens, /^(?:only|unless|except(?:ions?)?)$/)) || undefined,
  ),
  phrase`{ dice : ${inBrackets} }`(() => true),
  phrase`dice : ${ahead(token(({ kind }) => kind === "dice" || undefined))}`(() => true),
  words(`({ ${FIRST_LEVEL} }|at ${FIRST_LEVEL}|{ pc~ }|{ or pc~ })`),
  words(
    "(at/during character creation|when creating (a/your/their) [new] (character|pc) [,]|during this step [,])",
  ),
);

const STARTS = new Set("( , ; p pp pg page pages as see on at during when dice".split(" "));

/** The tokens without page references and the like. */
export function withoutAsides(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length;) {
    const here = tokens[at];
    const [before = "", word = "", after = ""] = [at - 1, at, at + 1].map((each) => tokens[each]?.word);
    // In "you start at level 1" the level is the point.
    const isObject = word === "at" && /^(?:starts?|begins?|play|out)$/.test(before);
    const isPurpose = word === "see" && before !== ";" && after !== "p" && after !== "page";
    const [found] = STARTS.has(word) && !isObject && !isPurpose ? parseFrom(aside, tokens, at) : [];
    if (!found && here) kept.push(here);
    at = found?.next ?? at + 1;
  }
  return kept;
}
