// Scores that the player arranges: a row of numbers or dice, or so many at one number and so many at another.
import { SCORES } from "../hobby.ts";
import { COUNT, countOf } from "../words.ts";

const SERIES = /[+-]?\b\d+(?:(?:,? and |, ?| ?\/ ?)[+-]?\d+){2,}(?!\w)/g;

/** Each run of three or more numbers in some words. */
export const seriesOfNumbers = (words: string): number[][] =>
  [...words.matchAll(SERIES)].map(([run]) => run.match(/[+-]?\d+/g)?.map(Number) ?? []);

/** The number after the first of these leads, unless it counts points or dice. */
export function numberAfter(lead: string, words: string): number | undefined {
  const pattern = String.raw`\b(?:${lead}):? (?:a \w+ of |rank |level )?([+-]?)(${COUNT})\b(?![ -](?:\w+ )?points\b|d\d|, \d)`;
  const [, sign, count] = new RegExp(pattern, "i").exec(words) ?? [];
  return count ? countOf(count) * (sign === "-" ? -1 : 1) : undefined;
}

/** The number that every score has before the player changes any. */
export const baseIn = (words: string): number | undefined =>
  numberAfter(
    String.raw`(?:start|begin|default)(?:s|ing)?(?: [a-z]+){0,4}? (?:at|to)|(?:starts?|begins?)(?: \w+)? with|(?:baseline|base|starting (?:value|score|rank))(?: value| score)?(?: of| is)?`,
    words,
  );

// How many scores a number is for: "two", "another", "2 stats", "the rest". Or else that number.
const SHARES = new RegExp(
  String.raw`\b(?:(rest|remain\w+|others?|all|last|every\w*)|(another|second|third)|(${COUNT})(?= (?:\w+ )?${SCORES.source})|(?!\d)(?!zero)(${COUNT}))\b|([+-]?\b\d+\b|\bzero\b)`,
  "gi",
);

/** "One at 2, two at 1 and the rest at 0", or "+2 to one and +1 to another", as a number for each of `size` scores. */
function sharesIn(words: string, size: number, base?: number): number[] | undefined {
  const [counts, values] = [[] as number[], [] as number[]];
  let wasCount = false;
  for (const [, rest, next, counted, spelled, value] of words
    .replace(/\((?![+-]?\d+\))[^()]*\)/g, "")
    .matchAll(SHARES)) {
    const count = rest ? Infinity : next ? 1 : countOf(counted ?? spelled ?? "");
    if (value) values.push(Number(value) || 0);
    // "The other two" is two, and "one of your four" is one.
    else if (!wasCount) counts.push(count);
    else if (counts.at(-1) === Infinity) counts[counts.length - 1] = count;
    wasCount = !value;
  }
  const isChange = /\b(?:by|add|bonus)\b/i.test(words) || (!!base && /\+\d/.test(words));
  const left = size - counts.reduce((sum, count) => sum + (count < Infinity ? count : 0), 0);
  const rests = counts.filter((count) => count === Infinity).length;
  const isWhole = rests === 1 ? left > 0 : rests === 0 && (left === 0 || (left > 0 && base !== undefined));
  const isDown = /\b(?:lower|reduc|decreas|subtract)/i.test(words);
  if (
    counts.length !== values.length ||
    counts.length < (isChange && rests === 0 ? 1 : 2) ||
    !isWhole ||
    isDown ||
    (isChange && base === undefined)
  )
    return undefined;
  return [
    ...counts.flatMap((count, at) =>
      Array<number>(count < Infinity ? count : left).fill((values[at] ?? 0) + (isChange ? (base ?? 0) : 0)),
    ),
    ...Array<number>(rests > 0 ? 0 : left).fill(base ?? 0),
  ];
}

/** The sides of the dice that some words list, one for each of `size` scores: "d10, d8, d6 and d6". */
export function sidesIn(words: string, size: number): number[] | undefined {
  const sides = [...words.matchAll(/\bd(\d+)\b/g)].map(([, each]) => Number(each));
  return sides.length === size && /\b(?:assign|distribut|arrang|allocat)/i.test(words) ? sides : undefined;
}

const LIMITS =
  /\b(?:only|max(?:imum)?|min(?:imum)?|than|at (?:least|most)|above|below|exceed|up to|cannot|can't)\b/i;

/** The numbers that some words give to arrange, one for each of `size` scores. `all` are the words around them. */
export function arrayIn(words: string, size: number, all: string): number[] | undefined {
  if (
    /\dd\d|\bd\d|\bcosts?\b|\bpoints\b.*\bpoints\b/i.test(words) &&
    !seriesOfNumbers(words).some(({ length }) => length === size)
  )
    return undefined;
  const base = baseIn(all);
  const runs = seriesOfNumbers(words);
  const whole = runs.find(({ length }) => length === size);
  if (whole) return whole;
  const rest =
    numberAfter(String.raw`(?:rest|remaining|others?)(?: \w+){0,4}? (?:at|are|to|is)`, all) ?? base;
  const [few] = runs.filter(({ length }) => length < size);
  if (
    few &&
    rest !== undefined &&
    /\b(?:assign|array|distribut)/i.test(words) &&
    (rest === 0 || !/\+\d/.test(words))
  )
    return [...few, ...Array<number>(size - few.length).fill(rest)];
  // Beside points to spend, "one at 5 and the rest at 4" is a limit.
  if (LIMITS.test(words) || (/\b\d+ (?:\w+ )?points\b/i.test(all) && !/\barray/i.test(all))) return undefined;
  const ways = words.split(/,? or (?=\p{L})|^.*?\b(?:start|begin)s? at [+-]?\d+[,;]/u);
  return ways.map((way) => sharesIn(way, size, base)).find(Boolean);
}
