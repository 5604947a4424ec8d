// Each kind of goods on sale, with the currency and price that the sentences of its step give it between them.
import { isBareUnit, isMoney } from "../../data/coins.ts";
import type { Passage } from "../../data/model.ts";
import { hasPrices } from "../../data/wares.ts";
import { number } from "../../language/formula.ts";
import { nameId } from "../../notes/names.ts";
import { entriesOf, remove } from "../bind/entries.ts";
import type { Bound, Entry, Page } from "../bind/model.ts";
import { isSame, partsOf, withParts } from "../formula.ts";
import type { Name } from "../model.ts";
import type { Definition } from "../scope.ts";
import { amountsOf, budgetNamed } from "./budget.ts";
import { costTablesFor } from "./costs.ts";
import { BURDEN, leaveUndone, speaksOfPrices } from "./doubts.ts";
import type { Kind } from "./goods.ts";
import { isGear } from "./lists.ts";
import { freeScoreOf, hasFraction, isIncome, LIKE, LISTED, type Offer, type OfferRule } from "./model.ts";

const isTitle = ({ bound }: Entry): boolean => bound.unit.role === "title";

/** Whether two rules are in one step. */
export const areTogether = (a: Entry, b: Entry): boolean => a.bound.part === b.bound.part;

/** Whether an offer's wares are gear or are bought with money, so that the words in their rows are no rules. */
export const isForGear = ({ kind, budget }: Offer): boolean => isGear(kind.label) || isMoney(budget.label);

/** Whether a thing can be bought more than once. */
export const isRepeated = (offer: Offer): boolean =>
  offer.kind.type === "listed" && (isForGear(offer) || offer.rule.form === "repeated");

/** What goods are paid with: their sentence's currency, else their step's, else the only one that suits them. */
function budgetFor(
  entry: Entry<OfferRule>,
  kind: Kind,
  all: readonly Entry[],
  page: Page,
): Definition | undefined {
  const [before, after] = [all.slice(0, all.indexOf(entry)).reverse(), all.slice(all.indexOf(entry) + 1)];
  const step = [...before, ...after].filter((each) => areTogether(each, entry));
  const currenciesOf = (some: readonly Entry[]): Name[] =>
    some.flatMap(({ rule }) => (rule.kind === "offer" && rule.currency) || []);
  const known = (names: readonly Name[]): Definition[] =>
    names.flatMap((name) => budgetNamed(name, page) ?? []);
  const others = currenciesOf(step.filter((each) => !isTitle(each)));
  const own = entry.rule.currency ?? others[0];
  // A currency that no rule gives may be a saved character's.
  if (own && !isBareUnit(own.label)) return budgetNamed(own, page) ?? page.scope.define(own, "number");
  if (own) {
    const isOfUnit = ({ label }: Name): boolean => nameId(label).endsWith(` ${nameId(own.label)}`);
    const funded = currenciesOf(before.filter(({ rule }) => rule.kind === "offer" && rule.funds));
    const [named] = known([...others.filter(isOfUnit), own, ...funded.filter(isOfUnit)]);
    return named ?? page.scope.define({ label: "Points" }, "number");
  }

  const isForMoney = isGear(kind.label) || kind.wares.some(({ price }) => isMoney(price?.coin ?? ""));
  const amounts = amountsOf(page).filter(({ label }) => isMoney(label) === isForMoney);
  const justSet = before
    .filter((each) => areTogether(each, entry) && each.bound !== entry.bound)
    .flatMap(({ rule }) => (rule.kind === "set" && rule.name && page.scope.find(rule.name)) || [])
    .find((each) => amounts.includes(each));
  const [only, other] = amounts.filter((each) => isForMoney || known(currenciesOf(all)).includes(each));
  return known(currenciesOf(step))[0] ?? justSet ?? (other ? undefined : only);
}

/** "Buy talents from your tree" and "Talents cost 5" are one offer, and an overview's "buy skills" is none. */
function joinHalves(all: readonly Offer[]): Offer[] {
  return all.filter((half, i) => {
    const { kind, lists, outside, price, when, budget } = half;
    // "With a Spark, buy rites like knacks" only adds its condition to a price that the step gives for rites.
    const isProviso = price === LIKE && when.length > 0;
    if (price && !isProviso) return true;
    const alike = all.filter((each) => each !== half && each.kind.id === kind.id && each.budget === budget);
    const priced = alike.filter(
      (each) => each.price && areTogether(each, half) && !(isProviso && each.when[0]),
    );
    for (const whole of priced) {
      whole.isRanked ||= half.isRanked && !hasPrices(kind.wares);
      whole.when = [...new Set([...whole.when, ...when])];
      if (!whole.lists && !whole.outside && !isTitle(half)) Object.assign(whole, { kind, lists, outside });
    }
    const saysItAgain = (each: Offer): boolean =>
      areTogether(each, half)
        ? isTitle(half) || (each.kind === kind && all.indexOf(each) > i)
        : !!each.price || half.bound.part.kind === "intro";
    return priced.length === 0 && (!!lists || when.length > 0 || !alike.some(saysItAgain));
  });
}

