// How far a condition reaches: to the list that it leads, to the rest of its bullet, to the section that it heads.
import type { Text } from "../../notes/model.ts";
import { hasWord, type Token, wordsOf } from "../../notes/words/tokens.ts";
import { is, optionIn, RULES_BELOW } from "../formula.ts";
import { HEDGES, OPENING_HEDGES } from "../grammar/vocabulary.ts";
import { isTitle, openerOf, type Unit } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { sourceKind } from "../terms.ts";
import type { Bound, Inheritance, Page, Part } from "./model.ts";
import { underPronoun } from "./play.ts";
import { nameIn, tokensOf } from "./readings.ts";
import { underHeadings, underLabel } from "./titles.ts";
import { namesResult } from "./unread.ts";

// "For an easier game", "Do one of the following".
const FOR_SOME =
  /^(?:for|in|with) an? (?:\S+ ){0,3}(?:game|campaign|start|challenge)\b|\bone of (?:the following|these)\b/;
const FOR_ALL_AGAIN =
  /^(?:finally|lastly|regardless|either way|in any case|everyone|(?:all|every) (?:new )?characters?)\b/i;
const MOVING_ON =
  /^(?:then|next|finally|lastly|now|after|every|all|everyone|regardless|either way|in any case|if|otherwise)\b/i;

const ONE_OF_SEVERAL = "It is one of several to choose from.";
const UNCLEAR_REACH = "It is not clear whether the condition before it covers it.";

/** What an unread sentence means for those that depend on it. */
export function passedOnByUnread(from: Inheritance, tokens: readonly Token[], scope: Scope): Inheritance {
  const isHedged = hasWord(tokens, HEDGES) || namesResult(tokens, scope) || FOR_SOME.test(wordsOf(tokens));
  return isHedged
    ? { when: from.when, blocked: "It depends on a sentence that was not understood." }
    : { when: from.when, blocked: from.blocked };
}

// "Choose one:", "Pick two of the following".
const SOME_OF_THESE = /\b(?:one|two)\b.*(?::$|\b(?:these|following|below)\b)/;
// "Option A", "Explorer's Pack". Not "Starting Kit".
const LETTERED = /^(?:option|choice|pack|package|kit|set) \w\b/i;
const PACKAGE = /^(?!starting)\S+ (?:pack|package|kit)$/i;

/** What holds for the items of the list that a sentence leads, if it leads them. */
function underLeader(
  leader: Bound,
  unit: Unit,
  isAfterTitle: boolean,
  { scope }: Page,
): Inheritance | undefined {
  const { passesOn, reading, leaves } = leader;
  const { text, words, previous, parent, standsFor } = leader.unit;
  const isFreeChoice = leaves.some(({ rule }) => sourceKind(rule) === "text");
  if (isFreeChoice && !passesOn.lead && SOME_OF_THESE.test(text.plain))
    return { when: passesOn.when, blocked: ONE_OF_SEVERAL };
  // The items under "You regain a point when:" are events in play.
  if (!scope.isForPlay && /\b(?:when|whenever|each time|if)(?: you)?\W*$/i.test(text.plain))
    return { when: [], isAside: true };
  const label = reading === "text" ? nameIn(words) : undefined;
  if (label && scope.isResult(label)) return { when: [...passesOn.when, is(label)], lead: RULES_BELOW };
  const isLeading = !!(passesOn.lead ?? unit.isImplied) || (standsFor?.text ?? text).plain.endsWith(":");
  const isConditional = passesOn.when.length > 0 && opensWithHedge(leader.unit) && !!unit.isListed;
  // A whole rule with a condition may close a paragraph, and have nothing to do with the list after it.
  const isClosing = isConditional && !isLeading && reading === "rule" && previous && !isAfterTitle;
  if (isClosing && !opensWithHedge(openerOf(unit))) return { when: [], blocked: UNCLEAR_REACH };
  return isLeading || (isConditional && !isClosing) || parent || text.plain.split(" ").length < 5
    ? passesOn
    : undefined;
}

/** What holds for a sentence before it is read. */
export function inherited(
  unit: Unit,
  boundOf: (unit: Unit) => Bound | undefined,
  part: Part,
  page: Page,
): Inheritance {
  const isOption = (title?: Text): boolean =>
    !!title && (LETTERED.test(title.plain) || (part.kind === "fact" && PACKAGE.test(title.plain)));
  if (unit.role !== "block" && [unit.caption, unit.headings.at(-1)?.text].some(isOption))
    return { when: [], blocked: ONE_OF_SEVERAL };
  // "See the rules for more" may stand between a list and the sentence that leads it.
  const [last, before] = [unit.parent, unit.parent?.previous].map((each) => each && boundOf(each));
  const leader = last?.reading === "text" && before?.passesOn.lead ? before : last;
  const isAfterTitle = before?.reading === "text" && isTitle(before.unit, part.title);
  const outer = (leader && underLeader(leader, unit, isAfterTitle, page)) ?? {
    when: underHeadings(unit, part, page),
  };
  // A line in bold has no end, as a heading's section has.
  if (unit.caption && !leader && outer.when.length > 0 && FOR_ALL_AGAIN.test(openerOf(unit).text.plain))
    return { when: [], blocked: UNCLEAR_REACH };
  const previous = unit.previous && boundOf(unit.previous);
  return (
    underPronoun(unit, outer, boundOf, page) ??
    (previous ? inParagraph(unit, previous, { ...outer, lead: undefined }, boundOf, page) : outer)
  );
}

