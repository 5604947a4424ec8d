// Tries one reading of a sentence in its place on the page.
import { chainOf, conjuncts, not } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import type { Span } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { gistOf, is, isSame, rangesOf, resultIn } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import type { Name, Rule } from "../model.ts";
import { Scope } from "../scope.ts";
import { isSpending } from "../spend/model.ts";
import { qualify } from "../terms.ts";
import { faultOf } from "./faults.ts";
import { type Inheritance, type Leaf, refuse, type Setting } from "./model.ts";
import { nameOfTitle } from "./picks.ts";
import { place } from "./place.ts";
import { inPlay } from "./play.ts";
import type { Candidate } from "./readings.ts";
import { HEDGING_LABEL, isAboutScores } from "./titles.ts";

export interface Attempt {
  readonly leaves: Leaf[];
  readonly taken: Set<Span>;
  readonly fault?: string;
  /** The keys of the values that it may change, where it has no leaves to show them. */
  readonly doubts?: readonly string[];
}

/** The key of the one value that a condition asks for results of, if a character has only one of them. */
function testedBy(holds: Formula, scope: Scope): string | undefined {
  const keys = chainOf("or", holds).map((each) => {
    const result = resultIn(each);
    const [owner, other] = result ? scope.ownersOf(result) : [];
    return isMethod(each) ? "method" : owner?.kind === "entry" && !other ? owner.key : undefined;
  });
  return new Set(keys).size === 1 ? keys[0] : undefined;
}

/** The conditions that all of a rule stands under. */
function conditionsOver(rule: Rule): Formula[] {
  if (rule.kind !== "if" || rule.otherwise) return [];
  const [only, other] = rule.then;
  return [...conjuncts(rule.when), ...(only && !other ? conditionsOver(only) : [])];
}

/** Whether a sentence's own condition takes the place of one from before it: a heron is no kind of otter. */
function isOtherCase(own: Formula, outer: Formula, scope: Scope): boolean {
  if (isSame(own, not(outer)) || isSame(outer, not(own))) return true;
  const [a, b] = rangesOf(own, outer);
  if (a && b) return a.low > b.high || b.low > a.high;
  const key = testedBy(own, scope);
  return key !== undefined && key === testedBy(outer, scope);
}

const NEUTRAL_LABEL = /^(?:note|next|then|finally|important|remember|step \w+|.* method|.*array)$/;

/** Any label that is no result may be a condition, unless it heads its step or names what the sentence is about. */
function isHarmless({ label }: Name, leaves: readonly Leaf[], { page, part, unit }: Setting): boolean {
  const changes = leaves.some(({ rule }) => /^(?:adjust|amend|mark)$/.test(rule.kind));
  const isAbout = gistOf(leaves.map(({ rule }) => rule)).includes(nameId(label).slice(0, -1));
  const isBonusForAll = leaves.some((leaf) => leaf.rule.kind === "adjust" && leaf.when.length === 0);
  const mayHead = isBonusForAll
    ? isAboutScores(label, page.scope)
    : !changes || part.content.units[0] === unit;
  const isHeading = !unit.isListed && !unit.previous && mayHead;
  return NEUTRAL_LABEL.test(nameId(label)) || ((isAbout || isHeading) && !HEDGING_LABEL.test(label));
}

/** A reading as leaves, with the first fault in them if there is one. One that cannot be placed has no leaves. */
export function attempt({ rules, label }: Candidate, from: Inheritance, setting: Setting): Attempt {
  const { page, part, unit } = setting;
  const [own, title] = label && page.scope.isResult(label) ? [[is(label)]] : [[], label];
  const tests = own.length > 0 ? [own] : rules.map(conditionsOver);
  const isReplaced = (outer: Formula): boolean =>
    tests.length > 0 && tests.every((test) => test.some((holds) => isOtherCase(holds, outer, page.scope)));
  const when = [...from.when.filter((each) => !isReplaced(each)), ...own];
  const taken = new Set(setting.taken);
  const topic = title ? (nameOfTitle(title.label) ?? title) : setting.topic;
  const pooled = from.lead?.items === "picks" && !unit.previous ? qualify(rules, from.lead.terms) : undefined;
  const leaves = orUnknown(() => {
    const placed = place(pooled ?? rules, when, { ...setting, taken, topic });
    if (
      unit.role === "title" &&
      placed.some(({ rule }) => rule.kind === "add") &&
      part.content.units.length > 1
    )
      refuse("A title such as this names its step, and gives nothing.");
    if (unit.isImplied && unit.parent && !placed.every(({ rule }) => isSpending(rule)))
      refuse("Its row says more than a price.");
    return placed.map((leaf) => ({ ...leaf, rule: inPlay(leaf.rule, setting) }));
  });
  if (leaves instanceof Unknown) return { leaves: [], taken, fault: leaves.reason, doubts: leaves.doubts };
  if (title && !isHarmless(title, leaves, setting))
    return { leaves, taken, fault: `It is not clear whom "${title.label}" is for.` };
  return { leaves, taken, fault: leaves.map((leaf) => faultOf(leaf, page)).find(Boolean) };
}
