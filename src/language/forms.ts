// Every form of rule, written once for the parser, the printer and the editor.
import type { Rule } from "./model.ts";

export type SlotType =
  "name" | "names" | "formula" | "sum" | "things" | "either" | "count" | "text" | "label" | "word" | "ranges";

/** A word to write, a field of the rule, or a part that may be left out. */
export type Piece =
  string | { readonly field: string; readonly type: SlotType } | { readonly optional: readonly Piece[] };

export interface Form {
  readonly pieces: readonly Piece[];
  /** The fields that its words alone give. */
  readonly fixed: Readonly<Record<string, unknown>>;
  /** What may follow in brackets. */
  readonly qualifiers: readonly Form[];
}

function piecesOf(template: string): Piece[] {
  return [...template.matchAll(/\[(.*?)\]|<(\w+):(\w+)>|\S+/g)].map(([word, optional, field, type]) => {
    if (optional) return { optional: piecesOf(optional) };
    return field ? { field, type: type as SlotType } : word;
  });
}

const form = (template: string, fixed: Form["fixed"] = {}, ...qualifiers: Form[]): Form => ({
  pieces: piecesOf(template),
  fixed,
  qualifiers,
});

function allForms(): Form[] {
  const rule = (kind: Rule["kind"], template: string, fixed = {}, ...qualifiers: Form[]): Form =>
    form(template, { kind, ...fixed }, ...qualifiers);
  const bounds = [form("min <min:sum>"), form("max <max:sum>")];
  const until = form("until the end of the <until:word>");
  const optional = form("optional", { optional: true });
  const methods = [form("by choice", { by: "choice" }), form("by dice or choice", { by: "either" })];
  const asks = [
    form("asked as <asked:name>"),
    form("asking <prompt:text>"),
    form("usually <usually:either>"),
    form("off the sheet", { local: true }),
  ];
  const picks = [
    optional,
    form("or your own", { custom: true }),
    form("with repeats", { repeats: true }),
    form("use the <column:label> column"),
    form("ignore <ignore:ranges>"),
    form("at most <limit:sum> where <limited:formula>"),
    form("a kind of <narrows:name>"),
    form("instead of rolling", { instead: true }),
    form("and apply it", { applies: true }),
    form("after all the steps", { last: true }),
    ...asks,
    ...bounds,
  ];
  const picked = "[<count:count>] <name:name>";
  const source = "<from:things> [with <die:sum>] [into <into:name>]";
  const scores = [form("best of <sets:sum> sets"), ...bounds];
  const changes = [...bounds, until, optional, form("asked as <asked:name>")];
  const paid = "with <budget:name> at <price:formula>";
  const ranked = [
    form("starting at <start:sum>"),
    form("down to <least:sum>"),
    form("never above <ceiling:sum>"),
    form("raised by at most <raise:sum>"),
    form("at most <peaks:sum> at rank <peak:sum>"),
  ];
  const things = [
    form("once each", { once: true }),
    form("and apply it", { applies: true }),
    form("free ranks <freeRanks:sum> in <freeIn:sum>"),
    form("untrained only", { untrained: true }),
  ];
  const buys = [
    ...bounds,
    form("at most <count:sum>"),
    form("worth at most <worth:sum>"),
    form("requiring <requires:sum>"),
    form("rate <rates:sum>"),
    form("rounded up", { rounds: true }),
    form("usually <usually:either>"),
  ];
  const singling = "the roll is <name:name>";
  const narrative = ["difficulty", "challenge", "boost", "setback"];
  return [
    rule("set", "Let <name:name> be <to:formula>", { local: true }, ...bounds),
    rule("set", "Set <name:name> to <to:formula>", {}, ...bounds, ...methods, until),
    ...(["by", "to"] as const).flatMap((how) => [
      rule("change", `Change <count:count> of <among:things> ${how} <amount:formula>`, { how }, ...changes),
      rule("change", `Change <name:name> ${how} <amount:formula>`, { how }, ...bounds, until),
    ]),
    rule("pick", `Choose ${picked} from ${source}`, { by: "choice" }, ...picks),
    rule("pick", `Roll or choose ${picked} from ${source}`, { by: "either" }, ...picks),
    rule("pick", `Roll ${picked} on ${source}`, { by: "dice" }, ...picks),
    rule(
      "ask",
      "Ask for <name:name>",
      { answer: "number" },
      ...bounds,
      form("at random", { random: true }),
      ...asks,
    ),
    rule("ask", "Ask whether <name:name>", { answer: "flag" }, ...asks),
    rule("ask", "Write <name:name> [with ideas from <ideas:things>]", { answer: "text" }, ...asks),
    rule("add", "Add <things:things> to <name:name>", {}, form("no duplicates", { distinct: true })),
    rule("remove", "Remove <things:things> from <name:name>"),
    rule("assign", "Assign <scores:things> to <names:names> [as <group:name>]", { free: true }, ...scores),
    rule("assign", "Roll <scores:sum> for each of <names:names> [as <group:name>]", {}, ...scores),
    rule("swap", "Swap two of <among:things>"),
    rule("require", "Require <when:formula>"),
    rule("buy", `Buy ranks in <name:name> from <from:things> ${paid}`, { ranks: true }, ...ranked, ...buys),
    rule("buy", `Buy <name:name> from <from:things> [into <into:name>] ${paid}`, {}, ...things, ...buys),
    rule("apply", "Apply <of:things> [to <name:name>]", {}, ...bounds, ...methods),
    rule(
      "leave",
      "Leave [<text:text>] to the player",
      {},
      form("may change <doubts:names>"),
      form("gives <fills:name>"),
      form("with <die:sum>"),
      form("because <reason:text>"),
    ),
    rule("again", "Roll again as that <name:name>"),
    rule("group", "Group <names:names> as <group:name>"),
    rule("test", "Test <name:name> by rolling <roll:sum> [at most <atMost:sum>] [at least <atLeast:sum>]"),
    rule("track", "Track <name:name> [up to <max:sum>]"),
    rule("forbid", "Forbid rerolls", { what: "reroll" }),
    rule("forbid", "Forbid selecting", { what: "select" }),
    rule("announce", "Announce <text:text>"),
    rule("party", "Roll <dice:sum> once for the party", { does: "roll" }),
    rule("party", `Whoever has <value:name> closest to ${singling}`, { does: "closest" }, until),
    rule("party", `Whoever has <value:name> around ${singling}`, { does: "within" }, until),
    rule("party", "Lay out <value:name> as ranges", { does: "ranges" }),
    rule("party", "End the <period:word>", { does: "end" }),
    rule(
      "check",
      "Check <skill:name> with <ability:name>",
      {},
      ...narrative.map((die) => form(`${die} <${die}:sum>`)),
    ),
  ];
}

let forms: Form[] | undefined;

/** The forms of all rules but those that hold others. The printer takes the first that fits. */
export const ruleForms = (): readonly Form[] => (forms ??= allForms());

/** The words that a rule can start with. */
export const ruleOpeners = (): string[] => [
  "If",
  "For",
  ...ruleForms().map(({ pieces }) => pieces[0] as string),
];

const SHOWN: Partial<Record<SlotType, string>> = {
  text: '"…"',
  names: "NAMES",
  things: "LIST",
  either: "LIST",
  count: "COUNT",
};

/** A form as the reference writes it: `Set NAME to VALUE`. */
export const describeForm = (pieces: readonly Piece[]): string =>
  pieces
    .map((piece) => {
      if (typeof piece === "string") return piece;
      if ("optional" in piece) return `[${describeForm(piece.optional)}]`;
      return SHOWN[piece.type] ?? (piece.type === "formula" || piece.type === "sum" ? "VALUE" : "NAME");
    })
    .join(" ");
