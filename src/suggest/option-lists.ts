// The tables, sections, lists and folders whose records could be options.
import { itemsOf, rowsOf, sectionsOf, tablesOf } from "../data/collections.ts";
import { noteItem, unnumbered } from "../data/contents.ts";
import { fieldOf, fieldsOf } from "../data/fields.ts";
import { wordCount } from "../data/lines.ts";
import { type Item, textItem } from "../data/model.ts";
import { notesIn } from "../data/places.ts";
import { isForLater } from "../english/outline/timing.ts";
import { printLabel } from "../language/print.ts";
import { noteName } from "../notes/link.ts";
import { nameId, sameName } from "../notes/names.ts";
import { calledAny, columnsIn, sectionsIn, withSections } from "./find.ts";
import { NOT_FOR_THE_SHEET, REQUIREMENTS, thingCalled } from "./hobby.ts";
import { quoted, series } from "./idea.ts";
import { ifClear } from "./known.ts";
import { gamePaths, type Home, linkTo } from "./nearby.ts";
import { LATER_LEVEL } from "./option-text.ts";
import { mentions } from "./words.ts";

export const MAX_OPTIONS = 150;

export interface Options {
  /** The list, in the language. */
  readonly from: string;
  /** What its records must meet, to leave out those that are no options. */
  readonly where: readonly string[];
  readonly items: readonly Item[];
  /** Where it is, for the evidence. */
  readonly source: Item;
  readonly isRandom?: boolean;
  readonly worth: number;
}

/** The names of the fields that at least this share of some records have, commonest first. */
export function sharedFields({ notebook }: Home, items: readonly Item[], share: number): string[] {
  const counts = new Map<string, { name: string; count: number }>();
  for (const item of items) {
    const names = (ifClear(() => fieldsOf(item, notebook)) ?? []).map(({ name }) =>
      name.toLowerCase().startsWith(`${item.label.toLowerCase()} `)
        ? name.slice(item.label.length + 1)
        : name,
    );
    for (const [id, name] of new Map(names.toReversed().map((each) => [nameId(each), each])))
      counts.set(id, { name, count: (counts.get(id)?.count ?? 0) + 1 });
  }
  return [...counts.values()]
    .reverse()
    .filter(({ name, count }) => name && count >= Math.max(2, items.length * share))
    .sort((a, b) => b.count - a.count)
    .map(({ name }) => name);
}

// A heading or note among the options that is about them.
const ABOUT =
  /^(?:_?index|readme|template\w*|about|how|what|why|choosing|creating|customi[sz]ing|using|changing|parts? of|list of|table of|choose|pick|roll|determine|record|note|imagine)\b|\?$| vs\b|\b(?:traits|rules|features|basics|overview|creation)$|\bguide(?:lines)? (?:for|to)\b/i;

// "Tier I", "Level 1 Talents", "1st Rank", "T1". Not "Tier II" or "Level 10".
const FIRST_TIER = /\b(?:(?:tier|level|rank) (?:1|I|one)|(?:1st|first)[ -](?:tier|level|rank))\b|^[TL]?1$/i;

/** Where most sections only hold a table of the options, the rows of the first in each. */
function inTablesOf(home: Home, all: readonly Item[], names: readonly string[]): Options[] {
  const isCalled = calledAny(names);
  const tables = all.flatMap((item) =>
    (item.section && !isForLater(item.label) ? tablesOf(item, home.notebook).items : [])
      .filter((table) => isCalled(columnsIn(table)[0] ?? "") && !LATER_LEVEL.test(table.label))
      .slice(0, 1),
  );
  const lists = tables.flatMap((table) => rowsAsOptions(home, table));
  const from = `(${lists.map(rowsFrom).join(", ")})`;
  return lists[0] && lists.length > 1 && lists.length * 2 > all.length
    ? [{ ...lists[0], from, items: lists.flatMap(({ items }) => items), isRandom: false, worth: 4 }]
    : [];
}

