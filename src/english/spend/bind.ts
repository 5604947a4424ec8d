// A spending rule on its page. One that is about nothing on sale is refused, so that another reading can be tried.
import { isBareUnit, isCurrency, isMoney, sameCoin } from "../../data/coins.ts";
import { hasPrices } from "../../data/wares.ts";
import { number } from "../../language/formula.ts";
import { nameId, sameName } from "../../notes/names.ts";
import { type Page, refuse, type Setting } from "../bind/model.ts";
import { setTo } from "../formula.ts";
import type { Name, Rule } from "../model.ts";
import { openerOf } from "../outline/units.ts";
import { allowanceOf, budgetNamed, declareAllowance } from "./budget.ts";
import { BUYING, givesTerms } from "./doubts.ts";
import {
  defineRanks,
  goodsIn,
  isPlural,
  type Kind,
  listFor,
  overlap,
  scoresOf,
  select,
  type Selection,
  valuesOf,
} from "./goods.ts";
import { isGear } from "./lists.ts";
import { type Goods, isIncome, isSpending, type LimitRule, type OfferRule, type SpendRule } from "./model.ts";

const SCORES: Name = { label: "Scores" };

/** The offers of the step so far. */
const offersBefore = ({ before }: Setting): OfferRule[] =>
  before.map(({ rule }) => rule).filter((rule) => rule.kind === "offer");

/** What each of the goods is, and the name of the first that is nothing. */
function selectAll(
  all: readonly Goods[],
  setting: Setting,
  from?: Name,
): { source: Selection[]; unknown?: Name } {
  const found = all.map((goods) => select(goods, from, setting));
  for (const span of found.flatMap((each) => each?.kind.spans ?? [])) setting.taken.add(span);
  return { source: found.filter((each) => !!each), unknown: all[found.indexOf(undefined)]?.name };
}

/** The value that a sentence's funds are kept in. "1000cr" in a step about crowns is Crowns. */
function fundsName(currency: Name, { goods = [], source = [] }: OfferRule, { page, part }: Setting): Name {
  const { label } = currency;
  if (isBareUnit(label)) {
    const [only, other] = new Set(
      source.length < goods.length
        ? goods.map(({ name }) => name.label)
        : source.map(({ kind }) => scoresOf(kind, page)[0]?.group?.name.label ?? kind.label),
    );
    const units = label.toLowerCase().replace(/s?$/, "s");
    const kind = only?.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
    return { label: kind && !other ? `Unspent ${kind} ${units}` : units };
  }
  const words = part.content.units.flatMap(({ text }) => text.plain.match(/\p{L}{4,}/gu) ?? []);
  const spelled = label.length < 4 ? words.find((word) => sameCoin(word, label)) : undefined;
  const own = spelled ?? (label.length < 3 ? label.toUpperCase() : label);
  return { ...currency, label: budgetNamed(currency, page)?.label ?? own };
}

/** Whether an offer is plainly about buying. "Hit Points: 6 per level" and "Each race gives 2 points" are not. */
function isAboutBuying(rule: OfferRule, { page, part, unit, before }: Setting): boolean {
  const { price, currency, funds, goods, ordered, source = [] } = rule;
  const { sold, currencies } = goodsIn(page.scope);
  const money = currency?.label ?? "";
  const isSaid = BUYING.test(unit.text.plain);
  const isPicked = source.some(({ kind }) => {
    const picked = kind.type === "listed" ? page.scope.find(kind) : undefined;
    return picked?.kind === "entry" && !isPlural(picked.label) && !isGear(picked.label);
  });
  if (isPicked && (!price || isIncome(price))) return false;
  if (currency && !isCurrency(money) && !isSaid && !budgetNamed(currency, page)) return false;
  if (isIncome(price)) return sold.size > 0 && source.every(({ kind }) => kind.type === "listed");
  const next = !funds && !currency && !price && part.content.units.find(({ previous }) => previous === unit);
  if (isSaid || (next && givesTerms(next))) return true;
  if (funds && !goods) return currencies.some(({ label }) => sameCoin(label, money));
  const isInShop = BUYING.test(part.title) || before.some((each) => isSpending(each.rule));
  // "It" or "them" is what the rule before gave to spend.
  const last = before.at(-1)?.rule;
  const isPaid = isCurrency(money || (!price && last?.kind === "set" && last.name?.label) || "");
  return (
    (isInShop && !!(price ?? currency ?? ordered)) ||
    (isPaid && (!!funds || source.every(({ kind }) => kind.type !== "single")))
  );
}

/** The scores that the rule before this one named, or gave a start. */
function scoresJustNamed(setting: Setting): Pick<OfferRule, "goods" | "source"> | undefined {
  const last = setting.before.at(-1)?.rule;
  const group = last?.kind === "set" && last.name ? setting.page.scope.find(last.name)?.group : undefined;
  const { name } = (last?.kind === "group" ? last : group) ?? {};
  const scores = name && select({ name }, undefined, setting);
  return scores && { goods: [{ name }], source: [scores] };
}

/** What "them" or "each" is: the step's last goods, else the scores that were just named. */
function impliedGoods({ price }: OfferRule, setting: Setting): Pick<OfferRule, "goods" | "source"> {
  const { unit } = setting;
  const { goods = [], source } = offersBefore(setting).findLast((each) => each.goods) ?? {};
  const scores = !source && !price && scoresJustNamed(setting);
  if (scores) return scores;
  // Under a label of its own, as in "**Talents.** Each costs 5", it is not about the goods of the item before.
  const isOwn = ({ name }: Goods): boolean => nameId(openerOf(unit).text.plain).includes(nameId(name.label));
  const isClear = source && (!unit.isListed || !unit.previous || goods.some(isOwn));
  return isClear ? { goods, source } : refuse("It does not say what is bought.");
}

