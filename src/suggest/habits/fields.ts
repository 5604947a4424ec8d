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
  LORE,
  NAME,
  NOT_FOR_THE_SHEET,
  REQUIREMENTS,
  SCORES,
  SPELLS,
  thingCalled,
} from "../hobby.ts";
import { type Clues, type Habit, type Idea } from "../idea.ts";
import { CONDITIONAL, inFormula, mentions, thingsIn, titled, wordsOf } from "../words.ts";
import { type Column, columnsOf, isDue, numberRules, onlyFor, recording } from "./columns.ts";
import { listRules } from "./lists.ts";

/** Whether a field that sheets seldom have only describes the option, changes the scores, or is used by the page already. */
function isOffTheSheet({ note }: Clues, { pick, name, cells }: Column): boolean {
  const isChange =
    SCORES.test(name) &&
    cells.some(
      ({ value }) =>
        /\d/.test(value.label) || thingsIn(value.label).some(({ thing }) => thing.kind === "score"),
    );
  const isUsed = (words: string): boolean =>
    /\w [+×*] \w/.test(words) && mentions(words, name) && mentions(words, pick.label);
  return LORE.test(name) || isChange || note.text.split("\n").some(isUsed);
}

function rulesFor(clues: Clues, column: Column): string[] {
  const { pick, name, formula, cells } = column;
  const { known, later, notebook } = clues;
  const thing = thingCalled(name);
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
    /^(?:dice: )?\d*d\d+\b|^\d|\bd\d+$|^(?:roll|table)$/i.test(name)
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
      clues.units
        .map(wordsOf)
        .some((each) => /\broll/i.test(each) && !CONDITIONAL.test(each) && mentions(each, name));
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
  if (cells.some(({ value }) => value.passage ?? (thing?.kind !== "number" && value.label.length > 120)))
    return [];
  // "Eyes: grey, green or brown" is what a people may look like.
  if (thing?.kind === "trait" && cells.some(({ value }) => /, | or /.test(value.label))) return [];
  // What no sheet is known to have must be short, and stated by every option.
  if (
    !thing &&
    (name.length < 3 ||
      isOffTheSheet(clues, column) ||
      new Set(cells.map(({ value }) => value.label)).size === 1 ||
      cells.length < (pick.options?.length ?? 0) ||
      cells.some(({ value }) => /^\S+( \S+){5,}\.$/.test(value.label)))
  )
    return [];
  const set = (value: string): string => `Set ${printLabel(label)} to ${value}.`;
  // "10 + Dex modifier" is a number, whatever its name.
  const isFormula = cells.some(
    ({ value }) =>
      /^\d+ \+ \p{L}/u.test(value.label) ||
      (/\d.*[+×*x].*\p{L}|\p{L} ?\+ ?\d/u.test(value.label) && known.namedIn(value.label).length > 0),
  );
  if (thing?.kind === "number" || (isFormula && !thing)) return numberRules(clues, column, label, set);
  const isChoice = cells.some(({ value }) => /\b(?:choose|choice|pick|select)\b/i.test(value.label));
  return isChoice && !thing ? [] : onlyFor(pick, own, [set(isText ? `text(${formula})` : formula)], name);
}

export const fields: Habit = function* (clues) {
  const picks = clues.known.values.filter(({ options, isLocal }) => options && !isLocal);
  for (const pick of picks) {
    const all = columnsOf(clues, pick);
    for (const column of all) {
      const names = [column.name, ...(thingCalled(column.name)?.names ?? [])];
      const isCopy = all.some(
        (other) =>
          other !== column &&
          other.cells[0]?.value === column.cells[0]?.value &&
          all.indexOf(other) < all.indexOf(column),
      );
      const isRead = clues.known.reads(column.formula) || sameName(column.name, pick.label);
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
