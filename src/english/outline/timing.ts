// What on a page is not for now: examples, optional rules, and rules for later in the game.
import type { Passage } from "../../data/model.ts";
import { cached, cachedByText } from "../../notes/cached.ts";
import type { Block, Heading, Note } from "../../notes/model.ts";
import { sectionUnder } from "../../notes/sections.ts";

const LATER_LEVEL = String.raw`(?:(?!1st\b)\d+(?:st|nd|rd|th)|second|third|fourth|fifth|higher|later|each|every(?: \w+)?|new|next|another|a)[ -]levels?\b(?![ -](?:[01]|one)\b)|levels? (?![01]\b)\d+|level(?:l?ing)?s? up`;

// "Example of Play", "Worked Example". Not "Example Names".
const EXAMPLE_TITLE = /^(?:an? |worked )?examples?\b(?! names)|\bexamples?$|\bsample characters?\b/i;

// "Advancement", "3rd Level", "Optional Rule: Luck". Not "1st Level".
const LATER_TITLE = new RegExp(
  String.raw`\b(?:${LATER_LEVEL}|advancement|advancing|level+ing|gaining (?:experience|xp)|improving|downtime|pre-?(?:built|gen\w*|made)|table of contents|in play|during play|after creation|optional|variant|alternate)\b|${EXAMPLE_TITLE.source}|^(?:contents|credits|licen[cs]e|see also|faq)$`,
  "i",
);

// "Character Creation", "Making a Hero", "Create your own investigator", "Chargen".
export const CREATION =
  /\b(?:(?:character|pc|hero|adventurer)s?[ _-]*(?:creation|generation|gen|building)\b|char[ _-]?gen\b|(?:mak|creat|build|generat|roll)(?:e|ing)?[ _-]+(?:up[ _-]+)?(?:(?:an?|your|new)[ _-]+\w|(?:player[ _-])?characters?\b)|new[ _-]+characters?\b)/i;

/** Whether the section under this heading is no part of making a character now. */
export const isForLater = cachedByText((title): boolean => LATER_TITLE.test(title));

// "Example", "Example: Wren", "Worked Example", "Example of Play". Not "Example Omens", which are there to be used.
const WORKED_EXAMPLE =
  /^example\s*[:(\d–—-]|\bexample$|\bworked examples?\b|\bexamples? of (?:play|character)|\b(?:sample|example) characters?\b/i;

/** Whether a title is over one character's story, whose lists and numbers are not the game's. */
export const isWorkedExample = (title: string): boolean => WORKED_EXAMPLE.test(title);

/** The headings of a passage that pass `test`, with the blocks under them. */
export function blocksUnder(
  { note, blocks }: Passage,
  test: (heading: Heading, under: readonly Block[]) => boolean,
): Set<Block> {
  return new Set(
    blocks.flatMap((block) => {
      const { heading, blocks: own = [] } = sectionUnder(block, note) ?? {};
      return heading && test(heading, own) ? [heading, ...own] : [];
    }),
  );
}

/** A passage without the sections whose titles pass `test`. */
export function without(passage: Passage, test: (title: string) => boolean): Block[] {
  const left = blocksUnder(passage, ({ text }) => test(text.plain));
  return passage.blocks.filter((block) => !left.has(block));
}

/** The blocks without their worked examples. A note's title is over none, or the note would be empty. */
export const withoutExamples = cached((blocks: readonly Block[], note: Note): Block[] => {
  const examples = blocksUnder(
    { note, blocks },
    (heading) => heading !== note.blocks[0] && isWorkedExample(heading.text.plain),
  );
  return blocks.filter(
    (each) => !examples.has(each) && !(each.kind === "quote" && each.callout === "example"),
  );
});

/**
 * Whether the steps under a title are not its note's own: a worked example's, or those of levelling up in a note on
 * creation. "Creation and Advancement" and "The Steps, with examples" are over the note's own.
 */
export function hasOtherSteps(title: string, noteName: string): boolean {
  if (EXAMPLE_TITLE.test(title) && !/\b(?:with|and) examples?\b/i.test(title)) return true;
  return CREATION.test(noteName) && isForLater(title) && !/\b(?:creat|generat|steps\b)/i.test(title);
}

/** Whether a section is about play. One called "Combat" that rolls no dice may well give a character's numbers. */
export const isAboutPlay = (title: string, text: string): boolean =>
  /\b(?:npcs?|monsters|mounts|gaining levels)\b/i.test(title) ||
  (/^(?:combat|death|healing|damage|rest(?:ing)?|saves|checks|tests)$/i.test(title) && /d\d/i.test(text));

/** Whether a title is over a catalogue, whose entries are no steps and no peoples to play. */
export const isCatalogue = (title: string): boolean =>
  /\b(?:spells|monsters|bestiary|adversaries|enemies|npcs|magic items)\W*$/i.test(title);

/** Whether a heading is "1st Level" or the like. */
export const isFirstLevel = (title: string): boolean =>
  /\b(?:(?:1st|first)[ -]level|level (?:1|one))\b/i.test(title);

// "At 3rd level", "at the start of each session", "whenever you rest", "once per day".
const LATER = new RegExp(
  String.raw`\b(?:${LATER_LEVEL}|(?:each|every|per|of (?:a|an|the|that|this)) (?:session|day|night|round|turn|scene|rest|combat|encounter|fight|week|month|chapter)|(?:each|every|any) time|whenever|during (?:play|combat|the game)|in (?:play|combat)|as you (?:advance|play)|later (?:on|in the game)|over time|rolls? under|if an attack|when (?:rolling|making) an? (?:save|check|test|attack)|(?:drops|falls|reduced) (?:to|below) (?:0|zero)|after (?:character )?creation|to make an? (?:\w+ )?(?:check|save|test|attack))\b`,
  "i",
);
const EXAMPLE =
  /^\W*(?:for (?:example|instance)|examples?|ex(?=[.:])|e\.g\.|say|suppose|imagine)\b|^[^(]*, for (?:example|instance)\b/i;

/** Whether a sentence is about some later time in the game. */
export const speaksOfLater = (sentence: string): boolean => LATER.test(sentence);

/** Whether a sentence is an example. */
export const isExample = (sentence: string): boolean => EXAMPLE.test(sentence);
