// The ways that sentences spell a value's name, and what those share.
import type { Definition } from "../language/scope.ts";
import { cachedByText } from "../notes/cached.ts";
import { capitalized, nameId } from "../notes/names.ts";
import { wordSet } from "../notes/words/common.ts";
import type { Name } from "./model.ts";

export const OPENING = /^(?:(?:starting|initial|total|current|own|chosen)\s+)+(?=\S)/i;
const CLOSING = /\s+(?:score|scores|value|total|stat|attribute|box)$/i;
export const MAXIMUM = /^max(?:imum)? /i;
// "Options gained", "your pool". Not "Mana Pool".
const POOL = /\boption(?: added| gained| granted| pool)?$|^pool$/;

/** The words that `find` may take off a name or put on it. */
export const BESIDE_A_NAME = wordSet(`
  starting initial total current own chosen score value stat attribute box max maximum option pool point rating
  gold silver copper platinum`);

export const firstStem = cachedByText((word): string => nameId(word).split(" ")[0] ?? "");

export const bareLabel = cachedByText((label): string => label.replace(OPENING, "").replace(CLOSING, ""));

/** What all the ways to name one value share. */
export const valueId = cachedByText((label): string => {
  const id = nameId(bareLabel(label))
    .replace(/(^| )starting /, "$1")
    .replace(/^max /, "maximum ");
  return POOL.test(id) ? "option" : id;
});

/** The initial of the metal that a coin is named for: "g" of "Gold", "gold pieces" and "gp". */
export const metalOf = (label: string): string | undefined =>
  /^(?:gold|silver|copper|platinum)(?: (?:piece|coin)s?)?$/i.test(bareLabel(label)) ||
  /^(?:[gscp]p|G[Pp])$/.test(label)
    ? bareLabel(label).charAt(0).toLowerCase()
    : undefined;

/** A name and its short form always share one of these, so that most values need not be compared with it. */
export const shortKeysOf = cachedByText((label): string[] => {
  const name = label.replace(MAXIMUM, "").toLowerCase();
  return [name, name.replace(/([^\s_])[^\s_]*[\s_]*/g, "$1"), nameId(name).slice(0, 3)];
});

/** Whether a name is that of a pool of options, from which something is chosen later. */
export const isPool = ({ label }: Name): boolean => valueId(label) === "option";

/** Whether a value is a list, or is named like one where only the notes can tell. */
export const isListLike = ({ kind, label }: Pick<Definition, "kind" | "label">): boolean =>
  kind === "list" || (kind === "any" && /(?:s|gear|equipment|kit)$/i.test(label));

export const titled = (label: string): string => {
  const cased =
    label.length > 4 && label === label.toUpperCase() && label.includes(" ") && /\p{Lu}{5}/u.test(label)
      ? label.toLowerCase()
      : label;
  return capitalized(cased);
};
