// A step's rules, put together from the sentences that are read already and the ideas of each habit.
import type { Unit } from "../english/outline/units.ts";
import { madeBy } from "../language/effects.ts";
import { parseRules } from "../language/parse.ts";
import type { Reading, Sentence } from "../language/procedure.ts";
import type { Paced } from "../notes/paced.ts";
import type { Given } from "./as-written.ts";
import { HABITS } from "./habits/habits.ts";
import { keepsSome } from "./habits/scores.ts";
import { CALLINGS, GEAR, SCORES, thingCalled } from "./hobby.ts";
import { type Clues, type Habit, type Idea, isOfOption } from "./idea.ts";
import { ifClear, rulesAmong } from "./known.ts";
import { leaving, unmet } from "./left-out.ts";
import { READ } from "./ruleset-text.ts";
import { mentions, wordsOf } from "./words.ts";

export interface Composed {
  readonly ideas: readonly Idea[];
  /** Those that had a runner-up. */
  readonly rivalled: readonly Idea[];
  /** All their rules, then a task for each instruction that none carries out. */
  readonly lines: readonly string[];
  /** It does something that reading the page does not. */
  readonly isNew: boolean;
}

export const textOf = ({ rules }: Idea): string => rules.join("\n");

const overlaps = (unit: Unit, { start, end }: Sentence): boolean => unit.start < end && start < unit.end;

/** A sentence that is read, as an idea. */
function ideaOf(sentence: Sentence, units: readonly Unit[]): Idea {
  const rules = sentence.plainest
    .flatMap((each) => each.split("\n"))
    .filter((line) => !line.startsWith("//"));
  const summary = rules
    .filter((line) => !line.startsWith(" "))
    .map((line) =>
      line.replace(/ (?:from|on|with ideas) (?:the \w+ (?:of|in) )?\[?\[.*|( \([^()]*\))?[.:]$/, ""),
    );
  return { rules, summary: summary.join("; "), covers: units.filter((unit) => overlaps(unit, sentence)) };
}

/**
 * Typing an answer in, running a note's own words, picking a class from bare names, buying scores from a list, or
 * rolling them with no regard for which dice are kept: a habit may find better.
 */
const isLastResort = (idea: Idea, { known, units }: Clues): boolean =>
  rulesAmong(textOf(idea)).some((rule) => {
    if (rule.kind === "assign")
      return !/\d[dk][hl]/.test(textOf(idea)) && units.some((unit) => keepsSome(wordsOf(unit)));
    if (rule.kind === "buy") return SCORES.test(rule.name.label) && textOf(idea).includes(" wares(");
    if (rule.kind !== "pick") return rule.kind === "apply" || (rule.kind === "ask" && rule.answer === "text");
    const options = ifClear(() => known.recordsOf(rule.from)) ?? [];
    const isBare = options.length > 0 && options.every(({ passage, link, row }) => !(passage ?? link ?? row));
    return isBare && CALLINGS.some((each) => each === thingCalled(rule.name.label));
  });

/** A habit's ideas, up to any data that can be read two ways or is past a limit. */
function* clearIdeas(habit: Habit, clues: Clues): Generator<readonly Idea[]> {
  const all = habit(clues)[Symbol.iterator]();
  for (let next = ifClear(() => all.next()); next && !next.done; next = ifClear(() => all.next()))
    yield next.value;
}

function markOptions(clues: Clues): void {
  for (const unit of clues.units) if (isOfOption(unit, clues)) clues.done.add(unit);
}

/** Notes what an idea makes and carries out, for the ideas after it. */
function taken(idea: Idea, clues: Clues): Idea {
  clues.known.add(textOf(idea));
  for (const unit of idea.covers ?? []) if (!idea.isPartial) clues.done.add(unit);
  markOptions(clues);
  return idea;
}

/** Whether an idea for the introduction makes what a step is read as making. */
const isAhead = (idea: Idea, { isIntro, later }: Clues): boolean =>
  isIntro &&
  rulesAmong(textOf(idea)).some(
    (rule) => rule.kind !== "add" && madeBy(rule).some(({ name }) => later.named(name.label)),
  );

/** Each habit's best idea for each part of the step, among those that are allowed. */
function* habitual(
  clues: Clues,
  isAllowed: (idea: Idea) => boolean,
): Paced<Pick<Composed, "ideas" | "rivalled">> {
  const [ideas, rivalled] = [[] as Idea[], [] as Idea[]];
  for (const habit of HABITS)
    for (const each of clearIdeas(habit, clues)) {
      const [best, next] = each.filter((idea) => isAllowed(idea) && !isAhead(idea, clues));
      if (best) ideas.push(taken(best, clues));
      if (best && next) rivalled.push(best);
      yield 0;
    }
  return { ideas, rivalled };
}

const passing = (units: readonly Unit[]): Set<string> =>
  new Set(
    units.map(({ text }) => `Pass over "${text.plain.replace(/\s+/g, " ").replace(/(```|~~~).*/, "…")}".`),
  );

