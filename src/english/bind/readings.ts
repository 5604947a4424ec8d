import { splitLabel } from "../../data/lines.ts";
import { cached } from "../../notes/cached.ts";
import type { Text } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { sliceText } from "../../notes/text.ts";
import { oneOf, parseAll, type Parser } from "../../notes/words/parser.ts";
import { type Token, tokenize } from "../../notes/words/tokens.ts";
import { bonuses } from "../grammar/adjustments.ts";
import { withoutAsides } from "../grammar/asides.ts";
import { itemParser, labelled } from "../grammar/grants.ts";
import { name } from "../grammar/names.ts";
import { sentence } from "../grammar/sentence.ts";
import { naming } from "../grammar/values.ts";
import type { LeadRule, Name, Rule } from "../model.ts";
import type { Unit } from "../outline/units.ts";

/** One way to read a sentence. */
export interface Candidate {
  readonly rules: readonly Rule[];
  /** A label before it that is no part of `rules`: a title, or the result that it is for. */
  readonly label?: Name;
}

export type Readings = { candidates: Candidate[]; stoppedAt: number };

/** Characters of a sentence that are looked at. One that is longer has too many tokens to be a rule. */
const MAX_SENTENCE_LENGTH = 4_000;
const MAX_CANDIDATES = 24;

const trimmedTokens = cached((text: Text): readonly Token[] => {
  const tokens = [...withoutAsides(tokenize(sliceText(text, 0, MAX_SENTENCE_LENGTH)))];
  const trim = (): void => {
    while (/^[.:;,!-]$/.test(tokens.at(-1)?.word ?? "")) tokens.pop();
  };
  if (tokens.at(-1)?.word === '"' && tokens.filter(({ word }) => word === '"').length === 1) tokens.pop();
  // An item of a list may end in "; and".
  if (tokens.at(-1)?.word === "and" && /^[;,]$/.test(tokens.at(-2)?.word ?? "")) tokens.pop();
  trim();
  // What an opening aside leaves behind: "At first level, you…".
  if (tokens[0]?.word === ",") tokens.shift();
  const closes = tokens.findIndex(({ word }) => word === ")");
  if (tokens[0]?.word === "(" && closes === tokens.length - 1) {
    tokens.pop();
    tokens.shift();
    trim();
  }
  return tokens;
});

/** The tokens that the grammar reads: no asides, no closing punctuation, and "character" for the page's own word. */
export function tokensOf(text: Text, hero?: string): readonly Token[] {
  if (!hero) return trimmedTokens(text);
  return trimmedTokens(text).map((token) =>
    token.word === hero || token.word === `${hero}s`
      ? { ...token, word: token.word.replace(hero, "character") }
      : token,
  );
}

/** The name that a short text is, if it is one. */
export const nameIn = cached((text: Text): Name | undefined => parseAll(name, tokensOf(text)).readings[0]);

/** What a sentence such as "This is your Grit" calls the result of the one before it. */
export const namingIn = (text: Text): { name: Name; rules: Rule[] } | undefined =>
  /^th/i.test(text.plain) ? parseAll(naming, tokensOf(text)).readings[0] : undefined;

/** Every reading of a sentence, best first, and the index in its text where the best attempt stopped. */
export function readingsOf(text: Text, hero?: string, lead?: LeadRule): Readings {
  const candidates = new Map<string, Candidate>();
  let stoppedAt = 0;
  const read = (parser: Parser<Rule[]>, part: Text, label?: Name): void => {
    const tokens = tokensOf(part, hero);
    if (tokens.length === 0 || part.plain.length > MAX_SENTENCE_LENGTH) return;
    const { readings, furthest } = parseAll(parser, tokens);
    stoppedAt = Math.max(
      stoppedAt,
      text.plain.length - part.plain.length + (tokens[furthest]?.start ?? part.plain.length),
    );
    for (const rules of readings.slice(0, MAX_CANDIDATES)) {
      const candidate = { rules, ...(label && { label }) };
      candidates.set(JSON.stringify(candidate), candidates.get(JSON.stringify(candidate)) ?? candidate);
    }
  };

  const split = splitLabel(text);
  const label = split && nameIn(split.label);
  const asItem = lead && itemParser(lead);
  read(sentence, text);
  if (split && label) read(labelled(label), split.rest);
  // A label that is no name, such as "Roll your scores", is passed over only when it is a rule in itself.
  if (split && label) read(oneOf(sentence, bonuses), split.rest, label);
  else if (split && /^(?:\w+ ){0,4}\w+$/.test(split.label.plain) && isTitle(split.label))
    read(sentence, split.rest, { label: split.label.plain });
  if (asItem) read(asItem, text);
  return { candidates: [...candidates.values()], stoppedAt };
}

const isTitle = ({ plain }: Text): boolean =>
  !/\b(?:if|unless|when|not|only|may|instead|optional|or)\b|\d/.test(nameId(plain));

/** Whether a sentence holds the whole words of a name, given by its id. */
export const saysName = ({ words }: Unit, id: string): boolean =>
  ` ${nameId(words.plain)} `.includes(` ${id} `);
