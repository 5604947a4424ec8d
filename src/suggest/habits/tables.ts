// The random tables that a step holds or names, each rolled for a value of its own.
import { tablesOf } from "../../data/collections.ts";
import { noteItem } from "../../data/contents.ts";
import type { Item } from "../../data/model.ts";
import { isForLater, speaksOfLater } from "../../english/outline/timing.ts";
import type { Unit } from "../../english/outline/units.ts";
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { linksIn } from "../../notes/text.ts";
import { calledAny, linked, placesCalled, sectionsIn, tablesOfStep } from "../find.ts";
import { ALLOWED, GEAR, NAME, SCORES, thingCalled } from "../hobby.ts";
import { type Clues, type Habit, type Idea, some } from "../idea.ts";
import { rowsAsOptions, sharedFields } from "../option-lists.ts";
import {
  CONDITIONAL,
  COUNT,
  countOf,
  inFormula,
  markedIn,
  mentions,
  thingsIn,
  titled,
  wordsOf,
} from "../words.ts";

const MAX_TABLES = 24;
const PLAIN_COLUMN = /^(?:results?|details?|effects?|descriptions?|outcomes?|entry|\d.*|)$/i;

// "Give your hero a name", "Pick their PC's name". Not "Write the name of each weapon" or "Write down its name".
const ASKS_NAME =
  /\b(?:choose|pick|give|roll|write|decide on|come up with)\b.{0,40}\bname\b(?! of (?!your (?:character|pc|hero)))|\bname your\b/i;
