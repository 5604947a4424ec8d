import {
  type Definition as Value,
  type Group,
  keyOf,
  newDefinition,
  Scope as Names,
} from "../language/scope.ts";
import { resultIds } from "../language/values.ts";
import { indexBy } from "../notes/cached.ts";
import { nameId } from "../notes/names.ts";
import { isScoreWord } from "./grammar/names.ts";
import { areInitials, initialsOf } from "./lookup/facts.ts";
import type { Listing } from "./lookup/listing.ts";
import type { Name } from "./model.ts";
import {
  bareLabel,
  BESIDE_A_NAME,
  firstStem,
  isListLike,
  isPool,
  MAXIMUM,
  metalOf,
  OPENING,
  shortKeysOf,
  titled,
  valueId,
} from "./value-names.ts";

/** A value, with what the page's sentences say about it. */
export interface Definition extends Value {
  link?: Name["link"];
  /** The list that its result is picked from. */
  listing?: Listing;
  /** The rules call it "current", so its maximum is a value beside it, and no cap on it. */
  isCurrent?: boolean;
  /** A state that a rule for the party gives to some characters and not to the rest. */
  isSingling?: boolean;
  /** The plain number that a rule sets it to. */
  start?: number;
}

/** What a name in a formula stands for. */
export type Reference =
  | { readonly kind: "value" | "modifier"; readonly of: Definition }
  | { readonly kind: "fact"; readonly name: string; readonly of: Definition }
  /** A column of a table, for whichever of its rows the character carries. */
  | { readonly kind: "carried"; readonly table: Name; readonly column: string };

/** The names that a page knows, as loosely as sentences use them: values, groups, and the results of picks. */
export class Scope extends Names {
  private readonly values = new Map<string, Definition>();
  private readonly results = new Map<string, Definition[]>();
  /** Answers of `find`, until a name is added. */
  private readonly found = new Map<string, Definition | undefined>();
  private byShortKey?: Map<string, Definition[]>;
  private stems?: Set<string>;

  /** A scope for a row or section, which sees the procedure's names and adds none to them. */
  constructor(
    protected override readonly outer?: Scope,
    /** On a page with modifiers, "STR" may mean Strength's modifier, so it needs saying that it is Strength. */
    private readonly hasModifiers: boolean = outer?.hasModifiers ?? false,
  ) {
    super(outer);
  }

  override get definitions(): Definition[] {
    return [
      ...new Set([...(this.outer?.definitions ?? []), ...this.values.values(), ...this.byKey.values()]),
    ];
  }

  override make(name: Name, kind: Definition["kind"]): Definition {
    if (this.named(name.label)?.kind !== kind) this.forget();
    const definition = super.make(name, kind);
    for (const label of [name.label, name.alias ?? name.label]) this.alias(label, definition);
    return definition;
  }

  override gather(name: Name, members: readonly Definition[]): void {
    super.gather(name, members);
    this.forget();
  }

  private forget(): void {
    this.found.clear();
    this.byShortKey = this.stems = undefined;
  }

  private byId(id: string): Definition | undefined {
    return this.values.get(id) ?? this.outer?.byId(id);
  }

  /** The value of this name, which is made if it is new. */
  define(name: Name, kind: Definition["kind"]): Definition {
    const label = titled(
      kind === "list" || (kind === "any" && /(?:items|gear|equipment)$/i.test(name.label))
        ? name.label
        : bareLabel(name.label),
    );
    const fresh = {
      key: keyOf(label),
      label,
      kind,
      isList: isListLike({ kind, label }),
      isPool: isPool({ label }),
    };
    const [most = ""] = MAXIMUM.exec(label) ?? [];
    const short = name.alias && most + name.alias;
    const isCurrent = /^current /i.test(name.label);
    const known = this.exactly(name.label) ?? (short ? this.byId(valueId(short)) : undefined);
    const definition: Definition = known ?? fresh;
    if (known?.kind !== kind) this.forget();
    if (!known || !this.outer) {
      if (definition.kind === "any" && kind !== "any") Object.assign(definition, fresh);
      if (definition.kind === "entry" && kind === "list") definition.kind = "list";
      definition.link ??= name.link;
      if (isCurrent) definition.isCurrent = true;
    }
    this.alias(name.label, definition);
    if (short) this.alias(short, definition);
    for (const exact of [definition.label, short ?? definition.label])
      if (!this.named(exact)) this.byKey.set(keyOf(exact), definition);
    if (
      name.link &&
      !name.link.heading &&
      areInitials(name.label, name.link.target.replace(/\b(?:and|of|the) /g, ""))
    )
      this.alias(name.link.target, definition);
    return definition;
  }

