// The collections that could be the options for a pick, the likeliest first.
import { itemsOf, sectionsOf, tablesOf } from "../data/collections.ts";
import { noteItem, unnumbered } from "../data/contents.ts";
import { fieldOf } from "../data/fields.ts";
import { itemOf } from "../data/item.ts";
import { wordCount } from "../data/lines.ts";
import { type Item, textItem } from "../data/model.ts";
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
import { LANGUAGES, NOT_FOR_PLAYERS, NOT_FOR_THE_SHEET, thingCalled, USUAL_OPTIONS } from "./hobby.ts";
import { type Clues, quoted, series } from "./idea.ts";
import { ifClear } from "./known.ts";
import { gamePaths, type Home, linkTo, recordAt } from "./nearby.ts";
import {
  columnAsOptions,
  describedIn,
  isName,
  MAX_OPTIONS,
  type Options,
  optionsIn,
  optionsInFolders,
  optionsInTable,
  records,
  rowsFrom,
  sharedFields,
} from "./option-lists.ts";
import { LATER_LEVEL } from "./option-text.ts";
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
  // A slip in the depth of the headings may have put later steps under an option.
  const holdsStep = items.some(({ section }) =>
    section?.blocks.some((block) => block.kind === "heading" && /^step \d/i.test(block.text.plain)),
  );
  return links.length === labels.length && !holdsStep && sharedFields(home, items, 0.6).length > 0
    ? { from: series(links, "or"), where: [], items, source, worth: 5 }
    : { from: series(labels.map(quoted), "or"), where: [], items: labels.map(textItem), source, worth: 3.5 };
}

// "Lawful, neutral or chaotic." as all of a sentence, or after a colon or in brackets.
const PLAIN_SERIES =
  /(?:^|[:(] ?)((?:[\p{L}-]+(?: [\p{L}-]+)?, )+(?:or )?[\p{L}-]+(?: or [\p{L}-]+)?)(?:\)|\.?$)/u;

/** The names in a sentence that follows the one that asks, or that says what the options are. */
function listedNear(clues: Clues, unit: Unit | undefined, names: readonly string[]): Options[] {
  const at = unit ? clues.units.indexOf(unit) : 0;
  const near = clues.units.slice(at, at + (unit && wordCount(wordsOf(unit)) > 8 ? 2 : 3));
  const telling = clues.units.filter((each) => {
    const [, lead] = /^(.{0,60}?)(?: are:?|:) \p{Lu}/u.exec(wordsOf(each)) ?? [];
    return lead && names.some((name) => mentions(lead.split(" ").slice(-3).join(" "), name));
  });
  return [...new Set([...telling, ...near])].flatMap((each) => {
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
    const listed = isOffer && !isOther ? [optionsListed(clues, each, labels)] : [];
    return listed.map((own) => ({ ...own, worth: own.worth + (telling.includes(each) ? 2 : 0) }));
  });
}

/** The list or table that comes straight after a sentence's paragraph. A list that no link reaches is retyped. */
function listAfter(clues: Clues, unit: Unit, names: readonly string[]): Options[] {
  const { note, notebook } = clues;
  const last = clues.units.findLast((each) => openerOf(each) === openerOf(unit));
  const block = last?.next;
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
      .flatMap((table) => optionsInTable(clues, table, names));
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

/** The step's own sections, whatever it is called. With none, those after it that are alike. */
function underStep(clues: Clues, names: readonly string[]): Options[] {
  const { notebook, note } = clues;
  const step = sectionsOfStep(clues).find(({ section }) => section?.heading?.start === clues.start);
  if (!step || clues.isIntro) return [];
  const within = (parent: Item): Options[] => {
    const link = linkTo(clues, parent);
    return link
      ? records(clues, `the sections of ${link}`, sectionsOf(parent, notebook).items, parent, names)
      : [];
  };
  if (sectionsOf(step, notebook).items.length > 0) return within(step);
  const parent = sectionsIn(note).find((each) => sectionsOf(each, notebook).items.includes(step));
  const siblings = parent ? sectionsOf(parent, notebook).items : [];
  return (parent ? within(parent) : []).filter(
    ({ items, worth }) =>
      worth > 2 && items.every((item, at) => item === siblings[siblings.indexOf(step) + 1 + at]),
  );
}

/** The sections of the page that the step's paragraphs or bullets open with the names of: "Wardens keep the roads." */
function introduced(clues: Clues): Options[] {
  const own = sectionsOfStep(clues);
  const others = sectionsIn(clues.note).filter(
    (each) => !own.includes(each) && !thingCalled(each.label) && wordCount(each.label) < 3,
  );
  const openers = clues.units.flatMap((unit) =>
    unit.text.plain.split("\n").filter((_, at) => at > 0 || !unit.previous),
  );
  const items = others.filter(({ label }) =>
    openers.some((line) => sameName(line.split(" ").slice(0, wordCount(label)).join(" "), label)),
  );
  const [first] = clues.units;
  return first && items.length > 2
    ? [
        {
          ...optionsListed(
            clues,
            first,
            items.map(({ label }) => label),
          ),
          worth: 1,
        },
      ]
    : [];
}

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
  return [...sections, ...alike].filter(
    (each) => each.items.filter(({ label }) => usual.some((name) => mentions(label, name))).length > 1,
  );
}

