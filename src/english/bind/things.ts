// Which list a sentence's things join, and whether they are gear. "You start with two Advantages" gives none.
import { THINGS } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { wordSet } from "../../notes/words/common.ts";
import type { Token } from "../../notes/words/tokens.ts";
import { madeIn } from "../effects.ts";
import { isFact } from "../formula.ts";
import { GEAR } from "../grammar/grants.ts";
import { lastWord } from "../grammar/names.ts";
import { PICKED } from "../grammar/vocabulary.ts";
import { itemOf } from "../lookup/listing.ts";
import type { AddRule, Name, Rule, Thing } from "../model.ts";
import { speaksOfLater } from "../outline/timing.ts";
import { isTitle, openerOf, type Unit } from "../outline/units.ts";
import type { Definition } from "../scope.ts";
import { type Page, refuse, type Setting } from "./model.ts";
import { changesSheet, doubtsOf, isInstruction } from "./unread.ts";

export const OF_GEAR =
  /\b(?:gear|equip(?:ment)?|items?|kit|inventory|possessions|belongings|supplies|weapons?|armou?r|pack|outfit)\b/i;
const OF_THE_SHEET = wordSet("hp xp point level score boost language name ability");
const STARTS_WITH = /\b(?:start|begin)s?\b/i;
const GIVES = /\b(?:start|begin|get|receive|given)s?\b/i;

// "rope", "3 iron spikes", "flask of oil (1 slot)". Not "visit from a ghost" or "10 coins a week".
const PLAIN = /^(?!.* (?:an?|at|by|for|from|in|on|to|with) )\S+(?: \S+){0,2}(?: (?:of|and) \S+(?: \S+)?)?$/;
// "one bit of mercy", "knowledge of herbs". Not "3 flasks of oil".
const ABSTRACT = /^(?:one|1) |^\S+ of /;

const bare = ({ label }: Thing): string => label.replace(/\s*\(.*\)/, "");

/** What a thing is: the "flask" of "2 small flasks of oil". */
const nounOf = (thing: Thing): string => lastWord({ label: bare(thing).replace(/ of .*/, "") });

/** The headings, bold lines and labels that a sentence stands under. */
function titlesOver({ unit, part, topic }: Setting): string[] {
  const [first] = part.content.units;
  const isTitled = !!part.outline?.heading || (!!first && first !== unit && isTitle(first, part.title));
  return [
    ...(isTitled ? [part.title] : []),
    ...unit.headings.map(({ text }) => text.plain),
    ...(unit.caption ? [unit.caption.plain] : []),
    ...(topic && openerOf(unit).text.plain.startsWith(`${topic.label}:`) ? [topic.label] : []),
  ];
}

/** Whether a thing is a value of the sheet, a change to one, or something that is picked. */
function isOfSheet(thing: Thing, { page: { scope } }: Setting): boolean {
  const last = bare(thing).replace(/.* /, "");
  return (
    [nounOf(thing), nameId(last)].some((noun) => OF_THE_SHEET.has(noun) || PICKED.has(noun)) ||
    /^\d+ (?:gold|gp) \(|^(?:[2-9]|\d\d+|two|three|four|five|six|ten) \p{L}*[^s\W]$/iu.test(thing.label) ||
    !!scope.find({ label: last })?.group
  );
}

/** Throws `Unknown` unless the things are plainly gear. With none, they are in the list that the sentence leads. */
export function requireGear(things: readonly Thing[], setting: Setting): void {
  const { unit, part } = setting;
  if (things.some((thing) => !thing.link && isOfSheet(thing, setting)))
    refuse("It gives something that is no piece of gear.", [THINGS]);
  const titles = titlesOver(setting);
  const said = unit.text.plain;
  const isLedTo = unit.parent && things.length > 0 && !GIVES.test(said);
  const leads = things.length === 0 ? [said] : [];
  if (isLedTo || unit.role === "block" || [...titles, ...leads].some((each) => OF_GEAR.test(each))) return;

  const subjects = titles.flatMap((title) => nameId(title).split(" "));
  const isPlain = (thing: Thing): boolean =>
    !!thing.link || (PLAIN.test(bare(thing)) && !subjects.includes(nounOf(thing)));
  const isCounted = (thing: Thing): boolean =>
    !!thing.link ||
    said.includes(`a ${thing.label}`) ||
    said.includes(`an ${thing.label}`) ||
    (titles.length === 0 && !ABSTRACT.test(bare(thing)));
  const isGiven = part.kind === "row" || STARTS_WITH.test(said);
  if (!isGiven || !things.every(isPlain) || (things.length > 0 && !things.some(isCounted)))
    refuse("It is not clear that this is gear.", [THINGS]);
}

/** An Add with its list: the one that it names, that its step picks more of, or that its own words point to. */
export function placeAdd(rule: AddRule, setting: Setting): AddRule {
  const { page, part, before, topic } = setting;
  const things = rule.things.filter((each): each is Thing => !isFact(each));
  const ownerOf = ({ label }: Thing): Name => ({ label: /^(.+?)['’]s /.exec(label)?.[1] ?? "?" });
  if (things.some((thing) => page.scope.find(ownerOf(thing))?.kind === "entry"))
    refuse("It is not clear what this gives.");

  // "An extra use of your class ability" is more of the Class Abilities.
  const only = things.find(({ label }) => rule.things.length === 1 && / (?:your|their) /.test(label));
  const isMentioned = (list: Definition): boolean =>
    !!only && list.kind !== "number" && list.kind !== "entry" && lastWord(list) === lastWord(only);
  const isUnsaid = rule.terms.into === GEAR;
  const stated = isUnsaid ? (part.into ?? page.scope.definitions.find(isMentioned) ?? GEAR) : rule.terms.into;
  const picked = before.flatMap((leaf) =>
    leaf.rule.kind === "pick" && leaf.rule.terms.count ? madeIn(leaf.rule) : [],
  );
  const pointed = rule.things.find(isFact)?.field.replace(/.* /, "").replace(/s?$/, "s");
  const titled = topic?.label.endsWith("s") ? topic.label : undefined;
  const label = (stated ?? part.into ?? picked.at(-1)?.name)?.label ?? pointed ?? titled;
  if (isUnsaid && label === GEAR.label) requireGear(things, setting);
  return { ...rule, terms: { into: { label: label ?? refuse("It does not say which list this goes in.") } } };
}

// "rope or chalk", "a map from your mentor", "1d6 nails", "Wits of 17".
const NO_THING = /\b(?:if|unless|from (?:your|their)|either|or)\b|^\d*d\d| of \d+(?:,|$)/i;

/** A list item that is no sentence is a thing as it stands. What its description does to the sheet is for the player. */
export function asThing({ text }: Unit, tokens: readonly Token[], into: Name, { note, scope }: Page): Rule[] {
  const { label, link, detail, only } = itemOf(text, note.path);
  if (label.split(" ").length > 10 || NO_THING.test(label) || only) return [];
  if (!detail && isInstruction(tokens, scope, true)) return [];
  const isShort = !!detail && detail.plain.split(" ").length <= 8 && !/[.!]$/.test(detail.plain);
  const thing = { label: isShort ? `${label} (${detail.plain})` : label, ...(link && { link }) };
  const add: Rule = { kind: "add", things: [thing], terms: { into } };
  if (!changesSheet(tokens, scope) || speaksOfLater(text.plain)) return [add];
  return [add, { kind: "task", reason: "It may change the sheet.", doubts: doubtsOf(tokens, scope, []) }];
}
