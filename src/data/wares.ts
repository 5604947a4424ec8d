// The wares that a passage lists, in tables, lists or lines, under what its captions say of them.
import { cached, indexBy } from "../notes/cached.ts";
import type { Block, List, Text } from "../notes/model.ts";
import { nameId, sameName } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { sections } from "../notes/sections.ts";
import { linesOf, plainText, sliceText } from "../notes/text.ts";
import { contentsOf } from "./contents.ts";
import { isNothing } from "./item.ts";
import { MAX_LABEL_WORDS, splitLabel, splitList, wordCount } from "./lines.ts";
import type { Item, Passage } from "./model.ts";
import { hasColumn, type Ware, wareOfLine, waresOfGrid } from "./price-lists.ts";

export const hasPrices = (wares: Iterable<Ware>): boolean => [...wares].some(({ price }) => price);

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

/** Reads the wares of one kind out of a passage. */
class Reader {
  readonly wares: Ware[] = [];

  constructor(
    private readonly path: string,
    private readonly kind: string,
  ) {}

  private under(caption: string, outer: Context): Context {
    const isAbout = outer.isAbout || namesKind(caption, this.kind);
    const [status] = (isAbout && STATUSES.find(([, pattern]) => pattern.test(caption))) || [];
    if (status === "other") return { isWanted: false, isAbout };
    return status
      ? { isWanted: true, isAbout, status, group: outer.group }
      : { ...outer, isAbout, group: isShort(caption) && !caption.endsWith(".") ? caption : outer.group };
  }

  private add(all: readonly Ware[], { isWanted, status }: Context): void {
    for (const each of isWanted ? all : [])
      if (each.price || isShort(each.label)) this.wares.push({ ...each, status });
  }

  /** "Combat skills: Brawl, Melee", or names with commas between them. False for any other line. */
  private commaLine(line: Text, outer: Context): boolean {
    const [lead, words] = /^([^:,]{1,80})(?::| (?:are|include):?) /.exec(line.plain) ?? [];
    const caption = words ?? splitLabel(line)?.label.plain;
    const context = caption === undefined ? outer : this.under(caption, outer);
    const isCaption = !!lead && (context.status !== outer.status || namesKind(caption ?? "", this.kind));
    const parts = splitList(sliceText(line, lead?.length ?? 0)).map((part) =>
      wareOfLine(part, this.path, lead ? context.group : outer.group),
    );
    const areNames = parts.every(
      (item) =>
        isShort(item.label) &&
        !item.detail &&
        ((isCaption && lead.includes(":")) || /^\p{Lu}/u.test(item.label)),
    );
    // "Grit for Endure, and Wit for Notice" pairs things, and lists none.
    const isList =
      areNames &&
      !parts.every((item) => item.label.includes(" for ")) &&
      !line.plain.endsWith(":") &&
      (isCaption || (parts.length > 1 && !!outer.status) || (parts.length > 2 && !lead));
    if (isList) this.add(parts, lead ? context : outer);
    return isList;
  }

  private list({ items }: List, context: Context, parent?: Ware): void {
    for (const {
      blocks: [first, ...rest],
    } of items) {
      if (first?.kind !== "paragraph") continue;
      const own = wareOfLine(first.text, this.path, context.group);
      const inner = rest.filter((block) => block.kind === "list");
      if (!own.price && inner.length > 0 && !own.detail) {
        this.blocks(rest, this.under(own.label, context));
      } else if (own.price || !this.commaLine(first.text, context)) {
        // A priced item under another is the next in its tree.
        if (own.price || !parent) this.add([{ ...own, requires: own.requires ?? parent?.label }], context);
        for (const branch of own.price ? inner : []) this.list(branch, context, own);
      }
    }
  }