const OTHER_NAME = /\b(?:its|(?!character|pc|hero)\w+'s) name\b(?! your)/gi;

const isRandom = ({ rows }: Item): boolean =>
  !!rows?.table &&
  rows.table.dieFrom !== "equal" &&
  !rows.table.headings.some(isForLater) &&
  !rows.table.adds;

export const isNames = ({ label, rows }: Item): boolean =>
  /(?:^|\s|sur|fore|nick)names?$/i.test(rows?.table?.name ?? label);

/** Whether some values are picked from this table already. */
const isUsed = ({ known, later }: Clues, { rows }: Item): boolean =>
  [...known.values, ...later.values].some(({ options }) =>
    options?.some(({ path, line }) => path === rows?.place.path && line === rows.items[0]?.line),
  );

const isGear = (name: string): boolean =>
  ALLOWED.test(name) || thingsIn(name).some(({ thing }) => thing === GEAR);

function rulesFor(
  clues: Clues,
  table: Item,
  verb: string,
  times: number,
): { names: string[]; rules: string[] } {
  const { known, later } = clues;
  const { columns = [], name: own = "", byColumn, keys, headings = [] } = table.rows?.table ?? {};
  const from = rowsAsOptions(clues, table)[0]?.from;
  const on = verb === "Roll" ? "on" : "from";
  const isApart =
    columns.length > 1 &&
    // Where earlier rolls give the row, its other cells are that result's fields.
    !keys?.length &&
    (byColumn ??
      columns.every(
        (column) =>
          /trait|pick/.test(thingCalled(column)?.kind ?? "") ||
          isGear(column) ||
          mentions(clues.title, column),
      ));
  const [first = ""] = columns;
  const isHeadingBetter =
    PLAIN_COLUMN.test(first) ||
    (mentions(own, first) && !sameName(own, first) && !own.includes(" ")) ||
    (own.toLowerCase().endsWith(first.toLowerCase()) && !sameName(own, first) && !thingCalled(first));
  const isOwn = isHeadingBetter || (columns.length > 1 && !mentions(own, first) && !thingCalled(first));
  const label = titled(isOwn ? own.replace(/^(?:roll|choose|pick)(?: for| an?| your)* /i, "") : first);
  const names = (
    isApart
      ? columns.map(titled)
      : [
          thingCalled(label)?.kind === "trait" || thingCalled(label)?.kind === "pick"
            ? (thingCalled(label)?.names.find((name) => sameName(name, label)) ?? label)
            : label,
        ]
  ).filter((name) => name && name.length < 40);
  const isCarried = (name: string): boolean =>
    isGear(name) || [clues.title, ...headings.slice(-2)].some((each) => thingCalled(each) === GEAR);
  const fresh = names.filter((name) => isCarried(name) || !(known.like(name) ?? later.like(name)?.options));
  const by = keys?.map((key) => known.like(key)?.label);
  const die = by?.[0] && by[1] ? ` with ${inFormula(by[0])} * 10 + ${inFormula(by[1])}` : "";
  const rules = fresh.map((name) => {
    const column = isApart ? ` (use the ${printLabel(columns[names.indexOf(name)] ?? "")} column)` : "";
    const gear = known.like("Gear")?.label ?? "Gear";
    const target = isCarried(name)
      ? `${printLabel(`${name} Roll`)} ${on} ${from} into ${printLabel(gear)}`
      : `${printLabel(name)} ${die ? "on" : on} ${from}${die}`;
    return `${die ? "Roll" : verb} ${times > 1 && fresh.length === 1 ? `${times} ` : ""}${target}${column}.`;
  });
  return from ? { names: fresh, rules } : { names: [], rules: [] };
}

const OFTEN = new RegExp(String.raw`\b(?:twice|(${COUNT}) times)\b`, "i");
// Words that make some of several rolls spare, or the count a limit.
const SOME_KEPT =
  /\b(?:keep|take|choos|pick|select|us(?:e|ing)\b|drop|discard|better|best|high|low|may\b|can\b|up to|at most|or\b)/i;

function ideaOf(clues: Clues, all: readonly Item[], covers: readonly Unit[]): Idea[] {
  const tables = [...new Set(all)].filter(
    (table) => isRandom(table) && !isUsed(clues, table) && !isNames(table),
  );
  const words = covers.map(wordsOf).join(" ");
  const verb = !words || /\b(?:choose|pick|select|create|invent)\b/i.test(words) ? "Roll or choose" : "Roll";
  const [often, count = "2"] = OFTEN.exec(words) ?? [];
  const times = often ? countOf(count) : 1;
  const areAllKept = !SOME_KEPT.test(words) && !CONDITIONAL.test(words);
  const each = tables.map((table) =>
    rulesFor(clues, table, verb, areAllKept && tables.length === 1 ? times : 1),
  );
  const names = each.flatMap((one) => one.names);
  // Two tables of one name are alternatives, and nothing says which.
  const rules = each
    .filter((one) => one.names.every((name) => names.indexOf(name) === names.lastIndexOf(name)))
    .flatMap((one) => one.rules);
  // "Roll twice" over two columns is once on each. Otherwise nothing says which is rolled that often.
  const isPartial = times > 1 && (!areAllKept || (rules.length > 1 && rules.length !== times));
  return rules.length > 0 && tables.length <= MAX_TABLES
    ? [{ rules, summary: `${verb} ${some(names, 6)}`, covers, reads: tables, isPartial }]
    : [];
}

/** The tables that a sentence names: by a link, in bold, or by the title of a section of the page. */
function tablesNamed(clues: Clues, unit: Unit): Item[] {
  const { notebook, note, known } = clues;
  const words = wordsOf(unit);
  const marked = markedIn(unit.text).filter((name) => !SCORES.test(name) && !known.like(name));
  const isMarked = calledAny(marked);
  const sections = sectionsIn(note).filter(
    ({ label }) =>
      isMarked(label) ||
      mentions(words, label.replace(/\s*\(.*/, "")) ||
      marked.some((name) => mentions(name, label) || mentions(name.replace(/^\w+ /, ""), label)),
  );
  const links = linksIn(unit.text)
    .filter(({ label }) => !known.like(label))
    .flatMap((link) => linked(clues, link) ?? []);
  const [, table] = /\b(?:on|from|using) the ([\p{L} '-]{3,40}?) (?:tables?|charts?)\b/iu.exec(words) ?? [];
  const places = [
    ...links,
    ...sections.filter(({ passage }) => (passage?.blocks.length ?? 0) * 1.25 < note.blocks.length),
  ];
  const [elsewhere] = table && places.length === 0 ? placesCalled(clues, [table]) : [];
  return [...places, ...(elsewhere ? [elsewhere] : [])].flatMap((place) => tablesOf(place, notebook).items);
}

export const tables: Habit = function* (clues) {
  const { units, done, note, notebook } = clues;
  const isOrder = (unit: Unit): boolean =>
    (/\b(?:roll(?:ing|ed)?|(?:pcs?|players?|characters?) rolls|cross.?referenc\w+|random\w*)\b/i.test(
      wordsOf(unit),
    ) ||
      (/^(?:determine|generate|answer)\b/i.test(wordsOf(unit)) && linksIn(unit.text).length > 0)) &&
    !speaksOfLater(wordsOf(unit));
  const orders = units.filter((unit) => isOrder(unit) && !CONDITIONAL.test(wordsOf(unit)) && !done.has(unit));

  // A table that the page rolls only at times is not rolled just because it is there.
  const hedged = clues.pageUnits
    .map(({ words }) => words.plain)
    .filter((words) => /\broll|\btable/i.test(words) && (CONDITIONAL.test(words) || /\bmay\b/.test(words)));
  const isAlways = ({ rows }: Item): boolean => {
    const titles = [rows?.table?.name ?? "", rows?.table?.headings.at(-1) ?? ""];
    const isHedged = (title: string): boolean =>
      /\(.*\b(?:only|non|if|optional)\b/i.test(title) ||
      hedged.some((words) => mentions(words, title.replace(/\s*\(.*/, "")));
    return !titles.filter(Boolean).some(isHedged);
  };
  for (const unit of orders)
    yield ideaOf(
      clues,
      tablesNamed(clues, unit).filter((table) => isAlways(table) || mentions(wordsOf(unit), table.label)),
      [unit],
    );
  const own = tablesOfStep(clues).filter(isAlways);
  const isRead = units.some((unit) => done.has(unit) && unit.tables.length > 0);
  const isScores = SCORES.test(clues.title);
  if (!isRead && !isScores)
    yield ideaOf(
      clues,
      own,
      orders.filter((unit) => !done.has(unit) && !/\dd\d/.test(wordsOf(unit))),
    );

  const asks = units.find((unit) => ASKS_NAME.test(wordsOf(unit).replace(OTHER_NAME, "")));
  if (
    (asks ?? thingsIn(clues.title).some(({ thing }) => thing === NAME)) &&
    !clues.known.like("Name") &&
    !clues.later.like("Name")
  ) {
    const all = tablesOf(noteItem(note), notebook).items.filter(isNames);
    const lists = all.filter(({ label }) => !/sur|last|family/i.test(label));
    const [surnames] = all
      .filter((each) => !lists.includes(each))
      .flatMap((each) => rowsAsOptions(clues, each));
    const from = lists
      .flatMap((list) => rowsAsOptions(clues, list))
      .map((each) => (each.from.startsWith("the rows") ? each.from : `the rows of ${each.from}`));
    const isGiven = clues.known.picks.some(({ options = [] }) =>
      sharedFields(clues, options, 0.5).some((name) => /^names$/i.test(name)),
    );
    if (!isGiven && (from.length > 0 || !asks || !done.has(asks)))
      yield [
        {
          rules: [
            `Write Name${from.length > 0 ? ` with ideas from (${from.join(", ")})` : ""}.`,
            ...(surnames ? [`Roll or choose Surname from ${surnames.from}.`] : []),
          ],
          summary: "Name the character",
          covers: asks ? [asks] : [],
          reads: lists,
        },
      ];
  }
};
