// A new character's scores: from the step's words, from a row that is chosen, or from an option.
import { noteItem } from "../../data/contents.ts";
import { type Item } from "../../data/model.ts";
import { printLabel } from "../../language/print.ts";
import { linksIn } from "../../notes/text.ts";
import { columnsIn, linked, placesCalled, tablesOfStep } from "../find.ts";
import { SCORE_LISTS, SCORES, STEP_TITLE, thingCalled, USUAL_SIX } from "../hobby.ts";
import { type Clues, type Habit, type Idea, some, task } from "../idea.ts";
import { saidIn } from "../lines.ts";
import { rowsAsOptions } from "../option-lists.ts";
import { CONDITIONAL, COUNT, countOf, inFormula, mentions, titled, wordsOf } from "../words.ts";
import { columnsOf } from "./columns.ts";
import { seriesOfNumbers } from "./score-arrays.ts";
import { isNamedIn, methodsIn, oneByOne } from "./score-methods.ts";
import { countsIn, isScore, namesIn } from "./score-names.ts";

/** A table with a column for each score, one row of which the player is told to choose. */
function byRow(clues: Clues, table: Item, written: readonly string[]): Idea[] {
  const [first = "", ...others] = columnsIn(table);
  const columns = written.flatMap((name) => others.find((each) => isNamedIn(each, name)) ?? []);
  const label = titled(first.replace(/ ?\b(?:option|name|type)s?$/i, "")) || "Array";
  const order = clues.units.find(
    (unit) => /\b(?:choose|pick|select)\b/i.test(wordsOf(unit)) && mentions(wordsOf(unit), label),
  );
  const from = rowsAsOptions(clues, table)[0]?.from;
  const isFull = table.rows?.items.every(({ allCells = [] }) =>
    allCells.every(({ column, text }) => !columns.includes(column) || /^\d+$/.test(text.plain)),
  );
  if (!order || !from || !isFull || columns.length < written.length || clues.known.like(label)) return [];
  const rules = [
    `Choose ${printLabel(label)} from ${from}.`,
    ...oneByOne(
      written,
      columns.map((column) => `${inFormula(label)}'s ${printLabel(column)}`),
    ),
  ];
  return [{ rules, summary: `Choose a ${label}, which gives the scores`, covers: [order], reads: [table] }];
}

/** The scores' names: in the step, or else wherever the game tells of them. */
function namesFor(clues: Clues): string[] | undefined {
  const { blocks, units, title, note } = clues;
  const sizes = units.flatMap((unit) => seriesOfNumbers(wordsOf(unit))).map(({ length }) => length);
  const own = namesIn(blocks, title, sizes.slice(0, 1));
  if (own?.some((name) => name.length > 4)) return own;
  const links = units.flatMap(({ text }) => linksIn(text)).filter(({ label }) => SCORES.test(label));
  const places = [...links.flatMap((link) => linked(clues, link) ?? []), ...placesCalled(clues, SCORE_LISTS)];
  const wanted = own ? [own.length] : [...countsIn(blocks, title), ...sizes.slice(0, 1)];
  const found = [...places, noteItem(note)]
    .flatMap(({ passage, label }) => [
      namesIn(passage?.blocks ?? [], passage?.blocks === note.blocks ? "" : label, wanted) ?? [],
    ])
    // Short forms give way only to the names that they are short for.
    .filter(
      (names) =>
        names.length > 0 && (own ?? []).every((short) => names.some((name) => name.includes(`(${short})`))),
    );
  const elsewhere =
    found.find(({ length }) => wanted.includes(length)) ??
    found.find((names) => names.some(isScore)) ??
    found[0];
  const isSix = units.some((unit) =>
    /\b[34]d6\b.*\b(?:six|6) |\b(?:six|6) .*\b[34]d6\b|(?:\b1?\d, ){5}/.test(wordsOf(unit)),
  );
  return elsewhere ?? own ?? (isSix ? USUAL_SIX : undefined);
}

