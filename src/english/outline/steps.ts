import { boldLength, splitLabel } from "../../data/lines.ts";
import type { Block, Extent, Heading, List, Note, Span, Text } from "../../notes/model.ts";
import { findSection, linksOf, type Section } from "../../notes/sections.ts";
import { linksIn, sliceText } from "../../notes/text.ts";
import { tablesOn } from "../../tables/find.ts";
import type { Table } from "../../tables/model.ts";
import { sectionsTitled } from "../lookup/search.ts";
import { firstLevelOfSeveral, layOut } from "./layout.ts";
import { sentencesOf } from "./sentences.ts";
import { blocksUnder, hasOtherSteps, isAboutPlay, isCatalogue, isFirstLevel, isForLater } from "./timing.ts";

/** `intro` comes before the steps. A `numbered` step is never passed over, where a `headed` one may be all text. */
type Kind = "intro" | "numbered" | "headed";

/** A step before its sentences are read. Its span is in the note's text. */
export interface StepOutline extends Span {
  readonly line: number;
  readonly number?: number;
  readonly kind: Kind;
  readonly title: string;
  /** Its heading without the number, which may be an instruction. */
  readonly heading?: Text;
  readonly blocks: readonly Block[];
  /** The sections that an overview's step leads to. */
  readonly details: readonly Section[];
}

// "Step 3: Gear", "3. Gear", "Step three - Gear", "3) Gear". Not "3d6" or "1st Level".
const STEP_NUMBER =
  /^(?:step\s+(\d+|[a-z]+(?=\s*[:.–—-]|$))\s*[:.)–—-]?|(\d+)(?:\s*[–-]\s*\d+(?=[.:)]))?\s*[:.)–—-](?!\d)|[IVX]+\.(?= ))\s*/i;

/** A step that runs from `head` to the end of its blocks. */
export function stepOf(kind: Kind, title: string, blocks: readonly Block[], head?: Extent): StepOutline {
  const { start = 0, line = 1, end = 0 } = head ?? blocks[0] ?? {};
  return { start, line, end: blocks.at(-1)?.end ?? end, kind, title, blocks, details: [] };
}

/** What comes before the steps. In a note of several chapters, the earlier chapters are outside the steps. */
function intro(all: readonly Block[], first: Block | undefined): StepOutline[] {
  const before = all.slice(0, first && all.indexOf(first));
  const [, ...chapters] = before.filter((block) => block.kind === "heading" && block.depth === 1);
  const blocks = before.filter(({ start }) => start >= (chapters.at(-1)?.start ?? 0));
  return blocks.some(({ kind }) => kind !== "heading") ? [stepOf("intro", "Before you begin", blocks)] : [];
}

/** A step for each of `starts`, each running up to the next, or to a heading that is not below it. */
function headedSteps(blocks: readonly Block[], starts: readonly Heading[], kind: Kind): StepOutline[] {
  const under = new Map(starts.map((heading) => [heading, [] as Block[]]));
  let open: Heading | undefined;
  for (const block of blocks) {
    if (block.kind === "heading" && (under.has(block) || block.depth <= (open?.depth ?? 0))) open = block;
    else if (open) under.get(open)?.push(block);
  }
  return [...under].map(([head, own], i) => {
    const [prefix = "", first, second] = STEP_NUMBER.exec(head.text.plain) ?? [];
    const heading = sliceText(head.text, prefix.length);
    const number = Number(first ?? second) || i + 1;
    return { ...stepOf(kind, heading.plain || prefix, own, head), number, heading };
  });
}

/** A line such as "**Step 2: Gear**" as the heading that it stands for. */
function asHeading(block: Block): Block[] {
  const [prefix] = (block.kind === "paragraph" && STEP_NUMBER.exec(block.text.plain)) || [];
  if (block.kind !== "paragraph" || !prefix || !(boldLength(block.text) || /^step/i.test(prefix)))
    return [block];
  const { text } = block;
  const cut = Math.max(boldLength(text), prefix.length);
  const rest: Block[] = cut < text.plain.length ? [{ ...block, text: sliceText(text, cut) }] : [];
  return [{ ...block, kind: "heading", depth: 7, text: sliceText(text, 0, cut) }, ...rest];
}

const MAX_TITLE_WORDS = 6;

function titleOf([first]: readonly Block[]): string {
  if (first?.kind !== "paragraph") return "";
  const { text } = first;
  const title =
    text.plain.slice(0, boldLength(text)) || (splitLabel(text)?.label ?? sentencesOf(text)[0])?.plain;
  const words = (title ?? "").replace(/[\s:.]{1,9}$/, "").split(" ");
  return words.length > MAX_TITLE_WORDS ? `${words.slice(0, MAX_TITLE_WORDS).join(" ")}…` : words.join(" ");
}

