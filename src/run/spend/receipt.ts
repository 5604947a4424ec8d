// Puts a ledger on the sheet.
import { cached } from "../../notes/cached.ts";
import { readsOf } from "../../language/effects.ts";
import { allInstructions, type Procedure } from "../../language/procedure.ts";
import type { Definition } from "../../language/scope.ts";
import type { Picked } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { counted } from "../counts.ts";
import type { Frame } from "../frame.ts";
import { applyRecord } from "../rules/apply.ts";
import { addTo } from "../rules/lists.ts";
import { describeLine, type Ledger, tidy } from "./ledger.ts";
import type { Ware } from "./shop.ts";

const MAX_NAMED = 12;

/** The purchases in a few words. */
export function describeLedger({ lines }: Ledger): string {
  const more = lines.length - MAX_NAMED;
  const named = lines.slice(0, MAX_NAMED).map(describeLine);
  return named.join(", ") + (more > 0 ? ` and ${more} more` : "") || "nothing";
}

/** The keys that a procedure's other rules read. A rank among them is shown even at 0. */
const keysRead = cached(
  (procedure: Procedure) =>
    new Set(
      allInstructions(procedure).flatMap(({ rule }) =>
        rule.kind === "buy" ? [] : readsOf(rule, procedure.scope),
      ),
    ),
);

function raise({ value }: Ware, by: number, why: string, frame: Frame): void {
  if (by !== 0) frame.state.sheet.change(value, { apply: (before) => before + by, why, isBought: true });
}

/** A thing's name without how many there are of it. */
const thingId = ({ entry }: Picked): string => nameId(counted(entry.label)[0]);

/** Adds some of a thing to its list. One that `isHeld` there already makes one line with them. */
function add(
  picked: Picked,
  value: Definition,
  count: number,
  isHeld: boolean,
  why: string,
  frame: Frame,
): void {
  const { picks = [] } = frame.state.sheet.write(value);
  const at = isHeld ? picks.findIndex((each) => thingId(each) === thingId(picked)) : -1;
  const all = count + (at < 0 ? 0 : counted(picks.splice(at, 1)[0]?.entry.label ?? "")[1]);
  const entry = { ...picked.entry, label: `${picked.entry.label} (×${all})` };
  addTo(frame, value, [all > 1 ? { ...picked, entry } : picked], why);
}

/** Writes the charge, the ranks and the things, and runs the rules in the rows of what was bought. */
export function keepLedger(ledger: Ledger, charge: number, frame: Frame): void {
  const { sheet, tasks, procedure } = frame.state;
  const { budget, wares } = ledger.shop;
  const payment = { apply: (before: number) => tidy(before - charge), why: describeLedger(ledger) };
  if (ledger.lines.length > 0) sheet.change(budget, payment);
  // What was bought does not follow the budget, so a doubt about one is none about the other.
  sheet.reads = new Set();
  for (const { value, start } of wares) {
    if (start === undefined) continue;
    sheet.set(value, start, [`Starts at ${start}`]);
    sheet.write(value).isUnbought = start === 0 && !!value.shelf && !keysRead(procedure).has(value.key);
  }
  const held = new Set([...sheet.slots.values()].flatMap(({ picks = [] }) => picks.map(thingId)));
  for (const { ware, offer, from, to, cost, free, unchecked } of ledger.lines) {
    const { picked, form } = ware;
    const value = offer.list ?? ware.value;
    const why = `${cost < 0 ? "gave" : "bought for"} ${tidy(Math.abs(cost))} ${budget.label}`;
    if (form === "ranked") raise(ware, to - from, why, frame);
    else
      add(
        picked,
        value,
        to - from,
        form === "repeated" && (from > 0 || held.has(thingId(picked))),
        why,
        frame,
      );
    for (let rank = from; offer.rule.applies && rank < to; rank++)
      applyRecord(picked, { kind: "pick", by: "choice", name: value, from: offer.rule.from }, value, frame);
    for (const each of free?.taken ?? []) raise(each, 1, `free with ${ware.label}`, frame);
    if (!unchecked) continue;
    const words = `${picked.entry.label} requires ${unchecked}.`;
    tasks.add(frame, { words, reason: "Rollbook cannot test this prerequisite.", doubts: [value.key] });
  }
}
