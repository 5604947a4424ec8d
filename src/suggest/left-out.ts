// The instructions of a step that no idea carries out. Each becomes a task, which marks what it may change.
import { speaksOfLater } from "../english/outline/timing.ts";
import type { Unit } from "../english/outline/units.ts";
import type { Heading } from "../notes/model.ts";
import { LEVEL, type Thing, thingCalled } from "./hobby.ts";
import { type Clues, task } from "./idea.ts";
import { CONDITIONAL, mentions, thingsIn, wordsOf } from "./words.ts";

const MIN_ENTRIES = 8;
const VERBS =
  "roll|re-?roll|choose|pick|select|determine|generate|record|note|write|assign|add|subtract|spend|buy|purchase|take|gain|get|raise|lower|increase|decrease|reduce|swap|distribute|allocate|calculate|mark|decide|create|name|set|apply|adjust|keep(?= the| \\d)|drop|make|start|begin|receive|fill|give|figure out|work out|should have|must have";
// "Then choose two", "You may raise", "Characters can also buy". Not "Armor reduces damage".
const ORDERS = new RegExp(
  String.raw`(?:^\W*|[,:;—] |\b(?:then|first|next|finally|now|also|and|or|may|must|can|should|you|they|players?|characters?|pcs?) )(?:${VERBS})s?\b|\b(?:can|may|must|to) be (?:spent|distributed|assigned|chosen|rolled)\b`,
  "i",
);
// "Keep in mind", "Note that", and an author's own "I choose a wizard".
const ASIDE = /^\W*(?:keep\b.{0,30}\bin mind|note that)\b|^(?!.*\dd\d).*\b(?:I(?:['’]\w+)?|[Mm]y) \p{Ll}.*/iu;
// "They determine how far you jump" defines, and "After a parry, make an attack" is for play.
const DEFINES = /\b(?:they|it|this|these|which|and) determines?\b(?! your starting)/i;
const AT_TIMES = /\b(?:when|after|while|once|for (?:each|every)|to succeed|to determine the outcome)\b/i;
const AT_CREATION =
  /\b(?:creat|start|begin|new\b|choos|chose|pick|select|assign|distribut|generat|record|writ|scores?\b|steps?\b)/i;
const isForPlay = (words: string): boolean =>
  (DEFINES.test(words) && !ORDERS.test(words.replace(DEFINES, ""))) ||
  (AT_TIMES.test(words) && !AT_CREATION.test(words));
const CHANGE = "(?:rais|lower|increas|decreas|reduc|improv|adjust|re-?roll|doubl|halv|chang|swap|replac)\\w*";
// What is changed stands after "raise", "add 2 to" or "+1", or before "is increased" or "must be".
const TARGETS = [
  new RegExp(
    String.raw`(?:\b${CHANGE}|\b(?:add|subtract|bonus|penalty)\w*\b[^.;]{0,40}? (?:to|from)|\B[+-]\d+(?: to)?)((?: [\w'()-]+,?){1,6})`,
    "gi",
  ),
  new RegExp(
    String.raw`((?:[\w'()-]+,? ){1,6})(?:(?:is|are|be) (?:${CHANGE}|modified|rolled)|must be|(?:in|de)creases)`,
    "gi",
  ),
];

/** The numbers that some words may change. */
function changedBy(words: string, { known, isFresh }: Clues): string[] {
  const targets = TARGETS.flatMap((pattern) =>
    [...words.slice(0, 600).matchAll(pattern)].map(([, target = ""]) => target),
  );
  // "Keep the highest" and "reroll ones" are about the step's own dice.
  const own =
    /\b(?:(?:keep|drop)\w*\b.{0,20}\b(?:high|low|best|worst|dic?e)|re-?roll|instead|must be rolled)/i.test(
      words,
    ) && !/\bmay\b/.test(words)
      ? known.values.filter(isFresh)
      : [];
  const named = [
    ...targets.flatMap((target) => known.namedIn(target.replace(/\b\w+ (?:modifier|bonus)\b/gi, ""), true)),
    ...own,
  ];
  return [...new Set(named)]
    .filter(
      ({ kind, options, label, isLocal }) =>
        kind !== "list" && kind !== "entry" && !options && !isLocal && thingCalled(label) !== LEVEL,
    )
    .map(({ label }) => label);
}

/** Whether the words only say to roll or write down what the rules give, here or in another step. */
function restates(words: string, { known, later }: Clues): boolean {
  if (/\d|\b(?:choos|choic|pick|select|spend|buy|may\b|add\b)/i.test(words)) return false;
  const isNamed = [known, later].some((values) => values.namedIn(words, true).length > 0);
  const isMissing = thingsIn(words).some(
    ({ name, thing }) => thing.kind !== "fact" && !known.like(name) && !later.like(name),
  );
  return (
    !isMissing &&
    (isNamed || /\b(?:character sheet|this|these|it)\b/i.test(words)) &&
    /\b(?:write|note|record|fill|roll for|determine)\b/i.test(words)
  );
}

/** The sentences of a catalogue within the step, such as a list of perks. They hold only for whoever takes the entry. */
function entriesIn({ units, start }: Clues): Set<Unit> {
  const listOf = ({ headings }: Unit): Heading | undefined =>
    headings.filter((each) => each.start > start).at(-2);
  const sizeOf = (list: Heading): number =>
    new Set(units.filter((unit) => listOf(unit) === list).map(({ headings }) => headings.at(-1))).size;
  const lists = [...new Set(units.map(listOf))].filter(
    (list) => list && start >= 0 && sizeOf(list) >= MIN_ENTRIES,
  );
  return new Set(units.filter((unit) => lists.includes(listOf(unit))));
}

/** A task for each of `sure`, and for each of `unread` that tells the player to do something now. */
export function leaving(clues: Clues, unread: readonly Unit[], sure: readonly Unit[]): string[] {
  const entries = entriesIn(clues);
  const all = clues.units.flatMap((unit) => {
    const words = unit.text.plain.replace(/\s+/g, " ");
    if (!sure.includes(unit) && (!unread.includes(unit) || entries.has(unit))) return [];
    const changed = changedBy(words, clues);
    const isOrder =
      ORDERS.test(words.replace(ASIDE, "")) &&
      !isForPlay(words) &&
      !restates(words, clues) &&
      words.replace(/[.:]$/, "") !== clues.title;
    const isTask =
      sure.includes(unit) ||
      (!speaksOfLater(words) && (isOrder || (changed.length > 0 && /\d/.test(words.replace(ASIDE, "")))));
    return isTask ? task(words, changed) : [];
  });
  return [...new Set(all)];
}

/**
 * Where the title asks for something that neither the rules nor a task speak of: a task for the first of the `unread`
 * sentences that names it, or else for a title that is an order.
 */
export function unmet(clues: Clues, lines: readonly string[], unread: readonly Unit[]): string[] {
  const { title, known, later, isIntro } = clues;
  const isIn = (words: string, { names }: Thing): boolean => names.some((name) => mentions(words, name));
  const missing = thingsIn(title).filter(
    ({ name, thing }) =>
      thing.kind !== "score" && !(known.like(name) ?? later.like(name)) && !isIn(lines.join(" "), thing),
  );
  if (isIntro || missing.length === 0) return [];
  const said = unread
    .map(wordsOf)
    .find((words) => !CONDITIONAL.test(words) && missing.some(({ thing }) => isIn(words, thing)));
  const words = ORDERS.test(title) ? title : said;
  return words ? [task(words)] : [];
}
