// Rules that were read in full, and still cannot be trusted to mean that. Each is left to the player.
import { columnCalled } from "../../data/price-lists.ts";
import { indexBy } from "../../notes/cached.ts";
import type { Grid } from "../../notes/model.ts";
import { nameId, sameName } from "../../notes/names.ts";
import type { Token } from "../../notes/words/tokens.ts";
import { namedWrites, reads } from "../effects.ts";
import { rangesOf } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import { PICKED } from "../grammar/vocabulary.ts";
import { gridsIn } from "../lookup/facts.ts";
import { isOrder } from "../lookup/listing.ts";
import type { PickRule, Rule } from "../model.ts";
import { ABOUT_THE_SHEET } from "../outline/steps.ts";
import { CREATION, speaksOfLater } from "../outline/timing.ts";
import type { Unit } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { metalOf } from "../value-names.ts";
import { listingsOf, sourceKind } from "../terms.ts";
import { hasScores } from "./amend.ts";
import { entriesOf, leaveToPlayer, numbersWritten } from "./entries.ts";
import { faultOfBounds } from "./faults.ts";
import type { Bound, Entry, Leaf, Part } from "./model.ts";
import { saysName, tokensOf } from "./readings.ts";
import { OF_GEAR } from "./things.ts";
import { isAboutScores, unclearTitle } from "./titles.ts";
import { namesResult } from "./unread.ts";

/** Why a rule makes no sense as a whole, or beside the tables of its step. */
function faultOfWhole(rule: Rule, bound: Bound, scope: Scope): string | undefined {
  if (rule.kind === "assign") {
    const { array, targets, terms } = rule;
    const size = array?.length ?? (terms.count?.kind === "number" ? terms.count.number : targets?.length);
    if (!hasScores(rule)) return "It is not clear where these scores come from.";
    if (!targets) return "It is not clear what these scores are for.";
    return size === targets.length ? undefined : `It gives ${size} scores for ${targets.length} names.`;
  }
  // "Your Gold is 3d6 x 10 sp" is no amount of gold.
  const metals = bound.leaves.map((each) =>
    "name" in each.rule ? metalOf(each.rule.name?.label ?? "") : undefined,
  );
  const isOtherCoin = ({ text }: Token, i: number, all: readonly Token[]): boolean =>
    /^(?:number|dice)$/.test(all[i - 1]?.kind ?? "") && !!metalOf(text) && !metals.includes(metalOf(text));
  if (metals.every(Boolean) && tokensOf(bound.unit.words).some(isOtherCoin))
    return "The amount is in another coin than the value that it is for.";
  // Beside a table from totals to Damage Bonus, a sum for Damage Bonus is only the row to read.
  const value = rule.kind === "set" && rule.to.kind === "operation" && rule.name && scope.find(rule.name);
  const isColumn = ({ rows: [header, row] }: Grid): boolean =>
    /^\d/.test(row?.cells[0]?.plain ?? "") &&
    !/^l\w*l$/i.test(header?.cells[0]?.plain ?? "") &&
    !!header?.cells.slice(1).some(({ plain }) => scope.find({ label: plain }) === value);
  if (value && gridsIn(bound.part.outline?.blocks ?? []).some(isColumn))
    return `The table beside it also gives ${value.label}.`;
  return rule.kind === "pick" && lacksColumn(rule)
    ? "It is not clear which column of the table is meant."
    : faultOfBounds(rule);
}

/** A table of numbers in several like columns gives none of them until a sentence says which. */
function lacksColumn(rule: PickRule): boolean {
  const { columns = [], rows = [] } = listingsOf(rule)[0]?.table ?? {};
  const [shared, other] = new Set(columns.map((column) => column.split(" ")[1]));
  return (
    !rule.terms.column &&
    (rule.variants ?? []).filter(({ terms }) => terms.column).length < 2 &&
    columnCalled(columns, rule.name?.label ?? "") < 0 &&
    other === undefined &&
    columns.length > (shared === undefined ? 2 : 1) &&
    rows.every(({ cells }) => cells.every(({ plain }) => /^\d+\+?$/.test(plain)))
  );
}

