// Timing the built command in new processes, and generated vaults to run it in.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { middle } from "./report.mjs";

export const project = path.join(import.meta.dirname, "..");
export const { bin, config } = JSON.parse(fs.readFileSync(path.join(project, "package.json"), "utf8"));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rollbook-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

const PEAK = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;

function measure(args) {
  const start = performance.now();
  const options = { cwd: project, encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  const { status, stderr } = spawnSync(process.execPath, ["--import", PEAK, ...args], options);
  const ms = performance.now() - start;
  const [usage, ...errors] = stderr.trim().split("\n").reverse();
  // `check` exits with 1, and no message, when a note has an error.
  if (status !== 0 && (errors.length > 0 || !args.includes("check")))
    throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(usage);
  return { ms, cpu: (userCPUTime + systemCPUTime) / 1000, mb: maxRSS / 1024 };
}

/** The median time and memory of each command. They take turns, so that a busy moment slows them all. */
export function compare(commands, samples) {
  const rounds = Array.from({ length: samples }, () => commands.map(measure));
  const medianOf = (index, figure) => middle(rounds.map((round) => round[index][figure]));
  return commands.map((_, index) => ({
    ms: medianOf(index, "ms"),
    cpu: medianOf(index, "cpu"),
    mb: medianOf(index, "mb"),
  }));
}

export const rollbook = (vault, ...args) => [bin.rollbook, ...args.map(String), "--vault", vault, "--json"];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join("");
export const table = (rows) =>
  `| d${rows} | Find |\n|---|---|\n${times(rows, (row) => `| ${row} | a **fine** find, number ${row} |\n`)}`;

/** Diaries, people, lists of errands and price lists. One note in fifty has a random table. */
function note(index) {
  const prose = `We met [[Note ${index >> 1}]] by the *old* ferry, and paid ${index % 40} shells for the crossing. `;
  const bodies = [
    times(4, () => `${prose.repeat(3)}\n\n`),
    `> [!info] Looks\n> ${prose}\n\n## Past\n\n${prose.repeat(5)}\n`,
    times(8, (item) => `${item}. ${prose}\n`),
    `${prose}\n\n| Ware | Price |\n|---|---|\n${times(10, (item) => `| Net ${item} | ${item * 3} shells |\n`)}`,
    times(10, () => `- [ ] ${prose}\n`),
  ];
  return `---\ntags: [fen]\naliases: [N${index}]\n---\n# Note ${index}\n\n${index % 50 === 0 ? table(20) : bodies[index % 5]}`;
}

export function vaultOf(name, notes, files = {}) {
  const root = path.join(scratch, name);
  const many = Array.from({ length: notes }, (_, index) => [
    `Folder ${index % 100}/Note ${index}.md`,
    note(index),
  ]);
  for (const [file, text] of [...many, ...Object.entries(files)]) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  return root;
}