/** A table's rows, in words that may stand within a longer formula. */
export const rowsFrom = ({ from }: Options): string =>
  from.startsWith("the rows") ? from : `the rows of ${from}`;

/** Sections or notes as options, without those that only explain them. Records that are alike are worth more. */
export function records(
  home: Home,
  from: string,
  all: readonly Item[],
  source: Item,
  names: readonly string[],
): Options[] {
  if (all.length < 2 || all.length > MAX_OPTIONS) return [];
  // "Common Peoples" and "Rare Peoples" are groups of the options.
  const innerOf = (item: Item): readonly Item[] =>
    item.section ? sectionsOf(item, home.notebook).items : [];
  const groups = all.filter(
    (item) =>
      names.some((name) => mentions(item.label, name)) &&
      /s(?: \(.*\))?$/i.test(item.label) &&
      innerOf(item).length > 1 &&
      !isForLater(item.label),
  );
  const [tier] = all.filter((item) => FIRST_TIER.test(item.label) && innerOf(item).length > 1);
  const first = tier && linkTo(home, tier);
  if (first) return records(home, `the sections of ${first}`, innerOf(tier), tier, names);
  if (groups.length > 1) {
    const lists = groups.map((each) => `the sections of ${linkTo(home, each)}`);
    return records(home, `(${lists.join(", ")})`, groups.flatMap(innerOf), source, []).map((each) => ({
      ...each,
      worth: each.worth + 1,
    }));
  }
  const tabled = inTablesOf(home, all, names);
  if (tabled.length > 0) return tabled.map((each) => ({ ...each, source }));
  // Where a folder has several notes of its own, its sub-folders hold something else.
  const depthOf = ({ path }: Item): number => path.split("/").length;
  const top = all.filter((item) => all.every((other) => depthOf(item) <= depthOf(other)));
  const isAbout = (item: Item, { label } = item): boolean =>
    (top.length > 3 && !top.includes(item)) ||
    ABOUT.test(label) ||
    ABOUT.test(noteName(item.section ? "" : item.path)) ||
    NOT_FOR_THE_SHEET.test(label) ||
    isForLater(label) ||
    names.some((name) => sameName(label, `sub${name}`)) ||
    names.some(
      (name) =>
        mentions(label, name) &&
        wordCount(label) <= wordCount(name) + 1 &&
        all.filter((each) => mentions(each.label, name)).length * 2 <= all.length,
    );
  const named = all.filter((item) => !isAbout(item));
  // Prerequisites are what some of the options have, and often the later ones.
  const shared = sharedFields(home, named, 0.6).filter(
    (name) =>
      !NOT_FOR_THE_SHEET.test(name) &&
      (thingCalled(name) !== REQUIREMENTS || sharedFields(home, named, 0.85).includes(name)),
  );
  const key = shared.find(thingCalled) ?? shared[0];
  const has = (item: Item): boolean => !!key && !!ifClear(() => fieldOf(item, key, home.notebook));
  const byField = key && thingCalled(key) && all.filter(has).every((item) => named.includes(item));
  const items = byField ? all.filter(has) : named;
  const others = all.filter((item) => !items.includes(item)).map(({ label }) => quoted(label));
  const test = byField ? `gives(it, ${quoted(key)})` : `it is not in (${others.join(", ")})`;
  // A heading over nothing but a random table is something to roll.
  const isTable = (item: Item): boolean =>
    (item.passage?.blocks.length ?? 0) < 3 &&
    tablesOf(item, home.notebook).items.some(({ rows }) => rows?.table);
  const topics = items.filter(
    ({ label }, at) =>
      wordCount(label) > 4 ||
      isTable(items[at] as Item) ||
      // "Combat Perks" is a group of them.
      (/[^s]s$/.test(label) &&
        wordCount(label) > 1 &&
        names.some((name) => sameName(label.split(" ").at(-1) ?? "", name))) ||
      /list|number|fact/.test(thingCalled(label)?.kind ?? ""),
  );
  if (items.length < 2 || topics.length * 4 > items.length) return [];
  const worth =
    Math.min(shared.length, 2) + Math.min(shared.filter(thingCalled).length, 2) + (items.length > 2 ? 1 : -1);
  return [{ from, where: others.length > 0 ? [test] : [], items, source, worth }];
}