/** Whether a later Set would undo an earlier one: it is for everyone, or for "8 or more" after "12 or more". */
function undoes(later: Leaf, earlier: Leaf): boolean {
  if (later.when.length === 0) return earlier.when.length > 0 && !earlier.when.some(isMethod);
  const [wide, narrow] = rangesOf(later.when.at(-1), earlier.when.at(-1));
  return (
    !!wide &&
    !!narrow &&
    wide.low <= narrow.low &&
    narrow.high <= wide.high &&
    (wide.low < narrow.low || narrow.high < wide.high)
  );
}

/** Leaves to the player each Set that a later one would undo. */
function holdBackUndone(bounds: readonly Bound[], scope: Scope): void {
  const sets = new Map<string, Entry[]>();
  for (const entry of entriesOf(scope.isForPlay ? [] : bounds, "set")) {
    const [key] = namedWrites(entry.rule, scope);
    if (!key || entry.rule.terms.onTop) continue;
    const earlier = sets.get(key) ?? [];
    for (const undone of reads(entry, key, scope) ? [] : earlier.filter((each) => undoes(entry, each)))
      leaveToPlayer(undone.bound, `Line ${entry.bound.unit.line} would undo it. Put that rule first.`, scope);
    if (entry.when.length > 0) sets.set(key, [...earlier, entry]);
  }
}

/** Sections of one page that change the same number in play are kinds of the same thing: a short rest, a long rest. */
function rivalsIn(bounds: readonly Bound[], scope: Scope): [Part, string][] {
  const changes = entriesOf(bounds, "adjust").filter(
    ({ bound, when }) => bound.part.kind === "headed" && when.length === 0,
  );
  const remedy = "may be one of several procedures. Run that section alone, or number the steps.";
  return [...indexBy(changes, ({ rule }) => [namedWrites(rule, scope).join()]).values()]
    .map((alike) => [...new Set(alike.map(({ bound }) => bound.part))])
    .flatMap((parts) => (parts.length > 1 ? parts : []))
    .map((part) => [part, `"${part.title}" ${remedy}`]);
}

// With fewer before it, "Character Creation" may open a page of steps.
const MIN_EARLIER_CHAPTERS = 2;

const isOfSheet = ({ title }: Part, scope: Scope): boolean =>
  [CREATION, ABOUT_THE_SHEET, OF_GEAR].some((pattern) => pattern.test(title)) ||
  isOrder({ text: { plain: title } }) ||
  isAboutScores(title, scope) ||
  title.split(" ").some((word) => PICKED.has(nameId(word)));

/** In a whole rulebook, the chapters beside the one on making characters have rules for play. */
function otherChapters(bounds: readonly Bound[], parts: readonly Part[], scope: Scope): [Part, string][] {
  const chapters = parts.filter(({ kind, isAccepted }) => kind === "headed" && !isAccepted);
  const hasRules = (chapter: Part): boolean =>
    bounds.some(({ part, reading, unit }) => part === chapter && reading === "rule" && unit.role !== "block");
  const at = chapters.findIndex((each) => CREATION.test(each.title) && hasRules(each));
  const reason = `It is outside "${chapters[at]?.title}", so it may be a rule for play.`;
  return at < MIN_EARLIER_CHAPTERS
    ? []
    : chapters.filter((each) => !isOfSheet(each, scope)).map((each) => [each, reason]);
}

/** Whether a sentence of the page has a rule with no condition that passes the test. */
const isForAll = ({ leaves, unit }: Bound, test: (rule: Rule) => unknown): boolean =>
  unit.role !== "block" && leaves.some(({ rule, when }) => when.length === 0 && test(rule));
const gives = ({ kind }: Rule): boolean => /^(?:set|adjust|add)$/.test(kind);
const isBonus = (rule: Rule): unknown => rule.kind === "adjust" || (rule.kind === "set" && rule.terms.onTop);

