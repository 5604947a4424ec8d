// Words that do nothing but change numbers, some of which the player places: "+2 Grace or Wits", "+1 to two scores".
import { printLabel } from "../../language/print.ts";
import { sameName } from "../../notes/names.ts";
import { SCORES } from "../hobby.ts";
import { task } from "../idea.ts";
import type { Known, KnownValue } from "../known.ts";
import { COUNT, countOf, inFormula } from "../words.ts";

const CLAUSES = new RegExp(String.raw`(?:,? and |[,;] )(?=[+-]\d|${COUNT} |your |an?other |increase )`, "iu");
const AMOUNT = /(?:\B([+-])|\bby \+?)(\d+)\b/g;
const LOWERS = /\b(?:decreas|reduc|lower)/i;
// Any other word may be a condition or a limit.
const FILLER =
  /\b(?:you|your|their|gains?|gets?|add|to|in|bonus|(?:in|de)creases?|raise|reduce|lower|of|choice|different|either|the|single)\b/gi;
const SEVERAL = new RegExp(
  String.raw`^(?:(all|each|every)|(?:any )?(${COUNT}|an?|any|(?=another)))( ?(?:an)?other)? (.+)$`,
  "i",
);

interface Clause {
  readonly words: string;
  readonly by: number;
  /** How many of `among` are changed. */
  readonly count: number;
  /** It is empty where the clause names a number that the sheet lacks. */
  readonly among: readonly KnownValue[];
}

const isOpen = ({ count, among }: Clause): boolean => count < among.length;

/** The numbers that some words are the name of, such as "ability scores" or a group's own. */
const groupCalled = (known: Known, words: string): KnownValue[] =>
  words.split(" ").every((word) => SCORES.test(word))
    ? known.scores
    : known.values.filter(({ group }) => group && sameName(group, words));

function clauseOf(words: string, known: Known, earlier: readonly Clause[]): Clause | undefined {
  const [amount, ...others] = words.matchAll(AMOUNT);
  const target = words.replace(AMOUNT, "").replace(FILLER, "").replace(/\s+/g, " ").trim();
  if (!amount || others.length > 0 || /[^\p{L}\d ,]/u.test(target)) return undefined;
  const by = Number(amount[2]) * (amount[1] === "-" || LOWERS.test(words) ? -1 : 1);
  const [, all, count = "", other, kind = ""] = SEVERAL.exec(target) ?? [];
  const group = kind ? groupCalled(known, kind) : [];
  if (group.length > 0) {
    // "Another" is not the one that was placed before, which no rule has a name for.
    if (other && earlier.some(isOpen)) return undefined;
    const among = group.filter((each) => !other || !earlier.some((clause) => clause.among.includes(each)));
    return { words, by, among, count: all ? among.length : Math.max(1, countOf(count)) };
  }
  const names = target.replace(/ scores?\b/gi, "").split(/,? or |, /i);
  const among = names.flatMap((name) => {
    const [, first = "", last = ""] = /^(.*) (\S+)$/.exec(name) ?? [];
    // "Fear Save" is the Fear of the Saves.
    const member = groupCalled(known, last).find(({ label }) => sameName(label, first));
    return [known.named(name) ?? member ?? []].flat().filter(({ group: own }) => own);
  });
  const isUnknown =
    /^\S+(?: \S+)?$/.test(target) && known.namedIn(target, true).length === 0 && !known.like(target);
  const isClear = among.length === names.length && (names.length === 1 || / or /i.test(target));
  return isClear || isUnknown ? { words, by, among, count: 1 } : undefined;
}

/** The rules for such words, as far as they change the scores that are `due`. `name` is that of their question. */
export function placedChanges(
  known: Known,
  written: string,
  due: readonly KnownValue[],
  name: string,
): string[] | undefined {
  const clauses: Clause[] = [];
  const bare = written.replace(/^[^:+\d]{1,40}[:.] |\.$/g, "");
  // "+1 Grace -1 Wits" lacks only its comma.
  const listed = /^[+-]\d/.test(bare)
    ? bare.replace(/(\p{L}{3}) (?=[+-]\d)/gu, (all, end: string) => (end === "and" ? all : `${end}, `))
    : bare;
  for (const each of listed.split(CLAUSES)) {
    const clause = clauseOf(each, known, clauses);
    if (!clause) return undefined;
    clauses.push(clause);
  }
  // Two bonuses to place may or may not go to one score.
  if (clauses.every(({ among }) => among.length === 0) || clauses.filter(isOpen).length > 1) return undefined;
  return clauses.flatMap((clause) => {
    const { words, by, count, among } = clause;
    if (!due.includes((among[0] ?? known.scores[0]) as KnownValue)) return [];
    if (among.length === 0) return task(words);
    if (!isOpen(clause)) return among.map(({ label }) => `Change ${printLabel(label)} by ${by}.`);
    const { group = "" } = among[0] ?? {};
    const isAll = known.values.every((each) => among.includes(each) === (each.group === group));
    const list = isAll ? inFormula(group) : `(${among.map(({ label }) => inFormula(label)).join(", ")})`;
    return `Change ${count} of ${list} by ${by} (asked as ${printLabel(name)}).`;
  });
}
