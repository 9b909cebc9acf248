// Fills dist/ from src/ and the modules that rustc built. Run it with `cargo xtask js`.
//
//   node scripts/build.mjs ENGINE.wasm FUNCTIONS.wasm player_GAME.wasm...

import { chmodSync, copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, posix } from "node:path";
import { build } from "esbuild";
import { shipAll } from "./module.mjs";
import { tool } from "./tool.mjs";

const built = process.argv.slice(2);
// Blast's player is the largest for what it may weigh, so it gets a slow pass more.
const modules = built.map((file, at) => ({
  file,
  isSmall: at > 0,
  squeeze: file.endsWith("blast.wasm"),
}));
const [engine, functions, ...players] = await shipAll(modules);
const games = built.slice(2).map((file) => basename(file, ".wasm").replace("player_", ""));

/** Every entry takes its classes from one copy of them, so that `instanceof` holds across entries. */
function links({ source, folder, name, translated }, extension) {
  const external = (path) => {
    const relative = posix.relative(`/${folder}`, `/${path}.${extension}`);
    return { path: relative.startsWith(".") ? relative : `./${relative}`, external: true };
  };
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^\.\/core\.js$/ }, () => external(`${source}core`));
    bundler.onResolve({ filter: /^\.\/node\.js$/ }, () => external("node"));
    bundler.onResolve({ filter: /^\.\/translated\.js$/ }, () => ({ path: translated }));
    if (source + name !== "core") bundler.onResolve({ filter: /\/(error|steps)\.js$/ }, () => external("core"));
  };
  return { name: "links", setup };
}

function bundle(entry, format, options = {}) {
  const extension = format === "esm" ? "mjs" : "cjs";
  return build({
    entryPoints: [`src/${entry.source}${entry.name}.ts`],
    outfile: `dist/${entry.folder}${entry.name}.${extension}`,
    format,
    bundle: true,
    platform: "node",
    target: "es2017",
    supported: { "import-meta": format === "esm" },
    plugins: [links(entry, extension)],
    logLevel: "error",
    ...options,
    define: { ...entry.define, ...options.define },
  });
}

const OWN_URL = {
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict";\nconst ownUrl = require("node:url").pathToFileURL(__filename);' },
};

/** The entries that load one module, from the sources in one folder of src/ into one of dist/. */
function bundleLoaders(module) {
  const entry = (name) => ({ ...module, name });
  return Promise.all([
    bundle(entry("web"), "esm"),
    bundle(entry("node"), "esm", { target: "node18" }),
    bundle(entry("node"), "cjs", { target: "node18", ...OWN_URL }),
    bundle(entry("js"), "esm", { minify: true }),
    bundle(entry("js"), "cjs", { minify: true }),
  ]);
}

rmSync("dist", { recursive: true, force: true });
for (const folder of ["", "functions/", "player/", "timeline/"]) {
  // What a player imports counts toward the size of its script.
  const options = { minify: ["", "player/"].includes(folder) };
  for (const format of ["esm", "cjs"]) await bundle({ source: folder, folder, name: "core" }, format, options);
}
await bundleLoaders({ source: "", folder: "", translated: engine.translated });
await bundleLoaders({ source: "functions/", folder: "functions/", translated: functions.translated });
copyFileSync(engine.wasm, "dist/gridrules.wasm");
copyFileSync(functions.wasm, "dist/functions.wasm");
for (const [at, game] of games.entries()) {
  const define = { GAME: JSON.stringify(game), MODULE_PATH: JSON.stringify(`../${game}.wasm`) };
  await bundleLoaders({ source: "player/", folder: `${game}/`, translated: players[at].translated, define });
  copyFileSync(players[at].wasm, `dist/${game}.wasm`);
}
await bundle({ source: "", folder: "", name: "cli" }, "esm", {
  target: "node18",
  banner: { js: "#!/usr/bin/env node" },
});
chmodSync("dist/cli.mjs", 0o755);

tool("typescript/bin/tsc");
cpSync("dist/types", "dist/types-cjs", { recursive: true });
writeFileSync("dist/types-cjs/package.json", '{ "type": "commonjs" }\n');
for (const file of ["schema/level.schema.json", "LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${file}`, `dist/${basename(file)}`);
}
