// "Add a torch to Pack Gear", "You start with 3d6 gold", and the same as list items: "Hit Points: 1d6".
import { hasDice } from "../../language/effects.ts";
import { number } from "../../language/formula.ts";
import { blurb, count, FIND, numberOfWord } from "../../notes/words/common.ts";
import {
  ahead,
  end,
  map,
  meaning,
  oneOf,
  optional,
  type Parser,
  phrase,
  separated,
  token,
  tokensWhile,
  words,
} from "../../notes/words/parser.ts";
import { fact, setTo } from "../formula.ts";
import type { Fact, LeadRule, Name, Rule, Thing } from "../model.ts";
import { qualify } from "../terms.ts";
import { bonuses, several } from "./adjustments.ts";
import { owned, ownedFact } from "./arithmetic.ts";
import { amount, formula } from "./formulas.ts";
import { isCapital, isMeasure, name, namesNumber, theName } from "./names.ts";
import { amend, qualified, tail } from "./qualifiers.ts";
import { thing } from "./things.ts";
import { CHOOSE, IS, itself, LIST_SEPARATOR, RECORD, RULE_VERBS, UNIT, YOU, YOUR } from "./vocabulary.ts";

/** Where things go when the sentence does not say. */
export const GEAR: Name = { label: "Gear" };

const add = (things: readonly (Thing | Fact)[], into?: Name): Rule[] => [
  { kind: "add", things, terms: into ? { into } : {} },
];
const take = (found: Name, of?: Name): Rule[] => [
  { kind: "take", name: found, ...(of && { of }), terms: {} },
];

const quoted = phrase`${ahead(words('"'))} ${name} ${optional(words("{ to be named }"))}`(
  (_, found, open): Thing => ({ ...found, ...(open && { open }) }),
);
const things = oneOf(separated(oneOf<Thing | Fact>(ownedFact, quoted, thing), LIST_SEPARATOR));

/** What is known has a name of its own: "Elvish", but not "two languages". */
const proper = map(thing, (each) =>
  each.open || each.link || /^\p{Lu}/u.test(each.label) ? each : undefined,
);
const known = oneOf(separated(oneOf<Thing | Fact>(ownedFact, quoted, proper), LIST_SEPARATOR));

const startsAmount = ahead(
  token(({ kind, word }) => kind === "number" || kind === "dice" || numberOfWord(word)),
);

/** "3d6 gold", "2 hit points (HP)", "three Luck", but not "20 arrows" or "one Rope". */
const quantity = phrase`[a total of] ${startsAmount} ${formula} [point~ of] ${name} [in total|to spend]`(
  (_, to, found): Rule[] | undefined => {
    const isUncounted = /^\p{Lu}.*[^s)]$/u.test(found.label) && !(to.kind === "number" && to.number === 1);
    return hasDice(to) || isMeasure(found) || isUncounted ? [setTo(found, to)] : undefined;
  },
);

const extraUse = phrase`(one|an|1) (extra|additional) use of ${theName}`(({ label }) => ({
  label: `one extra use of your ${label}`,
}));

/** Adjacent things become one rule. */
const merge = (rules: readonly Rule[]): Rule[] =>
  rules.reduce<Rule[]>((merged, rule) => {
    const last = merged.at(-1);
    if (last?.kind !== "add" || rule.kind !== "add") return [...merged, rule];
    return [...merged.slice(0, -1), { ...rule, things: [...last.things, ...rule.things] }];
  }, []);

