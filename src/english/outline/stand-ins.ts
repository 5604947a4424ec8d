// A page's steps as its ruleset has them.
import { type Ruleset, type RulesetStep, stampOf } from "../../language/ruleset.ts";
import type { Note } from "../../notes/model.ts";
import { allBlocks, findSection } from "../../notes/sections.ts";
import { sectionsTitled, titleId } from "../lookup/search.ts";
import { stepOf, type StepOutline } from "./steps.ts";

/** A step, with the part of the ruleset that speaks of it. */
export interface Arranged {
  readonly outline: StepOutline;
  readonly own?: RulesetStep;
  /** It is on the page. If not, its blocks are the ruleset's. */
  readonly isOnPage: boolean;
}

/** Stands for a step's words. Its tables are data, which rules follow, so they do not count. */
export const stampOfStep = ({ blocks }: StepOutline): string =>
  stampOf(
    allBlocks(blocks)
      .map((block) => (block.kind === "paragraph" ? block.text.plain : ""))
      .join(" "),
  );

/** The step or section of the page that a heading of the ruleset names: by its title, or as "Step 3". */
export function claimOf(title: string, steps: readonly StepOutline[], note: Note): StepOutline | undefined {
  const [, number] = /^step (\d+)\b/i.exec(title) ?? [];
  const id = titleId(title);
  const step =
    steps.find((each) => each.title === title) ??
    steps.find((each) => titleId(each.title) === id) ??
    steps.find((each) => number && each.number === Number(number));
  if (step) return step;
  const { heading, blocks = [] } = findSection(note, title) ?? sectionsTitled(note, title)[0] ?? {};
  return heading && { ...stepOf("headed", heading.text.plain, blocks, heading), heading: heading.text };
}

/** The ruleset's steps in its own order. Each other step of the page follows the one that it follows there. */
export function arrange(steps: readonly StepOutline[], note: Note, ruleset: Ruleset | undefined): Arranged[] {
  const claimed = new Set<number>();
  const listed = (ruleset?.steps ?? []).map((own): Arranged => {
    const title = own.heading?.text.plain ?? "Before you begin";
    const claim = own.heading && claimOf(title, steps, note);
    const isOnPage = !!claim && !claimed.has(claim.start);
    if (isOnPage) claimed.add(claim.start);
    const outline = isOnPage ? claim : stepOf("headed", title, own.prose, own.heading ?? own.blocks[0]);
    return { own, isOnPage, outline };
  });
  const claims = listed.flatMap(({ outline, isOnPage }) => (isOnPage ? outline : []));
  const holds = (outer: StepOutline, inner: { start: number }): boolean =>
    outer.start <= inner.start && inner.start < outer.end;
  const withoutClaims = (step: StepOutline): StepOutline => {
    const inner = claims.filter((claim) => claim.start !== step.start && !holds(claim, step));
    const isOwn = (block: { start: number }): boolean => !inner.some((claim) => holds(claim, block));
    const details = step.details.filter(({ heading }) => !heading || isOwn(heading));
    return inner.length > 0 ? { ...step, blocks: step.blocks.filter(isOwn), details } : step;
  };
  const all = listed.map((each) =>
    each.isOnPage ? { ...each, outline: withoutClaims(each.outline) } : each,
  );
  if (ruleset?.isWhole) return all;
  for (const step of steps.filter((each) => !claims.some((claim) => holds(claim, each)))) {
    const after = all.findLastIndex(({ outline, own, isOnPage }) =>
      isOnPage ? outline.start < step.start : !own?.heading,
    );
    // A step that only the ruleset has stays right after the one that it follows there, unless it closes the ruleset.
    const next = all[after]?.isOnPage ? all.findIndex(({ isOnPage }, at) => at > after && isOnPage) : -1;
    all.splice(next < 0 ? after + 1 : next, 0, { outline: withoutClaims(step), isOnPage: true });
  }
  return all;
}
