import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInline } from "../../src/notes/parse.ts";
import { summarize } from "../../src/notes/summary.ts";

test("a summary's heading is the heading as it is shown", () => {
  const piece = fc.constantFrom(
    ..."a Z 1 , . : ; ' \" ? ! ( ) / + - – — & amp * _ ` [ ] www http".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 8 }), (pieces) => {
      const heading = pieces.join("");
      expect(summarize(`## ${heading}\n`, () => ({})).headings).toEqual([parseInline(heading).plain]);
    }),
    { numRuns: 3000 },
  );
  expect(summarize("## Bow &amp; arrow\n", () => ({})).headings).toEqual(["Bow & arrow"]);
});
