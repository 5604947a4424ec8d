// Hit points that depend on a class: from a table on the page, a field, its level table or its own words.
import { tablesOf } from "../../data/collections.ts";
import { noteItem } from "../../data/contents.ts";
import type { Item } from "../../data/model.ts";

import { diceIn } from "../../data/read.ts";

import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { amountsIn, SCALES } from "../arithmetic.ts";
import { columnsIn } from "../find.ts";
import { HIT_DIE, HP, IN_PLAY, NOT_FOR_THE_SHEET, thingCalled } from "../hobby.ts";
import { type Clues, type Habit, task } from "../idea.ts";
import type { KnownValue } from "../known.ts";
import { sentencesOf } from "../option-text.ts";
import { CONDITIONAL, thingsIn, wordsOf } from "../words.ts";
import { byOption, columnsOf, numberRules } from "./columns.ts";
import { cellIn, firstRows } from "./level.ts";

const isAbout = (words: string): boolean =>
  thingsIn(words).some(({ thing }) => thing === HP || thing === HIT_DIE);

// "You start with maximum hit points", "take the highest number on the die". Not "your maximum HP".
const AT_MOST =
  /\b(?:(?:take|gain|get|have|receive|use|with)s? (?:the )?(?:max(?:imum)?|highest|full)\b(?! (?:hp|hit points) (?:of|equal))|(?:max(?:imum)?|highest) (?:value|roll|result|possible|of (?:your|the))|maxed)/i;

/** Each place that gives every option's hit points, as rules. */
function* ways(
  clues: Clues,
  pick: KnownValue,
  label: string,
  set: (value: string) => string,
): Generator<[string[], Item | undefined]> {
  const { options = [] } = pick;
  const { note, notebook } = clues;
  for (const table of tablesOf(noteItem(note), notebook).items) {
    const title = [table.label, ...columnsIn(table)].join(" ");
    if (!isAbout(title) || /per level|fixed/i.test(title)) continue;
    const column = columnsIn(table).slice(1).find(isAbout) ?? columnsIn(table)[1] ?? "";
    const rows = options.flatMap((option) => {
      const row = table.rows?.items.find(({ text }) =>
        text?.plain.split(/,? or |, |\//).some((name) => sameName(name, option.label)),
      );
      return row ? [[option, cellIn(row, column)?.text.plain ?? ""] as const] : [];
    });
    if (rows.length * 2 > options.length) yield [byOption(clues, pick, rows, label, set), table];
  }
  const columns = columnsOf(clues, pick).filter(
    ({ name, cells }) => !NOT_FOR_THE_SHEET.test(name) && cells.every(({ value }) => !value.section),
  );
  for (const thing of [HP, HIT_DIE])
    for (const column of columns.filter(({ name }) => thingCalled(name) === thing))
      yield [numberRules(clues, column, label, set), column.cells[0]?.value];
  const level = firstRows(clues, pick);
  const column = level?.columns.find(isAbout);
  if (level && column && level.rows.every((row) => diceIn(cellIn(row, column)?.text.plain ?? "")))
    yield [
      [
        ...(clues.known.named(level.name) ? [] : [level.rule]),
        set(`roll(${level.name}'s ${printLabel(column)})`),
      ],
      level.rows[0],
    ];
  const said = options.flatMap((option) => {
    const words = sentencesOf(clues, option)
      .map(wordsOf)
      .find((each) => isAbout(each) && /d\d/.test(each) && !CONDITIONAL.test(each) && !IN_PLAY.test(each));
    const amount = amountsIn(words ?? "", clues.known).find(({ hasDice }) => hasDice);
    return words && amount ? [[option, words.slice(amount.start)] as const] : [];
  });
  if (said.length === options.length) yield [byOption(clues, pick, said, label, set), options[0]];
}

export const hitPoints: Habit = function* (clues) {
  const { known, later, title, units } = clues;
  if (known.like("HP") ?? later.like("HP")) return;
  const isLater = clues.laterTitles.some(isAbout) || (isAbout(clues.laterWords) && known.scores.length === 0);
  const isHere =
    isAbout(title) ||
    clues.isLast ||
    (!isLater && units.some((unit) => isAbout(wordsOf(unit))) && !isAbout(clues.laterWords));
  if (!isHere) return;
  const isNow = (unit: Unit): boolean => !CONDITIONAL.test(wordsOf(unit).slice(0, 12));
  const own = (isAbout(title) ? units : units.filter((unit) => isAbout(wordsOf(unit)))).filter(
    (unit) => isNow(unit) && !clues.done.has(unit),
  );
  // Where the step is silent, another part of the page may say what is added.
  const words = [
    ...own,
    ...clues.pageUnits.filter(
      (unit) =>
        /\+|\badd|\bplus\b/.test(unit.text.plain) && !IN_PLAY.test(unit.text.plain) && isAbout(wordsOf(unit)),
    ),
  ].map(wordsOf);
  const adds = words
    .filter((each) => /\+|\b(?:add\w*|plus|modif\w+|bonus)\b/i.test(each))
    .flatMap((each) => known.namedIn(each))
    .find(({ group }) => group);
  const added = adds && known.modifierOf(adds);
  const label =
    thingsIn(title)
      .find(({ thing }) => thing === HP)
      ?.name.replace(/\b\p{Ll}/gu, (letter) => letter.toUpperCase()) ?? "HP";
  const doubts = own.filter(
    (unit) => /[+-]\d.*\bif\b|\bif\b.*[+-]\d/.test(wordsOf(unit)) || SCALES.test(wordsOf(unit)),
  );
  const setting =
    (isAtMost: boolean) =>
    (value: string): string => {
      const base = isAtMost && value.startsWith("roll(") ? `max(${value})` : value;
      const sum = added && !known.namedIn(value).some(({ group }) => group) ? `${base} + ${added}` : base;
      return `Set ${printLabel(label)} to ${sum}${/[+-] \D|- \d/.test(sum) ? " (min 1)" : ""}.`;
    };
  const isAtMost = own.some((unit) => AT_MOST.test(wordsOf(unit)));
  yield [isAtMost, !isAtMost].flatMap((each) =>
    known.picks.flatMap((pick) =>
      [...ways(clues, pick, label, setting(each))].flatMap(([rules, source]) => {
        const summary = `${each && rules.join().includes("max(") ? "Full" : "Work out"} ${label} by ${pick.label}${source?.title ? `'s ${source.title}` : ""}${added ? `, with ${added}` : ""}`;
        return rules.length > 0
          ? [
              {
                rules: [...rules, ...doubts.map((unit) => task(wordsOf(unit), [label]))],
                summary,
                covers: own,
                reads: source ? [source] : [],
              },
            ]
          : [];
      }),
    ),
  );
};
