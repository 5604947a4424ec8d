// Bonuses that stand outside the steps: in a section after them, or in a table that no sentence uses.
import type { Item } from "../../data/model.ts";
import type { Formula } from "../../language/model.ts";
import type { Block, Grid, Heading, Text } from "../../notes/model.ts";
import { sameName } from "../../notes/names.ts";
import { joinText } from "../../notes/text.ts";
import { findTables } from "../../tables/find.ts";
import { writesOfAll } from "../effects.ts";
import { is } from "../formula.ts";
import { isAboutPlay, isExample, isForLater, speaksOfLater } from "../outline/timing.ts";
import { type Unit, unitsOfText } from "../outline/units.ts";
import { Scope } from "../scope.ts";
import { entriesOf, isWithin, numbersWritten, spansTaken } from "./entries.ts";
import type { Bound, Leaf, Page, Part } from "./model.ts";
import { nameIn, tokensOf } from "./readings.ts";
import { headingsOver } from "./titles.ts";
import { changesSheet, doubtsOf, isNumber, namesResult, numbersTouched } from "./unread.ts";

/** The note or section that the steps were cut from. */
export interface Whole {
  readonly blocks: readonly Block[];
  readonly units: readonly Unit[];
}

/** A bonus, and the heading or cell that may name the result that it is for. */
interface Stray {
  readonly unit: Unit;
  readonly owner: Text;
  /** The keys of the numbers that it bears on, where its place shows them and its words alone do not. */
  readonly about?: readonly string[];
}

const REASON = "It is in no step, and it may change the sheet.";
const FOR_EVERYBODY = /\b(?:house rules?|bonus(?:es)?|adjustments?|modifiers?)\b/i;
// "Everyone gets 5 more HP", "You start with 30 gold", "No score may be over 15 at creation".
const AT_CREATION =
  /^(?:every(?:one|body)|(?:all|new) characters) (?:gets?|gains?|adds?)\b|^(?:you|every\w+|(?:all |new |each |a )?characters?) (?:starts?|begins?) (?:play |out )?with\b|\b(?:at|during) (?:character )?creation\b/i;
const SIGNED = /^[+−–-] ?[1-9]/;

const isForNow = ({ headings, text }: Unit, { note }: Page): boolean =>
  !isExample(text.plain) &&
  !speaksOfLater(text.plain) &&
  !headings.some(({ text: { plain } }) => isForLater(plain) || isAboutPlay(plain, note.text));

/** Whether a heading is that of a result with no note of its own. A run reads such a section with its result. */
function isOwnSection({ text }: Heading, scope: Scope): boolean {
  const result = nameIn(text);
  const isLinked = ({ label, link }: Item): boolean => !!link?.target && sameName(label, result?.label ?? "");
  return !!result && scope.ownersOf(result).some(({ listing }) => !listing?.items.some(isLinked));
}

function inSentences(units: readonly Unit[], bounds: readonly Bound[], scope: Scope): Stray[] {
  const read = new Set(bounds.map(({ unit }) => unit.line));
  return units.flatMap((unit): Stray[] => {
    const { line, role, headings } = unit;
    if (read.has(line) || role !== "body" || headings.some((each) => isOwnSection(each, scope))) return [];
    const tokens = tokensOf(unit.words);
    const forResult = unit.headings.findLast(({ text }) => namesResult(tokensOf(text), scope));
    const owner = (forResult ?? unit.headings.at(-1))?.text;
    const isForSomebody =
      !!forResult ||
      FOR_EVERYBODY.test(owner?.plain ?? "") ||
      (AT_CREATION.test(unit.text.plain) && !/\blevel\b/i.test(owner?.plain ?? "")) ||
      namesResult(tokens.slice(0, 5), scope);
    const gives = changesSheet(tokens, scope) || (AT_CREATION.test(unit.text.plain) && tokens.some(isNumber));
    return owner && isForSomebody && gives ? [{ unit, owner }] : [];
  });
}

