// A faulty line of an answer as tasks, so that the rules around it can still be tried and used.
import { madeBy, neededBy } from "../language/effects.ts";
import { hasSlots } from "../language/formula.ts";
import type { Rule } from "../language/model.ts";
import { printLabel } from "../language/print.ts";
import { quoted, series } from "./idea.ts";
import { rulesAmong } from "./known.ts";

/** A line of rules, with its number in the answer. */
export interface AnswerLine {
  readonly text: string;
  readonly line: number;
  /** It stands in for a faulty one. */
  readonly isTask?: boolean;
}

const indentOf = ({ text }: AnswerLine): number => text.search(/\S/);
const isElse = ({ text }: AnswerLine): boolean => /^\s*otherwise\b/i.test(text);

/** Where the statement that must go starts. A fault that its task still has is in a condition around it. */
function startOf(lines: readonly AnswerLine[], at: number): number {
  const own = lines[at] as AnswerLine;
  if (!own.isTask && !isElse(own)) return at;
  const most = indentOf(own) - Number(!isElse(own));
  const outer = lines.findLastIndex((each, i) => i < at && indentOf(each) <= most);
  return outer < 0 ? at : startOf(lines, outer);
}

/** The rules of a line. Of one that cannot be read, its start may still tell what it makes: `Set HP to`. */
function rulesOf({ text }: AnswerLine): readonly Rule[] | undefined {
  const words = text.trim().replace(/^(?:If|Otherwise|For each)\b.*?:(?: +(?=\p{Lu})|$)/u, "");
  const tries = [
    words,
    words.replace(/^((?:Set|Let|Change|Choose|Roll) .*? (?:to|be|by|from|on)) .*/, "$1 0"),
  ];
  return /^$|^\/\//.test(words) ? [] : tries.map(rulesAmong).find((rules) => rules.length > 0);
}

/** The names that a rule changes. Nothing where only running it could tell. */
function changedBy(rule: Rule): string[] | undefined {
  const labels = [...madeBy(rule).map(({ name }) => name), ...neededBy(rule)].map(({ label }) => label);
  const isOpen = rule.kind === "apply" || "applies" in rule || "ranks" in rule || "among" in rule;
  return isOpen || labels.some(hasSlots) ? undefined : labels;
}

/**
 * The lines with the statement at `at` left to the player. What it would have made stays blank, and what it would
 * have changed is in doubt: all of `numbers`, where that cannot be told.
 */
export function withTaskAt(
  lines: readonly AnswerLine[],
  at: number,
  numbers: readonly string[],
): AnswerLine[] {
  const start = startOf(lines, at);
  const head = lines[start] as AnswerLine;
  const after = lines.findIndex(
    (each, i) => i > start && indentOf(each) < indentOf(head) + Number(!isElse(each)),
  );
  const own = lines.slice(start, after < 0 ? undefined : after);
  const rules = own.map(rulesOf);
  const all = rules.flatMap((each) => each ?? []);
  const made = [...new Set(all.flatMap(madeBy).map(({ name }) => name.label))].filter(
    (name) => !hasSlots(name),
  );
  const doubts = [
    ...all.flatMap((rule) => (rule.kind === "leave" ? (rule.doubts ?? []).map(({ label }) => label) : [])),
    ...all.flatMap((rule) => changedBy(rule) ?? numbers),
    ...(rules.includes(undefined) ? numbers : []),
  ].filter((name) => !hasSlots(name));
  const leave = (words: string, gives?: string, changes: readonly string[] = []): string => {
    const terms = [
      gives && `gives ${printLabel(gives)}`,
      changes.length > 0 && `may change ${series(changes.map(printLabel))}`,
      'because "This rule has a fault."',
    ];
    return `Leave ${quoted(words)} to the player (${terms.filter(Boolean).join("; ")}).`;
  };
  const words = own.map(({ text }) => text.trim()).join(" ");
  const tasks = [
    leave(words.slice(0, 500), made[0], [...new Set(doubts)]),
    ...made.slice(1).map((name) => leave(`Work out ${name}.`, name)),
  ];
  const margin = head.text.slice(0, indentOf(head));
  const standIns = tasks.map((text) => ({ text: margin + text, line: head.line, isTask: true }));
  return lines.toSpliced(start, own.length, ...standIns);
}
