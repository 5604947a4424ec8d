// What a formula comes to.
import type { Collection, Item } from "../data/model.ts";
import { entryOf } from "../data/places.ts";
import type { Place } from "../error.ts";
import { parseLink } from "../notes/link.ts";
import { nameId } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import type { Formula } from "./model.ts";
import type { Definition } from "./scope.ts";

/** A named thing on the sheet. */
export interface Entry {
  readonly label: string;
  /** The note that it links to, as a vault path, when that exists. */
  readonly path?: string;
  /** The heading in that note. */
  readonly heading?: string;
  /** What its row goes on to say, which no value holds. */
  readonly more?: string;
}

/** A record of the vault, or plain words. */
export interface Picked {
  readonly entry: Entry;
  /** The names that it answers to. */
  readonly ids: readonly string[];
  /** Absent for plain words. */
  readonly item?: Item;
  /** The number of the sheet that it names, as each of `STR, DEX` does. */
  readonly value?: Definition;
  /** What it is a kind of, as a goblin is a goblinoid. */
  readonly broader?: Picked;
  /** The player has to say which one it is. */
  readonly isOpen?: boolean;
  /** It was chosen in place of a roll, so what narrows it is chosen too. */
  readonly isChosen?: boolean;
}

/** A list. With `of`, it is that whole collection in order. */
export interface Many {
  readonly picks: readonly Picked[];
  readonly of?: Collection;
}

/** A string is dice notation that has not been rolled yet. */
export type Value = number | boolean | string | Picked | Many;

export const isMany = (value: Value): value is Many => typeof value === "object" && "picks" in value;

/** What each of some things is called. */
export const labelsOf = (picks: readonly Picked[]): string[] => picks.map(({ entry }) => entry.label);

/** The ids that a result answers to. A link names its target as well as its label. */
export function resultIds({ label, link }: Pick<Item, "label" | "link">): string[] {
  const id = nameId((label.endsWith(")") && label.replace(/\s*\(.*\)$/, "")) || label);
  const target =
    link && !link.block ? (link.heading ?? link.target.slice(link.target.lastIndexOf("/") + 1)) : "";
  return target && nameId(target) !== id ? [id, nameId(target)] : [id];
}

/** Plain words as a value. */
export const madeUp = (label: string): Picked => ({ entry: { label }, ids: resultIds({ label }) });

/** The result and all that it is a kind of, narrowest first. */
export const lineage = (picked: Picked | undefined): Picked[] =>
  picked ? [picked, ...lineage(picked.broader)] : [];

/** Whether it is the result with one of these ids. Whole names match, never parts. */
export const answersTo = (picked: Picked, ids: readonly string[]): boolean =>
  picked.ids.some((id) => ids.includes(id)) || (!!picked.broader && answersTo(picked.broader, ids));

/** A run as it stands, for the functions that a reader supplies. Each method throws `Unknown` for what is not known. */
export interface Context {
  readonly notebook: Notebook;
  /** The same object throughout one run. */
  readonly run: object;
  /** The record that is being tested. */
  readonly it?: Picked;
  /** What the row that is running has added and picked so far. */
  readonly made: readonly Picked[];
  evaluate(formula: Formula): Value;
  /** A value's results or things, with those that narrow it first. Nothing if it is a number. */
  picks(of: Definition): readonly Picked[] | undefined;
  /** Every value that holds results or things so far. */
  lists(): { readonly of: Definition; readonly picks: readonly Picked[]; readonly order: number }[];
  /** Throws unless all that the character carries is known. */
  needThings(): void;
  /** Asks for one of the options, or none if that may be. `usual` are those that an automatic answer takes. */
  choose(question: {
    key: string;
    name: string;
    prompt?: string;
    options: readonly Entry[];
    usual: readonly Entry[];
    optional?: boolean;
    custom?: boolean;
  }): string | undefined;
}

/** How to find something that a sentence does not name exactly. */
export interface Finder {
  /** For a condition on an option, `Closed` says why it does not hold. */
  readonly find: (context: Context) => Value | Closed;
  /** The keys of the values that it may read. */
  readonly reads: () => readonly string[];
  /** The formula that it is shown as would not always give the same. */
  readonly isLoose?: boolean;
  /** Every list or record that it may give. */
  readonly possible?: () => readonly (Picked | Many)[];
}

/** A no, with its reason. */
export class Closed {
  constructor(readonly reason: string) {}
}

/** Something that a rule needs is not known. The rule becomes a task, and never runs on a guess. */
export class Unknown extends Error {
  constructor(
    readonly reason: string,
    /** The label of the value that is missing, where that is all that is wrong. */
    readonly waitingFor?: string,
    /** A later step still gives that value, so the rule can wait for it. */
    readonly isComing = false,
    /** The keys of values that what is missing might have changed. */
    readonly doubts?: readonly string[],
  ) {
    super(reason);
  }
}

/** The result of `work`, or the `Unknown` that stopped it. */
export function orUnknown<T>(work: () => T): T | Unknown {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unknown) return error;
    throw error;
  }
}

/** The result of `work`, if there is any and it is known. */
export function ifKnown<T>(work: (() => T) | undefined): T | undefined {
  const result = work && orUnknown(work);
  return result instanceof Unknown ? undefined : result;
}

/** Where a record is written. */
export const placeOf = ({ item }: Picked): Place | undefined =>
  item?.path ? { path: item.path, line: item.line ?? item.row?.line ?? 1 } : undefined;

const MAX_VALUE_WORDS = 12;

/** Whether some words are too many to be a value. */
export const isProse = ({ plain }: { plain: string }): boolean => plain.split(" ").length > MAX_VALUE_WORDS;

const picksByItem = new WeakMap<Item, { version: number; picked: Picked }>();
const listsByCollection = new WeakMap<Collection, { version: number; list: Many }>();

/** A record as a value. */
export function pickedOf(item: Item, notebook: Notebook): Picked {
  const known = picksByItem.get(item);
  if (known?.version === notebook.version) return known.picked;
  const prose = [item.detail, ...item.cells.map(({ text }) => text).filter(isProse)];
  const more = item.row && prose.flatMap((text) => text?.plain ?? []).join(" ");
  const picked = { entry: { ...entryOf(item, notebook), ...(more && { more }) }, ids: resultIds(item), item };
  picksByItem.set(item, { version: notebook.version, picked });
  return picked;
}

/** A saved property's text, which may be a link. */
export function savedPick(text: string, notebook: Notebook, from: string): Picked {
  const link = parseLink(text);
  return pickedOf({ label: link?.label ?? text, link, path: from, cells: [] }, notebook);
}

/** A collection as a value. */
export function manyOf(of: Collection, notebook: Notebook): Many {
  const known = listsByCollection.get(of);
  if (known?.version === notebook.version) return known.list;
  const list = { picks: of.items.map((item) => pickedOf(item, notebook)), of };
  listsByCollection.set(of, { version: notebook.version, list });
  return list;
}

/** What a value waits for when the player has to give it. */
export const BY_HAND = "a by-hand step";
