// The reply to an assistant's answer: its faults, what its characters came to, and the notes that it asked to see.
import { plainValues, plural } from "../characters/sheet.ts";
import { linksOf } from "../data/collections.ts";
import type { Item } from "../data/model.ts";
import { linkedItem, notesIn } from "../data/places.ts";
import { indexBy } from "../notes/cached.ts";
import { readWikiLink } from "../notes/link.ts";
import type { Paced } from "../notes/paced.ts";
import type { PropertyValue, Run } from "../run/model.ts";
import type { AnswerLine } from "./faulty-lines.ts";
import { linked } from "./find.ts";
import { gameNotes } from "./game-notes.ts";
import { clipped, some } from "./idea.ts";
import { inventory } from "./inventory.ts";
import { ifClear } from "./known.ts";
import type { Home } from "./nearby.ts";

/** In characters. */
const [ROOM_TO_SHOW, ROOM_FOR_LINKED] = [120_000, 8_000];
const [MAX_ASKED, MAX_TASKS, SAMPLES] = [40, 30, 3];
/** What is asked for is shown whole, room allowing. Of what it links to, only the gist is. */
const [ASKED_WORTH, ONWARD_WORTH] = [10_000, 1];

/** A fault under one of the answer's headings. With no `source`, it lies outside the answer. */
export interface AnswerFault {
  readonly heading: string;
  readonly source?: AnswerLine;
  readonly reason: string;
}

const textOf = (value: PropertyValue): string => clipped([value].flat().join("; "), 400);

const shareOf = (count: number, runs: readonly Run[]): string =>
  count < runs.length ? ` (${count} of ${runs.length} characters)` : "";

/** Each value's range over all the characters, so that one which is missing or off for some options shows. */
function spreadOf(runs: readonly Run[]): string[] {
  const all = runs.flatMap((run) => Object.entries(plainValues(run)));
  return [...indexBy(all, ([key]) => [key])].flatMap(([key, entries]) => {
    const values = entries.map(([, value]) => value);
    const sizes = values.map((value) => (Array.isArray(value) ? value.length : Number(value)));
    const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
    const range = least === most ? `${least}` : `${least} to ${most}`;
    const texts = [...new Set(values.map((value) => clipped(textOf(value), 40)))];
    const isList = values.every((value) => Array.isArray(value));
    const isNumber = values.every((value) => typeof value === "number");
    const spread = isList ? `a list of ${range}` : isNumber ? range : some(texts, 5);
    return key === "to_confirm" ? [] : `- ${key}: ${spread}${shareOf(values.length, runs)}`;
  });
}

function tasksOf(runs: readonly Run[]): string[] {
  const all = runs.flatMap(({ tasks }) => [
    ...new Set(tasks.map(({ text, reason }) => `${clipped(text, 120)} (${clipped(reason, 200)})`)),
  ]);
  return [...indexBy(all, (text) => [text])]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MAX_TASKS)
    .map(([text, { length }]) => `- ${text}${shareOf(length, runs)}`);
}

/** A few characters from across the trial, whose first ones take the first options. */
const samplesOf = (runs: readonly Run[]): string[] =>
  runs
    .filter((_, at) => (runs.length - 1 - at) % Math.ceil(runs.length / SAMPLES) === 0)
    .map((run) => Object.entries(plainValues(run)).map(([key, value]) => `${key}: ${textOf(value)}`))
    .map((values) => `- ${values.join(" | ")}`);

/** What the answer's lines `Show [[Note#Heading]]` and `Show "Folder"` ask for, among the game's own notes. */
function* showing(home: Home, answer: string): Paced<string[]> {
  const asked = [...answer.matchAll(/^[-*` ]*Show (?=\[\[|")(.*)/gm)]
    .flatMap(([, rest = ""]) => rest.match(/\[\[[^[\]]+\]\]|"[^"]+"/g) ?? [])
    .slice(0, MAX_ASKED);
  const paths = asked.length > 0 ? [...(yield* gameNotes(home)).keys()].map(({ path }) => path) : [];
  const allowed = new Set([home.note.path, ...paths]);
  const recordsOf = (written: string): readonly Item[] => {
    const link = written.startsWith("[[") ? readWikiLink(written) : undefined;
    const item = link && linked(home, link);
    if (link) return item?.passage ? [item] : [];
    return ifClear(() => notesIn(home.notebook, written.slice(1, -1), home.note.path))?.items ?? [];
  };
  const found = asked.map((written) => recordsOf(written).filter(({ path }) => allowed.has(path)));
  const onward = found
    .flat()
    .flatMap((item) => linksOf(item, home.notebook).items.slice(0, MAX_ASKED))
    .flatMap((item) => ifClear(() => linkedItem(item, home.notebook)) ?? []);
  const records = new Map(found.flat().map((item) => [item, ASKED_WORTH]));
  const others = onward.filter((item) => allowed.has(item.path) && !records.has(item));
  const own = records.size > 0 ? yield* inventory(home, records, ROOM_TO_SHOW) : "";
  const room = Math.min(ROOM_FOR_LINKED, ROOM_TO_SHOW - own.length);
  const more =
    others.length > 0 && room > 0
      ? yield* inventory(home, new Map(others.map((item) => [item, ONWARD_WORTH])), room)
      : "";
  return [
    ...asked
      .filter((_, at) => found[at]?.length === 0)
      .map((written) => `The game's notes have no ${written}.`),
    ...[own, more && `\nWhat those link to:\n\n${more}`].filter(Boolean),
  ];
}

/** The message for another round. */
export function* reporting(
  home: Home,
  answer: string,
  faults: readonly AnswerFault[],
  runs: readonly Run[],
): Paced<string> {
  const listed = faults.flatMap(({ heading, source, reason }, at) => {
    if (!source) return `- ${reason}`;
    const lead = `- Under "${heading}", line ${source.line}: ${source.text.trim()}`;
    return source === faults[at - 1]?.source ? `  ${reason}` : [lead, `  ${reason}`];
  });
  const faulty = listed.filter((line) => line.startsWith("- ")).length;
  const parts: [string, readonly string[]][] = [
    [
      `Rollbook found ${plural(faults.length, "fault")} on ${plural(faulty, "line")}. Mend them, and send the whole answer again. Below, each such line is a task.`,
      listed,
    ],
    [`What ${runs.length} trial characters have. Hold this against the game's rules:`, spreadOf(runs)],
    ["Left to the player:", tasksOf(runs)],
    ["Some of the characters:", samplesOf(runs)],
    ["What you asked to see:", yield* showing(home, answer)],
  ];
  return [
    ...(faults.length > 0 ? [] : ["Rollbook found no faults."]),
    ...parts.flatMap(([title, lines]) => (lines.length > 0 ? `${title}\n\n${lines.join("\n")}` : [])),
  ].join("\n\n");
}
