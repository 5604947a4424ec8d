// A procedure on several saved characters. Each has a run of their own, and the runs wait for each other at party rules.
import { attempt, RollbookError } from "../../error.ts";
import { foldText, sameName } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import type { Instruction, Procedure } from "../../language/procedure.ts";
import type { Frame } from "../frame.ts";
import type { Answers, PropertyValue, Run, RunInput } from "../model.ts";
import { run } from "../run.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import { answersOf, joinRuns } from "./join.ts";
import type { Meeting, Participant, Timed } from "./participant.ts";
import { collectTimed } from "./timed.ts";

const MAX_PARTY = 200;

/** A saved character, as a run needs it. No two of a party have the same name. */
export interface Member {
  readonly name: string;
  readonly path: string;
  readonly character: Readonly<Record<string, PropertyValue>>;
  /** Its timed changes that are still in force. */
  readonly timed: readonly Timed[];
}

/** The party's run as one, whose `values` are empty, with each member's own once no question is open. */
export interface PartyRun extends Run {
  readonly members: readonly (Pick<Participant, "timed" | "ended"> & { readonly run: Run })[];
}

/** Tasks for what would otherwise pass unseen: a change that has no number to apply to, and a new fraction. */
function leaveUnfinished(frame: Frame): void {
  const { sheet, tasks, procedure, input } = frame.state;
  const leave = (why: string, reason: string): void => {
    const said = ({ sentence }: Instruction): boolean => why.includes(sentence.text.plain);
    const step = procedure.steps.find(({ instructions }) => instructions.some(said)) ?? procedure.steps[0];
    if (!step) return;
    const { text, place = step.place } = step.instructions.find(said)?.sentence ?? {};
    tasks.add({ ...frame, step }, { words: text?.plain ?? why, place, reason });
  };
  for (const { definition, changes, base, reasons } of sheet.slots.values()) {
    const { key, label } = definition;
    if (typeof base === "number" && !Number.isInteger(base) && base !== input.character?.[key])
      leave(reasons.join(), `${label} comes to ${base}, and the page does not say how to round it.`);
    if (changes.length > 0 && orUnknown(() => sheet.number(definition)) instanceof Unknown)
      for (const { why } of changes) leave(why, `The character has no number for ${label}.`);
  }
}

/** A typed answer, under its name as typed and under the name of its value. */
type Typed = Readonly<Record<"typed" | "name" | "answer", string>>;

/** An answer named "Wren: Conflict" is for Wren, and comes before one named "Conflict", which is for everyone. */
function typedFor(member: Member, members: readonly Member[], set: RunInput["set"] = {}): Typed[] {
  const all = Object.entries(set).map(([typed, answer]) => {
    const cut = typed.lastIndexOf(":");
    const whose = members.find(({ name }) => cut > 0 && foldText(name) === foldText(typed.slice(0, cut)));
    return { typed, answer, whose, name: whose ? typed.slice(cut + 1).trim() : typed };
  });
  const own = all.filter(({ whose }) => whose === member);
  return [
    ...own,
    ...all.filter(({ whose, name }) => !whose && !own.some((each) => sameName(each.name, name))),
  ];
}

const facesIn = (answers: Answers, before: Answers): number =>
  Object.entries(answers).reduce(
    (sum, [key, { faces = [] }]) => sum + (before[key]?.faces ? 0 : faces.length),
    0,
  );

/**
 * Runs a procedure on a party, up to its first open question. Between two party rules the characters take their
 * turns in order, and use physical dice in that order. It changes nothing.
 */
export function runParty(
  procedure: Procedure,
  members: readonly Member[],
  input: RunInput,
  notebook: Notebook,
): PartyRun {
  if (members.length > MAX_PARTY)
    throw new RollbookError(`That is ${members.length} characters, and a party may have ${MAX_PARTY}.`);
  const meetings = new Map<Instruction, Meeting>();
  const dice = [...(input.dice ?? [])];
  /** The typed answers that someone has used. */
  const used = new Set<string>();
  /** Each character's latest run, with the physical dice that it has used. */
  const turns: (Participant & { readonly run: Run; readonly dice: number[] })[] = [];

  const takeTurn = (member: Member, seat: number): Run => {
    const { name, path, character, timed: earlier } = member;
    const participant: Participant = { name, seat, meetings, met: new Set(), earlier, timed: [], ended: [] };
    const [typed, answers] = [typedFor(member, members, input.set), answersOf(name, input.answers)];
    const inspect = (frame: Frame): void => {
      const { state } = frame;
      collectTimed(state, participant);
      leaveUnfinished(frame);
      // Another character may use what this one did not.
      for (const each of typed) if (state.decisions.given.take(each.name) === undefined) used.add(each.typed);
    };
    const had = turns[seat]?.dice ?? [];
    const set = Object.fromEntries(typed.map((each) => [each.name, each.answer]));
    const given = { seed: `${input.seed}/${name}`, answers, set, dice: [...had, ...dice], auto: input.auto };
    const result = attempt(() =>
      run(procedure, { ...given, character, path, participant, inspect }, notebook),
    );
    if (result instanceof RollbookError)
      throw members.length > 1 ? new RollbookError(`${name}: ${result.reason}`, result.place) : result;
    had.push(...dice.splice(0, facesIn(result.answers, answers) - had.length));
    turns[seat] = { ...participant, run: result, dice: had };
    return result;
  };
  const waitOf = (seat: number): Meeting | undefined =>
    [...(turns[seat]?.met ?? [])].find(({ isFull }) => !isFull);

  // At first everyone is due. After that it is those at the earliest meeting, to which nobody else can come.
  let asking: Member | undefined;
  for (let next: Meeting | undefined; ; next.isFull = true) {
    const isDue = (seat: number): boolean => !next || seat in next.shares;
    asking = members.find((member, seat) => isDue(seat) && takeTurn(member, seat).question && !waitOf(seat));
    [next] = members.flatMap((_, seat) => waitOf(seat) ?? []).sort((a, b) => a.order - b.order);
    if (asking || !next) break;
  }

  for (const [typed, answer] of Object.entries(asking ? {} : (input.set ?? {})))
    if (!used.has(typed))
      throw new RollbookError(`Nothing asked for "${typed}", so the answer "${answer}" was not used.`);
  return {
    ...joinRuns(turns, members.length > 1, asking?.name, input.answers),
    members: asking ? [] : turns,
  };
}
