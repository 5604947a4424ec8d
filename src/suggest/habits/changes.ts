// What an option's own words do to a number: "+2 Con", "Your Strength score increases by 1".
import { tablesOf } from "../../data/collections.ts";
import { wordCount } from "../../data/lines.ts";
import type { Item } from "../../data/model.ts";
import { numberIn } from "../../data/read.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { cached, cachedByText } from "../../notes/cached.ts";
import { sameName } from "../../notes/names.ts";
import { IN_PLAY, LEVEL, MONEY, SCORES, thingCalled, XP } from "../hobby.ts";
import { type Clues, type Habit, isOfOption, task } from "../idea.ts";
import { isAmount, type KnownValue } from "../known.ts";
import { targetsIn } from "../left-out.ts";
import { sentencesOf } from "../option-text.ts";
import { optionsFor } from "../options.ts";
import { CONDITIONAL, mentions, plainly, titled, titlesOver, wordsOf } from "../words.ts";
import { onlyFor } from "./columns.ts";
import { firstRow, levelTables } from "./level.ts";
import { placedChanges } from "./placed-changes.ts";

// A bonus to rolls or for a while is no change to the sheet.
const ROLLS = /\b(?:checks?|tests?|saves?|saving|rolls?|attacks?|damage)\b/i;
const PASSING =
  /\b(?:until|temporary|rounds?|turns?|minutes?|hours?|once|action|regain|heal(?!th)\w*|restor\w+|ally|allies|target|creature)\b/i;
const UNSURE = /\b(?:or|may|can|choose|choice|any|either|one|other|each|every|per)\b/i;
const NAME = String.raw`(\p{L}+(?: (?!and\b)\p{L}+){0,2})`;
const CHANGES = [
  new RegExp(
    String.raw`(?:^|[^\w) ] ?|\b(?:with|and|gains?|gets?|take)(?: an?)?(?: permanent)? )([+-] ?\d+)(?: (?:bonus |penalty )?to)?(?: your)? ${NAME}`,
    "giu",
  ),
  new RegExp(
    String.raw`${NAME}:? (?:(?:is |are )?(increase|decrease|reduce)[sd]? by |(?=[+-]\d))([+-]?\d+)(?! ?\p{Lu}|d\d|[\d%])`,
    "gu",
  ),
];

// "Increase your Speed by" says the same as "Speed increases by".
const ORDER = new RegExp(String.raw`(^|[:.] )(?:increase|raise) (?:your )?${NAME} by`, "iu");

/** The value that some words start with, or end with. */
function valueIn({ known }: Clues, words: string, isBefore: boolean): KnownValue | undefined {
  const all = words.replace(/ scores?$/i, "").split(" ");
  const parts = all.map((_, at) => (isBefore ? all.slice(at) : all.slice(0, all.length - at)).join(" "));
  // "Intimidation" is no long name of INT.
  const isMistaken = (part: string, { label }: KnownValue): boolean =>
    label.length === 3 && part.length > 3 && !!thingCalled(label) && !thingCalled(part) && !known.named(part);
  return parts
    .map((part) => [known.like(part)].find((value) => value && !isMistaken(part, value)))
    .find(Boolean);
}

const matchesIn = cachedByText((words): RegExpExecArray[][] =>
  /[+-] ?\d| by \d/.test(words)
    ? CHANGES.map((pattern) => [...words.replace(ORDER, "$1$2 increases by").matchAll(pattern)])
    : [],
);

function changesIn(clues: Clues, words: string): Map<KnownValue, number> {
  const [signFirst, nameFirst] = matchesIn(words);
  const after = (signFirst ?? []).map(
    ([, by = "", name = ""]) => [valueIn(clues, name, false), Number(by.replace(" ", ""))] as const,
  );
  const before = (nameFirst ?? []).map(
    ([, name = "", verb, by]) =>
      [valueIn(clues, name, true), Number(by) * (verb && verb !== "increase" ? -1 : 1)] as const,
  );
  const [best = []] = [after, before]
    .map((all) => all.flatMap(([value, by]) => (value ? [[value, by] as const] : [])))
    .sort((a, b) => b.length - a.length);
  return new Map(best);
}

