import type { Collection } from "../data/model.ts";
import { type Place, RollbookError } from "../error.ts";
import { nameId } from "../notes/names.ts";
import type { Definition } from "../language/scope.ts";
import { isMany, labelsOf, madeUp, type Many, type Picked, Unknown } from "../language/values.ts";
import { counted } from "./counts.ts";
import { valueAt } from "./keyed.ts";
import type { PropertyValue, RunInput, SheetValue } from "./model.ts";
import { withDelta } from "./delta.ts";

/** One change to a number, which is given the number so far. */
export interface Change {
  readonly apply: (before: number) => number;
  readonly why: string;
  /** The stretch of play that it lasts for. */
  readonly until?: string;
  /** A shop made it, so it is no bonus. */
  readonly isBought?: boolean;
}

/** A number before its changes. One that is a function is worked out each time that it is read. */
type Base = number | ((reasons: string[]) => number);

/** All that is known of one value. */
export interface Slot {
  readonly definition: Definition;
  /** Where it comes on the sheet. */
  order: number;
  base?: Base;
  place?: Place;
  changes: Change[];
  picks?: Picked[];
  /** Its picks are a list, even of one. With `of`, they are that whole collection. */
  isList?: boolean;
  of?: Collection;
  flag?: boolean;
  /** Why it has no value. */
  blank?: string;
  reasons: string[];
  /** The keys of the values that it was made from. */
  readonly reads: Set<string>;
  /** It is a rank of 0 that a shop sells, which is kept off the sheet while nothing changes it. */
  isUnbought?: boolean;
  /** The value that narrows this one. */
  narrower?: Slot;
}

/** Whether a value is a list, however few things it holds. */
export const isList = ({ kind, isList }: Definition): boolean =>
  kind === "list" || (kind === "any" && !!isList);

const MAX_DEPTH = 200;

const copyOf = (slot: Slot): Slot => ({
  ...slot,
  changes: [...slot.changes],
  picks: slot.picks?.slice(),
  reads: new Set(),
});

/** The values as they stand. A number is a base plus ordered changes. */
export class Sheet {
  readonly slots = new Map<string, Slot>();
  /** How values are rolled and used up, by key. */
  readonly inPlay = new Map<
    string,
    { test?: () => SheetValue["test"]; counter?: () => SheetValue["counter"] }
  >();
  /** The keys that were read since this was last replaced. */
  reads = new Set<string>();
  /** Why the character's things are not all known, if they are not. */
  missingThings?: string;
  /** The place on the sheet of whatever is written now, and that of the rule that writes it. */
  order = 0;
  place?: Place;
  /** The things that the shops so far have sold, by the id of their name. */
  readonly wares = new Map<string, Picked>();
  /** In a copy, the slots that it shares with no other. */
  private own?: Set<Slot>;
  private readonly working: Slot[] = [];
  /** The numbers worked out on the way to the one that was asked for, so that each is worked out once. */
  private readonly worked = new Map<Slot, number>();

  constructor(
    private readonly input: Pick<RunInput, "overrides" | "changes">,
    /** Whether a step that has not run yet makes this value. */
    readonly isComing: (key: string) => boolean,
  ) {}

  /** The same values, which can be changed apart from these. */
  copy(): Sheet {
    const copy = new Sheet(this.input, this.isComing);
    copy.missingThings = this.missingThings;
    copy.own = new Set();
    // Copies are changed only through `write`, so a copy of one shares its slots until then.
    this.own?.clear();
    for (const [key, slot] of this.slots) copy.slots.set(key, this.own ? slot : copyOf(slot));
    return copy;
  }

  /** The slot to write a value in. What was read on the way here is what it is made from. */
  write(definition: Definition): Slot {
    let slot = this.slots.get(definition.key);
    if (!slot) slot = { definition, order: this.order, changes: [], reasons: [], reads: new Set() };
    else if (this.own && !this.own.has(slot)) slot = copyOf(slot);
    this.slots.set(definition.key, slot);
    this.own?.add(slot);
    for (const key of this.reads) slot.reads.add(key);
    return slot;
  }

  /** The slot of a value, emptied for a new one. */
  replace(definition: Definition): Slot {
    const slot = this.write(definition);
    slot.base = slot.picks = slot.flag = slot.blank = slot.isList = slot.of = undefined;
    slot.changes = [];
    return slot;
  }

  /** Makes a list that has nothing in it yet, and so is made from nothing. */
  openList(definition: Definition): void {
    if (this.slots.has(definition.key)) return;
    Object.assign(this.write(definition), { picks: [], reads: new Set() });
  }

