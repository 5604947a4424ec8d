// The functions whose arguments are all worked out first.
import {
  columnsOf,
  itemsOf,
  linksOf,
  paragraphsOf,
  rowFor,
  rowsOf,
  sectionsOf,
  tablesOf,
} from "../data/collections.ts";
import { fieldOf, fieldsOf } from "../data/fields.ts";
import { type Collection, type Item, textItem } from "../data/model.ts";
import { notesIn, notesTagged, passageOf } from "../data/places.ts";
import { choiceIn, diceIn, isPlainNumber, numberIn } from "../data/read.ts";
import { recordsOfWares } from "../data/wares.ts";
import { applyFunction, type FunctionName as Arithmetic } from "../dice/arithmetic.ts";
import { formulaBounds } from "../dice/bounds.ts";
import { parseFormula } from "../dice/parse.ts";
import type { FunctionName } from "../language/functions.ts";
import { nearest } from "../language/nearest.ts";
import {
  isMany,
  labelsOf,
  lineage,
  madeUp,
  type Many,
  manyOf,
  type Picked,
  pickedOf,
  type Value,
} from "../language/values.ts";
import { folderOf, noteName } from "../notes/link.ts";
import { foldText, nameId } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import {
  type Amount,
  asAmount,
  asList,
  asNumber,
  asOne,
  asText,
  describe,
  isSame,
  numberOf,
  wordsOf,
} from "./convert.ts";
import { faultIn, type Frame, homeOf } from "./frame.ts";
import { charactersIn } from "./saved-characters.ts";

type Implementation = (frame: Frame, first: Value, second: Value, all: readonly Value[]) => Value;

const MAX_RANGE = 1_000;

/** A record's field, or that of what it is a kind of. */
function findField(of: Picked, name: string, { state: { notebook } }: Frame): Picked | undefined {
  for (const { item } of lineage(of)) {
    const found = item && fieldOf(item, name, notebook);
    if (found) return pickedOf(found, notebook);
  }
  return undefined;
}

/** A field that must be there. Of a list, it is the list of each member's. */
export function fieldIn(of: Value, name: string, frame: Frame): Value {
  if (isMany(of)) return { picks: of.picks.map((each) => asOne(fieldIn(each, name, frame), frame)) };
  const one = asOne(of, frame);
  const found = findField(one, name, frame);
  if (found) return found;
  const { notebook } = frame.state;
  const names = one.item ? fieldsOf(one.item, notebook).map((each) => each.name) : [];
  const [row] = (one.item?.passage && tablesOf(one.item, notebook).items[0]?.rows?.items) ?? [];
  const inRows = row && fieldOf(row, name, notebook) ? ' Its rows have: write "the rows of" before it.' : "";
  throw faultIn(frame, `${describe(one)} has no ${name}.${inRows || nearest(name, names, "It has")}`);
}

/** A function of numbers. With dice among them, it is itself notation to roll. */
export function arithmetic(name: Arithmetic, parts: readonly Amount[]): Amount {
  const [only, other] = parts;
  // The maximum of dice alone is the most that they can give.
  if (name === "max" && typeof only === "string" && other === undefined)
    return formulaBounds(parseFormula(only)).max;
  return parts.every((part) => typeof part === "number")
    ? applyFunction(name, parts)
    : `${name}(${parts.join(", ")})`;
}

const amountsIn = (all: readonly Value[], frame: Frame): Amount[] =>
  all
    .flatMap((each): readonly Value[] => (isMany(each) ? each.picks : [each]))
    .map((each) => asAmount(each, frame));

const ofNumbers =
  (name: Arithmetic): Implementation =>
  (frame, _, __, all) => {
    const amounts = amountsIn(all, frame);
    if (amounts.length === 0) throw faultIn(frame, `${name}() has an empty list. Give it a number too.`);
    return arithmetic(name, amounts);
  };

const recordOf = (value: Value, frame: Frame): Item =>
  asOne(value, frame).item ?? textItem(asText(value, frame));

