// What some Buy rules put on sale, and how much of it the character has as the shop opens.
import { attempt, RollbookError } from "../../error.ts";
import { keysIn, madeBy } from "../../language/effects.ts";
import { splitSource } from "../../language/formula.ts";
import type { BuyRule, Formula, RuleOf } from "../../language/model.ts";
import { allInstructions, type Instruction, type Procedure } from "../../language/procedure.ts";
import { type Definition, keyOf, newDefinition } from "../../language/scope.ts";
import { ifKnown, type Picked, Unknown } from "../../language/values.ts";
import { cached } from "../../notes/cached.ts";
import { nameId } from "../../notes/names.ts";
import { evaluateNumber, filled, holds, listOf, valueOf } from "../evaluate.ts";
import { faultIn, type Frame, frozen, isWritten, placed } from "../frame.ts";
import { findValue, targetNamed } from "../names.ts";
import { optionTest } from "./prerequisites.ts";
import { pricer } from "./prices.ts";

/** A rule as a shop uses it. */
export interface Offer {
  readonly rule: BuyRule;
  /** Where its faults are shown. */
  readonly instruction: Instruction;
  /** What it sells: "Skills". */
  readonly name: string;
  /** The list that its things join. Ranks have none. */
  readonly list?: Definition;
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
  /** A `ranked` ware is a number of its own. The others go into the list of the offer that sells them. */
  readonly form: "ranked" | "repeated" | "once";
  /** That number, or its list as the shop opens. */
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
  readonly offers: readonly Offer[];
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

const keysMade = cached(
  (procedure: Procedure) =>
    new Set(
      allInstructions(procedure).flatMap(({ rule }) => madeBy(rule).map(({ name }) => keyOf(name.label))),
    ),
);

/** Whether a number is a score that the page or another rule is to give. */
const isGivenElsewhere = ({ group, isWritten, key }: Definition, { state }: Frame): boolean =>
  !!group && (!isWritten || keysMade(state.procedure).has(key));

/** A ranked ware that the sheet lacks starts from 0, but such a score only from where the rule says. */
function rankOf(rule: BuyRule, value: Definition, frame: Frame): Pick<Ware, "held" | "bonus" | "start"> {
  const { sheet } = frame.state;
  const { base, blank, picks, changes = [] } = sheet.slots.get(value.key) ?? {};
  const isFresh = (base ?? blank ?? picks) === undefined && (rule.start ?? !isGivenElsewhere(value, frame));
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

/** What a rule offers, and its wares by the keys under which two rules have one ware. */
function offerOf(
  rule: RuleOf<"buy">,
  budget: Definition,
  shop: Frame,
): { offer: Offer; wares: [string, Picked][] } {
  const instruction = rule.said ? { rule, when: [], sentence: rule.said } : shop.instruction;
  const frame = { ...shop, instruction };
  try {
    const { source, needs: tests } = splitSource(rule.from);
    const name = filled(rule.name.label, frame);
    const reads = keysIn([rule.price, rule.max ?? [], rule.ceiling ?? []].flat(), frame.scope);
    const priceOf = pricer(rule, budget.label, frame);
    const list = rule.ranks
      ? undefined
      : targetNamed(rule.into ? filled(rule.into.label, frame) : name, "list", frame);
    const { picks } = listOf(source, frame);
    // A list that goes by the character may be empty for some. One that is empty for all is a mistake.
    if (picks.length === 0 && rule.said && keysIn([source], frame.scope).length === 0)
      throw faultIn(frame, `There is nothing in the list of ${name}.`);
    const keyFor = (picked: Picked): string => {
      const { item, entry } = picked;
      return list
        ? `${item?.path}:${item?.line} ${item?.group} ${nameId(entry.label)}`
        : numberFor(picked, name, frame).key;
    };
    const offer = { rule, instruction, name, list, tests, priceOf, reads };
    return { offer, wares: picks.map((picked) => [keyFor(picked), picked]) };
  } catch (error) {
    throw error instanceof RollbookError ? placed(error, frame) : error;
  }
}

/** The first offer that may sell a ware as the shop opens. A test that needs the ware's rank cannot tell yet. */
function openingOffer({ picked, offers }: Pick<Ware, "picked" | "offers">, frame: Frame): Offer {
  const [first] = offers;
  if (offers.every(({ name, rule }) => name === first.name && !rule.start && !rule.into)) return first;
  const mayHold = (test: Formula): boolean =>
    attempt(() => ifKnown(() => holds(test, { ...frame, it: picked }))) !== false;
  return offers.find(({ tests }) => tests.every(mayHold)) ?? first;
}

/** Reads the sheet once, so that the shop can be priced again after the run has gone on. Throws `Unknown`. */
export function shopOf(
  rules: readonly [BuyRule, ...BuyRule[]],
  outer: Frame,
  before: readonly Shop[] = [],
): Shop {
  const frame = forked(outer);
  const budget = valueOf(rules[0].budget, frame);
  const byKey = new Map<string, Pick<Ware, "picked" | "offers">>();
  const writes = new Set<string>();
  const all = rules.map((rule) => offerOf(rule, budget, frame));
  for (const { offer, wares } of all) {
    for (const [key, picked] of wares) {
      writes.add(offer.list?.key ?? key);
      if (!byKey.get(key)?.offers.push(offer)) byKey.set(key, { picked, offers: [offer] });
    }
  }
  const labels = new Set<string>();
  const idsIn = cached(
    ({ key }: Definition) =>
      new Set(frame.state.sheet.slots.get(key)?.picks?.map(({ entry }) => nameId(entry.label))),
  );
  const wares = [...byKey.values()].map(({ picked, offers }): Ware => {
    const { rule, list, name: kind } = openingOffer({ picked, offers }, frame);
    const value = list ?? numberFor(picked, kind, frame);
    const name = !list && picked.value?.group ? value.label : picked.entry.label;
    const id = nameId(name);
    const label = labels.has(id) ? `${name} (${picked.item?.group ?? kind})` : name;
    labels.add(nameId(label));
    const form = !list ? "ranked" : offers.every((each) => each.rule.once) ? "once" : "repeated";
    const has = list
      ? { held: Number(!!rule.once && idsIn(list).has(id)), bonus: 0 }
      : rankOf(rule, value, frame);
    return { label, id, picked, offers, form, value, ...has };
  });
  const offers = all.map(({ offer }) => offer);
  const [name = "", other] = new Set(offers.map((offer) => offer.name));
  if (wares.length === 0 && !isWritten(frame)) throw new Unknown(`Rollbook found no ${name} with a price.`);
  const isOption = optionTest([...before.flatMap((shop) => shop.wares), ...wares], frame);
  return { name: other ? budget.label : name, budget, offers, wares, writes, isOption, frame };
}