/** The offer with its goods found, after the rule that gives its funds. */
function placeOffer(written: OfferRule, setting: Setting): Rule[] {
  const { goods, from, funds, price, form, ordered } = written;
  const { source, unknown } = selectAll(goods ?? [], setting, from);
  // "Divide 10 points between Might, Speed and Wits" also says what the scores are.
  const { scope } = setting.page;
  const members = goods?.map(({ name }) => name) ?? [];
  const isNew = (name: Name): boolean => /^\p{Lu}/u.test(name.label) && !scope.find(name);
  if (unknown && funds && form === "ranked" && members.length > 2 && members.every(isNew) && !scope.group())
    return [
      { kind: "group", name: SCORES, members },
      ...placeOffer({ ...written, goods: [{ name: SCORES }] }, setting),
    ];
  const implied = !goods && (price ?? form ?? ordered) ? impliedGoods(written, setting) : {};
  const isRanked = ({ kind }: Selection): boolean =>
    kind.type === "scores" || (form === "ranked" && (!!price || !funds || !hasPrices(kind.wares)));
  const sold = (implied.source ?? source).map((each) => ({
    ...each,
    isRanked: each.isRanked || isRanked(each),
  }));
  // The page may well list the goods, without prices. The funds are the character's all the same.
  const fault =
    unknown &&
    `Rollbook found no prices for ${(from ?? unknown).label}. If this is a purchase, link to its price list.`;
  const rule = { ...written, ...implied, source: sold, fault };
  if (fault && !funds) refuse(fault);
  if (!isAboutBuying(rule, setting)) refuse("It is not clear that this is about buying.");
  if (!funds || !rule.currency) return [rule];
  const currency = fundsName(rule.currency, rule, setting);
  return [
    { ...setTo(currency, funds), terms: rule.onTop ? { onTop: true } : {} },
    { ...rule, currency },
  ];
}

function placeLimit(rule: LimitRule, sold: readonly Kind[], setting: Setting): Rule {
  const { goods } = rule;
  // The tokens have lost "during this step" and "at character creation".
  const { plain } = setting.unit.text;
  const isHere =
    (!goods || /\bthis step\b/i.test(plain)) && !/\bcreati|\bgeneration\b|\bbefore play\b/i.test(plain);
  const source = goods
    ? selectAll(sold.length > 0 ? goods : [], setting).source
    : (offersBefore(setting).findLast((each) => each.goods)?.source ??
      refuse("It does not say what it limits."));
  const isSold = ({ kind }: Selection): boolean => sold.some((other) => overlap(other, kind, setting.page));
  if (goods && source.filter(isSold).length < goods.length)
    refuse(`No step sells ${goods.map(({ name }) => name.label).join(" or ")}.`);
  return { ...rule, source, ...(isHere && { here: true }) };
}

function placeStart(goods: readonly Goods[], at: number, setting: Setting): Rule[] {
  const { page } = setting;
  const isOne = goods.some(({ name, of }) => of ?? page.scope.find(name)?.group);
  const { source } = selectAll(isOne ? [] : goods, setting);
  const isRanked = ({ kind, lists }: Selection): boolean =>
    !lists && (kind.type === "scores" || (kind.type === "listed" && goodsIn(page.scope).sold.has(kind)));
  if (source.filter(isRanked).length < goods.length) refuse("It is not clear which scores are meant.");
  for (const { kind } of source) defineRanks(kind, page);
  return source.flatMap(({ kind }) => valuesOf(kind)).map(({ label }) => setTo({ label }, number(at)));
}

/** A spending rule with what it is about. Funds and starting scores become plain values. */
export function placeSpend(rule: SpendRule, isForAll: boolean, setting: Setting): Rule[] {
  const offered = offersBefore(setting).flatMap(({ source = [] }) => source.map(({ kind }) => kind));
  const sold = [...goodsIn(setting.page.scope).sold, ...offered];
  const isSold = ({ label }: Name): boolean =>
    sold.some(({ wares }) => wares.some((ware) => sameName(ware.label, label)));
  if (rule.kind === "offer") return placeOffer(rule, setting);
  if (rule.kind === "limit") return [placeLimit(rule, sold, setting)];
  if (rule.kind === "start") return placeStart(rule.goods, rule.at, setting);
  if (rule.kind === "budget" && !allowanceOf(rule.currency, setting.page))
    refuse(`No table gives the ${rule.currency.label}.`);
  if (rule.kind === "perk" && sold.length === 0) refuse("Nothing on sale has such a list.");
  if (rule.kind === "ban" && !rule.names.every(isSold)) refuse("No step sells these.");
  if (rule.kind === "rate" && (sold.length === 0 || !isMoney(rule.text)))
    refuse("These are not known as coins.");
  if ((rule.kind === "ban" || rule.kind === "rate") && !isForAll) refuse("It is only for some buyers.");
  return [rule];
}

/** Adds what an offer sells to the scope, so that later sentences can speak of it. */
export function declareSpend(rule: SpendRule, page: Page): void {
  const { sold, currencies } = goodsIn(page.scope);
  if ("currency" in rule && rule.currency) declareAllowance(rule.currency, page);
  if (rule.kind !== "offer") return;
  if (rule.goods && rule.currency) currencies.push(rule.currency);
  for (const { kind, isRanked, further } of rule.source ?? []) {
    sold.add(kind);
    if (kind.type === "results" || isGear(kind.label) || (further && !isRanked)) continue;
    if (isRanked) defineRanks(kind, page);
    const list = !isRanked && (rule.price ?? hasPrices(kind.wares)) && listFor(kind, page);
    if (list) for (const ware of kind.wares) page.scope.addResult(ware, list);
  }
}
