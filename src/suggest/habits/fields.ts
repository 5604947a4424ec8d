// What a picked option states, such as a class's skills or a people's speed, put on the sheet.
import { tablesOf } from "../../data/collections.ts";
import { isPlainNumber } from "../../data/read.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import {
  ALLOWED,
  FEATURES,
  HP,
  LEVEL,
  NAME,
  NOT_FOR_THE_SHEET,
  REQUIREMENTS,
  SCORES,
  SPELLS,
  thingCalled,
} from "../hobby.ts";
import { type Clues, type Habit, type Idea, series } from "../idea.ts";
import type { KnownValue } from "../known.ts";
import { LATER_LEVEL } from "../option-text.ts";
import { inFormula, mentions, titled, wordsOf } from "../words.ts";
import { type Column, columnsOf, isDue, numberRules, onlyFor, recording, thingGiven } from "./columns.ts";
import { listRules } from "./lists.ts";

// "Once per day you may roll again." Not "They love the sea." or "10 + your Grace modifier."
const RULING =
  /^(?=\p{L}\S*(?: \S+){5,}\.$).*(?:\b(?:(?:dis)?advantage|once per|gains?|re-?roll)\b|[+-]\d)/iu;

function rulesFor(clues: Clues, column: Column): string[] {
  const { pick, name, formula, cells } = column;
  const { known, later, notebook } = clues;
  const thing = thingGiven(name);
  const own = cells.map(({ option }) => option);
  const isRolled = cells.every(
    ({ value }) =>
      value.rows?.table ??
      (value.section &&
        tablesOf(value, notebook).items.length === 1 &&
        tablesOf(value, notebook).items[0]?.rows?.table),
  );
  if (thing === NAME && /s$/.test(name) && pick.kind === "entry")
    return known.like("Name")
      ? []
      : onlyFor(pick, own, [`Write Name with ideas from the items of ${formula}.`], name);
  if (
    NOT_FOR_THE_SHEET.test(name) ||
    [HP, LEVEL, REQUIREMENTS].some((each) => each === thing) ||
    thing?.kind === "score"
  )
    return [];
  if (
    cells.every(({ option, value }) => value.label === option.label || value.label === option.text?.plain) ||
    /^(?:dice: )?\d*d\d+\b|^\d|^roll$/i.test(name)
  )
    return [];
  const isText = !cells.every(({ value }) => isPlainNumber(value.label));
  const label = titled(
    ALLOWED.test(name) && !thing && isText && /^\w+(?: (?:&|and) \w+)?$/.test(name) && !own[0]?.row
      ? `Allowed ${name.replace("&", "and")}`
      : name.replace(/^starting /i, ""),
  );
  if (isRolled) {
    const isAsked =
      thing?.kind === "trait" ||
      clues.units.some((unit) => /\broll/i.test(wordsOf(unit)) && mentions(wordsOf(unit), name));
    if (!isAsked || known.like(label)) return [];
    const from = pick.kind === "entry" ? formula : `first(${inFormula(pick.label)})'s ${printLabel(name)}`;
    return pick.kind === "entry"
      ? onlyFor(pick, own, [`Roll ${printLabel(label)} on ${from}.`], name)
      : [`Roll ${printLabel(label)} on ${from}.`];
  }
  if (pick.kind !== "entry") return [];
  if (thing?.kind === "list")
    return thing === SPELLS || (thing === FEATURES && cells.some(({ value }) => value.section))
      ? []
      : listRules(clues, column, thing);
  if (known.like(label) ?? later.like(label) ?? thing?.kind === "pick") return [];
  // "They stand about four feet tall. Your size is Medium."
  const told = cells.map(
    ({ value }) => new RegExp(`\\bYour ${thing?.names[0]} is (\\p{L}+)\\.`, "iu").exec(value.label)?.[1],
  );
  if (thing?.kind === "fact" && told.every(Boolean))
    return [...new Set(told)].flatMap((word) =>
      onlyFor(
        pick,
        own.filter((_, at) => told[at] === word),
        [`Set ${printLabel(label)} to "${word}".`],
      ),
    );
  // A sentence of rules that every option has in its own words, such as what it does under stress.
  const rulings = cells.filter(
    ({ value }) => !value.passage && value.label.length < 400 && RULING.test(value.label),
  );
  if (
    !thing &&
    cells.length === pick.options?.length &&
    rulings.length * 4 > cells.length * 3 &&
    cells.every(({ value }) => !value.passage) &&
    !LATER_LEVEL.test(name)
  )
    return [`Set ${printLabel(label)} to text(${formula}).`];
  if (cells.some(({ value }) => value.passage ?? (thing?.kind !== "number" && value.label.length > 120)))
    return [];
  // What no sheet is known to have must be short, and stated by every option.
  if (
    !thing &&
    (name.length < 3 ||
      new Set(cells.map(({ value }) => value.label)).size === 1 ||
      cells.length < (pick.options?.length ?? 0) ||
      cells.some(({ value }) => /^\S+( \S+){5,}\.$/.test(value.label)))
  )
    return [];
  const set = (value: string): string => `Set ${printLabel(label)} to ${value}.`;
  // "10 + Dex modifier" is a number, whatever its name.
  const isFormula = cells.some(
    ({ value }) =>
      /^(?:\d+ \+ \p{L}|= )/u.test(value.label) ||
      (/\d.*[+×*x].*\p{L}|\p{L} ?\+ ?\d/u.test(value.label) && known.namedIn(value.label).length > 0),
  );
  if (thing?.kind === "number" || (isFormula && !thing)) return numberRules(clues, column, label, set);
  const choices = cells.filter(({ value }) => /\b(?:choose|choice|pick|select)\b/i.test(value.label));
  return choices.length * 2 > cells.length && !thing
    ? []
    : onlyFor(pick, own, [set(isText ? `text(${formula})` : formula)], name);
}