/** A function that gives one kind of a record's members. Of a list, it gives those of each in turn. */
const members =
  (read: (item: Item, notebook: Notebook) => Collection): Implementation =>
  (frame, of) => {
    const { notebook } = frame.state;
    const inOne = (one: Value): Many => manyOf(read(recordOf(one, frame), notebook), notebook);
    return isMany(of) ? { picks: of.picks.flatMap((each) => inOne(each).picks) } : inOne(of);
  };

const fieldsAsRecords = (item: Item, notebook: Notebook): Collection => ({
  name: item.label,
  place: { path: item.path, line: item.line ?? 1 },
  items: fieldsOf(item, notebook).map(({ name, value }) => ({ ...value, label: name, title: undefined })),
});

const allWords = (value: Value, frame: Frame): string => wordsOf(asOne(value, frame));

function cut(frame: Frame, of: Value, mark: Value): { before: string; after: string } {
  const [words, sought] = [allWords(of, frame), asText(mark, frame)];
  const at = words.toLowerCase().indexOf(sought.toLowerCase());
  return at < 0
    ? { before: words, after: "" }
    : { before: words.slice(0, at), after: words.slice(at + sought.length) };
}

function nth(frame: Frame, of: Value, place: number): Picked {
  const list = asList(of, frame);
  const found = place === 0 ? undefined : list.picks.at(place > 0 ? place - 1 : place);
  if (found) return found;
  throw faultIn(frame, `${describe(list)} has no member number ${Math.abs(place)}. Test its count(…) first.`);
}

function row(frame: Frame, of: Value, key: Value): Picked {
  const list = asList(of, frame);
  const isNamed = typeof key === "object" && !asOne(key, frame).value && !isPlainNumber(asText(key, frame));
  const sought = (isNamed ? undefined : numberOf(key, frame)) ?? asText(key, frame);
  const items = list.picks.map((each) => each.item ?? recordOf(each, frame));
  const item = rowFor(list.of ?? { name: "", place: frame.instruction.sentence.place, items }, sought);
  const found = item
    ? list.picks[items.indexOf(item)]
    : list.picks.find((each) => isNamed && isSame(asOne(key, frame), each));
  if (found) return found;
  if (item?.passage) return pickedOf(item, frame.state.notebook);
  const hint = nearest(String(sought), labelsOf(list.picks), "Its rows are");
  throw faultIn(frame, `${describe(of)} has no row for ${sought}.${hint}`);
}

function choice(frame: Frame, of: Value): NonNullable<ReturnType<typeof choiceIn>> {
  const found = choiceIn(recordOf(of, frame), frame.state.notebook);
  if (found) return found;
  throw faultIn(frame, `${describe(of)} is no choice, such as "Choose 2: a, b or c". Try "the items of" it.`);
}

function notes(frame: Frame, folder: Value): Many {
  const { notebook } = frame.state;
  const name = asText(folder, frame);
  const found = notesIn(notebook, name, homeOf(frame));
  if (found) return manyOf(found, notebook);
  const folders = new Set(notebook.vault.paths().map((path) => noteName(folderOf(path).slice(0, -1))));
  const hint = nearest(name, [...folders], "The folders are");
  throw faultIn(frame, `There is no folder named "${name}".${hint}`);
}

/** What some price lists sell. Those of a list of records each stand under their record's name. */
function wares(frame: Frame, of: Value, kind: Value, all: readonly Value[]): Many {
  const { notebook } = frame.state;
  const wanted = all.length > 1 ? asText(kind, frame) : "";
  const picks = (isMany(of) ? of.picks : [of]).flatMap((each) => {
    const item = recordOf(each, frame);
    const passage = passageOf(item, notebook);
    if (!passage) throw faultIn(frame, `${describe(each)} is no note or section, so it has no wares.`);
    return recordsOfWares(passage, wanted, isMany(of) ? item.label : undefined, notebook);
  });
  return { picks: picks.map((item) => pickedOf(item, notebook)) };
}

