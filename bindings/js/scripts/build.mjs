// Fills dist/ from src/ and the two modules that rustc built. Run it with `cargo xtask js`.

import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { shippedForms } from "./module.mjs";
import { tool } from "./tool.mjs";

const engine = await shippedForms(process.argv[2]);
const functions = await shippedForms(process.argv[3], { silencePanics: true });

/** Every entry takes its classes from one copy of `core`, so that `instanceof` holds across them. */
function links(entry, extension) {
  const isFunctions = entry.startsWith("functions/");
  const { translated } = isFunctions ? functions : engine;
  const core = (folder) => ({ path: `${folder}/core.${extension}`, external: true });
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^\.\/core\.js$/ }, () => core("."));
    bundler.onResolve({ filter: /^\.\/translated\.js$/ }, () => ({ path: translated }));
    if (entry !== "core") bundler.onResolve({ filter: /\/error\.js$/ }, () => core(isFunctions ? ".." : "."));
  };
  return { name: "links", setup };
}

function bundle(entry, format, options) {
  const extension = format === "esm" ? "mjs" : "cjs";
  return build({
    entryPoints: [`src/${entry}.ts`],
    outfile: `dist/${entry}.${extension}`,
    format,
    bundle: true,
    platform: "node",
    target: "es2017",
    supported: { "import-meta": format === "esm" },
    plugins: [links(entry, extension)],
    logLevel: "error",
    ...options,
  });
}

const OWN_URL = {
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
};

rmSync("dist", { recursive: true, force: true });
for (const folder of ["", "functions/"]) {
  await Promise.all([
    bundle(`${folder}core`, "esm"),
    bundle(`${folder}core`, "cjs"),
    bundle(`${folder}web`, "esm"),
    bundle(`${folder}node`, "esm", { target: "node18" }),
    bundle(`${folder}node`, "cjs", { target: "node18", ...OWN_URL }),
    bundle(`${folder}js`, "esm", { minify: true }),
    bundle(`${folder}js`, "cjs", { minify: true }),
  ]);
}
tool("typescript/bin/tsc");
cpSync("dist/types", "dist/types-cjs", { recursive: true });
writeFileSync("dist/types-cjs/package.json", '{ "type": "commonjs" }\n');

copyFileSync(engine.wasm, "dist/gridrules.wasm");
copyFileSync(functions.wasm, "dist/functions.wasm");
for (const file of ["schema/level.schema.json", "LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${file}`, `dist/${file.split("/").pop()}`);
}
