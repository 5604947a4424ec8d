import { cachedByText } from "../notes/cached.ts";
import { propertyName } from "../notes/names.ts";
import type { Formula, Name } from "./model.ts";

/** A value that the rules make. */
export interface Definition {
  /** Its property's name. */
  key: string;
  label: string;
  /** `any`: only running its rule can tell. */
  kind: "number" | "entry" | "list" | "flag" | "any";
  group?: Group;
  /** Where its kind is `any`: its name is that of a list, or of an amount. */
  isList?: boolean;
  isMeasure?: boolean;
  /** A list that holds nothing twice. */
  unique?: boolean;
  /** A list of options, which the character does not carry, and whose open things are named when they are picked. */
  isPool?: boolean;
  /** A rule that someone wrote in the language makes it. */
  isWritten?: boolean;
  /** On a saved character it lasts only for its run, as the party's roll does. */
  isPassing?: boolean;
  /** A working value, which is kept off the sheet. */
  isLocal?: boolean;
  /** The heading that a bought rank stands under on the sheet. It is no score, so it has no modifier. */
  shelf?: string;
  /** A score's modifier, where that is no value of its own. */
  modifier?: Formula;
}

/** Values that are shown together, such as the attributes. */
export interface Group {
  name: Name;
  readonly members: Definition[];
}

// Properties that a character note keeps for itself, or that Obsidian does.
const RESERVED = new Set([
  "rollbook",
  "rollbook_kind",
  "rules",
  "to_confirm",
  "tags",
  "aliases",
  "cssclasses",
]);

/** The property that holds the value of this name. Names with one key are one value. */
export const keyOf = cachedByText((label): string => {
  const own = propertyName(label) || "value";
  return RESERVED.has(own) ? `character_${own}` : own;
});

/** A value that belongs to no scope. */
export const newDefinition = (label: string, kind: Definition["kind"]): Definition => ({
  key: keyOf(label),
  label: label.charAt(0).toUpperCase() + label.slice(1),
  kind,
});

/** The values and groups that a procedure names. One for a row or section sees those of `outer`, and adds none. */
export class Scope {
  /** Its procedure runs on saved characters. */
  isForPlay = false;
  /** The names that are made as the rules run, as `{Score} Save` is, each as a test of a key. */
  readonly patterns: RegExp[] = [];
  /** The keys of the working values. */
  readonly locals = new Set<string>();
  protected readonly byKey = new Map<string, Definition>();
  protected readonly ownGroups: Group[] = [];

  constructor(protected readonly outer?: Scope) {}

  get groups(): readonly Group[] {
    return [...(this.outer?.groups ?? []), ...this.ownGroups];
  }

  get definitions(): Definition[] {
    return [...new Set([...(this.outer?.definitions ?? []), ...this.byKey.values()])];
  }

  /** The value with exactly this name or short form. */
  named(label: string): Definition | undefined {
    return this.byKey.get(keyOf(label)) ?? this.outer?.named(label);
  }

  /** Whether a name with braces may come to this one. */
  mayMake(label: string): boolean {
    return this.patterns.some((pattern) => pattern.test(keyOf(label))) || !!this.outer?.mayMake(label);
  }

  groupNamed(label: string): Group | undefined {
    return this.groups.find(({ name }) => keyOf(name.label) === keyOf(label));
  }

  /** The value that a person means by a name that they typed. */
  find({ label }: Name): Definition | undefined {
    return this.named(label);
  }

  /** Tells a scope that reads sentences that a value may hold this result. The language needs no telling. */
  addResult(_result: Name, _of: Definition): void {}

  /** The value of this name, which is made if it is new. */
  make({ label, alias }: Name, kind: Definition["kind"]): Definition {
    const known = this.named(label);
    const definition = known ?? { ...newDefinition(label, kind), isWritten: true };
    if (!this.outer && (definition.kind === "any" || (definition.kind === "entry" && kind === "list")))
      definition.kind = kind;
    for (const name of [label, alias ?? label])
      if (!this.named(name)) this.byKey.set(keyOf(name), definition);
    return definition;
  }

  /** Puts values in the group of this name, which is made if it is new. */
  gather(name: Name, members: readonly Definition[]): void {
    const group: Group = this.groupNamed(name.label) ?? { name, members: [] };
    if (!this.groups.includes(group)) this.ownGroups.push(group);
    for (const member of members.filter((each) => !group.members.includes(each))) {
      member.group = group;
      group.members.push(member);
    }
  }
}