  /** Gives a value anew. Changes that were waiting for a number stay, and those to an earlier one go. */
  set(definition: Definition, value: Base | boolean | Picked | Many, reasons: string[] = []): void {
    const { base, changes } = this.write(definition);
    const slot = Object.assign(this.replace(definition), { reasons, place: this.place, isUnbought: false });
    if (typeof value === "boolean") slot.flag = value;
    else if (typeof value !== "object")
      Object.assign(slot, { base: value }, base === undefined && { changes, order: this.order });
    else if (isMany(value)) Object.assign(slot, { picks: [...value.picks], of: value.of, isList: true });
    else slot.picks = [value];
  }

  /** Adds to a number's changes. */
  change(definition: Definition, change: Change): void {
    this.write(definition).changes.push(change);
  }

  /** The player's own version of a value, if there is one. */
  override(key: string): PropertyValue | undefined {
    return valueAt(this.input.overrides, key);
  }

  /** The value's slot, or nothing if no rule has made it. Throws `Unknown` if it is blank or still to come. */
  read({ key, label }: Definition): Slot | undefined {
    this.reads.add(key);
    const slot = this.slots.get(key);
    const isMade = slot && (slot.base ?? slot.picks ?? slot.flag) !== undefined;
    if (isMade) return slot;
    if (slot?.blank === undefined && !this.isComing(key)) return undefined;
    throw new Unknown(`${label} is not known yet.`, label, slot?.blank === undefined);
  }

  /** A value's results or things. */
  picks(definition: Definition): readonly Picked[] {
    const picks = this.read(definition)?.picks ?? [];
    const change = valueAt(this.input.changes, definition.key);
    const own = this.override(definition.key) ?? (change && withDelta(labelsOf(picks), change));
    if (typeof own !== "object" || (definition.kind === "entry" && picks.length < 2)) return picks;
    return own.map((label) => picks.find(({ entry }) => entry.label === label) ?? this.thing(label));
  }

  /** What the player's own words for a thing stand for: the shop's ware of that name, with its fields, if there is one. */
  thing(label: string): Picked {
    const ware = this.wares.get(nameId(counted(label)[0]));
    return ware ? { ...ware, entry: { ...ware.entry, label } } : madeUp(label);
  }

  /** A value as a number. `reasons` gets how it was made. */
  number(definition: Definition, reasons: string[] = []): number {
    const own = this.override(definition.key);
    if (typeof own !== "number") {
      const ruled = this.ruled(definition, reasons);
      const now = withDelta(ruled, valueAt(this.input.changes, definition.key));
      if (now !== ruled) reasons.push(`${ruled} → ${now}: in play`);
      return now;
    }
    this.reads.add(definition.key);
    reasons.push("Changed by hand");
    return own;
  }

  /** A number as the rules alone make it. */
  ruled(definition: Definition, reasons: string[] = []): number {
    const slot = this.read(definition);
    const label = slot?.picks?.length === 1 ? slot.picks[0]?.entry.label : undefined;
    // "3", "+1", "10th".
    const picked = /^[+-]?\d+(?:st|nd|rd|th)?$/.test(label ?? "") ? parseInt(label ?? "") : undefined;
    const base = slot?.base ?? picked;
    if (!slot || base === undefined)
      throw new Unknown(slot ? `${definition.label} is not a number.` : `Nothing gives ${definition.label}.`);

    reasons.push(...slot.reasons);
    return this.within(slot, () => {
      let number = typeof base === "number" ? base : base(reasons);
      for (const { apply, why } of slot.changes)
        reasons.push(`${number} → ${(number = apply(number))}: ${why}`);
      return number;
    });
  }

  private within(slot: Slot, work: () => number): number {
    const known = this.worked.get(slot);
    if (known !== undefined) return known;
    const from = this.working.indexOf(slot);
    if (from >= 0) {
      const labels = this.working.slice(from).map(({ definition }) => definition.label);
      throw new RollbookError(
        `${labels.join(" and ")} ${labels.length > 1 ? "are defined by each other" : "is defined by itself"}.`,
        slot.place,
      );
    }
    if (this.working.length >= MAX_DEPTH)
      throw new RollbookError(
        `Values depend on each other more than ${MAX_DEPTH} deep, which is the limit.`,
        slot.place,
      );
    const outer = this.reads;
    this.reads = slot.reads;
    this.working.push(slot);
    try {
      const number = work();
      this.worked.set(slot, number);
      return number;
    } finally {
      this.working.pop();
      if (this.working.length === 0) this.worked.clear();
      this.reads = outer;
    }
  }

  /** The keys of the values that are made from any of `keys`, and those themselves. */
  following(keys: Iterable<string>): Set<string> {
    const readers = new Map<string, string[]>();
    for (const [key, { reads }] of this.slots)
      for (const read of reads) if (!readers.get(read)?.push(key)) readers.set(read, [key]);
    const reached = new Set(keys);
    for (const key of reached) for (const reader of readers.get(key) ?? []) reached.add(reader);
    return reached;
  }
}
