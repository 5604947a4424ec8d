// The tables, sections, lists and folders whose records could be options.
import { itemsOf, rowsOf, sectionsOf, tablesOf } from "../data/collections.ts";
import { contentsOf, noteItem, unnumbered } from "../data/contents.ts";
import { fieldOf, fieldsOf } from "../data/fields.ts";
import { wordCount } from "../data/lines.ts";
import { type Item, textItem } from "../data/model.ts";
import { notesIn } from "../data/places.ts";
import { isForLater } from "../english/outline/timing.ts";
import { noteName } from "../notes/link.ts";
import { nameId, sameName } from "../notes/names.ts";
import { calledAny, columnsIn, sectionsIn, withSections } from "./find.ts";
import { LATER_LEVEL, NOT_FOR_THE_SHEET, type Thing, thingCalled } from "./hobby.ts";
import { quoted } from "./idea.ts";
import { ifClear } from "./known.ts";
import { gamePaths, type Home, linkTo } from "./nearby.ts";
import { mentions, thingsIn } from "./words.ts";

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
  /^(?:_?index|readme|template\w*|about|how|what|why|choosing|creating|customi[sz]ing|using|changing|parts? of|list of|table of|choose|pick|roll|determine|record|note|imagine)\b|\?$| vs\b|\b(?:traits|rules|features|basics|overview|creation)$/i;

/** Whether a section or note is a chapter's topic or a group of options. Records that are not `alike` must be plain names. */
function isTopic(
  { notebook }: Home,
  item: Item,
  all: readonly Item[],
  names: readonly string[],
  areAlike: boolean,
): boolean {
  // "Reeve - The Long Arm" is called Reeve.
  const name = item.label.replace(/ [-–—(].*/, "");
  const isAboutPick = ({ label }: Item): boolean => names.some((each) => mentions(label, each));
  const isOfSheet = ({ kind }: Thing): boolean => /list|number|fact/.test(kind);
  const own = thingCalled(name);
  // A heading over nothing but a random table is something to roll.
  const isTable =
    (item.passage?.blocks.length ?? 0) < 3 && tablesOf(item, notebook).items.some(({ rows }) => rows?.table);
  // "Hill Peoples", or among skills, a section that has sections.
  const isGroup =
    (isAboutPick(item) && /[^s]s$/.test(name)) ||
    (thingCalled(names[0] ?? "")?.kind === "list" &&
      !!item.section &&
      sectionsOf(item, notebook).items.length > 1);
  if (wordCount(name) > 4 || / (?:and|&) .* |, /.test(name) || LATER_LEVEL.test(name)) return true;
  if (isTable || isGroup || (own && isOfSheet(own))) return true;
  return (
    !areAlike &&
    (thingsIn(name).some(({ thing }) => isOfSheet(thing)) ||
      / (?:and|&) /.test(name) ||
      (isAboutPick(item) && !all.every(isAboutPick)))
  );
}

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
      /s$/i.test(item.label) &&
      innerOf(item).length > 1 &&
      !isForLater(item.label),
  );
  if (groups.length > 1) {
    const lists = groups.map((each) => `the sections of ${linkTo(home, each)}`);
    return records(home, `(${lists.join(", ")})`, groups.flatMap(innerOf), source, []).map((each) => ({
      ...each,
      worth: each.worth + 1,
    }));
  }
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
  const shared = sharedFields(home, named, 0.6).filter((name) => !NOT_FOR_THE_SHEET.test(name));
  const key = shared.find(thingCalled) ?? shared[0];
  const has = (item: Item): boolean => !!key && !!ifClear(() => fieldOf(item, key, home.notebook));
  const byField = key && thingCalled(key) && all.filter(has).every((item) => named.includes(item));
  // Beside a section called Class, the others are about other things, unless their fields show otherwise.
  const isOwnTopic = ({ label, section }: Item): boolean =>
    !!section && label === names[0] && !/[^s]s$/.test(label);
  if (!byField && all.some(isOwnTopic)) return [];
  const isAlike = (item: Item): boolean =>
    shared.length < 2 || shared.some((name) => ifClear(() => fieldOf(item, name, home.notebook)));
  const items = byField ? all.filter(has) : named.filter(isAlike);
  const others = all.filter((item) => !items.includes(item)).map(({ label }) => quoted(label));
  const test = byField ? `gives(it, ${quoted(key)})` : `it is not in (${others.join(", ")})`;
  const topics = items.filter((item) => isTopic(home, item, items, names, shared.length > 0));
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
    ...[...sectionsIn(table.passage?.note ?? home.note)].reverse(),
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

