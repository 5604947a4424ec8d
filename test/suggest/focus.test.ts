import { expect, test } from "vitest";
import { atOnce } from "../../src/notes/paced.ts";
import { tryingSteps } from "../../src/suggest/trial.ts";
import { opened, PAGE } from "./games.ts";

const numbered = (count, each) => Array.from({ length: count }, (_, at) => each(at + 1)).join("\n");

/** Twenty kins, each with two ways, and a step after the one that picks them. */
function tried(rules, faulty) {
  const way = (name) => `## ${name}\nSpeed: ${name === faulty ? "brisk" : 3}`;
  const { page } = opened({
    [PAGE]: "## Kin\nPonder.\n\n## Pace\nPonder more.",
    "Kins.md": numbered(
      20,
      (kin) =>
        `# Kin${kin}\nSize: ${`Kin${kin}` === faulty ? "vast" : 2}\n${numbered(2, (at) => way(`Way${kin}x${at}`))}`,
    ),
  });
  const steps = [
    { heading: "Kin", rules: "Choose Kin from the sections of [[Kins]].\nLet Home be Kin." },
    { heading: "Pace", rules },
  ];
  return atOnce(tryingSteps(page, steps, 1, "Pace"));
}

test("a step is tried with each option that it reads, also through another value, and then no more", () => {
  const rules = "Set Bulk to Home's Size + 1.";
  expect(tried(rules).runs).toHaveLength(20);
  for (const faulty of ["Kin1", "Kin11", "Kin20"])
    expect(tried(rules, faulty).faults[0]?.reason).toContain("vast");
});

test("the tries go on while an option that one of them met is untaken", () => {
  const { runs, faults } = tried("Choose Way from the sections of Kin.\nSet Pace to Way's Speed + 1.");
  expect([faults, runs.length > 30]).toEqual([[], true]);
});

test("a step that reads no option takes few tries", () => {
  expect(tried("Set Pace to 1d6.").runs).toHaveLength(4);
});