/** The steps of `first` and of the lists that go on with its numbers. What follows an item belongs to it. */
function listedSteps(blocks: readonly Block[], first: List): StepOutline[] {
  const from = first.items[0]?.number ?? 1;
  const steps: { item: Extent; blocks: Block[] }[] = [];
  let open: Block[] | undefined;
  for (const block of blocks.slice(blocks.indexOf(first))) {
    if (block.kind === "list" && (block === first || block.items[0]?.number === from + steps.length))
      for (const item of block.items) steps.push({ item, blocks: (open = [...item.blocks]) });
    else if (block.kind === "heading" || block.kind === "divider") open = undefined;
    else open?.push(block);
  }
  return steps.map(({ item, blocks: own }, i) => {
    const divider = own.findIndex(({ kind }) => kind === "divider");
    const kept = divider < 0 ? own : own.slice(0, divider);
    return { ...stepOf("numbered", titleOf(kept), kept, item), number: from + i };
  });
}

/** The sections of the same note that an overview's step links to or is titled after. */
function detailsOf(note: Note, step: StepOutline): Section[] {
  const linked = linksOf(step.blocks.filter(({ kind }) => kind === "paragraph"))
    .filter(({ target }) => !target || target === note.name)
    .flatMap(({ heading }) => (heading && findSection(note, heading)) || []);
  return [...new Set([...linked, ...sectionsTitled(note, step.title)])].filter(
    ({ heading }) => heading && heading.start >= step.end && !isForLater(heading.text.plain),
  );
}

/** Each block goes to the first step that names its section most narrowly, so that it runs once. */
function withDetails(note: Note, steps: readonly StepOutline[]): StepOutline[] {
  const wanted = steps.map((step) => detailsOf(note, step));
  const named = [...new Set(wanted.flat())];
  const holds = (outer: Section, { heading }: Section): boolean =>
    !!heading && outer.blocks.includes(heading);
  // A part that is nothing but a table or list stays with the section whose sentences roll it.
  const isData = ({ blocks }: Section): boolean =>
    blocks[0]?.kind === "grid" || !blocks.some(({ kind }) => kind === "paragraph");
  const apart = named.filter((section) => !isData(section) || !named.some((outer) => holds(outer, section)));
  const left = new Set(apart);
  const withoutInner = (section: Section): Section => {
    const inner = apart.filter((other) => holds(section, other));
    const taken = new Set(inner.flatMap(({ heading, blocks }) => [heading, ...blocks]));
    return { ...section, blocks: section.blocks.filter((block) => !taken.has(block)) };
  };
  const details = wanted.map((own) => own.filter((section) => left.delete(section)).map(withoutInner));
  return steps.map((step, i) => ({ ...step, details: details[i] ?? [] }));
}

// "Starting Money", "Hit Points", "Finishing Touches".
export const ABOUT_THE_SHEET =
  /\b(?:starting|choosing|derived|secondary|finishing|final|hit (?:points|protection)|hp|health|money|wealth|armou?r class|defen[cs]e|inventory|carrying|movement|speed|languages?|alignment|age)\b/i;

/** The steps, with a step of no number for each section between them, and for each after them that is about the sheet. */
function withOtherSections(steps: StepOutline[], blocks: Block[], headings: Heading[]): StepOutline[] {
  const details = steps.flatMap((step) => step.details);
  const taken = [...steps, ...details].flatMap((each) => each.blocks);
  const used = new Set(
    [...steps, ...taken, ...details.map(({ heading }) => heading)].map((each) => each?.start),
  );
  const [first = 0, last = 0] = [steps[0]?.start, steps.at(-1)?.start];
  const free = headings.filter(({ start }) => start > first && !used.has(start));
  // A section under another, such as a class's "Hit Points", is about that one alone.
  const outer = free
    .filter((heading) => !free.some((other) => other.start < heading.start && other.depth < heading.depth))
    .filter(({ start, text }) => start < last || ABOUT_THE_SHEET.test(text.plain));
  const unused = blocks.filter(({ start }) => !used.has(start));
  const others = headedSteps(unused, outer, "headed").map((step) => ({ ...step, number: undefined }));
  return [...steps, ...others].sort((a, b) => a.start - b.start);
}

