// What a pick turns out to be on its page: a result from a table or list, a plain roll, or free text.
import { columnCalled } from "../../data/price-lists.ts";
import { chainOf } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { noteName } from "../../notes/link.ts";
import type { Note } from "../../notes/model.ts";
import { cachedByText } from "../../notes/cached.ts";
import { nameId, sameName } from "../../notes/names.ts";
import { sections } from "../../notes/sections.ts";
import { plainText } from "../../notes/text.ts";
import { is, resultIn, setTo } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import { isMeasure, isScoreWord, lastWord, listName, singular } from "../grammar/names.ts";
import { PICKED } from "../grammar/vocabulary.ts";
import { blocksForNow, gridsIn } from "../lookup/facts.ts";
import { type Listing, listingOfGrid, listingOfTable, speaksOf } from "../lookup/listing.ts";
import { titleId } from "../lookup/search.ts";
import type { Name, PickRule, Source } from "../model.ts";
import { isPool } from "../value-names.ts";
import { among, takesTerms } from "../terms.ts";
import { spansOf } from "./entries.ts";
import { type Leaf, refuse, type Setting } from "./model.ts";
import { nameIn } from "./readings.ts";
import { type Found, leadsToTable, listingsFor, tablesAhead } from "./sources.ts";

const MAX_TITLE_LENGTH = 200;
const VAGUE_COLUMN = /^(?:results?|outcomes?|entry|effects?|descriptions?|items?|type|roll|options?|)$/i;