/** What a sentence takes from those before it in its paragraph, beside its `own` from further out. */
function inParagraph(
  unit: Unit,
  previous: Bound,
  own: Inheritance,
  boundOf: (unit: Unit) => Bound | undefined,
  { scope }: Page,
): Inheritance {
  const { plain } = unit.text;
  let opener = previous.unit;
  while (opener.previous && !opensWithHedge(opener)) opener = opener.previous;
  const first = boundOf(opener);
  const carried =
    (opener.previous ? undefined : underLabel(first, own, scope)) ?? carriedOver(unit, previous, own, scope);
  if (carried) return carried;
  const movesOn = MOVING_ON.test(plain);
  if (
    previous.passesOn.isAside &&
    !movesOn &&
    (unit.isListed ?? !/^(?:roll|choose|pick|your?)\b/i.test(plain))
  )
    return { ...own, isAside: true };
  // "For an otter…. For a heron…" are two cases, and not one inside the other.
  const isNextCase =
    firstWord(unit) === firstWord(opener) || /^(?:if|otherwise|every|all|an? \w+ character)\b/i.test(plain);
  if (!first || !opensWithHedge(opener) || isNextCase) return own;

  // A bullet that opens with a condition is all under it. In a paragraph, only the next sentence may be.
  const { when, blocked } = first.passesOn;
  const isStoryAlone = first.leaves.length > 0 && first.leaves.every(({ rule }) => rule.kind === "lead");
  if ((unit.isListed && !opener.previous) || isStoryAlone) return { ...first.passesOn, lead: undefined };
  const goesOn =
    /\b(?:also|too|they|instead)\b/i.test(plain) ||
    (!!blocked && /^(?:add|increase|reduce|gain|subtract|take|you (?:gain|get|start))\b/i.test(plain));
  const isNext = opener === previous.unit && !movesOn && goesOn;
  return isNext && (blocked || when.length > own.when.length) ? { ...own, blocked: UNCLEAR_REACH } : own;
}

const firstWord = (unit: Unit): string | undefined =>
  /\p{L}+/u.exec((unit.standsFor ?? unit).text.plain)?.[0].toLowerCase();

/** Whether a sentence starts with a condition. */
export const opensWithHedge = (unit: Unit, { text } = unit.standsFor ?? unit): boolean =>
  OPENING_HEDGES.has(firstWord(unit) ?? "") && !/^for (?:each|every|your)\b/i.test(text.plain);

const PRONOUN = /^(?:they|their|its|he|she)\b|^you (?:also|then)\b/i;
const FURTHER_BONUS =
  /^(?:(?:then|also|in addition|additionally),? )?(?:you )?(?:add|increase|raise|reduce|lower|gain|lose|subtract|take)\b.*\b(?:\d+|one|two)\b|^roll\b.*\btheir\b/i;
// "Did you win? Gain 5 XP."
const YES_OR_NO = /^(?:did|do|does|are|is|was|were|have|has|no|out of)\b.*\?$/i;
const ABOUT_EVERYONE =
  /^(?:you|(?:each|every|all|the|a|new|your)? ?(?:new |player )?(?:character|pc|player|adventurer|hero)e?s?)\b(?! (?:has|have|starts? with|gets?) an? )/i;

/** What "they gain…" or "then add…" takes from the sentence before it, where that was not about everybody. */
function carriedOver(
  { text, role }: Unit,
  previous: Bound,
  own: Inheritance,
  scope: Scope,
): Inheritance | undefined {
  const isPronoun = PRONOUN.test(text.plain);
  const unclear = { ...own, blocked: "It is not clear whether the sentence before it limits it." };
  if (role === "block") return undefined;
  if (YES_OR_NO.test(previous.unit.text.plain) && !/^(?:if|otherwise)\b|\bmay\b/i.test(text.plain))
    return unclear;
  if (isPronoun ? scope.isForPlay : !FURTHER_BONUS.test(text.plain)) return undefined;
  const option = previous.leaves.map(({ rule }) => optionIn(rule)).find(Boolean);
  if (option) return { ...own, when: [...own.when, is(option)] };
  if (previous.reading !== "rule") {
    const said = previous.unit.text.plain;
    const isAboutOthers =
      /^(?:they|its)\b/i.test(text.plain) &&
      (/[+-]\d|^its/i.test(text.plain) || /^\S+ (?:characters|pcs|heroes)\b/i.test(said)) &&
      !ABOUT_EVERYONE.test(said);
    const isHedged =
      namesResult(tokensOf(previous.unit.words), scope) ||
      /^you (?:may|can) (?:take|choose|be|rest|sleep|pray)\b/i.test(said);
    return isAboutOthers || (isHedged && said.length < 60) ? unclear : undefined;
  }
  const { when } = previous.passesOn;
  if (when.length <= own.when.length)
    return /^(?:its|they (?:get|have) [+-])/i.test(text.plain) &&
      previous.leaves.some(({ rule }) => rule.kind === "add")
      ? unclear
      : undefined;
  const hasOwnCondition = /\b(?:if|unless)\b/i.test(text.plain);
  return isPronoun ? { ...own, when } : hasOwnCondition || previous.unit.isListed ? undefined : unclear;
}
