// A game that runs as it is written is none the worse for taking every suggestion.
import { expect, test } from "vitest";
import { plainValues } from "../../src/characters/sheet.ts";
import { atOnce } from "../../src/notes/paced.ts";
import { game, sampleNotes } from "../english/reading.ts";
import { opened } from "./games.ts";

test.each([
  "Tales of Argosa/Character Creation.md",
  "Tower of Shadows/Character Creation.md",
  "RPd20/Character Creation.md",
  "Deep Backgrounds/Deep Backgrounds.md",
])("every value of %s stays as it was", { timeout: 60_000 }, (path) => {
  const notes = sampleNotes();
  const start = opened(notes, path);
  const setup = start.steps.reduce((each, { key }) => {
    const [first] = atOnce(each.suggest(key, 1));
    return first ? each.accept(first) : each;
  }, start);
  const page = game(undefined, notes, path);
  for (const seed of ["ash", "elm", "oak"]) {
    const before = page.play({ seed }).sheet;
    delete before.to_confirm;
    expect(plainValues(atOnce(setup.sample(seed)))).toMatchObject(before);
  }
});
