// The kinds of goods that a page sells, and which of them a sentence means.
import { cached } from "../../data/cached.ts";
import type { Item } from "../../data/model.ts";
import type { Ware as Listed } from "../../data/price-lists.ts";
import { capitalized, nameId } from "../../notes/names.ts";
import { plainText } from "../../notes/text.ts";
import type { Page, Setting } from "../bind/model.ts";
import { nameIn } from "../bind/readings.ts";
import { GEAR } from "../grammar/grants.ts";
import { isScoreWord } from "../grammar/names.ts";
import type { Name } from "../model.ts";
import { type Definition, Scope, valueId } from "../scope.ts";
import { findWares, isGear, listedFact, listOf, type Owner, ownerNamed, type WareList } from "./lists.ts";
import type { Goods } from "./model.ts";

export interface Ware extends Listed {
  /** The result whose own priced list it is in. */
  readonly tree?: Item;
  /** The number that it is, if it has ranks. */
  value?: Definition;
}

/** Wares that are bought alike. */
export interface Kind extends Omit<WareList, "wares"> {
  readonly id: string;
  readonly label: string;
  /** A `single` is one number, and `results` are more of what the character has one of. */
  readonly type: "scores" | "single" | "results" | "listed";
  /** By id, and by tree where they have one. */
  readonly wares: Map<string, Ware>;
  /** Whose results they are. */
  readonly owner?: Owner;
}

/** The part of a kind that some goods are. */
export interface Selection {
  readonly kind: Kind;
  /** They are counted in ranks: "skill ranks", "save bonuses". */
  isRanked?: boolean;
  lists?: Lists;
  outside?: boolean;
}

/** Which of an owner's results list each ware. */
export interface Lists {
  readonly owner: Owner;
  readonly listers: ReadonlyMap<Ware, readonly Item[]>;
  /** What their notes call the list: "Class Skills". */
  readonly field: string;
  /** The results whose list was not found. */
  readonly missing: readonly Item[];
}

/** What binding has learnt about a page's goods. */
class Known {
  /** The kinds that some sentence offers. */
  readonly sold = new Set<Kind>();
  /** What those sentences say that they are paid with. */
  readonly currencies: Name[] = [];
  readonly kinds = new Map<string, Kind>();
  readonly lists = new Map<string, Selection>();
}

const knownIn = cached((_: Scope) => new Known());
export const goodsOf = ({ scope }: Page): Known => knownIn(scope);

const OPENING = /^(?:starting|initial|basic|base|more) (?=.)/i;
const COUNTED = / (?:rank|point|level|dot|increase|advance|improvement|rating|score|bonus|value)(?:e?s)?$/i;

export const isPlural = (label: string): boolean => /[^su]s$/i.test(label);

/** "Talents" for "talent". Gear has no plural. */
function plural(label: string): string {
  if (isPlural(label) || /(?:gear|equipment|armou?r|kit|magic|sorcery|thing)$/i.test(label))
    return capitalized(label);
  return capitalized(label.replace(/([^aeiou])y$/, "$1ie").replace(/(ss|us|x|ch|sh)$/, "$1e")) + "s";
}

function kindOf(label: string, type: Kind["type"], found: Partial<WareList>, owner?: Owner): Kind {
  const wares = new Map<string, Ware>();
  for (const each of found.wares ?? []) {
    const id = nameId(each.label);
    if (!wares.has(id) || each.status === "banned") wares.set(id, { ...each });
  }
  const title = type === "single" ? capitalized(label) : plural(label);
  return { passages: [], spans: [], ...found, id: nameId(label), label: title, type, wares, owner };
}

const waresNamed = (names: readonly Name[], path: string): Ware[] =>
  names.map(({ label, link }) => ({ label, link, path, cells: [] }));

function listedKind(label: string, from: Name | undefined, setting: Setting): Kind | undefined {
  const { page } = setting;
  const { kinds } = goodsOf(page);
  const isScores = isScoreWord({ label }) && !from;
  const group =
    page.scope.groups.find(({ name }) => nameId(name.label) === nameId(label)) ??
    (isScores ? page.scope.group({ label }) : undefined);
  const key = group ? nameId(group.name.label) : nameId(label);
  const sourceKey = `${key} from ${from?.label}`;
  const known = kinds.get(from ? sourceKey : key);
  if (known) return known;

  const found = findWares(label, from, setting);
  const names = found?.wares.map((item) => nameIn(plainText(item.label)));
  const areScores =
    isScoreWord({ label }) && names?.every(Boolean) && !found?.wares.some(({ price }) => price);
  const kind =
    group && (areScores || (!found && !from))
      ? kindOf(group.name.label, "scores", { ...found, wares: waresNamed(group.members, page.note.path) })
      : found && kindOf(label, areScores ? "scores" : "listed", found);
  if (kind) kinds.set(sourceKey, kind).set(key, kinds.get(key) ?? kind);
  return kind;
}