/** A point buys a rank where points are simply shared out, and nothing in the step may say otherwise. */
function isOneForOne({ kind, budget, rule, bound, isRanked }: Offer, bounds: readonly Bound[]): boolean {
  const step = bounds.filter(({ part }) => part === bound.part);
  const [id, [word = ""]] = [nameId(budget.label), nameId(kind.label).split(" ")];
  const isOwnPoints =
    /\b(?:point|rank|dot)$/.test(id) && (rule.form === "ranked" || isBareUnit(id) || id.includes(word));
  const isLimited = entriesOf(step, "limit").some((each) => each.rule.measure !== "count");
  const isInDoubt = step.some(
    ({ reading, unit }) => reading !== "rule" && unit.role === "body" && speaksOfPrices(unit.text.plain),
  );
  return isOwnPoints && !isInDoubt && (!!isRanked || isLimited || !id.endsWith("point"));
}

/** The offer before this one whose price it goes by, if that is clear. Only a plain sum can be added to. */
function modelOf(offer: Offer, before: readonly Offer[]): Offer | undefined {
  const { like } = offer.rule;
  const isMeant = (each: Offer): boolean =>
    like ? nameId(like.label).endsWith(each.kind.id) && !each.outside : areTogether(each, offer);
  const [model, other] = before.filter(isMeant).reverse();
  const isTorn = like && model && other && areTogether(other, model) && !isSame(other.price, model.price);
  const isSum =
    !isIncome(model?.price) && freeScoreOf(model?.price) === undefined && !hasFraction(model?.price);
  return !isTorn && (offer.price === LIKE || isSum) ? model : undefined;
}

/** Settles what an offer costs. Gives the reason if that cannot be told. */
function settlePrice(
  offer: Offer,
  before: readonly Offer[],
  bounds: readonly Bound[],
  page: Page,
): string | undefined {
  const { kind, bound, rule } = offer;
  if (rule.price && partsOf(rule.price).includes(LIKE)) {
    const model = modelOf(offer, before);
    if (!model) return "It is not clear which price this goes by.";
    offer.price = withParts(rule.price, (part) => part === LIKE && model.price);
    offer.isRanked ||= model.isRanked;
  }
  if (!offer.price && BURDEN.test(kind.id))
    return `It does not say whether ${kind.label} cost points or give them.`;
  offer.price ??= LISTED;
  if (!partsOf(offer.price).includes(LISTED) || hasPrices(kind.wares)) return undefined;

  const tables = costTablesFor(kind, bound.part, page);
  const [only, other] =
    tables.map((all) => all.filter(({ costs }) => costs.size > 0)).find((all) => all[0]) ?? [];
  if (only && !other) offer.table = only;
  else if (!rule.price && tables.flat().length === 0 && isOneForOne(offer, bounds)) offer.price = number(1);
  else return `It is not clear what ${kind.label} cost.`;
  offer.isRanked = true;
  return undefined;
}

/** Whether a price list says that some pay another price. */
const hasDiscounts = ({ note, blocks }: Passage): boolean =>
  /\b(?:(?:half|double) (?:the )?(?:price|cost)|discounts?)\b/i.test(
    note.text.slice(blocks[0]?.start, blocks.at(-1)?.end).replace(/^.*\b(?:sell|sold|resale).*$/gim, ""),
  );

function offersIn(entry: Entry<OfferRule>, all: readonly Entry[], page: Page): Offer[] {
  const { source = [], price, ordered } = entry.rule;
  return source.flatMap((selection) => {
    const { kind } = selection;
    const budget = budgetFor(entry, kind, all, page);
    if (!budget) leaveUndone(entry, "It does not say what these are paid with.");
    if (budget && ordered && !kind.wares.some(({ requires }) => requires))
      leaveUndone(entry, `The list of ${kind.label} does not say which come first.`, budget);
    if (budget && kind.passages.some(hasDiscounts))
      leaveUndone(entry, `The list of ${kind.label} gives some buyers another price.`, budget);
    return budget ? { ...entry, ...selection, budget, price, terms: {}, limits: [] } : [];
  });
}

/** Takes the offers out of their sentences. One that cannot be priced is left to the player. */
export function offersOf(bounds: readonly Bound[], page: Page): Offer[] {
  const [all, entries] = [entriesOf(bounds), entriesOf(bounds, "offer")];
  const settled: Offer[] = [];
  for (const offer of joinHalves(entries.flatMap((entry) => offersIn(entry, all, page)))) {
    // "Other skills" are those outside the list that was spoken of before.
    if (offer.outside)
      offer.lists ??= settled.findLast(({ kind, lists }) => kind === offer.kind && lists)?.lists;
    offer.outside &&= !!offer.lists;
    const fault = settlePrice(offer, settled, bounds, page);
    if (fault) leaveUndone(offer, fault, offer.budget);
    else settled.push(offer);
  }
  for (const entry of entries) {
    const { goods, funds, currency, fault } = entry.rule;
    const budget = currency && budgetNamed(currency, page);
    const isSpent = settled.some((each) => each.budget === budget || areTogether(each, entry));
    if (fault) leaveUndone(entry, fault, budget);
    if (!goods && !funds && !isSpent) leaveUndone(entry, "Nothing was found to spend it on.", budget);
    remove(entry);
  }
  return settled;
}
