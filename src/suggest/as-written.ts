// What each step gives when the page is run as it is written. A suggestion must not lose any of it, or make it twice.
import { attempt, RollbookError } from "../error.ts";
import type { Instruction } from "../language/procedure.ts";
import { sameName } from "../notes/names.ts";
import type { Paced } from "../notes/paced.ts";
import { execute } from "../run/execute.ts";
import type { Run, SheetValue, Task } from "../run/model.ts";
import { thingCalled } from "./hobby.ts";
import type { KnownValue } from "./known.ts";
import type { Page, Planned } from "./setup.ts";
import type { Compiled } from "./trial.ts";

const SEEDS = ["one", "two"];

export interface Given {
  readonly values: readonly KnownValue[];
  /** What the lists of every character gain, such as a language that all speak. */
  readonly entries: readonly string[];
  /** All its instructions are read, and each runs. */
  readonly isDone: boolean;
  /** It only rolls tables that no sentence speaks of. */
  readonly isUnsaid?: boolean;
}

const NOTHING: Given = { values: [], entries: [], isDone: false };

const filled = ({ values }: Run): SheetValue[] => values.filter(({ value }) => value.kind !== "blank");

const entriesOf = (values: readonly SheetValue[]): string[] =>
  values.flatMap(({ value }) => (value.kind === "list" ? value.entries.map(({ label }) => label) : []));

/** For each step of the page that has rules, by where it starts. */
export function* givingByStep({ procedure, notebook }: Compiled): Paced<Map<number, Given>> {
  const given = new Map<number, Given>();
  const only = new Set<Instruction>();
  let before: SheetValue[][] = [];
  for (const { start, instructions } of procedure.steps) {
    const own = instructions.filter(({ rule }) => rule.kind !== "leave");
    if (own.length === 0) continue;
    for (const instruction of own) only.add(instruction);
    const runs: (Run | RollbookError)[] = [];
    for (const seed of SEEDS) {
      runs.push(attempt(() => execute(procedure, { seed, auto: true, only }, notebook)));
      yield 1;
    }
    const sheets = runs.map((run) => (run instanceof RollbookError ? [] : filled(run)));
    const isOwn = ({ text }: Task): boolean => own.some(({ sentence }) => sentence.text.plain === text);
    const isDone = runs.every((run) => !(run instanceof RollbookError || run.tasks.some(isOwn)));
    const had = new Set([...before.flat().map(({ key }) => key), ...entriesOf(before.flat())]);
    const values = [...new Map(sheets.flat().map((each) => [each.key, each])).values()];
    given.set(start, {
      isUnsaid: own.every(({ sentence }) => sentence.start === sentence.end),
      isDone: isDone && own.length === instructions.length,
      values: values.flatMap(({ key, label, value: { kind }, group }) =>
        had.has(key) || kind === "blank" ? [] : { label, kind, group },
      ),
      entries: entriesOf(values).filter(
        (label) => !had.has(label) && sheets.every((sheet) => entriesOf(sheet).includes(label)),
      ),
    });
    before = sheets;
  }
  return given;
}

/** An introduction that is read only in part may just sum up the steps, so it gives nothing that must be kept. */
export function givenBy(page: Page, { onPage }: Planned): Given {
  const given = onPage && page.given.get(onPage.outline.start);
  // Under a plain heading, a table with no sentence is rolled only while the page has no other rules.
  if (given?.isUnsaid && onPage?.outline.kind !== "numbered") return NOTHING;
  return given && (given.isDone || onPage?.outline.kind !== "intro") ? given : NOTHING;
}

/** Whether some of what is given is on none of these characters. */
export function isLostIn(runs: readonly Run[], { values, entries }: Given): boolean {
  const all = runs.flatMap(filled);
  const labels = [...new Set(all.map(({ label }) => label))];
  const listed = new Set(entriesOf(all));
  const isKept = ({ label }: KnownValue): boolean =>
    labels.some((each) => sameName(each, label) || (thingCalled(label) ?? label) === thingCalled(each));
  return !values.every(isKept) || !entries.every((label) => listed.has(label));
}
