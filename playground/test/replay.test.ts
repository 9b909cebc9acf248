import type { Level, RecordEntry } from "gridrules";
import { expect, test } from "vitest";
import { deedsOf, Rerun } from "../src/replay/rerun";
import { withoutProse } from "../src/site/address";
import { button, expectText, newTab, PHONE, STILL, visit } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { engine } from "./support/engine";
import { Player } from "./support/player";
import { linkTo, sharedLink } from "./support/sharing";

function saveOf(level: Level) {
  const game = engine.newGame(level, { seed: 1 });
  game.play(game.moves()[0] ?? "");
  return { ...game.save(), snapshot: undefined };
}

test("a shared link replays a timed game, with its undo, in another browser", async () => {
  const level: Level = { game: "merge", preset: "cats" };
  const player = await Player.sit(await newTab(STILL, true), "cats", level, 9);
  const views = [];
  for (const isUndo of [false, false, true, false]) {
    await player.wait(500);
    views.push(player.game.view());
    if (isUndo) await player.page.keyboard.press("u").then(() => player.game.undo());
    else await player.play(1, "click");
  }
  await player.wait(300);
  const link = await sharedLink(player.page);

  const page = await newTab();
  await visit(page, link);
  await expectText(page, ".status", "0 of 4");
  await expectText(page, ".how-to", "This game is not finished");
  for (const view of views) {
    await expectDrawn(page, level, view);
    await button(page, "Step").click();
  }
  await expectDrawn(page, level, player.game.view());
  for (const view of views.toReversed()) {
    await button(page, "Back").click();
    await expectDrawn(page, level, view);
  }
  for (const way of ["To the end", "Watch"]) {
    await button(page, "Restart").click();
    await expectText(page, ".status", "0 of 4");
    await button(page, way).click();
    await expectText(page, ".status", "4 of 4");
    await expectDrawn(page, level, player.game.view());
  }
});

test("a rerun passes over an entry that it does not know, and stops at one that the engine refuses", () => {
  const game = engine.newGame("match3", { seed: 1 });
  game.tick(500);
  game.play(game.hint().move);
  const save = game.save();
  const unknown = { at: 9000, do: "something_new" } as unknown as RecordEntry;
  const record = [unknown, ...save.record, { at: 0, move: "0,0-5,5" }];
  expect(deedsOf({ ...save, record })).toHaveLength(2);
  const rerun = new Rerun(engine, { ...save, record });
  rerun.runTo(2);
  expect([rerun.done, rerun.isStuck]).toEqual([1, true]);
  expect(rerun.game.view()).toEqual(game.view());
});

test("a damaged or hostile link gets a message and no board", async () => {
  const save = saveOf({ game: "match3" });
  const good = linkTo(save);
  const cases = [
    [good.slice(0, -12), "damaged or was cut short"],
    [`${good.slice(0, 60)}${good[60] === "A" ? "B" : "A"}${good.slice(61)}`, "damaged or was cut short"],
    ["replay/%%%", "damaged or was cut short"],
    [linkTo(null), "damaged or was cut short"],
    [linkTo(" ".repeat(5_000_000)), "too long for a link"],
    [linkTo({ ...save, score: 999_999 }), "does not hold a true game"],
    [linkTo({ ...save, record: [{ at: 0, move: "0,0-5,5" }] }), "does not hold a true game"],
    [linkTo({ ...engine.newGame("2048").save(), revision: 99 }), "does not hold a true game"],
    [linkTo({ ...save, record: [{ at: 0, move: "<b>bold</b>" }] }), "<b>bold</b>"],
    [linkTo(saveOf({ game: "2048", rows: 100, cols: 100 })), "boards of up to 1600 cells"],
  ];
  const page = await newTab(STILL);
  for (const [link = "", message = ""] of cases) {
    await visit(page, link);
    await expectText(page, "[role=alert]", message);
    expect(await page.locator(".board, main b").count()).toBe(0);
  }
});

test("an address loses the sentence that follows it, and nothing of its own", () => {
  for (const address of ["#/replay/eJy-a_-", "#/replay/eJy_/play?seed=7", "#/play/2048?seed=1.5"]) {
    for (const tail of ["", ".", "...", "),", "!", '"]', ">", "。", "），好玩吗？", "」Try", " and"]) {
      expect(withoutProse(new URL(address + tail, "http://localhost").hash)).toBe(address);
    }
  }
});

test("a good link opens with punctuation after it, and is not blamed for a worker that does not load", async () => {
  const game = engine.newGame({ game: "match3", end: { score: 10 } }, { seed: 1 });
  game.play(game.hint().move);
  const link = linkTo(game.save());
  const page = await newTab(STILL);
  await visit(page, "stored");
  // Files that are cut short.
  for (const [index, part] of [/\.wasm$/, /worker.*\.js$/].entries()) {
    const [contentType, body] = index ? ["text/javascript", "{"] : ["application/wasm", ""];
    await page.context().route(part, (route) => route.fulfill({ contentType, body }));
    await visit(page, link + (index ? "）。" : "."));
    await expectText(page, "[role=alert]", "A part of this site could not be loaded.");
    expect(await page.textContent("[role=alert]")).not.toContain("link");
    await page.context().unroute(part);
  }
  await button(page, "Reload").click();
  await expectText(page, ".how-to", "Won · The target score is reached");
});

test("a level's name stays text", async () => {
  const name = '<img src="x" onerror="document.title=1"><b>bold</b>';
  const page = await newTab({ ...PHONE, ...STILL });
  await visit(page, linkTo(saveOf({ game: "match3", name })));
  await expectText(page, ".level-name", name);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await button(page, "Play this deal").click();
  await button(page, "Hint").waitFor();
  await expectText(page, ".level-name", name);
  expect(await page.locator(".level-name *").count()).toBe(0);
});
