// Makes each step's offers into one shop for each currency, with the limits, perks, coins and starts that the page gives.
import { cached } from "../../data/cached.ts";
import { ratesIn, sameCoin, worthOf } from "../../data/coins.ts";
import { number, text } from "../../language/formula.ts";
import type { Note } from "../../notes/model.ts";
import { nameId, sameName } from "../../notes/names.ts";
import { allBlocks } from "../../notes/sections.ts";
import { oneOf, parseAll } from "../../notes/words/parser.ts";
import { entriesOf, remove } from "../bind/entries.ts";
import type { Bound, Entry, Leaf, Page } from "../bind/model.ts";
import { tokensOf } from "../bind/readings.ts";
import { namedWrites, writesOf } from "../effects.ts";
import { isSame, partsOf, thingNeeded } from "../formula.ts";
import { isMethod } from "../grammar/methods.ts";
import { isMeasure } from "../grammar/names.ts";
import { rates, start } from "../grammar/spending.ts";
import { passagesNamed } from "../lookup/search.ts";
import type { Rule } from "../model.ts";
import { sentencesOf } from "../outline/sentences.ts";
import { budgetNamed, currencyOf, supply } from "./budget.ts";
import { doubtShops, leaveUndone } from "./doubts.ts";
import { defineRanks, isPlural, type Kind, listFor, overlap, scoresOf, valuesOf } from "./goods.ts";
import { isGear, ownerNamed } from "./lists.ts";
import { freeScoreOf, isSpending, keysSold, type LimitRule, type Offer, type PerkRule } from "./model.ts";
import { areTogether, isRepeated, offersOf } from "./offers.ts";

/** The offers of one step and budget. */
type Shop = [Offer, ...Offer[]];

/** A second price for the very same wares is left to the player. */
function shopsOf(offers: readonly Offer[]): Shop[] {
  const shops: Shop[] = [];
  for (const offer of offers) {
    const { budget, kind, lists, outside, when, price } = offer;
    const shop = shops.find(([first]) => first.budget === budget && areTogether(first, offer));
    const alike = shops.flat().filter((each) => each.kind === kind && each.budget === budget);
    const twin = alike.find(
      (each) =>
        areTogether(each, offer) &&
        each.lists === lists &&
        !each.outside === !outside &&
        isSame(each.when, when),
    );
    // "Above 13 it costs 2" in a later step is a tier of the earlier shop's price.
    const isTier = (each: Offer): boolean =>
      !areTogether(each, offer) && freeScoreOf(each.price) === undefined;
    const other =
      (freeScoreOf(price) !== undefined && alike.find(isTier)) || (!isSame(twin?.price, price) && twin);
    if (other) leaveUndone(offer, `Line ${other.bound.unit.line} gives ${kind.label} another price.`, budget);
    else if (!shop) shops.push([offer]);
    else if (!twin) shop.push(offer);
  }
  return shops;
}

/** "Choose your feats" says no more than the shop that sells them in its step. */
function dropChoices(shop: Shop, step: readonly Bound[]): void {
  for (const entry of entriesOf(step, "pick")) {
    const { name: { label } = { label: "" }, terms, source } = entry.rule;
    const isSold = ({ kind, further }: Offer): boolean =>
      !further && (` ${nameId(label)} `.includes(` ${kind.id} `) || (isGear(label) && isGear(kind.label)));
    const isOfMany = isPlural(label) || isGear(label) || source?.kind !== "listings";
    if (terms.method === "choice" && !terms.count && isOfMany && shop.some(isSold)) remove(entry);
  }
}

/** The rates and starting scores that a note states. */
const statedIn = cached((note: Note): Rule[] =>
  allBlocks(note.blocks)
    .flatMap((block) => (block.kind === "paragraph" ? block.text : []))
    .filter(({ plain }) => /=|\b(?:worth|equals?|make|starts?|begins?)\b/i.test(plain))
    .flatMap(sentencesOf)
    .flatMap((text) => parseAll(oneOf(rates, start), tokensOf(text)).readings[0] ?? []),
);

/** The score that a kind starts from, as its own note or its prices say. Other rules give the values `made`. */
function startOf(kind: Kind, own: readonly Offer[], made: readonly string[]): number | undefined {
  const isAbout = (label: string): boolean =>
    nameId(label)
      .split(" ")
      .some((word) => kind.id.includes(word));
  const stated = kind.passages
    .flatMap(({ note }) => statedIn(note))
    .flatMap((rule) =>
      rule.kind === "start" && rule.goods.some(({ name }) => isAbout(name.label)) ? rule.at : [],
    );
  const overs = own.map(({ price }) => freeScoreOf(price));
  const [free] = own.flatMap(({ table }) => table?.free ?? []);
  // Scores that are simply shared out start from nothing. Those with a price start from somewhere.
  const isSharedOut =
    kind.type === "single" || (kind.type === "scores" && own.every(({ rule }) => !rule.price));
  const isFresh =
    valuesOf(kind).some(({ group }) => group) && !valuesOf(kind).some(({ key }) => made.includes(key));
  return (
    stated[0] ?? (overs.includes(undefined) ? free : overs[0]) ?? (isSharedOut && isFresh ? 0 : undefined)
  );
}