/** Where a step's choice could not be made, its sub-headings may be the options, so their rules are for nobody yet. */
function hasOpenOptions(step: readonly Bound[]): boolean {
  const isOpenChoice = ({ unit, reading, leaves }: Bound): boolean =>
    unit.headings.length === 0 &&
    /^(?:choose|pick|select)\b/i.test(unit.text.plain) &&
    (reading === "by-hand" || leaves.some(({ rule }) => /^(?:missing|text)$/.test(sourceKind(rule) ?? "")));
  const headings = new Set(step.flatMap(({ unit }) => unit.headings.slice(0, 1)));
  return headings.size > 1 && ![...headings].some(isOrder) && step.some(isOpenChoice);
}

// "This is doubled for dwarves", "Elves only", "The lowest die is dropped".
const LIMITING = new RegExp(
  String.raw`\b(?:optional|use (?:these|the following) rules|exceptions?|skips?|stop here|(?:gm|dm|referee) (?:may|can) allow|appl(?:y|ies) only|` +
    String.raw`(?:not|\w+n['’]t|never) (?:apply|stack|count)|negates?|(?:is|are) (?:immune|exempt|unaffected)(?=\W*$)|explodes?|doubled|tripled?|halved|counts? as|with advantage|look (?:it|this|that) up|(?:look up|compare) (?:it|this|that|the (?:total|sum|result)))\b|` +
    String.raw`\b(?:(?:lowest|highest|middle|each|one|two) (?:of the \w+ |of the |of those )?(?:die|dice)|the (?:lowest|smallest|middle one|median)|converts?|turns each|dropped|rerolled|treated as|fewer than|ceiling|(?:is|are) worth|lasts (?:for|until)|(?:has|have|gets?) max(?:imum)?|the total is)\b|` +
    String.raw`\bonly\W*$|^(?:or|alternatively|instead|multiply|divide)\b`,
  "i",
);

// "That is for hirelings", "This comes at level 5". Not "This grows at each level".
const REFERS_BACK = /^\W*(?:this|that|these)(?: \w+)? (?:is|are|happens?|comes?|appl(?:y|ies)|do(?:es)?)\b/i;
const FOR_OTHERS = /\b(?:npcs?|monsters|hirelings|variant|optional|example|no longer|not apply|per level)\b/i;
const MAX_ASIDE_WORDS = 10;

// "The lowest of the three dice is your score", "The first die is the tens". Not "You may reroll the lowest die".
const WHICH_DICE =
  /^(?!.*\b(?:may|can|if)\b).*\b(?:lowest|highest|middle|first) (?:of (?:the|those|these) (?:\w+ )?)?(?:die|dice)\b/i;

/** Whether an unread sentence may put the rule beside it at another time or on other people, or count other dice. */
function mayAlter({ unit, reading }: Bound, rule: Unit): boolean {
  const { plain } = unit.text;
  const isAfter = unit.previous === rule;
  if (reading === "rule" || unit.role !== "body" || rule.role !== "body") return false;
  if (isAfter && /\b[2-9]d\d/.test(rule.text.plain) && WHICH_DICE.test(plain)) return true;
  return (
    (rule.previous === unit || (isAfter && REFERS_BACK.test(plain))) &&
    plain.split(" ").length <= MAX_ASIDE_WORDS &&
    (FOR_OTHERS.test(plain) || speaksOfLater(plain))
  );
}

/** A title such as "Roll Gear" does not settle how a table is used, where an unread sentence under it names the table. */
function doubtOfTitle(rule: Rule, { unit, part }: Bound, step: readonly Bound[]): string | undefined {
  const name = rule.kind === "pick" && unit.role === "title" && listingsOf(rule)[0]?.table?.name;
  if (!name || sameName(name, rule.name?.label ?? "") || sameName(name, part.title)) return undefined;
  const isNamed = step.some((each) => each.reading === "by-hand" && saysName(each.unit, nameId(name)));
  return isNamed ? `A sentence about ${name} was not understood.` : undefined;
}

