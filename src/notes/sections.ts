import { cached, indexBy } from "./cached.ts";
import type { Block, Heading, Link, Note } from "./model.ts";
import { foldText } from "./names.ts";
import { linksIn } from "./text.ts";

export interface Section {
  /** Absent for what comes before the first heading. */
  readonly heading?: Heading;
  /** Up to the next heading of the same or a higher level, subsections included. */
  readonly blocks: readonly Block[];
}

/** The note's sections in page order: what precedes the first heading, if anything, then one for each heading. */
export const sections = cached((note: Note): Section[] => {
  const all: Section[] = [];
  let open: { heading?: Heading; blocks: Block[] }[] = [];
  for (const block of note.blocks) {
    if (block.kind === "heading") open = open.filter(({ heading }) => heading && heading.depth < block.depth);
    for (const section of open) section.blocks.push(block);
    if (block.kind !== "heading" && open.length > 0) continue;
    const section = block.kind === "heading" ? { heading: block, blocks: [] } : { blocks: [block] };
    open.push(section);
    all.push(section);
  }
  return all;
});

const byHeading = cached(
  (note: Note) => new Map<Block | undefined, Section>(sections(note).map((each) => [each.heading, each])),
);

/** The section that a block heads, if it is one of the note's own headings. */
export const sectionUnder = (block: Block, note: Note): Section | undefined =>
  block.kind === "heading" ? byHeading(note).get(block) : undefined;

type Spelling = (heading: string) => string;

// Each spelling is looser than the last: as written; without punctuation, which links and slugs drop or
// turn into dashes; without spaces and accents too.
const SPELLINGS: readonly Spelling[] = [
  foldText,
  (heading) =>
    foldText(heading)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim(),
  (heading) =>
    heading
      .toLowerCase()
      .normalize("NFD")
      .replace(/[^\p{L}\p{N}]+/gu, ""),
];

const spelled = cached((among: readonly Section[]) =>
  cached((spell: Spelling) => indexBy(among, ({ heading }) => [spell(heading?.text.plain ?? "")])),
);

function named(among: readonly Section[], name: string): readonly Section[] {
  for (const spell of SPELLINGS) {
    const found = spell(name) && spelled(among)(spell).get(spell(name));
    if (found) return found;
  }
  return [];
}

/** The section that a link's heading means: `Names`, `Elves#Names`, or a web slug such as `names-d100`. */
export function findSection(note: Note, heading: string): Section | undefined {
  const all = sections(note);
  const [whole] = named(all, heading);
  if (whole) return whole;

  const cut = heading.lastIndexOf("#");
  if (cut > 0) {
    const outer = new Set(findSection(note, heading.slice(0, cut))?.blocks);
    return named(all, heading.slice(cut + 1)).find(
      (section) => section.heading && outer.has(section.heading),
    );
  }
  // The slug of a heading's second use ends in "-1".
  const [, name, repeat] = /^(\S+)-([1-9]\d*)$/.exec(heading) ?? [];
  return name ? named(all, name)[Number(repeat)] : undefined;
}

/** The blocks and all that they hold, depth first. */
export function allBlocks(blocks: readonly Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.kind === "quote") return [block, ...allBlocks(block.blocks)];
    return block.kind === "list" ? [block, ...block.items.flatMap((item) => allBlocks(item.blocks))] : block;
  });
}

/** The links in the blocks' paragraphs and headings, and in those that they hold. */
export const linksOf = (blocks: readonly Block[]): Link[] =>
  allBlocks(blocks).flatMap((block) => ("text" in block ? linksIn(block.text) : []));

const blocksById = cached((note: Note) => indexBy(allBlocks(note.blocks), ({ id }) => [id?.toLowerCase()]));

/** The first block with this id, in any letter case. A list item's id gives its paragraph. */
export const findBlock = (note: Note, id: string): Block | undefined =>
  blocksById(note).get(id.toLowerCase())?.[0];

/** The blocks that a link to this note means, unless its heading or block is missing. */
export function blocksAt(note: Note, { heading, block }: Link): readonly Block[] | undefined {
  if (!block) return (heading ? findSection(note, heading) : note)?.blocks;
  const found = findBlock(note, block);
  return found && [found];
}
