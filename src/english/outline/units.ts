import type { Place } from "../../error.ts";
import { tablesStartingIn } from "../../data/contents.ts";
import { boldLength } from "../../data/lines.ts";
import type { Fault, Statement } from "../../language/parse.ts";
import { cached } from "../../notes/cached.ts";
import type { Block, Code, Grid, Heading, List, Note, Span, Text } from "../../notes/model.ts";
import { extentOfText, joinText, linesOf, sliceText, trimText } from "../../notes/text.ts";
import type { Table } from "../../tables/model.ts";
import { layOut } from "./layout.ts";
import { sentenceSpans } from "./sentences.ts";
import { isExample, isForLater } from "./timing.ts";

/** A sentence with its place in the page's structure. Its span is in the note's text. */
export interface Unit extends Span {
  readonly text: Text;
  /** The text without any table that runs through it. */
  readonly words: Text;
  readonly line: number;
  /** `title`: a heading. `aside`: never run. `block`: from a `rules` block, so it must be understood. */
  role: "title" | "body" | "aside" | "block";
  /** The tables in it. */
  readonly tables: readonly Table[];
  /** The sentence before it in its paragraph. */
  readonly previous?: Unit;
  /** The sentence that leads the list that it is in. */
  readonly parent?: Unit;
  /** It is in an item of a list within its step. */
  readonly isListed?: boolean;
  /** The sub-headings that it stands under, outermost first. */
  readonly headings: readonly Heading[];
  /** The line in bold, or the callout's title, that it stands under. */
  readonly caption?: Text;
  /** The list or table that comes straight after it. */
  next?: List | Grid;
  /** It stands for a table, and is not on the page. */
  readonly isImplied?: true;
  /** It is a statement of the language. */
  readonly statement?: Statement;
  /** Why its line in a `rules` block is none. */
  readonly unparsed?: Fault;
  /** The ruleset that it is in, if it is not on the page. */
  readonly path?: string;
  /** The sentence that it replaces, if it is from a `rules` block. */
  readonly standsFor?: Unit;
  /** The line of the `rules` block that replaces it. */
  replacedAt?: Place;
}

/** Whether a sentence is no more than its step's title. */
export const isTitle = ({ text }: Unit, title: string): boolean => text.plain.replace(/[.:]$/, "") === title;

/** The first sentence of a sentence's paragraph. */
export function openerOf(unit: Unit): Unit {
  let opener = unit;
  while (opener.previous) opener = opener.previous;
  return opener;
}

/** A step's content in page order. */
export interface Content {
  readonly units: Unit[];
  readonly tables: Table[];
  readonly blocks: Code[];
}

type Context = Pick<Unit, "role" | "parent" | "isListed" | "headings" | "caption">;

/** The first line of a paragraph, if it is short and all in bold. */
function boldLineOf(text: Text): Text | undefined {
  const [line = text] = linesOf(text);
  const bold = boldLength(line);
  return bold > 0 && bold >= line.plain.replace(/:$/, "").length && /^[^.]{1,40}$/.test(line.plain)
    ? line
    : undefined;
}

/** The index in `text.plain` of an offset in the note. */
function indexAt({ anchors, plain }: Text, offset: number): number {
  const at = anchors.findLastIndex((anchor) => anchor.offset <= offset);
  const anchor = anchors[at];
  return anchor ? Math.min(anchor.at + offset - anchor.offset, anchors[at + 1]?.at ?? plain.length) : 0;
}

type Cut = Pick<Unit, "text" | "words" | "start" | "end" | "line" | "tables">;

function cutUp(text: Text, tables: readonly Table[] = []): Cut[] {
  const runs = tables.map((table) => ({
    table,
    start: indexAt(text, table.start),
    end: indexAt(text, table.end),
  }));
  return sentenceSpans(text, runs).map((span) => {
    const own = runs.filter(({ start }) => start >= span.start && start < span.end);
    const ends = [span.start, ...own.map(({ end }) => end)];
    const parts = ends.map((from, i) => sliceText(text, from, own[i]?.start ?? span.end));
    const whole = trimText(sliceText(text, span.start, span.end));
    const { start, end, line } = extentOfText(whole);
    const words = own.length > 0 ? trimText(joinText(parts)) : whole;
    return { text: whole, words, start, end, line, tables: own.map(({ table }) => table) };
  });
}

