// Pages say things twice: in a title and its step, an overview and its section, a preamble and a later rule.
import type { Formula } from "../../language/model.ts";
import { namedWrites, partsIn } from "../effects.ts";
import { gistOf, isSame, optionIn, resultIn } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import type { Rule } from "../model.ts";
import { isTitle } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { listingsOf, sourceKind } from "../terms.ts";
import { entriesOf, leaveToPlayer, remove } from "./entries.ts";
import type { Bound, Entry } from "./model.ts";

const DEFINING: readonly Rule["kind"][] = ["pick", "set", "assign", "take", "mark"];

const listingOf = (rule: Rule): unknown => listingsOf(rule)[0]?.table ?? listingsOf(rule)[0]?.spans[0];

const isOverview = ({ unit, part }: Bound): boolean =>
  !!part.outline?.details.length && unit.start < part.outline.end;

/** How much of a rule a sentence is. Of two that make the same value, only the stronger runs. */
function strength({ bound, rule }: Entry): number {
  if (rule.kind === "pick" && (rule.source?.kind === "text" || rule.source?.kind === "missing"))
    return rule.terms.die ? 2 : 0;
  const { unit, part } = bound;
  const isHeadline =
    unit.role === "title" ||
    part.kind === "intro" ||
    isOverview(bound) ||
    (unit === part.content.units[0] && rule.kind === "pick" && !rule.terms.die && !rule.terms.options);
  return isHeadline || rule.kind === "take" ? 1 : 2;
}

function dropRepeats(bounds: readonly Bound[], scope: Scope): void {
  const kept = new Map<string, Entry>();
  for (const entry of entriesOf(bounds)) {
    const { rule, when } = entry;
    const [key] = namedWrites(rule, scope);
    const isDefining = (DEFINING.includes(rule.kind) || optionIn(rule)) && when.length === 0;
    const isAdded = "terms" in rule && (rule.terms.into ?? rule.terms.onTop);
    if (!key || !isDefining || isAdded || !entry.bound.leaves.includes(entry)) continue;
    const other = kept.get(key);
    if (!other) {
      kept.set(key, entry);
      continue;
    }
    const [weaker, stronger] = strength(entry) > strength(other) ? [other, entry] : [entry, other];
    const isRepeat = isSame(rule, other.rule);
    const areTakes = rule.kind === "take" && other.rule.kind === "take" && !isRepeat;
    const isList = scope.definitions.some((each) => each.key === key && each.kind === "list");
    if (areTakes || (isList && (rule.kind === "take" || other.rule.kind === "take"))) continue;
    if (strength(weaker) < 2 || (isRepeat && !listingOf(rule))) {
      remove(weaker);
      kept.set(key, stronger);
    } else if (rule.kind !== "pick" || other.rule.kind !== "pick") {
      const reason = `The page gives this value in more than one way, on lines ${other.bound.unit.line} and ${entry.bound.unit.line}.`;
      for (const { bound } of [other, entry]) leaveToPlayer(bound, reason, scope);
    }
  }
}

/** "Each of the Gear tables" leaves out those under that title which an earlier sentence has drawn from. */
function dropRolledTables(bounds: readonly Bound[]): void {
  const rolled = new Set<unknown>();
  for (const entry of entriesOf(bounds, "pick")) {
    if (entry.rule.isAspect && rolled.has(listingOf(entry.rule))) remove(entry);
    for (const { table } of entry.when.length === 0 ? listingsOf(entry.rule) : [])
      if (table) rolled.add(table);
  }
}

/** A title says again what its step spells out, and an overview's "roll for [Attributes](#attributes)" points to it. */
function dropHeadlines(step: readonly Bound[], scope: Scope): void {
  const all = entriesOf(step);
  const gist = (rule: Rule): string =>
    gistOf([rule.kind, rule.kind === "adjust" && [namedWrites(rule, scope), rule.amount]]);
  for (const entry of all) {
    const { rule, bound } = entry;
    const { unit, part } = bound;
    const points =
      rule.kind === "task"
        ? !/\d/.test(unit.text.plain) && unit.text.marks.some(({ kind }) => kind === "link")
        : rule.kind === "pick" && sourceKind(rule) !== "listings" && rule.name?.link?.target === "";
    const isVague = rule.kind === "pick" && rule.terms.method === "either" && sourceKind(rule) === "missing";
    const saysIt = (other: Entry): boolean =>
      other.bound !== bound &&
      other.when.length === 0 &&
      (isVague || (/^(?:take|adjust)$/.test(rule.kind) && gist(other.rule) === gist(rule)));
    const isPointer = points && isOverview(bound) && all.some((other) => !isOverview(other.bound));
    const isHeadline = unit.role === "title" || (bound === step[0] && isTitle(unit, part.title));
    if (isPointer || (isHeadline && all.some(saysIt))) remove(entry);
    if (isPointer && rule.kind === "task") bound.reading = "text";
  }
}

/** The constant that a formula gives under one method. */
function underMethod(to: Formula, label: string): number {
  if (to.kind === "if")
    return underMethod(resultIn(to.when)?.label === label ? to.then : to.otherwise, label);
  return to.kind === "number" ? to.number : NaN;
}

/** "A random character's Luck increases by 1" adds nothing to "Luck is 11 (manual) or 12 (random)". */
function dropRestatedBonuses(bounds: readonly Bound[], scope: Scope): void {
  const sets = entriesOf(bounds, "set").filter((each) => partsIn(each).some(isMethod));
  for (const entry of entriesOf(bounds, "adjust")) {
    const { rule } = entry;
    const [when] = entry.when;
    const set = sets.find((each) => namedWrites(each.rule, scope)[0] === namedWrites(rule, scope)[0])?.rule;
    if (!when || !isMethod(when) || !set) continue;
    const gap =
      (underMethod(set.to, "random") - underMethod(set.to, "manual")) *
      (resultIn(when)?.label === "random" ? 1 : -1);
    if (rule.amount.kind === "number" && gap === rule.amount.number) remove(entry);
    else leaveToPlayer(entry.bound, `The page also gives another ${rule.name.label} for each method.`, scope);
  }
}

/** Leaves one rule for each thing that the page says more than once. */
export function dropRestatements(steps: readonly Bound[][], scope: Scope): void {
  const bounds = steps.flat();
  for (const step of steps) dropHeadlines(step, scope);
  dropRepeats(bounds, scope);
  dropRolledTables(bounds);
  dropRestatedBonuses(bounds, scope);
}
