// Runs the benchmarks named on the command line, or all of them, each in a process of its own.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const folder = import.meta.dirname;

const topics = readdirSync(folder)
  .filter(
    (name) =>
      name.endsWith(".mjs") && !["run.mjs", "processes.mjs", "report.mjs", "tasks.mjs"].includes(name),
  )
  .map((name) => name.slice(0, -".mjs".length));

const wanted = process.argv.length > 2 ? process.argv.slice(2) : topics;
const unknown = wanted.filter((topic) => !topics.includes(topic));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(" or ")}. There are: ${topics.join(", ")}.`);
  process.exit(2);
}

const failed = wanted.filter((topic) => {
  console.log(`\n== ${topic}`);
  const options = { cwd: join(folder, ".."), stdio: "inherit" };
  return spawnSync(process.execPath, [join(folder, `${topic}.mjs`)], options).status !== 0;
});
if (failed.length > 0) {
  console.error(`\nMissed or failed: ${failed.join(", ")}.`);
  process.exitCode = 1;
}
