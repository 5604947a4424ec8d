// The kinds of goods that a page sells, and which of them a sentence means.
import { cached } from "../../data/cached.ts";
import type { Item } from "../../data/model.ts";
import type { Ware as Listed } from "../../data/price-lists.ts";
import { capitalized, nameId, sameName } from "../../notes/names.ts";
import { plainText } from "../../notes/text.ts";
import type { Page, Setting } from "../bind/model.ts";
import { nameIn } from "../bind/readings.ts";
import { GEAR } from "../grammar/grants.ts";
import { isScoreWord } from "../grammar/names.ts";
import type { Name } from "../model.ts";
import { type Definition, Scope } from "../scope.ts";
import { valueId } from "../value-names.ts";
import { findWares, isGear, listOf, type Owner, ownerNamed, type WareList } from "./lists.ts";
import type { Goods } from "./model.ts";

export interface Ware extends Listed {
  /** The result whose own priced list it is in. */
  readonly tree?: Item;
  /** The number that it is, if it has ranks. */
  value?: Definition;
  status?: Listed["status"];
}

/** Wares that are bought alike. */
export interface Kind extends Omit<WareList, "wares"> {
  readonly id: string;
  readonly label: string;
  /** A `single` is one number, and `results` are more of what the character has one of. */
  readonly type: "scores" | "single" | "results" | "listed";
  readonly wares: Ware[];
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
  readonly further?: boolean;
}

/** What each of an owner's results lists of a kind. One whose list was not found is left out. */
export interface Lists {
  readonly owner: Owner;
  readonly byResult: ReadonlyMap<Item, readonly Ware[]>;
  /** What their notes call the list: "Class Skills". */
  readonly field: string;
}

/** What binding has learnt about the goods of a page, by its scope. */
export const goodsIn = cached((_: Scope) => ({
  /** The kinds that some sentence offers, and what those sentences say that they are paid with. */
  sold: new Set<Kind>(),
  currencies: new Array<Name>(),
  kinds: new Map<string, Kind>(),
  lists: new Map<string, Selection>(),
}));

/** The numbers that its wares have been made. */
export const valuesOf = (kind: Kind): Definition[] => kind.wares.flatMap(({ value }) => value ?? []);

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
  const { passages = [], spans = [] } = found;
  const wares = new Map<string, Ware>();
  for (const each of found.wares ?? []) {
    const id = nameId(each.label);
    if (!wares.has(id) || each.status === "banned") wares.set(id, { ...each });
  }
  const title = type === "single" ? capitalized(label) : plural(label);
  return { passages, spans, id: nameId(label), label: title, type, wares: [...wares.values()], owner };
}

const waresNamed = (names: readonly Name[], path: string): Ware[] =>
  names.map(({ label, link }) => ({ label, link, path, cells: [] }));

/** The page's scores of this name, or the wares that are listed under it. */
function listedKind(label: string, from: Name | undefined, setting: Setting): Kind | undefined {
  const { scope, note } = setting.page;
  const { kinds } = goodsIn(scope);
  const group =
    scope.groups.find(({ name }) => sameName(name.label, label)) ??
    (from ? undefined : scope.group({ label }));
  const key = nameId(group?.name.label ?? label);
  const sourceKey = `${key} from ${from?.label}`;
  const known = kinds.get(from ? sourceKey : key);
  if (known) return known;

  const found = findWares(label, from, setting);
  const areScores =
    isScoreWord({ label }) && found?.wares.every((each) => !each.price && nameIn(plainText(each.label)));
  const kind =
    group && (areScores || (!found && !from))
      ? kindOf(group.name.label, "scores", { ...found, wares: waresNamed(group.members, note.path) })
      : found && kindOf(label, areScores ? "scores" : "listed", found);
  if (kind) kinds.set(sourceKey, kind).set(key, kinds.get(key) ?? kind);
  return kind;
}

const scoreName = (ware: Ware): Name => nameIn(plainText(ware.label)) ?? ware;

/** The numbers that a kind's wares already are, where they are known by name alone. */
export const scoresOf = (kind: Kind, { scope }: Page): Definition[] =>
  /scores|single/.test(kind.type) ? kind.wares.flatMap((each) => scope.find(scoreName(each)) ?? []) : [];

/** Whether two kinds are one, or have a score in common. */
export const overlap = (a: Kind, b: Kind, page: Page): boolean =>
  a.id === b.id || scoresOf(a, page).some((score) => scoresOf(b, page).includes(score));