/** A table's rows as options. */
export function rowsAsOptions(home: Home, table: Item): Options[] {
  const { items = [], table: random } = table.rows ?? {};
  const owners = [
    table,
    ...sectionsIn(table.passage?.note ?? home.note).reverse(),
    ...(table.passage ? [noteItem(table.passage.note)] : []),
  ];
  const placeIn = (owner: Item): number => tablesOf(owner, home.notebook).items.indexOf(table);
  const holders = owners.filter((each) => placeIn(each) >= 0);
  const sole = holders.find(
    (each) => ifClear(() => rowsOf(each, home.notebook)) === table.rows && linkTo(home, each),
  );
  const outer = holders.find((each) => each !== table && linkTo(home, each));
  const from = sole
    ? `${sole === table || (tablesOf(sole, home.notebook).items.length === 1 && sectionsOf(sole, home.notebook).items.length === 0) ? "" : "the rows of "}${linkTo(home, sole)}`
    : outer && `nth(the tables of ${linkTo(home, outer)}, ${placeIn(outer) + 1})`;
  const isRandom = !!random && random.dieFrom !== "equal";
  return from && items.length > 1
    ? [{ from, where: [], items, source: table, isRandom, worth: isRandom ? 2 : 0 }]
    : [];
}

// A first column that sorts the rows, and names none of them.
const SORTS = /^(?:category|categories|group|kind|type|tier|level|rank)$/i;

/** The cells of the column that has one of these names, where the first column only sorts them. Of tiers, the first. */
export function columnAsOptions(home: Home, table: Item, rows: string, names: readonly string[]): Options[] {
  const [first = "", ...others] = columnsIn(table);
  const column = SORTS.test(first) && others.find((each) => names.some((name) => mentions(each, name)));
  if (!column) return [];
  const all = table.rows?.items ?? [];
  const tier = all.map(({ allCells }) => allCells?.[0]?.text.plain ?? "").find((key) => FIRST_TIER.test(key));
  const cells = all
    .filter(({ allCells }) => !tier || allCells?.[0]?.text.plain === tier)
    .flatMap((row) => {
      const cell = ifClear(() => fieldOf(row, column, home.notebook));
      return cell ? { ...cell, cells: row.cells } : [];
    });
  const parts = cells.flatMap((cell) => itemsOf(cell, home.notebook).items);
  const isSeveral = parts.length > cells.length * 2;
  const field = `(${rows}${tier ? ` where text(its ${printLabel(first)}) is ${quoted(tier)}` : ""})'s ${printLabel(column)}`;
  const items = isSeveral ? parts : cells;
  return items.length > 1 && items.every(isName)
    ? [{ from: isSeveral ? `the items of ${field}` : field, where: [], items, source: table, worth: 2 }]
    : [];
}

/** A table's options for a pick with one of these names: the cells of a column, else its rows. */
export function optionsInTable(home: Home, table: Item, names: readonly string[]): Options[] {
  return rowsAsOptions(home, table).flatMap((rows) => {
    const cells = columnAsOptions(home, table, rowsFrom(rows), names);
    return cells.length > 0 ? cells : rows;
  });
}

/** The items of a section, if each is a name with a description, as in a list to pick from. */
export function describedIn({ notebook }: Home, place: Item): readonly Item[] {
  const items = (place.section && ifClear(() => itemsOf(place, notebook).items)) || [];
  return items.length > 2 && items.every(({ detail }) => detail) ? items : [];
}

