// A sentence's bound rules as instructions in the language.
import { formulasOf, partsOf, rulesIn } from "../../language/effects.ts";
import { call, combine, IT, joined, list, named, not, number, where } from "../../language/formula.ts";
import type { Formula } from "../../language/model.ts";
import { printRule } from "../../language/print.ts";
import { type Instruction, instructionsOf, type Sentence } from "../../language/procedure.ts";
import { orUnknown, Unknown } from "../../language/values.ts";
import { type Bound, refuse } from "../bind/model.ts";
import { changesOf, isLate, isPlain, namedWrites } from "../effects.ts";
import { literal, onlyIf } from "../formula.ts";
import type { Name, PlainRule, Rule, RuleOf, Terms, Variant } from "../model.ts";
import { overlay } from "../terms.ts";
import { type Book, definitionOf, leave, nameFor, nameOf, valueOf } from "./book.ts";
import { boundsOf, emitCondition, emitFormula, emitGroup, emitRoll } from "./formulas.ts";
import { emitAdd, emitTake } from "./grants.ts";
import { emitPick } from "./picks.ts";
import { emitEither, emitTrade } from "./play.ts";
import { emitShop } from "./spend.ts";
import type * as Language from "../../language/model.ts";

const MAX_VARIANTS = 8;

const methodOf = ({ method }: Terms): Language.Method | undefined =>
  method === "choice" || method === "either" ? method : undefined;

function emitChange({ name, how, amount }: RuleOf<"adjust">, terms: Terms, book: Book): Language.ChangeRule {
  const to = emitFormula(amount, { ...book, round: terms.round });
  const until = terms.until?.label;
  const change = { kind: "change", how, amount: to, ...boundsOf(terms, book), until } as const;
  if (!terms.count) return { ...change, name: nameFor(name, book) };
  const group = emitGroup(name, book);
  const isLower = how === "by" && amount.kind === "number" && amount.number < 0;
  return {
    ...change,
    count: emitFormula(terms.count, book),
    // To raise a score to a number never lowers it.
    among: how === "to" ? where(group, combine("<", IT, to)) : group,
    asked: { label: `${literal(name.label)} to ${isLower ? "lower" : "raise"}` },
    optional: terms.optional,
  };
}

function emitSet(rule: RuleOf<"set">, terms: Terms, book: Book): Language.Rule[] {
  const [name, to] = [nameFor(rule.name, book), emitRoll(rule.to, terms, book)];
  const set = { kind: "set", name, to, by: methodOf(terms), ...boundsOf(terms, book) } as const;
  if (!terms.onTop) return [set];
  const change = { kind: "change", name, how: "by", amount: to, ...boundsOf(terms, book) } as const;
  return [{ kind: "if", when: call("known", named(name)), then: [change], otherwise: [set] }];
}

function emitAssign(rule: RuleOf<"assign">, terms: Terms, book: Book): Language.Rule {
  const names = (rule.targets ?? []).map((name) => nameFor(name, book));
  // Under a method that has dice of its own, they take the place of the page's array.
  const array = terms.die === rule.terms.die ? rule.array : undefined;
  const sets = terms.count && terms.bestOf;
  const rolled = terms.die && emitRoll(terms.die, sets ? { ...terms, bestOf: undefined } : terms, book);
  const scores = array
    ? list(array.map(number))
    : (rolled ?? refuse("It is not clear where these scores come from."));
  const group = rule.targets?.[0] && book.scope.find(rule.targets[0])?.group?.name;
  const free = (terms.order ?? (array ? "free" : "fixed")) === "free" || undefined;
  const rolling = !array && { ...boundsOf(terms, book), sets: sets ? number(sets) : undefined };
  return { kind: "assign", scores, names, group, free, ...rolling };
}

/** Each minimum needs a score of its own, so the second highest must be reached by two. */
function emitRequire({ group, scores }: RuleOf<"require">, terms: Terms, book: Book): Language.Rule[] {
  const all = emitGroup(group, book);
  return [...scores]
    .sort((a, b) => b - a)
    .map((least, at) => {
      const [amount, asked] = [number(least), { label: `Raise to ${least}` }];
      const when = combine(">=", call("count", where(all, combine(">=", IT, amount))), number(at + 1));
      const among = where(all, combine("<", IT, amount));
      const raise = { kind: "change", count: number(1), among, how: "to", amount, asked } as const;
      return terms.raise ? { kind: "if", when: not(when), then: [raise] } : { kind: "require", when };
    });
}

/** A rule that is in the language already, with its names bound. */
function emitPlain(rule: PlainRule, book: Book): PlainRule {
  const bound = (part: string | Formula | Name): typeof part =>
    typeof part !== "object" ? part : "kind" in part ? emitFormula(part, book) : nameFor(part, book);
  const fields = Object.entries(rule as object) as [string, Parameters<typeof bound>[0]][];
  return { ...rule, ...Object.fromEntries(fields.map(([field, part]) => [field, bound(part)])) };
}

