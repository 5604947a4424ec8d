// Whether every name in a rule means something on its page.
import { tryFormula } from "../../dice/parse.ts";
import { IT } from "../../language/formula.ts";
import { type Formula, PARTY_ROLL } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { isLeaving, partsIn } from "../effects.ts";
import { isComparison, isFact, type Operation, partsOf, resultIn, thingNeeded } from "../formula.ts";
import { isModifier } from "../grammar/arithmetic.ts";
import { isMethod } from "../grammar/methods.ts";
import { isScoreWord } from "../grammar/names.ts";
import { findModifiers } from "../lookup/modifiers.ts";
import { findListings } from "../lookup/search.ts";
import type { Name, Rule, SetRule } from "../model.ts";
import { type Definition, Scope } from "../scope.ts";
import type { Leaf, Page } from "./model.ts";

const unknown = ({ label }: Name): string => `Nothing on this page gives ${label}.`;
// What a page may give a number for, and no character has.
const GENERAL =
  /^(?:average|result|difficulty|target|dc|rule|game|table|note|source|current|max|maximum|page|version|edition|date|player|example|rest|bonus|adjustment|min|minimum|total|cost|tip|hint)$|\b(?:roll|method|check)$|^(?:npc|monster|enemy|example|typical|average|appropriate) /;
const MAX_MODIFIER = 5;
const JUDGED = /\b(?:high|low|good|bad|enough|time|spare|odd|even)\b/;

const PICKS = /entry|any|list/;

/** The score in "1d8 + CON" or "10 + DEX", which many games write when they mean its modifier. */
function scoreAddedTo({ operator, left, right }: Operation, scope: Scope): Definition | undefined {
  const isBase = left.kind === "dice" || isFact(left) || (left.kind === "number" && left.number >= 8);
  const isBare = right.kind === "name" && /^\p{Lu}{3}$/u.test(right.label);
  const score = operator === "+" && isBase && isBare ? scope.find(right) : undefined;
  return score?.group && score;
}

function faultOfName(name: Name, { scope, notebook, note }: Page, isCompared: boolean): string | undefined {
  const reference = scope.resolve(name);
  if (!reference) return isCompared && scope.findByPart(name) ? undefined : unknown(name);
  if (reference.kind === "carried") {
    const isListed =
      reference.table.link ?? findListings(notebook, note, reference.table.label).listings.length > 0;
    return isListed ? undefined : unknown(name);
  }
  const isNumber =
    reference.kind !== "value" ||
    /^(?:number|any)$/.test(reference.of.kind) ||
    (isCompared && reference.of.kind === "entry");
  return isNumber || /(?:level|rank|size|age)$/i.test(name.label)
    ? undefined
    : `${reference.of.label} is not a number.`;
}

function faultOfPart(part: Formula, { scope, notebook, note }: Page): string | undefined {
  if (part.kind === "dice") return tryFormula(part.dice) ? undefined : `"${part.dice}" cannot be rolled.`;
  if (isFact(part)) return PICKS.test(scope.find(part.of)?.kind ?? "") ? undefined : unknown(part.of);
  if (part.kind !== "operation") return undefined;
  const [result, thing, score] = [resultIn(part), thingNeeded(part), scoreAddedTo(part, scope)];
  if (result && !isMethod(part) && !scope.isResult(result) && scope.find(result)?.kind !== "flag")
    return `Nothing on this page can make a character "${result.label}".`;
  if (thing && !scope.find(thing)) {
    const id = nameId(thing.label);
    if (JUDGED.test(id) || id.split(" ").some((label) => scope.find({ label })?.kind === "number"))
      return `It is not clear what "${thing.label}" asks for.`;
  }
  if (score && findModifiers(notebook, note, score.group?.name).length > 0)
    return `It does not say whether ${score.label} is the score or its modifier.`;
  return isComparison(part) && part.left === IT ? "It does not say which number is meant." : undefined;
}

/** Why some parts of formulas cannot be worked out, if they cannot. */
export function faultOfParts(parts: readonly Formula[], page: Page): string | undefined {
  const compared = parts.filter(isComparison).map(({ left }) => left);
  return parts
    .map((part) =>
      part.kind === "name" ? faultOfName(part, page, compared.includes(part)) : faultOfPart(part, page),
    )
    .find(Boolean);
}

/** What "Maximum Luck is 12" is a limit on. Beside a current Luck, or one that starts empty or full, it is a value. */
function limitedBy({ name, to }: SetRule, scope: Scope): string | undefined {
  const [, end, label] = /^m(in|ax)(?:imum)? (.+)/i.exec(name?.label ?? "") ?? [];
  const value = label ? scope.find({ label }) : undefined;
  const limit = to.kind === "number" ? to.number : NaN;
  const isGauge = !value?.group && (value?.start === 0 || value?.start === limit);
  const isCap = value && limit >= 0 && !/^max/i.test(value.label) && !isGauge;
  return !value?.isCurrent && (end?.toLowerCase() === "in" || isCap) ? label : undefined;
}

