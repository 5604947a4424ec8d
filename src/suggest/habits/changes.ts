// What an option's own words do to a number: "+2 Con", "Your Strength score increases by 1".
import { tablesOf } from "../../data/collections.ts";
import type { Item } from "../../data/model.ts";
import { numberIn } from "../../data/read.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import { printLabel } from "../../language/print.ts";
import { cachedByText } from "../../notes/cached.ts";
import { sameName } from "../../notes/names.ts";
import { LEVEL, MONEY, SCORES, thingCalled, XP } from "../hobby.ts";
import { type Clues, type Habit, task } from "../idea.ts";
import { isAmount, type KnownValue } from "../known.ts";
import { sentencesOf } from "../option-text.ts";
import { CONDITIONAL, plainly, wordsOf } from "../words.ts";
import { onlyFor } from "./columns.ts";
import { firstRow, levelTables } from "./level.ts";

// A bonus to rolls or for a while is no change to the sheet.
const PASSING =
  /\b(?:checks?|tests?|saves?|saving|rolls?|attacks?|damage|until|temporary|rounds?|turns?|minutes?|hours?|once|action|regain|heal(?!th)\w*|restor\w+|ally|allies|target|creature)\b/i;
// "+2 bonus to all saves".
const TO_SAVES = /[+-]\d+ (?:bonus |penalty )?(?:to|on) (?:all |your )*(?:saves|saving throws)\b/i;
const UNSURE = /\b(?:or|may|can|choose|choice|any|either|one|other|each|every|per)\b/i;
const NAME = String.raw`(\p{L}+(?: (?!and\b)\p{L}+){0,2})`;
const CHANGES = [
  new RegExp(
    String.raw`(?:^|[^\w) ] ?|\b(?:with|and|gains?|gets?|take)(?: an?)?(?: permanent)? )([+-] ?\d+)(?: (?:bonus |penalty )?to)?(?: your)? ${NAME}`,
    "giu",
  ),
  new RegExp(
    String.raw`${NAME}:? (?:(?:is |are )?(increase|decrease|reduce)[sd]? by |(?=[+-]\d))([+-]?\d+)(?! ?\p{Lu}|d?\d|%)`,
    "gu",
  ),
];

/** The value that some words start with, or end with. */
function valueIn({ known }: Clues, words: string, isBefore: boolean): KnownValue | undefined {
  const all = words.replace(/ scores?$/i, "").split(" ");
  const parts = all.map((_, at) => (isBefore ? all.slice(at) : all.slice(0, all.length - at)).join(" "));
  return parts.map((part) => known.like(part)).find(Boolean);
}

const matchesIn = cachedByText((words): RegExpExecArray[][] =>
  /[+-] ?\d| by \d/.test(words) ? CHANGES.map((pattern) => [...words.matchAll(pattern)]) : [],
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

/** The values that come straight after a signed number, whatever comes before that. */
const signedIn = (clues: Clues, words: string): KnownValue[] =>
  [...words.matchAll(/(\d ?)?[+-]\d+ (?:to )?([a-z]+)/gi)].flatMap(([, figure, name = ""]) =>
    figure ? [] : (valueIn(clues, name, false) ?? []),
  );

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
    /[+−–-] ?\d|(?:in|de)crease|rais|redistribut|\badd|\bextra\b|\bgain/i.test(text.plain),
  );
  const opening = sentencesOf(clues, option)
    .find(({ headings }) => headings.some(({ text }) => !sameName(text.plain, option.label)))
    ?.headings.at(-1);
  const [levels] = levelTables(clues, option);
  const listed = firstRow(levels)?.allCells?.flatMap(({ text }) => text.plain.split(/, |\n/)) ?? [];
  const first = units.find((each) => changesIn(clues, wordsOf(each)).size > 0);
  const said = units.map((unit) => {
    const heading = unit.headings.at(-1);
    const isKind =
      heading?.text.plain.toLowerCase().endsWith(` ${option.label.toLowerCase()}`) &&
      !/^(?:the|an?) /i.test(heading.text.plain);
    // A number other than a score is often raised by a feature that comes later.
    const isScores =
      [...changesIn(clues, wordsOf(unit)).keys()].every(({ group }) => group) && !wordsOf(unit).includes("|");
    const isApart = !!first && (heading !== first.headings.at(-1) || (heading !== opening && !isScores));
    return { words: wordsOf(unit), kind: isKind || isApart ? heading?.text.plain : undefined };
  });
  return [
    ...(option.passage ? [] : [option.text?.plain ?? "", ...cells]).concat(listed).map((words) => ({
      words: plainly(words),
    })),
    ...said,
  ];
}