  /**
   * Names a saved character's values. Where it has both X and Current X, a sentence could mean either, so only a rule
   * of the language reaches them.
   */
  defineSaved(given: readonly Pick<Definition, "label" | "kind">[]): void {
    const keys = new Set(given.map(({ label }) => keyOf(label)));
    for (const { label, kind } of given) {
      const bare = label.replace(/^current /i, "");
      if (!keys.has(keyOf(bare)) || !keys.has(keyOf(`current ${bare}`))) this.define({ label }, kind);
      else {
        this.byKey.set(keyOf(label), newDefinition(label, kind));
        this.alias(label, newDefinition(`${bare} (current or maximum)`, kind));
      }
    }
  }

  /** Gives a value another name, unless that is taken. */
  alias(label: string, definition: Definition): void {
    const [isTaken, isNamed] = [this.byId(valueId(label)), this.named(definition.key)];
    if (!isTaken) this.values.set(valueId(label), definition);
    if (!isNamed) this.byKey.set(definition.key, definition);
    if (!isTaken || !isNamed) this.forget();
  }

  private get shortened(): Map<string, Definition[]> {
    return (this.byShortKey ??= indexBy(this.definitions, (each) => shortKeysOf(each.label)));
  }

  private get ids(): string[] {
    const groups = this.ownGroups.map(({ name }) => nameId(name.label));
    return [...(this.outer?.ids ?? []), ...this.values.keys(), ...groups];
  }

  /** Whether some words in a row could be a value's or a group's name. Few could, and this is far quicker than `find`. */
  mayName(words: readonly string[]): boolean {
    const stems = (this.stems ??= new Set(this.ids.flatMap((id) => id.split(" "))));
    const own = words.map(firstStem);
    return (
      words.length < 2 ||
      own.every((stem) => stems.has(stem)) ||
      own.some((stem) => BESIDE_A_NAME.has(stem)) ||
      this.shortened.has(words.reduce((all, word) => all + initialsOf(word), ""))
    );
  }

  /** "HP" for Hit Points, "gp" for Gold, and "Dex" for Dexterity among its group. */
  private abbreviated(label: string, isBeforeModifier = false): Definition | undefined {
    const short = bareLabel(label).replace(MAXIMUM, "");
    const metal = metalOf(label);
    const coin =
      metal && this.definitions.find((each) => each.kind !== "list" && metalOf(each.label) === metal);
    if (coin) return coin;
    if (short.length > 5 && !short.includes(" ")) return undefined;
    const id = nameId(short);
    const isMaximum = short !== bareLabel(label);
    const isShortFor = (initials: string, long: string): boolean =>
      initials === initials.toUpperCase() && areInitials(initials, long);
    const near = new Set(shortKeysOf(short).flatMap((key) => this.shortened.get(key) ?? []));
    const alike = [...near].filter((each) => MAXIMUM.test(each.label) === isMaximum);
    const [only, other] = alike.filter(
      (each) =>
        isShortFor(short, each.label.replace(MAXIMUM, "")) ||
        isShortFor(each.label.replace(MAXIMUM, ""), short) ||
        (!!each.group &&
          id.length >= 3 &&
          id.length <= 5 &&
          !id.includes(" ") &&
          /^\p{Lu}/u.test(short) &&
          (isBeforeModifier || !this.hasModifiers || short !== short.toUpperCase()) &&
          nameId(each.label).startsWith(id)),
    );
    return other ? undefined : only;
  }

  /** The value that a name means. */
  override find({ label }: Name): Definition | undefined {
    if (!this.found.has(label)) this.found.set(label, this.seek(label));
    return this.found.get(label);
  }