/** Words of an option. Those under the heading of one `kind` of it, such as "Hill Dwarf", hold only for that. */
interface Said {
  readonly words: string;
  readonly kind?: string;
}

/** An option's sentences and cells. A cell under a score's name is a change to that score. */
function wordsIn(clues: Clues, option: Item): Said[] {
  const cells = option.cells.map(({ column, text }) =>
    clues.known.like(column)?.group && /^[+−–-]\d/.test(text.plain) && numberIn(text.plain)
      ? `${text.plain} ${column}`
      : text.plain,
  );
  const units = sentencesOf(clues, option).filter(({ text }) =>
    /\d|(?:in|de)crease|rais|redistribut|\badd|\bextra\b|\bgain/i.test(text.plain),
  );
  const opening = sentencesOf(clues, option)
    .find(({ headings }) => headings.some(({ text }) => !sameName(text.plain, option.label)))
    ?.headings.at(-1);
  const [levels] = levelTables(clues, option);
  const listed = firstRow(levels)?.allCells?.flatMap(({ text }) => text.plain.split(/, |\n/)) ?? [];
  const changing = units.filter((each) => changesIn(clues, wordsOf(each)).size > 0);
  const [first] = changing;
  const isCaptioned = new Set(changing.flatMap(({ caption }) => caption?.plain ?? [])).size > 1;
  const said = units.map((unit) => {
    const heading = unit.headings.at(-1);
    const isKind =
      heading?.text.plain.toLowerCase().endsWith(` ${option.label.toLowerCase()}`) &&
      !/^(?:the|an?) /i.test(heading.text.plain);
    // A number other than a score is often raised by a feature that comes later.
    const isScores =
      [...changesIn(clues, wordsOf(unit)).keys()].every(({ group }) => group) && !wordsOf(unit).includes("|");
    const isApart = !!first && (heading !== first.headings.at(-1) || (heading !== opening && !isScores));
    const lead = unit.parent && wordsOf(unit.parent);
    const isOffered = !!lead && /\b(?:choose|pick|select|one of)\b/i.test(lead);
    const caption = isOffered ? lead.replace(/[.:]$/, "") : isCaptioned ? unit.caption?.plain : undefined;
    return { words: wordsOf(unit), kind: isKind || isApart ? heading?.text.plain : caption };
  });
  return [
    ...(option.passage ? [] : [option.text?.plain ?? "", ...cells]).concat(listed).map((words) => ({
      words: plainly(words),
    })),
    ...said,
  ];
}

const signedAmong = cached((units: readonly Unit[]) => units.filter((unit) => / [+-]\d/.test(wordsOf(unit))));

