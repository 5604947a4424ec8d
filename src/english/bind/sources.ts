// Where a pick's entries are: in its sentence, further down the step, behind a link, or under its name.
import { isMoney } from "../../data/coins.ts";
import { parseFormula } from "../../dice/parse.ts";
import { printFormula } from "../../dice/print.ts";
import type { Formula } from "../../language/model.ts";
import { nameId } from "../../notes/names.ts";
import { sections } from "../../notes/sections.ts";
import { parseAll } from "../../notes/words/parser.ts";
import type { Table } from "../../tables/model.ts";
import { partsOf } from "../formula.ts";
import { alternatives, isMeasure, listName, namesNumber } from "../grammar/names.ts";
import {
  isRolled,
  type Listing,
  listingFor,
  listingOfGrid,
  listingOfLists,
  listingOfNames,
  listingsIn,
  speaksOf,
} from "../lookup/listing.ts";
import { areOptions, isListOf, statesNumbers } from "../lookup/options.ts";
import {
  findListings,
  isCalled,
  listingsBehind,
  passageAt,
  passagesNamed,
  titleId,
} from "../lookup/search.ts";
import type { Name, PickRule } from "../model.ts";
import { openerOf, tablesIn, type Unit } from "../outline/units.ts";
import { isWithin } from "./entries.ts";
import { refuse, type Setting } from "./model.ts";
import { saysName, tokensOf } from "./readings.ts";

export interface Found {
  readonly listings: readonly Listing[];
  readonly elsewhere?: boolean;
}

const NOTHING: Found = { listings: [] };
const plainDie = (dice: string): string => printFormula(parseFormula(dice)).replace(/^1d/, "d");

/** Whether a listing is made for the die that a sentence names, if it names one. */
export function fitsDie({ table, items }: Listing, die: Formula | undefined): boolean {
  const dice = partsOf(die).find((part) => part.kind === "dice");
  return !dice || plainDie(dice.dice) === (table ? plainDie(table.die) : `d${items.length}`);
}

/** The step's tables from this sentence on that no pick has taken. */
export const tablesAhead = ({ part, unit, taken }: Setting): Table[] =>
  part.content.tables.filter((table) => table.start >= (unit.standsFor ?? unit).start && !taken.has(table));

/** Whether a sentence ends in a colon, and a table that no pick has taken comes straight after it. */
export const leadsToTable = (site: Setting): boolean =>
  site.unit.text.plain.endsWith(":") && tablesAhead(site).some((each) => each.line - site.unit.line <= 2);

const OTHER_PICK =
  /\broll(?:s|ing)? (?:an? )?(?:\d*d[\d%]|for\b)|^(?:then |next,? )?(?:choose|pick|select) /i;

/** The sentences from this one up to the next that makes a pick of its own. */
function ownUnits({ part, unit }: Setting): { units: Unit[]; end: number } {
  const { units } = part.content;
  const from = units.indexOf(unit);
  const stop = units.findIndex(
    (each, i) => i > from && each.role !== "aside" && OTHER_PICK.test(each.words.plain),
  );
  return { units: units.slice(from, stop < 0 ? undefined : stop), end: units[stop]?.start ?? Infinity };
}

/** Whether a table lies past the sub-heading that a sentence is under, and nothing calls it by the pick's name. */
function isForAnother(table: Table, { name }: PickRule, { page, unit }: Setting): boolean {
  const own = sections(page.note).find(({ heading }) => heading && heading === unit.headings.at(-1));
  const isPast = (own?.blocks.at(-1)?.end ?? Infinity) <= table.start;
  return isPast && !!name && !speaksOf([table.name, ...table.columns].join(), name.label);
}

function byPosition(rule: PickRule, site: Setting): Listing[] {
  const { page, unit, taken } = site;
  const { units, end } = ownUnits(site);
  const ahead = tablesAhead(site).filter((table) => table.start < end && !isForAnother(table, rule, site));
  if (rule.terms.each) return ahead.map((table) => listingFor(table));
  // In "Choose a creed. Then roll your build", the table called Build is for the second sentence.
  const [next] = ahead;
  const id = titleId(next?.name ?? "");
  const claims = (other: Unit): boolean =>
    other.start < (next?.start ?? 0) &&
    /\b(?:roll|choose|pick)\b/i.test(other.words.plain) &&
    saysName(other, id);
  const isClaimed =
    rule.name && !saysName(unit, id) && id !== titleId(site.part.title) && units.slice(1).some(claims);
  const table = (isClaimed ? [] : ahead)
    .map((each) => listingFor(each, rule.name?.label))
    .find((listing) => fitsDie(listing, rule.terms.die));
  if (table) return [table];

  const label = rule.name?.label ?? "";
  const lead = units.find(
    (each) =>
      each.next &&
      !taken.has(each.next) &&
      each.headings.at(-1) === unit.headings.at(-1) &&
      (!unit.isListed || openerOf(each) === openerOf(unit)),
  );
  const block = lead?.next;
  const listing =
    block?.kind === "grid"
      ? listingOfGrid(block, page.note.path, label)
      : block && listingOfLists(page.note, [block], label);
  const isLedTo = lead === unit && unit.role !== "title";
  const words = lead?.text.plain.endsWith(":") ? lead.text.plain : undefined;
  const { method, die, table: isOnTable } = rule.terms;
  const isFound = listing && (isLedTo || !label || isListOf(listing, label, page.note, words));
  const canPick = listing && fitsDie(listing, die) && (method !== "dice" || die || isOnTable);
  if (isFound && canPick && areOptions(listing, label, isLedTo)) return [listing];

  // A line of names alone: "Fighter, Thief or Mage".
  for (const each of method === "choice" ? units.slice(1, 3) : []) {
    const [options = []] = parseAll(alternatives, tokensOf(each.words)).readings;
    if (options.length > 1 && options.every(({ label }) => /^\p{Lu}/u.test(label)))
      return [{ ...listingOfNames(options, { path: page.note.path, line: each.line }), spans: [each] }];
  }
  return [];
}

