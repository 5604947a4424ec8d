import { RollbookError } from "../error.ts";
import type { Vault } from "./model.ts";
import { readProperties, splitNote } from "./properties.ts";
import { linkResolver } from "./resolve.ts";
import { summarize } from "./summary.ts";

/** A vault of these texts, by path. Its notes are the `.md` files there now, and each is read as it then stands. */
export function memoryVault(files: Readonly<Record<string, string>>): Vault {
  const paths = Object.keys(files).filter((path) => /\.md$/i.test(path));
  const read = (path: string): string => {
    const text = Object.hasOwn(files, path) ? files[path] : undefined;
    if (text === undefined) throw new RollbookError(`There is no note at ${path}.`);
    return text;
  };
  return {
    paths: () => paths,
    resolve: linkResolver(paths),
    read,
    summary(path) {
      const text = read(path);
      return summarize(text, () => readProperties(splitNote(text).yaml));
    },
  };
}
