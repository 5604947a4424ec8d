// Which value a Set or a Take is for, and whose facts it reads.
import { splitLabel } from "../../data/lines.ts";
import { hasDice } from "../../language/effects.ts";
import { IT, named, text } from "../../language/formula.ts";
import { printFormula } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { plainText } from "../../notes/text.ts";
import { fact, literal, partsOf, withParts } from "../formula.ts";
import { isMeasure, isScoreWord, listName } from "../grammar/names.ts";
import { areInitials, factId } from "../lookup/facts.ts";
import { findModifiers, NO_MODIFIERS } from "../lookup/modifiers.ts";
import { statedAbout } from "../lookup/results.ts";
import type { Fact, Name, Rule, SetRule, TakeRule } from "../model.ts";
import { ABOUT_THE_SHEET } from "../outline/steps.ts";
import { type Definition, Scope } from "../scope.ts";
import { type Page, refuse, type Setting } from "./model.ts";
import { tokensOf } from "./readings.ts";
import { isAboutScores } from "./titles.ts";
import { namesResult } from "./unread.ts";

/** "STR save = 20 - STR, and so on" is that rule for each of STR's group. */
function forEachMember(rule: SetRule, name: Name, scope: Scope): SetRule[] {
  const [first = "", ...rest] = name.label.split(" ");
  const member = isScoreWord({ label: first }) ? scope.group()?.members[0] : scope.find({ label: first });
  return (member?.group?.members ?? [{ label: first }]).map(({ label }) => ({
    ...rule,
    name: { label: [label, ...rest].join(" ") },
    to: withParts(
      rule.to,
      (part) => part.kind === "name" && named({ label: part.label.replace(first, label) }),
    ),
    terms: { ...rule.terms, each: undefined },
  }));
}

/** "Battle slots are half your Str, and the other half are Pack" speaks of slots both times. */
function withSharedUnit(name: Name, { to }: SetRule, last: Rule | undefined): Name {
  const isOtherHalf = to === IT && last?.kind === "set" && !isMeasure(name);
  return isOtherHalf && last.name && isMeasure(last.name)
    ? { label: `${name.label} ${last.name.label.split(" ").at(-1)}` }
    : name;
}

// Dice under these names are rolled in play, so the sheet keeps the dice themselves.
const RATING = /\b(?:die|dice|damage|rate)$/i;
// "Roll 1d6", "Set Luck to 3d6", "You start with 1d6 Guard". Not "a saving throw of 1d20".
const ORDER_TO_ROLL =
  /\b(?:roll|throw)\w* (?:an? |your |\d*d\d)|\b(?:(?:re)?sets? [^.]{0,80}|(?:start|begin)s? with )\b\d+d\d/i;

/** Whether dice are for now. "Your Stealth is d8" may as well name the die that is rolled in play. */
function isRolledNow({ label }: Name, { unit }: Setting): boolean {
  const lead = unit.parent?.text ?? unit.headings.at(-1)?.text;
  return (
    unit.role === "block" ||
    ORDER_TO_ROLL.test(unit.words.plain) ||
    /^[\W\d]*roll\b/i.test(lead?.plain ?? "") ||
    (isMeasure({ label }) && !/\b(?:bonus|rating)$/i.test(label))
  );
}

/** Whether a line such as "Leather: 12" may be an entry of some list, and no value of the character's. */
function mayBeEntry(name: Name, { unit, part, page }: Setting): boolean {
  const isLine = unit.role === "body" && splitLabel(unit.words)?.label.plain === name.label;
  if (!isLine || !part.outline || isMeasure(name)) return false;
  const lead = (unit.parent?.text ?? unit.caption ?? unit.headings.at(-1)?.text)?.plain;
  const title = lead ?? (part.kind === "numbered" ? undefined : part.outline.heading?.plain);
  return (
    title !== undefined &&
    !sameName(title, name.label) &&
    !ABOUT_THE_SHEET.test(title) &&
    !isAboutScores(title, page.scope) &&
    !namesResult(tokensOf(plainText(title)), page.scope) &&
    !/\b(?:you|your|characters?|record|note)\b/i.test(title)
  );
}

/** A Set with its name: one, or one for each score of a group. */
export function placeSet(written: SetRule, setting: Setting): Rule[] {
  const { page, before } = setting;
  const { scope, notebook, note } = page;
  const name = written.name ?? setting.topic;
  if (!name) return refuse("It does not say what this number is.");
  if (
    partsOf(written.to).every(({ kind }) => kind !== "name" && kind !== "field") &&
    mayBeEntry(name, setting)
  )
    return refuse(`It is not clear that ${name.label} is a value of every character.`);
  if (hasDice(written.to) && written.name && RATING.test(name.label))
    return [{ kind: "mark", name, to: text(literal(printFormula(written.to))) }];
  if (hasDice(written.to) && written.name && !isRolledNow(name, setting))
    return refuse(`It does not say whether ${name.label} is rolled now or in play.`);
  const to = withParts(
    written.to,
    (part) => part.kind === "name" && isFactLike(part, scope) && factNamed(part, page),
  );
  const rule: SetRule = { ...written, name: withSharedUnit(name, written, before.at(-1)?.rule), to };
  if (
    name.label === "score modifier" &&
    rule.terms.each &&
    findModifiers(notebook, note, scope.group()?.name).length === 0
  )
    return refuse(NO_MODIFIERS);
  const members = rule.to.kind === "number" && !scope.find(name) ? scope.group(name)?.members : undefined;
  return (
    members?.map(({ label }) => ({ ...rule, name: { label } })) ??
    (rule.terms.each ? forEachMember(rule, name, scope) : [rule])
  );
}

/** A Take with the value whose result states the fact. */
export function placeTake(rule: TakeRule, { page }: Setting): TakeRule {
  const { name, of } = rule;
  // The "1st Level abilities" of a class are its Class Abilities.
  const label = listName(name).label.replace(/^(?:1st|first)[ -]level /i, `${of?.label} `);
  if (of) return { ...rule, name: { ...name, label } };
  const owned = page.scope.ownedFact(name);
  const owner = owned?.of ?? factNamed(name, page)?.of ?? refuse(`Nothing here gives ${name.label}.`);
  return { ...rule, name: owned ? { label: owned.name } : name, of: { label: owner.label } };
}

/** What is stated about the first of a value's results: its columns, then the labels in its note. */
function labelsAbout({ listing }: Definition, page: Page): string[] {
  const [item] = listing?.items ?? [];
  return [...statedAbout(item, page)].flat().map(({ title }) => title);
}

/** The fact that a name stands for, where the results of just one value state it. */
function factNamed(name: Name, page: Page): Fact | undefined {
  const isMeant = (label: string, of: Definition): boolean =>
    factId(label, of.label) === factId(name.label, of.label) ||
    areInitials(label, name.label) ||
    areInitials(name.label, label);
  const [only, other] = page.scope.definitions.filter(
    (of) => of.kind === "entry" && labelsAbout(of, page).some((label) => isMeant(label, of)),
  );
  return only && !other ? fact({ label: only.label }, name) : undefined;
}

/** Whether a name in a formula may be such a fact: it means nothing else, and is a die or has a capital. */
const isFactLike = (name: Name, scope: Scope): boolean =>
  !scope.resolve(name) && /^\p{Lu}|\b[Dd]ic?e$/u.test(name.label);
