// The rules in a row that was picked, or in what a result's note states.
import { isNothing, valueItem } from "../../data/item.ts";
import { splitList } from "../../data/lines.ts";
import type { Cell, Item } from "../../data/model.ts";
import { passageOf as passageOfItem } from "../../data/places.ts";
import { keysIn } from "../../language/effects.ts";
import { list, number } from "../../language/formula.ts";
import type { ApplyRule, PickRule, Rule } from "../../language/model.ts";
import type { Passage, Reader, Site } from "../../language/procedure.ts";
import { isProse, type Many, pickedOf } from "../../language/values.ts";
import { plainText } from "../../notes/text.ts";
import { runsIn } from "../../tables/find.ts";
import { entriesOf } from "../bind/entries.ts";
import { refuse } from "../bind/model.ts";
import { namedWrites, writesOfAll } from "../effects.ts";
import { literal, thingAs } from "../formula.ts";
import { isMeasure, isScoreWord } from "../grammar/names.ts";
import { cellsOf, factsCalled, lineOf, type Stated } from "../lookup/facts.ts";
import { columnName, isLeadIn, itemOf } from "../lookup/listing.ts";
import { isForLater } from "../outline/timing.ts";
import { readAmount, type Reading, readSection, readText, touchedBy } from "../passage.ts";
import { type Definition, Scope } from "../scope.ts";
import { isListLike } from "../value-names.ts";
import { type Book, fixed, found, leave, nameOf } from "./book.ts";
import { amountOf } from "./formulas.ts";
import { factsWanted, leftovers } from "./leftovers.ts";
import { emit } from "./rules.ts";

const MAY_CHANGE = "This result may change the sheet.";

/** Where a record is being read. */
interface At extends Book {
  readonly site: Site;
}

const passageOf = ({ bounds, scope }: Reading, path: string, book: Book): Passage => ({
  scope,
  instructions: bounds.flatMap((bound) => emit(bound, { ...book, scope, from: path }).instructions),
});

/** Rules that the record's words imply, as those of the rule that brought it in. */
const implied = ({ site, scope }: At, ...rules: Rule[]): Passage => ({
  scope,
  instructions: rules.map((rule) => ({ rule, when: [], sentence: site.instruction.sentence })),
});

const task = (at: At, text: string, reason: string, doubts: readonly string[]): Passage =>
  implied(at, { ...leave(reason, doubts), text: literal(text) });

const BONUS_NAME = /\b(?:bonus(?:es)?|adjustments?|increases?|boosts?|modifiers?|mods?)$/i;

// Nobody has a Speed of -5, or +2 Hit Points and no more.
const STOCK = /^(?!bonus ).*\b(?:hit points|hp|health|speed)$/i;

/** Whether a fact's name says that it changes scores, as "attribute bonus" does and "attack bonus" does not. */
const isScoreBonus = (label: string): boolean =>
  BONUS_NAME.test(label) && (!label.includes(" ") || isScoreWord({ label: label.replace(BONUS_NAME, "") }));