/** Where each option of an earlier pick has its own, as a class may have its alignments. */
function withinPicks(clues: Clues, names: readonly string[]): Options[] {
  const { known, notebook } = clues;
  return known.picks.flatMap(({ label, options = [] }) => {
    const name = sharedFields(clues, options, 1).find(calledAny(names)) ?? "";
    const own = options.flatMap((option) => ifClear(() => fieldOf(option, name, notebook)) ?? []);
    const kind = own.every((each) => sectionsOf(each, notebook).items.length > 0) ? "sections" : "items";
    const parts = own.map((each) =>
      kind === "sections" ? sectionsOf(each, notebook).items : describedIn(clues, each),
    );
    const [source] = own;
    const field = `${inFormula(label)}'s ${printLabel(name)}`;
    const columns = own.flatMap((each) =>
      tablesOf(each, notebook).items.flatMap((table) =>
        columnAsOptions(clues, table, `the rows of ${field}`, names),
      ),
    );
    const [column] = columns;
    if (column && columns.length === own.length && columns.every(({ from }) => from === column.from))
      return [{ ...column, items: columns.flatMap(({ items }) => items), worth: 8 }];
    return source && parts.every((each) => each.length > 0)
      ? [
          {
            from: `the ${kind} of ${field}`,
            where: [],
            items: parts.flat(),
            source,
            worth: 8,
          },
        ]
      : [];
  });
}

/** Lists side by side under "Combat Perks" and "Social Perks" as one, unless the step names one of them. */
function joined({ units }: Clues, all: readonly Options[], names: readonly string[]): Options[] {
  const isGroup = ({ source: { label }, where, isRandom }: Options): boolean =>
    !isRandom &&
    where.length === 0 &&
    wordCount(label) > 1 &&
    !LATER_LEVEL.test(label) &&
    names.some((name) => sameName(label.split(" ").at(-1) ?? "", name));
  const [best] = all.filter(isGroup).sort((a, b) => b.worth - a.worth);
  const kindOf = ({ from, source }: Options): string =>
    `${source.path} ${source.section?.heading?.depth} ${from.split("[[")[0]}`;
  const alike = all.filter((each) => best && isGroup(each) && kindOf(each) === kindOf(best));
  const groups = [...new Map(alike.map((each) => [each.from, each])).values()];
  const isNamed = groups.some(({ source }) => units.some((unit) => mentions(wordsOf(unit), source.label)));
  if (!best || groups.length < 2 || isNamed) return [];
  const lists = groups.map((each) => (each.from.startsWith("[[") ? rowsFrom(each) : each.from));
  return [
    {
      ...best,
      from: `(${lists.join(", ")})`,
      items: groups.flatMap(({ items }) => items),
      worth: best.worth + 0.5,
    },
  ];
}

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
    ...targets
      .map(({ path }) => folderOf(path))
      .filter((folder) => isCalled(noteName(folder.slice(0, -1))))
      .map((folder) => [folder]),
  ];
  const isPointedAt =
    !!unit && /\b(?:from|of) (?:the|this) (?:following|list)\b|\bbelow\b|:$/i.test(wordsOf(unit));
  const thing = names.map(thingCalled).find(Boolean);
  const usual = (thing && USUAL_OPTIONS.get(thing)) ?? [];
  const isUsual = ({ items }: Options): boolean =>
    items.filter(({ label }) => usual.some((name) => mentions(label, name))).length > 1;
  // What one class's note lists is that class's own.
  const isOfOption = ({ source, from }: Options): boolean =>
    !from.includes("'s ") &&
    clues.known.picks.some(({ options = [] }) =>
      options.some(({ path, section, passage }) => passage && !section && path === source.path),
    );
  // A table elsewhere that makes up something of an unusual name at random is likely the referee's.
  const isReferees = ({ isRandom, source }: Options): boolean =>
    !!isRandom &&
    !thing &&
    source.path !== clues.note.path &&
    !clues.units.some((each) => /\broll|\brandom/i.test(wordsOf(each)));
  const worthOf = ({ path, label, section }: Item, { isRandom }: Options): number => {
    if (path === clues.note.path) return isRandom ? 4 : 1;
    if (thing?.kind !== "list") return 0;
    if (NOT_FOR_PLAYERS.test(path)) return -4;
    // "skill-trees" and "advanced-skills" are not the skills.
    return names.some((name) => sameName(name, label))
      ? 1
      : !section && /\p{L}-\p{Ll}/u.test(noteName(path))
        ? -2
        : 0;
  };
  const named = [
    ...targets.flatMap((place) => optionsIn(clues, place, names)).map(more(2)),
    ...own.flatMap((place) => optionsIn(clues, place, names)).map(more(1)),
    ...tablesOfStep(clues)
      .flatMap((table) =>
        optionsInTable(clues, table, names).filter(
          ({ items }) => items !== table.rows?.items || columnsIn(table).slice(0, 1).some(isCalled),
        ),
      )
      .map(more(2)),
    ...(isOnly ? listedNear(clues, unit, names) : []),
    ...(unit && isOnly ? listAfter(clues, unit, names) : []).map(more(isPointedAt ? 6 : 0)),
    ...(unit && isOnly ? underStep(clues, names) : []),
    ...(isOnly && thing?.kind === "pick" && !clues.isIntro ? introduced(clues) : []),
    ...withinPicks(clues, names),
    ...folders.flatMap((each) => optionsInFolders(clues, each, names)).map(more(1)),
    ...[...placesCalled(clues, names)].flatMap((place) =>
      optionsIn(clues, place, names).map((each) => more(worthOf(place, each))(each)),
    ),
  ];
  const all = [
    ...named,
    ...(thing === LANGUAGES ? [] : joined(clues, named, names)),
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
      each.items.filter(
        ({ label, passage, link }) => (passage ?? link) && ids.has(nameId(label.replace(/ \(.*/, ""))),
      ).length *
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
      !isReferees(each) &&
      (!!unit || thing?.kind === "list" || !clues.known.reads(each.from)) &&
      ranked.findIndex(({ from }) => from === each.from) === at,
  );
}