export const isName = ({ label }: Item): boolean =>
  /^\p{L}/u.test(label) && wordCount(label) <= 5 && !/[?.]/.test(label);

const AFTER_NAME = / (?:lists?|tables?|descriptions?|options|types|of .*|\(.*)$/i;

/** The collections in a note or section: its tables, its sections and theirs, and its list. */
export function optionsIn(home: Home, place: Item, names: readonly string[]): Options[] {
  const isCalled = calledAny(names);
  return withSections(home, place, 2).flatMap((part) => {
    // Under an unusual name, "Charm Upgrades" are no charms.
    const head = names.some(thingCalled)
      ? part.label
      : (part.label.replace(AFTER_NAME, "").split(" ").at(-1) ?? "");
    const isNamed =
      part === place || names.some((name) => mentions(head, name) || sameName(part.label, name));
    const link =
      isNamed &&
      !isForLater(part.label) &&
      !ABOUT.test(part.label.replace(/^list of/i, "")) &&
      linkTo(home, part);
    if (!link) return [];
    const inner = sectionsOf(part, home.notebook).items;
    const tables = tablesOf(part, home.notebook).items.filter(
      ({ line = 0 }) => line < (inner[0]?.line ?? Infinity),
    );
    const rows = tables.flatMap((table) => {
      const isOwn = columnsIn(table)
        .slice(0, table.rows?.table ? 2 : 1)
        .some((column) => isCalled(column.replace(/ (?:name|option)$/i, "")));
      const links = table.rows?.items.every((row) => row.link) ? 3 : 0;
      return isOwn || (table.rows?.table && tables.length === 1)
        ? rowsAsOptions(home, table).map((each) => ({ ...each, worth: each.worth + links + Number(isOwn) }))
        : optionsInTable(home, table, names).filter(({ items }) => items !== table.rows?.items);
    });
    const listed = tables.length > 0 ? [] : (ifClear(() => itemsOf(part, home.notebook).items) ?? []);
    const isList =
      listed.length > 1 &&
      listed.every((each) => isName(each) && !/\b(?:tables?|lists?)$/i.test(each.label)) &&
      // A list that names its own note is the index of a folder.
      !listed.some(
        ({ link }) => link?.target && home.notebook.pathOf(link, part.path) === part.path && !link.heading,
      ) &&
      listed.filter(({ label }) => /number|fact|list/.test(thingCalled(label)?.kind ?? "")).length < 2 &&
      listed.every(({ group }) => !inner.some(({ label }) => label === group));
    const worth = listed.every((each) => each.link) ? 3 : 0;
    return [
      ...rows,
      ...records(home, `the sections of ${link}`, inner, part, names),
      ...(isList ? [{ from: `the items of ${link}`, where: [], items: listed, source: part, worth }] : []),
    ];
  });
}

/** The notes in some folders, as one list. */
export function optionsInFolders(
  home: Home,
  folders: readonly string[],
  names: readonly string[],
): Options[] {
  const isWithin = (path: string): boolean => folders.some((folder) => path.startsWith(folder));
  if (gamePaths(home).filter(isWithin).length > MAX_OPTIONS) return [];
  const notesOf = (name: string): readonly Item[] =>
    ifClear(() => notesIn(home.notebook, name, home.note.path))?.items ?? [];
  const spellings = folders.flatMap((folder) => {
    const path = folder.slice(0, -1);
    const short = folders.length > 1 ? [] : [unnumbered(noteName(path))];
    return [...short, path].find((each) => notesOf(each)[0]?.path.startsWith(folder)) ?? [];
  });
  const items = spellings.flatMap(notesOf);
  const lists = spellings.map((name) => `the notes in ${quoted(name)}`).join(", ");
  const title = `The notes in ${series(folders.map((folder) => folder.slice(0, -1)))}`;
  const source = { ...textItem(title), path: items[0]?.path ?? "" };
  return records(home, spellings.length > 1 ? `(${lists})` : lists, items, source, names);
}