/** Leaves to the player each rule that makes no sense as a whole, or in the company that it keeps. */
export function validate(steps: readonly Bound[][], parts: readonly Part[], scope: Scope): void {
  const bounds = steps.flat();
  const holdBack = (
    all: readonly Bound[],
    doubt: (bound: Bound, at: number) => string | false | undefined,
  ): void =>
    all.forEach((bound, at) => {
      const reason = bound.reading === "rule" && doubt(bound, at);
      if (reason) leaveToPlayer(bound, reason, scope);
    });
  holdBack(bounds, (bound) => bound.leaves.map(({ rule }) => faultOfWhole(rule, bound, scope)).find(Boolean));
  holdBackUndone(bounds, scope);
  const apart = new Map(scope.isForPlay ? rivalsIn(bounds, scope) : otherChapters(bounds, parts, scope));
  for (const step of steps) {
    const isOpen = hasOpenOptions(step);
    holdBack(step, (bound, at) => {
      const { unit, part, leaves } = bound;
      const isAltered = [step[at - 1], step[at + 1]].some((each) => each && mayAlter(each, unit));
      if (isAltered && part.outline && !scope.isForPlay)
        return "A sentence beside it, which was not understood, may change it.";
      if (isOpen && unit.headings[0] && isForAll(bound, gives))
        return `It may be for "${unit.headings[0].text.plain}" alone.`;
      if (apart.has(part) && (unit.role !== "block" || scope.isForPlay)) return apart.get(part);
      return leaves.map(({ rule }) => doubtOfTitle(rule, bound, step)).find(Boolean);
    });
  }
}

function mayLimit({ unit, reading, passesOn }: Bound, scope: Scope): boolean {
  if (reading === "rule" || unit.role !== "body" || passesOn.isAside || unit.tables.length > 0) return false;
  const tokens = tokensOf(unit.words);
  const isShort = tokens.length > 2 && tokens.length <= 10;
  return LIMITING.test(unit.text.plain) || (isShort && !unit.isListed && namesResult(tokens, scope));
}

/** Why a rule with no condition may not be for everyone, by its titles or by `isLimited` neighbours. */
function doubtOfReach(bound: Bound, isLimited: boolean, scope: Scope): string | undefined {
  const isJudged =
    bound.unit.role === "body" && isForAll(bound, (rule) => gives(rule) || rule.kind === "pick");
  const unclear = isJudged && unclearTitle(bound, scope, isForAll(bound, gives));
  if (unclear) return `It is not clear whom "${unclear.plain}" is for.`;
  if (!isForAll(bound, isBonus)) return undefined;
  if (isLimited) return "A sentence beside it, which was not understood, may limit it.";
  const { kind, title, outline } = bound.part;
  const isElsewhere =
    kind === "headed" && outline?.heading && !scope.isForPlay && !isAboutScores(title, scope);
  return isElsewhere && isForAll(bound, (rule) => rule.kind === "adjust")
    ? `It is not clear whether "${title}" is about every new character.`
    : undefined;
}

/** Makes a task of each unread sentence that may limit a rule under the same heading. A bonus there is not given. */
export function heedLimits(bounds: readonly Bound[], scope: Scope): void {
  const inSteps = bounds.filter(({ part }) => part.outline && part.kind !== "intro");
  for (const all of indexBy(inSteps, ({ unit, part }) => [unit.headings.at(-1) ?? part]).values()) {
    const written = numbersWritten(all, scope);
    const limits = written.length > 0 ? all.filter((bound) => mayLimit(bound, scope)) : [];
    for (const bound of limits)
      leaveToPlayer(bound, bound.reason ?? "It may limit a rule beside it.", scope, written);
    for (const bound of all) {
      const doubt = doubtOfReach(bound, limits.length > 0, scope);
      if (doubt) leaveToPlayer(bound, doubt, scope);
    }
  }
}
