// How likely a section or sentence is to be needed for a new character. 1 is ordinary, and each sign multiplies.
import type { Item } from "../data/model.ts";
import { isExample, isForLater } from "../english/outline/timing.ts";
import { nameId } from "../notes/names.ts";
import { allBlocks, linksOf } from "../notes/sections.ts";
import { linked } from "./find.ts";
import { LATER_LEVEL, NOT_FOR_PLAYERS } from "./hobby.ts";
import type { Home } from "./nearby.ts";
import { markedIn, thingsIn } from "./words.ts";

const [MAX_TERM_WORDS, CARD_LENGTH] = [3, 600];

const FIGURES = /[\d=]|\b(?:one|two|three|four|five|six|equals?|plus|minus|half|twice|double)\b/i;
const STARTING =
  /\b(?:start(?:s|ing)?\b(?! of)|begins? (?:with|play|at)|creation|new characters?|derived|(?:first|1st)[ -]level|(?:level|tier) 1\b)/i;

/** The share of its worth that is left to one of so many alike. */
export const thinned = (count: number): number => Math.min(1, Math.sqrt(12 / count));

/** Weighs the parts of the game's notes by what the page speaks of. */
export class Relevance {
  /** The ids of the names that the page has in its headings, in bold or as links. */
  private readonly terms: ReadonlySet<string>;
  private readonly targets: ReadonlySet<Item | undefined>;

  constructor(home: Home) {
    const { blocks } = home.note;
    const names = allBlocks(blocks).flatMap((block) => {
      if (block.kind === "grid") return block.rows[0]?.cells.map(({ plain }) => plain) ?? [];
      if (!("text" in block)) return [];
      const capitals = block.text.plain.match(/[\p{Ll},] (?:\p{Lu}\p{L}+ ?)+/gu) ?? [];
      return [block.text.plain, ...markedIn(block.text), ...capitals.map((each) => each.slice(2))];
    });
    this.terms = new Set(names.filter((name) => /^\p{L}.{1,40}$/u.test(name)).map(nameId));
    this.targets = new Set(linksOf(blocks).flatMap((link) => (link.heading ? linked(home, link) : [])));
  }

  /** How many of the page's names, and of those that sheets usually have, some words hold. */
  private namesIn(words: string): number {
    const stems = nameId(words).split(" ");
    const runs = stems.flatMap((_, at) =>
      Array.from({ length: MAX_TERM_WORDS }, (_, more) => stems.slice(at, at + more + 1).join(" ")),
    );
    const usual = thingsIn(words).map(({ name }) => nameId(name));
    return new Set([...runs.filter((run) => this.terms.has(run)), ...usual]).size;
  }

  /** A note or section, against the one that holds it. */
  ofRecord(item: Item): number {
    if (this.targets.has(item)) return 6;
    const title = item.section?.heading?.text.plain ?? item.label;
    // A card of a few lines may give its level on any of them.
    const whole = item.section ? "" : (item.passage?.note.text ?? "");
    const opening = `${title} ${whole && whole.length < CARD_LENGTH ? whole : (item.text?.plain.slice(0, 60) ?? "")}`;
    if (STARTING.test(title)) return 3;
    if (STARTING.test(opening)) return 1.5;
    if (LATER_LEVEL.test(opening)) return 0.04;
    // A table under "Advancement" has the first level's row too.
    if (isForLater(title) || NOT_FOR_PLAYERS.test(title)) return 0.3;
    return this.namesIn(title) > 0 ? 1.5 : 1;
  }

  /** A sentence or a row, against its section. */
  ofWords(words: string): number {
    const signs: [boolean, number][] = [
      [FIGURES.test(words), 3],
      [/^[^.:]{1,30}(?::|$)/.test(words), 3],
      [STARTING.test(words) || /\bround(?:ed|ing)? (?:up|down)\b/i.test(words), 4],
      [/\b(?:bonus|gain|increase|permanent)|[+−-]\d/i.test(words), 2],
      [isExample(words), 0.3],
      [LATER_LEVEL.test(words) && !STARTING.test(words), 0.1],
    ];
    const named = 1 + Math.min(3, this.namesIn(words));
    return signs.reduce((worth, [holds, factor]) => (holds ? worth * factor : worth), named);
  }
}