const BEFORE_FIELD = ["(", "Add ", "Apply ", "to ", "of ", "on ", "if ", "from ", "by ", "+ ", "- ", "* "];

/** Whether a rule reads the field. A task that says "note your class's speed" does not. */
const isReadAlready = ({ known }: Clues, { pick, name, formula }: Column): boolean =>
  [formula, `${pick.label}'s "${name}"`].some((field) =>
    BEFORE_FIELD.some((lead) => known.reads(lead + field)),
  );

/** Where the game has no other way to its scores, those that each option states outright. */
function scoresGiven({ known, later }: Clues, pick: KnownValue, all: readonly Column[]): Idea[] {
  const figures = all.filter(
    ({ name, cells }) =>
      (thingCalled(name)?.kind === "score" || /^(?!HP|XP|AC)\p{Lu}{3}$/u.test(name)) &&
      cells.length === pick.options?.length &&
      cells.every(({ value }) => /^\d+$/.test(value.label)),
  );
  const isScores = figures.filter(({ name }) => thingCalled(name)?.kind === "score").length > 2;
  if (!isScores || pick.kind !== "entry" || known.scores.length + later.scores.length > 0) return [];
  const labels = figures.map(({ name }) => printLabel(titled(name)));
  const rules = [
    ...figures.map(({ formula }, at) => `Set ${labels[at]} to ${formula}.`),
    `Group ${series(labels)} as Scores.`,
  ];
  return [{ rules, summary: `the scores of the ${pick.label}`, reads: pick.options?.slice(0, 1) }];
}

export const fields: Habit = function* (clues) {
  const picks = clues.known.values.filter(({ options, isLocal }) => options && !isLocal);
  for (const pick of picks) {
    const all = columnsOf(clues, pick);
    if (clues.isFresh(pick) && !clues.laterTitles.some((title) => SCORES.test(title)))
      yield scoresGiven(clues, pick, all);
    for (const column of all) {
      const names = [column.name, ...(thingGiven(column.name)?.names ?? [])];
      const isCopy = all.some(
        (other) =>
          other !== column &&
          other.cells[0]?.value === column.cells[0]?.value &&
          all.indexOf(other) < all.indexOf(column),
      );
      const isRead = isReadAlready(clues, column) || sameName(column.name, pick.label);
      const rules = isCopy || isRead || !isDue(clues, pick, names) ? [] : rulesFor(clues, column);
      const summary = `${titled(column.name)} from the ${pick.label}`;
      const idea: Idea = {
        rules,
        summary,
        covers: recording(clues, names),
        reads: column.cells.slice(0, 1).map(({ value }) => value),
      };
      if (rules.length > 0) yield [idea];
    }
  }
  // "Roll on each of the tables in your background."
  const order = clues.units.find((unit) => /\b(?:roll on|use)\b.{0,30}\btables\b/i.test(wordsOf(unit)));
  const owner = order && clues.known.picks.find(({ label }) => mentions(wordsOf(order), label));
  const own = owner?.options?.flatMap((option) => tablesOf(option, clues.notebook).items) ?? [];
  if (order && owner && own.length > 0 && own.every(({ rows }) => rows?.table)) {
    const rules = [
      `For each Table in the tables of ${inFormula(owner.label)}:`,
      "  Roll Result on Table (off the sheet).",
      `  Add text(Result) to ${printLabel(`${owner.label} Details`)}.`,
    ];
    yield [
      { rules, summary: `Roll on the tables of the ${owner.label}`, covers: [order], reads: own.slice(0, 1) },
    ];
  }
};