/** More numbers that are made as scores are, in a step that is called after them: "Roll your Saves". */
function anotherGroup(clues: Clues): Idea[] {
  const { blocks, title, known, later, units } = clues;
  const [, noun] = /(\p{L}{3,}s)\W*$/iu.exec(title) ?? [];
  const isCounted =
    noun &&
    units.some((unit) => new RegExp(String.raw`\b${COUNT} ${noun}(?::|,| are\b)`, "i").test(wordsOf(unit)));
  const names = isCounted && !thingCalled(noun)?.kind.match(/list|pick/) ? namesIn(blocks, title) : undefined;
  const isNew = names && [noun ?? "", ...names].every((name) => !known.named(name) && !later.named(name));
  return isNew ? methodsIn(units, names, clues, titled((noun ?? "").toLowerCase())) : [];
}

// "then increase one stat by +1", "may change one score to 14".
const RAISES = new RegExp(
  String.raw`\b(?:increase|raise|change) (${COUNT}|an?)(?: of your| different)?(?: \w+)? ${SCORES.source}(?: of your choice)? (by|to) \+?(\d+)\W*$`,
  "i",
);

export const scores: Habit = function* (clues) {
  const { known, later, units, title } = clues;
  const isHere =
    SCORES.test(title) ||
    units.some((unit) => SCORES.test(wordsOf(unit)) && /\d|\broll/i.test(wordsOf(unit))) ||
    !!namesIn(clues.blocks, title);
  const isLater =
    !SCORES.test(title) && clues.laterTitles.some((each) => SCORES.test(each) && STEP_TITLE.test(each));
  if (known.scores.length === 0 && later.scores.length === 0 && isHere && !isLater) {
    const names = namesFor(clues);
    const tables = tablesOfStep(clues);
    yield [
      ...(names ? methodsIn(saidIn(clues), names, clues) : []),
      ...(names ? tables.flatMap((table) => byRow(clues, table, names)) : []),
    ];
  } else if (known.scores.length > 0) yield anotherGroup(clues);
  const group = known.scores[0]?.group;
  const swap = units.find(
    (unit) =>
      /\b(?:swap|switch|exchang)/i.test(wordsOf(unit)) && /\b(?:two|2|pair|another)\b/i.test(wordsOf(unit)),
  );
  if (group && swap && !clues.done.has(swap) && !/\bnot\b/.test(wordsOf(swap)))
    yield [{ rules: [`Swap two of ${printLabel(group)}.`], summary: "swap two", covers: [swap] }];
  for (const unit of group && known.scores.some(clues.isFresh) ? units : []) {
    const words = wordsOf(unit);
    const [, count = "", how, amount] = RAISES.exec(words) ?? [];
    const isOptional = /\b(?:may|can)\b/i.test(words);
    if (
      !amount ||
      CONDITIONAL.test(words) ||
      /\b(?:or|not)\b/.test(words) ||
      known.reads(` of ${group} `) ||
      clues.done.has(unit)
    )
      continue;
    const rule = `Change ${Math.max(1, countOf(count))} of ${printLabel(group ?? "")} ${how} ${amount}${isOptional ? " (optional)" : ""}.`;
    yield [{ rules: [rule], summary: `change ${count} ${how} ${amount}`, covers: [unit] }];
  }
};

/** Scores that no step makes, and that each of a pick's options states. */
export const scoresOfOption: Habit = function* (clues) {
  const { known, later, isLast, laterTitles, pageUnits } = clues;
  if (
    known.scores.length + later.scores.length > 0 ||
    (!isLast && laterTitles.some((each) => SCORES.test(each)))
  )
    return;
  for (const pick of known.picks.filter((each) => isLast || clues.isFresh(each))) {
    const columns = columnsOf(clues, pick).filter(
      ({ name, cells }) =>
        isScore(name) &&
        !known.like(name) &&
        cells.length === pick.options?.length &&
        cells.every(({ value }) => /^[+−–-]?\d+$/.test(value.label)),
    );
    if (columns.length < 3 || known.scores.length > 0) continue;
    const names = columns.map(({ name }) => name);
    // They may only be added to scores that are made in a way that was not understood.
    const other = pageUnits
      .map(wordsOf)
      .find((words) => SCORES.test(words) && /\d|\b(?:roll|add|bonus|adjust|modif|assign)/i.test(words));
    const rules = [
      ...oneByOne(
        names,
        columns.map(({ formula }) => formula),
      ),
      ...(other ? [task(other, ["Scores"])] : []),
    ];
    yield [
      {
        rules,
        summary: `${some(names)} from the ${pick.label}`,
        reads: columns.flatMap(({ cells }) => cells[0]?.value ?? []),
      },
    ];
  }
};
