// The wares that a passage lists, in tables, lists or lines, under what its captions say of them.
import { cached, cachedByText, indexBy } from "../notes/cached.ts";
import type { Block, List, Note, Text } from "../notes/model.ts";
import { nameId, sameName } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { sections } from "../notes/sections.ts";
import { linesOf, plainText, sliceText } from "../notes/text.ts";
import { contentsOf } from "./contents.ts";
import { isNothing } from "./item.ts";
import { MAX_LABEL_WORDS, splitList, wordCount } from "./lines.ts";
import type { Item, Passage } from "./model.ts";
import { isTableOf, type Ware, wareOfLine, waresOfGrid } from "./price-lists.ts";

export const hasPrices = (wares: readonly Ware[]): boolean => wares.some(({ price }) => price);

const STATUSES: readonly (readonly [Ware["status"] | "other", RegExp])[] = [
  [
    "banned",
    /\b(?:unavailable|banned|removed|forbidden|excluded|disallowed|unused|prohibited|(?:not|cannot|can['’]t|never) (?:\w+ )?(?:available|allowed|used|bought|taken|in use))\b|n't available/i,
  ],
  ["other", /\b(?:uses|updated|changed|revised|notes?|examples?)\b/i],
  ["added", /\b(?:added|new|additional|additions|extra)\b/i],
  ["available", /\b(?:available|allowed|permitted|in use|kept|used)\b/i],
];
// A heading over what a new character cannot buy.
const LATER =
  /\b(?:level (?:[2-9]|\d\d)|(?:2nd|3rd|\d+th)[ -]level|advancement|downtime|optional|variant|examples?)\b/i;

interface Context {
  readonly path: string;
  readonly kind: string;
  /** Whether what is listed here is of the kind that is sought. */
  readonly isWanted: boolean;
  /** Whether a caption above names the kind, so that "Unavailable" alone is about it. */
  readonly isAbout: boolean;
  readonly status?: Ware["status"];
  readonly group?: string;
}

const namesKind = (caption: string, kind: string): boolean =>
  ` ${nameId(caption)} `.includes(` ${nameId(kind)} `);
const isShort = (text: string): boolean => wordCount(text.replace(/\(.*\)/, "").trim()) <= MAX_LABEL_WORDS;

function under(caption: string, outer: Context): Context {
  const isAbout = outer.isAbout || namesKind(caption, outer.kind);
  const [status] = (isAbout && STATUSES.find(([, pattern]) => pattern.test(caption))) || [];
  if (status === "other") return { path: outer.path, kind: outer.kind, isWanted: false, isAbout };
  if (status) return { ...outer, isWanted: true, isAbout, status };
  return { ...outer, isAbout, group: isShort(caption) && !caption.endsWith(".") ? caption : outer.group };
}

const kept = (all: readonly Ware[], { isWanted, status }: Context): Ware[] =>
  all.flatMap((each) => (isWanted && (each.price ?? isShort(each.label)) ? { ...each, status } : []));

/** "Combat skills: Brawl, Melee", or names with commas between them. Nothing for any other line. */
function inCommaLine(line: Text, outer: Context): Ware[] | undefined {
  const [lead, caption] = /^([^:,]{1,80})(?::| (?:are|include):?) /.exec(line.plain) ?? [];
  const context = caption ? under(caption, outer) : outer;
  const isCaption = !!caption && (context.status !== outer.status || namesKind(caption, outer.kind));
  if (line.plain.endsWith(":") || (lead && !isCaption && !outer.status)) return undefined;
  const written = splitList(sliceText(line, lead?.length ?? 0));
  if (!isCaption && written.length < (outer.status ? 2 : 3)) return undefined;
  const isName = ({ label, detail }: Ware): boolean =>
    isShort(label) && !detail && ((isCaption && !!lead?.includes(":")) || /^\p{Lu}/u.test(label));
  const parts: Ware[] = [];
  for (const part of written) {
    const ware = wareOfLine(part, outer.path, context.group);
    if (!isName(ware)) return undefined;
    parts.push(ware);
  }
  // "Grit for Endure, and Wit for Notice" pairs things, and lists none.
  return parts.every(({ label }) => label.includes(" for ")) ? undefined : kept(parts, context);
}

/** A priced item under another, its `parent`, is the next in that one's tree. */
function inList({ items }: List, context: Context, parent?: Ware): Ware[] {
  return items.flatMap(({ blocks: [first, ...rest] }) => {
    if (first?.kind !== "paragraph") return [];
    const own = wareOfLine(first.text, context.path, context.group);
    const inner = rest.filter((block) => block.kind === "list");
    const alone = kept([{ ...own, requires: own.requires ?? parent?.label }], context);
    if (own.price) return [...alone, ...inner.flatMap((branch) => inList(branch, context, own))];
    if (inner.length > 0 && !own.detail) return inBlocks(rest, under(own.label, context));
    return inCommaLine(first.text, context) ?? (parent ? [] : alone);
  });
}

function inBlocks(all: readonly Block[], outer: Context): Ware[] {
  const { path, kind } = outer;
  const headed: { depth: number; context: Context }[] = [];
  let captioned: Context | undefined;
  return all.flatMap((block) => {
    while (block.kind === "heading" && (headed.at(-1)?.depth ?? 0) >= block.depth) headed.pop();
    const above = headed.at(-1)?.context ?? outer;
    const context = captioned ?? above;
    captioned = undefined;
    if (block.kind === "list") return inList(block, context);
    if (block.kind === "quote") return inBlocks(block.blocks, context);
    if (block.kind === "grid" && context.isWanted)
      return kept(waresOfGrid(block, path, kind, context.group), context);
    if (block.kind === "heading") {
      const later = LATER.test(block.text.plain) && { path, kind, isWanted: false, isAbout: false };
      headed.push({ depth: block.depth, context: later || under(block.text.plain, above) });
    }
    return (block.kind === "paragraph" ? linesOf(block.text) : []).flatMap((line) => {
      const wares = inCommaLine(line, captioned ?? context);
      const isCaption = !wares && (line.plain.endsWith(":") || isShort(line.plain));
      captioned = isCaption ? under(line.plain.replace(/:$/, ""), above) : undefined;
      return wares ?? [];
    });
  });
}

/** What the rows of one table share. */
const shapeOf = ({ group, cells }: Item): string => `${group} ${cells.map(({ column }) => column).join()}`;

/** Wares of one name and different prices each take the heading or cell that sets them apart. */
function toldApart(all: readonly Ware[]): Ware[] {
  const namesakes = indexBy(all, ({ label, price }) => (price ? [nameId(label)] : []));
  const marksOf = ({ group, cells }: Ware): (string | undefined)[] => [
    group,
    ...cells.map(({ text }) => text.plain),
  ];
  return all.map((each) => {
    const { label, price } = each;
    const other = namesakes.get(nameId(label))?.find((rival) => rival.price?.amount !== price?.amount);
    if (!price || !other) return each;
    const mark = marksOf(each).find((own, i) => own && own !== marksOf(other)[i] && isShort(own));
    return { ...each, label: `${label} (${mark ?? `costing ${price.amount}`})`, meantFor: mark };
  });
}

// "All prices are in gold pieces", "Costs are given in sp."
const PRICES_IN =
  /\b(?:prices|costs) (?:below |here )?(?:are )?(?:all )?(?:given |listed |shown )?in (\p{L}+(?: (?:pieces|coins|pennies|points))?)/giu;

/** The coin that a note's bare prices are in. No rate leads from "gold or silver" to a budget. */
const coinOf = cached(({ text }: Note): string | undefined => {
  const coins = [...text.replace(/[*_]/g, "").matchAll(PRICES_IN)].map(([, coin = ""]) => coin.toLowerCase());
  return [...new Set(coins)].join(" or ") || undefined;
});

/** Everything in a passage that is about `kind`. Where some have prices, the lines that have none are not wares. */
export function waresIn({ note, blocks }: Passage, kind: string): Ware[] {
  const all = inBlocks(blocks, { path: note.path, kind, isWanted: true, isAbout: true });
  const shapes = new Set(all.filter(({ price }) => price).map(shapeOf));
  const own = all.filter((each) => shapes.size === 0 || each.status || shapes.has(shapeOf(each)));
  return toldApart(own).map((each) =>
    each.price && !each.price.coin ? { ...each, price: { ...each.price, coin: coinOf(note) } } : each,
  );
}

/** What a page says is available, added or left out, under captions that name `kind`. */
export const amendmentsIn = (note: Note, kind: string): readonly Ware[] => amendmentsByKind(note)(kind);

const amendmentsByKind = cached(({ path, blocks }: Note) =>
  cachedByText((kind) => inBlocks(blocks, { path, kind, isWanted: false, isAbout: false })),
);

/** The wares on one line: "Athletics, Brawl and Ride". */
export const waresOnLine = (text: Text, path: string): Ware[] =>
  splitList(text).flatMap((part) => (isNothing(part) ? [] : [wareOfLine(part, path)]));

/** Of a passage that lists several kinds, the tables or the section of this one. */
function narrowed(passage: Passage, kind: string): Passage {
  const { note, blocks } = passage;
  const own = blocks.filter((block) => isTableOf(block, kind));
  const isEvery = own.length === blocks.filter((block) => block.kind === "grid").length;
  if (own.length > 0) return isEvery ? passage : { note, blocks: own };
  const section = sections(note).find(
    ({ heading }) => heading && blocks.includes(heading) && sameName(heading.text.plain, kind),
  );
  return section ? { note, blocks: section.blocks } : passage;
}

/** A note's or section's wares, or those of one `kind`. With no prices, they may be its headings. */
export function waresOf(whole: Passage, kind = ""): Ware[] {
  const passage = kind ? narrowed(whole, kind) : whole;
  const all = waresIn(passage, kind);
  if (hasPrices(all) || all.some(({ status }) => status)) return all;
  const { blocks, sections: parts } = contentsOf(passage);
  // "Combat Skills" and "Common" divide a list, where "Swim" and "Climb" are its entries.
  const divides = ({ label }: Item): boolean =>
    namesKind(label, kind) || /^(?:common|rare|basic|advanced|general|other)\b/i.test(label);
  const hasOwn = blocks.some((block) => block.kind === "list" || block.kind === "grid");
  if (parts.length > 1 && !hasOwn && !parts.some(divides)) return [...parts];
  const tabled = all.filter(({ allCells }) => allCells);
  const isTheTable = passage.blocks.some((block) => isTableOf(block, kind));
  return isTheTable || tabled.length === all.length ? tabled : all.filter(({ allCells }) => !allCells);
}

/** A ware as a record that has a Price, a Requires and a Max Rank, however its list gives them. */
export function withFields(ware: Ware): Item {
  const { price, requires = "None", maxRank = 1_000 } = ware;
  const own = {
    Price: price ? `${price.amount} ${price.coin ?? ""}` : "—",
    Requires: requires,
    "Max Rank": String(maxRank),
  };
  const cells = Object.entries(own).map(([column, words]) => ({ column, text: plainText(words) }));
  const others = ware.allCells?.filter((cell) => !cells.some(({ column }) => sameName(column, cell.column)));
  return { ...ware, allCells: [...(others ?? []), ...cells] };
}

/** The wares that are on sale in a passage, as records, perhaps all under one `group`. */
export function recordsOfWares(
  passage: Passage,
  kind: string,
  group: string | undefined,
  notebook: Notebook,
): Item[] {
  const { note, blocks } = passage;
  const key = `wares ${note.path} ${blocks[0]?.start} ${blocks.length} ${kind} under ${group}`;
  const onSale = (): Ware[] => waresOf(passage, kind).filter(({ status }) => status !== "banned");
  return notebook.remember(key, () =>
    onSale().map((ware) => withFields({ ...ware, group: group ?? ware.group })),
  );
}
