// The built command over a large vault, and over ten times the usual input. Each run is a new process.
// `node bench/vault.mjs FOLDER [GOAL]` times `tables` and `check` on that vault instead.
import fs from "node:fs";
import path from "node:path";
import { compare, config, project, rollbook, table, vaultOf } from "./processes.mjs";
import { report } from "./report.mjs";

function withGame(root) {
  const game = path.dirname(config.sample);
  fs.cpSync(path.join(project, "vault-sample", game), path.join(root, game), { recursive: true });
  return root;
}

const PARSE_ALL = `
  import fs from "node:fs";
  import { fromMarkdown } from "mdast-util-from-markdown";
  for (const file of fs.readdirSync(process.argv[1], { recursive: true }))
    if (file.endsWith(".md")) fromMarkdown(fs.readFileSync(process.argv[1] + "/" + file, "utf8"));`;

/** `tables` and `check` beside parsing each note. Processor time changes less than the clock on a busy machine. */
function compareScans(vault, name, atLeast) {
  const scans = ["tables", "check"];
  const [parsing, ...scanned] = compare(
    [["--input-type=module", "-e", PARSE_ALL, vault], ...scans.map((scan) => rollbook(vault, scan))],
    3,
  );
  scanned.forEach(({ ms, cpu, mb }, index) => {
    const [work, against] = [`${scans[index]} on ${name}`, "parsing each"];
    report({ work, ours: ms, baseline: parsing.ms, against, atLeast });
    report({ work, ours: cpu, baseline: parsing.cpu, against, atLeast, unit: "ms of processor" });
    report({ work, ours: mb, baseline: 300, against: "the most allowed", unit: "MB", atMost: 1 });
  });
}

const [folder, goal = 1] = process.argv.slice(2);
if (folder) {
  compareScans(path.resolve(folder), folder, Number(goal));
  process.exit();
}

const [large, medium, small] = [
  withGame(vaultOf("large", 10_000)),
  vaultOf("medium", 1000),
  withGame(vaultOf("small", 0)),
];
compareScans(large, "10,000 notes", 3);

const character = (vault, count = 1) =>
  rollbook(vault, "character", config.sample, "--auto", "--dry-run", "--seed", 1, "-n", count);
const [among, alone] = compare([character(large), character(small)], 9);
report({
  work: "a first character among 10,000 notes",
  ours: among.ms,
  baseline: alone.ms,
  against: "in its own vault",
  atMost: 2,
  peakMb: among.mb,
});

const lists = vaultOf("lists", 0, { "1000.md": table(1000), "10000.md": table(10_000) });
const growth = {
  rows: [rollbook(lists, "roll", "[[10000]]"), rollbook(lists, "roll", "[[1000]]")],
  notes: [rollbook(large, "tables"), rollbook(medium, "tables")],
  characters: [character(small, 2000), character(small, 200)],
};
for (const [what, pair] of Object.entries(growth)) {
  const [more, usual] = compare(pair, 3);
  const shared = { work: `ten times the ${what}`, against: "the usual size", atMost: 12 };
  report({ ...shared, ours: more.ms, baseline: usual.ms });
  report({ ...shared, ours: more.mb, baseline: usual.mb, unit: "MB" });
}
