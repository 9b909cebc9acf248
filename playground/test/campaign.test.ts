// A campaign of levels: generated, measured, tuned and put in order.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, downloaded, expectText, STILL } from "./support/browser";
import { exported, exportedZip, fill, levelNames, openEditor, switchTo, upload } from "./support/editor";
import { engine } from "./support/engine";

const ratesOf = (page: Page) => page.locator(".level-cards .rate").allTextContents();
const targetsOf = (page: Page) => page.locator(".level-cards .target").allTextContents();

test("five levels are generated, one is edited, they are reordered, and a reload and an export lose nothing", async () => {
  const page = await openEditor(STILL, "editor/levels");
  await button(page, "Generate").click();
  const wishes = { Levels: "5", "Starts at, %": "90", "Goes to, %": "70", Rows: "7", Columns: "7" };
  for (const [label, value] of Object.entries(wishes)) await fill(page, label, value);
  await button(page, "Jelly").click();
  await button(page, "Generate 5 levels").click();
  await expectText(page, ".note", "Generated 5 of 5 levels.");
  const names = await levelNames(page);
  const rates = await ratesOf(page);
  const targets = [0.9, 0.85, 0.8, 0.75, 0.7];
  expect(await targetsOf(page)).toEqual(targets.map((target) => `${target * 100}%`));
  expect(await page.locator(".curve-chart .measured").count()).toBe(5);
  await expect.poll(() => page.locator(".level-picture img").count()).toBe(5);
  const texts = Object.values((await exportedZip(page)).files).slice(0, 5);
  const order = { win_rates: targets, seed: 1, rows: 7, cols: 7, elements: ["jelly"], indexes: [1] };
  const [second] = engine.call("generate", { game: "match3", ...order });
  expect(JSON.parse(texts[1] ?? "")).toEqual(second?.level);
  expect(rates[1]).toContain(`${Math.round(Number(second?.win_rate) * 100)}%`);

  await switchTo(page, names[1] ?? "");
  await fill(page, "Moves", "77");
  const edited = texts.with(1, texts[1]?.replace(/"moves": \d+/, '"moves": 77') ?? "");
  await button(page, "All levels").click();
  await button(page, `Move ${names[1]} earlier`).click();
  await button(page, `Edit ${names[4]}`).dragTo(button(page, `Edit ${names[2]}`));
  const reordered = <Item>(items: Item[]) => [1, 0, 4, 2, 3].map((index) => items[index]);

  await page.reload();
  expect(await levelNames(page)).toEqual(reordered(names));
  expect(await ratesOf(page)).toEqual(reordered(rates.with(1, "–")));
  const { zip, files } = await exportedZip(page);
  const paths = reordered(names).map((name, place) => `00${place + 1}-${name}.json`);
  expect(Object.keys(files)).toEqual([...paths, "editor-campaign.json"]);
  expect(paths.map((path) => files[path])).toEqual(reordered(edited));
  const table = (await downloaded(page, "curve.csv")).text.trim().split("\n");
  expect(table).toEqual(["level,win_rate", ...reordered(targets).map((target, at) => `"${paths[at]}",${target}`)]);

  await switchTo(page, names[1] ?? "");
  await button(page, "Undo").click();
  expect((await exported(page)).text).toBe(texts[1]);

  const elsewhere = await openEditor(STILL, "editor/levels");
  await upload(elsewhere, "campaign.zip", zip);
  expect(await targetsOf(elsewhere)).toEqual(reordered(targets).map((target) => `${Number(target) * 100}%`));
  expect((await exportedZip(elsewhere)).files).toEqual(files);
});

test("a long run leaves the page alive, and keeps what is finished when it is stopped", async () => {
  const page = await openEditor(STILL, "editor/levels");
  await button(page, "Generate").click();
  await button(page, "Blast").first().click();
  await fill(page, "Levels", "100");
  await button(page, "Generate 100 levels").click();
  await switchTo(page, "blast-001");
  await fill(page, "Name", "Renamed");
  await expectText(page, ".job", "of 100 done");
  await button(page, "Stop").click();
  await expectText(page, ".note", "of 100 levels.");
  const names = await levelNames(page);
  expect(names).toContain("Renamed");
  await expectText(page, ".note", `Generated ${names.length} of`);
  expect(names.length).toBeLessThan(100);
});

test("levels are measured and tuned to their targets, in their own text, and undo takes that back", async () => {
  const page = await openEditor(STILL, "editor/levels");
  const text = `{"game": "match3", "name": "Easy", "rows": 6, "cols": 6, "kinds": 5,
    "End": {"Moves": 40}, // generous
    "goals": [{"collect": 1, "count": 40}]}`;
  await upload(page, "easy.json", text);
  await upload(page, "broken.json", '{"game": "chain", "kinds": 1}');
  await button(page, "Measure 2").click();
  await expectText(page, ".note", "Measured 1 of 2 levels.");
  await expectText(page, ".remarks", "broken · kinds is 1");
  const { win_rate } = engine.simulate(engine.readLevel(text).level, { games: 1000 });
  expect(await ratesOf(page)).toEqual([`${Math.round(win_rate * 100)}%`, "–"]);

  await button(page, "Set targets").click();
  await fill(page, "Starts at, %", "50");
  await button(page, "Set 2 targets").click();
  expect(await page.locator(".rate.off").count()).toBe(1);
  await button(page, "Tune 2").click();
  await expectText(page, ".note", "Tuned 1 of 2 levels.");
  expect(await page.locator(".rate.off").count()).toBe(0);
  await switchTo(page, "Easy");
  const tuned = (await exported(page)).text;
  expect(tuned).toMatch(/"End": \{"Moves": \d+\}, \/\/ generous/);
  expect(Math.abs(engine.simulate(engine.readLevel(tuned).level, { games: 1000 }).win_rate - 0.5)).toBeLessThan(0.08);
  await button(page, "Undo").click();
  expect((await exported(page)).text).toBe(text);
});
