// Which parts of a page are the steps of making a character.
import { unnumbered } from "../data/contents.ts";
import { withoutFrontMatter } from "../english/outline/layout.ts";
import { claimOf } from "../english/outline/stand-ins.ts";
import { outline, type StepOutline } from "../english/outline/steps.ts";
import { CREATION, isFirstLevel, isForLater } from "../english/outline/timing.ts";
import { contentOf, type Unit } from "../english/outline/units.ts";
import type { Block, Note } from "../notes/model.ts";
import { sameName } from "../notes/names.ts";
import { findSection, type Section, sections } from "../notes/sections.ts";
import { linksIn } from "../notes/text.ts";
import { CHARACTERS, LATER_LEVEL, STEP_TITLE } from "./hobby.ts";
import type { Home } from "./nearby.ts";

/** A step of the page, with the heading that names it in a ruleset. */
export interface PageStep {
  readonly key: string;
  readonly outline: StepOutline;
  /** Its own blocks, and those of the sections that it leads to. */
  readonly blocks: readonly Block[];
  readonly units: readonly Unit[];
}

export interface Parts {
  readonly steps: readonly PageStep[];
  /** The sections that would be read as steps, and are likely about something else. */
  readonly rest: readonly StepOutline[];
}

function sectionStep({ heading, blocks }: Section): StepOutline[] {
  if (!heading) return [];
  const { start, line, text } = heading;
  const end = (blocks.at(-1) ?? heading).end;
  return [{ start, end, line, kind: "headed", title: text.plain, heading: text, blocks, details: [] }];
}

const blocksOf = (step: StepOutline): Block[] =>
  [step, ...step.details].flatMap(({ heading, blocks }) =>
    heading && "kind" in heading ? [heading, ...blocks] : blocks,
  );

const isWithin = (inner: StepOutline, outer: StepOutline): boolean =>
  outer.start <= inner.start && inner.start < outer.end;

/** In a whole rulebook, the steps of its chapter on making characters. A ruleset can name only those with headings. */
function chapterSteps(note: Note, chapter: StepOutline): StepOutline[] {
  const inner = outline(note, chapter.blocks).filter(({ kind }) => kind !== "intro");
  const headed = inner.flatMap((step) =>
    sections(note)
      .filter(({ heading }) => heading?.start === step.start)
      .flatMap(sectionStep),
  );
  return headed.length > 1 && headed.length === inner.length ? headed : [chapter];
}

function likelySteps(note: Note, blocks: readonly Block[], all: StepOutline[], title: string): StepOutline[] {
  const called = (pattern: RegExp): StepOutline[] =>
    sections(note)
      .filter(({ heading }) => heading && blocks.includes(heading) && pattern.test(heading.text.plain))
      .flatMap(sectionStep);
  const chapters = [called(CREATION), called(CHARACTERS)].find(({ length }) => length > 0) ?? [];
  // An essay on making characters may come before the chapter that has the steps.
  const stepsIn = ({ blocks: own }: StepOutline): number =>
    own.filter(
      (each) => each.kind === "heading" && (/^\d/.test(each.text.plain) || STEP_TITLE.test(each.text.plain)),
    ).length;
  const [chapter] = chapters
    .filter(({ blocks: own }) => own.length > 1)
    .sort((a, b) => stepsIn(b) - stepsIn(a));
  const numbered = all.filter(({ kind }) => kind === "numbered");
  const isAllCreation = CREATION.test(title) || (chapter?.blocks.length ?? 0) * 1.25 > blocks.length;
  if (isAllCreation || (numbered.length > 0 && numbered.every((step) => !chapter || isWithin(step, chapter))))
    return all;
  const titled = all.filter((step) => step.kind === "headed" && STEP_TITLE.test(step.title));
  if (!chapter) return titled.length > 0 && all.length > 8 ? titled : all;
  const within = all.filter((step) => isWithin(step, chapter) && step.start !== chapter.start);
  const others = titled.filter((step) => !isWithin(step, chapter) && !isWithin(chapter, step));
  return [...(within.length > 0 ? within : chapterSteps(note, chapter)), ...others].sort(
    (a, b) => a.start - b.start,
  );
}

/** The note that a step is kept in, where all that the page says of it is a link. */
export function noteOfStep(
  { notebook, note }: Home,
  { units: [first, ...others] }: PageStep,
): Note | undefined {
  const [link] = first ? linksIn(first.text) : [];
  const isOnlyLink =
    link &&
    !(link.heading ?? link.block) &&
    sameName(unnumbered(link.label), unnumbered(first?.text.plain ?? "")) &&
    others.every(({ text }) => text.plain.endsWith("?"));
  const own = isOnlyLink ? notebook.follow(link, note.path) : undefined;
  return own === note ? undefined : own;
}

/** A heading by which a ruleset names this step and no other, if there is one. */
function keyOf(step: StepOutline, all: readonly StepOutline[], note: Note): string | undefined {
  // Marks in a title would be read as Markdown once it is a heading.
  const bare = step.title.replace(/[*_`<>[\]#\\%\n]/g, "").trim();
  const numbered = step.number === undefined ? [] : [`Step ${step.number}`];
  return (bare === step.title ? [bare, ...numbered] : [...numbered, bare]).find(
    (key) => key && claimOf(key, all, note)?.start === step.start,
  );
}

/** "Take an Oath (Level 3)" and "Class Progression". An item's title is only its first words, which may be an aside. */
const isLaterStep = ({ heading, title }: StepOutline): boolean =>
  !!heading &&
  (LATER_LEVEL.test(title) || /\b(?:progression|advancement)\b/i.test(title)) &&
  !isFirstLevel(title) &&
  !/\b(?:start|creat)/i.test(title);

/** Chapters that come before a checklist of steps are what those steps look things up in. */
const isReference = (step: StepOutline, all: readonly StepOutline[]): boolean =>
  step.kind === "intro" &&
  blocksOf(step).filter(({ kind }) => kind === "heading").length > 12 &&
  all.filter(({ kind }) => kind === "numbered").length > 4;

/** The steps of a page or of one of its sections, and the rest. */
export function partsOf(note: Note, heading?: string, isEvery = false): Parts {
  const blocks = withoutFrontMatter(note, (heading ? findSection(note, heading) : note)?.blocks ?? []);
  const all = outline(note, blocks);
  const later = sections(note)
    .filter(({ heading: head }) => head && blocks.includes(head) && isForLater(head.text.plain))
    .flatMap(sectionStep);
  const now = all.filter(
    (step) =>
      !isLaterStep(step) && !later.some((section) => isWithin(step, section) && step.start !== section.start),
  );
  const likely = isEvery
    ? all
    : likelySteps(note, blocks, now, heading ?? note.name).filter((step) => !isReference(step, now));
  const steps = likely.flatMap((step): PageStep[] => {
    const key = keyOf(step, all, note);
    const own = blocksOf(step);
    return key === undefined ? [] : [{ key, outline: step, blocks: own, units: contentOf(note, own).units }];
  });
  return { steps, rest: all.filter((step) => !steps.some(({ outline: { start } }) => start === step.start)) };
}
