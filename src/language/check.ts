// The faults that show without running a rule: names that nothing gives, and links that lead nowhere.
import { itemAt } from "../data/places.ts";
import { noteName } from "../notes/link.ts";
import type { Link } from "../notes/model.ts";
import type { Notebook } from "../notes/notebook.ts";
import { sections } from "../notes/sections.ts";
import { formulasOf, madeBy, neededBy, partsOf, rulesIn } from "./effects.ts";
import { hasSlots, SLOT, wordsIn } from "./formula.ts";
import { BASE_RANK, type BuyRule, type Formula, type Name, NEW_RANK, type Rule } from "./model.ts";
import { nearest } from "./nearest.ts";
import { slotsIn } from "./parse-formula.ts";
import type { Fault } from "./parse.ts";
import { keyOf, type Scope } from "./scope.ts";
import { fixedSource } from "./sources.ts";

const SCORES: Name = { label: "Scores" };

/** The names in a list, where they can be told without running anything. */
function namesIn(list: Formula, setting: Setting): string[] | undefined {
  const { scope } = setting;
  if (list.kind === "where") return namesIn(list.of, setting);
  if (list.kind === "name") return scope.groupNamed(list.label) && [];
  if (list.kind === "list" || list.kind === "text") {
    const all = (list.kind === "list" ? list.of : [list]).map((each) =>
      each.kind === "text" || each.kind === "name" ? wordsIn(each) : "{}",
    );
    return all.some(hasSlots) ||
      (list.kind === "list" &&
        list.of.some((each) => each.kind === "name" && scope.named(each.label)?.kind !== "number"))
      ? undefined
      : all;
  }
  return fixedSource(list, setting)?.items.map(({ label }) => label);
}

/** Each ware is a number, or a thing that the list may have. Any name may be a number, if only the run can tell. */
function declareWares({ name, into = name, from, ranks }: BuyRule, setting: Setting): void {
  const { scope } = setting;
  const labels = namesIn(from, setting);
  for (const label of [NEW_RANK, BASE_RANK]) scope.locals.add(keyOf(label));
  if (ranks && !labels) scope.patterns.push(/./);
  for (const label of labels ?? []) {
    const list = ranks ? undefined : scope.named(into.label);
    if (list) scope.addResult({ label }, list);
    else if (ranks && !scope.named(label)) scope.make({ label }, "number").shelf = name.label;
  }
}

/** Adds the names that a rule makes to the scope, with those of the rules that it holds. */
export function declare(rule: Rule, setting: Setting): void {
  const { scope } = setting;
  const isGroup = ({ label }: Name): boolean => !scope.named(label) && !!scope.groupNamed(label);
  const made = [
    ...madeBy(rule),
    ...(rule.kind === "each" ? [{ name: rule.name, kind: "any", isLocal: true } as const] : []),
  ];
  for (const { name, kind, isLocal } of made.filter((each) => !isGroup(each.name))) {
    const parts = name.label.split(SLOT).map((part, at) => (at % 2 ? ".+" : part.trim() && keyOf(part)));
    if (hasSlots(name.label)) scope.patterns.push(new RegExp(`^${parts.filter(Boolean).join("_?")}$`));
    else if (isLocal) scope.locals.add(keyOf(name.label));
    else if (rule.kind !== "add" || !scope.locals.has(keyOf(name.label))) {
      const isPassing =
        !scope.named(name.label) &&
        (rule.kind === "check" || (kind !== "flag" && /^(?:party|ask)$/.test(rule.kind)));
      scope.make(name, kind).isPassing ??= isPassing;
    }
  }
  if (rule.kind === "buy") declareWares(rule, setting);
  if (rule.kind === "group" || (rule.kind === "assign" && !rule.names.some(isGroup))) {
    const members = rule.names.filter(
      ({ label }) => !hasSlots(label) && (!!scope.named(label) || scope.mayMake(label)),
    );
    scope.gather(
      rule.group ?? SCORES,
      members.map((name) => scope.make(name, "any")),
    );
  }
  for (const inner of rulesIn(rule)) declare(inner, setting);
}

