// A ware's prerequisites as its list writes them: "Grit", "Lore 2", "Str 13+", "Elf or Orc".
import { isNothing } from "../../data/item.ts";
import { lineage, orUnknown, type Picked, resultIds } from "../../language/values.ts";
import { nameId } from "../../notes/names.ts";
import type { Frame } from "../frame.ts";
import { findValue } from "../names.ts";

/** The first part that the character lacks, and the parts that only the player can judge. */
export interface Verdict {
  readonly unmet?: string;
  readonly unchecked?: string;
}

const RANKED = /^(.+?)(?: rank)? (\d+)(?:\+| ranks?| or (?:more|higher|better))?$/i;

const tallies = new WeakMap<readonly Picked[], { counted: number; counts: Map<string, number> }>();

/** How many things in a list answer to each id. A shop's lists only grow, so each thing is counted once. */
function countsIn(picks: readonly Picked[]): ReadonlyMap<string, number> {
  const { counted = 0, counts = new Map<string, number>() } = tallies.get(picks) ?? {};
  for (const picked of picks.slice(counted))
    for (const id of new Set([nameId(picked.entry.label), ...lineage(picked).flatMap(({ ids }) => ids)]))
      counts.set(id, (counts.get(id) ?? 0) + 1);
  tallies.set(picks, { counted: picks.length, counts });
  return counts;
}

/** Tests whether an id is that of one of the wares, or of an option that the run has offered so far. */
export function optionTest(wares: readonly { id: string }[], { state }: Frame): (id: string) => boolean {
  const made = [...state.decisions.byStep.values()].flat().filter(({ key }) => !key.startsWith("buy:"));
  const offered = (): string[] =>
    made
      .map(({ question }) => question?.())
      .flatMap((asked) => (asked?.kind === "choice" ? asked.options : []))
      .flatMap(({ label }) => [nameId(label), ...resultIds({ label })]);
  let ids: Set<string> | undefined;
  return (id) => (ids ??= new Set([...wares.map((ware) => ware.id), ...offered()])).has(id);
}

/** `isOption` says whether an id is that of something which the character could have had. */
export function judge(written: string, isOption: (id: string) => boolean, frame: Frame): Verdict {
  const { sheet } = frame.state;
  const meets = (words: string): boolean | undefined => {
    const [, label = words, least = 1] = (isOption(nameId(words)) ? undefined : RANKED.exec(words)) ?? [];
    const id = nameId(label);
    const value = findValue(label, frame) ?? frame.scope.find({ label });
    const rank = value && orUnknown(() => sheet.ruled(value));
    if (typeof rank === "number") return rank >= Number(least);
    let count = 0;
    for (const { picks, definition } of sheet.slots.values())
      if (picks && !definition.isLocal && !definition.isPool) count += countsIn(picks).get(id) ?? 0;
    return count >= Number(least) || (isOption(id) || value?.shelf ? false : undefined);
  };
  const split = (words: string, by: RegExp): string[] =>
    isOption(nameId(words)) ? [words] : words.split(by);
  // In "A, B or C" the commas mean "or".
  const isEither = / or (?!more|higher|better)/.test(written);
  const parts = isNothing({ plain: written })
    ? []
    : split(written, isEither ? /; *| and / : /[,;] *(?:and )?| and /);
  const unchecked: string[] = [];
  for (const part of parts) {
    const results = split(part, /,? or (?!more|higher|better)|, /).map((each) => meets(each.trim()));
    if (results.every((each) => each === false)) return { unmet: part };
    if (!results.includes(true)) unchecked.push(part);
  }
  return { unchecked: unchecked.join(", ") || undefined };
}
