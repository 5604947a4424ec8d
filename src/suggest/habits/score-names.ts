// Which of the names that some blocks list are the game's scores.
import { textsOf } from "../../data/contents.ts";
import { splitLabel } from "../../data/lines.ts";
import { printLabel } from "../../language/print.ts";
import type { Block, Grid, Text } from "../../notes/model.ts";
import { sameName } from "../../notes/names.ts";
import { allBlocks } from "../../notes/sections.ts";
import { linesOf } from "../../notes/text.ts";
import { SCORES, thingCalled } from "../hobby.ts";
import { COUNT, countOf, mentions, plainly, seriesIn, titled } from "../words.ts";

const SHORTENED = /\(\p{Lu}{2,4}\)$/u;

// "four attributes: strength, agility, wits and empathy".
const IN_SMALL_LETTERS = new RegExp(
  String.raw`${SCORES.source}(?::| are| [-–—]) ((?:\p{Ll}+, )+\p{Ll}+,? and \p{Ll}+)`,
  "u",
);
// A title that is over scores, and not over what a character can do.
const ONLY_SCORES = /\b(?:attributes|stats|characteristics|scores)\W*$/i;

export const isScore = (name: string): boolean => thingCalled(name)?.kind === "score";

const isUsual = (name: string): boolean =>
  isScore(name.replace(/ `?\p{Lu}{3}`?$/u, "")) || SHORTENED.test(name);

