// What a habit is given, and what it gives back.
import type { Item } from "../data/model.ts";
import { isExample } from "../english/outline/timing.ts";
import type { Unit } from "../english/outline/units.ts";
import { printLabel, printText } from "../language/print.ts";
import type { Block } from "../notes/model.ts";
import type { Known, KnownValue } from "./known.ts";
import type { Evidence } from "./model.ts";
import type { Home } from "./nearby.ts";
import { mentions } from "./words.ts";

/** A step as a habit sees it. */
export interface Clues extends Home {
  readonly title: string;
  /** Where it starts in the page's text. */
  readonly start: number;
  readonly blocks: readonly Block[];
  /** Its sentences that are for now: no examples, optional rules or rules for play. */
  readonly units: readonly Unit[];
  /** Those that an idea has carried out so far. */
  readonly done: Set<Unit>;
  /** What the steps before it and its own ideas so far have made. */
  readonly known: Known;
  /** What the page's later steps are read as making. */
  readonly later: Known;
  readonly laterTitles: readonly string[];
  readonly laterWords: string;
  /** All the page's sentences. */
  readonly pageUnits: readonly Unit[];
  /** Whether this step makes the value. */
  readonly isFresh: (value: KnownValue) => boolean;
  /** It comes before the steps, and may only sum them up. */
  readonly isIntro: boolean;
  /** It is the step for values that no step names. */
  readonly isLast: boolean;
}

/** What follows "For example" in its paragraph is part of the example. */
const isInExample = ({ text, previous }: Unit): boolean =>
  isExample(text.plain) || (!!previous && isInExample(previous));

/** The sentences that are no examples or asides. */
export const forNow = (units: readonly Unit[]): Unit[] =>
  units.filter((unit) => unit.role !== "aside" && !isInExample(unit));

/** Whether a sentence is in the section of one option, such as a class, and so holds for that one alone. */
export const isOfOption = ({ start }: Unit, { known, note }: Clues): boolean =>
  known.picks.some(({ options = [] }) =>
    options.some(
      ({ section, path }) =>
        path === note.path &&
        section?.heading &&
        section.heading.start < start &&
        start < (section.blocks.at(-1)?.end ?? 0),
    ),
  );

/** Whether some words open with an option's name. "Wardens roll 1d8" holds for those alone. */
export const opensWithOption = (words: string, { known }: Clues): boolean =>
  known.picks.some(({ options = [] }) =>
    options.some(
      ({ label, passage }) =>
        passage && mentions(words.slice(0, label.length + 4), label.replace(/^The /, "")),
    ),
  );

/** Rules for one part of a step. */
export interface Idea {
  readonly rules: readonly string[];
  readonly summary: string;
  /** The sentences that it carries out. */
  readonly covers?: readonly Unit[];
  /** Its sentences ask for more than it does, so they stay as tasks too. */
  readonly isPartial?: boolean;
  /** The records that it reads. */
  readonly reads?: readonly Item[];
}

/** One way that games often make a value. It yields, for each part of the step that it fits, its ideas, best first. */
export type Habit = (clues: Clues) => Iterable<readonly Idea[]>;

/** "a, b and c". */
export const series = (parts: readonly string[], last = "and"): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${last} ${parts.at(-1)}` : parts.join("");

/** Words as text of the language. Braces would be worked out, and a fence would end the block. */
export const quoted = (words: string): string =>
  printText(
    words
      .replaceAll("{", "(")
      .replaceAll("}", ")")
      .replace(/`+|~{3,}|%%/g, ""),
  );

/** A rule that leaves some words to the player, and marks the values that they may change. */
export const task = (words: string, doubts: readonly string[] = []): string =>
  `Leave ${quoted(words.slice(0, 1500))} to the player${doubts.length > 0 ? ` (may change ${series(doubts.map(printLabel))})` : ""}.`;

/** A rule that leaves a value for the player to work out from some words. */
export const blank = (words: string, label: string): string =>
  `Leave ${quoted(clipped(words, 1500))} to the player (gives ${printLabel(label)}).`;

/** Words on one line, cut short. */
export function clipped(words: string, most: number): string {
  const line = words.replace(/\s+/g, " ").trim();
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

/** A few of some names. */
export const some = (names: readonly string[], most = 4): string =>
  names.length > most ? `${names.slice(0, most - 1).join(", ")}, …` : series(names);

/** A record as evidence: "Hit Dice: 1d8". */
export const evidenceOf = ({ title, label, path, line = 1 }: Item): Evidence => ({
  text: clipped(title && title !== label ? `${title}: ${label}` : label, 120),
  place: { path, line },
});
