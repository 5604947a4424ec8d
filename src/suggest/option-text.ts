// What an option's own note or section says of a new character.
import { cached } from "../data/cached.ts";
import type { Item, Passage } from "../data/model.ts";
import { passageOf } from "../data/places.ts";
import { isForLater } from "../english/outline/timing.ts";
import { contentOf, type Unit } from "../english/outline/units.ts";
import type { Block, Note } from "../notes/model.ts";
import { LATER_LEVEL } from "./hobby.ts";
import { forNow } from "./idea.ts";
import type { Home } from "./nearby.ts";

const sentencesIn = cached((blocks: readonly Block[], note: Note): Unit[] => {
  const all = forNow(contentOf(note, blocks).units);
  const openers = new Map(all.toReversed().map((unit) => [unit.headings.at(-1), unit]));
  const isLater = (unit: Unit | undefined): boolean =>
    !!unit && (LATER_LEVEL.test(unit.text.plain.slice(0, 60)) || isLater(unit.previous));
  return all.filter(
    (unit) =>
      !isLater(unit) &&
      !unit.headings.some(
        (heading) =>
          isForLater(heading.text.plain) ||
          LATER_LEVEL.test(heading.text.plain) ||
          isLater(openers.get(heading)),
      ),
  );
});

/** An option's sentences, apart from the paragraphs and sections that open with a later level. */
export function sentencesOf({ notebook }: Home, option: Item): readonly Unit[] {
  const passage: Passage | undefined = passageOf(option, notebook);
  return passage ? sentencesIn(passage.blocks, passage.note) : [];
}
