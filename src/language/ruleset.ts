// A ruleset: a note that says how to run a page, so that the page itself stays as it is.
import { RollbookError } from "../error.ts";
import { folderOf, noteName, parseLink } from "../notes/link.ts";
import type { Block, Code, Heading, Link, Note } from "../notes/model.ts";
import { cachedByText } from "../notes/cached.ts";
import { foldText } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { propertyOf } from "../notes/properties.ts";
import { allBlocks } from "../notes/sections.ts";
import { type Line, linesIn } from "./parse.ts";
import type { PageRef } from "./procedure.ts";

/** The property of a ruleset that links to its page. */
export const RULESET_FOR = "ruleset_for";

/** A heading of a ruleset, with the rules under it. */
export interface RulesetStep {
  /** Absent for rules before the first heading. */
  readonly heading?: Heading;
  /** What is written under the heading besides its rules. */
  readonly prose: readonly Block[];
  readonly blocks: readonly Code[];
  /** What becomes of the page's own sentences. */
  readonly page: "replaced" | "read" | "passed over";
  /** The stamp of the words that its rules were written for. */
  readonly stamp?: string;
}

/** Its path and heading are those of the page that it is for. */
export interface Ruleset extends PageRef {
  readonly note: Note;
  readonly steps: readonly RulesetStep[];
  /** The page's steps that it does not name are not run. */
  readonly isWhole: boolean;
  /** Sentences that are dealt with, on the page or in any note. */
  readonly passedOver: readonly string[];
}

/** The lines that are about a ruleset's steps, and are no rules. */
export const DIRECTIVES = {
  skip: /^Pass over this step\.?$/i,
  read: /^Read this step from the page\.?$/i,
  whole: /^Pass over the other steps\.?$/i,
  sentence: /^Pass over ["“](.+)["”]\.?$/i,
  stamp: /^Written for ["“](\w+)["”]\.?$/i,
};

export const isDirective = (line: string): boolean =>
  Object.values(DIRECTIVES).some((pattern) => pattern.test(line));

// `Instead of "Roll for gold.":` on a line of its own. The rules up to the next such line take its place.
export const INSTEAD = /^[ \t>]*Instead of ["“](.+)["”]:?[ \t]*\r?$/gim;

const gist = cachedByText((text): string => foldText(text).replace(/["'*_]|[.:…]+$/g, ""));

/** Whether a quotation is this sentence, or is its start and ends in "…". */
export const quotes = (quotation: string, sentence: string): boolean =>
  /(?:…|\.\.\.)$/.test(quotation)
    ? gist(sentence).startsWith(gist(quotation).trim())
    : gist(sentence) === gist(quotation);

/** A few letters that stand for some words, and change when they do. Layout and letter case do not count. */
export const stampOf = cachedByText((words): string => {
  let hash = 0;
  for (const letter of foldText(words.normalize("NFKC")).replace(/[^\p{L}\p{N}+]/gu, ""))
    hash = (Math.imul(hash, 31) + (letter.codePointAt(0) ?? 0)) >>> 0;
  return hash.toString(36);
});

const isRulesBlock = (block: Block): block is Code => block.kind === "code" && block.language === "rules";

/** A note's `rules` blocks, hidden ones too. */
export const rulesBlocks = (note: Note): Code[] => allBlocks(note.blocks).filter(isRulesBlock);

/** The lines within a `rules` block. */
export function linesOfBlock(note: Note, block: Code): Line[] {
  const start = note.text.indexOf("\n", block.start) + 1;
  const end = block.value ? note.text.lastIndexOf("\n", block.end - 1) + 1 : start;
  return linesIn(note.text.slice(start, end), { path: note.path, line: block.line + 1 }, start);
}

/** The links in a property. Without its quotation marks, YAML reads one as a list in a list. */
const linksIn = (property: unknown): Link[] =>
  [property]
    .flat(3)
    .flatMap((text) => (typeof text === "string" && (parseLink(text) ?? parseLink(`[[${text}]]`))) || []);

const pageLinkOf = (note: Note): Link | undefined => linksIn(propertyOf(note, RULESET_FOR))[0];

function stepOf(note: Note, heading: Heading | undefined, under: readonly Block[]): RulesetStep {
  const blocks = allBlocks(under).filter(isRulesBlock);
  const lines = blocks.flatMap((block) => linesOfBlock(note, block)).map(({ text }) => text.plain);
  const says = (pattern: RegExp): boolean => lines.some((line) => line.search(pattern) >= 0);
  const page = says(DIRECTIVES.skip)
    ? "passed over"
    : says(DIRECTIVES.read) || says(INSTEAD)
      ? "read"
      : "replaced";
  const stamp = lines.map((line) => DIRECTIVES.stamp.exec(line)?.[1]).find(Boolean);
  return { heading, prose: under.filter(({ kind }) => kind !== "code"), blocks, page, stamp };
}

/** The procedures for play that a page or ruleset links in its `play` property. */
export const playLinksOf = ({ properties }: Note): Link[] => linksIn(properties.play);

/** Whether a note's section is one of its own procedures for play. In a ruleset, that is no step. */
export const isForPlay = (note: Note, heading: string | undefined): boolean =>
  heading !== undefined &&
  playLinksOf(note).some((link) => link.target === "" && foldText(link.heading ?? "") === foldText(heading));

/** The note as a ruleset, if it is one. Throws if its page is not in the vault. */
export function readRuleset(note: Note, notebook: Notebook): Ruleset | undefined {
  const link = pageLinkOf(note);
  if (!link) return undefined;
  const path = notebook.pathOf(link, note.path);
  if (path === undefined || path === note.path) {
    const line = note.text.slice(0, note.text.indexOf(RULESET_FOR)).split("\n").length;
    throw new RollbookError(
      `This ruleset is for "${link.target}", and the vault has no other note of that name.`,
      { path: note.path, line },
    );
  }
  const sections: { heading?: Heading; under: Block[] }[] = [{ under: [] }];
  for (const block of note.blocks) {
    if (block.kind === "heading") sections.push({ heading: block, under: [] });
    else sections.at(-1)?.under.push(block);
  }
  const steps = sections
    .filter(({ heading }) => !isForPlay(note, heading?.text.plain))
    .map(({ heading, under }) => stepOf(note, heading, under))
    .filter(({ blocks }) => blocks.length > 0);
  const lines = steps
    .flatMap(({ blocks }) => blocks.flatMap((block) => linesOfBlock(note, block)))
    .map(({ text }) => text.plain);
  const passedOver = lines.flatMap((line) => DIRECTIVES.sentence.exec(line)?.[1] ?? []);
  const isWhole = lines.some((line) => DIRECTIVES.whole.test(line));
  return { note, path, heading: link.heading, steps, isWhole, passedOver };
}

/** Where the ruleset of a page, or of a section of it, is saved. */
export const rulesetPath = (path: string, heading?: string): string =>
  `${folderOf(path)}${[noteName(path), heading?.replace(/[\\/:*?"<>|#^[\]]/g, "").trim(), "ruleset"].filter(Boolean).join(" ")}.md`;

/** The ruleset of a page or section. It is found by its name, in any folder, so no vault is scanned. */
export function findRuleset(notebook: Notebook, path: string, heading?: string): Ruleset | undefined {
  const own = rulesetPath(path, heading);
  for (const target of [own, noteName(own)]) {
    const note = notebook.follow({ target }, path);
    const link = note && pageLinkOf(note);
    if (note && link && notebook.pathOf(link, note.path) === path) return readRuleset(note, notebook);
  }
  return undefined;
}
