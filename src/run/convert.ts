// A value as what a rule asks for: a number, words, a list, or yes or no.
import { membersOf } from "../data/collections.ts";
import { diceIn, numberIn } from "../data/read.ts";
import { keyOf } from "../language/scope.ts";
import {
  isMany,
  labelsOf,
  madeUp,
  type Many,
  manyOf,
  type Picked,
  placeOf,
  Unknown,
  type Value,
} from "../language/values.ts";
import { nameId } from "../notes/names.ts";
import { faultIn, type Frame, isWritten } from "./frame.ts";
import { rollNumber } from "./questions.ts";

/** A number, or dice notation where there are still dice to roll. */
export type Amount = number | string;

/** All of a record's own words. */
export const wordsOf = ({ item, entry }: Picked): string => item?.text?.plain ?? entry.label;

/** A value in a message, with where it is written. */
export function describe(value: Value): string {
  if (typeof value !== "object") return typeof value === "boolean" ? "A yes or no" : String(value);
  if (isMany(value)) return value.of?.name || `A list of ${value.picks.length}`;
  const place = placeOf(value);
  return `"${value.entry.label.slice(0, 60)}"${place ? ` (${place.path}:${place.line})` : ""}`;
}

/** Rolls dice that a formula cannot go on without, as a count or a row's number. */
function rolledNow(dice: string, frame: Frame): number {
  const { rolls, instruction } = frame;
  if (rolls?.isFrozen) throw new Unknown(`It needs a roll of ${dice}.`);
  if (rolls) rolls.count++;
  const { rule } = instruction;
  const label = ("name" in rule && rule.name?.label.replace(/[{}]/g, "")) || frame.step.title;
  return rollNumber(frame, `${keyOf(label)}:roll`, `Roll for ${label}`, dice).total;
}

/** The one thing that a value is. */
export function asOne(value: Value, frame: Frame): Picked {
  if (typeof value === "boolean") return madeUp(value ? "yes" : "no");
  if (typeof value !== "object") return madeUp(String(asNumber(value, frame)));
  if (!isMany(value)) return value;
  const [only, other] = value.picks;
  if (only && !other) return only;
  throw faultIn(frame, `${describe(value)} is not one thing. Take first(…) of it, or test it with "has".`);
}

/** The members of a list, or else the one thing that a value is. */
export const asAll = (value: Value, frame: Frame): readonly Picked[] =>
  isMany(value) ? value.picks : [asOne(value, frame)];

/** The number that a value is, if it is one. */
export function numberOf(value: Value, frame: Frame): number | undefined {
  if (typeof value === "string") return rolledNow(value, frame);
  if (typeof value !== "object") return typeof value === "boolean" ? undefined : value;
  const one = asOne(value, frame);
  return one.value ? frame.state.sheet.number(one.value) : numberIn(wordsOf(one));
}

export function asAmount(value: Value, frame: Frame): Amount {
  const amount = typeof value === "string" ? value : numberOf(value, frame);
  if (amount !== undefined) return amount;
  const words = typeof value === "object" ? wordsOf(asOne(value, frame)) : "";
  const hint = diceIn(words)
    ? " Write roll(…) to roll its dice."
    : /\d/.test(words)
      ? " Write number(…) for its first number, or formula(…) to work it out."
      : ` Test it first, as in "… if … is … otherwise 0", or use count(…) for how many it has.`;
  throw faultIn(frame, `${describe(value)} is not a number.${isWritten(frame) ? hint : ""}`);
}

export function asNumber(value: Value, frame: Frame): number {
  const amount = asAmount(value, frame);
  return typeof amount === "string" ? rolledNow(amount, frame) : amount;
}

export function asFlag(value: Value, frame: Frame): boolean {
  if (typeof value === "boolean") return value;
  const joining = isMany(value) ? " To join lists, write (A, B)." : "";
  const remedy = `Compare it, as in "… is …" or "… has …".${joining}`;
  throw faultIn(frame, `${describe(value)} is no condition. ${remedy}`);
}

/** A value's name, or for a list those of its members. */
export const asText = (value: Value, frame: Frame): string => labelsOf(asAll(value, frame)).join(", ");

/** A value as a list. A record stands for its members, and plain words for themselves. */
export function asList(value: Value, frame: Frame): Many {
  if (isMany(value)) return value;
  const one = asOne(value, frame);
  const { notebook } = frame.state;
  return one.item ? manyOf(membersOf(one.item, notebook), notebook) : { picks: [one] };
}

const isCalled = (picked: Picked, { entry }: Picked): boolean =>
  nameId(picked.entry.label) === nameId(entry.label) || picked.ids.includes(nameId(entry.label));

/** Whether two things have one name. "Rope (50 feet)" is "rope", and a hill dwarf is a dwarf. */
export const isSame = (a: Picked, b: Picked): boolean =>
  isCalled(a, b) || isCalled(b, a) || (!!a.broader && isSame(a.broader, b));
