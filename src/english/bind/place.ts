// Gives each rule of a sentence what the page around it supplies: a name, a group's members, a table.
import { anyOf, IT, named, not } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { isComparison, RULES_BELOW, withParts } from "../formula.ts";
import { GEAR } from "../grammar/grants.ts";
import type { Rule } from "../model.ts";
import { placeSpend } from "../spend/bind.ts";
import { isSpending } from "../spend/model.ts";
import { placeAssign, placeGroup } from "./members.ts";
import { type Leaf, refuse, type Setting } from "./model.ts";
import { placePick } from "./picks.ts";
import { isForPlay, linkedValues, placeLasting, placeOthers } from "./play.ts";
import { placeAdd, requireGear } from "./things.ts";
import { placeSet, placeTake } from "./values.ts";

/** "If -2 or -3" speaks of the count or value before it. */
function subjectOf(before: readonly Leaf[]): Formula {
  const unconditional = before.findLast((leaf) => leaf.when.length === 0 && leaf.rule.kind !== "amend");
  const rule = [before.at(-1)?.rule, unconditional?.rule].find((each) =>
    /^(?:pick|set)$/.test(each?.kind ?? ""),
  );
  const left =
    rule?.kind === "pick" ? rule.terms.count : rule?.kind === "set" && rule.name && named(rule.name);
  return left || refuse("It does not say which number is meant.");
}

/** "Otherwise" is for those whom none of the conditions just before it covered. */
function otherwise(when: readonly Formula[], before: readonly Leaf[]): Formula[] {
  const start = before.findLastIndex((leaf) => leaf.when.length === 0) + 1;
  const covered = [...new Set(before.slice(start).flatMap((leaf) => leaf.when.at(-1) ?? []))];
  if (covered.length === 0) refuse("The condition before it was not understood.");
  return [...when.filter((each) => !covered.includes(each)), not(anyOf(covered))];
}

/** A rule that has no conditions of its own, with what the page supplies. */
function completed(rule: Rule, isForAll: boolean, setting: Setting): Rule | Rule[] {
  if (rule.kind === "assume") for (const { link } of rule.names) if (link) linkedValues(link, setting.page);
  if (rule.kind === "lead" && rule.terms.into === GEAR) requireGear([], setting);
  if (rule.kind === "lasts") return placeLasting(rule, isForAll, setting);
  if (rule.kind === "set") return placeSet(rule, setting);
  if (rule.kind === "add") return placeAdd(rule, setting);
  if (rule.kind === "take") return placeTake(rule, setting);
  if (rule.kind === "group") return placeGroup(rule, setting);
  if (rule.kind === "assign") return placeAssign(rule, setting);
  return isSpending(rule) ? placeSpend(rule, isForAll, setting) : rule;
}

function placeRule(rule: Rule, when: readonly Formula[], setting: Setting): Leaf[] {
  if (isForPlay(rule) && !setting.page.scope.isForPlay)
    refuse('It is for saved characters. Start the page with "Run this on characters made with [[…]]".');
  if (rule.kind === "otherwise") return place(rule.then, otherwise(when, setting.before), setting);
  if (rule.kind === "pick") return placePick(rule, when, setting);
  if (rule.kind === "others") return placeOthers(rule, when, setting);
  if (rule.kind !== "if")
    return [completed(rule, when.length === 0, setting)].flat().map((each) => ({ rule: each, when }));
  const holds = withParts(
    rule.when,
    (part) => isComparison(part) && part.left === IT && { ...part, left: subjectOf(setting.before) },
  );
  return [
    // A condition with nothing after it still holds for the sentences that follow it.
    ...place(rule.then.length > 0 ? rule.then : [RULES_BELOW], [...when, holds], setting),
    ...place(rule.otherwise ?? [], [...when, not(holds)], setting),
  ];
}

/** The leaves of a sentence's rules, under the conditions `when`. Throws `Unknown` if the page cannot supply them. */
export function place(rules: readonly Rule[], when: readonly Formula[], setting: Setting): Leaf[] {
  const leaves: Leaf[] = [];
  const isShared = rules.filter((rule) => rule.kind === "pick" && !rule.terms.from).length > 1;
  for (const rule of rules)
    leaves.push(...placeRule(rule, when, { ...setting, before: [...setting.before, ...leaves], isShared }));
  return leaves;
}
