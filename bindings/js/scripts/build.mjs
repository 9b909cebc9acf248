// Fills dist/ from src/ and the WebAssembly that rustc built. Run it with `cargo xtask js`.

import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { engines } from "./engine.mjs";
import { tool } from "./tool.mjs";

const { wasm, translated } = await engines(process.argv[2]);

/** Every entry takes its classes from one copy of `core`, so that `instanceof` holds across them. */
function links(extension) {
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^\.\/core\.js$/ }, () => ({ path: `./core.${extension}`, external: true }));
    bundler.onResolve({ filter: /^\.\/translated\.js$/ }, () => ({ path: translated }));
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
    plugins: [links(extension)],
    logLevel: "error",
    ...options,
  });
}

const OWN_URL = {
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  bundle("core", "esm"),
  bundle("core", "cjs"),
  bundle("web", "esm"),
  bundle("node", "esm", { target: "node18" }),
  bundle("node", "cjs", { target: "node18", ...OWN_URL }),
  bundle("js", "esm", { minify: true }),
  bundle("js", "cjs", { minify: true }),
]);

tool("typescript/bin/tsc");
cpSync("dist/types", "dist/types-cjs", { recursive: true });
writeFileSync("dist/types-cjs/package.json", '{ "type": "commonjs" }\n');

copyFileSync(wasm, "dist/gridrules.wasm");
for (const file of ["schema/level.schema.json", "LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${file}`, `dist/${file.split("/").pop()}`);
}