/** A title as a value's name: "Table 4-6: Homeland (d20)" is Homeland. */
export const nameOfTitle = cachedByText((title): Name | undefined => {
  if (title.length > MAX_TITLE_LENGTH) return undefined;
  const label = title
    .replace(
      /^(?:table\s*[\d.-]+\s*[:.]?\s*)?(?:(?:roll(?: for)?|choose|pick|select|determine|generate|record|calculate|or|your|an?|the)\s+)*/i,
      "",
    )
    .replace(/\s*\(.*\)$|\s+(?:table|chart)$|…$/i, "");
  return nameIn(plainText(label)) ?? (/^[\p{L}&' -]{2,40}$/u.test(label) ? { label } : undefined);
});

function nameOfListing({ name, column, table }: Listing): Name | undefined {
  const isOnlyColumn = table?.columns.length === 1 && !VAGUE_COLUMN.test(column);
  const isSameWord = nameId(column) === titleId(name);
  return nameOfTitle(
    isSameWord || (isOnlyColumn && !table.headings.includes(name) && !nameId(name).includes(nameId(column)))
      ? column
      : name,
  );
}

const areResults = (columns: readonly string[], { page }: Setting): boolean =>
  columns.length > 1 && columns.every((label) => page.scope.isResult({ label }));

/** Tables that each carry the name of an earlier result: "Dwarf: 1-2 hill dwarf…  Elf: 1-3 wood elf…". */
function tablesByResult(site: Setting): { result: string; listing: Listing }[] {
  const found = [];
  for (const table of site.unit.tables.length > 0 ? [] : tablesAhead(site)) {
    const titles = [table.name, table.name.replace(/\s+\S+$/, ""), table.headings.at(-1) ?? ""];
    const result = titles.find((label) => label && site.page.scope.isResult({ label }));
    // "Herons roll 1d4: …" is a rule of its own.
    const isRolled = site.part.content.units.some(
      ({ tables, words }) => tables.includes(table) && /^(?:\p{L}+ ){1,3}rolls? /u.test(words.plain),
    );
    if (result === undefined || isRolled || areResults(table.columns, site)) break;
    found.push({ result, listing: listingOfTable(table) });
  }
  return found;
}

/** The pick that this one narrows: the one whose result it waits for, made in the same step or named like it. */
function refined(
  name: Name | undefined,
  when: readonly Formula[],
  { page: { scope }, before }: Setting,
): Name | undefined {
  const results = when.flatMap((each) => chainOf("or", each)).flatMap((each) => resultIn(each) ?? []);
  const [owner] = results.flatMap((result) => scope.ownersOf(result));
  if (!owner || owner.key === "method") return undefined;
  const isMadeHere = before.some(
    ({ rule }) => rule.kind === "pick" && rule.name && scope.find(rule.name) === owner,
  );
  return isMadeHere || /^sub/i.test(name?.label ?? "") ? { label: owner.label } : undefined;
}

/** The picks that narrow a result in place, by the tables in its rows. */
function kindsOf({ rule, when }: Leaf, { items }: Listing): Leaf[] {
  const name = rule.kind === "pick" ? rule.name : undefined;
  return items.flatMap(({ label, kinds }): Leaf[] => {
    if (!kinds || !name) return [];
    const source = among(listingOfTable(kinds));
    const pick: PickRule = { kind: "pick", name, refines: name, source, terms: { method: "dice" } };
    return [{ rule: pick, when: [...when, is({ label })] }];
  });
}

function withoutListing(rule: PickRule, name: Name, site: Setting): Leaf["rule"] {
  const { die, method, table, from, count, ...rest } = rule.terms;
  const isLookup =
    die?.kind === "dice" &&
    (/^1?d(?:20|66+|100|%)$/.test(die.dice) ||
      PICKED.has(lastWord(name)) ||
      (!!name.link && /^1?d/.test(die.dice))) &&
    !isMeasure(name);
  if (die && !from && !isLookup && (!table || isMeasure(name))) {
    const terms = { ...rest, ...(method === "either" && { method }), ...(count && { count }) };
    const set = setTo(name, die);
    // A list of ranges follows, which was not read as this roll's table.
    if (leadsToTable(site)) return refuse("It is not clear which table this roll is on.");
    return takesTerms(set, terms)
      ? { ...set, terms }
      : refuse(`It is not clear how this gives one number for ${name.label}.`);
  }
  if (!from && isScoreWord(name) && method !== "choice")
    return refuse(`It does not say how the ${name.label} are made.`);
  const sought = from ?? name;
  const reason =
    sought.link?.target && !site.page.notebook.pathOf(sought.link, site.page.note.path)
      ? `The note "${sought.link.target}" is not in the vault.`
      : `Rollbook cannot tell which table or list gives ${from?.link && !sameName(from.label, name.label) ? `${name.label} in ${from.label}` : sought.label}. Link to its heading.`;
  const isName = nameId(name.label) === "name" && method !== "dice" && method !== "random";
  const isFree = !from && !count && (method === "choice" || isName);
  return { ...rule, name, source: isFree ? { kind: "text" } : { kind: "missing", reason } };
}

/** The table with a row for each result, where its first header and its heading both start with "Calling". */
function rowsCalled(note: Note, name: string): Listing | undefined {
  const blocks = sections(note).flatMap(({ heading, blocks: own }) =>
    heading && nameId(heading.text.plain).startsWith(nameId(name)) ? [heading, ...own] : [],
  );
  const [only, other] = [...new Set(gridsIn(blocksForNow({ note, blocks })))]
    .filter(({ rows }) => sameName(rows[0]?.cells[0]?.plain ?? "", name))
    .map((grid) => listingOfGrid(grid, note.path, name))
    .filter(({ items }) => items.length > 2 && items.every(({ label }) => /^\p{L}[^,/]*$/u.test(label)));
  return other ? undefined : only;
}

/** Several tables under one title are each rolled, unless they are kinds of the same thing: "Light Weapons". */
function areAspects({ name, terms }: PickRule, listings: readonly Listing[]): boolean {
  const id =
    titleId((terms.from ?? name)?.label ?? "")
      .split(" ")
      .at(-1) ?? "";
  const isOneNote = listings.every(({ place, table }) => table && place.path === listings[0]?.place.path);
  return (
    isOneNote &&
    (!!terms.each ||
      (terms.method !== "choice" && !terms.table && !listings.some((each) => nameId(each.name).includes(id))))
  );
}

/** Whether a table is for a pick. One that merely lies in the note on Feats, under another title, is not. */
function isFor({ name, terms }: PickRule, listing: Listing, found: Found, { page }: Setting): boolean {
  const { table, column, place } = listing;
  const source = terms.from ?? name;
  const isOnly = found.listings.length === 1;
  // The headings of the note on one kind of Paradigm are no paradigms.
  if (listing.items[0]?.section && !terms.from && name?.link)
    return speaksOf(`${name.link.target} ${name.link.heading}`, name.label);
  if (!source || found.elsewhere || (isOnly && (!table || source.link || place.path === page.note.path)))
    return true;
  const titles = table ? [table.name, column, table.headings.at(-1) ?? noteName(place.path)].join(" ") : "";
  return (
    [source, name].some((each) => each && speaksOf(titles, each.label)) ||
    [...(table?.headings ?? []), noteName(place.path), ...titles.split(" ")].some((label) =>
      page.scope.isResult({ label }),
    )
  );
}

/** "Choose your skills" is more than one pick, unless a single throw on a table gives them. */
function isUncounted(
  { name, terms }: PickRule,
  { listings: [first, other] }: Found,
  { unit }: Setting,
): boolean {
  const isOneThrow = !other && !!first?.table && first.table.dieFrom !== "equal" && terms.method !== "choice";
  const label = name?.label ?? "";
  const isPlural =
    singular({ label }).label !== label ? !/[ui]s$/.test(label) : /(?:equipment|gear|\(s\))$/i.test(label);
  return isPlural && !isOneThrow && !terms.options && !/\b(?:one|an?|1)\b/i.test(unit.words.plain);
}

/** Binds a pick. Its step's topic names it if nothing else does. */
export function placePick(written: PickRule, when: readonly Formula[], site: Setting): Leaf[] {
  const { topic } = site;
  const { scope } = site.page;
  const into = written.terms.into ?? site.part.into;
  const rule: PickRule = {
    ...written,
    ...(written.name && written.terms.count && { name: listName(written.name) }),
    ...(into && { terms: { ...written.terms, into } }),
  };
  const { from, options, method } = rule.terms;
  const isChoice = method === "choice";
  const leaf = (source: Source, name?: Name, more?: Partial<PickRule>, holds = when): Leaf => {
    for (const span of spansOf(source, site.page.note.path)) site.taken.add(span);
    // With no name of its own or its table's, a pick narrows its value in place.
    const [listing] = source.kind === "listings" ? source.listings : [];
    const own = rule.name ?? (from || !VAGUE_COLUMN.test(listing?.column ?? "") ? name : undefined);
    const refines = into ? undefined : refined(own, holds, site);
    return { rule: { ...rule, name: own ?? refines ?? name, source, refines, ...more }, when: holds };
  };

  // In "On Fenland, roll 1d4: 1-2 reeds…", Fenland is a result that the roll waits for.
  if (from && site.unit.tables.length > 0 && scope.isResult(from))
    return refuse(`${from.label} is a result.`);
  if (from?.label === "other characters") return [leaf({ kind: "characters" })];
  const isOwnList = from && !from.link && isChoice && scope.find(from)?.kind === "list";
  if (from && (isPool(from) || isOwnList)) return [leaf({ kind: "pool", pool: from, rivals: [] }, topic)];
  if (from && !from.link && scope.ownedFact(from))
    return refuse(`It does not say where ${from.label} is listed.`);

  // Under a method, "choose your kin" is about a value that the page makes anyway, so nothing is sought for it.
  const usual = rule.name && !from && !options && isChoice && when.some(isMethod) && scope.find(rule.name);
  if (usual) {
    const source = usual.listing ? among(usual.listing) : ({ kind: "text" } as const);
    return [{ rule: { ...rule, source }, when }];
  }

  if (rule.name?.label.endsWith("s") && isScoreWord(rule.name) && !from && !isChoice)
    return refuse(`It does not say how the ${rule.name.label} are made.`);

  const isForOneResult = when.some((each) => resultIn(each) && !isMethod(each));
  const byResult = from || isForOneResult || isChoice ? [] : tablesByResult(site);
  if (byResult.length > 0)
    return byResult.map(({ result, listing }) => {
      const name = listing.column ? { label: listing.column } : topic;
      return leaf(among(listing), name, {}, [...when, is({ label: result })]);
    });

  const sought = rule.name || from || rule.terms.table ? rule : { ...rule, name: topic };
  const all = listingsFor(sought, site);
  const areEach = all.listings.length > 1 && areAspects(rule, all.listings);
  const found = areEach
    ? all
    : { ...all, listings: all.listings.filter((each) => isFor(sought, each, all, site)) };
  const [first] = found.listings;
  if (!first) {
    const isOpen = rule.name && !from && !rule.terms.count && isChoice;
    const rows = isOpen && rowsCalled(site.page.note, rule.name?.label ?? "");
    // Such a table may leave some out, so the player can still give another.
    if (rows) return [leaf(among(rows), rule.name, { terms: { ...rule.terms, custom: true } })];
    const name = rule.name ?? from ?? topic ?? refuse("It does not say what the roll is for.");
    return [{ rule: withoutListing(rule, name, site), when }];
  }
  if (areEach) {
    return found.listings.map((listing): Leaf => {
      const name = nameOfListing(listing) ?? { label: listing.name };
      const [, proviso] = /\((?![^)]*d\d)(.+)\)$/.exec(listing.table?.headings.at(-1) ?? "") ?? [];
      const reason = `${listing.name} is only for "${proviso}", which is yours to judge.`;
      return leaf(proviso ? { kind: "missing", reason } : among(listing), name, { name, isAspect: true });
    });
  }
  // "The Hireling table offers a personality and a trait" rolls for each column on its own.
  const columns = first.table?.columns ?? [];
  const isTwoWay =
    columns.length > 1 && !rule.terms.column && columns.every((each) => /^[\d\s+–-]+$/.test(each));
  if (isTwoWay || areResults(columns, site))
    return refuse("It does not say which column of the table is meant.");
  const columnAt = columnCalled(columns, rule.name?.label ?? "");
  const isTablesOwn =
    rule.name &&
    from &&
    columns.length > 1 &&
    columnAt >= 0 &&
    titleId(from.label) !== titleId(rule.name.label);
  const column = { label: columns[columnAt] ?? "" };
  // "A coastal trade" is in the Coastal column, and the others are for other people.
  const kind = columns.find((each) => nameId(rule.name?.label ?? "").startsWith(`${nameId(each)} `));
  const name = first.name ? (nameOfListing(first) ?? from ?? topic) : topic;
  if (!rule.name && !name && !into) return refuse("It does not say what the choice is for.");
  const placed = leaf({ kind: "listings", ...found }, site.part.into ?? name, {
    ...(isUncounted(rule, found, site) && { isUncounted: true }),
    ...(kind && !column.label && { terms: { column: { label: kind }, ...rule.terms } }),
    ...(isTablesOwn && { name: column, terms: { ...rule.terms, column } }),
  });
  return [placed, ...kindsOf(placed, first)];
}