/** A fact for what it is: a section of rules, a bonus, a number or things. */
function rulesOfFact(
  fact: Stated,
  target: Definition | undefined,
  rule: Partial<ApplyRule>,
  at: At,
): Passage[] {
  const { scope } = at;
  const note = at.notebook.note(fact.path);
  const line = lineOf(fact);
  const into = target && { label: target.label };
  const read = (reading: Reading): Passage[] => [passageOf(reading, note.path, at)];
  if (!line) return read(readSection(fact.passage ?? { note, blocks: [] }, at, into));
  if (isNothing(line)) return [];
  if (/\((?:pick|choose|select|any)\b/i.test(fact.title))
    refuse(`${note.name} gives a choice of these: "${fact.title}: ${line.plain}".`);
  if (!target || isScoreBonus(fact.title) || /^[+−–-]\d+ +\p{L}/u.test(line.plain)) {
    const reading = readText(note, line, at);
    if (entriesOf(reading.bounds).length === 0 && target)
      refuse(`The ${fact.title} "${line.plain}" is not understood.`);
    return read(reading);
  }
  const isNumber =
    target.kind === "number" ||
    (target.kind === "any" &&
      (!!readAmount(note, line, at) ||
        isMeasure(target) ||
        (/^\d*d?\d/i.test(line.plain) && !isListLike(target))));
  if (!isNumber) return read(readText(note, line, at, into));
  if ((/^[+−–-]\d+$/.test(line.plain) || /^bonus /i.test(fact.title)) && STOCK.test(target.label))
    refuse(`The ${fact.title} in ${note.name}, "${line.plain}", is a change to some other number.`);
  const to = found(thingAs({ label: line.plain }), at, (context) => context.evaluate(amountOf(fact, at)), {
    reads: () => (readAmount(note, line, at) ? keysIn([amountOf(fact, at)], scope) : []),
  });
  return [
    implied(at, { kind: "set", name: nameOf(target, at), to, min: rule.min, max: rule.max, by: rule.by }),
  ];
}

/** Whether a rule of the page makes this value, so that no column does. */
const isMadeOnPage = ({ key }: Definition, { placed, top }: Book): boolean =>
  placed.some(
    ({ rule }) =>
      rule.kind !== "adjust" &&
      rule.kind !== "add" &&
      rule.kind !== "shop" &&
      !(rule.kind === "written" && (rule.rule.kind === "buy" || rule.rule.kind === "change")) &&
      namedWrites(rule, top).includes(key),
  );

/** A cell that is no rule goes on the sheet under its column's name. */
function valueOfCell(
  { column, text }: Cell,
  item: Item,
  isKit: boolean,
  picked: Definition,
  outer: At,
): Passage[] {
  const at = { ...outer, scope: new Scope(outer.scope) };
  const { notebook, scope } = at;
  const note = notebook.note(item.path);
  const name = columnName(picked, column);
  const known = scope.find(name);
  const isMade = known && isMadeOnPage(known, at);
  if (isMade && known.kind === "number" && !known.group && /^\d+$/.test(text.plain))
    return [task(at, `${item.label}: ${column} ${text.plain}`, MAY_CHANGE, [known.key])];
  if (isMade || picked.kind === "list") return [];
  const amount = /^[+−–-]?\d+$/.test(text.plain) ? Number(text.plain.replace(/[−–]/, "-")) : undefined;
  // In a row of bare dice, each is a rating and none is rolled.
  const isRating = item.cells.filter((each) => /^d\d+$/i.test(each.text.plain)).length > 2;
  const isAmount = amount === undefined && !isRating && isMeasure(name) && !!readAmount(note, text, at);
  const target =
    known ?? scope.define(name, isAmount || amount !== undefined ? "number" : isKit ? "list" : "entry");
  if (isAmount) return rulesOfFact({ ...valueItem(text, item.path), title: column }, target, {}, at);
  if (amount !== undefined && target.kind !== "list")
    return [implied(at, { kind: "set", name: nameOf(target, at), to: number(amount) })];
  const link = text.marks.flatMap((mark) =>
    mark.kind === "link" && mark.end - mark.start === text.plain.length ? [mark.link] : [],
  )[0];
  const label = isLeadIn(column) ? `${column} ${text.plain}` : text.plain;
  const items =
    target.kind === "list"
      ? splitList(text).map((part) => itemOf(part, item.path))
      : [{ label, link, path: item.path, cells: [] }];
  const find = (): Many => ({ picks: items.map((each) => pickedOf(each, notebook)) });
  const things = fixed(list(items.map(thingAs)), at, find);
  return [implied(at, { kind: "add", things, name: nameOf(target, at) })];
}

function rulesOfCell(cell: Cell, item: Item, picked: Definition, at: At): Passage[] {
  const { column, text } = cell;
  const { notebook, scope, site } = at;
  const note = notebook.note(item.path);
  const about = scope.find({
    label: column.replace(/^(?:effect on|bonus to) | (?:bonus|mod|modifier|adjustment)$/i, ""),
  });
  if (/d\d/.test(text.plain) && runsIn(text, item.path).length > 0)
    return [task(at, `${column}: ${text.plain}`, "The table in this cell is not rolled.", [])];
  const isSigned = /^[+−–-]\d+$/.test(text.plain) && about?.kind === "number" && about.group;
  const bonus = isSigned
    ? plainText(`${text.plain} ${about.label}`)
    : /^[+−–-]\d+ +\p{L}/u.test(text.plain)
      ? text
      : undefined;
  const isKit = /(?:gear|equipment|items|kit|possessions)$/i.test(column);
  if (bonus ?? (isProse(text) && !isKit)) {
    const reading = readText(note, bonus ?? text, at);
    // An unread sentence in the step may set a limit on the bonus, or apply it itself.
    if (!bonus || site.step.sentences.every((each) => each.reading !== "by-hand"))
      return [passageOf(reading, item.path, at)];
    const doubts = writesOfAll(entriesOf(reading.bounds), reading.scope);
    return [task(at, `${item.label}: ${bonus.plain}`, "A sentence about it was not understood.", doubts)];
  }
  const touched = isKit ? [] : touchedBy(text.plain, scope);
  const own = valueOfCell(cell, item, isKit, picked, at);
  return touched.length > 0 ? [task(at, `${item.label}: ${text.plain}`, MAY_CHANGE, touched), ...own] : own;
}

/** Whether an entry's name is a bonus or a sentence. */
const isWorded = ({ label }: Item): boolean =>
  /^[+−–-]\d+ +\p{L}|^\p{L}+ [+−–-]\d+$|^(?:add|gain|increase|reduce|lose) /iu.test(label) ||
  isProse({ plain: label });

/** The rules in a result's own words, and each of its columns that no rule of the page asks for. */
function rulesOfResult(item: Item, picked: Definition | undefined, at: At): Passage[] {
  const { notebook, scope } = at;
  const words = [isWorded(item) ? plainText(item.label) : undefined, item.detail].flatMap((text) =>
    text ? passageOf(readText(notebook.note(item.path), text, at), item.path, at) : [],
  );
  const doubts = isWorded(item) ? [] : touchedBy(item.label, scope);
  if (doubts.length > 0) words.push(task(at, item.label, MAY_CHANGE, doubts));
  if (!picked) return words;
  const facts = factsWanted(at, picked).flatMap((name) => factsCalled(cellsOf(item), name, picked.label));
  const others = item.cells.filter(
    ({ column, text }) =>
      !facts.some(({ title }) => title === column) && !isNothing(text) && !isForLater(column),
  );
  return [...words, ...others.flatMap((cell) => rulesOfCell(cell, item, picked, at))];
}

function rulesIn(item: Item, rule: PickRule | ApplyRule, into: Definition | undefined, at: At): Passage[] {
  const { title, label, text } = item;
  const passage = title === undefined ? passageOfItem(item, at.notebook) : item.passage;
  if (title === undefined && rule.kind === "pick")
    return rulesOfResult(item, rule.column === undefined ? into : undefined, at);
  if (title === undefined && !passage) return rulesOfResult(item, undefined, at);
  const fact = { ...item, title: title ?? label, passage, text: passage ? undefined : text };
  return rulesOfFact(fact, into, rule.kind === "apply" ? rule : {}, at);
}

/** The reader of a page's rows and notes. Each record is read once for each rule that comes to it. */
export function readerOf(book: Book): Reader {
  const known = new WeakMap<object, WeakMap<object, Passage[]>>();
  return {
    rulesIn({ item }, rule, into, site) {
      if (!item?.path) return [];
      const byWords = known.get(site.instruction) ?? new WeakMap<object, Passage[]>();
      const words = (item.title !== undefined && (item.passage?.blocks ?? item.text)) || item;
      const passages =
        byWords.get(words) ?? rulesIn(item, rule, into, { ...book, scope: site.scope as Scope, site });
      known.set(site.instruction, byWords.set(words, passages));
      return passages;
    },
    leftovers: (context) => leftovers(context, book),
  };
}
