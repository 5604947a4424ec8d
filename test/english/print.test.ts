import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInline } from "../../src/notes/parse.ts";
import { plainText } from "../../src/notes/text.ts";
import { readingsOf } from "../../src/english/bind/readings.ts";
import { fact as factOf, has, is, mention } from "../../src/english/formula.ts";
import { flag, not, text } from "../../src/language/formula.ts";
import { printRule } from "./readings.ts";

const small = fc.integer({ min: 1, max: 20 });
const link = (label) => ({ label, link: { target: "Lore", label } });
const name = fc.oneof(
  fc
    .constantFrom(
      "Grit",
      "Wits",
      "Hit Points",
      "sea legs",
      "half-giant",
      "Sense of Direction",
      "Fight or Flight",
      "roll",
    )
    .map((label) => ({ label })),
  fc.constantFrom("Kin", "Tall and Short").map(link),
);
const names = fc.array(name, { minLength: 2, maxLength: 4 });
const fact = fc.tuple(name, name).map(([of, field]) => factOf(of, field));
const kinded = (kind, fields = {}, requiredKeys = Object.keys(fields)) =>
  fc.record({ kind: fc.constant(kind), ...fields }, { requiredKeys: ["kind", ...requiredKeys] });
const dice = kinded("dice", { dice: fc.constantFrom("1d6", "d20", "4d6kh3", "d%") });

const { formula, condition } = fc.letrec((tie) => ({
  formula: fc.oneof(
    { maxDepth: 2 },
    kinded("number", { number: fc.integer({ min: -9, max: 99 }) }),
    name.map(mention),
    dice,
    fact,
    kinded("operation", {
      operator: fc.constantFrom("+", "-", "*", "/"),
      left: tie("formula"),
      right: tie("formula"),
    }),
    kinded("call", {
      call: fc.constantFrom("min", "max", "floor", "ceil"),
      of: fc.array(tie("formula"), { minLength: 1, maxLength: 2 }),
    }),
    kinded("if", { when: tie("condition"), then: tie("formula"), otherwise: tie("formula") }),
  ),
  condition: fc.oneof(
    { maxDepth: 2 },
    fc.tuple(name, fc.option(name, { nil: undefined })).map(([result, of]) => is(result, of)),
    name.map(has),
    kinded("operation", {
      left: name.map(mention),
      operator: fc.constantFrom("<", "<=", "=", ">=", ">"),
      right: kinded("number", { number: small }),
    }),
    tie("condition").map(not),
    kinded("operation", {
      operator: fc.constantFrom("and", "or"),
      left: tie("condition"),
      right: tie("condition"),
    }),
  ),
}));

const some = (fields, required = {}) =>
  fc
    .subarray(Object.keys(fields), { maxLength: Math.min(3, Object.keys(fields).length) })
    .chain((keys) =>
      fc.record({ ...Object.fromEntries(keys.map((key) => [key, fields[key]])), ...required }),
    );
const yes = fc.constant(true);
const bounds = { min: formula, max: formula, round: fc.constantFrom("up", "down") };
const rolling = {
  keep: fc.record({ end: fc.constantFrom("highest", "lowest"), count: fc.constantFrom(-1, 2, 3) }),
  bestOf: small,
  modifier: formula,
};
const picking = {
  ...rolling,
  ...{
    die: dice,
    count: formula,
    column: name,
    only: name,
    from: name,
    options: names,
    into: name,
    about: name,
    ideas: fact,
  },
  ignore: fc.array(
    small.map((low) => ({ low, high: low + (low % 2) })),
    { minLength: 1, maxLength: 3 },
  ),
  limit: fc.record({ kind: name, count: small }),
  ...{
    optional: yes,
    custom: yes,
    table: yes,
    each: yes,
    distinct: yes,
    unlessKnown: yes,
    last: yes,
    others: yes,
  },
};
const thing = fc.record(
  { label: fc.constantFrom("torch", "rope (50 ft), coiled", "2 if not 3"), open: yes },
  { requiredKeys: ["label"] },
);

const plain = fc.oneof(
  kinded(
    "pick",
    { name, terms: some(picking, { method: fc.constantFrom("dice", "choice", "either", "random") }) },
    ["terms"],
  ),
  kinded("set", { name, to: formula, terms: some({ ...bounds, ...rolling }) }),
  kinded("adjust", {
    name,
    how: fc.constantFrom("by", "to"),
    amount: formula,
    terms: some({ ...bounds, count: formula }),
  }),
  kinded("add", {
    things: fc.array(fc.oneof(thing, fact), { minLength: 1, maxLength: 3 }),
    terms: some({ into: name }),
  }),
  kinded("take", { name, of: name, terms: some({ min: formula, max: formula, into: name }) }),
  kinded(
    "assign",
    {
      group: name,
      targets: names,
      array: fc.array(small, { minLength: 3, maxLength: 4 }),
      terms: some({ die: dice, order: fc.constantFrom("fixed", "free") }),
    },
    ["targets", "terms"],
  ),
  kinded(
    "require",
    { group: name, scores: fc.array(small, { minLength: 1, maxLength: 3 }), terms: some({ raise: yes }) },
    ["scores", "terms"],
  ),
  kinded("amend", { target: name, terms: some({ ...bounds, ...picking }) }, ["terms"]),
  kinded("mark", { name, to: fc.constantFrom(text("Green"), flag(true)) }),
  name.map((each) => ({ kind: "ask", answer: "flag", name: each, prompt: `Be ${each.label}?` })),
  kinded("swap", { group: name }, []),
  kinded("group", { name, members: names }),
  kinded("again", { using: name }),
  kinded("forbid", { what: fc.constantFrom("reroll", "select") }),
);
const one = fc.tuple(plain);
const rule = fc.oneof(
  { weight: 3, arbitrary: plain },
  kinded("if", { when: condition, then: one, otherwise: one }, ["when", "then"]),
);

const readBack = (sentence) => readingsOf(parseInline(sentence)).candidates[0]?.rules;
const asData = (value) => JSON.parse(JSON.stringify(value ?? null));

test("a printed rule reads back as the same rule", () => {
  fc.assert(
    fc.property(rule, (each) => {
      const sentence = printRule(each);
      fc.pre(sentence.length < 400);
      expect(asData(readBack(sentence)), sentence).toEqual(asData([each]));
    }),
    { numRuns: 1500 },
  );
});

const WORDS =
  "roll choose your the a 3d6 1 2 and or if , ( ) + - is equals half of Grit Wits for to add max you may not table on each [[Kin]] ; : times gain".split(
    " ",
  );

test("random words never crash or stall the grammar", () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.array(fc.constantFrom(...WORDS), { maxLength: 60 }).map((all) => all.join(" ")),
        fc.string({ unit: "grapheme" }),
      ),
      (text) => {
        expect(readingsOf(plainText(text)).stoppedAt).toBeLessThanOrEqual(text.length);
      },
    ),
    { numRuns: 600 },
  );
});

test("a sentence with too many readings is left unread", () => {
  expect(readBack(`Your Grit is ${"half your Wits plus 1 or ".repeat(25)}2.`)).toBeUndefined();
  expect(readBack(`Your Grit is ${"(".repeat(90)}1${")".repeat(90)}.`)?.[0]).toMatchObject({
    to: { number: 1 },
  });
});
