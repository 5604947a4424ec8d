import { expect, test } from "vitest";
import { compileProcedure } from "../../src/english/compile.ts";
import { memoryVault } from "../../src/notes/memory-vault.ts";
import { Notebook } from "../../src/notes/notebook.ts";
import { tryingOut } from "../../src/run/run.ts";

const KINS = ["Otter", "Heron", "Vole", "Newt", "Toad", "Pike"];

/** The fault, and the number of tries, in a vault that reads at once or later. */
async function tried(isLate, speedOf) {
  const vault = memoryVault({
    "Rules.md": `\`\`\`rules\nChoose Kin from [[Kins]].\nSet Pace to Kin's Speed + 1.\n\`\`\``,
    "Kins.md": KINS.map((kin) => `- [[${kin}]]`).join("\n"),
    ...Object.fromEntries(KINS.map((kin) => [`${kin}.md`, `Speed: ${speedOf(kin)}`])),
  });
  const read = (path) => (isLate ? Promise.resolve(vault.read(path)) : vault.read(path));
  const notebook = new Notebook({ ...vault, read });
  const procedure = await notebook.settle(() => compileProcedure(notebook, "Rules.md"));
  notebook.forget();
  let tries = 0;
  const fault = await notebook.settlePaced(
    () => tryingOut(procedure, notebook),
    async () => void tries++,
  );
  return { faults: procedure.faults, fault: fault?.message, tries };
}

test("waiting for a note repeats no try", async () => {
  const atOnce = await tried(false, () => 3);
  expect(atOnce).toEqual({ faults: [], fault: undefined, tries: KINS.length });
  expect(await tried(true, () => 3)).toEqual(atOnce);
});

test.each(KINS)("waiting for the note of %s does not hide its fault", async (faulty) => {
  const { fault } = await tried(true, (kin) => (kin === faulty ? "brisk" : 3));
  expect(fault).toContain("brisk");
});
