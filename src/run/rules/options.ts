// The options of a pick, and which of them are open to this character.
import type { Item } from "../../data/model.ts";
import { cellsOfRow, itemOfRow } from "../../data/rows.ts";
import { ANY } from "../../language/effects.ts";
import type { Formula, PickRule } from "../../language/model.ts";
import { nearest } from "../../language/nearest.ts";
import { printFormula } from "../../language/print.ts";
import { keysUsedBy } from "../../language/procedure.ts";
import { type Definition, keyOf } from "../../language/scope.ts";
import { answersTo, type Many, type Picked, pickedOf, resultIds } from "../../language/values.ts";
import { nameId, sameName } from "../../notes/names.ts";
import type { Table } from "../../tables/model.ts";
import { asOne } from "../convert.ts";
import { evaluateNumber, holds, whyNot } from "../evaluate.ts";
import { faultIn, type Frame, isWritten } from "../frame.ts";
import { fieldIn } from "../functions.ts";
import type { Option, RunInput } from "../model.ts";
import type { Choice } from "../questions.ts";

export interface Offer extends Option {
  readonly picked: Picked;
}

/** A pick as it stands for this character. */
export interface Picking {
  readonly rule: PickRule;
  readonly definition: Definition;
  /** The list that its results join too. */
  readonly into?: Definition;
  /** The conditions that an option must meet. */
  readonly needs: readonly Formula[];
  readonly frame: Frame;
}

/** The index of the column that the rule names, if it names one. */
export function columnIn({ name, columns }: Table, { rule: { column }, frame }: Picking): number | undefined {
  if (column === undefined) return undefined;
  const at = columns.findIndex((each) => sameName(each, column));
  if (at >= 0) return at;
  throw faultIn(frame, `${name} has no column for ${column}.${nearest(column, columns, "Its columns are")}`);
}

/** The members of a list, each called by the column that the rule names. */
export function labelled({ picks, of }: Many, picking: Picking): Many["picks"] {
  const { rule, frame } = picking;
  const [{ column }, table] = [rule, of?.table];
  if (column === undefined) return picks;
  if (!table) return picks.map((each) => ({ ...asOne(fieldIn(each, column, frame), frame), broader: each }));
  const at = columnIn(table, picking) ?? 0;
  return table.rows.map((row, i) =>
    picks[i] && picks[i].item?.text === row.cells[at]
      ? picks[i]
      : pickedOf(itemOfRow(cellsOfRow(table, row), at, table.path, row), frame.state.notebook),
  );
}

/** Whether the rule rolls these totals again. */
export const ignores = ({ ignore = [] }: PickRule, from: number, to = from): boolean =>
  ignore.some(({ low, high }) => low <= from && to <= high);

/** Why an option is not open to this character. */
export function whyClosed(it: Picked, { rule, needs, definition, into, frame }: Picking): string | undefined {
  for (const need of needs) {
    const why = whyNot(need, { ...frame, it });
    if (why !== undefined) return why;
  }
  if (it.item?.row?.ranges.every(({ low, high }) => ignores(rule, low, high))) return "ignored";
  const list = into ?? definition;
  const isDistinct = list.unique ?? ((!!into || list.kind === "list") && !rule.repeats);
  const had = isDistinct ? (frame.state.sheet.slots.get(list.key)?.picks ?? []) : [];
  return had.some(({ entry }) => nameId(entry.label) === nameId(it.entry.label))
    ? "you have it already"
    : undefined;
}

/** The choice of `count` among `picks`. It asks for no more than are open. */
export function choiceOf(picking: Picking, picks: readonly Picked[], count: number): Choice<Offer> {
  const { rule, definition, frame } = picking;
  const distinct = new Map(picks.map((picked) => [picked.entry.label, picked]));
  const options = [...distinct].map(([label, it]) => ({ label, picked: it, closed: whyClosed(it, picking) }));
  const most = rule.custom ? count : Math.min(count, options.filter(({ closed }) => !closed).length);
  const { limited } = rule;
  const limit = rule.limit ? evaluateNumber(rule.limit, frame) : Infinity;
  const ofKind = options.filter(({ picked }) => limited && holds(limited, { ...frame, it: picked }));
  return {
    options,
    least: rule.optional && rule.by === "choice" ? 0 : most,
    most,
    custom: rule.custom ?? (definition.key === "name" || undefined),
    find: (label) => options.find(({ picked }) => answersTo(picked, resultIds({ label }))),
    clash:
      limited &&
      ((taken) =>
        ofKind.filter((option) => taken.includes(option)).length > limit
          ? `At most ${limit} can be taken for ${definition.label} where ${printFormula(limited)}.`
          : undefined),
  };
}

const MAX_DETAIL = 200;

/** The rest of an item's row, in words. */
export function detailOf(item: Item | undefined): string | undefined {
  const cells = (item?.cells ?? []).map(({ column, text: { plain } }) =>
    /^[+-]?\d+$/.test(plain) ? `${column} ${plain}` : plain,
  );
  const own =
    item?.detail?.plain ?? (item?.text?.plain !== item?.label ? item?.text?.plain.slice(0, MAX_DETAIL) : "");
  return [own, ...cells].filter(Boolean).join(" · ") || item?.group;
}

/** An option as a person sees it. */
export function shown({ label, closed, picked: { entry, item } }: Offer): Option {
  return { label, path: entry.path, heading: entry.heading, detail: detailOf(item), closed };
}

/** The player's own version of a single result, as a pick. */
export function overridden({ definition, frame, rule }: Picking): string[] | undefined {
  const own = frame.state.sheet.override(definition.key);
  const isSingle = typeof own === "string" || typeof own === "number";
  return isSingle && rule.narrows?.label !== definition.label ? [String(own)] : undefined;
}

/**
 * While a procedure is tried out: the options that tries have met. Which is taken can lead to a fault only
 * if some rule goes on to use it, so a spell that is only listed has none.
 */
function triedAt({ rule, definition, into, frame }: Picking): RunInput["tried"] {
  const { input, procedure } = frame.state;
  if (!input.tried || !isWritten(frame)) return undefined;
  const used = keysUsedBy(procedure);
  const keys = [keyOf(rule.name.label), definition.key, into?.key ?? "", ANY];
  if (input.about && !keys.some((key) => input.about?.has(key))) return undefined;
  return rule.applies || rule.by !== "choice" || keys.some((key) => used.has(key)) ? input.tried : undefined;
}

const triedId = (label: string, { frame }: Picking): string => `${frame.instruction.sentence.start} ${label}`;

/** The open options that no earlier try has taken at this rule. */
export function untried(picking: Picking, { options }: Choice<Offer>): Offer[] {
  const tried = triedAt(picking);
  if (!tried) return [];
  return options.filter(({ label, closed }) => {
    const id = triedId(label, picking);
    if (!tried.has(id)) tried.set(id, false);
    return !closed && !tried.get(id);
  });
}

export function markTried(picking: Picking, picks: readonly Picked[]): void {
  const tried = triedAt(picking);
  for (const { entry } of picks) tried?.set(triedId(entry.label, picking), true);
}
