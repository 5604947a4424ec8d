import { cachedByText } from "./cached.ts";

/** Text for comparing: letter case, Unicode form, spacing and the kind of quote or dash do not count. */
export function foldText(text: string): string {
  // Most are single plain words.
  if (/^[!-~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–—−]/g, "-")
    .replace(/\s+/g, " ")
    .trim();
}

// Each pair maps a singular and its plural to one stem: elf and elves, ability and abilities, man and men.
const ENDINGS: readonly (readonly [RegExp, string])[] = [
  [/(?:ves|ve|fe)$/, "f"],
  [/(..)(?:ies|ie)$/, "$1y"],
  [/(ss|us|x|ch|sh|o)es$/, "$1"],
  [/(..[^su])s$/, "$1"],
  [/(ss|us|x|ch|sh|o)e$/, "$1"],
];

const stem = cachedByText((word): string => {
  const ending = ENDINGS.find(([pattern]) => pattern.test(word));
  return (ending ? word.replace(...ending) : word)
    .replace(/men$/, "man")
    .replace(/(..[^aeiou])our$/, "$1or")
    .replace(/ence$/, "ense");
});

/** Text in lower case, without its apostrophes. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/['‘’ʼ]/g, "");

const words = (text: string): string[] =>
  lettersOf(text.normalize("NFC")).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/**
 * What two spellings of one name share: "Hill Dwarves", "hill-dwarf" and "hill_dwarf" have the same id.
 * It is the name's stems, joined by spaces, and is never shown.
 */
export const nameId = cachedByText((name): string => words(name).map(stem).join(" ") || foldText(name));

/**
 * What `lettersOf` gives for any text that holds a name with this id, for passing over most texts without working out
 * their ids. It leaves off the endings that `stem` may have respelled.
 */
export const hintOf = (id: string): string =>
  (id.match(/[a-z\d]+/g) ?? [])
    .reduce((a, b) => (b.length > a.length ? b : a), "")
    .replace(/(?:f|y|an|r|se)$/, "");

/** Whether two names are the same whole name. A part never matches: a half-elf is not an elf. */
export const sameName = (a: string, b: string): boolean => nameId(a) === nameId(b);

/** A name as a property: "Hit Points" is `hit_points`. */
export const propertyName = (name: string): string => words(name).join("_");

/** The words with a capital at their start. */
export const capitalized = (label: string): string => label.charAt(0).toUpperCase() + label.slice(1);
