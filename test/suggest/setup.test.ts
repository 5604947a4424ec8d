import fs from "node:fs";
import { expect, test } from "vitest";
import { memoryVault } from "../../src/notes/memory-vault.ts";
import { Notebook } from "../../src/notes/notebook.ts";
import { atOnce } from "../../src/notes/paced.ts";
import { Setup } from "../../src/suggest/setup.ts";
import { call, hostIn, KEYS, vaultWith } from "../cli/harness.ts";
import { runProgram } from "../../src/cli/program.ts";
import { acceptingAll, characters, GAME, opened, PAGE } from "./games.ts";

const RULESET = "Character Creation ruleset.md";
const section = (heading, rules) => `## ${heading}\n\n\`\`\`rules\n${rules}\n\`\`\`\n`;

test("a suggestion shows its evidence and an example, and can read another field", () => {
  const setup = acceptingAll(opened(GAME));
  const [suggestion] = atOnce(setup.suggest("Hit Points"));
  expect(suggestion.evidence).toContainEqual({
    text: "Hit Dice: 1d4",
    place: { path: "Classes/Drover.md", line: 4 },
  });
  expect(suggestion.example.join("\n")).toMatch(/^Class: .*Hit Points: \d/s);
  const [source] = atOnce(setup.sources(suggestion));
  const { rules } = source.others.find(({ label }) => label === "Languages");
  expect(atOnce(setup.check("Hit Points", rules)).faults[0]).toMatchObject({
    reason: expect.stringMatching(/not one plain roll/),
  });
});

test("an existing ruleset keeps its text, and new steps build on its rules", () => {
  const own = `${section("Abilities", "Roll 2d6 + 6 for each of Strength, Dexterity and Constitution.")}\nMy notes.\n`;
  const notes = { ...GAME, [RULESET]: `---\nruleset_for: "[[Character Creation]]"\n---\n\n${own}` };
  const { text } = acceptingAll(opened(notes));
  expect(text.startsWith(notes[RULESET])).toBe(true);
  for (const each of characters(notes))
    expect(each).toMatchObject({ strength: expect.toSatisfy((n) => n > 7), class: expect.any(String) });
});

test("in a whole rulebook, the other chapters are passed over together", () => {
  const chapters = Array.from(
    { length: 9 },
    (_, at) => `## Rule ${"ABCDEFGHI"[at]}\n\nRoll 1d20 and pray.\n\n`,
  );
  const setup = opened({ "Book.md": `## Rolling stats\n\nRoll them.\n\n${chapters.join("")}` }, "Book.md");
  expect(setup.steps.map(({ kind }) => kind)).toEqual(["rest", "page", "values"]);
  expect(atOnce(acceptingAll(setup).sample()).tasks.map(({ text }) => text)).not.toContain(
    "Roll 1d20 and pray.",
  );
});

test("a vault that reads asynchronously gives the same ruleset", async () => {
  const vault = memoryVault(GAME);
  const notebook = new Notebook({ ...vault, read: async (path) => vault.read(path) });
  const paced = (work) => notebook.settlePaced(work, async () => undefined);
  let setup = await paced(() => Setup.open(notebook, PAGE));
  for (const { key } of setup.steps) {
    const [first] = await paced(() => setup.suggest(key, 1));
    if (first) setup = setup.accept(first);
  }
  expect(setup.text).toBe(acceptingAll(opened(GAME)).text);
});

test("--accept saves a ruleset and leaves the page, and a second call adds nothing", async () => {
  const vault = vaultWith(GAME);
  await call(vault, "suggest", PAGE);
  expect(fs.existsSync(`${vault}/${RULESET}`)).toBe(false);
  await call(vault, "suggest", PAGE, "--accept");
  const saved = fs.readFileSync(`${vault}/${RULESET}`, "utf8");
  await call(vault, "suggest", PAGE, "--accept");
  expect(saved).toContain("roll(Class's Hit Dice)");
  expect(fs.readFileSync(`${vault}/${RULESET}`, "utf8")).toBe(saved);
  expect(fs.readFileSync(`${vault}/${PAGE}`, "utf8")).toBe(GAME[PAGE]);
});

test("the review in a terminal saves what was accepted before stopping", async () => {
  const vault = vaultWith(GAME);
  const { host, answer } = hostIn(vault, { isTTY: true });
  const done = runProgram(["suggest", PAGE], host);
  await answer("Save and stop", KEYS.enter);
  await answer("Go back", KEYS.up, KEYS.enter);
  expect(await done).toBe(0);
  expect(fs.readFileSync(`${vault}/${RULESET}`, "utf8").match(/^## .*/gm)).toEqual(["## Abilities"]);
});

test("the chapter with the steps is taken over an earlier essay on making characters", () => {
  const essay = "## Character generation\n\nWe kept it short.\n\nHere is why.\n\n";
  const steps = "## Character creation\n\n### 1. Scores\n\nRoll them.\n\n### 2. Luck\n\nRoll it.\n";
  const setup = opened({ "Book.md": essay + steps }, "Book.md");
  expect(setup.steps.map(({ title }) => title)).toEqual(expect.arrayContaining(["Scores", "Luck"]));
});