/** The tables that the step's other sentences roll only in some cases: "If you are a heron, roll 1d4: …". */
function conditionalTables({ part, unit }: Setting): Table[] {
  const opensWithCase = (each: Unit | undefined): boolean =>
    !!each && each !== unit && /^(?:if|on|when)\b[^,:]*,/i.test(each.words.plain);
  return part.content.units.flatMap((each) => ([each, each.parent].some(opensWithCase) ? each.tables : []));
}

function search(rule: PickRule, site: Setting): Found {
  const { page, unit, taken } = site;
  const { name, terms } = rule;
  if (terms.options)
    return { listings: [listingOfNames(terms.options, { path: page.note.path, line: unit.line })] };
  const own = unit.tables.find((table) => !taken.has(table));
  if (own) return { listings: [listingFor(own, name?.label)] };

  const source = terms.from ?? name;
  const wanted = name?.label ?? source?.label ?? "";
  const isNumber =
    !!terms.die &&
    !!name &&
    (!terms.table || (isMeasure(name) && terms.die.kind !== "dice")) &&
    (isMeasure(name) || terms.die.kind !== "dice" || !/^1?d/.test(terms.die.dice));
  const isOfPick = (listing: Listing): boolean =>
    [wanted, listing.name, name?.link?.heading ?? name?.link?.target].some(
      (title) => title && isListOf(listing, title, page.notebook.note(listing.place.path)),
    );
  const fitting = (all: readonly Listing[]): Listing[] =>
    all.filter(
      (each) =>
        areOptions(each, wanted) &&
        (terms.from ??
          (isOfPick(each) && !statesNumbers(each) && fitsDie(each, terms.die) && (!isNumber || each.table))),
    );

  const called = fitting(
    tablesAhead(site).flatMap((table) =>
      isCalled(table, source?.label ?? "") ? listingFor(table, name?.label) : [],
    ),
  );
  // Several tables that share a heading's name may each be for one of the picks in between.
  const areOthers = called.length > 1 && (called[0]?.table?.start ?? 0) > ownUnits(site).end;
  if (areOthers && unit.role === "title") return NOTHING;
  if (source && called.length > 0 && !terms.from?.link?.target) return { listings: called.slice(0, 1) };

  // Where one sentence makes several picks, what follows it is for a named one only if that is on a table.
  const isPointedAt = !terms.from && !isNumber && (!site.isShared || !name || (terms.table && !terms.each));
  const passage = source?.link && passageAt(page.notebook, source.link, page.note.path);
  const isEach = terms.each && terms.from;
  const behind =
    passage &&
    (isEach ? listingsIn(passage.note, passage.blocks, wanted) : listingsBehind(source, passage, wanted));
  const linked = fitting(behind ?? []);
  const near = isPointedAt && (linked.length === 0 || terms.die) ? byPosition(rule, site) : [];
  if (near.length > 0) return { listings: near };
  if (linked.length > 0) return { listings: linked };
  // A link that leads nowhere is not made good by something else of the same name.
  if (!source || (terms.from?.link && !source.link?.markdown) || source.link?.target === "") return NOTHING;
  if (isEach) {
    for (const batch of passagesNamed(page.notebook, page.note, source.label)) {
      const [tables] = batch
        .map(({ note, blocks }) => tablesIn(note, blocks))
        .sort((a, b) => b.length - a.length);
      if (tables?.length) return { listings: tables.map((table) => listingFor(table)) };
    }
  }

  const isNearOnly = isNumber || (nameId(source.label) === "name" && terms.method === "choice");
  const found = findListings(page.notebook, page.note, listName(source).label, isNearOnly);
  const conditional = conditionalTables(site);
  const listings = fitting(found.listings).filter((each) =>
    each.table
      ? !conditional.includes(each.table)
      : each.place.path !== page.note.path || !isWithin(each.spans, unit),
  );
  const rolled = listings.filter(isRolled);
  if ((terms.each ? rolled : listings).length === 0) return NOTHING;
  return { ...found, listings: rolled.length > 0 && terms.method !== "choice" ? rolled : listings };
}

/** Whether a plain roll is the number called `name`. In "Roll 3d6 gold for supplies" it is not. */
function isNumberOf(name: Name, { words }: Unit): boolean {
  const isInCoin = tokensOf(words).some(
    ({ word }, at, all) => isMoney(word) && /^(?:number|dice)$/.test(all[at - 1]?.kind ?? ""),
  );
  const isPurse = isMoney(name.label) || /\b(?:purse|budget|savings|currency|treasure)$/i.test(name.label);
  return namesNumber(name) && (isPurse || !isInCoin);
}

/** The listings that a pick draws from. None, if it is a plain roll or free text, or the vault lacks them. */
export function listingsFor(rule: PickRule, site: Setting): Found {
  const found = search(rule, site);
  const { name, terms } = rule;
  const isPlainRoll = found.listings.length === 0 && terms.die && !terms.from && !terms.table;
  return isPlainRoll && name && !isNumberOf(name, site.unit)
    ? refuse(`It is not clear that this roll is a number called ${name.label}.`)
    : found;
}
