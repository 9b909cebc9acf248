// What the first release stored and shared. The fixture is that release's own output, so never write it again.

import { expect, test } from "vitest";
import firstRelease from "./fixtures/first-release.json";
import { button, downloaded, expectText, newTab, STILL, visit } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { exported, levelNames } from "./support/editor";
import { Player } from "./support/player";
import { gameOf } from "./support/sharing";
import { fillStorage, plant, storageOf } from "./support/storage";

const games = firstRelease.games as unknown as ({ storage: Record<string, string> } & (typeof firstRelease.games)[0])[];
const oldGame = (game: string) => games.findLast(({ address }) => address.includes(game))?.storage ?? {};

test.each(games)("$name opens from the storage and from its link", async ({ storage, link, address, ...old }) => {
  const page = await newTab(STILL, true);
  await plant(page, storage);
  await visit(page, "");
  await page.locator(".game-card:has(.unfinished)").click();
  const game = await gameOf(page);
  const view = game.view();
  const { level } = game.save();
  expect(page.url()).toContain(address);
  expect([view.moves, view.score, view.time_left_ms]).toEqual([old.moves, old.score, old.time_left_ms]);
  expect(view.board.map((row) => row.join(" "))).toEqual(old.board);
  expect(Object.keys(await storageOf(page))).toEqual([address.replace("play/", "gridrules.games.")]);

  await visit(page, link);
  await expectText(page, ".status", "0 of");
  while (await button(page, "Step").isEnabled()) await button(page, "Step").click();
  await expectDrawn(page, level, view);
  await button(page, "Back").click();
  await expectText(page, ".status", " of ");
  expect(await button(page, "Step").isEnabled()).toBe(true);
});

test("an old game is played on and undone, and one against the bot keeps its opponent", async () => {
  const page = await newTab(STILL, true);
  await plant(page, { ...oldGame("10-buried"), ...oldGame("chess") });
  await visit(page, "play/match3/10-buried-treasure");
  const player = await Player.join(page, (await gameOf(page)).save().level);
  await page.keyboard.press("u");
  player.game.undo();
  await player.play(1, "click");
  await visit(page, "play/chess");
  expect(await page.locator(".side option:checked").allTextContents()).toEqual(["Black", "Casual"]);
});

test("the old draft becomes a level with its undos and redos, and the language stays", async () => {
  const page = await newTab(STILL);
  const { text, past, future } = JSON.parse(firstRelease.editor["gridrules.draft"]);
  await plant(page, firstRelease.editor);
  await visit(page, "editor");
  await button(page, "English").click();
  await page.reload();
  await button(page, "Redo").click();
  for (const expected of [...future, text, ...past.toReversed()]) {
    expect((await exported(page)).text).toBe(expected);
    await page.keyboard.press("Control+z");
  }
  expect(await button(page, "Undo").isEnabled()).toBe(false);
  expect(await levelNames(page)).toHaveLength(1);
});

test("levels that were stored before there were folders are listed by age, with their undos", async () => {
  const page = await newTab(STILL);
  const stored = (text: string, createdAt: number) =>
    JSON.stringify({ text, past: [{ head: 0, tail: 0, middle: "before" }], future: [], createdAt });
  const older = '{"game": "link", "name": "Older"} // mine';
  await plant(page, {
    "gridrules.levels.a": stored('{"game": "match3", "name": "Newer"}', 3),
    "gridrules.levels.b": stored(older, 1),
    "gridrules.levels.c": stored('{"game": half', 2),
    "gridrules.open-level": "b",
  });
  await visit(page, "editor");
  expect([await levelNames(page), (await exported(page)).text]).toEqual([["Older", "Untitled", "Newer"], older]);
  await button(page, "Undo").click();
  expect((await exported(page)).text).toBe("before");
});

test("an old game is not put over a newer one, nor removed while its copy does not fit", async () => {
  const page = await newTab(STILL, true);
  await plant(page, oldGame("chess"));
  await visit(page, "stored");
  await fillStorage(page);
  await page.evaluate((old) => {
    const size = JSON.stringify(old).length;
    localStorage.setItem("filler", localStorage.getItem("filler")?.slice(size) ?? "");
    Object.assign(localStorage, old);
  }, oldGame("chess"));
  await page.reload();
  await expectText(page, ".storage-warning", "full or blocked");
  expect(await storageOf(page)).toMatchObject(oldGame("chess"));

  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.reload();
  await page.waitForSelector(".stored");
  const names = Object.keys(await storageOf(page)).sort();
  expect(names).toEqual(["gridrules.games.chess/classic", "gridrules.games.chess/classic?seed=1"]);
});

test.each(["draft", "game.chess", "levels.one"])("a damaged %s is pointed out, and stays", async (name) => {
  const page = await newTab(STILL);
  const damaged = { [`gridrules.${name}`]: '{"text": "cut sh' };
  await plant(page, damaged);
  await visit(page, "editor");
  await button(page, "Duplicate").click();
  await page.getByRole("link", { name: "Some stored data cannot be opened" }).click();
  expect((await downloaded(page, "Download")).text).toBe('{"text": "cut sh');
  expect(await storageOf(page)).toMatchObject(damaged);
});
