// The collections that could be the options for a pick, the likeliest first.
import { itemsOf, sectionsOf, tablesOf } from "../data/collections.ts";
import { noteItem, unnumbered } from "../data/contents.ts";
import { fieldOf, fieldsOf } from "../data/fields.ts";
import { itemOf } from "../data/item.ts";
import { wordCount } from "../data/lines.ts";
import { textItem } from "../data/model.ts";
import { isCatalogue } from "../english/outline/timing.ts";
import { openerOf, type Unit } from "../english/outline/units.ts";
import { printLabel } from "../language/print.ts";
import { folderOf, noteName } from "../notes/link.ts";
import { nameId, sameName } from "../notes/names.ts";
import { linksIn } from "../notes/text.ts";
import {
  calledAny,
  columnsIn,
  foldersCalled,
  linked,
  placesCalled,
  sectionsIn,
  sectionsOfStep,
  tablesOfStep,
} from "./find.ts";
import { NOT_FOR_PLAYERS, NOT_FOR_THE_SHEET, thingCalled, USUAL_OPTIONS } from "./hobby.ts";
import { type Clues, quoted, series } from "./idea.ts";
import { ifClear } from "./known.ts";
import { gamePaths, type Home, linkTo, recordAt } from "./nearby.ts";
import {
  isName,
  MAX_OPTIONS,
  type Options,
  optionsIn,
  optionsInFolder,
  records,
  rowsAsOptions,
  sharedFields,
} from "./option-lists.ts";
import { inFormula, markedIn, mentions, seriesIn, wordsOf } from "./words.ts";

/** Options that a sentence lists. Where each has a section of the page or a note of its own, those are the options. */
function optionsListed(home: Home, unit: Unit, labels: readonly string[]): Options {
  const source = { ...textItem(series(labels, "or")), path: home.note.path, line: unit.line };
  const own = labels.map((label) => {
    const path = gamePaths(home)
      .slice(0, 3000)
      .find((each) => sameName(unnumbered(noteName(each)), label));
    return (
      sectionsIn(home.note).find((each) => sameName(each.label, label)) ??
      (path ? recordAt(home, path) : undefined)
    );
  });
  const items = own.filter((each) => each !== undefined);
  const links = items.flatMap((each) => linkTo(home, each) ?? []);
  return links.length === labels.length && sharedFields(home, items, 0.6).length > 0
    ? { from: series(links, "or"), where: [], items, source, worth: 5 }
    : { from: series(labels.map(quoted), "or"), where: [], items: labels.map(textItem), source, worth: 3.5 };
}

// "Lawful, neutral or chaotic." as all of a sentence, or after a colon or in brackets.
const PLAIN_SERIES =
  /(?:^|[:(] ?)((?:[\p{L}-]+(?: [\p{L}-]+)?, )+(?:or )?[\p{L}-]+(?: or [\p{L}-]+)?)(?:\)|\.?$)/u;

function listedNear(clues: Clues, unit: Unit | undefined): Options[] {
  const at = unit ? clues.units.indexOf(unit) : 0;
  return clues.units.slice(at, at + (unit && wordCount(wordsOf(unit)) > 8 ? 2 : 3)).flatMap((each) => {
    const words = wordsOf(each).replace(/ ?\(see [^()]*\)/gi, "");
    const plain = PLAIN_SERIES.exec(words)?.[1]?.split(/, (?:or )?| or /);
    const labels =
      [...seriesIn(words), ...(plain ? [plain] : [])].sort((a, b) => b.length - a.length)[0] ?? [];
    const isOffer = /\bor\b/.test(words)
      ? labels.length > 1 && words.includes(` or ${labels.at(-1)}`)
      : labels.length > 2;
    const isOther =
      /\b(?:such as|like|e\.g|etc|including|for example)\b|^if\b/i.test(words) ||
      labels.some((label) => thingCalled(label));
    return isOffer && !isOther ? [optionsListed(clues, each, labels)] : [];
  });
}

