// Builds the targets named on the command line, or all of them.
import { appendFileSync, realpathSync } from "node:fs";
import { build } from "esbuild";
import { define } from "./scripts/ready-made.mjs";
import { inlineMarkdownOnly } from "./scripts/inline-markdown.mjs";
import { noticesFor } from "./scripts/notices.mjs";

const forNode = {
  platform: "node",
  format: "esm",
  target: "node20",
  // Node has `\p{L}`. Unless it is told so, esbuild has each such pattern built anew wherever it is used.
  supported: { "regexp-unicode-property-escapes": true },
  define,
};

/** Each target's options for esbuild, which the test host builds from too. */
export const targets = {
  plugin: {
    entryPoints: ["src/plugin/main.ts"],
    outfile: "main.js",
    format: "cjs",
    target: "es2022",
    minify: true,
    define,
    charset: "utf8",
    alias: {
      // The browser build of this package uses innerHTML, and its other build carries every entity.
      "decode-named-character-reference": "./src/plugin/stand-ins/entities.ts",
      yaml: "./src/plugin/stand-ins/yaml.ts",
    },
    plugins: [inlineMarkdownOnly],
    external: ["obsidian", "@codemirror/*", "@lezer/*"],
  },
  styles: { entryPoints: ["src/plugin/styles.css"], outfile: "styles.css" },
  cli: {
    ...forNode,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.js",
    minifyWhitespace: true,
    // One file starts faster than a tree of packages, and the CommonJS ones among them need `require`.
    banner: {
      js: '#!/usr/bin/env node\nimport { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);',
    },
  },
  library: { ...forNode, entryPoints: ["src/index.ts"], outfile: "dist/index.js", packages: "external" },
};

/** Writes a target's file, which ends with the licences of the packages in it. */
export async function buildTarget(options) {
  const { metafile } = await build({ bundle: true, logLevel: "warning", metafile: true, ...options });
  const [{ inputs }] = Object.values(metafile.outputs);
  appendFileSync(
    options.outfile,
    noticesFor(Object.keys(inputs).filter((file) => inputs[file].bytesInOutput)),
  );
}

if (process.argv[1] && realpathSync(process.argv[1]) === import.meta.filename) {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(targets);
  await Promise.all(names.map((name) => buildTarget(targets[name])));
}
