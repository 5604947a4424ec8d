// Which of the names that some blocks list are the game's scores.
import { textsOf } from "../../data/contents.ts";
import { splitLabel } from "../../data/lines.ts";
import { printLabel } from "../../language/print.ts";
import type { Block } from "../../notes/model.ts";
import { sameName } from "../../notes/names.ts";
import { allBlocks } from "../../notes/sections.ts";
import { linesOf } from "../../notes/text.ts";
import { SCORES, thingCalled } from "../hobby.ts";
import { COUNT, countOf, plainly, seriesIn, titled } from "../words.ts";

export const isScore = (name: string): boolean => thingCalled(name)?.kind === "score";

/** Each set of names that some blocks list: in a sentence, or as items, labels, headings or a table's first cells. */
function groupsIn(blocks: readonly Block[]): string[][] {
  const all = allBlocks(blocks);
  const labelsOf = (some: readonly Block[], lines?: number): string[] =>
    some
      .flatMap(textsOf)
      .flatMap((text) => linesOf(text).slice(0, lines))
      .flatMap((line) => {
        const [mark] = line.marks;
        const label =
          splitLabel(line)?.label.plain ?? line.plain.slice(0, mark?.start === 0 ? mark.end : undefined);
        return label.length < 28 ? label.replace(/^\d+\. |[.:]$/g, "") : [];
      });
  const groups = all.flatMap((block): string[][] => {
    if (block.kind === "list")
      return [
        labelsOf(
          block.items.flatMap(({ blocks: own }) => own.slice(0, 1)),
          1,
        ),
      ];
    if (block.kind !== "grid")
      return textsOf(block).flatMap(({ plain }) => seriesIn(plainly(plain).replace(/abbreviated /g, "")));
    // A table with no header has its first score in that row.
    return [
      block.rows.map(({ cells }) => cells[0]?.plain ?? "").filter((name, at) => at > 0 || isScore(name)),
    ];
  });
  const loose = [
    blocks.filter(({ kind }) => kind === "paragraph"),
    all.filter(({ kind }) => kind === "heading"),
  ];
  const starts = blocks.flatMap(({ kind }, at) => (kind === "heading" ? at : []));
  const bySection = starts.map((start, at) =>
    labelsOf(blocks.slice(start, starts[at + 1]).filter(({ kind }) => kind === "paragraph")),
  );
  return [
    ...groups,
    ...bySection,
    ...loose.map((each) => labelsOf(each)),
    ...loose.map((each) => labelsOf(each).filter((name) => isScore(name) || /\(\p{Lu}{3}\)$/u.test(name))),
  ];
}

/** The group that is most like a game's scores. Unusual names count only if the words say how many there are. */
export function namesIn(blocks: readonly Block[], wanted = 0): string[] | undefined {
  const words = allBlocks(blocks)
    .flatMap(textsOf)
    .map(({ plain }) => plain)
    .join(". ");
  const [, count = String(wanted)] =
    new RegExp(
      String.raw`\b(${COUNT}) (?:\w+ )?${SCORES.source}(?! of your choice| (?:at|to) [+-]?\d)`,
      "i",
    ).exec(words) ?? [];
  // "… among these abilities:" and then a list or table.
  const led = blocks.filter((_, at) => {
    const before = blocks[at - 1];
    return before?.kind === "paragraph" && new RegExp(`${SCORES.source}:$`, "i").test(before.text.plain);
  });
  const announced = new Set(groupsIn(led).map(String));
  const ranked = groupsIn(blocks)
    .map((names) => [...new Set(names)])
    .filter(
      (names) => names.length > 1 && names.length < 20 && names.every((name) => /^\p{Lu}[^\d]*$/u.test(name)),
    )
    // "HP, Initiative and Speed" are made from the scores.
    .filter((names) => names.filter((name) => thingCalled(name)?.kind === "number").length * 2 < names.length)
    .map((names) => {
      const usual = names.filter(
        (name) => isScore(name.replace(/ `?\p{Lu}{3}`?$/u, "")) || /\(\p{Lu}{3}\)$/u.test(name),
      ).length;
      const isCounted =
        (names.length === countOf(count) || announced.has(String(names))) && names.length + usual > 2;
      const isLikely =
        isCounted ||
        (usual * 2 >= names.length &&
          names.length > 2 &&
          (countOf(count) < 3 || countOf(count) > 12 || names.length > countOf(count)));
      return { names, worth: isLikely ? usual * 2 - names.length / 2 + (isCounted ? 20 : 0) : 0 };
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