  blocks(all: readonly Block[], outer: Context): void {
    const headed: { depth: number; context: Context }[] = [];
    let captioned: Context | undefined;
    for (const block of all) {
      while (block.kind === "heading" && (headed.at(-1)?.depth ?? 0) >= block.depth) headed.pop();
      const above = headed.at(-1)?.context ?? outer;
      const context = captioned ?? above;
      captioned = undefined;
      if (block.kind === "heading") {
        const { plain } = block.text;
        headed.push({
          depth: block.depth,
          context: LATER.test(plain) ? { isWanted: false, isAbout: false } : this.under(plain, above),
        });
      } else if (block.kind === "grid") {
        if (context.isWanted) this.add(waresOfGrid(block, this.path, this.kind, context.group), context);
      } else if (block.kind === "list") this.list(block, context);
      else if (block.kind === "quote") this.blocks(block.blocks, context);
      else if (block.kind === "paragraph") {
        for (const line of linesOf(block.text)) {
          const isCaption: boolean =
            !this.commaLine(line, captioned ?? context) && (line.plain.endsWith(":") || isShort(line.plain));
          captioned = isCaption ? this.under(line.plain.replace(/:$/, ""), above) : undefined;
        }
      }
    }
  }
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
const coinOf = cached(({ text }: Passage["note"]): string | undefined => {
  const coins = [...text.replace(/[*_]/g, "").matchAll(PRICES_IN)].map(([, coin = ""]) => coin.toLowerCase());
  return [...new Set(coins)].join(" or ") || undefined;
});

/** Everything in a passage that is about `kind`. Where some have prices, the lines that have none are not wares. */
export function waresIn({ note, blocks }: Passage, kind: string): Ware[] {
  const reader = new Reader(note.path, kind);
  reader.blocks(blocks, { isWanted: true, isAbout: true });
  const shapes = new Set(reader.wares.filter(({ price }) => price).map(shapeOf));
  const own = reader.wares.filter((each) => shapes.size === 0 || each.status || shapes.has(shapeOf(each)));
  return toldApart(own).map((each) =>
    each.price && !each.price.coin ? { ...each, price: { ...each.price, coin: coinOf(note) } } : each,
  );
}

/** What a page says is available, added or left out, under captions that name `kind`. */
export function amendmentsIn({ note, blocks }: Passage, kind: string): Ware[] {
  const reader = new Reader(note.path, kind);
  reader.blocks(blocks, { isWanted: false, isAbout: false });
  return reader.wares;
}

/** The wares on one line: "Athletics, Brawl and Ride". */
export const waresOnLine = (text: Text, path: string): Ware[] =>
  splitList(text).flatMap((part) => (isNothing(part) ? [] : [wareOfLine(part, path)]));

/** Whether a block is a table with a column of this kind. */
export const isTableOf = (block: Block, kind: string): boolean =>
  block.kind === "grid" && hasColumn(block, kind);

/** Of a passage that lists several kinds, the tables or the section of this one. */
function narrowed(passage: Passage, kind: string): Passage {
  const { note, blocks } = passage;
  const own = blocks.filter((block) => isTableOf(block, kind));
  if (own.length > 0)
    return own.length < blocks.filter((block) => block.kind === "grid").length
      ? { note, blocks: own }
      : passage;
  const section = sections(note).find(
    ({ heading }) => heading && blocks.includes(heading) && nameId(heading.text.plain) === nameId(kind),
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
  const others = (ware.allCells ?? []).filter(
    ({ column }) => !Object.keys(own).some((name) => sameName(name, column)),
  );
  return {
    ...ware,
    allCells: [
      ...others,
      ...Object.entries(own).map(([column, words]) => ({ column, text: plainText(words) })),
    ],
  };
}

/** The wares that are on sale in a passage, as records, perhaps all under one `group`. */
export function recordsOfWares(
  passage: Passage,
  kind: string,
  group: string | undefined,
  notebook: Notebook,
): Item[] {
  const { note, blocks } = passage;
  return notebook.remember(
    `wares ${note.path} ${blocks[0]?.start} ${blocks.length} ${kind} under ${group}`,
    () =>
      waresOf(passage, kind).flatMap((ware) =>
        ware.status === "banned" ? [] : withFields({ ...ware, group: group ?? ware.group }),
      ),
  );
}
