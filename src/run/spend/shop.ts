// What some Buy rules put on sale, and how much of it the character has as the shop opens.
import { keysIn } from "../../language/effects.ts";
import { splitSource } from "../../language/formula.ts";
import type { BuyRule, Formula } from "../../language/model.ts";
import { type Definition, newDefinition } from "../../language/scope.ts";
import { type Picked, Unknown } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import { evaluateNumber, filled, listOf, valueOf } from "../evaluate.ts";
import { faultIn, type Frame, frozen, isWritten } from "../frame.ts";
import { findValue, targetNamed } from "../names.ts";
import { optionTest } from "./prerequisites.ts";
import { pricer } from "./prices.ts";

/** A rule as a shop uses it. */
export interface Offer {
  readonly rule: BuyRule;
  /** What it sells: "Skills". */
  readonly name: string;
  /** The conditions of its `where`. They are tested at each purchase. */
  readonly tests: readonly Formula[];
  readonly priceOf: ReturnType<typeof pricer>;
  /** The keys of the values that its price and its highest rank go by. */
  readonly reads: readonly string[];
}

export interface Ware {
  /** Unique in its shop. */
  readonly label: string;
  /** Its name's id, by which prerequisites know it. */
  readonly id: string;
  readonly picked: Picked;
  /** The first whose tests pass sells it. */
  readonly offers: [Offer, ...Offer[]];
  /** A `ranked` ware is a number of its own. The others go into a list. */
  readonly form: "ranked" | "repeated" | "once";
  /** That number or list. */
  readonly value: Definition;
  /** Its rank as the shop opens, and how much of that came from bonuses. */
  readonly held: number;
  readonly bonus: number;
  /** The number that the shop starts it from, if the sheet has none. */
  readonly start?: number;
}

export interface Shop {
  /** What it sells, or for several kinds its currency. */
  readonly name: string;
  readonly budget: Definition;
  readonly wares: readonly Ware[];
  /** The keys of the values that purchases change. */
  readonly writes: ReadonlySet<string>;
  /** Whether an id is that of something which the character could have had. */
  readonly isOption: (id: string) => boolean;
  /** Its sheet is a copy, as it stood when the shop opened. */
  readonly frame: Frame;
}

/** The same frame, on a copy of its sheet. */
export const forked = (frame: Frame): Frame => ({
  ...frozen(frame),
  state: { ...frame.state, sheet: frame.state.sheet.copy() },
});

/** The number that a ranked ware is. Another kind of value may not have its name. */
function numberFor(picked: Picked, shelf: string, frame: Frame): Definition {
  const { label } = picked.entry;
  const known = picked.value ?? findValue(label, frame);
  if (known && known.kind !== "number" && known.kind !== "any")
    throw faultIn(frame, `${label} is no number, so ranks in it cannot be bought.`);
  return known ?? { ...newDefinition(label, "number"), shelf };
}

/** A ranked ware that the sheet lacks starts from 0, but a score only from where the rule says. */
function rankOf(rule: BuyRule, value: Definition, frame: Frame): Pick<Ware, "held" | "bonus" | "start"> {
  const { sheet } = frame.state;
  const { base, blank, picks, changes = [] } = sheet.slots.get(value.key) ?? {};
  const isFresh = (base ?? blank ?? picks) === undefined && (rule.start ?? !value.group);
  const start = isFresh ? (rule.start ? evaluateNumber(rule.start, frame) : 0) : undefined;
  const held = start ?? sheet.ruled(value);
  let [score, bonus] = [typeof base === "function" ? base([]) : (base ?? held), 0];
  for (const change of changes) {
    const after = change.apply(score);
    if (!change.isBought) bonus += after - score;
    score = after;
  }
  return { held: isFresh ? score : held, bonus, start };
}

/** Reads the sheet once, so that the shop can be priced again after the run has gone on. Throws `Unknown`. */
export function shopOf(
  rules: readonly [BuyRule, ...BuyRule[]],
  outer: Frame,
  before: readonly Shop[] = [],
): Shop {
  const frame = forked(outer);
  const budget = valueOf(rules[0].budget, frame);
  const byKey = new Map<string, Ware>();
  const labels = new Set<string>();
  const kinds = new Set<string>();
  for (const rule of rules) {
    const { source, needs: tests } = splitSource(rule.from);
    const kind = filled(rule.name.label, frame);
    const reads = keysIn([rule.price, rule.max ?? [], rule.ceiling ?? []].flat(), frame.scope);
    const offer = { rule, name: kind, tests, priceOf: pricer(rule, budget.label, frame), reads };
    kinds.add(kind);
    const list = !rule.ranks && targetNamed(rule.into ? filled(rule.into.label, frame) : kind, "list", frame);
    const form = !list ? "ranked" : rule.once ? "once" : "repeated";
    const { picks: had = [] } = (list && rule.once && frame.state.sheet.slots.get(list.key)) || {};
    const owned = new Set(had.map(({ entry }) => nameId(entry.label)));
    const { picks } = listOf(source, frame);
    if (picks.length === 0 && isWritten(frame))
      throw faultIn(frame, `There is nothing in the list of ${kind}.`);
    for (const picked of picks) {
      const { entry, item } = picked;
      const value = list || numberFor(picked, kind, frame);
      const name = picked.value?.group ? value.label : entry.label;
      const id = nameId(name);
      const key = list ? `${item?.path}:${item?.line} ${item?.group} ${id}` : value.key;
      if (byKey.get(key)?.offers.push(offer)) continue;
      const label = labels.has(id) ? `${name} (${item?.group ?? kind})` : name;
      labels.add(nameId(label));
      const has = list ? { held: Number(owned.has(id)), bonus: 0 } : rankOf(rule, value, frame);
      byKey.set(key, { label, id, picked, offers: [offer], form, value, ...has });
    }
  }
  const [[name = "", other], wares] = [kinds, [...byKey.values()]];
  if (wares.length === 0) throw new Unknown(`Rollbook found no ${name} with a price.`);
  const writes = new Set(wares.map(({ value }) => value.key));
  const isOption = optionTest([...before.flatMap((shop) => shop.wares), ...wares], frame);
  return { name: other ? budget.label : name, budget, wares, writes, isOption, frame };
}
