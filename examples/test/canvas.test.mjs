import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { load } from "gridrules";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

it("bundles with Vite, and plays by dragging in Chromium", async (test) => {
  const outDir = mkdtempSync(join(tmpdir(), "gridrules-"));
  const site = { root: "canvas", logLevel: "error", build: { outDir }, preview: { host: "127.0.0.1", port: 0 } };
  await build(site);
  const server = await preview(site);
  const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
  test.after(() => Promise.all([browser.close(), server.close()]).then(() => rmSync(outDir, { recursive: true })));

  const page = await browser.newPage({ viewport: { width: 560, height: 620 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${server.resolvedUrls.local[0]}?seed=5`);
  await page.getByText("0 points, 20 moves left").waitFor();
  const twin = (await load()).newGame({ game: "match3", rows: 8, cols: 8, kinds: 5, end: { moves: 20 } }, { seed: 5 });
  const { x, y } = await page.locator("canvas").boundingBox();
  for (let turn = 0; turn < 3; turn++) {
    const { move, cells } = twin.hint();
    const [from, to] = cells.map(([row, col]) => [x + col * 64 + 32, y + row * 64 + 32]);
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await page.mouse.up();
    const { view } = twin.play(move);
    await page.getByText(`${view.score} points, ${view.moves_left} moves left`).waitFor();
  }
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  assert.deepEqual(errors, []);
});