  private seek(label: string): Definition | undefined {
    const id = valueId(label);
    return (
      this.byId(id) ??
      this.byId(id.replace(/ (?:point|rating)$/, "")) ??
      (isScoreWord({ label }) || id === "hit" ? undefined : this.byId(`${id} point`)) ??
      this.abbreviated(label) ??
      this.exactly(id.startsWith("maximum ") ? label.replace(MAXIMUM, "") : `maximum ${bareLabel(label)}`)
    );
  }

  private exactly(label: string): Definition | undefined {
    return this.byId(valueId(label)) ?? this.abbreviated(label);
  }

  /** The maximum that a new character has beside a value. */
  maximumOf({ label }: Definition): Definition | undefined {
    return this.isForPlay || this.outer?.isForPlay ? undefined : this.exactly(`maximum ${label}`);
  }

  /** The only value whose name starts or ends with these words, as "family" does Family members. */
  findByPart({ label }: Name): Definition | undefined {
    const id = valueId(label).replace(/ member$/, "");
    const [only, other] = this.definitions.filter(
      (each) => valueId(each.label).startsWith(`${id} `) || valueId(each.label).endsWith(` ${id}`),
    );
    return other ? undefined : only;
  }

  /** What a name in a formula stands for. */
  resolve(name: Name): Reference | undefined {
    const value = this.find(name);
    if (value) return { kind: "value", of: value };
    const [, start = "", last = ""] = /^(.+) (\S+)$/.exec(name.label) ?? [];
    const score = /^(?:mod|modifier|bonus|dm)$/i.test(last)
      ? (this.find({ label: start }) ?? this.abbreviated(start, true))
      : undefined;
    if (score?.kind === "number" && !score.shelf) return { kind: "modifier", of: score };
    const owned = this.ownedFact(name);
    if (owned) return { kind: "fact", ...owned };
    const isColumn = /^(?:bonus|penalty|rating|value)$/i.test(last) && !/^\p{Lu}{2,4}$/u.test(start);
    return isColumn ? { kind: "carried", table: { ...name, label: start }, column: last } : undefined;
  }

  /** "Class Attack Bonus" as the Attack Bonus of the Class. */
  ownedFact({ label }: Name): { name: string; of: Definition } | undefined {
    const words = label.replace(OPENING, "").split(" ");
    for (let cut = words.length - 1; cut > 0; cut--) {
      const of = this.byId(valueId(words.slice(0, cut).join(" ")));
      if (of?.kind === "entry") return { name: words.slice(cut).join(" "), of };
    }
    return undefined;
  }

  /** Makes the members numbers of one group. */
  defineGroup(name: Name | undefined, members: readonly Name[]): Group {
    const definitions = members.map((member) => this.define(member, "number"));
    const group = definitions.find((each) => each.group)?.group ?? {
      name: name ?? { label: "Scores" },
      members: [],
    };
    if (!this.groups.includes(group)) this.ownGroups.push(group);
    if (name && (group.name.label === "Scores" || (name.link && !group.name.link))) group.name = name;
    group.name = {
      ...group.name,
      label: titled(group.name.label)
        .replace(/([^s])$/, "$1s")
        .replace(/ys$/, "ies"),
    };
    for (const definition of definitions.filter((each) => !each.group)) {
      definition.group = group;
      group.members.push(definition);
    }
    this.forget();
    return group;
  }

  /** The group of this name. No name, or a general one such as "scores", means the first. */
  group(name?: Name): Group | undefined {
    const called = name && this.groups.find((group) => valueId(group.name.label) === valueId(name.label));
    return called ?? (!name || isScoreWord(name) ? this.groups[0] : undefined);
  }

  /** Records that a pick of `of` can give this result, under its label and its link's target. */
  override addResult(result: Name, of: Definition): void {
    for (const id of resultIds(result)) {
      const owners = this.results.get(id) ?? [];
      if (!owners.includes(of)) this.results.set(id, [...owners, of]);
    }
  }

  /** Whether some pick can give this result. */
  isResult(result: Name): boolean {
    return this.ownersOf(result).length > 0;
  }

  /** The values that can have this result. */
  ownersOf(result: Name): Definition[] {
    return [
      ...(this.outer?.ownersOf(result) ?? []),
      ...resultIds(result).flatMap((id) => this.results.get(id) ?? []),
    ];
  }
}
