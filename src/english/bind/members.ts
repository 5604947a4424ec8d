// Which scores a group has, where the sentence that speaks of it does not list them.
import { splitLabel } from "../../data/lines.ts";
import type { Item } from "../../data/model.ts";
import type { Group } from "../../language/scope.ts";
import type { Text } from "../../notes/model.ts";
import { plainText } from "../../notes/text.ts";
import { parseAll, parseFrom } from "../../notes/words/parser.ts";
import { isScoreWord, name } from "../grammar/names.ts";
import { members, sizeOfGroup } from "../grammar/scores.ts";
import { itemsOfList, listingOfGrid, listingsIn } from "../lookup/listing.ts";
import { findListings, passageAbout, passageAt } from "../lookup/search.ts";
import type { AssignRule, Name, Rule } from "../model.ts";
import { contentOf, type Unit } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { leaveToPlayer } from "./entries.ts";
import { type Bound, refuse, type Setting } from "./model.ts";
import { nameIn, tokensOf } from "./readings.ts";
import { leadsToTable } from "./sources.ts";

const nameAtStart = (text: Text): Name | undefined =>
  nameIn(splitLabel(text)?.label ?? text) ?? opening(text)?.name;
const namesOf = (items: readonly Item[]): (Name | undefined)[] =>
  items.map(({ label }) => nameAtStart(plainText(label)));

/** The names in the list or table that comes straight after a sentence. */
function listedAfter({ next }: Unit, group: Name, path: string): (Name | undefined)[] {
  if (next?.kind === "list") return namesOf(itemsOfList(next, path));
  const grid = next && listingOfGrid(next, path, group.label);
  return grid && isScoreWord({ label: grid.column }) ? namesOf(grid.items) : [];
}

const NO_SCORE =
  /\b(?:notes?|examples?|tip|optional|modifiers?|saves?|checks?|method|system|remember|swap|reroll)$/i;

/** How a name is set out: as a heading, before a colon, in bold in a sentence, or as its plain subject. */
const LOOKS = ["label", "heading", "stressed", "plain"] as const;

/** A name that a heading or paragraph describes. */
interface Described {
  readonly name: Name;
  readonly look: (typeof LOOKS)[number];
  readonly unit: Unit;
}

/** The name that a text opens with: "Brawn: …", "**Brawn** lifts…", "Brawn (BRN) lifts…", "Brawn is…". */
function opening(text: Text): Omit<Described, "unit"> | undefined {
  const tokens = tokensOf(text);
  const stress = tokens[0]?.stress;
  for (const { value, next } of parseFrom(name, tokens, 0)) {
    const after = tokens[next];
    const isStressed =
      value.alias ?? (stress && tokens[next - 1]?.stress === stress && after?.stress !== stress);
    const isSubject = next === 1 && /^(?:is|measures|represents)$/.test(after?.word ?? "");
    const look = /^[:.-]?$/.test(after?.word ?? "")
      ? "label"
      : isStressed
        ? "stressed"
        : isSubject && "plain";
    if (!look) continue;
    const isOther = !/^\p{Lu}/u.test(value.label) || isScoreWord(value) || NO_SCORE.test(value.label);
    // "Lifting gates." is a description, and no name.
    return isOther || (!after && !stress && text.plain.endsWith(".")) ? undefined : { name: value, look };
  }
  return undefined;
}

/** The names that open the headings and paragraphs among some sentences. */
function describedIn(units: readonly Unit[]): Described[] {
  return units.flatMap((unit, i): Described[] => {
    const { text, headings, parent } = unit;
    if (unit.role !== "body" || unit.previous || (parent && opening(parent.text))) return [];
    const heading = headings.at(-1);
    const title = heading && heading !== units[i - 1]?.headings.at(-1) ? opening(heading.text) : undefined;
    // "Luck: roll 1d6" has a rule of its own.
    const own = /\b\d*d\d|: (?:roll(?! under)|\d)/i.test(text.plain) ? undefined : opening(text);
    return [
      ...(title ? [{ ...title, look: "heading", unit } as const] : []),
      ...(own && own.name.label !== title?.name.label ? [{ ...own, unit }] : []),
    ];
  });
}

/** The ways to take the scores that some sentences describe. With no number of them given, they must look alike. */
function described(units: readonly Unit[], size?: number): Name[][] {
  const all = describedIn(units).filter((each) => size ?? !/ points$|^hit /i.test(each.name.label));
  const names = (test: (each: Described) => unknown): Name[] => all.filter(test).map((each) => each.name);
  const alike = LOOKS.map((look) => names((each) => each.look === look)).filter(
    (some, i) => size ?? (LOOKS[i] !== "plain" && some.every(({ label }) => !label.includes(" "))),
  );
  const lines = units.flatMap(({ text }) =>
    parseAll(members, tokensOf(text)).readings.filter((some) =>
      some.every(({ label }) => /^\p{Lu}/u.test(label)),
    ),
  );
  return [...alike, names((each) => each.name.alias), size ? names(Boolean) : [], ...lines].filter(
    ({ length }) => size ?? length > 2,
  );
}