/** "8/8" and "8/12/16" are no fractions. */
const isSlashed = (of: Formula): boolean =>
  of.kind === "number" ||
  (of.kind === "operation" && of.operator === "/" && of.right.kind === "number" && isSlashed(of.left));

/** "10 - 15" is no difference. */
const isRange = ({ operator, left, right }: Operation): boolean =>
  operator === "-" && left.kind === "number" && right.kind === "number" && left.number < right.number;

/** In "1d8 + Con modifier (max 2)" or "10 + Dex modifier (min 0)", the limit may well be on the modifier alone. */
export function faultOfBounds(rule: Rule): string | undefined {
  if (rule.kind !== "set" || rule.to.kind !== "operation" || rule.to.operator !== "+") return undefined;
  const [min = Infinity, max = Infinity] = [rule.terms.min, rule.terms.max].map((each) =>
    each?.kind === "number" ? each.number : undefined,
  );
  const base = Math.max(...partsOf(rule.to).map((part) => (part.kind === "number" ? part.number : 0)));
  const isSmall = isModifier(rule.to.right) && (max <= MAX_MODIFIER || min + MAX_MODIFIER < base);
  return isSmall || max < base ? "It is not clear whether the limit is on the total." : undefined;
}

function faultOfTarget(rule: Rule, page: Page): string | undefined {
  const { scope } = page;
  const lacking = (name: Name, kinds: RegExp, as = ""): string | undefined =>
    kinds.test(scope.find(name)?.kind ?? "") ? undefined : unknown({ label: name.label + as });
  switch (rule.kind) {
    case "adjust": {
      if (rule.terms.count) return scope.group(rule.name) ? undefined : unknown(rule.name);
      const value = scope.find(rule.name);
      if (value && !value.group && scope.maximumOf(value) && !/^current /i.test(rule.name.label))
        return `It does not say whether the maximum ${value.label} changes too.`;
      return lacking(rule.name, /number|any/);
    }
    case "set": {
      const { name = { label: "" }, to } = rule;
      const value = scope.find(name);
      if (to.kind === "operation" && (isSlashed(to) || isRange(to))) return "It gives more than one number.";
      const [, more] = /^(?:additional|extra) (.+)/i.exec(name.label) ?? [];
      if (more && scope.find({ label: more })?.kind === "number") return `It adds to ${more}.`;
      const limited = limitedBy(rule, scope);
      if (limited) return `It limits ${limited}.`;
      const isOther = value ? value.kind === "entry" || value.kind === "list" : scope.group(name);
      const isGeneral =
        isScoreWord(name) || GENERAL.test(nameId(name.label)) || /\b(?:bonuses|modifiers)$/i.test(name.label);
      return isOther || isGeneral || scope.isResult(name) ? `${name.label} is not one number.` : undefined;
    }
    case "state":
      return isLeaving(rule) ? lacking(rule.name, /flag/) : undefined;
    case "check":
      return lacking(rule.skill, /number/) ?? lacking(rule.ability, /number|any/);
    case "party": {
      const as = rule.does === "within" ? " as a range, such as 11-25" : "";
      const fault = "value" in rule ? lacking(rule.value, as ? /entry|any/ : /number|any/, as) : undefined;
      return ("name" in rule && lacking(PARTY_ROLL, /number/)) || fault;
    }
    case "either":
    case "trade":
      return [
        rule.kind === "trade" ? lacking(rule.symbol, /number|any/) : undefined,
        ...rule.changes.map((change) => faultOfTarget(change, page)),
      ].find(Boolean);
    case "add":
      return rule.terms.into &&
        (scope.find(rule.terms.into)?.kind === "number" ||
          /\b(?:roll|result|total|sheet|rating|score|character)$/i.test(rule.terms.into.label))
        ? `${rule.terms.into.label} is not a list.`
        : undefined;
    case "assign":
      return rule.targets?.some(({ link }, at, all) => link && link === all[at + 1]?.link)
        ? "One link is not several scores."
        : undefined;
    case "take":
      return lacking(rule.of ?? rule.name, PICKS);
    case "swap":
    case "require":
      return scope.group(rule.group) ? undefined : unknown(rule.group ?? { label: "scores" });
    case "pick":
      // "For a dwarf, roll 1d4" is about dwarves, and picks no dwarf.
      if (rule.name && rule.terms.die && !scope.find(rule.name) && scope.isResult(rule.name))
        return `${rule.name.label} is a result.`;
      return undefined;
    default:
      return undefined;
  }
}

/** Why a rule cannot be run on this page, if it cannot. */
export const faultOf = (leaf: Leaf, page: Page): string | undefined =>
  faultOfParts(partsIn(leaf), page) ?? faultOfBounds(leaf.rule) ?? faultOfTarget(leaf.rule, page);
