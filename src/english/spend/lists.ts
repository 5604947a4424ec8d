// Where the wares of a kind are listed: behind a link, in the step, under the kind's name, or in a result's notes.
import { priceIn } from "../../data/coins.ts";
import type { Item, Passage } from "../../data/model.ts";
import { isTableOf, type Ware } from "../../data/price-lists.ts";
import { amendmentsIn, hasPrices, waresIn, waresOf, waresOnLine } from "../../data/wares.ts";
import { cached, cachedByText } from "../../notes/cached.ts";
import type { Block, Span } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { aliasesIn } from "../../notes/properties.ts";
import { linksIn } from "../../notes/text.ts";
import { numberOfWord } from "../../notes/words/common.ts";
import type { Page, Setting } from "../bind/model.ts";
import { gridsIn } from "../lookup/facts.ts";
import { factAbout, passageOf } from "../lookup/results.ts";
import { findListings, passageAt, passagesNamed } from "../lookup/search.ts";
import type { Name } from "../model.ts";

/** A price list, or a plain list of what has one price. */
export interface WareList {
  readonly wares: readonly Ware[];
  /** Where it is written, which may also give its coins and its starting score. */
  readonly passages: readonly Passage[];
  /** Its tables and lists within the step, which are not rules. */
  readonly spans: readonly Span[];
}

const GEAR_WORDS = /\b(?:equipment|gear|item|good|supply|kit|possession|thing|anything)$/;
const GEAR_TITLES = ["equipment", "gear", "items", "marketplace", "market", "price list", "shop"];

/** Whether a kind is simply whatever money buys. */
export const isGear = (label: string): boolean => GEAR_WORDS.test(nameId(label));

const MAX_OFFERS = 30;
// "10 × new rank", "1 per 4 ranks", "as listed". Not a ware's own price, such as "2 per rank".
const RULE_OF_PRICE = /\b(?:ranks?|ratings?|listed|per (?:\+|point|\d))/i;

/** Whether a table's rows are offers, and no wares: "Raise an ability | 10 × the new rank". */
export function isTableOfOffers(block: Block): boolean {
  const [header, ...rows] =
    block.kind === "grid" ? block.rows.map(({ cells }) => cells.map(({ plain }) => plain)) : [];
  return (
    rows.length <= MAX_OFFERS &&
    /\b(?:cost|price)/i.test(header?.[1] ?? "") &&
    (/^(?:purchases?|advance(?:ment)?s?|improvements?)$/i.test(header?.[0] ?? "") ||
      rows.some(([, cost = ""]) => RULE_OF_PRICE.test(cost) && !priceIn(cost)))
  );
}

const RULE_WORD = /\b(?:costs?|pay|buy|spend|raise|increase|purchase|per|each|may|max|your?)\b/i;

/** The step's tables that are headed by the kind, or the list or table that this sentence leads to. */
function inStep(kind: string, { page: { note }, part, unit, taken }: Setting): WareList | undefined {
  const headed = gridsIn(part.outline?.blocks ?? []).filter((grid) => isTableOf(grid, kind));
  const { units } = part.content;
  const led = units.slice(units.indexOf(unit)).find(({ next }) => next);
  const isLedTo =
    led === unit ||
    (!led?.parent && !unit.parent && unit.role !== "title" && led?.line === unit.line) ||
    isGear(kind);
  const near = headed.length > 0 ? headed : led?.next && isLedTo && !taken.has(led.next) ? [led.next] : [];
  const blocks = near.filter((block) => !isTableOfOffers(block));
  const wares = waresIn({ note, blocks }, kind);
  // "Among the six guilds:" does not lead to a list of three.
  const words = nameId(unit.text.plain).split(" ");
  const said = numberOfWord(words[words.indexOf(nameId(kind)) - 1] ?? "") ?? 0;
  const isCounted = said < 3 || words[words.indexOf(nameId(kind)) - 2] !== "the" || said === wares.length;
  const isList = wares.length > 1 && isCounted && !wares.some(({ label }) => RULE_WORD.test(label));
  return isList ? { wares, passages: [{ note, blocks }], spans: blocks } : undefined;
}

