// A reading of a sentence as text, for the tests of the grammar. Older `rules` blocks hold these forms, so it must read them too.
import { isMethod } from "../../src/english/grammar/methods.ts";
import { name as nameParser } from "../../src/english/grammar/names.ts";
import { CHOSEN, nameOfFact, resultIn, thingNeeded } from "../../src/english/formula.ts";
import type { Fact, Name, PickRule, Rule, Terms, Thing } from "../../src/english/model.ts";
import type { Comparison, Formula } from "../../src/language/model.ts";
import { wikiLink } from "../../src/notes/link.ts";
import { plainText } from "../../src/notes/text.ts";
import { parseAll } from "../../src/notes/words/parser.ts";
import { tokenize } from "../../src/notes/words/tokens.ts";

const list = (parts: readonly string[], last = "and"): string =>
  parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${last} ${parts.at(-1)}` : parts.join("");

export function printName({ label, link, alias }: Name): string {
  const isPlain = (): boolean =>
    parseAll(nameParser, tokenize(plainText(label))).readings[0]?.label === label;
  const written = link ? wikiLink({ ...link, label }) : label;
  const text = isPlain() ? written : `"${written}"`;
  return alias ? `${text} (${alias})` : text;
}

const printNames = (names: readonly Name[], last?: string): string => list(names.map(printName), last);
const printFact = (fact: Fact): string => `the ${printName(nameOfFact(fact))} of your ${printName(fact.of)}`;
const RANK = { "+": 1, "-": 1, "*": 2, "/": 2 };

/** A formula in symbols. `within` is the rank of the operator that it stands beside. */
export function printFormula(formula: Formula, within = 0): string {
  switch (formula.kind) {
    case "number":
      return String(formula.number);
    case "dice":
      return formula.dice;
    case "name":
      return printName(formula);
    case "field":
      return printFact(formula);
    case "operation": {
      const rank = RANK[formula.operator];
      const text = `${printFormula(formula.left, rank)} ${formula.operator === "*" ? "×" : formula.operator} ${printFormula(formula.right, rank + 1)}`;
      return rank < within ? `(${text})` : text;
    }
    case "call":
      return `${formula.call}(${formula.of.map((each) => printFormula(each)).join(", ")})`;
    case "if":
      return `(${printFormula(formula.then, 2)} if ${printCondition(formula.when)}; otherwise ${printFormula(formula.otherwise)})`;
    default:
      return "the other half";
  }
}

const RELATIONS: Record<Comparison, string> = {
  "<": "less than",
  "<=": "at most",
  "=": "exactly",
  ">=": "at least",
  ">": "more than",
};

export function printCondition(condition: Formula, isInner = false): string {
  if (condition === CHOSEN) return "you take it";
  if (condition.kind === "call") return `not (${printCondition(condition.of[0])})`;
  const { operator, left, right } = condition;
  const [result, thing] = [resultIn(condition), thingNeeded(condition)];
  if (isMethod(condition)) return `the method is ${result.label}`;
  if (result) return `${left.kind === "it" ? "you are" : `your ${printName(left)} is`} ${printName(result)}`;
  if (thing) return `you have ${printName(thing)}`;
  if (RELATIONS[operator])
    return `${left.kind === "it" ? "it" : printFormula(left)} is ${RELATIONS[operator]} ${printFormula(right)}`;
  const text = `${printCondition(left, true)} ${operator} ${printCondition(right, true)}`;
  return isInner ? `(${text})` : text;
}

const METHODS = { dice: "by dice", choice: "by choice", either: "by dice or choice", random: "at random" };

const TERMS: { readonly [Field in keyof Terms]-?: (value: NonNullable<Terms[Field]>) => string } = {
  method: (method) => METHODS[method],
  die: (die) => `with the die ${printFormula(die)}`,
  count: (count) => `as many as ${printFormula(count)}`,
  keep: ({ end, count }) =>
    count > 0 ? `keep the ${count} ${end}` : `drop the ${-count} ${end === "highest" ? "lowest" : "highest"}`,
  bestOf: (times) => `best of ${times}`,
  modifier: (modifier) => `add ${printFormula(modifier)} to the roll`,
  round: (round) => `round ${round}`,
  min: (min) => `min ${printFormula(min)}`,
  max: (max) => `max ${printFormula(max)}`,
  from: (from) => `from the list ${printName(from)}`,
  options: (options) => `one of ${printNames(options, "or")}`,
  column: (column) => `use the ${printName(column)} column`,
  ignore: (ranges) =>
    `ignore ${list(ranges.map(({ low, high }) => (low === high ? `${low}` : `${low}-${high}`)))}`,
  only: (kind) => `only the kind ${printName(kind)}`,
  limit: ({ kind, count }) => `at most ${count} of the kind ${printName(kind)}`,
  into: (into) => `into ${printName(into)}`,
  ideas: (fact) => `with ideas from ${printFact(fact)}`,
  order: (order) => (order === "fixed" ? "in order" : "as you wish"),
  about: (about) => `for each ${printName(about)} its own`,
  onTop: () => "on top of any",
  until: ({ label }) => `until the end of the ${label}`,
  optional: () => "optional",
  custom: () => "or make one up",
  table: () => "on a table",
  each: () => "on each table",
  distinct: () => "no duplicates",
  unlessKnown: () => "unless already known",
  last: () => "after all the steps",
  raise: () => "raising any that fall short",
  others: () => "or anything else",
};

function printTerms(terms: Terms): string {
  const parts = (Object.keys(TERMS) as (keyof Terms)[]).flatMap((field) =>
    terms[field] === undefined ? [] : [(TERMS[field] as (value: unknown) => string)(terms[field])],
  );
  return parts.length > 0 ? ` (${parts.join("; ")})` : "";
}

function printPick({ name, terms }: PickRule): string {
  const { method, die, ...rest } = terms;
  if (method === "choice")
    return `choose${name ? ` ${printName(name)}` : ""}${printTerms({ ...rest, die }) || (name ? "" : " (by choice)")}`;
  const head = ["roll", die && printFormula(die), name && `for ${printName(name)}`].filter(Boolean).join(" ");
  return `${head}${printTerms({ ...rest, method: method === "dice" && head !== "roll" ? undefined : method })}`;
}

function printThing(thing: Thing | Fact): string {
  if ("kind" in thing) return printFact(thing);
  const text = `"${thing.link ? wikiLink({ ...thing.link, label: thing.label }) : thing.label}"`;
  return thing.open ? `${text} (to be named)` : text;
}

const printAll = (rules: readonly Rule[]): string => rules.map(printClause).join(", and ");

function printClause(rule: Rule): string {
  const terms = "terms" in rule ? printTerms(rule.terms) : "";
  switch (rule.kind) {
    case "pick":
      return printPick(rule);
    case "set":
      return `set ${rule.name ? printName(rule.name) : "it"} to ${printFormula(rule.to)}${terms}`;
    case "adjust":
      return `change ${printName(rule.name)} ${rule.how} ${printFormula(rule.amount)}${terms}`;
    case "add": {
      const things = list(rule.things.map(printThing));
      return rule.terms.into ? `put ${things} in ${printName(rule.terms.into)}` : `you know ${things}`;
    }
    case "take":
      return `take ${rule.of ? `the ${printName(rule.name)} of your ${printName(rule.of)}` : printName(rule.name)}${terms}`;
    case "assign": {
      const whom = [rule.group && `all ${printName(rule.group)}`, rule.targets && printNames(rule.targets)]
        .filter(Boolean)
        .join(": ");
      return `assign ${rule.array ? list(rule.array.map(String)) : "the scores"}${whom && ` to ${whom}`}${terms}`;
    }
    case "require":
      return `require scores of ${list(rule.scores.map(String))}${rule.group ? ` among ${printName(rule.group)}` : ""}${terms}`;
    case "if":
      return `if ${printCondition(rule.when)}, ${printAll(rule.then) || "nothing changes"}${rule.otherwise ? `; otherwise ${printAll(rule.otherwise)}` : ""}`;
    case "otherwise":
      return `otherwise ${printAll(rule.then)}`;
    case "amend":
      if (!rule.target && !terms) return "do as Rollbook does anyway";
      return `amend ${rule.target ? printName(rule.target) : "the last rule"}${terms}`;
    case "lead":
      return `read the list below as ${rule.items}${terms}`;
    case "mark":
      return rule.to.kind === "flag"
        ? `mark yourself as ${printName(rule.name)}`
        : `set ${printName(rule.name)} to the words "${rule.to.text}"`;
    case "ask":
      return `you may choose to be ${printName(rule.name)}`;
    case "swap":
      return `you may swap any two ${rule.group ? printName(rule.group) : "scores"}`;
    case "group":
      return rule.members
        ? `the group ${printName(rule.name)} is ${printNames(rule.members)}`
        : `the ${rule.size ? `${rule.size} ` : ""}${printName(rule.name)} are as follows`;
    case "again":
      return `roll again as that ${printName(rule.using)}`;
    case "forbid":
      return `players may not ${rule.what} a result`;
    default:
      return rule.kind;
  }
}

/** A rule as one sentence. */
export function printRule(rule: Rule): string {
  const clause = printClause(rule);
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