const unitsRead = (as: Reading, { units }: Clues, sentences: readonly Sentence[]): Unit[] =>
  units.filter((unit) => sentences.some((each) => each.reading === as && overlaps(unit, each)));

/** Rules that go after the step's own, which stays as it is read and makes what is `given`. */
export function* addingTo(
  given: Given,
  clues: Clues,
  sentences: readonly Sentence[],
  banned: ReadonlySet<string>,
): Paced<Composed> {
  const read = unitsRead("rule", clues, sentences);
  const byHand = unitsRead("by-hand", clues, sentences);
  clues.known.add(sentences.flatMap(({ plainest }) => plainest).join("\n"));
  clues.known.include(given.values);
  for (const unit of read) clues.done.add(unit);
  const isForRest = ({ covers }: Idea): boolean =>
    clues.units.some((unit) => !read.includes(unit) && (covers?.includes(unit) || clues.done.has(unit)));
  // A pick whose own rules are not run may still change the step's numbers.
  const isChange = (idea: Idea): boolean =>
    clues.known.picks.some(({ isApplied }) => !isApplied) &&
    rulesAmong(textOf(idea)).flatMap(madeBy).length === 0;
  const isAllowed = (idea: Idea): boolean =>
    !banned.has(textOf(idea)) &&
    !idea.covers?.some((unit) => read.includes(unit)) &&
    (isForRest(idea) || isChange(idea));
  const { ideas, rivalled } = yield* habitual(clues, isAllowed);
  const rules = ideas.flatMap((idea) => idea.rules);
  const lines = [READ, ...passing(byHand.filter((unit) => clues.done.has(unit))), ...rules];
  return { ideas, rivalled, lines, isNew: rules.length > 0 };
}

/** Rules in place of the step's own: the best idea for each part of it, apart from those whose text is `banned`. */
export function* composing(
  clues: Clues,
  sentences: readonly Sentence[],
  banned: ReadonlySet<string>,
): Paced<Composed> {
  const ideas: Idea[] = [];
  const { known, done } = clues;
  const take = (idea: Idea): unknown => ideas.push(taken(idea, clues));
  markOptions(clues);
  const all = sentences.filter(({ reading }) => reading === "rule").map((each) => ideaOf(each, clues.units));
  const read = all.filter(
    (idea) =>
      !banned.has(textOf(idea)) &&
      parseRules(textOf(idea)).every(({ rule }) => rule) &&
      !/\bLeave to the player\b/.test(textOf(idea)),
  );
  const isMade = (idea: Idea): boolean =>
    rulesAmong(textOf(idea)).some(
      (rule) =>
        rule.kind !== "add" &&
        madeBy(rule).some(
          ({ name: { label } }) =>
            known.like(label) ??
            (thingCalled(label) === GEAR || (clues.isIntro && mentions(clues.laterWords, label))),
        ),
    );
  const before = new Set(read.filter((idea) => isMade(idea) && isLastResort(idea, clues)));
  for (const idea of read) if (!isLastResort(idea, clues)) take(idea);
  const { ideas: found, rivalled } = yield* habitual(clues, (idea) => !banned.has(textOf(idea)));
  ideas.push(...found);
  const isNew = before.size > 0 || ideas.some((idea) => idea.rules.length > 0 && !read.includes(idea));
  for (const idea of read.filter((each) => isLastResort(each, clues))) {
    const isBought = /^Buy /m.test(textOf(idea)) && idea.covers?.every((unit) => done.has(unit));
    const fresh = idea.rules.filter((line) => !isBought && !isMade({ ...idea, rules: [line] }));
    take(fresh.length === idea.rules.length ? idea : { ...idea, rules: fresh, summary: "" });
  }

  const isOpen = (unit: Unit): boolean => !done.has(unit);
  const lost = all.flatMap(({ covers = [] }) => covers).filter(isOpen);
  const byHand = unitsRead("by-hand", clues, sentences);
  const partial = ideas.flatMap(({ covers = [], isPartial }) => (isPartial ? covers : []));
  const said = leaving(clues, byHand.filter(isOpen), partial.filter(isOpen));
  const rules = ideas.flatMap((idea) => idea.rules);
  const tasks = [...said, ...unmet(clues, [...said, ...rules], byHand.filter(isOpen))];
  const isLighter = said.length < byHand.length;
  // With no rules to run, its sentences are best left as they are, unless it only leads in or tells of options.
  const isNoStep = tasks.length === 0 && (clues.isIntro || !byHand.some(isOpen));
  // A sentence that is read, and that no line says as well, is left to the page.
  const others = [...all.flatMap(({ covers = [] }) => covers), ...byHand].filter(
    (unit) => !lost.includes(unit),
  );
  const fromPage = lost.length > 0 ? [READ, ...passing(others)] : [];
  return {
    ideas,
    rivalled,
    lines: [
      ...fromPage,
      ...rules,
      ...tasks.filter((line) => !rules.some((each) => each.startsWith(line.replace(/ to the player.*/, "")))),
    ],
    isNew: isNew || rivalled.length > 0 || (isLighter && (rules.length > 0 || isNoStep)),
  };
}
