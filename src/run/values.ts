// The sheet as a run hands it over.
import { BY_HAND, ifKnown, orUnknown, Unknown } from "../language/values.ts";
import { evaluateNumber } from "./evaluate.ts";
import type { Frame, State } from "./frame.ts";
import type { SheetValue, Value } from "./model.ts";
import { detailOf } from "./rules/options.ts";
import { isList, type Slot } from "./sheet.ts";

function valueOf(slot: Slot, { sheet }: State, reasons: string[]): Value | undefined {
  const { definition } = slot;
  const own = sheet.override(definition.key);
  if (slot.isUnbought && own === undefined && sheet.number(definition) === 0) return undefined;
  if (slot.base !== undefined || typeof own === "number") {
    const number = orUnknown(() => sheet.number(definition, reasons));
    return number instanceof Unknown
      ? { kind: "blank", waitingFor: number.waitingFor ?? BY_HAND }
      : { kind: "number", number };
  }
  reasons.push(...slot.reasons);
  if (slot.flag !== undefined) return { kind: "flag", on: typeof own === "boolean" ? own : slot.flag };
  if (!slot.picks) return slot.blank === undefined ? undefined : { kind: "blank", waitingFor: slot.blank };
  const entries = sheet.picks(definition).map(({ entry }) => entry);
  const [entry, other] = entries;
  if (!entry || other || isList(definition) || slot.isList) return entry && { kind: "list", entries };
  const isNumber = /^-?\d{1,9}$/.test(entry.label) && (definition.isWritten || slot.picks[0]?.item);
  if (slot.changes.length === 0 && !isNumber) return { kind: "entry", entry };
  reasons.length = 0;
  const number = orUnknown(() => sheet.number(definition, reasons));
  return number instanceof Unknown ? { kind: "entry", entry } : { kind: "number", number };
}

/** What goes with a value: its heading, its modifier, and how it is rolled and used up. */
function extrasOf(
  { definition, base, picks = [] }: Slot,
  { sheet, input }: State,
  frame: Frame | undefined,
  isNumber: boolean,
): Partial<SheetValue> {
  const { key, group, shelf, modifier } = definition;
  const own = group && sheet.slots.get(`${key}_modifier`)?.definition;
  const { test, counter } = sheet.inPlay.get(key) ?? {};
  // Nobody sees a trial character's sheet.
  const rows = (input.tried ? [] : picks).flatMap(({ entry, item }) => {
    const row = detailOf(item);
    return row && /d\d/i.test(row) ? [[entry.label, row] as const] : [];
  });
  const extras = {
    rows: rows.length > 0 ? new Map(rows) : undefined,
    group: group?.name.label ?? shelf,
    base: typeof base === "number" ? base : undefined,
    modifier:
      isNumber && !input.tried
        ? ifKnown(
            modifier && frame ? () => evaluateNumber(modifier, frame) : own && (() => sheet.number(own)),
          )
        : undefined,
    test: ifKnown(test),
    counter: isNumber ? ifKnown(counter) : undefined,
  };
  return Object.fromEntries(Object.entries(extras).filter(([, extra]) => extra !== undefined));
}

/** Every value in page order. Working them out may add tasks, so their doubt is settled last. */
export function sheetValues(
  state: State,
  frame: Frame | undefined,
  doubts: () => readonly string[],
): SheetValue[] {
  const { sheet } = state;
  const slots = [...sheet.slots.values()]
    .filter(({ definition }) => !definition.isLocal)
    .sort((a, b) => a.order - b.order);
  const values = slots.flatMap((slot) => {
    const { key, label } = slot.definition;
    const reasons: string[] = [];
    const value = valueOf(slot, state, reasons);
    return value
      ? [
          Object.assign(
            { key, label, value, reasons, doubtful: false },
            extrasOf(slot, state, frame, value.kind === "number"),
          ),
        ]
      : [];
  });
  const doubtful = sheet.following(doubts());
  for (const each of values)
    each.doubtful =
      doubtful.has(each.key) && each.value.kind !== "blank" && sheet.override(each.key) === undefined;
  return values;
}
