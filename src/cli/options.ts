import { InvalidArgumentError, Option } from "commander";
import { foldText } from "../notes/names.ts";

const MAX_COUNT = 1_000_000;

function wholeNumber(typed: string): number {
  const digits = foldText(typed);
  if (!/^[+-]?\d{1,15}$/.test(digits)) throw new InvalidArgumentError(`"${typed}" is not a whole number.`);
  return Number(digits);
}

function count(typed: string): number {
  const number = wholeNumber(typed);
  if (number >= 1 && number <= MAX_COUNT) return number;
  throw new InvalidArgumentError(`It must be from 1 to ${MAX_COUNT.toLocaleString("en")}.`);
}

/** Percentile dice show 100 as "00". */
const face = (typed: string): number => (typed === "00" ? 100 : wholeNumber(typed));

const faces = (typed: string, earlier: readonly number[] = []): number[] => [
  ...earlier,
  ...typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(face),
];

function assignment(typed: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const cut = typed.indexOf("=");
  const name = typed.slice(0, Math.max(0, cut)).trim();
  if (!name) throw new InvalidArgumentError("It must be a name, then =, then the answer.");
  if (Object.keys(earlier).some((other) => foldText(other) === foldText(name))) {
    throw new InvalidArgumentError(`"${name}" is set twice. Put several picks in one answer, with commas.`);
  }
  return { ...earlier, [name]: typed.slice(cut + 1).trim() };
}

const collected = (typed: string, earlier: readonly string[] = []): string[] => [...earlier, typed];

/** An option, with the type of its value. */
type Typed<T> = Option & { readonly type?: T };

const flag = (flags: string, about: string): Typed<boolean> => new Option(flags, about);
const text = (flags: string, about: string): Typed<string> => new Option(flags, about);
const parsed = <T>(flags: string, about: string, parse: (typed: string, earlier: T) => T): Typed<T> =>
  new Option(flags, about).argParser(parse);

/** The options that commands can take. */
export const OPTIONS = {
  vault: text("--vault <dir>", "the vault (default: the nearest one upward, else this folder)"),
  json: flag("--json", "print one JSON object a line"),
  seed: text("--seed <text>", "the same seed and notes give the same results"),
  count: parsed("-n, --count <count>", "how many", count),
  dice: parsed("--dice <faces>", "physical dice, such as 55,3,6; any further dice are random", faces),
  set: parsed("--set <name=answer>", "give a value, or answer a question by name or step number", assignment),
  column: text("--column <name>", "one column of the table, by name or number, or each"),
  modifier: parsed("--modifier <number>", "add this to the roll", wholeNumber),
  advantage: flag("--advantage", "roll twice and keep the higher").conflicts("disadvantage"),
  disadvantage: flag("--disadvantage", "roll twice and keep the lower"),
  total: parsed(
    "--total <number>",
    "take the row for this total, in place of the table's own roll",
    wholeNumber,
  ),
  repeats: flag("--no-repeats", "with -n, never give the same row twice"),
  reroll: parsed(
    "--reroll <part>",
    "with --seed, roll this part of the result again, by name or number",
    collected,
  ),
  save: text("--save <note>", "write the results to a new note, such as Hoards/Crypt"),
  of: text("--of <name>", "the odds of this value in the procedure WHAT, as --auto would roll it"),
  rows: flag("--rows", "the odds of a table's own rows, following nothing that they call for"),
  auto: flag("--auto", "answer every open question at random"),
  dryRun: flag("--dry-run", "write nothing"),
  on: parsed(
    "--on <character...>",
    "the saved characters, or a folder of them",
    collected,
  ).makeOptionMandatory(),
  undo: flag("--undo", "take back the last procedure, for everyone that it ran on").conflicts([
    "set",
    "dice",
  ]),
  take: parsed("--take <name>", "take the offer for this value", collected),
  keep: parsed("--keep <name>", "keep this value as the note has it", collected),
  level: parsed<number>("--level <number>", "the level to reach", Number),
  accept: flag("--accept", "save the first suggestion for each step"),
  brief: flag("--brief", "print what an assistant needs to write the rules").conflicts(["accept", "from"]),
  from: text("--from <file>", "take an assistant's answer as the suggestions"),
  despiteFaults: flag("--despite-faults", "with --from, go on with each faulty line as a task"),
  folder: text("--folder <path>", "where in the vault to save (default: Characters)"),
};

/** The options of one call. */
export type Options = { readonly [Name in keyof typeof OPTIONS]?: (typeof OPTIONS)[Name]["type"] };
