import type { Cell, Level } from "gridrules";
import { expect, test } from "vitest";
import { button, expectText, PHONE, STILL } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import {
  dragOnCanvas,
  dragOver,
  expectAccepted,
  exported,
  exportedLevel,
  fill,
  levelNames,
  openEditor,
  paint,
  startFrom,
  upload,
} from "./support/editor";
import { engine } from "./support/engine";
import { levelText } from "./support/levels";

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
  await expectAccepted(page);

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
  expect(await page.locator(".canvas .heat").allTextContents()).toEqual(shares);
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
  await startFrom(page, "Link", "A blank level");
  await paint(page, { game: "link", rows: 8, cols: 10 }, "Wall", [3, 2], [3, 4], true);
  await expectText(page, ".verdict .error", "77");
  await page.locator(".canvas").focus();
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expectAccepted(page);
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
    ["cut.json", '{\n"game": "match3",\n"rows": ', "on line 3"],
    ["chess.json", '{"game": "chess"}', "match3, blast, chain and link"],
    ["twice.json", '{"game": "link",\n"rows": 5, "rows": 9}', 'line 2: the key "rows" is given twice'],
    ["gbk.json", Buffer.from([0x22, 0xb9, 0xfb, 0x22]), "UTF-8"],
  ] as const) {
    await upload(page, name, content);
    await expectText(page, ".note", `${name} was not opened`);
    await expectText(page, ".note", why);
  }
  expect((await exported(page)).text).toBe(edited);

  await button(page, "JSON").click();
  await page.getByLabel("JSON", { exact: true }).fill('{"game": "match3", half');
  await page.reload();
  await expectText(page, ".verdict .error", "line 1");
  expect(await page.getByLabel("JSON", { exact: true }).inputValue()).toBe('{"game": "match3", half');
  await button(page, "Undo").click();
  expect((await exported(page)).text).toBe(edited);
});

test("a number that is still being typed is kept by a drag, a button and a reload", async () => {
  const page = await openEditor();
  const size = { rows: 8, cols: 8 };
  const type = async (label: string, digits: string) => {
    await page.getByLabel(label, { exact: true }).selectText();
    await page.keyboard.type(digits);
  };
  await button(page, "Portal").click();
  await type("Moves", "33");
  await dragOnCanvas(page, size, [7, 0], [0, 3]);
  await type("Count", "77");
  await dragOnCanvas(page, size, [7, 1], [0, 4], true);
  await type("Shuffles", "2");
  await page.reload();
  await type("Kinds", "4");
  // As on a touch screen, the button does not take the focus.
  await button(page, "JSON").dispatchEvent("click");
  expect(await exportedLevel(page)).toMatchObject({
    end: { moves: 33 },
    goals: [{ count: 77 }],
    reshuffles: 2,
    kinds: 4,
    portals: [
      { from: [7, 0], to: [0, 3] },
      { from: [7, 1], to: [0, 4] },
    ],
  });
});

test("the engine's warnings are shown, and a key that is typed twice is refused", async () => {
  const page = await openEditor();
  const level: Level = {
    game: "match3",
    goals: [{ clear: "jelly" }],
    ground: ["jelly . .", ". . .", ". . ."],
    end: {},
    top_spawners: false,
  };
  const { warnings } = engine.checkLevel(level);
  expect(warnings).not.toEqual([]);
  await upload(page, "warned.json", JSON.stringify(level));
  await page.waitForSelector(".verdict[aria-busy=false] .warning");
  expect(await page.locator(".verdict li").allInnerTexts()).toEqual(warnings);

  await button(page, "JSON").click();
  await page.getByLabel("JSON", { exact: true }).fill('{"game": "match3",\n"end": {"moves": 5,\n"moves": 9}}');
  await expectText(page, ".verdict .error", 'line 3: the key "moves" is given twice');
  expect(await button(page, "Play").isEnabled()).toBe(false);
});

