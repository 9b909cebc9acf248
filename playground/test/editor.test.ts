import { readFile } from "node:fs/promises";
import type { Cell } from "gridrules";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { Geometry } from "../src/board/geometry";
import { sceneryOf } from "../src/editor/scenery";
import { button, expectText, newTab, PHONE, STILL, visit } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { levelText } from "./support/levels";
import { drag, engine, pointAt } from "./support/player";

async function openEditor(options = STILL): Promise<Page> {
  const page = await newTab(options);
  await visit(page, "editor");
  return page;
}

async function exported(page: Page): Promise<{ name: string; text: string }> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

async function paint(
  page: Page,
  level: Record<string, unknown>,
  brush: string,
  from: Cell,
  to = from,
  byFinger = false,
) {
  const geometry = new Geometry(sceneryOf(level));
  await button(page, brush).click();
  await page.waitForSelector(`.board[style*="--across: ${geometry.width}; --down: ${geometry.height}"]`);
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  await drag(page, await pointAt(page, geometry, from), await pointAt(page, geometry, to), byFinger);
}

async function fill(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.keyboard.press("Tab");
}

const upload = (page: Page, name: string, content: string | Buffer) =>
  page.setInputFiles("input[type=file]", { name, mimeType: "application/json", buffer: Buffer.from(content) });

test("a match-3 level is painted, playtested, exported and played", async () => {
  const page = await openEditor();
  await fill(page, "Name", "果冻 <i>Row</i>");
  for (const [label, value] of Object.entries({ Rows: "5", Columns: "6", Moves: "8" })) await fill(page, label, value);
  const size = { rows: 5, cols: 6 };
  await paint(page, size, "Jelly", [2, 0], [2, 5]);
  await paint(page, size, "Wall", [0, 0]);
  await paint(page, size, "Eraser", [2, 5]);
  await page.getByLabel("Hits to break").selectOption("2");
  await paint(page, size, "Big crate", [3, 4]);
  await page.getByRole("combobox", { name: "Goal 1" }).selectOption({ label: "Clear Jelly" });
  await expectText(page, ".verdict[aria-busy=false]", "The engine accepts this level.");

  const file = await exported(page);
  const level = JSON.parse(file.text);
  expect(file.name).toBe("果冻-i-row-i.json");
  expect(level).toEqual({
    game: "match3",
    name: "果冻 <i>Row</i>",
    ...size,
    kinds: 5,
    end: { moves: 8 },
    goals: [{ clear: "jelly" }],
    board: ["# ? ? ? ? ?", "? ? ? ? ? ?", "? ? ? ? ? ?", "? ? ? ? big_crate:2 =", "? ? ? ? = ="],
    ground: [". . . . . .", ". . . . . .", "jelly jelly jelly jelly jelly .", ". . . . . .", ". . . . . ."],
  });

  await button(page, "Playtest").click();
  await button(page, "Run the playtest").click();
  const { wins, uncleared, win_rate_by_moves, examples } = engine.simulate(level, { games: 1000, overtime: 10 });
  expect(wins % 1000).toBeGreaterThan(0);
  await expectText(page, ".report", `Greedy won ${wins} of 1,000 games`);
  await expectText(page, ".caveat", "A bot's win rate is not a player's.");
  await expectText(page, ".bars", "Clear Jelly, by");
  const shares = uncleared?.rows[2]?.slice(0, 5).map((share) => String(Math.round(Number(share) * 100)));
  expect(await page.locator(".heat").allTextContents()).toEqual(shares);
  expect(await page.locator(".limit-chart title").allTextContents()).toEqual(
    win_rate_by_moves.map(({ moves, win_rate }) => `With ${moves} moves: ${(win_rate * 100).toFixed(1)}%`),
  );

  await button(page, "Watch a loss").click();
  await button(page, "To the end").click();
  await expectDrawn(page, level, engine.loadGame(engine.simulatedGame(level, Number(examples.loss))).view());
  await expectText(page, ".status", "Out of moves");
  await page.getByRole("link", { name: "Back to the editor" }).click();
  await paint(page, size, "Wall", [0, 5]);
  await expectText(page, ".inspector", "The level has changed since this playtest.");

  await button(page, "Play").click();
  await expectText(page, "[data-counter=moves_left]", "8");
  expect(await page.locator(".ground .coat").count()).toBe(5);
});

test("a long playtest shows its progress, leaves the page alive, and stops", async () => {
  const page = await openEditor();
  await button(page, "Playtest").click();
  await page.getByRole("combobox", { name: "Games" }).selectOption("100000");
  await button(page, "Run the playtest").click();
  await expectText(page, ".report", "Greedy won");
  const progress = await page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.value);
  expect([progress > 0, progress < 1]).toEqual([true, true]);
  await button(page, "Stop").click();
  await button(page, "Run the playtest").waitFor();
  expect(await page.locator(".report").textContent()).not.toContain("of 100,000");
});

test("a link level is painted by touch and by keys, and the engine's complaint is shown", async () => {
  const page = await openEditor({ ...PHONE, ...STILL });
  await page.getByLabel("Start from…").selectOption({ label: "Link: a blank level" });
  await paint(page, { game: "link", rows: 8, cols: 10 }, "Wall", [3, 2], [3, 4], true);
  await expectText(page, ".verdict .error", "77");
  await page.locator(".canvas").focus();
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expectText(page, ".verdict[aria-busy=false]", "The engine accepts this level.");
  const level = JSON.parse((await exported(page)).text);
  expect([level.board[0], level.board[3]]).toEqual(["? # ? ? ? ? ? ? ? ?", "? ? # # # ? ? ? ? ?"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("an imported level keeps its comments and keys, through edits, bad files, broken text and a reload", async () => {
  const page = await openEditor();
  const original = levelText("match3", "21-hives").replace(
    '  "kinds"',
    '  // Ask first.\n  "our_own": {"id": 12345678901234567890},\n  "kinds"',
  );
  await upload(page, "hives.json", original);
  await expectText(page, ".verdict .error", "our_own");
  await paint(page, { rows: 8, cols: 8 }, "Hive", [0, 0]);
  const edited = original.replace('"? ? ? ? ? ? ? ?"', '"H ? ? ? ? ? ? ?"');

  for (const [name, content, why] of [
    ["cut.json", '{\n"game": "match3",\n"rows": ', "Line 3 is not JSON"],
    ["chess.json", '{"game": "chess"}', '"match3" or "link"'],
    ["gbk.json", Buffer.from([0x22, 0xb9, 0xfb, 0x22]), "UTF-8"],
  ] as const) {
    await upload(page, name, content);
    await expectText(page, ".note", `${name} was not opened`);
    await expectText(page, ".note", why);
  }
  expect((await exported(page)).text).toBe(edited);

  await page.getByLabel("Start from…").selectOption({ label: "4. Crates" });
  await button(page, "JSON").click();
  await page.getByLabel("JSON").fill('{"game": "match3", half');
  await page.reload();
  await expectText(page, ".verdict .error", "Line 1 is not JSON");
  expect(await page.getByLabel("JSON").inputValue()).toBe('{"game": "match3", half');
  await button(page, "Undo").click({ clickCount: 2 });
  expect((await exported(page)).text).toBe(edited);
});