/** What a character can be given: quantities and things, in a list. */
export function grants(into: Name): Parser<Rule[]> {
  const isAmount = (found: Name): boolean => /^\d[^(]*$/.test(found.label) && isMeasure(found);
  const one = map(oneOf(extraUse, thing), (found) => (isAmount(found) ? undefined : add([found], into)));
  return oneOf(map(separated(oneOf(quantity, one), LIST_SEPARATOR), (all) => merge(all.flat())));
}

const START_WITH = `((start~|begin~) [play|the game|out|off|(an|each|every) adventure] with|receive~|get~|${IS} given)`;
const TAKE = `(add~|take~|gain~|get~|receive~|apply~|${RECORD})`;
const LISTED = "(listed/given/shown)";
const ENTRY = "['s] [entry|note|page|description]";
const SUCH_AS =
  phrase`, such as ${tokensWhile(({ kind, word }) => kind === "word" && !RULE_VERBS.has(word))}`(() => true);
const following = oneOf<unknown>(
  phrase`(the following|these) ${optional(name)}`(() => true),
  end,
);

/** Clauses that give the character something. */
export const grantClauses: Parser<Rule[]> = oneOf<Rule[]>(
  qualified(
    oneOf<Rule[]>(
      phrase`${TAKE} ${owned}`((found) => take(found.name, found.of)),
      phrase`${TAKE} ${theName}`((found) => (found.label.includes(" ") ? take(found) : undefined)),
      phrase`(roll~ [for]|${FIND}|${TAKE}) ${theName} ([as] (determined|${LISTED}) by/in/for|according to|based on|from) ${YOUR} ${name} ${ENTRY}`(
        take,
      ),
    ),
  ),
  phrase`(add~|put~|place~) ${separated(phrase`${things} (to|in|into) ${theName}`(add), LIST_SEPARATOR)} ${optional(SUCH_AS)}`(
    (all) => all.flat(),
  ),
  phrase`(${START_WITH}|have/has|gain~) ${following}`(() => [
    { kind: "lead", items: "things", terms: { into: GEAR } },
  ]),
  phrase`(receive~|get~|gain~) ${several(quantity)}`((rules) => qualify(rules, { onTop: true })),
  phrase`${START_WITH} [:] ${grants(GEAR)}`(itself),
  phrase`have/has ${several(quantity)}`(itself),
  // What follows the colon only shares the slots out.
  phrase`have/has ${quantity} : ${tokensWhile(({ word }) => !/^(?:if|unless|plus|add|more|extra|\+)$/.test(word))} ${end}`(
    (rules) =>
      rules.every((rule) => rule.kind === "set" && /slots$/i.test(rule.name?.label ?? ""))
        ? rules
        : undefined,
  ),
  phrase`know~ ${known}`((all) => add(all)),
  phrase`speak~ ${known}`((all) => add(all, { label: "Languages" })),
  phrase`(${IS}|become~) trained in ${known}`((all) => add(all, { label: "Trained skills" })),
);

const EACH = `(each|every|${YOUR} [chosen]|the|a)`;
const OFFERS = "(offer~|contain~|list~|suggest~|provide~)";
const IDEAS = "[a list of|lists of|some] [example/sample/suggested]";
const DEPENDS = `([${IS}] (determined/set/given/calculated) (by|from|according to)|depend~ on|[may/can be] set or rolled [for] [,] depending on)`;

const granted = phrase`[a/an/some/its/their/your/the] ${name} ${tail}`((found, terms) => ({ found, terms }));
const offered = phrase`${OFFERS} ${IDEAS} ${name}`((found) =>
  /names?$/i.test(found.label) ? found : undefined,
);
const idea = phrase`[a/an] ${IDEAS} ${name}`(itself);
const rollsOn = (from: Name, all: readonly Name[]): Rule[] =>
  all.map((found) => ({ kind: "pick", name: found, terms: { method: "dice", from, table: true } }));
const ideas = (of: Name, found: Name): Rule[] => amend({ ideas: fact(of, found) }, found);

// "(Con score +1, 2 or 3 points)" and "(young - middle aged)" only describe what will be found there.
const summary = oneOf(
  phrase`{ ${optional(name)} [+] ${separated(count, "(,|[,] or) [+]")} [point~] }`(
    (_, all) => all.length > 1 || undefined,
  ),
  phrase`{ ${blurb} }`((tokens) => !tokens.slice(1).some(isCapital) || undefined),
);

/** Statements about what a result brings with it. They have no "you" for a subject. */
export const grantStatements: Parser<Rule[]> = oneOf<Rule[]>(
  phrase`${EACH} ${name} [also] (grant~|give~|provide~|determine~) [you] ${separated(granted, LIST_SEPARATOR)} ${optional(
    phrase`[,] and ${offered}`(itself),
  )}`((of, all, listed) => {
    const rules = all.map(({ found, terms }) => qualify(take(found, of), terms));
    return rules.every((each) => each !== undefined)
      ? [...rules.flat(), ...(listed ? ideas(of, listed) : [])]
      : undefined;
  }),
  phrase`${EACH} ${name} ${ENTRY} ${offered}`(ideas),
  phrase`${theName} ${DEPENDS} ${YOUR} ${name} ${ENTRY} ${optional(summary)} ${tail}`((found, of, _, terms) =>
    qualify(take(found, of), terms),
  ),
  phrase`the ${name} (table~|chart~) ${OFFERS} ${separated(idea, LIST_SEPARATOR)} ${tail}`(
    (from, all, terms) => terms.optional && qualify(rollsOn(from, all), terms),
  ),
  meaning(`${YOU} (${IS} not trained|do/does not gain training) in a [background] skill`, []),
);

/** Leads the closing choice from a pool: "select the following from among the options written down". */
export const poolLead: Parser<Rule[]> =
  phrase`${CHOOSE} [the following] from [among] ${theName} ${optional(blurb)}`((from) =>
    /(?:options|pool)$/i.test(from.label) ? [{ kind: "lead", items: "picks", terms: { from } }] : undefined,
  );

const poolPick = phrase`[training in] ${oneOf(count, meaning("a/an", 1))} [different] ${name} ${tail}`(
  (n, found, terms): Rule[] => [
    { kind: "pick", name: found, terms: { method: "choice", ...(n > 1 && { count: number(n) }), ...terms } },
  ],
);

/** How the items of a list are read after its lead, beside being read as sentences. */
export function itemParser({ items, terms }: LeadRule): Parser<Rule[]> {
  if (items === "picks") return map(poolPick, (rules) => qualify(rules, terms));
  return items === "things" ? grants(terms.into ?? GEAR) : bonuses;
}

/** What follows a label that names a value. */
export const labelled = (label: Name): Parser<Rule[]> =>
  qualified(
    phrase`[equal~ [to]|=|(start~|begin~) at] ${amount} ${UNIT}`((to): Rule[] | undefined =>
      namesNumber(label) ? [setTo(label, to)] : undefined,
    ),
  );
