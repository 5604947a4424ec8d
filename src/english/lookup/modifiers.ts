import { layoutOf } from "../../data/grids.ts";
import type { Grid, Note } from "../../notes/model.ts";
import { foldText } from "../../notes/names.ts";
import type { Notebook } from "../../notes/notebook.ts";
import type { Range } from "../../tables/model.ts";
import { parseRanges } from "../../tables/range.ts";
import type { Name } from "../model.ts";
import { gridsOfRules } from "./facts.ts";
import { passagesOn } from "./search.ts";

/** The modifier that some scores give. */
export interface Band {
  readonly ranges: readonly Range[];
  readonly modifier: number;
}

const MODIFIER =
  /^(?:(?:attribute|ability|stat|score|characteristic) )?(?:mod|dm|modifier|bonus|adjustment|bonus\/penalty)s?\.?$/i;
const SCORE = /score|attribute|ability|stat|value|rating/i;
const MIN_BANDS = 3;
const TITLES = [
  "modifiers",
  "attribute modifiers",
  "ability modifiers",
  "attributes",
  "abilities",
  "ability scores",
];

export const NO_MODIFIERS = "Rollbook cannot tell which table gives the modifiers. Link to its heading.";

function bandsIn(grid: Grid): Band[] {
  return layoutOf(grid).rows.flatMap(({ cells }) =>
    cells.flatMap(({ column, text }, i) => {
      const score = cells[i - 1];
      const ranges =
        score && MODIFIER.test(column) && SCORE.test(score.column) && parseRanges(score.text.plain);
      const signed = foldText(text.plain)
        .replace(/^(?:none|no modifier|-|±0)$/, "0")
        .replace(/^dm| /g, "");
      return ranges && /^[+-]?\d+$/.test(signed) ? [{ ranges, modifier: Number(signed) + 0 }] : [];
    }),
  );
}

/** The table of modifiers for a group of scores: on the page, in the group's note, or under a title that says so. */
export function findModifiers(notebook: Notebook, from: Note, group: Name | undefined): Band[] {
  return notebook.remember(`modifiers of ${group?.label} from ${from.path}`, () => {
    const itsNote = group?.link && { ...group.link, heading: undefined, block: undefined };
    const own = group ? [group, { label: `${group.label} modifiers`, link: itsNote }] : [];
    const names = [...own, ...TITLES.map((label) => ({ label }))];
    for (const isNearOnly of [true, false]) {
      for (const passage of passagesOn(notebook, from, names, isNearOnly)) {
        const tables = gridsOfRules(passage).map(bandsIn);
        const [only, other] = tables.filter(({ length }) => length >= MIN_BANDS);
        if (only && !other) return only;
      }
    }
    return [];
  });
}