const INSTRUCTION =
  /\b(?:roll|choose|pick|select|determine|generate|record|note|write|assign|add|name|start|begin|calculate|spend|buy|your|you)\b|^(?:gain|lose|regain|reduce|restore)\b|\dd\d|[=+]/i;

/** Whether a block is a numbered list that is no table, and at least one in `share` of its items gives an order. */
function isStepList(note: Note, block: Block, share: number): block is List {
  if (block.kind !== "list" || !block.ordered) return false;
  const isAllOfIt = ({ shape, line, endLine }: Table): boolean =>
    shape !== "prose" && line === block.line && endLine >= block.endLine;
  if (tablesOn(note, block).some(isAllOfIt)) return false;
  const firsts = block.items.map(({ blocks: [first] }) => first?.kind === "paragraph" && first.text);
  // "Follow these steps: 1. [[Scores]] 2. [[Gear]]"
  const isIndex =
    /\bsteps\b/i.test(note.text.slice(Math.max(0, block.start - 200), block.start)) &&
    firsts.every((text) => text && linksIn(text).length > 0);
  const orders = firsts.filter((text) => text && INSTRUCTION.test(text.plain));
  return isIndex || orders.length * share >= firsts.length;
}

/** The steps of a note or section, whichever way its author set them out. */
export function outline(note: Note, written: readonly Block[]): StepOutline[] {
  const blocks = layOut(written, true).flatMap(asHeading);
  // Laying out makes new blocks, so they are known by where they start.
  const startsUnder = (test: Parameters<typeof blocksUnder>[1]): Set<number> =>
    new Set([...blocksUnder({ note, blocks: written }, test)].map(({ start }) => start));
  const later = startsUnder(
    ({ text, start }, own) =>
      isForLater(text.plain) || isAboutPlay(text.plain, note.text.slice(start, own.at(-1)?.end)),
  );
  const isOneOfSeveral = (chapter: Heading): boolean =>
    written.some((each) => each !== chapter && each.kind === "heading" && each.depth <= chapter.depth);
  const isAside = ({ text: { plain } }: Heading): boolean =>
    !STEP_NUMBER.test(plain) && hasOtherSteps(plain, note.name);
  const asides = startsUnder((each) => isAside(each) && isOneOfSeveral(each));
  const headings = blocks
    .filter((block) => block.kind === "heading")
    .filter(({ start, text }) => !later.has(start) || (STEP_NUMBER.test(text.plain) && !asides.has(start)));

  // "1. Sleep" in a chapter on spells is an entry. Under a whole page's title, it is a step.
  const entries = startsUnder((each) => isCatalogue(each.text.plain) && isOneOfSeveral(each));
  // A heading that says "Step" is one at any depth, and in any chapter.
  const saysStep = ({ text }: Heading): boolean => /^step/i.test(text.plain);
  const numbered = headings.filter(
    (each) => STEP_NUMBER.test(each.text.plain) && (!entries.has(each.start) || saysStep(each)),
  );
  const top = Math.min(...numbered.map(({ depth }) => depth));
  const starts = numbered.filter((each) => each.depth === top || saysStep(each));
  const around = (first: Block | undefined, steps: StepOutline[]): StepOutline[] => [
    ...intro(blocks, first),
    ...withOtherSections(steps, blocks, headings),
  ];
  if (numbered.length > 1) return around(starts[0], headedSteps(blocks, starts, "numbered"));

  // With no sections to be the steps, a list needs less to show for it.
  const lists = blocks
    .filter((block) => isStepList(note, block, headings.length > 1 ? 3 : 6))
    .filter(({ start }) => !later.has(start))
    .filter(({ items }, i) => i === 0 || (items[0]?.number ?? 1) <= 1);
  const headingOver = (list: List): Heading | undefined =>
    headings.findLast(({ start }) => start < list.start);
  const level = firstLevelOfSeveral(headings);
  // A list under one of many headings is a detail of a step, if the sections before it roll dice.
  const isDetail = (list: List): boolean =>
    /\broll\b.*\dd\d|\bd\d/i.test(
      note.text.slice(level[0]?.start ?? list.start, headingOver(list)?.start ?? 0),
    );
  const list =
    lists.find((each) => isFirstLevel(headingOver(each)?.text.plain ?? "")) ??
    lists.find((each) => lists.length === 1 && !isDetail(each));
  if (list) return around(lists[0], withDetails(note, listedSteps(blocks, list)));
  if (level.length > 0) return [...intro(blocks, level[0]), ...headedSteps(blocks, level, "headed")];
  return [{ ...stepOf("headed", headings[0]?.text.plain ?? note.name, blocks), number: 1 }];
}