/** What a line is about: its label, or the first words that it marks, or all of it if it is short. */
function labelOf(line: Text): string[] {
  const mark = line.marks.find(({ start }) => start < 12);
  const marked = mark && line.plain.slice(mark.start, mark.end);
  const [named] = /^[^:(]+\(\p{Lu}{2,4}\)/u.exec(line.plain) ?? [];
  const label = [named, splitLabel(line)?.label.plain, marked, line.plain].find(
    (each) => each && each.length < 28,
  );
  return label ? [tidy(label)] : [];
}

const tidy = (label = ""): string => label.replace(/^\d+\. |^[^\p{L}\d]+|[.:]$/gu, "");

/** The names down a table's first column, with any short forms beside them, and those along its header. */
function groupsOfGrid({ rows }: Grid): string[][] {
  const down = rows.map(({ cells: [first, second] }) => {
    const name = tidy(first?.plain);
    return /^\p{Lu}{2,4}$/u.test(second?.plain ?? "") ? `${name} (${second?.plain})` : name;
  });
  const along = rows[0]?.cells.map(({ plain }) => plain) ?? [];
  // Each column may be a kind of score.
  const within = rows.length < 7 ? rows.slice(1).flatMap(({ cells }) => cells.map(({ plain }) => plain)) : [];
  // A table with no header has its first score in that row.
  return [
    down.filter((name, at) => at > 0 || isScore(name)),
    along.filter(isScore),
    within.every((name) => /^\p{L}{3,}$/u.test(name)) ? within : [],
  ];
}

/** The sets of names in one block: in a sentence, or as its items or its rows. */
function groupsOf(block: Block): string[][] {
  if (block.kind === "grid") return groupsOfGrid(block);
  if (block.kind === "list")
    return [
      block.items
        .flatMap(({ blocks }) => blocks.slice(0, 1).flatMap(textsOf))
        .flatMap((text) => linesOf(text).slice(0, 1).flatMap(labelOf)),
    ];
  const texts = block.kind === "code" ? block.value.split("\n") : textsOf(block).map(({ plain }) => plain);
  return texts.flatMap((each) => {
    const [, small] = IN_SMALL_LETTERS.exec(plainly(each)) ?? [];
    return [
      ...seriesIn(plainly(each).replace(/abbreviated /g, "")),
      ...(small ? [small.split(/,? and |, /).map(titled)] : []),
    ];
  });
}

/** Each set of names that some blocks list, in one block or across several. */
function groupsIn(blocks: readonly Block[]): string[][] {
  const all = allBlocks(blocks);
  const headings = all.filter((block) => block.kind === "heading");
  const loose = [
    blocks.filter(({ kind }) => kind === "paragraph"),
    ...[...new Set(headings.map(({ depth }) => depth))].map((depth) =>
      headings.filter((each) => each.depth === depth),
    ),
  ].map((some) =>
    some
      .flatMap(textsOf)
      .flatMap(linesOf)
      .filter(
        ({ plain, marks }) =>
          marks.length > 0 || !plain.endsWith(".") || plain.includes(":") || / [-–—] /.test(plain),
      )
      .flatMap(labelOf),
  );
  // Scores that are sorted into kinds, such as physical and mental, are in blocks of one shape.
  const sorted = ["grid", "list", "code"].map((shape) => {
    const parts = blocks.flatMap((block, at) => {
      const title = blocks
        .slice(0, at)
        .findLast((each) => "text" in each && each.text.plain.length < 40 && /\p{L}/u.test(each.text.plain));
      const isTitled = title && "text" in title && SCORES.test(title.text.plain);
      const groups = block.kind === shape ? groupsOf(block).filter((names) => names.length > 1) : [];
      return groups
        .slice(0, shape === "code" ? undefined : 1)
        .filter(
          (names) => names.every(isName) && (names.some(isScore) || (isTitled && !names.some(isOther))),
        );
    });
    return parts.every((names) =>
      parts.every((other) => other === names || !other.some((name) => names.includes(name))),
    )
      ? parts.flat()
      : [];
  });
  return [...all.flatMap(groupsOf), ...loose, ...loose.map((names) => names.filter(isUsual)), ...sorted];
}

const isName = (name: string): boolean => /^\p{Lu}[^\d]*$/u.test(name) && !SCORES.test(name);

/** Whether sheets usually have it as something other than a score. */
const isOther = (name: string): boolean => !!thingCalled(name) && !isScore(name);

/** How many scores the words say that there are: "five core attributes", or "three Saves" under that title. */
export function countsIn(blocks: readonly Block[], title: string): number[] {
  const words = plainly(
    [
      title,
      ...allBlocks(blocks)
        .flatMap(textsOf)
        .map(({ plain }) => plain),
    ].join(". "),
  );
  const counted = [...words.matchAll(new RegExp(String.raw`\b(${COUNT})(?= (\p{L}+)(?: (\p{L}+))?)`, "giu"))];
  return counted
    .flatMap(([, count = "", ...nouns]) =>
      nouns.some((noun = "") => SCORES.test(noun) || (/\w{3}s$/.test(noun) && mentions(title, noun))) &&
      !/^points?$/i.test(nouns[1] ?? "") &&
      !/^points?$/i.test(nouns[0] ?? "")
        ? countOf(count)
        : [],
    )
    .filter((count) => count > 1 && count < 20);
}

/** The group that is most like a game's scores. Unusual names need a count, or a title that says what they are. */
export function namesIn(
  blocks: readonly Block[],
  title = "",
  wanted: readonly number[] = [],
): string[] | undefined {
  const counts = [...countsIn(blocks, title), ...wanted];
  // "… among these abilities:" and then a list or table.
  const led = blocks.filter((_, at) => {
    const before = blocks[at - 1];
    return (
      before?.kind === "paragraph" && new RegExp(`${SCORES.source}(?: are)?:$`, "i").test(before.text.plain)
    );
  });
  const announced = new Set(led.flatMap(groupsOf).map(String));
  const ranked = groupsIn(blocks)
    .map((names) => [...new Set(names)])
    .filter((names) => names.length > 1 && names.length < 20 && names.every(isName))
    .map((names) => {
      const [usual, others] = [names.filter(isUsual).length, names.filter(isOther).length];
      const isCounted =
        (counts.includes(names.length) || announced.has(String(names))) && names.length + usual > 2;
      const least = Math.max(2, ...counts.slice(0, 1).filter((count) => count <= 12));
      const isLikely =
        others * 2 < names.length &&
        (isCounted || (usual * 3 > names.length && usual > 1 && names.length > least));
      const isInFull = names.every((name) => name.length > 4);
      // With nothing else to go by, the nouns that a section on scores lists are those.
      const isListed =
        ONLY_SCORES.test(title) &&
        counts.length === 0 &&
        others * 3 < names.length &&
        names.length > 2 &&
        names.length < 10 &&
        names.every((name) => /^(?!.*(?:ed|Rolling)$)\p{L}+$/u.test(name));
      const worth = usual * 2 - names.length / 2 + (isCounted ? 20 : 0) + Number(isInFull);
      return { names, worth: isLikely ? worth : isListed ? 0.1 : 0 };
    });
  return ranked.sort((a, b) => b.worth - a.worth).find(({ worth }) => worth > 0)?.names;
}

/** "Strength (STR)", with the usual short form where the page gives none. */
export function nameOf(written: string): string {
  const [, name = written, short] = /^(.+?) ?\(?\b(\p{Lu}{2,4})\)?$/u.exec(written) ?? [];
  const label = titled(name);
  const other =
    short ??
    thingCalled(label)
      ?.names.slice(0, 2)
      .find((each) => !sameName(each, label));
  return printLabel(label) + (other && (short ?? isScore(label)) ? ` (${other})` : "");
}
