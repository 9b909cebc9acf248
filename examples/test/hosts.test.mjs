// WeChat and HarmonyOS cannot be had here, so their samples run in a bare JavaScript context, with no browser or Node in it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { build } from "vite";

async function run(entry, globals) {
  const [{ output }] = await build({
    logLevel: "error",
    resolve: { alias: { "./types/js": "gridrules/js" } },
    build: { write: false, minify: false, lib: { entry, formats: ["iife"], name: "sample" } },
  });
  const script = `${output[0].code}; globalThis.sample`;
  return runInNewContext(script, globals, { contextCodeGeneration: { strings: false, wasm: false } });
}

it("plays the WeChat sample against a stand-in for wx, and resumes it", async () => {
  const storage = new Map();
  async function launch() {
    const [on, texts] = [{}, []];
    const pen = { fillRect() {}, fillText: (...text) => texts.push(text.join()) };
    const wx = {
      createCanvas: () => ({ width: 400, height: 800, getContext: () => pen }),
      getStorageSync: (key) => storage.get(key) ?? "",
      setStorageSync: (key, value) => storage.set(key, value),
    };
    for (const name of ["onTouchStart", "onTouchEnd", "onHide"]) wx[name] = (listener) => (on[name] = listener);
    const instantiate = (path) => WebAssembly.instantiate(readFileSync(`node_modules/gridrules/dist/${path}`));
    await run("wechat/game.ts", { wx, WXWebAssembly: { instantiate } });
    for (let waits = 0; !on.onHide && waits < 1000; waits++) await sleep(10);
    return { on, drawn: () => texts.splice(0) };
  }
  const { on, drawn } = await launch();
  for (const clientX of [0, 200]) {
    drawn();
    on.onTouchStart({ changedTouches: [{ clientX: 100, clientY: 0 }] });
    on.onTouchEnd({ changedTouches: [{ clientX, clientY: 0 }] });
  }
  on.onHide();
  assert.ok(JSON.parse(storage.get("2048")).record.length > 0);
  assert.deepEqual((await launch()).drawn(), drawn());
});

it("plays the HarmonyOS sample's model on the plain build", async () => {
  const cats = await (await run("harmonyos/model/Cats.ts", {})).Cats.open(1);
  const count = () => cats.scene().levels.filter((level) => level > 0).length;
  const [before, { levels, cols }] = [count(), cats.scene()];
  assert.ok(cats.tap(Math.floor(levels.indexOf(0) / cols), levels.indexOf(0) % cols));
  assert.deepEqual([cats.tap(-1, 0), cats.tick(100), cats.tick(1900)], [false, false, true]);
  assert.deepEqual([count(), cats.secondsLeft()], [before + 1 + 8, 178]);
  cats.quit();
  assert.equal(cats.scene().ending, "quit");
});
