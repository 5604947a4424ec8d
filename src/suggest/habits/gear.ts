// What every character starts with, the shop, and armour class.
import { tablesOf } from "../../data/collections.ts";
import { splitSeries } from "../../data/lines.ts";
import { isRemark } from "../../english/grammar/things.ts";
import { speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { plainText } from "../../notes/text.ts";
import { amountAt, amountsIn } from "../arithmetic.ts";
import { columnsIn, placesCalled, tablesOfStep } from "../find.ts";
import { AC, ARMOUR, DEFENCE, GEAR, MONEY, NIMBLENESS, SHOPS, thingCalled, UNARMOURED } from "../hobby.ts";
import { type Clues, type Habit, type Idea, opensWithOption, quoted, series, some, task } from "../idea.ts";
import { rowsAsOptions } from "../option-lists.ts";
import { sentencesOf } from "../option-text.ts";
import { statedIn } from "../statements.ts";
import { CONDITIONAL, inFormula, mentions, thingsIn, wordsOf } from "../words.ts";
import { columnFor } from "./columns.ts";

const STARTS_WITH =
  /\b(?:start|begin)s?(?: (?:play|the game|out|off))? with\b:? ?(.*)|\b(?:receives?|gets?|has|have|gains?|take) the following\b(.*)/i;

// "Characters with two ranks in Body start with…", "Those who cast spells begin with…".
const FOR_SOME = /^(?:\w+ )?(?:characters?|pcs?|heroes|those|anyone) (?:with|without|who|that|of|from|in)\b/i;

const gearOf = ({ known }: Clues): string => known.like("Gear")?.label ?? "Gear";

/** Whether some words are a thing to carry, and no number of the sheet or pointer to a table. */
const isThing = (words: string, clues: Clues): boolean =>
  words.length > 1 &&
  words.length < 100 &&
  // A clause, a name that is cut short, or a link that could not be read.
  !/\b(?:it|they|you|for free)\b|\b(?:of|for|with)$|[[{]/i.test(words.replace(/\(.*/, "")) &&
  !isRemark(words) &&
  !/\b(?:following|below|from (?:their|your)|table|roll|pick|choose|no|level|pool|number|score|bonus|points?)\b|^\d+$|:$/i.test(
    words,
  ) &&
  !thingsIn(words.replace(/\(.*/, "")).some(
    ({ thing, end }) =>
      thing.kind !== "trait" && thing.kind !== "score" && end >= words.replace(/ ?\(.*/, "").length,
  ) &&
  clues.known.namedIn(words.replace(/\(.*/, "")).length === 0;

export const startingGear: Habit = function* (clues) {
  const { units, done } = clues;
  const isAboutGear = thingsIn(clues.title).some(({ thing }) => thing === GEAR);
  for (const unit of units) {
    const words = wordsOf(unit);
    const match = /^\W*no /i.test(words) ? null : STARTS_WITH.exec(words);
    if (!match || CONDITIONAL.test(words) || FOR_SOME.test(words) || speaksOfLater(words)) continue;
    if (opensWithOption(words, clues)) continue;
    const listed = units.filter((each) => each.parent === unit && each.isListed && !each.previous);
    const inline = (match[1] ?? "").replace(/ (?:that|which|with which|to) .*|\.$/, "");
    const parts: [string, Unit][] =
      listed.length > 0
        ? listed
            .filter((each) => !done.has(each) && !each.next)
            .map((each) => [wordsOf(each).replace(/\.$/, ""), each])
        : done.has(unit) || !(isAboutGear || /^an? /i.test(inline))
          ? []
          : splitSeries(plainText(inline)).map(({ plain }) => [plain, unit]);
    const things = parts.filter(([thing]) => isThing(thing, clues));
    const names = things.map(([thing]) => thing.replace(/^an? /i, ""));
    const covers = [...things.map(([, own]) => own), ...(listed.length > 0 ? [unit] : [])];
    // Outside a step on gear, a series is taken whole or not at all.
    const isPartial =
      listed.length === 0 && parts.some(([thing]) => !isThing(thing, clues) && !/\d/.test(thing));
    if (things.length > 0 && (isAboutGear || !isPartial))
      yield [
        {
          rules: [`Add ${series(names.map(quoted))} to ${printLabel(gearOf(clues))}.`],
          summary: `Start with ${some(names)}`,
          covers,
          isPartial,
        },
      ];
  }
};

/** Buying is offered second, since the rules seldom say in a plain way who may use what. */
export const shop: Habit = function* (clues) {
  const purse = clues.known.like(MONEY.names[0] ?? "");
  const covers = clues.units.filter(
    (unit) => /\b(?:buy|spend|purchase)\b/i.test(wordsOf(unit)) && !clues.done.has(unit),
  );
  if (!purse || covers.length === 0 || clues.known.reads("Buy ")) return;
  const places = [...placesCalled(clues, SHOPS)].flatMap((place) => tablesOf(place, clues.notebook).items);
  const lists = [...new Set([...tablesOfStep(clues), ...places])]
    .flatMap((table) => {
      const price = columnsIn(table).find((column) => /^(?:cost|price)\b/i.test(column));
      const from = price && !table.rows?.table && rowsAsOptions(clues, table)[0]?.from;
      return from
        ? [
            {
              table,
              rule: `Buy ${printLabel(gearOf(clues))} from ${from} with ${inFormula(purse.label)} at its ${printLabel(price)}.`,
            },
          ]
        : [];
    })
    .slice(0, 8);
  const summary = `buy from ${some(lists.map(({ table }) => table.label).filter(Boolean))}`;
  if (lists.length > 0)
    yield [
      { rules: [], summary: "" },
      { rules: lists.map(({ rule }) => rule), summary, covers, reads: lists.map(({ table }) => table) },
    ];
};

const isAboutArmour = (words: string): boolean => thingsIn(words).some(({ thing }) => thing === AC);

/** Armour among the character's things marks the number that it may change, once all the gear is given. */
export const wornArmour: Habit = function* ({ known, laterTitles, isLast }) {
  const [gear, value] = [known.like("Gear"), known.like("AC") ?? known.like(DEFENCE.names[0] ?? "")];
  const isLater = laterTitles.some((title) => thingsIn(title).some(({ thing }) => thing === GEAR));
  if (!gear || !value || (isLater && !isLast) || known.reads("the armour that you wear")) return;
  const worn = task(`Work out your ${value.label} with the armour that you wear.`, [value.label]);
  const rule = `If count((${ARMOUR.map(quoted).join(", ")}) where ${inFormula(gear.label)} mentions it) > 0: ${worn}`;
  yield [{ rules: [rule], summary: "" }];
};

/** Armour class without armour. */
export const armourClass: Habit = function* (clues) {
  const { known, later, title, units } = clues;
  const own = units.filter(
    (unit) => isAboutArmour(title) || [unit, ...unit.headings].some(({ text }) => isAboutArmour(text.plain)),
  );
  if (
    (known.like("AC") ?? later.like("AC") ?? columnFor(clues, AC)) ||
    (own.length === 0 && !clues.isLast) ||
    clues.laterTitles.some(isAboutArmour)
  )
    return;
  const words = [
    ...own,
    ...[
      ...clues.pageUnits,
      ...[...placesCalled(clues, AC.names)].flatMap((place) => sentencesOf(clues, place)),
    ].filter((unit) => /\bAC\b|armou?r class/i.test(unit.text.plain)),
  ].map((unit) => ({ unit, words: wordsOf(unit) }));
  const stated = words.flatMap(({ unit, words: each }) => {
    const isBare = UNARMOURED.test(each);
    const named = statedIn(unit, clues)
      .filter(({ name }) => thingCalled(name) === AC)
      .map(({ amount }) => amount);
    return CONDITIONAL.test(each) && !isBare
      ? []
      : named.length > 0
        ? named.filter(({ hasNames }) => hasNames || isBare || /\b(?:base|starts)\b/i.test(each))
        : isBare || /\bbase\b/i.test(each)
          ? amountsIn(each, known)
              .slice(0, 1)
              .filter(({ rest }) => !rest.startsWith(" to "))
          : [];
  });
  const tables =
    stated.length > 0 || words.length === 0
      ? []
      : [...placesCalled(clues, SHOPS)].flatMap((place) => tablesOf(place, clues.notebook).items);
  const bare = tables
    .flatMap(({ rows }) => rows?.items ?? [])
    .find(
      ({ label, cells }) =>
        (UNARMOURED.test(label) || /^none$/i.test(label)) &&
        cells.some(({ column }) => isAboutArmour(column)),
    );
  const base =
    stated[0] ?? amountAt(bare?.cells.find(({ column }) => isAboutArmour(column))?.text.plain ?? "", known);
  if (!base || base.hasDice) return;

  const score = known.like(NIMBLENESS.names[0] ?? "");
  const isModified =
    score && !base.hasNames && words.some((each) => known.namedIn(each.words).includes(score));
  const modifier = isModified ? known.modifierOf(score) : undefined;
  // "9 [10]" gives both scales, and the first is the one that counts down.
  const isDescending =
    /^ ?\[\d+\]/.test(base.rest) ||
    words.some((each) => /\bdescending\b|\blower (?:AC )?is better/i.test(each.words));
  const value = modifier ? `${base.formula} ${isDescending ? "-" : "+"} ${modifier}` : base.formula;
  const ownWays = known.picks.flatMap(({ label, options = [] }) =>
    options.flatMap((option) => {
      const way = sentencesOf(clues, option)
        .map(wordsOf)
        .find((each) => isAboutArmour(each) && /\b(?:equals|is) \d/.test(each));
      return way ? `If ${inFormula(label)} is ${quoted(option.label)}: ${task(way, ["AC"])}` : [];
    }),
  );
  const rules = [
    `Set AC to ${value}.`,
    ...(base.isCut ? [task(`AC is ${base.formula}${base.rest}`, ["AC"])] : []),
    ...(isModified && !base.isCut && !modifier
      ? [task(`Apply your ${score.label} to your armour class.`, ["AC"])]
      : []),
    ...ownWays,
  ];
  const idea: Idea = {
    rules,
    summary: `AC without armour: ${value}`,
    covers: own.filter((unit) => !mentions(wordsOf(unit), "worn") || !!known.like("Gear")),
    reads: bare ? [bare] : [],
  };
  yield [idea];
};
