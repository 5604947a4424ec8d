/* global process -- importing it would open standard input */
import { fileURLToPath } from "node:url";
import { codeOf } from "./disk-error.ts";
import { runProgram } from "./program.ts";

const { stdout, stderr } = process;

// A reader that has had enough, such as `head`, closes the pipe.
stdout.on("error", (error: Error) => {
  if (codeOf(error) === "EPIPE") process.exit();
  stderr.write(`Cannot write the output: ${error.message}\n`);
  process.exit(1);
});
stderr.on("error", () => undefined);

// Suggesting runs much code a few times each, so the engine's second, costlier compilations do not pay.
if (process.argv[2] === "suggest")
  (await import("node:v8")).setFlagsFromString("--no-turbo-inlining --regexp-tier-up-ticks=0");

process.exitCode = await runProgram(process.argv.slice(2), {
  // Opening standard input takes time, and only prompts need it.
  stdin: () => process.stdin,
  stdout,
  stderr,
  cwd: process.cwd(),
  packageFolder: fileURLToPath(new URL("..", import.meta.url)),
});
