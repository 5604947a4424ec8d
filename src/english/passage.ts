// Rules outside the procedure's own steps: in a rolled row, or in what a result's note states.
import { cached } from "../data/cached.ts";
import type { Passage } from "../data/model.ts";
import type { Note, Text } from "../notes/model.ts";
import { atOnce } from "../notes/paced.ts";
import { extentIn, plainText } from "../notes/text.ts";
import { parseAll } from "../notes/words/parser.ts";
import { faultOf } from "./bind/faults.ts";
import { type Bound, type Page, refuse } from "./bind/model.ts";
import { bindPage } from "./bind/page.ts";
import { tokensOf } from "./bind/readings.ts";
import { numbersTouched } from "./bind/unread.ts";
import { labelled } from "./grammar/grants.ts";
import type { Name, SetRule } from "./model.ts";
import { contentOf } from "./outline/units.ts";
import { Scope } from "./scope.ts";

/** The rules of a row or section, with the names that they add. */
export interface Reading {
  readonly bounds: readonly Bound[];
  readonly scope: Scope;
}

const readingsUnder = cached((_: Scope) => new Map<unknown, Reading>());

/** Binds some blocks, once for each `key`. With `into`, what is not a rule is a thing for that list. */
function read(key: unknown, { note, blocks }: Passage, outer: Page, title: string, into?: Name): Reading {
  const known = readingsUnder(outer.scope).get(key);
  if (known) return known;
  const { steps, page, faults } = atOnce(
    bindPage(() => {
      // The tables in a cell or line are its row's to roll.
      const content = contentOf(key === blocks ? note : { ...note, blocks: [] }, blocks);
      return {
        page: { notebook: outer.notebook, note, scope: new Scope(outer.scope) },
        parts: [{ kind: into ? "fact" : "row", title, into, content } as const],
        insertions: content.blocks.map((block) => ({ note, block, content })),
      };
    }),
  );
  for (const { reason, place } of faults) refuse(`${place.path}:${place.line}: ${reason}`);
  const reading = { bounds: steps.flat(), scope: page.scope };
  readingsUnder(outer.scope).set(key, reading);
  return reading;
}

/** The rules in a cell or line. */
export function readText(note: Note, text: Text, outer: Page, into?: Name): Reading {
  const extent = extentIn(text, { start: 0, end: text.plain.length });
  const key = `${note.path} ${extent.start} ${into?.label} ${text.plain}`;
  return read(key, { note, blocks: [{ kind: "paragraph", text, ...extent }] }, outer, "", into);
}

/** The rules of a section that a procedure takes. */
export const readSection = (passage: Passage, outer: Page, into?: Name): Reading =>
  read(passage.blocks, passage, outer, into?.label ?? "", into);

/** The keys of the numbers that a result's short name may change. Such a name is never run. */
export const touchedBy = (label: string, scope: Scope): string[] =>
  numbersTouched(tokensOf(plainText(label)), scope);

const amountsIn = cached((text: Text) =>
  parseAll(labelled({ label: "this amount" }), tokensOf(text))
    .readings.flat()
    .filter((rule) => rule.kind === "set"),
);

/** The formula that a line is, if all its names mean something. */
export const readAmount = (note: Note, text: Text, page: Page): SetRule | undefined =>
  amountsIn(text).find((rule) => !faultOf({ rule, when: [] }, { ...page, note }));