function emitWith(rule: Rule, terms: Terms, book: Book): Language.Rule[] {
  const changes = (): Language.ChangeRule[] =>
    changesOf(rule).map((each) => emitChange(each, each.terms, book));
  switch (rule.kind) {
    case "written":
      return [rule.rule];
    case "set":
      return emitSet(rule, terms, book);
    case "adjust":
      return [emitChange(rule, terms, book)];
    case "pick": {
      const of = definitionOf(terms.into ?? rule.name, book);
      const pick = emitPick(rule, terms, of, book);
      const when = not(call("known", valueOf(of, book)));
      return [terms.unlessKnown ? { kind: "if", when, then: [pick] } : pick];
    }
    case "add":
      return [emitAdd(rule, book)];
    case "take":
      return [{ ...emitTake(rule, terms, book), ...boundsOf(terms, book), by: methodOf(terms) }];
    case "assign":
      return [emitAssign(rule, terms, book)];
    case "require":
      return emitRequire(rule, terms, book);
    case "swap":
      return [{ kind: "swap", among: emitGroup(rule.group, book) }];
    case "mark":
    case "state":
      return [{ ...rule, kind: "set", name: nameFor(rule.name, book) }];
    case "again": {
      // "Your adopted ancestry" stands in for the Ancestry.
      const of = book.top.find({ label: rule.using.label.split(" ").at(-1) ?? "" });
      return [{ kind: "again", name: of ? nameOf(of, book) : nameFor(rule.using, book) }];
    }
    case "task":
      return [{ ...leave(rule.reason, rule.doubts), fills: rule.fills && nameFor(rule.fills, book) }];
    case "either":
      return emitEither(rule, changes());
    case "trade":
      return [emitTrade(rule, changes(), book)];
    case "shop":
      return emitShop(rule, book);
    default:
      return isPlain(rule) ? [emitPlain(rule, book)] : [];
  }
}

const fieldsOf = ({ terms }: Variant): string => Object.keys(terms).join();
const isColumn = (variant: Variant): boolean => fieldsOf(variant) === "column";

/** A bound rule in the language, once for each way that its variants can hold. */
function emitRule(rule: Rule, book: Book): Language.Rule[] {
  const all = ("variants" in rule && rule.variants) || [];
  const cases = all.filter((each) => fieldsOf(each) !== "modifier");
  // Modifiers add up, so each is one term of a sum.
  const modifiers = all
    .filter((each) => !cases.includes(each))
    .map(({ when, terms: { modifier } }): Terms => ({ modifier: modifier && onlyIf(when, modifier) }));
  if (cases.filter((each) => !isColumn(each)).length > MAX_VARIANTS)
    refuse(`It has more than ${MAX_VARIANTS} exceptions.`);

  /** The rule where the variants that are `open` may hold, and the later ones in `held` do. */
  function branch(terms: Terms, open: readonly Variant[], held: readonly Terms[]): Language.Rule[] {
    const [last, rest] = [open.at(-1), open.slice(0, -1)];
    if (!last) return emitWith(rule, held.reduce(overlay, terms), book);
    // Of those that name a column, the last that holds is the one.
    const others = rest.filter((each) => !isColumn(each) || !isColumn(last));
    const then = branch(terms, others, [last.terms, ...held]);
    const { limit } = last.terms;
    const without = limit && !terms.limit ? { ...terms, limit: { ...limit, count: 0 } } : terms;
    const when = emitCondition(last.when, book);
    return [{ kind: "if", when, then, otherwise: branch(without, rest, held) }];
  }
  return branch(modifiers.reduce(overlay, "terms" in rule ? rule.terms : {}), cases, []);
}

const isLoose = (rule: Language.Rule): boolean =>
  formulasOf(rule)
    .flatMap(partsOf)
    .some((part) => part.kind === "found" && part.isLoose) || rulesIn(rule).some(isLoose);

/** A sentence with what it comes to in the language. */
export interface Emitted extends Bound {
  readonly sentence: Sentence;
  readonly instructions: readonly Instruction[];
}

/** A rule with a name that later sentences have made unclear becomes a task. */
export function emit(bound: Bound, book: Book): Emitted {
  const { unit, leaves, reading, reason, stoppedAt } = bound;
  const all = leaves.flatMap((leaf) => {
    const own = orUnknown(() => ({
      then: emitRule(leaf.rule, book),
      when: leaf.when.map((each) => emitCondition(each, book)),
    }));
    if (!(own instanceof Unknown)) return own.then.length > 0 ? { leaf, ...own } : [];
    return { leaf, when: [], then: [leave(own.reason, namedWrites(leaf.rule, book.scope))] };
  });
  const { start, end, line, replacedAt, path = book.from ?? book.note.path } = unit;
  const sentence = {
    text: unit.text,
    start,
    end,
    place: { path, line },
    reading,
    reason,
    stoppedAt,
    replacedAt,
    isInBlock: unit.role === "block",
    get plainest() {
      if (reading !== "rule") return [];
      const rules = all.flatMap(({ when, then }): Language.Rule[] => {
        const holds = joined("and", when);
        return holds ? [{ kind: "if", when: holds, then }] : then;
      });
      const lines = rules.length > 0 ? rules.map(printRule) : ["// It is part of another rule."];
      // Where only the sentence itself says it exactly, it stays, under the nearest that the language can say.
      const source = unit.isImplied ? unit.text.plain : book.notebook.note(path).text.slice(start, end);
      return rules.some(isLoose)
        ? [...lines.map((each) => each.replace(/^/gm, "// ")), source.replace(/\s+/g, " ")]
        : lines;
    },
  };
  const instructions = all.flatMap(({ leaf, when, then }) =>
    then
      .flatMap((rule) => instructionsOf(rule, sentence, when))
      .map((each) => (isLate(leaf) ? { ...each, isLate: true } : each)),
  );
  return { ...bound, sentence, instructions };
}
