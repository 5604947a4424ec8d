import type { Habit } from "../idea.ts";
import { amounts } from "./amounts.ts";
import { changes } from "./changes.ts";
import { addedScores } from "./doubts.ts";
import { derivedElsewhere, numbersElsewhere, scoresElsewhere } from "./elsewhere.ts";
import { fields } from "./fields.ts";
import { armourClass, shop, startingGear, wornArmour } from "./gear.ts";
import { hitPoints } from "./hit-points.ts";
import { features, firstLevel, levelRow, saves } from "./level.ts";
import { lookups } from "./lookups.ts";
import { modifiers } from "./modifiers.ts";
import { optionAmounts } from "./option-amounts.ts";
import { packs } from "./packs.ts";
import { extraLanguages, picks } from "./picks.ts";
import { scores } from "./scores.ts";
import { tables } from "./tables.ts";

/** In the order that they are tried. A later one may build on what an earlier one has made. */
export const HABITS: readonly Habit[] = [
  scores,
  scoresElsewhere,
  modifiers,
  picks,
  tables,
  levelRow,
  amounts,
  lookups,
  startingGear,
  fields,
  packs,
  extraLanguages,
  features,
  saves,
  optionAmounts,
  hitPoints,
  numbersElsewhere,
  shop,
  armourClass,
  wornArmour,
  derivedElsewhere,
  firstLevel,
  changes,
  addedScores,
];