function characters({ state: { notebook, input } }: Frame): Many {
  const paths = notebook.remember("characters", () => charactersIn(notebook.vault));
  const others = paths.filter((path) => path !== input.path);
  return {
    picks: others.map((path) => ({ ...madeUp(noteName(path)), entry: { label: noteName(path), path } })),
  };
}

/** Those that are not here decide for themselves whether to work an argument out, or work out more. */
export const IMPLEMENTATIONS: Record<
  Exclude<FunctionName, "known" | "holds" | "formula" | "anyone" | "not">,
  Implementation
> = {
  floor: ofNumbers("floor"),
  ceil: ofNumbers("ceil"),
  round: ofNumbers("round"),
  abs: ofNumbers("abs"),
  min: ofNumbers("min"),
  max: ofNumbers("max"),
  sum: (frame, _, __, all) =>
    amountsIn(all, frame).reduce<number>((sum, each) => sum + asNumber(each, frame), 0),
  count: (frame, of) => asList(of, frame).picks.length,
  range(frame, from, to) {
    const first = asNumber(from, frame);
    const length = asNumber(to, frame) - first + 1;
    if (length > MAX_RANGE) throw faultIn(frame, `A range may have ${MAX_RANGE} numbers.`);
    return { picks: Array.from({ length }, (_, at) => madeUp(String(first + at))) };
  },
  roll(frame, of) {
    const amount = typeof of === "object" ? (diceIn(allWords(of, frame)) ?? numberOf(of, frame)) : of;
    if (amount === undefined)
      throw faultIn(
        frame,
        `${describe(of)} is not one plain roll. Cut its dice out with before(…) or after(…).`,
      );
    return amount;
  },
  number(frame, of) {
    const [first = ""] =
      /[+-]?\d+(?:,\d{3})*(?:\.\d+)?/.exec(typeof of === "object" ? foldText(allWords(of, frame)) : "") ?? [];
    return numberOf(of, frame) ?? numberIn(first) ?? asNumber(of, frame);
  },
  name: (frame, of) => madeUp(asText(of, frame)),
  text: (frame, of) => madeUp(typeof of === "string" ? of : allWords(of, frame)),
  group: (frame, of) => madeUp(asOne(of, frame).item?.group ?? ""),
  before: (frame, of, mark) => madeUp(cut(frame, of, mark).before.trim()),
  after: (frame, of, mark) => madeUp(cut(frame, of, mark).after.trim()),
  split: (frame, of, mark) => ({
    picks: allWords(of, frame)
      .split(asText(mark, frame))
      .flatMap((part) => (part.trim() ? madeUp(part.trim()) : [])),
  }),
  join: (frame, of, mark) => madeUp(labelsOf(asList(of, frame).picks).join(asText(mark, frame))),
  any: (frame, of) => ({ ...madeUp(asText(of, frame)), isOpen: true }),
  notes,
  tagged: (frame, tag) =>
    manyOf(notesTagged(frame.state.notebook, asText(tag, frame), homeOf(frame)), frame.state.notebook),
  characters,
  rows: members(rowsOf),
  columns: members(columnsOf),
  paragraphs: members(paragraphsOf),
  items: members(itemsOf),
  sections: members(sectionsOf),
  tables: members(tablesOf),
  links: members(linksOf),
  fields: members(fieldsAsRecords),
  wares,
  options: (frame, of) => ({
    picks: (choice(frame, of).options ?? []).map((item) => pickedOf(item, frame.state.notebook)),
  }),
  picks: (frame, of) => choice(frame, of).count,
  row,
  first: (frame, of) => nth(frame, of, 1),
  last: (frame, of) => nth(frame, of, -1),
  nth: (frame, of, place) => nth(frame, of, asNumber(place, frame)),
  distinct: (frame, of) => ({
    picks: [...new Map(asList(of, frame).picks.map((each) => [nameId(each.entry.label), each])).values()],
  }),
  gives: (frame, of, name) => !!findField(asOne(of, frame), asText(name, frame), frame),
};
