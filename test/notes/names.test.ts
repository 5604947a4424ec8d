import fc from "fast-check";
import { expect, test } from "vitest";
import { hintOf, lettersOf, nameId, propertyName, sameName } from "../../src/notes/names.ts";

test.each([
  ["Hill Dwarves", "hill-dwarf"],
  ["Men", "man"],
  ["Omens", "omen"],
  ["Classes", "class"],
  ["Abilities", "ability"],
  ["Armour", "armor"],
  ["Wlende\u0301n", "wlendén"],
])("%s and %s are one name", (a, b) => expect(sameName(a, b)).toBe(true));

test("a part of a name is another name", () => expect(sameName("half-elf", "elf")).toBe(false));

test("a property's name is in snake case", () =>
  expect(propertyName("Thief’s Hit Points")).toBe("thiefs_hit_points"));

test("the hint of a name's id is in the name's letters, however it ends", () => {
  const ending = fc.constantFrom(
    ..."s es ies ie ves ve fe men mens our ours ence ences 's ’s é e\u0301".split(" "),
    "",
  );
  const word = fc.tuple(fc.stringMatching(/^[a-hO'x2]{0,6}$/), ending).map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(word, { maxLength: 3 }), (words) => {
      const name = words.join(" ");
      expect(lettersOf(name)).toContain(hintOf(nameId(name)));
    }),
    { numRuns: 2000 },
  );
});