/** The list or table that comes straight after a sentence's paragraph. A list that no link reaches is retyped. */
function listAfter(clues: Clues, unit: Unit): Options[] {
  const { note, notebook } = clues;
  const last = clues.units.findLast((each) => openerOf(each) === openerOf(unit));
  const block = last?.next;
  if (/\b(?:from|on) page \d/i.test(wordsOf(unit))) return [];
  // Where the sections that follow have a table each, none is the one that the sentence means.
  const later = tablesOfStep(clues).filter(({ line = 0 }) => line > unit.line);
  const next = sectionsIn(note).find(({ line = 0 }) => line > unit.line)?.line ?? Infinity;
  if (block?.kind !== "list")
    return later
      .slice(0, 1)
      .filter(({ line = 0 }) => line < next || later.length === 1)
      .filter(({ label }) => {
        const naming = clues.units.filter((each) => label && mentions(wordsOf(each), `${label} table`));
        return naming.length === 0 || naming.includes(unit);
      })
      .flatMap((table) => rowsAsOptions(clues, table));
  const items = clues.units
    .filter(({ parent, isListed, previous }) => parent === last && isListed && !previous)
    .map(({ text }) => itemOf(text, note.path));
  const source = sectionsIn(note).findLast(({ line = 0 }) => line < block.line);
  const link = source && linkTo(clues, source);
  const reached = (link && ifClear(() => itemsOf(source, notebook).items)) || [];
  if (items.length < 2 || !items.every(isName)) return [];
  if (source && reached.length === items.length && reached[0]?.line === items[0]?.line)
    return [{ from: `the items of ${link}`, where: [], items: reached, source, worth: 0 }];
  const labels = items.map(({ label }) => label.replace(/ \(.*/, ""));
  return [{ ...optionsListed(clues, unit, labels), worth: 0 }];
}

/** The step's own sections, whatever it is called. */
function underStep(clues: Clues, names: readonly string[]): Options[] {
  const step = sectionsOfStep(clues).find(({ section }) => section?.heading?.start === clues.start);
  const link = step && linkTo(clues, step);
  return link
    ? records(clues, `the sections of ${link}`, sectionsOf(step, clues.notebook).items, step, names)
    : [];
}

/** Whether several options have usual names. In a long list, a few may do so by chance. */
const hasUsual = ({ items }: Options, usual: readonly string[]): boolean =>
  items.filter(({ label }) => usual.some((name) => mentions(label.replace(/ \(.*/, ""), name))).length >
  Math.max(1, items.length / 10);

/** The collections that have some of a pick's usual options: sections of one note, or notes that are alike. */
function withUsual(home: Home, usual: readonly string[], names: readonly string[]): Options[] {
  const isUsual = calledAny(usual);
  const headed = [...placesCalled(home, usual)].filter(({ section }) => section);
  const parents = headed.flatMap(({ passage, line = 0 }) => {
    const all = passage ? [noteItem(passage.note), ...sectionsIn(passage.note)] : [];
    return all.find((each) => sectionsOf(each, home.notebook).items.some((own) => own.line === line)) ?? [];
  });
  const sections = [...new Set(parents)].flatMap((parent) => {
    const link = !isCatalogue(parent.label) && linkTo(home, parent);
    return link
      ? records(home, `the sections of ${link}`, sectionsOf(parent, home.notebook).items, parent, names)
      : [];
  });
  const paths = gamePaths(home).slice(0, 3000);
  const seeds = paths.filter(
    (path) =>
      isUsual(noteName(path).split("_").at(-1) ?? "") && !isCatalogue(folderOf(path).split("/").at(-2) ?? ""),
  );
  const folder = folderOf(seeds[0] ?? "");
  const beside =
    seeds.length > 1 ? paths.filter((path) => folderOf(path) === folder).slice(0, MAX_OPTIONS) : [];
  home.notebook.readAhead(beside);
  const notes = beside.flatMap((path) => recordAt(home, path) ?? []);
  const known = notes.filter(({ path }) => seeds.includes(path));
  const shared = sharedFields(home, known, 0.7).filter((name) => !NOT_FOR_THE_SHEET.test(name));
  const items = notes.filter(
    (note) =>
      shared.filter((name) => ifClear(() => fieldOf(note, name, home.notebook))).length * 3 >
      shared.length * 2,
  );
  const links = items.flatMap((item) => linkTo(home, item) ?? []);
  const [source] = items;
  const alike =
    source && links.length === items.length
      ? [{ from: series(links, "or"), where: [], items, source, worth: 1 }]
      : [];
  return [...sections, ...alike].filter((each) => hasUsual(each, usual));
}

/** Where each option of an earlier pick has its own, as a class may have its alignments. */
function withinPicks(clues: Clues, names: readonly string[]): Options[] {
  const { known, notebook } = clues;
  return known.picks.flatMap(({ label, options = [] }) => {
    const name = sharedFields(clues, options, 1).find(calledAny(names)) ?? "";
    const own = options.flatMap((option) => ifClear(() => fieldOf(option, name, notebook)) ?? []);
    const parts = own.map((each) => sectionsOf(each, notebook).items);
    const [source] = own;
    return source && parts.every((each) => each.length > 0)
      ? [
          {
            from: `the sections of ${inFormula(label)}'s ${printLabel(name)}`,
            where: [],
            items: parts.flat(),
            source,
            worth: 8,
          },
        ]
      : [];
  });
}

/** Reads the notes that options of these names may be in, with a rest after each part, as one may be long. */
export function* readingFor(home: Home, names: readonly string[]): Generator<never[]> {
  const { notebook } = home;
  const inFolders = foldersCalled(home, names)
    .map((folder) => gamePaths(home).filter((path) => path.startsWith(folder)))
    .flatMap((paths) => (paths.length > MAX_OPTIONS ? [] : paths));
  notebook.readAhead(inFolders);
  for (const path of inFolders) {
    const record = recordAt(home, path);
    yield [];
    if (record) ifClear(() => fieldsOf(record, notebook));
  }
  for (const place of placesCalled(home, names)) {
    yield [];
    ifClear(() => tablesOf(place, notebook));
    yield [];
  }
}

/** Whether options are in a bestiary or the like. The page's own folders may be called anything. */
const isForOthers = ({ note }: Home, { source: { path } }: Options): boolean =>
  path
    .split("/")
    .some((part) => !note.path.split("/").includes(part) && NOT_FOR_PLAYERS.test(part.replace(/[_-]/g, " ")));

/** What the step could mean by one of these names. `unit` is the sentence that asks for it. */
export function optionsFor(clues: Clues, names: readonly string[], unit?: Unit, isOnly = true): Options[] {
  const isCalled = calledAny(names);
  const more =
    (by: number) =>
    (each: Options): Options => ({ ...each, worth: each.worth + by });
  const links = clues.units
    .flatMap(({ text }) => linksIn(text))
    .filter(({ label }) => names.some((name) => mentions(label, name)));
  const targets = links.flatMap((link) => linked(clues, link) ?? []);
  const own = sectionsOfStep(clues).filter(({ label }) => names.some((name) => mentions(label, name)));
  const folders = [
    ...foldersCalled(clues, names),
    ...targets.map(({ path }) => folderOf(path)).filter((folder) => isCalled(noteName(folder.slice(0, -1)))),
  ];
  const isPointedAt =
    !!unit && /\b(?:from|of) (?:the|this) (?:following|list)\b|\bbelow\b|:$/i.test(wordsOf(unit));
  const thing = thingCalled(names[0] ?? "");
  const usual = (thing && USUAL_OPTIONS.get(thing)) ?? [];
  const isUsual = (each: Options): boolean => hasUsual(each, usual);
  // What an earlier pick was made from is not this one's too.
  const isTaken = ({ items: [first] }: Options): boolean =>
    clues.known.picks.some(({ options = [] }) =>
      options.some(
        ({ path, line, label }) =>
          !!path && path === first?.path && line === first.line && label === first.label,
      ),
    );
  // What one class's note lists is that class's own.
  const isOfOption = ({ source, from }: Options): boolean =>
    !from.includes("'s ") &&
    clues.known.picks.some(({ options = [] }) =>
      options.some(({ path, section, passage }) => passage && !section && path === source.path),
    );
  const named = [
    ...targets.flatMap((place) => optionsIn(clues, place, names)).map(more(2)),
    ...own.flatMap((place) => optionsIn(clues, place, names)).map(more(1)),
    ...tablesOfStep(clues)
      .filter((table) => columnsIn(table).slice(0, 1).some(isCalled))
      .flatMap((table) => rowsAsOptions(clues, table))
      .map(more(2)),
    ...(isOnly ? listedNear(clues, unit) : []),
    ...(unit && isOnly ? listAfter(clues, unit) : []).map(more(isPointedAt ? 6 : 0)),
    ...(unit && isOnly ? underStep(clues, names) : []),
    ...withinPicks(clues, names),
    ...folders.flatMap((folder) => optionsInFolder(clues, folder, names)).map(more(1)),
    ...[...placesCalled(clues, names)].flatMap((place) =>
      optionsIn(clues, place, names).map((each) =>
        more(place.path !== clues.note.path ? 0 : each.isRandom ? 4 : 1)(each),
      ),
    ),
  ];
  const all = [
    ...named,
    ...(usual.length > 0 && !named.some(isUsual) ? withUsual(clues, usual, names) : []),
  ].map((each) => more(isUsual(each) ? 3 : isOfOption(each) ? -4 : 0)(each));
  // Records whose names the step gives are surely the ones that it means.
  const said = [
    ...clues.units.flatMap((each) => [...markedIn(each.text), ...seriesIn(wordsOf(each)).flat()]),
    ...all.flatMap(({ source, items }) =>
      source.rows && source.path === clues.note.path ? items.map(({ label }) => label) : [],
    ),
  ];
  const ids = new Set(said.map(nameId));
  const ranked = all.map((each) =>
    more(
      each.items.filter(({ label, passage, link }) => (passage ?? link) && ids.has(nameId(label))).length *
        2 >
        each.items.length
        ? 7
        : 0,
    )(each),
  );
  ranked.sort((a, b) => b.worth - a.worth);
  return ranked.filter(
    (each, at) =>
      each.worth > 0 &&
      !isTaken(each) &&
      !isForOthers(clues, each) &&
      (!!unit || !clues.known.reads(each.from)) &&
      ranked.findIndex(({ from }) => from === each.from) === at,
  );
}
