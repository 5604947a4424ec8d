// The first row of a class's level table, and the features that it starts with.
import { rowFor, sectionsOf, tablesOf } from "../../data/collections.ts";
import { fieldsOf } from "../../data/fields.ts";
import { isNothing } from "../../data/item.ts";
import { wordCount } from "../../data/lines.ts";
import type { Item } from "../../data/model.ts";
import { numberIn } from "../../data/read.ts";
import { isForLater } from "../../english/outline/timing.ts";
import { printLabel } from "../../language/print.ts";
import { columnsIn } from "../find.ts";
import {
  ALLOWED,
  CALLINGS,
  FEATURES,
  HIT_DIE,
  HP,
  LATER_LEVEL,
  LEVEL,
  NOT_FOR_THE_SHEET,
  PROFICIENCY,
  SAVES,
  thingCalled,
  XP,
} from "../hobby.ts";
import { type Clues, type Habit, quoted, some } from "../idea.ts";
import { ifClear, isRich, type KnownValue } from "../known.ts";
import { sharedFields } from "../option-lists.ts";
import { inFormula, mentions, titled, wordsOf } from "../words.ts";
import { columnFor, isDue, onlyFor, recording } from "./columns.ts";

/** The first-level rows of a pick's options, and the rule that names the one that is picked. */
export interface FirstRows {
  readonly name: string;
  readonly rule: string;
  readonly rows: readonly Item[];
  readonly columns: readonly string[];
}

export const levelTables = ({ notebook }: Clues, option: Item): Item[] =>
  tablesOf(option, notebook).items.filter((table) =>
    /^(?:level|lvl|lv)\.?$/i.test(columnsIn(table)[0] ?? ""),
  );

export const firstRow = (table: Item | undefined): Item | undefined =>
  ifClear(() => table?.rows && rowFor(table.rows, 1));

export function firstRows(clues: Clues, pick: KnownValue): FirstRows | undefined {
  const all = (pick.options ?? []).map((option) => levelTables(clues, option));
  // An option may have other tables by level too. The one that is meant has a column that all of them have.
  const isIn =
    (column: string) =>
    (table: Item): boolean =>
      columnsIn(table).includes(column);
  const key = all[0]
    ?.flatMap((table) => columnsIn(table).slice(1))
    .find((column) => /^\D/.test(column) && all.every((own) => own.some(isIn(column))));
  const rows = all.flatMap((own) => firstRow(own.find(isIn(key ?? ""))) ?? []);
  if (!key || rows.length < all.length) return undefined;
  const name = titled(`${pick.label} Row`);
  const table = `first(the tables of ${inFormula(pick.label)} where the columns of it has ${quoted(key)})`;
  const columns = [...new Set(rows.flatMap(({ allCells = [] }) => allCells.map(({ column }) => column)))];
  return {
    name,
    rule: `Let ${name} be the row of ${table} for ${clues.known.like("Level") ? "Level" : 1}.`,
    rows,
    columns,
  };
}

export const cellIn = (row: Item, name: string): { over?: string; text: { plain: string } } | undefined =>
  row.allCells?.find(({ column }) => column === name);

