import { cachedByText } from "../notes/cached.ts";
import { foldText, nameId } from "../notes/names.ts";
import type { Range } from "../tables/model.ts";
import { parseRanges } from "../tables/range.ts";

const FOOTNOTE = /([^\s*†‡¹²³⁴-⁹])\s?[*†‡¹²³⁴-⁹]{1,4}(?=$|\s+[^\s\d]|[,;)])/g;

/** The text without footnote marks: "Lance*", "9d6+1†". The star of "3d6 * 10" stays. */
export const withoutMarks = (text: string): string =>
  (/[*†‡¹²³⁴-⁹]/.test(text) ? text.replace(FOOTNOTE, "$1") : text).trim();

// "1. Cleric", "0a. Classes", "03 - Elf", "(3) Butcher", "Level 1: Rage". Not "10-foot pole" or "1.5 Rations".
const NUMBERED = /^(?:\(?(\d+)[a-z]?(?:[.):]\s+|\s+[-–—]\s+)|(\p{L}+) (\d+)(?::|\s[-–—])\s+)(?=\S)/u;

/** A name apart from the number before it, and the word for what that counts. */
export function splitNumber(written: string): { name: string; number?: string; counts?: string } {
  const [before = "", bare, counts, counted] = NUMBERED.exec(written) ?? [];
  return { name: written.slice(before.length), number: bare ?? counted, counts };
}

/** The numbers that a key stands for: "13–15", "18+", "3rd", "Level 2", "1st level". */
export const keysIn = (written: string): Range[] | undefined =>
  parseRanges(withoutMarks(written).replace(/(\d)(?:st|nd|rd|th)\b|^levels? |[ -]levels?$/gi, "$1"));

/**
 * What a written name answers to, surest first: itself; its id; and its id without its number, its closing
 * brackets or its owner's name. "Strength (STR)" also answers to its abbreviation.
 */
function spellingsOf(written: string, owner = ""): string[][] {
  const { name } = splitNumber(withoutMarks(written));
  const [, bare = name, aside = ""] = /^(.*\S)\s?\(([^()]*)\)$/.exec(name) ?? [];
  const ids = [name, bare, ...(/^\p{Lu}{2,5}$/u.test(aside) ? [aside] : [])].map(nameId);
  const unowned = owner ? ids.map((id) => ` ${id} `.replace(` ${nameId(owner)} `, " ").trim()) : [];
  return [[`=${foldText(written)}`], [nameId(withoutMarks(written))], [...ids, ...unowned].filter(Boolean)];
}

/** A thing under one of its names. The lower its depth, the nearer it is. */
export interface Named<T> {
  readonly name: string;
  readonly value: T;
  readonly depth: number;
}

/** Finds the nearest things that answer to a name, and of those the ones that spell it most closely. */
export function indexOf<T>(all: readonly Named<T>[], owner?: string): (name: string) => readonly T[] {
  const index = new Map<string, { rank: number; values: Set<T> }>();
  for (const { name, value, depth } of all) {
    spellingsOf(name, owner).forEach((spellings, looseness) => {
      const rank = depth * 10 + looseness;
      for (const spelling of spellings) {
        const best = index.get(spelling);
        if (!best || rank < best.rank) index.set(spelling, { rank, values: new Set([value]) });
        else if (rank === best.rank) best.values.add(value);
      }
    });
  }
  return cachedByText((name) => {
    const [exact, loose] = [index.get(`=${foldText(name)}`), index.get(nameId(name))];
    return [...((exact && exact.rank < (loose?.rank ?? Infinity) ? exact : loose)?.values ?? [])];
  });
}
