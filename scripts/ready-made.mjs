// The texts in rulesets/ and the language's reference, as the constants that the bundles and the tests are built with.
import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../rulesets/", import.meta.url);

const texts = readdirSync(folder)
  .filter((name) => name.endsWith(".md"))
  .sort()
  .map((name) => readFileSync(new URL(name, folder), "utf8"));

// Without its links, the padding of its tables, or what an assistant's answer cannot use: play procedures and ruleset notes.
const reference = readFileSync(new URL("../docs/language.md", import.meta.url), "utf8")
  .replace(/^These are for \[procedures.*?(?=^## )|^## Rulesets.*/gms, "")
  .replace(/\[([^[\]]+)\]\([^()\s]+\)/g, "$1")
  .replace(/ {2,}\|/g, " |")
  .replace(/-{4,}/g, "---");

export const define = {
  READY_MADE_RULESETS: JSON.stringify(texts),
  LANGUAGE_REFERENCE: JSON.stringify(reference),
};