export const isName = ({ label }: Item): boolean =>
  /^\p{L}/u.test(label) && wordCount(label) <= 5 && !/[?.]/.test(label);

/** A record's items, unless they are all in its sections, which may be a whole chapter. */
function ownItems({ notebook }: Home, part: Item): readonly Item[] {
  const itemsIn = (item: Item): readonly Item[] => ifClear(() => itemsOf(item, notebook).items) ?? [];
  const passage = part.passage && { ...part.passage, blocks: contentsOf(part.passage).blocks };
  const hasSections = sectionsOf(part, notebook).items.length > 0;
  return hasSections && itemsIn({ ...part, passage }).length === 0 ? [] : itemsIn(part);
}

/** The collections in a note or section: its tables, its sections and theirs, and its list. */
export function optionsIn(home: Home, place: Item, names: readonly string[]): Options[] {
  const isCalled = calledAny(names);
  const named = withSections(home, place, 2).filter(
    (part) => part !== place && names.some((name) => mentions(part.label, name)),
  );
  // "Reeve Oaths", "Tinker Oaths" and "Drover Oaths" each hold only some of the options.
  const groups = named.filter(({ label }) => /s$/i.test(label) && !isCalled(label) && !ABOUT.test(label));
  return [place, ...named.filter((part) => groups.length < 3 || !groups.includes(part))].flatMap((part) => {
    const link =
      !isForLater(part.label) && !ABOUT.test(part.label.replace(/^list of/i, "")) && linkTo(home, part);
    if (!link) return [];
    const inner = sectionsOf(part, home.notebook).items;
    const tables = tablesOf(part, home.notebook).items.filter(
      ({ line = 0 }) => line < (inner[0]?.line ?? Infinity),
    );
    const rows = tables.flatMap((table) => {
      const isOwn = columnsIn(table)
        .slice(0, table.rows?.table ? 2 : 1)
        .some((column) => isCalled(column.replace(/ name$/i, "")));
      const links = table.rows?.items.every((row) => row.link) ? 3 : 0;
      return isOwn || (table.rows?.table && tables.length === 1)
        ? rowsAsOptions(home, table).map((each) => ({ ...each, worth: each.worth + links + Number(isOwn) }))
        : [];
    });
    const listed = tables.length > 0 ? [] : ownItems(home, part);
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
    const about = listed.find(({ label }) => names.some((name) => sameName(label, name)));
    const [items, where] = [
      listed.filter((each) => each !== about),
      about ? [`it is not ${quoted(about.label)}`] : [],
    ];
    return [
      ...rows,
      ...records(home, `the sections of ${link}`, inner, part, names),
      ...(isList ? [{ from: `the items of ${link}`, where, items, source: part, worth }] : []),
    ];
  });
}

export function optionsInFolder(home: Home, folder: string, names: readonly string[]): Options[] {
  if (gamePaths(home).filter((path) => path.startsWith(folder)).length > MAX_OPTIONS) return [];
  const spellings = [unnumbered(noteName(folder.slice(0, -1))), folder.slice(0, -1)];
  const notesOf = (name: string): readonly Item[] =>
    ifClear(() => notesIn(home.notebook, name, home.note.path))?.items ?? [];
  const name = spellings.find((each) => notesOf(each)[0]?.path.startsWith(folder));
  const items = name ? notesOf(name) : [];
  const source = { ...textItem(`The notes in ${folder.slice(0, -1)}`), path: items[0]?.path ?? "" };
  return records(home, `the notes in ${quoted(name ?? "")}`, items, source, names);
}