/** Each column that is due, as a value. Spell slots, which are headed by a number, are left to the table. */
export const levelRow: Habit = function* (clues) {
  const { known, later } = clues;
  for (const pick of known.picks) {
    const found = firstRows(clues, pick);
    if (!found) continue;
    const { name: row, rows } = found;
    const due = found.columns.slice(1).flatMap((column) => {
      const cells = rows.flatMap((each) => cellIn(each, column) ?? []);
      const thing = thingCalled(column);
      const isSave = cells.some(({ over = "" }) => /sav/i.test(over)) && !thing && !/sav/i.test(column);
      const label = titled(!isSave ? column : column.length > 2 ? `${column} Save` : `Save ${column}`);
      const names = [column, ...(thing?.names ?? []), ...(isSave ? SAVES.names : [])];
      const isEmpty = cells.every(({ text }) => isNothing(text));
      const isOther =
        isEmpty ||
        NOT_FOR_THE_SHEET.test(column) ||
        (/^\w?\d|^spell|^slot/i.test(column) && !thing) ||
        [HP, HIT_DIE, LEVEL, XP].some((each) => each === thing);
      if (!label || isOther || !isDue(clues, pick, names) || known.reads(`${row}'s ${printLabel(column)}`))
        return [];
      const isNumber = cells.every(({ text }) => numberIn(text.plain) !== undefined);
      const field = `${row}'s ${printLabel(column)}`;
      const counted = thing?.kind === "list" && isNumber ? `Number Of ${label}` : label;
      if (
        thing !== FEATURES &&
        ((known.like(counted) ?? later.like(counted)) || (thing?.kind === "list" && !isNumber))
      )
        return [];
      const rule =
        thing === FEATURES
          ? `Add ${field} to Features.`
          : `Set ${printLabel(counted)} to ${isNumber ? `number(${field})` : `text(${field})`}.`;
      return [
        {
          label: counted,
          names,
          rule: cells.length < rows.length ? `If gives(${row}, ${quoted(column)}): ${rule}` : rule,
        },
      ];
    });
    if (due.length === 0) continue;
    const isLevelled =
      known.like("Level") ??
      later.like("Level") ??
      clues.laterTitles.some((title) => /\blevel\b/i.test(title));
    const level = isLevelled ? [] : ["Set Level to 1."];
    const naming = known.named(row)
      ? []
      : [found.rule.replace(/ for 1\.$/, isLevelled && !known.like("Level") ? "$&" : " for Level.")];
    yield [
      {
        rules: [...level, ...naming, ...due.map(({ rule }) => rule)],
        summary: `${some(
          due.map(({ label }) => label),
          6,
        )} from the ${pick.label}'s level table`,
        covers: recording(
          clues,
          due.flatMap(({ names }) => names),
        ),
        reads: rows.slice(0, 1).map((each) => ({
          ...each,
          label: (each.allCells ?? []).map(({ column, text }) => `${column} ${text.plain}`).join(", "),
        })),
      },
    ];
  }
};

/** Where the page speaks of levels or experience, and gives a new character neither. */
export const firstLevel: Habit = function* ({ known, pageUnits, isLast }) {
  const words = isLast ? pageUnits.map(wordsOf).join(" ") : "";
  const isLevelled = /\b(?:(?:1st|first|gain a)[ -]level(?! of)|level (?:1|one|up))\b/i.test(
    words.replace(/of level /gi, "of "),
  );
  if (isLevelled && !known.like("Level") && !/\b(?:level[ -](?:0|zero)|(?:0|0th|zero)[ -]level)/i.test(words))
    yield [{ rules: ["Set Level to 1."], summary: "Start at level 1" }];
  const hasXp =
    /\b(?:XP|experience points)\b/i.test(words) &&
    !/\b(?:start|begin|spend)[^.]*\b(?:XP|experience)/i.test(words);
  if (hasXp && !known.like("XP")) yield [{ rules: ["Set XP to 0."], summary: "Start with no XP" }];
};

/** A saving throw for each score, with the bonus where the class lists that score. */
export const saves: Habit = function* (clues) {
  const { known } = clues;
  const [first] = known.scores;
  const column = columnFor(clues, SAVES);
  const bonus = known.like(PROFICIENCY.names[0] ?? "");
  const lists = column?.cells.every(({ value }) => known.namedIn(value.label).some(({ group }) => group));
  if (
    !first?.group ||
    !column ||
    !bonus ||
    !lists ||
    known.named(`${first.label} Save`) ||
    !known.named(`${first.label} Modifier`)
  )
    return;
  if (!isDue(clues, column.pick, SAVES.names)) return;
  const rules = [
    `For each Score in ${inFormula(first.group)}:`,
    `  Set {Score} Save to {Score} Modifier + (${inFormula(bonus.label)} if ${column.formula} has Score otherwise 0).`,
  ];
  yield [
    {
      rules,
      summary: "A saving throw for each score",
      covers: recording(clues, SAVES.names),
      reads: column.cells.slice(0, 1).map(({ value }) => value),
    },
  ];
};

