import fs from "node:fs";
import path from "node:path";
import { plural } from "../../characters/sheet.ts";
import { RollbookError } from "../../error.ts";
import { atOnce } from "../../notes/paced.ts";
import type { SetupStep, Suggestion } from "../../suggest/model.ts";
import { saveRuleset } from "../../suggest/save.ts";
import { Setup } from "../../suggest/setup.ts";
import { onDisk } from "../disk-error.ts";
import { diskStore } from "../disk-store.ts";
import type { Action } from "../program.ts";
import { findSource } from "../session.ts";
import { shownSuggestion } from "../suggestion.ts";
import type { Terminal } from "../terminal.ts";

function list(terminal: Terminal, step: SetupStep, all: readonly Suggestion[]): void {
  terminal.print([
    "",
    [
      ["bold", step.title],
      ["dim", step.kind === "page" ? `  line ${step.place.line}` : ""],
    ],
  ]);
  if (all.length === 0) terminal.print([[["yellow", "  No suggestion. It stays a task for the player."]]]);
  for (const [at, suggestion] of all.entries())
    terminal.result({ ...suggestion, line: step.place.line, rank: at + 1 }, () =>
      at === 0 ? shownSuggestion(suggestion, terminal.width) : [[["dim", `  Or: ${suggestion.summary}`]]],
    );
}

/** Takes the first suggestion for each step, since the later steps build on it. With an answer, only what that has. */
function takeFirsts(terminal: Terminal, start: Setup, most: number, isAnswered: boolean): Setup {
  let setup = start;
  for (const step of start.steps.filter(({ state }) => state === "open" || state === "read")) {
    const all = atOnce(setup.suggest(step.key, most)).filter(({ from }) => !isAnswered || from === "answer");
    if (all[0] ?? step.state === "open") list(terminal, step, all);
    if (all[0]) setup = setup.accept(all[0]);
  }
  return setup;
}

/** Each suggestion has passed its trial with the steps before it, and may still clash with a later one that is read. */
function withoutClashes(terminal: Terminal, setup: Setup): Setup {
  const [fault] = atOnce(setup.faults());
  if (!fault || !setup.before) return setup;
  terminal.warn(`The last suggestion was taken back. ${fault.reason}`);
  return withoutClashes(terminal, setup.before);
}

/** `rollbook suggest`: lists, reviews or accepts suggestions, prints the brief, or reads an answer to it. */
export const suggest: Action = async (session, typed, { accept, brief, from, despiteFaults, dryRun }) => {
  const { terminal } = session;
  const source = findSource(session, typed);
  let start = atOnce(Setup.open(session.notebook, source.path, source.heading));
  if (brief) {
    const text = atOnce(start.brief());
    return terminal.result({ brief: text }, () => text.replaceAll("\t", "    ").split(/\r?\n/));
  }
  if (from !== undefined) {
    const answer = onDisk(`read ${from}`, () =>
      fs.readFileSync(path.resolve(terminal.host.cwd, from), "utf8"),
    );
    const { setup, faults, report } = atOnce(start.withAnswer(answer));
    terminal.result({ faults, report }, () => report.split("\n"));
    if (faults.length > 0 && !despiteFaults)
      throw new RollbookError(
        `${from} has ${plural(faults.length, "fault")}, so nothing was saved. With --despite-faults, each faulty line becomes a task.`,
      );
    start = setup;
  }

  const asks = !accept && terminal.canAsk && !terminal.json;
  const taken = asks
    ? await (await import("../prompts/review.ts")).review(terminal, start)
    : takeFirsts(terminal, start, accept ? 1 : 3, from !== undefined);
  const setup = accept && from === undefined ? withoutClashes(terminal, taken) : taken;
  const decided = plural(setup.steps.filter(({ state, rules }) => rules && state !== "saved").length, "step");
  if (setup.text === start.text) return terminal.print(["", "There is nothing to save."]);
  if (!accept && !asks)
    return terminal.print([
      "",
      `Add --accept to save the first suggestions for ${decided} in ${setup.path}.`,
    ]);
  if (!dryRun) await saveRuleset(diskStore(session.root), setup, atOnce(setup.faults()));
  terminal.print(["", `${dryRun ? "Would save" : "Saved"} ${decided} in ${setup.path}.`]);
};