/** Cells such as "+2 Constitution", "Speed 20", or "+2" under a score, in the row of a result. */
function inGrid(grid: Grid, fetched: ReadonlySet<string>, { note, scope }: Page): Stray[] {
  const [header, ...rows] = grid.rows;
  return rows.flatMap(({ cells: [owner, ...cells] }) =>
    cells.flatMap((cell, i): Stray[] => {
      const title = header?.cells[i + 1]?.plain;
      if (!owner || !title || !/\d/.test(cell.plain) || !namesResult(tokensOf(owner), scope)) return [];
      const value = scope.find({ label: title });
      if (value && (!value.group || fetched.has(value.key))) return [];
      const about = SIGNED.test(cell.plain)
        ? undefined
        : numbersTouched(tokensOf(cell), scope).filter((key) => !fetched.has(key));
      if (about && (about.length === 0 || !/^\p{L}[\p{L} ]*:? \d+[^,;]{0,6}$/u.test(cell.plain))) return [];
      const text = value ? joinText([cell, title], " ") : cell;
      return unitsOfText(text, [], { role: "body", headings: headingsOver(grid, note) }).flatMap((unit) =>
        (about ?? changesSheet(tokensOf(unit.words), scope)) ? { unit, owner, about } : [],
      );
    }),
  );
}

const CITATION = /\b(?:pages?|pp?\.|chapter|edition|errata|see)(?!\w)|https?:/i;

/** Footnotes that have a figure or name a result, and whose mark is on a rule that gives a number. */
function inFootnotes(bounds: readonly Bound[], { note, scope }: Page): Stray[] {
  return note.blocks.flatMap((block) => {
    const [body] = block.kind === "quote" && block.callout === "footnote" ? block.blocks : [];
    if (body?.kind !== "paragraph" || CITATION.test(body.text.plain)) return [];
    const [mark] = /\[\^[^\]\s]+\]/.exec(note.text.slice(block.start, block.end)) ?? [];
    if (!mark || !(/\d/.test(body.text.plain) || namesResult(tokensOf(body.text), scope))) return [];
    const isMarked = ({ unit: { start, end } }: Bound): boolean =>
      (note.text.slice(start, end) + note.text.slice(end, end + mark.length + 2).split("\n")[0]).includes(
        mark,
      );
    const about = numbersWritten(bounds.filter(isMarked), scope);
    const units = about.length > 0 ? unitsOfText(body.text, [], { role: "body", headings: [] }) : [];
    return units.map((unit) => ({ unit, owner: body.text, about }));
  });
}

/** A last step, with a task for each such bonus. Only the characters that it may be for are given it. */
export function strayBonuses({ blocks, units }: Whole, bounds: readonly Bound[], page: Page): Bound[] {
  const { note, scope } = page;
  if (scope.isForPlay) return [];
  const taken = spansTaken(bounds, note.path);
  const fetched = new Set(writesOfAll(entriesOf(bounds, "take"), scope));
  const rolled = new Set(findTables(note).map(({ endLine }) => endLine));
  const inGrids = blocks.flatMap((block) =>
    block.kind === "grid" && !rolled.has(block.endLine) ? inGrid(block, fetched, page) : [],
  );
  const strays = [...inSentences(units, bounds, scope), ...inGrids, ...inFootnotes(bounds, page)].filter(
    ({ unit }) => isForNow(unit, page) && !isWithin(taken, unit),
  );
  const [first] = strays;
  if (!first) return [];
  const { start, end, line } = first.unit;
  const step = { kind: "headed", title: "Other bonuses" } as const;
  const part: Part = {
    ...step,
    content: { units: strays.map(({ unit }) => unit), tables: [], blocks: [] },
    outline: { ...step, start, end, line, blocks: [], details: [] },
  };
  return strays.map(({ unit, owner, about }) => {
    const result = nameIn(owner);
    const when: Formula[] = result && scope.isResult(result) ? [is(result)] : [];
    const doubts = about ?? doubtsOf(tokensOf(unit.words), scope, []);
    const leaves: Leaf[] = [{ rule: { kind: "task", reason: REASON, doubts }, when }];
    return { unit, part, reading: "by-hand", reason: REASON, leaves, passesOn: { when } };
  });
}