// What a feature says, and lore seldom does.
const RULE_WORDS =
  /\d|\b(?:you|your|can|cannot|may|must|gains?|grants?|immune|ability|chance|bonus|(?:dis)?advantage|damage|attacks?|rolls?|checks?|saves?)\b/i;
/** An option with more than this has a menu to pick from, or a whole career's worth. */
const MAX_FEATURES = 9;

/** The first words under a label or heading. A table alone has none. */
function openingOf({ text, passage }: Item): string {
  const paragraphs = passage?.blocks.flatMap((block) => (block.kind === "paragraph" ? block.text : []));
  return (text ?? paragraphs?.[0])?.plain.slice(0, 200) ?? "";
}

/** The headings or bold labels of a class or people, where no level table lists its features. */
export const features: Habit = function* (clues) {
  const { known, notebook } = clues;
  for (const pick of known.picks.filter(isRich)) {
    const { label, options = [] } = pick;
    if (!CALLINGS.some((thing) => thing === thingCalled(label))) continue;
    const isListed = firstRows(clues, pick)?.columns.some((column) => thingCalled(column) === FEATURES);
    if (
      isListed ||
      !isDue(clues, pick, FEATURES.names) ||
      known.reads(`of ${inFormula(label)} where it is`) ||
      known.reads(`of ${inFormula(label)} to Features`)
    )
      continue;
    const common = new Set(sharedFields(clues, options, 0.85));
    const isFeature = (name: string, item: Item): boolean =>
      !common.has(name) &&
      !thingCalled(name) &&
      !ALLOWED.test(name) &&
      !NOT_FOR_THE_SHEET.test(name) &&
      !isForLater(name) &&
      wordCount(name) < 6 &&
      !LATER_LEVEL.test(
        `${item.section?.heading?.text.plain ?? ""} ${item.text?.plain.slice(0, 40) ?? ""}`,
      ) &&
      !options.some((option) => mentions(name, option.label)) &&
      !/^\w{1,2}$|^combat$|\b(?:features?|traits|abilities)\W*$/i.test(name) &&
      !/\d$/.test(name) &&
      (item.section ? item.passage?.blocks[0]?.kind !== "grid" : openingOf(item).length > 20);
    const kinds = {
      sections: options.map((option) =>
        sectionsOf(option, notebook).items.map((value) => ({ name: value.label, value })),
      ),
      fields: options.map((option) => ifClear(() => fieldsOf(option, notebook)) ?? []),
    };
    const ideas = Object.entries(kinds).flatMap(([kind, each]) => {
      const all = each.flat();
      const kept = all.filter(({ name, value }) => isFeature(name, value));
      const isLore =
        kept.filter(({ value }) => RULE_WORDS.test(openingOf(value))).length * 3 < kept.length * 2;
      const isMenu = each.some((own) => own.filter((one) => kept.includes(one)).length > MAX_FEATURES);
      const others = [...new Set(all.filter((one) => !kept.includes(one)).map(({ name }) => quoted(name)))];
      if (kept.length < options.length * 0.75 || isLore || isMenu) return [];
      const names = [...new Set(kept.map(({ name }) => quoted(name)))];
      const test =
        others.length > names.length ? `is in (${names.join(", ")})` : `is not in (${others.join(", ")})`;
      if (test.length > 1500) return [];
      const from = `the ${kind} of ${inFormula(label)}${others.length > 0 ? ` where it ${test}` : ""}`;
      const own = options.filter((_, at) => each[at]?.length);
      const rules =
        kind === "fields"
          ? [`Add ${from} to Features (no duplicates).`]
          : onlyFor(pick, own.length > 0 ? options : own, [`Add ${from} to Features.`]);
      return [
        {
          rules,
          summary: `Features from the ${label}'s ${kind === "fields" ? "labels" : "headings"}`,
          covers: recording(clues, FEATURES.names),
          reads: kept.slice(0, 1).map(({ value }) => value),
        },
      ];
    });
    yield ideas;
  }
};