/** The rates that an offer's prices need. A coin that none turns into the budget's is left to the player. */
function ratesOf(offer: Offer, said: readonly Rule[], page: Page): string | undefined {
  const { kind, budget } = offer;
  const coins = [...new Set(kind.wares.flatMap(({ price }) => price?.coin ?? []))];
  const lacking = (rates: string): string[] =>
    coins.filter((coin) => worthOf(coin, budget.label, ratesIn(rates) ?? []) === undefined);
  if (lacking("").length === 0) return undefined;
  const about = ["coins", "money", "currency"].flatMap((title) =>
    [...passagesNamed(page.notebook, page.note, title, true)].flat(),
  );
  const stated = [...said, ...[page, ...kind.passages, ...about].flatMap(({ note }) => statedIn(note))];
  const written = [
    ...currencyOf(budget, page).names.flatMap((name) =>
      sameCoin(name, budget.label) ? [] : `1 ${name} = 1 ${budget.label}`,
    ),
    ...stated.flatMap((rule) => (rule.kind === "rate" ? rule.text : [])),
  ];
  const all = [...new Set(written.filter((each) => ratesIn(each)))].join("; ");
  for (const coin of lacking(all)) {
    const reason = `Some prices are in ${coin}, and no note says what that is in ${budget.label}.`;
    leaveUndone(offer, reason, budget);
  }
  return all || undefined;
}

/** Settles whether each offer's wares are numbers or things, where they start, and their coins. */
function settleWares(offers: readonly Offer[], bounds: readonly Bound[], page: Page): void {
  // Scores that are rolled by another method, or in the shop's own step, are another way to make them.
  const isMaker = (entry: Entry): boolean =>
    entry.rule.kind === "assign"
      ? !entry.when.some(isMethod) && !offers.some((each) => areTogether(each, entry))
      : !/adjust|swap|require/.test(entry.rule.kind);
  const made = entriesOf(bounds).flatMap((entry) => (isMaker(entry) ? writesOf(entry.rule, page.scope) : []));
  const said = entriesOf(bounds, "rate").map(({ rule }) => rule);
  for (const offer of offers) {
    const { kind, terms } = offer;
    const own = offers.filter((each) => each.kind.id === kind.id);
    const hasRanks = kind.wares.some(({ price }) => price?.isPerRank) || own.some((each) => each.isRanked);
    if (hasRanks && kind.type !== "results" && !isGear(kind.label)) defineRanks(kind, page);
    else offer.list = listFor(kind, page);
    const [first, rates] = [offer.list ? undefined : startOf(kind, own, made), ratesOf(offer, said, page)];
    Object.assign(terms, first !== undefined && { start: number(first) }, rates && { rates: text(rates) });
  }
}

/** Puts a limit on the offers that it is about. False if there are none, or it is for only some of their wares. */
function addLimit(rule: LimitRule, offers: readonly Offer[], page: Page): boolean {
  const isOnRanks = rule.measure !== "worth" && rule.measure !== "count";
  const pairs = (rule.source ?? []).flatMap((on) =>
    offers
      .filter((each) => overlap(on.kind, each.kind, page) && (!each.list || isRepeated(each) || !isOnRanks))
      .map((offer) => ({ on, offer })),
  );
  const isWhole = pairs.every(({ on, offer: { kind, lists, outside, limits } }) => {
    const isAll =
      kind.id === on.kind.id || scoresOf(kind, page).every((each) => scoresOf(on.kind, page).includes(each));
    const isSameList = !on.lists || (on.lists === lists && !on.outside === !outside);
    return isAll && isSameList && !(rule.peak && limits.some(({ peak }) => peak));
  });
  const names = new Set(pairs.map(({ offer }) => offer.kind.label));
  if (!isWhole || (names.size > 1 && (!isOnRanks || rule.peak))) return false;
  for (const { offer } of pairs) offer.limits.push(rule);
  return pairs.length > 0;
}

/** Gives a further result its free ranks. False unless the shop sells ranks in what that result lists. */
function addPerk({ rule, bound }: Entry<PerkRule>, offers: readonly Offer[], page: Page): boolean {
  const meant = rule.on && ownerNamed(rule.on, page)?.id;
  const offer = offers.findLast(
    ({ kind, bound: { part } }) => kind.owner && (rule.on ? kind.owner.id === meant : bound.part === part),
  );
  const [among, ...others] = offers.filter(
    ({ list, lists }) => !list && lists && lists.owner.id === offer?.kind.owner?.id,
  );
  if (!offer || !among || others.some(({ kind }) => kind !== among.kind)) return false;
  offer.freeIn = among;
  Object.assign(offer.terms, { freeRanks: number(rule.ranks), untrained: rule.unranked });
  return true;
}