test("a file is read as UTF-8, as its mark says, or in the encoding that is picked", async () => {
  const page = await openEditor();
  const named = (name: string) => `{"game": "match3", "name": "${name}"}`;
  const withName = (hex: string) => Buffer.from(named(Buffer.from(hex, "hex").toString("latin1")), "latin1");
  const picker = page.getByLabel("Read the file as");
  const marked = `\ufeff${named("果冻")}`;
  const utf16 = () => Buffer.from(marked, "utf16le");
  for (const [index, content] of [Buffer.from(marked), utf16(), utf16().swap16()].entries()) {
    await upload(page, `marked-${index}.json`, content);
    expect((await exported(page)).text).toBe(named("果冻"));
    expect(await picker.count()).toBe(0);
  }

  for (const [encoding, content, name] of [
    ["gbk", withName("b9fbb6b3"), "果冻"],
    ["big5", withName("b35cbb5c"), "許蓋"],
    ["shift_jis", withName("955c8ea6"), "表示"],
    ["windows-1252", withName("4772fcdf65"), "Grüße"],
    ["utf-16le", Buffer.from(named("Plain"), "utf16le"), "Plain"],
  ] as const) {
    const before = await levelNames(page);
    await upload(page, `${encoding}.json`, content);
    await expectText(page, ".note", "It is not UTF-8 text. Pick the encoding");
    expect(await levelNames(page)).toEqual(before);
    await picker.selectOption(encoding);
    expect((await exported(page)).text).toBe(named(name));
  }

  // These bytes of GBK are UTF-8 too, so only the designer can tell.
  await upload(page, "both.json", withName("c4becdb7"));
  const count = (await levelNames(page)).length;
  await picker.selectOption("gbk");
  expect((await exported(page)).text).toBe(named("木头"));
  expect(await levelNames(page)).toHaveLength(count);

  await upload(page, "cut.json", Buffer.from("efbbbf22ff", "hex"));
  await expectText(page, ".note", "Its byte order mark says UTF-8");
});

test.each([
  ["Blast", 8],
  ["Chain", 7],
])("a level of %s is painted and played", async (game, side) => {
  const page = await openEditor();
  await startFrom(page, game, "A blank level");
  await paint(page, { rows: side, cols: side }, "Crate", [6, 0], [6, 2]);
  await page.getByRole("combobox", { name: "Goal 1" }).selectOption({ label: "Clear Crate" });
  await expectAccepted(page);
  await button(page, "Play").click();
  await expectText(page, ".goal", "3");
});

test("a drag that overshoots and returns ends where it is let go; edges and currents are painted", async () => {
  const page = await openEditor();
  const level = { game: "match3", rows: 6, cols: 6, elements: { fence: { layer: "edge" } } };
  await upload(page, "dragged.json", JSON.stringify(level));
  const inRow = (row: number, ...cols: number[]) => cols.map((col): Cell => [row, col]);
  for (const [row, brush] of ["Portal", "Conveyor", "Treasure", "fence"].entries()) {
    await button(page, brush).click();
    await dragOver(page, level, inRow(row, 0, 4, 2));
  }
  await paint(page, level, "Current: Left", [5, 5]);
  expect(await exportedLevel(page)).toMatchObject({
    portals: [{ from: [0, 0], to: [0, 2] }],
    conveyors: [inRow(1, 0, 1, 2)],
    buried: [{ cell: [2, 0], size: [1, 3] }],
    edges: { fence: ["3,0-3,1", "3,1-3,2"] },
    currents: { 5: ". . . . . <" },
  });
  await fill(page, "Columns", "2");
  await expectText(page, ".note", '"portals"');
  expect((await exportedLevel(page)).portals).toBeUndefined();
});

test("the board is numbered, and marks the cell that an error names; a tick is never of an older text", async () => {
  const page = await openEditor();
  await upload(page, "wrong.json", '{"game": "match3", "board": ["? ? ? ?", "? ? # ?", "? ? ? ?"], "exits": [[1, 2]]}');
  await expectText(page, ".verdict .error", "cell 1,2 is a wall");
  const middle = async (selector: string) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
    return [x + width / 2, y + height / 2].map(Math.round);
  };
  const [[x], [, y]] = [await middle(".number.col:has-text('2')"), await middle(".number.row:has-text('1')")];
  expect(await middle(".mark.faulty")).toEqual([x, y]);

  await paint(page, { rows: 3, cols: 4 }, "Dealt at random", [1, 2]);
  await expectAccepted(page);
  expect(await page.locator(".mark.faulty").count()).toBe(0);
  // The worker hears nothing more, as in a check that takes for ever.
  await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }));
  await fill(page, "Kinds", "1");
  expect(await page.locator(".verdict li").allInnerTexts()).toEqual(["Checking…"]);
});