const isNumber = (value: KnownValue): boolean =>
  !!value.group || (isAmount(value) && ![LEVEL, XP, MONEY].some((each) => each === thingCalled(value.label)));

/** The name of a value of the sheet, such as a save, does not count. */
const isPassing = ({ known }: Clues, words: string): boolean =>
  PASSING.test(known.namedIn(words).reduce((rest, { label }) => rest.replaceAll(label, ""), words));

/** A task for what words about rolls may also change: the sheet's saves, or a number in a clause of its own. */
function besidePassing(clues: Clues, words: string, due: readonly KnownValue[]): string[] {
  const changed = words
    .split(/(?:[,;]|,? and) (?=[+-] ?\d)/)
    .flatMap((clause) => (isPassing(clues, clause) ? [] : [...changesIn(clues, clause).keys()]));
  const labels = due
    .filter((value) => changed.includes(value) || (TO_SAVES.test(words) && /\bsave\b/i.test(value.label)))
    .map(({ label }) => label);
  return labels.length > 0 && !speaksOfLater(words) ? [task(words, labels)] : [];
}

/** The changes that some words surely make to the values that are `due`, and a task for what they may. */
function rulesFor(
  clues: Clues,
  pick: KnownValue,
  { words, kind }: Said,
  due: readonly KnownValue[],
): string[] {
  const { known } = clues;
  if (/^\W*(?:when|while)/i.test(words)) return [];
  if (isPassing(clues, words)) return besidePassing(clues, words, due);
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
  const isMade = isSure && !kind && !pick.isApplied;
  // "Gain an extra Hit Point", "Gain Defence equal to your Strength".
  const [, gained = ""] =
    /\b(?:additional|extra) (.{1,24})|^(?:you )?gain (.{1,24}) equal to/i.exec(words)?.filter(Boolean) ?? [];
  const doubted = [
    ...known.namedIn(gained).filter((value) => due.includes(value) && !value.group && !found.has(value)),
    ...(isMade ? [] : own.map(([value]) => value)),
    ...signedIn(clues, head).filter((score) => scores.includes(score) && !found.has(score)),
    // "+2 Grace or Wits" may change either.
    ...(own.length > 0 && !isSure ? known.namedIn(head).filter((value) => due.includes(value)) : []),
    ...(isOpen && !each ? scores : []),
    ...(!isWhole && own.some(([{ group }]) => group) ? scores : []),
  ];
  return [
    ...(isMade ? own.flatMap(([{ label }, by]) => (by ? `Change ${printLabel(label)} by ${by}.` : [])) : []),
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

/** Whether some words both raise and lower one number, as a row with a gift and a flaw does. Only one may apply. */
function isOpposed(clues: Clues, said: readonly Said[]): boolean {
  const all = said.flatMap(({ words }) => [...changesIn(clues, words)]);
  return all.some(([value, by]) => all.some(([other, more]) => other === value && by * more < 0));
}

/** Each change is written in the step that makes the later of the two: the pick, or the number. */
export const changes: Habit = function* (clues) {
  const { known, isFresh } = clues;
  for (const pick of known.values.some(isFresh) ? known.picks : []) {
    const due = known.values.filter((value) => isNumber(value) && (isFresh(pick) || isFresh(value)));
    const rules = (pick.options ?? []).flatMap((option) => {
      const said = due.length > 0 ? wordsIn(clues, option) : [];
      const isEither = isOpposed(clues, said);
      const own = [
        ...said.flatMap((each) =>
          rulesFor(clues, pick, isEither ? { ...each, kind: pick.label } : each, due),
        ),
        ...inTables(clues, pick, option, due),
      ];
      return onlyFor(pick, own.length > 0 ? [option] : [], [...new Set(own)]);
    });
    if (rules.length > 0) yield [{ rules, summary: `what each ${pick.label} changes` }];
  }
};