/** Each result's list of the kind. What only they list joins the kind. */
function listsOf(owner: Owner, label: string, setting: Setting): Selection | undefined {
  const { page } = setting;
  const { kinds, lists } = goodsIn(page.scope);
  const key = `${nameId(label)} of ${owner.id}`;
  if (lists.has(key)) return lists.get(key);

  const all = owner.items.flatMap((item) => listOf(item, label, owner, page) ?? []);
  const every = all.flatMap(({ wares }) => wares);
  if (every.length === 0) return undefined;
  const areTrees = every.some(({ price }) => price);
  const kind = (areTrees ? undefined : listedKind(label, undefined, setting)) ?? kindOf(label, "listed", {});
  const byId = new Map(kind.wares.map((ware) => [nameId(ware.label), ware]));
  const stocked = (each: Listed, tree?: Item): Ware => {
    const known = byId.get(nameId(each.label));
    const ware = known && known.tree === tree ? known : { ...each, tree };
    if (ware !== known) kind.wares.push(ware);
    byId.set(nameId(each.label), ware);
    return ware;
  };
  const byResult = new Map(
    all.map(({ of, wares }) => [of, wares.map((each) => stocked(each, areTrees ? of : undefined))]),
  );
  lists.set(key, { kind, lists: { owner, byResult, field: all.find(({ field }) => field)?.field ?? label } });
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

/** More of what the character has one of, or of what lists some goods. */
function results(name: Name, page: Page): Selection | undefined {
  const { kinds, lists } = goodsIn(page.scope);
  const owner = ownerNamed(name, page);
  const isOne = owner?.isPicked && !isPlural(page.scope.find(name)?.label ?? "");
  if (!owner || (!isOne && ![...lists.values()].some((each) => each.lists?.owner.id === owner.id)))
    return undefined;
  const kind = kinds.get(owner.id) ?? kindOf(name.label, "results", { wares: owner.items }, owner);
  kinds.set(owner.id, kind);
  return { kind };
}

/** One number of the page, or a bonus that it has no other rule for. */
function single(name: Name, { scope, note }: Page): Selection | undefined {
  const { kinds } = goodsIn(scope);
  const known = scope.find(name) ?? scope.find({ label: `${name.label} bonus` });
  const { label } = known ?? name;
  // "Skill" finds Skill points, which are not what is bought.
  const isMeant = !isPlural(label) || known?.group || known?.shelf || / points$/i.test(name.label);
  if (known ? known.kind !== "number" || !isMeant : !/bonus$/i.test(label)) return undefined;
  const key = `single ${nameId(label)}`;
  const wares = waresNamed([{ label: capitalized(label) }], note.path);
  const kind = kinds.get(key) ?? kindOf(label, "single", { wares });
  kinds.set(key, kind);
  return { kind, isRanked: true };
}

/** What some goods are on this page. */
export function select(goods: Goods, from: Name | undefined, setting: Setting): Selection | undefined {
  const { name, of, outside, further } = goods;
  const more = further && results(name, setting.page);
  if (more) return more;
  const known = setting.page.scope.find(name);
  const isOne = known?.kind === "number" && (known.group ?? known.shelf ?? !isPlural(known.label));
  if (isOne && !isScoreWord(name)) return single(name, setting.page);
  const source = from ?? (name.link && name);
  for (let label = name.label.replace(OPENING, ""), isRanked = false; ; isRanked = true) {
    const own = owned(label, goods, setting);
    if (own) return { ...own, isRanked, further };
    const kind = of ? undefined : listedKind(label, source, setting);
    if (kind && !kind.wares.every(({ tree }) => tree)) return { kind, outside, isRanked, further };
    if (!COUNTED.test(label)) return (source ?? of) ? undefined : single(name, setting.page);
    label = label.replace(COUNTED, "");
  }
}

/** Makes each ware of a kind a number. One whose name is taken by something else has its kind's name added. */
export function defineRanks({ type, label: shelf, wares }: Kind, { scope }: Page): void {
  const fresh = wares.filter(({ value, status }) => !value && status !== "banned");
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
  const isTaken = own && (own.kind === "number" || own.kind === "flag" || !sameName(own.label, label));
  const name = /^(?:things|anything)$/i.test(label) ? GEAR.label : label;
  return scope.define({ label: isTaken ? `${label} bought` : name }, "list");
}
