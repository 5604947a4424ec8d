// Records that have no heading or bullet: only a name in bold, or a callout's title.
import type { Block, Note, Text } from "../notes/model.ts";
import { linesOf, sliceTrimmed } from "../notes/text.ts";
import { openingOf } from "./contents.ts";
import { valueItem } from "./item.ts";
import { isStressed, labelsIn, MAX_LABEL_WORDS, wordCount } from "./lines.ts";
import type { Item, Passage } from "./model.ts";

/** Whether a record is called by a few words, and not by a sentence. */
export const isName = ({ label }: Item): boolean =>
  wordCount(label.replace(/\s?\([^()]*\)/g, "")) <= MAX_LABEL_WORDS && !/[.!?]\s/.test(label);

/** Each name in bold on a line of its own, with the labelled lines under it. Unless two open alike, such names are captions. */
export function statBlocksIn(paragraphs: readonly Extract<Block, { text: Text }>[], note: Note): Item[] {
  const found = paragraphs.flatMap((block, at) => {
    const [name, second] = linesOf(block.text);
    const body = second ? block : paragraphs[at + 1];
    if (!name || !body || !isStressed(name) || name.plain.endsWith(":")) return [];
    const [first] = labelsIn(second ?? body.text);
    const item = valueItem(name, note.path, { passage: { note, blocks: [body] } });
    return first ? [{ item, opening: first.label.plain }] : [];
  });
  const areAlike = new Set(found.map(({ opening }) => opening)).size < found.length;
  return areAlike ? found.map(({ item }) => item) : [];
}

/** Entries that are told in prose: each callout with a title, and each name in bold on a line of its own. */
export function entriesIn({ note, blocks }: Passage): Item[] {
  const entry = (name: Text, body: readonly Block[]): Item[] =>
    body.length > 0 && isName(valueItem(name, note.path)) && !name.plain.endsWith(":")
      ? [valueItem(name, note.path, { text: openingOf(body), passage: { note, blocks: body } })]
      : [];
  const nameOf = (block: Block | undefined): Text | undefined =>
    block?.kind === "paragraph" ? linesOf(block.text).slice(0, 1).find(isStressed) : undefined;
  const bodyOf = ([first, ...rest]: readonly Block[], name: Text): Block[] => {
    const text = first?.kind === "paragraph" && sliceTrimmed(first.text, name.plain.length);
    return text && text.plain ? [{ ...first, text }, ...rest] : rest;
  };
  return blocks.flatMap((block, at) => {
    if (block.kind === "quote") {
      const [first] = block.blocks;
      const isTitled = block.callout && first?.kind === "paragraph" && first.line === block.line;
      const name = isTitled ? linesOf(first.text)[0] : nameOf(first);
      return name && block.callout !== "example" ? entry(name, bodyOf(block.blocks, name)) : [];
    }
    const name = nameOf(block);
    if (!name) return [];
    let end = at + 1;
    for (let next; (next = blocks[end]) && next.kind === "paragraph" && !nameOf(next);) end++;
    return entry(name, bodyOf(blocks.slice(at, end), name));
  });
}
