// Sentences about the way a character is made: at random or by hand, and what players may do to a roll.
import type { Formula } from "../../language/model.ts";
import { meaning, oneOf, type Parser, phrase } from "../../notes/words/parser.ts";
import { is, resultIn, RULES_BELOW } from "../formula.ts";
import type { PickRule, Rule } from "../model.ts";
import { CHARACTER, YOU } from "./vocabulary.ts";

/** The choice between the two methods. The first is the automatic answer. */
export const METHOD_PICK: PickRule = {
  kind: "pick",
  name: { label: "Method" },
  terms: { method: "choice", options: [{ label: "random" }, { label: "manual" }] },
};

const MAKE =
  "(create~/make~/build~/generate~/creating/making/building/generating/created/made/built/generated)";
const ONE = `[a/an/your/their/the] [new] (${CHARACTER}|one)`;

const way = (adverb: string, label: string): Parser<Formula> =>
  meaning(
    `([${YOU} [is/are]] [${MAKE} [${ONE}]] ${adverb}|[the method is] ${label}|[a/the] ${label} (${CHARACTER}|method))`,
    is({ label }),
  );

/** "You create a character randomly", "a manual character", "manual". */
export const method: Parser<Formula> = oneOf(
  way("(randomly|at random)", "random"),
  way("(manually|by hand)", "manual"),
);

const bothWays = meaning<Rule[]>(
  `${YOU} (may|can) [be] ${MAKE} [${ONE}] [either] (randomly or (manually|by hand)|(manually|by hand) or randomly)`,
  [METHOD_PICK],
);

const FOLLOW = "follow~ the [same] (procedure|steps) [below]";

/** "Follow the steps below and roll when told" says nothing new. With "but:" it leads a list of changes. */
export const sameSteps = oneOf<Rule[]>(
  meaning(`${FOLLOW} [,] (but|with these/the changes)`, [RULES_BELOW]),
  meaning(`${FOLLOW} [[,] and roll when instructed/told]`, []),
);

const allowed = oneOf(meaning("(may|can)", true), meaning("(may|can|must) not", false));
const liberty = oneOf<readonly ("reroll" | "select")[]>(
  meaning("reroll [a/any/their] [result~]", ["reroll"] as const),
  meaning("(select|choose|pick) [a/any/their] result~ [instead of rolling]", ["select"] as const),
  meaning("reroll or (select|choose|pick) [a/any/their] [result~]", ["reroll", "select"] as const),
);

/** Clauses about the method. They need no subject. */
export const methodClauses: Parser<Rule[]> = oneOf<Rule[]>(
  bothWays,
  phrase`${YOU} ${allowed} ${liberty}`((isAllowed, all) =>
    isAllowed ? [{ kind: "amend", terms: {} }] : all.map((what) => ({ kind: "forbid", what })),
  ),
);

/** Whether a condition is about the method. */
export const isMethod = (when: Formula): boolean => /^(?:random|manual)$/.test(resultIn(when)?.label ?? "");