function* passagesFor(kind: string, from: Name | undefined, setting: Setting): Generator<readonly Passage[]> {
  const { page, part, unit } = setting;
  const { notebook, note } = page;
  if (from?.link) {
    const linked = passageAt(notebook, from.link, note.path);
    if (linked) yield [linked];
    // A link that leads nowhere is not made good by something else of the same name.
    if (linked || !from.link.markdown) return;
  }
  const isElsewhere = ({ note: { path }, blocks }: Passage): boolean =>
    path !== note.path || !blocks.some(({ start, end }) => start <= unit.start && unit.start < end);
  const tablesIn = ({ blocks }: Pick<Passage, "blocks">): Block[] =>
    blocks.filter((each) => isTableOf(each, kind));
  const titles = from ? [from.label] : isGear(kind) ? [kind, ...GEAR_TITLES] : [kind];
  for (const isNearOnly of [true, false]) {
    for (const title of titles)
      for (const batch of passagesNamed(notebook, note, title, isNearOnly)) yield batch.filter(isElsewhere);
    if (from || !isNearOnly) continue;
    const links = part.content.units.flatMap(({ text }) => linksIn(text));
    const linked = links.flatMap((link) => passageAt(notebook, link, note.path) ?? []);
    yield isGear(kind) ? linked : linked.map((passage) => ({ ...passage, blocks: tablesIn(passage) }));
    yield [{ note, blocks: tablesIn(note) }];
  }
}

const waresByKind = cached((_: readonly Block[], passage: Passage) =>
  cachedByText((kind) => waresOf(passage, kind)),
);

function listed(kind: string, from: Name | undefined, setting: Setting): WareList | undefined {
  const fits = (wares: readonly Ware[]): boolean => (isGear(kind) ? hasPrices(wares) : wares.length > 0);
  const own = from ? undefined : inStep(kind, setting);
  if (own && fits(own.wares)) return own;
  for (const batch of passagesFor(kind, from, setting)) {
    const found = batch
      .map((passage) => ({ passage, wares: waresByKind(passage.blocks, passage)(isGear(kind) ? "" : kind) }))
      .filter(({ wares }) => fits(wares));
    const [wares, passages] = [found.flatMap((each) => each.wares), found.map(({ passage }) => passage)];
    if (wares.length > 0) return { wares, passages, spans: [] };
  }
  return undefined;
}

/** The wares of a kind, with what the page adds to them or leaves out. */
export function findWares(kind: string, from: Name | undefined, setting: Setting): WareList | undefined {
  const amendments = amendmentsIn(setting.page.note, kind);
  const isWhole = amendments.some(({ status }) => status === "available");
  const found = listed(kind, from, setting);
  if (!found && !isWhole) return undefined;
  const usual = found && (!isWhole || hasPrices(found.wares)) ? found.wares : [];
  return { passages: [], spans: [], ...found, wares: [...usual, ...amendments] };
}

/** A value such as Class, with every result that it can have. */
export interface Owner {
  readonly label: string;
  /** Where its results are listed, which is the same under each of its names. */
  readonly id: string;
  /** The ids of its names: a note's aliases may say that a career is a class. */
  readonly names: readonly string[];
  readonly items: readonly Item[];
  /** Whether this procedure picks it. If not, a saved character has it. */
  readonly isPicked: boolean;
}

/** Each result's note is read, so a longer list than this is no owner. */
const MAX_RESULTS = 200;

/** The owner that a name such as "career" stands for. */
export function ownerNamed(name: Name, { notebook, note, scope }: Page): Owner | undefined {
  const named = scope.find(name);
  if (named?.kind === "number") return undefined;
  const found = named?.listing ? { listings: [named.listing] } : findListings(notebook, note, name.label);
  const [listing, other] = found.listings;
  if (!listing || other || found.elsewhere || listing.items.length > MAX_RESULTS) return undefined;
  const { path, line } = listing.place;
  const picked = scope.definitions.find(
    (each) => each.kind === "entry" && each.listing?.place.path === path && each.listing.place.line === line,
  );
  const home = notebook.note(path);
  const titles = [home.name, ...aliasesIn(home.properties)].map(nameId);
  const own = [name.label, picked?.label ?? name.label].map(nameId);
  return {
    label: name.label,
    id: `${path}:${line}`,
    names: own.some((id) => titles.includes(id)) ? [...own, ...titles] : own,
    items: listing.items,
    isPicked: !!picked,
  };
}

/** The wares of one kind that a result lists, and the field that holds them. Nothing, if its notes have no such list. */
export function listOf(
  of: Item,
  kind: string,
  owner: Owner,
  page: Page,
): { of: Item; wares: Ware[]; field?: string } | undefined {
  const passage = passageOf(of, page);
  const blocks = gridsIn(passage?.blocks ?? []).filter((grid) => isTableOf(grid, kind));
  const tabled = passage && blocks.length > 0 ? waresIn({ note: passage.note, blocks }, kind) : undefined;
  const labels = hasPrices(tabled ?? []) ? [] : [kind, `${kind} tree`, `${kind} list`];
  const fact = labels.map((label) => factAbout(of, { label }, owner, page)).find(Boolean);
  const wares = fact?.text
    ? waresOnLine(fact.text, fact.path)
    : fact?.passage
      ? waresIn(fact.passage, kind)
      : tabled;
  return wares && { of, wares, field: fact?.title };
}
