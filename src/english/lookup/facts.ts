// What a result's note states about a new character, and the loose names that it answers to.
import { cached } from "../../data/cached.ts";
import { type Entry, layoutOf } from "../../data/grids.ts";
import { valueItem } from "../../data/item.ts";
import { wordCount } from "../../data/lines.ts";
import { type Item, type Passage, textItem } from "../../data/model.ts";
import { keysIn } from "../../data/names.ts";
import { statedBy } from "../../data/stated.ts";
import { cachedByText } from "../../notes/cached.ts";
import type { Block, Grid, Note, Text } from "../../notes/model.ts";
import { nameId } from "../../notes/names.ts";
import { allBlocks } from "../../notes/sections.ts";
import { abbreviates } from "../grammar/names.ts";
import { isForLater, without, withoutExamples } from "../outline/timing.ts";

/** A field: a line or cell, which has a `text`, or else a section, table or list, which has a `passage`. */
export type Stated = Item & { readonly title: string };

const FILLER = /^(?:bonus|base|basic|common|example) (?=.)|\b(?:starting|initial|beginning) /g;
const SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:equipment|item|kit|possession|belonging)$/, "gear"],
  [/\bfeature$/, "ability"],
  [/\b(?:mod|modifier|increase|boost)$/, "bonus"],
  [/\btongue$/, "language"],
  [/\bdice$/, "die"],
];

const ownId = cachedByText((label): string =>
  nameId(
    label.replace(/\s*\(.*\)|\b(?:at )?(?:1st|first)[ -]level\b|\b(?:at )?level 1\b/gi, "").trim() || label,
  ).replace(FILLER, ""),
);

const usualId = cachedByText((id): string =>
  SYNONYMS.reduce((text, [pattern, word]) => text.replace(pattern, word), id),
);

/** What two names of one fact share. The owner's name is left out: a class's "Class Gear" is its "Gear". */
export function factId(label: string, owner = ""): string {
  const [own, prefix] = [ownId(label), `${nameId(owner)} `];
  return usualId(own.startsWith(prefix) ? own.slice(prefix.length).replace(FILLER, "") : own);
}

// A last word that says nothing without the words before it.
const VAGUE = /^(?:bonus|score|point|value|rating|die|dice|save|slot|class|type)$/;

// A first word that makes it another fact: a Swim Speed is no Speed.
const ANOTHER =
  /^(?:ranged|melee|missile|companion|mount|familiar|pet|swim|fly|climb|temporary|temp|extra|additional|minimum|maximum age)\b/;

/** The facts that answer to `name`: by the whole name, else its initials, else its last words. */
export const factsCalled = (all: readonly Stated[], name: string, owner: string): readonly Stated[] =>
  answersOf(all)(owner)(name);

const answersOf = cached((all: readonly Stated[]) =>
  cachedByText((owner) => cachedByText((name) => answering(all, name, owner))),
);

function answering(all: readonly Stated[], name: string, owner: string): Stated[] {
  const wanted = factId(name, owner);
  const isEnding = (short: string, long: string): boolean =>
    !VAGUE.test(short) && long.endsWith(` ${short}`) && !ANOTHER.test(long);
  const tests: ((id: string, title: string) => boolean)[] = [
    (id) => id === wanted,
    (_, title) => areInitials(title, name) || areInitials(name, title),
    (id) => isEnding(id, wanted),
    (id) => isEnding(wanted, id),
  ];
  for (const test of tests) {
    const found = all.filter(({ title }) => test(factId(title, owner), title));
    if (found.length > 0) return found;
  }
  return [];
}

/** Whether `short` is the initials of `long`, as "HP" of Hit Points. */
export function areInitials(short: string, long: string): boolean {
  return short.length > 1 && short.toLowerCase() === initialsOf(long) && abbreviates(short, long);
}

/** The first letter of each word, in lower case. */
export const initialsOf = cachedByText((name): string =>
  name
    .split(/[\s_]+/)
    .map((part) => part.charAt(0).toLowerCase())
    .join(""),
);