/** The page's sentences that open with an option's name, outside its own section. */
function saidOf(clues: Clues, option: Item, own: readonly Said[]): Said[] {
  const name = option.label.replace(/ \(.*/, "");
  const length = wordCount(name);
  const isStated = own.some(({ words }) => changesIn(clues, words).size > 0);
  return signedAmong(clues.pageUnits).flatMap((unit) => {
    const all = wordsOf(unit).split(" ");
    const words = all.slice(length).join(" ");
    if (!/^(?:[:–—-] )?[+-]\d/.test(words) || isStated || !sameName(all.slice(0, length).join(" "), name))
      return [];
    return own.some((each) => each.words === wordsOf(unit)) ? [] : { words: words.replace(/^[:–—-] /, "") };
  });
}

/** Some words without the clauses that are about rolls. If they open with one, all that follows may be too. */
function withoutRolls(words: string): string {
  const isKept = (clause: string): boolean => !ROLLS.test(clause);
  const clauses = words.split(/[,;] (?=[+-]\d)|; /);
  return clauses.every(isKept) ? words : isKept(clauses[0] ?? "") ? clauses.filter(isKept).join(", ") : "";
}

/** Whether the rules give a number by the pick, and not one for everybody. */
const isSetBy = ({ known }: Clues, pick: KnownValue, value: KnownValue): boolean =>
  known.rulesOn(value).some((rule) => /\bSet /.test(rule) && mentions(rule, pick.label));

/** The numbers that some words give a figure of their own, where the rules give them one for everybody. */
function restated(clues: Clues, pick: KnownValue, words: string, due: readonly KnownValue[]): KnownValue[] {
  const [, name = ""] =
    /\byour (.{1,30}?) (?:is|are|becomes?|equals?|starts? at) (?:\w+ ){0,2}\d/i.exec(words) ?? [];
  return clues.known.namedIn(name).filter((value) => due.includes(value) && !isSetBy(clues, pick, value));
}

const isNumber = (value: KnownValue): boolean =>
  !!value.group || (isAmount(value) && ![LEVEL, XP, MONEY].some((each) => each === thingCalled(value.label)));

/** The changes that some words surely make to the values that are `due`, and a task for what they may. */
function rulesFor(
  clues: Clues,
  pick: KnownValue,
  { words: written, kind }: Said,
  due: readonly KnownValue[],
): string[] {
  const { known } = clues;
  const isOwn = !kind && !pick.isApplied && pick.kind === "entry";
  const isRead = known
    .namedIn(written)
    .some(({ label, group }) => group && known.reads(`${pick.label}'s ${label}`));
  const placed = isOwn && !isRead && placedChanges(known, written, due, titled(`${pick.label} Score`));
  if (placed) return placed;
  const words = withoutRolls(written);
  if (!words || PASSING.test(words) || /^\W*(?:when|while)/i.test(words)) return [];
  const [head = "", ...tail] = words.split(/, and /);
  if (speaksOfLater(head)) return [];
  const scores = known.scores.filter((score) => due.includes(score));
  const [, each] = /^your [\w ]*scores (?:each|all) increase by (\d+)\.$/i.exec(words) ?? [];
  const found = each ? new Map(scores.map((score) => [score, Number(each)])) : changesIn(clues, words);
  const own = [...found].filter(
    ([value]) => due.includes(value) && !known.reads(`${pick.label}'s ${value.label}`),
  );
  // "Raise any one score by 1", and the second half of "+2 Charisma, and two other scores increase by 1".
  const open = found.size > 0 ? tail.join(" ") : words;
  const isOpen =
    SCORES.test(open) &&
    /\b(?:increase|raise|redistribute|add)s?\b.*\d|\+\d/i.test(open) &&
    !/\b(?:not|can't)\b/.test(open);
  const isWhole =
    !/\p{L} [+-] \p{L}/u.test(head) && (head.match(/[+-] ?\d|\bby \d/g)?.length ?? 0) <= found.size;
  const isSure = !!each || (isWhole && !UNSURE.test(head) && !CONDITIONAL.test(head));
  const isMade = isSure && isOwn;
  // "Gain an extra Hit Point", "Gain Defence equal to your Strength".
  const [, gained = ""] =
    /\b(?:additional|extra) (.{1,24})|^(?:you )?gain (.{1,24}) equal to/i.exec(words)?.filter(Boolean) ?? [];
  const doubted = [
    ...known.namedIn(gained).filter((value) => due.includes(value) && !value.group && !found.has(value)),
    ...restated(clues, pick, words, due),
    // Whatever else is said to raise or lower a number by some figure.
    ...(/\d/.test(words) && /\byour?\b|^\W*[+-]\d/i.test(words) && !IN_PLAY.test(words)
      ? targetsIn(words)
      : []
    )
      .flatMap((target) => known.namedIn(target.split(" ").slice(0, 5).join(" ")).slice(0, 1))
      .filter((value) => due.includes(value) && !value.group && !found.has(value)),
    ...(isMade ? [] : own.map(([value]) => value)),
    // "+2 Grace or Wits" may change either.
    ...(own.length > 0 && !isSure ? known.namedIn(head).filter((value) => due.includes(value)) : []),
    ...(isOpen && !each ? scores : []),
    ...(!isWhole && own.some(([{ group }]) => group) ? scores : []),
  ];
  return [
    ...(isMade ? own.map(([{ label }, by]) => `Change ${printLabel(label)} by ${by}.`) : []),
    ...(doubted.length > 0
      ? [
          task(
            kind ? `${kind}: ${words}` : words,
            [...new Set(doubted)].map(({ label }) => label),
          ),
        ]
      : []),
  ];
}

/** A task for the numbers that a row of the option's own tables may change, once those are rolled. */
function inTables(clues: Clues, pick: KnownValue, option: Item, due: readonly KnownValue[]): string[] {
  const { known } = clues;
  if (![`the tables of ${pick.label}:`, ` on ${pick.label}'s`].some((words) => known.reads(words))) return [];
  const rows = tablesOf(option, clues.notebook).items.flatMap(({ rows: each }) =>
    each?.table ? each.items : [],
  );
  const results = rows
    .map(({ text }) => plainly(text?.plain ?? ""))
    .filter((words) => changesIn(clues, words).size > 0);
  const isRolledHere = known.values.some(
    (value) =>
      clues.isFresh(value) && value.kind === "entry" && !value.options?.length && value.label !== "Name",
  );
  const named = results
    .flatMap((words) => known.namedIn(words))
    .filter((value) => due.includes(value) || (isRolledHere && isNumber(value)));
  const labels = [...new Set(named)].map(({ label }) => label);
  return labels.length > 0
    ? [task(`Apply any change that the tables of the ${option.label} give.`, labels)]
    : [];
}

/** A task for a number that this step gives everybody, where it also has a figure for this option: "Elves start at 8." */
function excepted(clues: Clues, pick: KnownValue, option: Item, due: readonly KnownValue[]): string[] {
  const { known, units, title } = clues;
  const name = option.label.replace(/ \(.*/, "");
  return units.flatMap((unit) => {
    const words = wordsOf(unit);
    if (
      !/\d/.test(words) ||
      !mentions(words, name) ||
      known.like(name) ||
      isOfOption(unit, clues) ||
      speaksOfLater(words)
    )
      return [];
    const about = [words, titlesOver(unit, title)[0] ?? ""]
      .map((each) => known.namedIn(each))
      .find(({ length }) => length > 0);
    const doubted = (about ?? []).filter(
      (value) => due.includes(value) && clues.isFresh(value) && !value.group && !isSetBy(clues, pick, value),
    );
    return doubted.length > 0
      ? task(
          words,
          doubted.map(({ label }) => label),
        )
      : [];
  });
}

/** A list with its options, which are sought again where its rule names them by a column or by an earlier pick. */
function withOptions(clues: Clues, value: KnownValue): KnownValue {
  if (value.kind !== "list" || value.options?.length) return value;
  const all = optionsFor(clues, [value.label, ...(thingCalled(value.label)?.names ?? [])], undefined, false);
  return { ...value, options: all.find(({ from }) => clues.known.reads(from))?.items ?? [] };
}

/**
 * Each change is written in the step that makes the later of the two: the pick, or the number. Where that step runs as
 * the page has it, the change is written in the last one.
 */
export const changes: Habit = function* (clues) {
  const { known, isFresh } = clues;
  for (const value of known.values.filter(({ options, isLocal }) => options && !isLocal)) {
    const isOwed =
      clues.isLast && !isFresh(value) && !value.isApplied && !known.reads(`Apply ${value.label}`);
    const due = known.values.filter(
      (each) =>
        isNumber(each) &&
        ((isOwed && printLabel(each.label) === each.label) || isFresh(value) || isFresh(each)),
    );
    // A line for a number of this step is new, even where another pick has one like it.
    const isWritten = (line: string): boolean =>
      isOwed &&
      known.reads(line.replace(/^Leave "(?:[^:]*: )?| to the player.*/g, "")) &&
      !due.some((each) => isFresh(each) && mentions(line.replace(/.* to the player/, ""), each.label));
    if (due.length === 0) continue;
    const pick = withOptions(clues, value);
    const rules = (pick.options ?? []).flatMap((option) => {
      const told = wordsIn(clues, option);
      const said = pick.kind === "entry" ? [...told, ...saidOf(clues, option, told)] : told;
      const own = [
        ...said.flatMap((each) => rulesFor(clues, pick, each, due)),
        ...inTables(clues, pick, option, due),
        ...(pick.kind === "entry" ? excepted(clues, pick, option, due) : []),
      ].filter((line) => !isWritten(line));
      return onlyFor(pick, own.length > 0 ? [option] : [], [...new Set(own)]);
    });
    if (rules.length > 0) yield [{ rules, summary: `what each ${pick.label} changes` }];
  }
};