/** A sentence keeps one `Text`, so that what is worked out from it is found again. */
const cutOnce = cached((text: Text) => cutUp(text));

/** The sentences of a text, which may have `tables` running through it. */
export function unitsOfText(text: Text, tables: readonly Table[], context: Context): Unit[] {
  const units: Unit[] = [];
  for (const cut of tables.length > 0 ? cutUp(text, tables) : cutOnce(text))
    units.push({ ...context, ...cut, previous: units.at(-1) });
  return units;
}

/** The random tables that start among the blocks. One in a cell belongs to its row. */
export const tablesIn = (note: Note, blocks: readonly Block[]): Table[] =>
  blocks.flatMap((block) =>
    tablesStartingIn(note, block).filter(({ shape }) => block.kind !== "grid" || shape !== "prose"),
  );

const OPTIONAL_RULE = /^(?:optional|variant|alternate|alternative) rules?\b[^.]*$/i;
const ASIDE_CALLOUT = /^(?:example|quote|cite|footnote)$/;
const opensAside = (text: string): boolean => isExample(text) || /^(?:optional|variant)\b/i.test(text);

/** The sentences, random tables and `rules` blocks among some blocks. */
export function contentOf(note: Note, blocks: readonly Block[], role: Unit["role"] = "body"): Content {
  const content: Content = { units: [], tables: [], blocks: [] };

  function walk(siblings: readonly Block[], outer: Context, before?: Unit): void {
    let context = outer;
    let last = before;
    // An example may go on in the next quotation.
    let isAside = false;
    for (const block of layOut(siblings)) {
      const tables = tablesIn(note, [block]);
      const isTable = tables.some(
        ({ shape, line, endLine }) => shape !== "prose" && line <= block.line + 2 && endLine >= block.endLine,
      );
      isAside &&= block.kind === "quote" && !block.callout;
      if (block.kind === "heading") {
        const headings = [...context.headings.filter(({ depth }) => depth < block.depth), block];
        const isLater = headings.some(({ text }) => isForLater(text.plain));
        context = { ...outer, headings, role: isLater ? "aside" : outer.role };
        last = undefined;
      } else if (block.kind === "code") {
        if (block.language === "rules") content.blocks.push(block);
      } else if (block.kind === "quote") {
        const [first] = block.blocks;
        const opening = first?.kind === "paragraph" ? first.text : undefined;
        isAside ||= ASIDE_CALLOUT.test(block.callout ?? "") || opensAside(opening?.plain ?? "");
        const caption = (block.callout && first?.line === block.line && opening) || context.caption;
        walk(block.blocks, { ...context, caption, role: isAside ? "aside" : context.role }, last);
      } else if (block.kind === "grid" || isTable) {
        if (context.role !== "aside") content.tables.push(...tables);
        if (last && block.kind === "grid" && tables.length === 0) last.next ??= block;
        last = undefined;
      } else if (block.kind === "list") {
        if (last) last.next ??= block;
        const role = last && !last.previous && OPTIONAL_RULE.test(last.text.plain) ? "aside" : context.role;
        for (const item of block.items)
          walk(item.blocks, { ...context, role, isListed: true, parent: last ?? context.parent });
      } else if (block.kind === "paragraph") {
        context = { ...context, caption: boldLineOf(block.text) ?? context.caption };
        const lead = last && !last.next ? last.text.plain : "";
        const parent = /^if\b.*:$/i.test(lead) ? last : context.parent;
        const role = /^(?:for )?example:$/i.test(lead) ? "aside" : context.role;
        const units = unitsOfText(block.text, tables, { ...context, parent, role });
        for (const unit of units) content.units.push(unit);
        if (context.role !== "aside") content.tables.push(...tables);
        last = units.at(-1) ?? last;
      }
    }
  }

  walk(blocks, { role, headings: [] });
  return content;
}
