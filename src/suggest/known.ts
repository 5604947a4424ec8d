// The values that some rules make, and the records that each can be, worked out without running them.
import { columnsOf, itemsOf, linksOf, membersOf, rowsOf, sectionsOf, tablesOf } from "../data/collections.ts";
import { fieldOf } from "../data/fields.ts";
import { type Item, textItem } from "../data/model.ts";
import { itemAt, notesIn, notesTagged } from "../data/places.ts";
import { formulaBounds } from "../dice/bounds.ts";
import { parseFormula } from "../dice/parse.ts";
import { attempt, RollbookError } from "../error.ts";
import { madeBy, rulesIn } from "../language/effects.ts";
import { childrenOf, hasSlots, SLOT } from "../language/formula.ts";
import type { Formula, Rule } from "../language/model.ts";
import { parseRules } from "../language/parse.ts";
import { printFormula } from "../language/print.ts";
import type { Definition } from "../language/scope.ts";
import { cached, cachedByText } from "../notes/cached.ts";
import { sameName } from "../notes/names.ts";
import type { Notebook } from "../notes/notebook.ts";
import { SCORES, thingCalled } from "./hobby.ts";
import { firstStems, inFormula, mentions, stemsOf } from "./words.ts";

export interface KnownValue {
  readonly label: string;
  readonly alias?: string;
  readonly kind: Definition["kind"];
  readonly isLocal?: boolean;
  readonly group?: string;
  /** What it is picked from. */
  readonly options?: readonly Item[];
  /** The rules in its result's own words are run. */
  readonly isApplied?: boolean;
}

const MEMBERS = {
  rows: rowsOf,
  columns: columnsOf,
  items: itemsOf,
  sections: sectionsOf,
  tables: tablesOf,
  links: linksOf,
};

/** The result of reading the vault, or nothing where the data can be read two ways. */
export function ifClear<T>(read: () => T): T | undefined {
  const result = attempt(read);
  return result instanceof RollbookError ? undefined : result;
}

/** The rules among some lines, with those that they hold. */
export const rulesAmong = cachedByText((lines): readonly Rule[] => {
  const all = (rule: Rule): Rule[] => [rule, ...rulesIn(rule).flatMap(all)];
  return parseRules(lines).flatMap(({ rule }) => (rule ? all(rule) : []));
});

/** Whether some numbers or dice stay below 7. */
function isSmall(formula: Formula): boolean {
  if (formula.kind === "dice") return formulaBounds(parseFormula(formula.dice)).max < 7;
  return formula.kind === "number" ? formula.number < 7 : childrenOf(formula).every(isSmall);
}

/** "SIZ" and "Size". */
const abbreviates = (short: string, name: string): boolean =>
  /^\p{Lu}{3}$/u.test(short) && /^\p{Lu}\p{L}+$/u.test(name) && name.toUpperCase().startsWith(short);

/** Whether a value's options have notes or sections of their own. */
export const isRich = (value?: KnownValue): boolean =>
  !!value?.options?.some(({ passage, link }) => passage ?? link);

/** Whether a value is a number, or may turn out as one. */
export const isAmount = ({ label, kind, options, isLocal }: KnownValue): boolean =>
  !options && !isLocal && (kind === "number" || (kind === "any" && thingCalled(label)?.kind === "number"));

/** What a sentence may call a value. */
const namesOf = cached(({ label, alias, isLocal }: KnownValue) => {
  const names = isLocal ? [] : [label, alias ?? label, ...(thingCalled(label)?.names ?? [])];
  return { names, firsts: [...new Set(firstStems(names))] };
});

const bare = cachedByText((text): string => text.toLowerCase().replaceAll('"', ""));

export class Known {
  readonly values: KnownValue[] = [];
  /** The scores are small numbers, which are added to rolls as they are. */
  areBonuses = false;
  private lines = "";

  constructor(
    private readonly notebook: Notebook,
    private readonly path: string,
  ) {}

  named(label: string): KnownValue | undefined {
    return this.values.find(
      (each) => sameName(each.label, label) || (each.alias && sameName(each.alias, label)),
    );
  }

  /** The value with this name, or with another of the hobby's names for the same thing. */
  like(label: string): KnownValue | undefined {
    const thing = thingCalled(label);
    return (
      this.named(label) ??
      this.values.find((each) => thing && thingCalled(each.label) === thing) ??
      // Where INT is Intelligence, it is not short for Intimidation too.
      this.scores.find(
        (each) => !each.alias && (abbreviates(each.label, label) || abbreviates(label, each.label)),
      )
    );
  }

  /** The values that some words name. With `byGroup`, "your attributes" names each of them. */
  namedIn(words: string, byGroup = false): KnownValue[] {
    const stems = stemsOf(words);
    const isSaid = (name: string): boolean =>
      mentions(words, name) && (!/^(?:will|end)$/i.test(name) || words.includes(name));
    const named = this.values.filter((value) => {
      const { names, firsts } = namesOf(value);
      return firsts.some((stem) => stems.has(stem)) && names.some(isSaid);
    });
    const isAll = byGroup && named.length === 0 && SCORES.test(words);
    return isAll ? this.scores : named;
  }