/** Why a link leads nowhere, with what would work. */
export function whyBroken(link: Link, from: string, notebook: Notebook): string {
  const note = notebook.follow(link, from);
  if (!note)
    return `There is no note named "${link.target}".${nearest(noteName(link.target), notebook.vault.paths().map(noteName), "")}`;
  const headings = sections(note).flatMap(({ heading }) => heading?.text.plain ?? []);
  return link.block
    ? `${note.name} has no block "^${link.block}".`
    : `${note.name} has no heading "${link.heading}".${nearest(link.heading ?? "", headings, "Its headings are")}`;
}

/** Why nothing has this name, with what would work. */
export const whyUnknown = (label: string, names: readonly string[]): string =>
  `Nothing gives ${label}.${nearest(label, names, "")} Make it with a rule such as "Set ${label} to …", or put it in quotation marks if it is text.`;

/** Where rules are checked. Their links are seen from the note at `from`. */
export interface Setting {
  readonly scope: Scope;
  readonly notebook: Notebook;
  readonly from: string;
  readonly takesAnyName?: boolean;
}

function faultOfName(label: string, { scope, takesAnyName }: Setting): string | undefined {
  const isKnown = hasSlots(label) || scope.named(label) || scope.groupNamed(label) || scope.mayMake(label);
  if (takesAnyName || isKnown || scope.locals.has(keyOf(label))) return undefined;
  return whyUnknown(
    label,
    [...scope.definitions, ...scope.groups.map(({ name }) => name)].map((each) => each.label),
  );
}

function faultOfPart(part: Formula, setting: Setting): string | undefined {
  const { notebook, from } = setting;
  const words = wordsIn(part);
  const unread = slotsIn(words).find(({ formula }) => !formula);
  if (unread)
    return `"{${unread.written}}" holds no formula. Text within braces is in double quotation marks too.`;
  if (part.kind === "name") return faultOfName(part.label, setting);
  if (
    part.kind === "operation" &&
    /^(?:and|or)$/.test(part.operator) &&
    /^(?:number|text)$/.test(part.right.kind)
  )
    return `Each side of "${part.operator}" is a whole condition. To test for one of several, write: NAME is in ("a", "b").`;
  const isBroken = part.kind === "link" && !hasSlots(words) && !itemAt(notebook, part.link, from);
  return isBroken ? whyBroken(part.link, from, notebook) : undefined;
}

/** Whether a rule for play asks `known(…)` about a value that none of its characters has. Only the run can tell which of
 * its names are then needed. */
const testsForAbsent = (rule: Rule, setting: Setting): boolean =>
  setting.scope.isForPlay &&
  formulasOf(rule)
    .flatMap(partsOf)
    .flatMap((part) => (part.kind === "call" && part.call === "known" ? part.of : []))
    .some((name) => name.kind === "name" && faultOfName(name.label, setting));

/** The faults of a parsed rule and those that it holds, once all the procedure's rules are declared. */
export function faultsOf(rule: Rule, outer: Setting, isRepeated = false): Fault[] {
  const setting = testsForAbsent(rule, outer) ? { ...outer, takesAnyName: true } : outer;
  const isOverwritten = isRepeated && rule.kind === "set" && !rule.local && !hasSlots(rule.name.label);
  const list =
    rule.kind === "assign" && rule.names.find(({ label }) => setting.scope.named(label)?.kind === "list");
  const reason = [
    ...neededBy(rule).map(({ label }) => faultOfName(label, setting)),
    ...formulasOf(rule)
      .flatMap(partsOf)
      .map((part) => faultOfPart(part, setting)),
    rule.kind === "add" &&
      setting.scope.named(rule.name.label)?.kind === "number" &&
      `${rule.name.label} is a number, and no list. Write "Change ${rule.name.label} by …".`,
    list &&
      `${list.label} is a list, and no number. To give each member one, write "For each Member in ${list.label}: Set {Member} to …".`,
    isOverwritten &&
      `${rule.name.label} would be set again for each one. Use "Let" for a working value, "Change" to add up, or a name in braces.`,
  ].find(Boolean);
  const inner = rulesIn(rule).flatMap((each) => faultsOf(each, setting, rule.kind === "each"));
  return reason && rule.said ? [{ reason, place: rule.said.place }, ...inner] : inner;
}
