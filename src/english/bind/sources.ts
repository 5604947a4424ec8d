// Where a pick's entries are: in its sentence, further down the step, behind a link, or under its name.
import { isMoney } from "../../data/coins.ts";
import type { Passage } from "../../data/model.ts";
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
  columnFor,
  isRolled,
  type Listing,
  listingOfGrid,
  listingOfLists,
  listingOfNames,
  listingOfTable,
  listingsIn,
  speaksOf,
} from "../lookup/listing.ts";
import { areOptions, isListOf, statesNumbers } from "../lookup/options.ts";
import {
  findListings,
  isCalled,
  listingsCalled,
  passageAt,
  passagesNamed,
  sectionsIn,
  titleId,
} from "../lookup/search.ts";
import type { Name, PickRule } from "../model.ts";
import { openerOf, tablesIn, type Unit } from "../outline/units.ts";
import { isWithin } from "./entries.ts";
import { type Page, refuse, type Setting } from "./model.ts";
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

const asListing = (table: Table, name?: Name): Listing =>
  listingOfTable(table, columnFor(table.columns, name?.label));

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
  const own = unit.headings.at(-1);
  const last =
    own &&
    sections(page.note)
      .find(({ heading }) => heading === own)
      ?.blocks.at(-1);
  const isPast = !!last && last.end <= table.start;
  return isPast && !!name && !speaksOf([table.name, ...table.columns].join(), name.label);
}

function byPosition(rule: PickRule, site: Setting): Listing[] {
  const { page, unit, taken } = site;
  const { units, end } = ownUnits(site);
  const ahead = tablesAhead(site).filter((table) => table.start < end && !isForAnother(table, rule, site));
  if (rule.terms.each) return ahead.map((table) => asListing(table));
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
    .map((each) => asListing(each, rule.name))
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
  if (
    listing &&
    (isLedTo || !label || isListOf(listing, label, page.note, words)) &&
    areOptions(listing, label, isLedTo) &&
    fitsDie(listing, rule.terms.die) &&
    (rule.terms.method !== "dice" || rule.terms.die || rule.terms.table)
  )
    return [listing];

  // A line of names alone: "Fighter, Thief or Mage".
  for (const each of rule.terms.method === "choice" ? units.slice(1, 3) : []) {
    const [options = []] = parseAll(alternatives, tokensOf(each.words)).readings;
    if (options.length > 1 && options.every(({ label }) => /^\p{Lu}/u.test(label)))
      return [{ ...listingOfNames(options, { path: page.note.path, line: each.line }), spans: [each] }];
  }
  return [];
}

function byLink({ label, link }: Name, { notebook, note }: Page, wanted: string, isEach: boolean): Listing[] {
  const passage = link && passageAt(notebook, link, note.path);
  if (!passage) return [];
  if (isEach) return listingsIn(passage.note, passage.blocks, wanted);
  // One note may hold a list for each of several picks.
  const within = (name: string): Passage[] =>
    titleId(name) === titleId(link.heading ?? passage.note.name) ? [] : sectionsIn(passage, name);
  const [section] = [...within(wanted), ...within(wanted.replace(/ \S+$/, ""))];
  // A "light weapon" is only some of those under Weapons.
  if (!section && within(wanted.replace(/.* /, "")).length > 0) return [];
  const all = listingsCalled(section ?? passage, wanted);
  return all.length > 1 && !section ? listingsCalled(passage, link.heading ?? (link.target || label)) : all;
}

/** The tables that the step's other sentences roll only in some cases: "If you are a heron, roll 1d4: …". */
function conditionalTables({ part, unit }: Setting): Set<Table> {
  const opensWithCase = (each: Unit): boolean =>
    each !== unit && /^(?:if|on|when)\b[^,:]*,/i.test(each.words.plain);
  return new Set(
    part.content.units.flatMap((each) =>
      opensWithCase(each) || (each.parent && opensWithCase(each.parent)) ? each.tables : [],
    ),
  );
}

function search(rule: PickRule, site: Setting): Found {
  const { page, unit, taken } = site;
  const { name, terms } = rule;
  if (terms.options)
    return { listings: [listingOfNames(terms.options, { path: page.note.path, line: unit.line })] };
  const own = unit.tables.find((table) => !taken.has(table));
  if (own) return { listings: [asListing(own, name)] };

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
      isCalled(table, source?.label ?? "") ? asListing(table, name) : [],
    ),
  );
  if (source && called.length > 0 && !terms.from?.link?.target) return { listings: called.slice(0, 1) };

  const isPointedAt =
    !terms.from &&
    !isNumber &&
    (!site.isShared || !name || terms.table) &&
    !(name && terms.each && site.isShared);
  const linked = source ? fitting(byLink(source, page, wanted, !!terms.each && !!terms.from)) : [];
  const near = isPointedAt && (linked.length === 0 || terms.die) ? byPosition(rule, site) : [];
  if (near.length > 0 && !(name && site.isShared && !terms.die && !terms.table)) return { listings: near };
  if (linked.length > 0) return { listings: linked };
  // A link that leads nowhere is not made good by something else of the same name.
  if (!source || (terms.from?.link && !source.link?.markdown) || source.link?.target === "") return NOTHING;
  if (terms.each && terms.from) {
    for (const batch of passagesNamed(page.notebook, page.note, source.label)) {
      const [tables] = batch
        .map(({ note, blocks }) => tablesIn(note, blocks))
        .sort((a, b) => b.length - a.length);
      if (tables?.length) return { listings: tables.map((table) => asListing(table)) };
    }
  }

  const isNearOnly = isNumber || (nameId(source.label) === "name" && terms.method === "choice");
  const found = findListings(page.notebook, page.note, listName(source).label, isNearOnly);
  const conditional = conditionalTables(site);
  const listings = fitting(found.listings).filter((each) =>
    each.table
      ? !conditional.has(each.table)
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
