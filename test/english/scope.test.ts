import fc from "fast-check";
import { expect, test } from "vitest";
import { Scope } from "../../src/english/scope.ts";

const LABELS = ["Hit Points", "AC", "Gold", "Maximum Grit", "Half-Moon Lore", "Kin options", "Luck"];
const WORDS =
  `hit points point Armour Class ac AC gold pieces coins gp maximum max grit Half-Moon half moon lore kin
  option pool added luck rating starting own score total Wit Wits virtues Cardinal the of heron`.split(/\s+/);

test("words that name a value or a group are never passed over", () => {
  const outer = new Scope();
  for (const label of LABELS) outer.define({ label }, "number");
  outer.defineGroup({ label: "Cardinal Virtues" }, [{ label: "Wit" }]);
  const scope = new Scope(outer);
  let named = 0;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...WORDS), { minLength: 2, maxLength: 3 }), (words) => {
      const label = words.join(" ");
      if (!scope.find({ label })) return;
      named++;
      expect(scope.mayName(words), label).toBe(true);
    }),
    { numRuns: 5000 },
  );
  expect(named).toBeGreaterThan(50);
  expect(scope.mayName(["Cardinal", "virtues"])).toBe(true);
  expect(scope.mayName(["the", "heron"])).toBe(false);
});
