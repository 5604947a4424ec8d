import { Command, CommanderError } from "commander";
import { RollbookError } from "../error.ts";
import { type Options, OPTIONS } from "./options.ts";
import { readPackage } from "./package.ts";
import type { Session } from "./session.ts";
import { type Host, Terminal } from "./terminal.ts";

/** A command's work. `typed` is its `words`, joined by spaces. It gives `false` to exit with 1. */
export type Action = (
  session: Session,
  typed: string,
  options: Options,
  words: readonly string[],
) => Promise<boolean | void> | void;

interface Entry {
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly (keyof Options)[];
  /** Loading only the command that is called keeps the start quick. */
  readonly load: () => Promise<Action>;
}

const ADJUSTMENTS = ["column", "modifier", "advantage", "disadvantage", "set"] as const;

const COMMANDS: readonly Entry[] = [
  {
    usage: "roll <what...>",
    summary: "roll a formula (4d6kh3) or a table ([[Note#Heading]], Note.md:12)",
    options: ["count", "repeats", ...ADJUSTMENTS, "total", "reroll", "save", "dice", "seed", "vault"],
    load: async () => (await import("./commands/roll.ts")).roll,
  },
  {
    usage: "tables [note...]",
    summary: "list the random tables of a note, or of the vault",
    options: ["vault"],
    load: async () => (await import("./commands/tables.ts")).tables,
  },
  {
    usage: "odds <what...>",
    summary: "show the exact chances of a formula, a table, or a value in a procedure",
    options: ["of", "rows", ...ADJUSTMENTS, "vault"],
    load: async () => (await import("./commands/odds.ts")).odds,
  },
  {
    usage: "character [note...]",
    summary: "run a procedure and write the character's note",
    options: ["auto", "set", "level", "count", "dice", "seed", "dryRun", "folder", "vault"],
    load: async () => (await import("./commands/character.ts")).character,
  },
  {
    usage: "run [note...]",
    summary: "run a procedure on saved characters, or undo the last one",
    options: ["on", "auto", "set", "dice", "seed", "dryRun", "undo", "vault"],
    load: async () => (await import("./commands/run.ts")).run,
  },
  {
    usage: "recalculate <character...>",
    summary: "bring saved characters, or a folder of them, up to date with their rules",
    options: ["take", "keep", "auto", "set", "dryRun", "vault"],
    load: async () => (await import("./commands/recalculate.ts")).recalculate,
  },
  {
    usage: "sheet <character...>",
    summary: "show saved characters, with their counters and how each value is rolled",
    options: ["vault"],
    load: async () => (await import("./commands/sheet.ts")).sheet,
  },
  {
    usage: "level-up <character...>",
    summary: "take a saved character to the next level",
    options: ["level", "auto", "set", "dice", "dryRun", "vault"],
    load: async () => (await import("./commands/level-up.ts")).levelUp,
  },
  {
    usage: "suggest <note...>",
    summary: "suggest rules for the steps that are not read, and save those that you accept",
    options: ["accept", "brief", "from", "despiteFaults", "dryRun", "vault"],
    load: async () => (await import("./commands/suggest.ts")).suggest,
  },
  {
    usage: "ruleset [note...]",
    summary: "add the ready-made ruleset that fits a page, or any that fit the vault",
    options: ["dryRun", "vault"],
    load: async () => (await import("./commands/ruleset.ts")).ruleset,
  },
  {
    usage: "explain <note...>",
    summary: "show how each sentence of a note is read",
    options: ["vault"],
    load: async () => (await import("./commands/explain.ts")).explain,
  },
  {
    usage: "check [note...]",
    summary: "list the problems of a note, or of the vault",
    options: ["vault"],
    load: async () => (await import("./commands/check.ts")).check,
  },
  {
    usage: "install <vault...>",
    summary: "copy the plugin into a vault",
    options: [],
    load: async () => (await import("./commands/install.ts")).install,
  },
];

/** Scripts may pass these to every command. Where one has no bearing, it does no harm. */
const ANYWHERE = ["vault", "seed", "auto", "dryRun"] as const;

function messageOf(error: unknown): string {
  if (error instanceof RollbookError) return error.message;
  if (error instanceof CommanderError)
    return error.message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase());
  return `Rollbook has met a fault of its own: ${String(error)}`;
}

/** Runs the command line, and gives its exit code. It never throws. */
export async function runProgram(args: readonly string[], host: Host): Promise<number> {
  let terminal = new Terminal(host, false);
  let succeeded = true;
  const program = new Command("rollbook")
    .description("Runs the tabletop rules that are already written in your notes.")
    .exitOverride()
    .configureOutput({
      writeOut: (text) => host.stdout.write(text),
      writeErr: (text) => host.stderr.write(text),
      outputError: () => undefined,
    })
    .option("-V, --version", "print the version");
  program.on("option:version", () => {
    host.stdout.write(`${readPackage(host).version}\n`);
    throw new CommanderError(0, "commander.version", "");
  });

  for (const { usage, summary, options, load } of COMMANDS) {
    const command = program.command(usage).description(summary);
    for (const name of [...options, "json"] as const) command.addOption(OPTIONS[name]);
    for (const name of ANYWHERE.filter((each) => !options.includes(each))) {
      command.addOption(command.createOption(OPTIONS[name].flags).hideHelp());
    }
    command.action(async (words: string[], given: Options) => {
      terminal = new Terminal(host, given.json === true);
      const [action, { openSession }] = await Promise.all([load(), import("./session.ts")]);
      const session = openSession(terminal, options.includes("vault") ? given.vault : undefined);
      succeeded = (await action(session, words.join(" "), given, words)) !== false;
    });
  }

  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
    terminal.flush();
    return succeeded ? 0 : 1;
  } catch (error) {
    if (error instanceof CommanderError && /^commander\.(?:help|version)/.test(error.code))
      return error.exitCode;
    terminal.warn(messageOf(error), "red");
    return 1;
  }
}
