import imports from "eslint-plugin-import";
import obsidianmd from "eslint-plugin-obsidianmd";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

// A folder may import from the layers after its own, and from no other.
const layers = [
  ["plugin", "cli"],
  ["suggest"],
  ["characters", "check"],
  ["english", "run"],
  ["language"],
  ["data"],
  ["tables"],
  ["notes", "dice"],
];

const importDirection = layers.flatMap((layer, depth) =>
  layer.map((folder) => {
    const closed = layers
      .slice(0, depth + 1)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(${closed.join("|")})/`,
        message: `${folder} may import only the layers below it.`,
      },
      folder !== "cli" && { regex: "^node:", message: "Only cli may use Node." },
      folder !== "plugin" && { regex: "^(obsidian$|@codemirror/)", message: "Only plugin may use Obsidian." },
    ].filter(Boolean);
    return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
  }),
);

export default defineConfig(
  globalIgnores(["dist", "main.js", "vault-sample"]),
  { files: ["**/*.{ts,mts,mjs}"], extends: [tseslint.configs.recommended] },
  {
    files: ["src/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-non-null-assertion": "error",
    },
  },
  // Everything that goes into main.js answers to Obsidian's review rules.
  { files: ["src/**/*.ts"], ignores: ["src/cli/**"], extends: [obsidianmd.configs.recommended] },
  {
    // Obsidian's own rule misses the negative kind, and those in templates.
    files: ["src/**/*.ts"],
    ignores: ["src/cli/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Literal[regex.pattern=/\\(\\?<[=!]/], TemplateElement[value.raw=/\\(\\?<[=!]/]",
          message: "With a lookbehind, the plugin does not load on iOS before 16.4.",
        },
      ],
    },
  },
  importDirection,
  {
    files: ["src/**/*.ts"],
    plugins: { imports },
    settings: { "import/parsers": { "@typescript-eslint/parser": [".ts"] }, "import/extensions": [".ts"] },
    rules: { "imports/no-cycle": ["error", { ignoreExternal: true }] },
  },
);