  /** Whether the rules so far hold these words, such as a field that they read. */
  reads(words: string): boolean {
    return bare(this.lines).includes(bare(words));
  }

  /** The lines that set or change a value, or mark it to confirm. */
  rulesOn({ label }: KnownValue): string[] {
    return this.lines
      .split("\n")
      .filter((line) =>
        mentions(/(?:Set|Change) (.+?) (?:to|by) |\(may change (.*)/.exec(line)?.[0] ?? "", label),
      );
  }

  /** What a score adds to other numbers, as a formula. */
  modifierOf({ label }: KnownValue): string | undefined {
    const own = this.named(`${label} Modifier`)?.label ?? (this.areBonuses ? label : undefined);
    return own && inFormula(own);
  }

  /** The members of the first group. */
  get scores(): KnownValue[] {
    const first = this.values.find(({ group }) => group)?.group;
    return this.values.filter(({ group }) => group && group === first);
  }

  /** The values that are one record each, such as a class. */
  get picks(): KnownValue[] {
    return this.values.filter(
      ({ options, kind, isLocal }) => options?.length && kind === "entry" && !isLocal,
    );
  }

  /** Notes what these lines make, and gives those values. */
  add(lines: string): KnownValue[] {
    this.lines += `${lines}\n`;
    return rulesAmong(lines).flatMap((rule) => {
      if (rule.kind === "assign" && this.scores.length === 0) this.areBonuses = isSmall(rule.scores);
      if (rule.kind === "group")
        for (const { label } of rule.names) {
          if (!this.named(label)) this.values.push({ label, kind: "number" });
          Object.assign(this.named(label) ?? {}, { group: rule.group.label });
        }
      const isApplied = rule.kind === "pick" && rule.applies;
      const group = rule.kind === "assign" ? (rule.group?.label ?? "Scores") : undefined;
      const options = rule.kind === "pick" ? this.optionsOf(rule.from) : undefined;
      return madeBy(rule).flatMap(({ name: { label: written, alias }, kind, isLocal }) =>
        (hasSlots(written) ? this.scores.map((each) => written.replace(SLOT, each.label)) : [written]).map(
          (label) => {
            const value = this.named(label) ?? { label, alias, kind, isLocal, group, options, isApplied };
            if (!this.values.includes(value)) this.values.push(value);
            else if (options && !value.options) Object.assign(value, { options });
            return value;
          },
        ),
      );
    });
  }

  /** Notes values that are made by no lines, unless they are known. */
  include(values: readonly KnownValue[]): void {
    this.values.push(...values.filter(({ label }) => !this.named(label)));
  }

  /** One list for each pick, however often its rule is added, so that what is worked out from it is found again. */
  private optionsOf(from: Formula): readonly Item[] | undefined {
    const key = `options ${printFormula(from)} from ${this.path}`;
    return this.notebook.remember(key, () => ifClear(() => this.recordsOf(from)));
  }

  /** The records of a list, where they do not depend on the character. */
  recordsOf(formula: Formula): readonly Item[] {
    const { notebook, path } = this;
    if (formula.kind === "list")
      return formula.of.flatMap((each) =>
        each.kind === "link" ? (itemAt(notebook, each.link, path) ?? []) : this.recordsOf(each),
      );
    if (
      formula.kind === "call" &&
      formula.call === "nth" &&
      formula.of[0] &&
      formula.of[1]?.kind === "number"
    )
      return this.recordsOf(formula.of[0])[formula.of[1].number - 1]?.rows?.items ?? [];
    if (formula.kind === "text") return [textItem(formula.text)];
    if (formula.kind === "where")
      return this.recordsOf(formula.of).filter((item) => this.holds(formula.when, item) !== false);
    const [of] = formula.kind === "call" ? formula.of : [formula];
    const call = formula.kind === "call" ? formula.call : "";
    if (of?.kind === "text" && (call === "notes" || call === "tagged"))
      return (call === "notes" ? notesIn : notesTagged)(notebook, of.text, path)?.items ?? [];
    const item = of?.kind === "link" ? itemAt(notebook, of.link, path) : undefined;
    const read = call ? (MEMBERS as Partial<Record<string, typeof rowsOf>>)[call] : membersOf;
    return item && read ? read(item, notebook).items : [];
  }

  /** Whether a condition holds for a record, if the record alone can tell. */
  private holds(when: Formula, item: Item): boolean | undefined {
    if (when.kind === "call" && when.call === "gives" && when.of[1]?.kind === "text")
      return !!fieldOf(item, when.of[1].text, this.notebook);
    if (when.kind === "call" && when.call === "not" && when.of[0]) {
      const inner = this.holds(when.of[0], item);
      return inner === undefined ? inner : !inner;
    }
    if (when.kind !== "operation") return undefined;
    const { operator, left, right } = when;
    if (operator === "and")
      return [left, right].some((side) => this.holds(side, item) === false) ? false : undefined;
    const isNamed = left.kind === "it" && right.kind !== "call" && (operator === "in" || operator === "=");
    return isNamed ? this.recordsOf(right).some(({ label }) => sameName(label, item.label)) : undefined;
  }
}