// A title over another creature's numbers, or over those of only some who have the result.
const SOMEONE_ELSE =
  /\b(?:companions?|familiars?|mounts?|steeds?|pets?|summon\w*|hirelings?|followers?|sub-?(?:class|race)\w*|archetypes?|variants?|shapes?|forms?)\b/i;

/** Whether a block is about later levels or another creature, by its first header or by the line before it. */
function isAside(block: Block, before: Block | undefined): boolean {
  if (block.kind === "grid") return isByLevel(block) || SOMEONE_ELSE.test(firstHeader(block));
  const lead = block.kind === "list" && before?.kind === "paragraph" ? before.text.plain : "";
  return (lead.endsWith(":") && isForLater(lead)) || (/^[^.]{1,30}$/.test(lead) && SOMEONE_ELSE.test(lead));
}

const firstHeader = (grid: Grid): string => layoutOf(grid).header[0]?.plain ?? "";
const isByLevel = (grid: Grid): boolean => /^(?:level|lvl|lv)\.?$/i.test(firstHeader(grid));
const isFirstRow = ({ cells }: Entry): boolean => keysIn(cells[0]?.text.plain ?? "")?.[0]?.low === 1;

/** The blocks that hold for a new character: without the sections for later levels, examples and the like. */
export const blocksForNow = (passage: Passage): Block[] => without(passage, isForLater);

/** The cells of a row, as facts. */
export const cellsOf = ({ cells, path }: Pick<Item, "cells" | "path">): Stated[] =>
  cells.map(({ column, text }) => ({ ...valueItem(text, path), title: column }));

const MAX_CAPTION_WORDS = 4;

const statedOnce = cached((blocks: readonly Block[], note: Note): Stated[] => {
  const [passage, { path }] = [{ note, blocks }, note];
  const now = new Set(blocksForNow(passage));
  const ours = new Set(without(passage, (title) => title !== note.name && SOMEONE_ELSE.test(title)));
  const asides = [
    ...blocks.filter((block) => !now.has(block) || (!ours.has(block) && block.kind !== "heading")),
    ...allBlocks(blocks).filter((block, at, all) => isAside(block, all[at - 1])),
  ];
  const grids = gridsIn([...ours].filter((block) => now.has(block)));
  // The header of two columns is a fact only if it holds a number.
  const headers = grids.flatMap((grid) => layoutOf(grid).header).filter(({ plain }) => !/\d/.test(plain));
  const fields = statedBy({ ...textItem(""), path, passage }).flatMap(({ name, value }): Stated[] => {
    const { line = 0, text, section, passage: own } = value;
    if (isForLater(name) || asides.some((each) => each.line <= line && line <= each.endLine)) return [];
    if (text && !section)
      return headers.includes(text) ? [] : [{ ...value, title: name, passage: undefined }];
    if (!section && wordCount(name) > MAX_CAPTION_WORDS) return [];
    const content = own && { note, blocks: blocksForNow(own) };
    return [{ ...textItem(name), title: name, path, passage: content }];
  });
  const firstLevels = grids.filter(isByLevel).flatMap((grid) => layoutOf(grid).rows.find(isFirstRow) ?? []);
  return [...fields, ...firstLevels.flatMap(({ cells }) => cellsOf({ cells, path }))];
});

/** A passage's fields that hold for a new character, and the first row of its table by level. */
export const statedIn = ({ note, blocks }: Passage): Stated[] => statedOnce(blocks, note);

/** A fact as one line of text, if that is all that it is. */
export function lineOf({ text, passage }: Stated): Text | undefined {
  const [first, second] = passage?.blocks ?? [];
  return text ?? (first?.kind === "paragraph" && !second ? first.text : undefined);
}

/** The grids among the blocks, at any depth. */
export const gridsIn = cached((blocks: readonly Block[]): Grid[] =>
  allBlocks(blocks).filter((block) => block.kind === "grid"),
);

/** A passage's grids, but for those of its worked examples. */
export const gridsOfRules = ({ note, blocks }: Passage): Grid[] => gridsIn(withoutExamples(blocks, note));
