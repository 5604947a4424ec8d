// Saved characters, and their properties as the values that a procedure starts from.
import type { Given } from "../language/procedure.ts";
import type { Vault } from "../notes/model.ts";
import type { PropertyValue } from "./model.ts";

/** The paths of the vault's characters, in order. */
export const charactersIn = (vault: Vault): string[] =>
  vault
    .paths()
    .filter((path) => vault.summary(path).isCharacter)
    .sort();

export const labelOfKey = (key: string): string => key.replaceAll("_", " ");

export function givenOf(key: string, value: PropertyValue): Given {
  const label = labelOfKey(key);
  if (typeof value === "number") return { label, kind: "number" };
  if (typeof value === "boolean") return { label, kind: "flag" };
  return { label, kind: typeof value === "string" ? "entry" : "list" };
}