const scoreName = (ware: Ware): Name => nameIn(plainText(ware.label)) ?? ware;

/** The numbers that a kind's wares already are, where they are known by name alone. */
export const scoresOf = ({ type, wares }: Kind, { scope }: Page): Definition[] =>
  type === "scores" || type === "single"
    ? [...wares.values()].flatMap((item) => scope.find(scoreName(item)) ?? [])
    : [];

/** Whether two kinds are one, or have a score in common. */
export const overlap = (a: Kind, b: Kind, page: Page): boolean =>
  a.id === b.id || scoresOf(a, page).some((score) => scoresOf(b, page).includes(score));

/** Each result's list of the kind. What only they list joins the kind. */
function listsOf(owner: Owner, label: string, setting: Setting): Selection | undefined {
  const { page } = setting;
  const { kinds, lists } = goodsOf(page);
  const key = `${nameId(label)} of ${owner.id}`;
  const known = lists.get(key);
  if (known?.lists) return { ...known, lists: { ...known.lists, owner } };

  const all = owner.items.map((item) => ({ item, wares: listOf(item, label, owner, page) }));
  if (!all.some(({ wares }) => wares?.length)) return undefined;
  const areTrees = all.some(({ wares }) => wares?.some(({ price }) => price));
  const kind = (areTrees ? undefined : listedKind(label, undefined, setting)) ?? kindOf(label, "listed", {});
  const listers = new Map<Ware, Item[]>();
  for (const { item, wares } of all) {
    for (const each of wares ?? []) {
      const id = areTrees ? `${nameId(each.label)} in ${item.label}` : nameId(each.label);
      const ware = kind.wares.get(id) ?? { ...each, tree: areTrees ? item : undefined };
      kind.wares.set(id, ware);
      listers.set(ware, [...(listers.get(ware) ?? []), item]);
    }
  }
  const [field = label] = owner.items.flatMap((item) => listedFact(item, label, owner, page)?.title ?? []);
  const missing = all.flatMap(({ item, wares }) => (wares ? [] : [item]));
  lists.set(key, { kind, lists: { owner, listers, field, missing } });
  kinds.set(kind.id, kinds.get(kind.id) ?? kind);
  return lists.get(key);
}

/** "Career Skills" and "Non-Career Skills", or the `of` of "a talent from your Career Talent Tree". */
function owned(label: string, { of, outside }: Goods, setting: Setting): Selection | undefined {
  const [, negation, whole = label] = /^(non-?|cross-|out-of-)?(.+)$/i.exec(label) ?? [];
  const words = (of?.label.replace(/^(?:first|starting|chosen) /i, "") ?? whole).split(" ");
  const isSpare = (word: string): boolean =>
    /^(?:tree|list)$/.test(nameId(word)) || nameId(label).includes(nameId(word));
  for (let cut = words.length - (of ? 0 : 1); cut > 0; cut--) {
    const owner =
      (!of || words.slice(cut).every(isSpare)) &&
      ownerNamed({ label: words.slice(0, cut).join(" ") }, setting.page);
    // "Its class skills" names the owner twice.
    const own = label.split(" ").filter((word) => !owner || !owner.names.includes(nameId(word)));
    const found = owner && listsOf(owner, (of ? own : words.slice(cut)).join(" "), setting);
    if (found) return { ...found, outside: !!negation || outside };
  }
  return undefined;
}

function results({ name, further }: Goods, { page }: Setting): Selection | undefined {
  const { kinds, lists } = goodsOf(page);
  const owner = further && ownerNamed(name, page);
  if (!owner) return undefined;
  const isOne = owner.isPicked && !isPlural(page.scope.find(name)?.label ?? "");
  if (!isOne && ![...lists.values()].some((each) => each.lists?.owner.id === owner.id)) return undefined;
  const kind = kinds.get(owner.id) ?? kindOf(name.label, "results", { wares: owner.items }, owner);
  kinds.set(owner.id, kind);
  return { kind };
}