/** The names that are described next to a score and are none, each with that score. A new topic's heading is not one. */
function besideScores(units: readonly Unit[], isScore: (name: Name) => unknown): [Described, Name][] {
  return describedIn(units).flatMap((each, i, all) => {
    const score = [all[i - 1], all[i + 1]].find(
      (other) => other && isScore(other.name) && (each.look !== "heading" || other.look === "heading"),
    );
    return score && !isScore(each.name) ? [[each, score.name]] : [];
  });
}

/** How many scores some sentences say that there are: "You have four attributes". */
function sizeIn(units: readonly Unit[]): number | undefined {
  const counts = units.flatMap(({ words }) => parseAll(sizeOfGroup, tokensOf(words)).readings);
  return counts.every((each) => each === counts[0]) ? counts[0] : undefined;
}

/** A group's members: from a list in its step, from the note or section of its name, or from their descriptions. */
function seekMembers(group: Name, { page, part, unit, taken }: Setting, stated?: number): Name[] | undefined {
  const { notebook, note } = page;
  const { units } = part.content;
  const isScores = isScoreWord(group);
  let size = stated ?? (isScores ? sizeIn(units) : undefined);
  const fits = (all: readonly (Name | undefined)[]): all is Name[] =>
    all.length > 1 && all.length === (size ?? all.length) && all.every(Boolean);

  const at = units.indexOf(unit);
  const earlier = isScores ? units.slice(0, at).findLast(({ next }) => next) : undefined;
  for (const lead of [units.slice(at).find(({ next }) => next), earlier]) {
    const listed = lead ? listedAfter(lead, group, note.path) : [];
    if (!fits(listed)) continue;
    if (lead?.next) taken.add(lead.next);
    return listed;
  }
  const own = isScores ? described(units, size).find(fits) : undefined;
  if (own) return own;
  const linked = group.link && passageAt(notebook, group.link, note.path);
  const [listing] = linked
    ? listingsIn(linked.note, linked.blocks, group.label)
    : findListings(notebook, note, group.label, true).listings;
  const passage = linked ?? (isScores ? passageAbout(notebook, group.label, note.path, note) : undefined);
  const there = passage ? contentOf(passage.note, passage.blocks).units : [];
  size ??= sizeIn(there);
  // No task can be made of a sentence outside the steps, so a doubt there leaves the scores unnamed.
  return [
    ...described(there, size).slice(0, listing?.spans.length ? 0 : undefined),
    namesOf(listing?.items ?? []),
  ]
    .filter(fits)
    .find(
      (all) =>
        size ?? besideScores(there, ({ label }) => all.some((each) => each.label === label)).length === 0,
    );
}

/** For each page, the scores that no sentence lists. */
const sought = new WeakMap<Scope, readonly Name[]>();

function membersOf(group: Name, setting: Setting, size?: number): Name[] | undefined {
  const found = seekMembers(group, setting, size);
  sought.set(setting.page.scope, [...(sought.get(setting.page.scope) ?? []), ...(found ?? [])]);
  return found;
}

/** Makes a task of a name that is described beside a group's scores, where nothing says which or how many they are. */
export function heedOmissions(step: readonly Bound[], scope: Scope): void {
  const groupOf = (found: Name): Group | undefined => scope.find(found)?.group;
  const unlisted = new Set(sought.get(scope)?.map(groupOf));
  const units = unlisted.size > 0 ? step.map(({ unit }) => unit) : [];
  for (const [{ name: found, unit }, score] of besideScores(units, groupOf)) {
    const [bound, group] = [step[units.indexOf(unit)], groupOf(score)];
    const isSettled = !unlisted.has(group) || scope.find(found) || sizeIn(units) === group?.members.length;
    if (bound?.reading === "text" && !isSettled)
      leaveToPlayer(bound, `${found.label} may be one of the ${group?.name.label} too.`, scope);
  }
}

/** A group with its members. */
export function placeGroup(rule: Extract<Rule, { kind: "group" }>, setting: Setting): Rule {
  const members = rule.members ?? membersOf(rule.name, setting, rule.size);
  return members
    ? { ...rule, members }
    : refuse(`Rollbook cannot tell what the ${rule.name.label} are. Name them, or link to their list.`);
}

/** An assignment with its receivers: those that it names, else the group that its step is about. */
export function placeAssign(rule: AssignRule, setting: Setting): AssignRule {
  const { page, topic, before } = setting;
  if (rule.terms.die && leadsToTable(setting)) refuse("It is not clear which table this roll is on.");
  const declared = before.findLast((leaf) => leaf.rule.kind === "group")?.rule;
  const spokenOf =
    declared?.kind === "group" ? declared.name : topic && isScoreWord(topic) ? topic : undefined;
  const group = rule.group ?? (rule.targets && declared ? undefined : spokenOf);
  const known = page.scope.group(group)?.members.map(({ label }) => ({ label }));
  const size = rule.terms.count?.kind === "number" ? rule.terms.count.number : rule.array?.length;
  const targets = rule.targets ?? (known?.length ? known : group && membersOf(group, setting, size));
  if (!targets && rule.group && !isScoreWord(rule.group) && rule.terms.die && !rule.terms.count)
    return refuse("It is not clear what these scores are for.");
  return { ...rule, ...(group && { group }), ...(targets && { targets }) };
}