/** Applies a limit, a ban or a perk to the shops. False if it is for none, or for only some of a shop's buyers. */
function apply(entry: Entry, shops: readonly Shop[], page: Page): boolean {
  const { rule, when } = entry;
  const isForAll = (shop: Shop): boolean =>
    when.every((each) => shop.every((offer) => offer.when.includes(each)));
  if (rule.kind === "budget")
    return shops.some(([{ budget }]) => budget === budgetNamed(rule.currency, page));
  if (rule.kind === "perk")
    return shops.filter((shop) => isForAll(shop) && addPerk({ ...entry, rule }, shop, page)).length > 0;
  if (rule.kind === "ban")
    for (const ware of shops.flat().flatMap(({ kind }) => kind.wares))
      if (rule.names.some(({ label }) => sameName(label, ware.label))) ware.status = "banned";
  if (rule.kind !== "limit") return true;
  const own = shops.filter(([first]) => areTogether(first, entry));
  const isLocal = (rule.here ?? rule.measure === "peaks") && own.length > 0;
  const limited = isLocal ? own : shops;
  const limit = rule.measure === "max" && !isLocal ? ({ ...rule, measure: "ceiling" } as const) : rule;
  return limited.every(isForAll) && addLimit(limit, limited.flat(), page);
}

/** A ware is sold by the first rule whose conditions hold: a score's own price, then that for some, then that for all. */
function inOrder(offers: readonly Offer[]): Offer[] {
  const narrowness = ({ lists, when }: Offer): number => when.length + Number(!!lists);
  const comesBefore = (a: Offer, b: Offer): boolean =>
    a.kind === b.kind
      ? narrowness(a) > narrowness(b)
      : a.kind.type === "single" && keysSold([a]).some((key) => keysSold([b]).includes(key));
  const ordered: Offer[] = [];
  for (const offer of offers) {
    const at = ordered.findIndex((other) => comesBefore(offer, other));
    ordered.splice(at < 0 ? ordered.length : at, 0, offer);
  }
  return ordered;
}

/** A shop opens at its first sentence, or once its step has given its funds and starting scores. */
function open(shop: Shop, step: readonly Bound[], { scope }: Page): void {
  const [{ budget }] = shop;
  // What a character has is left to each ware, which can say so.
  const when = shop[0].when.filter(
    (each) => shop.every((offer) => offer.when.includes(each)) && !partsOf(each).some(thingNeeded),
  );
  for (const offer of shop) offer.when = offer.when.filter((each) => !when.includes(each));
  const leaf: Leaf = { rule: { kind: "shop", budget, offers: inOrder(shop) }, when };
  const writes = namedWrites(leaf.rule, scope);
  const gives = ({ rule }: Leaf): boolean =>
    (rule.kind === "set" || rule.kind === "take") &&
    namedWrites(rule, scope).some((key) => writes.includes(key));
  const first = (shop.find(({ bound }) => bound.unit.role !== "title") ?? shop[0]).bound;
  const at = step.findLastIndex((bound) => bound === first || bound.leaves.some(gives));
  // A question of free text takes any part of a step's typed answer, so a shop goes before one that leads up to it.
  const asksText = ({ rule }: Leaf): boolean =>
    rule.kind === "pick" && rule.source?.kind === "text" && !isMeasure(rule.name ?? { label: "" });
  const last = step
    .slice(0, at + 1)
    .findLast(({ leaves }) => leaves.some(({ rule }) => rule.kind !== "task"));
  if (last?.unit.role !== "title" && last?.leaves.every(asksText)) last.leaves.unshift(leaf);
  else step[at]?.leaves.push(leaf);
}

/** Replaces every spending rule with the shops that they make. One that no shop can use is left to the player. */
export function makeShops(bounds: readonly Bound[], page: Page): void {
  const spending = entriesOf(bounds).filter(({ rule }) => isSpending(rule));
  const stepOf = ([{ bound }]: Shop): Bound[] => bounds.filter(({ part }) => part === bound.part);
  if (spending.length === 0) return;
  const shops = shopsOf(offersOf(bounds, page));
  for (const shop of shops) {
    dropChoices(shop, stepOf(shop));
    supply(shop[0].budget, bounds, shop[0].bound, page);
  }
  settleWares(shops.flat(), bounds, page);
  for (const entry of spending) {
    if (!apply(entry, shops, page)) leaveUndone(entry, "It is not clear which wares it applies to.");
    remove(entry);
  }
  for (const shop of shops) open(shop, stepOf(shop), page);
  doubtShops(bounds, page);
}