function single(name: Name, isByRank: boolean, { page }: Setting): Selection | undefined {
  const { kinds } = goodsOf(page);
  const bonus = name.label.replace(/bonuses$/i, "bonus");
  const known = page.scope.find(name) ?? page.scope.find({ label: `${name.label} bonus` });
  const isBonus = /bonus$/i.test(name.label);
  // "Skill" finds Skill points, which are not what is bought.
  const isOther =
    known?.kind !== "number" ||
    (isPlural(known.label) && !known.group && !known.shelf && !/ points$/i.test(name.label));
  if (known ? isOther : !isBonus && !(isByRank && !isPlural(name.label))) return undefined;
  const label = known?.label ?? (isBonus ? bonus : `${name.label} bonus`);
  const key = `single ${nameId(label)}`;
  const kind =
    kinds.get(key) ??
    kindOf(label, "single", { wares: waresNamed([{ label: capitalized(label) }], page.note.path) });
  kinds.set(key, kind);
  return { kind, isRanked: true };
}

/**
 * What some goods are on this page. `isByRank`: the sentence raises them by name, so that one with no list is a
 * bonus of its own.
 */
export function select(
  goods: Goods,
  from: Name | undefined,
  isByRank: boolean,
  setting: Setting,
): Selection | undefined {
  const more = results(goods, setting);
  if (more) return more;
  const known = setting.page.scope.find(goods.name);
  if (
    known?.kind === "number" &&
    (known.group ?? known.shelf ?? !isPlural(known.label)) &&
    !isScoreWord(goods.name)
  )
    return single(goods.name, isByRank, setting);
  const source = from ?? (goods.name.link && goods.name);
  for (let label = goods.name.label.replace(OPENING, ""), isRanked = false; ; isRanked = true) {
    const own = owned(label, goods, setting);
    const kind = own || goods.of ? undefined : listedKind(label, source, setting);
    const isTrees = kind && [...kind.wares.values()].every(({ tree }) => tree);
    const found = own ?? (kind && !isTrees && { kind, outside: goods.outside });
    if (found) return { ...found, isRanked };
    if (!COUNTED.test(label)) return source || goods.of ? undefined : single(goods.name, isByRank, setting);
    label = label.replace(COUNTED, "");
  }
}

/** Makes each ware of a kind a number. One whose name is taken by something else has its kind's name added. */
export function defineRanks({ type, label: shelf, wares }: Kind, { scope }: Page): void {
  const fresh = [...wares.values()].filter(({ value, status }) => !value && status !== "banned");
  if (type === "scores" && fresh.length > 0) {
    scope.defineGroup({ label: shelf }, fresh.map(scoreName));
    for (const ware of fresh) ware.value = scope.define(scoreName(ware), "number");
    return;
  }
  // `scope.define` would take "Run" for a short form of Runecraft.
  const known = new Map(scope.definitions.map((each) => [valueId(each.label), each]));
  for (const ware of fresh) {
    const namesake = known.get(valueId(ware.label));
    const isSame =
      namesake?.kind === "number" &&
      (type === "single" || (!namesake.group && (namesake.shelf ?? shelf) === shelf));
    const label = namesake ? `${ware.label} ${shelf.toLowerCase().replace(/s$/, "")}` : ware.label;
    ware.value = isSame ? namesake : new Scope().define({ label, link: ware.link }, "number");
    if (type !== "single") ware.value.shelf = shelf;
    scope.alias(ware.value.label, ware.value);
  }
}

/** The list that bought things of a kind go into. */
export function listFor({ type, label }: Kind, { scope }: Page): Definition {
  if (type === "results") return scope.define({ label: `Additional ${label.toLowerCase()}` }, "list");
  const own = scope.find({ label });
  const gear = isGear(label) && own?.kind !== "list" ? scope.find(GEAR) : undefined;
  if (gear?.kind === "list") return gear;
  const isTaken =
    own && (own.kind === "number" || own.kind === "flag" || nameId(own.label) !== nameId(label));
  const name = /^(?:things|anything)$/i.test(label) ? GEAR.label : label;
  return scope.define({ label: isTaken ? `${label} bought` : name }, "list");
}
