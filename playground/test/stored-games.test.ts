// No game is lost: to a reload, another level, another tab, a full storage or a stray tap.

import type { Level } from "gridrules";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, downloaded, expectText, newTab, pressOnCard, STILL, secondTab, visit } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { shipped } from "./support/levels";
import { Player } from "./support/player";
import { gameOf } from "./support/sharing";
import { blockStorage, fillStorage, hide, plant, storageOf } from "./support/storage";

const CRATES = shipped("match3", "04-crates");
const CRATES_PAGE = "play/match3/04-crates";

/** Opens the level with no seed in its address, and makes some moves. */
async function playCrates(page: Page, moves: number): Promise<Player> {
  await visit(page, CRATES_PAGE);
  const player = await Player.join(page, CRATES);
  await player.play(moves, "click");
  return player;
}

/** Looks from another tab, so that the first has no chance to store anything on its way out. */
async function expectStored({ page, level, game }: Player): Promise<void> {
  const other = await secondTab(page);
  await visit(other, page.url().split("#/")[1] ?? "");
  await expectDrawn(other, level, game.view());
  await other.close();
}

test("each level and each deal keeps its own game, and the front page returns to the last", async () => {
  const page = await newTab(STILL, true);
  const crates = await playCrates(page, 2);
  await page.clock.runFor(1000);
  const deal = await Player.sit(page, "04-crates", CRATES, 7);
  await deal.play(1, "click");
  await page.reload();
  await deal.check();
  await page.clock.runFor(1000);
  await visit(page, "play/match3/03-jelly-patch");
  const jelly = await Player.join(page, shipped("match3", "03-jelly-patch"));
  await jelly.play(1, "click");

  await visit(page, "play/match3/05-special-delivery");
  await visit(page, "");
  await page.getByRole("link", { name: "Continue: 3. Jelly patch" }).click();
  await button(page, "Hint").waitFor();
  await jelly.check();
  await visit(page, CRATES_PAGE);
  await crates.check();
  await visit(page, `${CRATES_PAGE}?seed=7`);
  await deal.check();
});

test("a move, an undo and a redo are each stored at once", async () => {
  const player = await playCrates(await newTab(STILL, true), 1);
  await expectStored(player);
  for (const [key, step] of [
    ["u", "undo"],
    ["r", "redo"],
  ] as const) {
    await player.page.keyboard.press(key);
    player.game[step]();
    await expectStored(player);
  }
});

test("the clock is stored when the tab is hidden, and when it is reloaded", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "24-against-the-clock", shipped("match3", "24-against-the-clock"), 7);
  await player.wait(2000);
  await hide(page);
  await expectStored(player);
  await page.reload();
  await button(page, "Resume").click();
  await player.wait(3000);
  await page.reload();
  await expectText(page, "[data-counter=time]", "1:10");
});

test("a two-player game keeps its bot and its side, through a reload and every kind of new game", async () => {
  const page = await newTab(STILL);
  const opponent = () => page.locator(".side option:checked").allTextContents();
  await visit(page, "play/jungle");
  await expect.poll(opponent).toEqual(["Red", "Level 3"]);
  await page.locator(".side select").last().selectOption("skill-1");
  await page.getByLabel("You play").selectOption({ label: "Blue" });
  await expectText(page, "[data-counter=moves]", "1");
  const view = (await gameOf(page)).view();
  await page.reload();
  await expectDrawn(page, { game: "jungle" }, view, { flipped: true });
  expect(await opponent()).toEqual(["Blue", "Level 1 (beginner)"]);

  await button(page, "New game").click();
  await button(page, "Discard it and start again").click();
  await page.reload();
  await expectText(page, "[data-counter=moves]", "1");
  expect(await opponent()).toEqual(["Blue", "Level 1 (beginner)"]);

  await visit(page, "play/jungle/claims?seed=5");
  await expectText(page, "[data-counter=moves]", "1");
  expect(await opponent()).toEqual(["Blue", "Level 1 (beginner)"]);
  await button(page, "Resign").click();
  await button(page, "Give up").press("Enter");
  await button(page, "Play again").press("Enter");
  await page.waitForSelector(".ending", { state: "detached" });
  await expect.poll(opponent).toEqual(["Blue", "Level 1 (beginner)"]);
});

test("New game asks before it discards moves, and leaves the level's other games alone", async () => {
  const page = await newTab(STILL, true);
  const player = await playCrates(page, 1);
  await button(page, "New game").click();
  await page.keyboard.press("Enter");
  await page.waitForSelector("dialog", { state: "detached" });
  await player.check();

  const deal = await Player.sit(page, "04-crates", CRATES, 7);
  await deal.play(1, "click");
  await button(page, "New game").click();
  await pressOnCard(page, "Discard it and start again");
  await expectText(page, "[data-counter=score]", "0");
  const fresh = (await gameOf(page)).save();
  expect([fresh.record, page.url().split("seed=")[1]]).toEqual([[], String(fresh.seed)]);

  await visit(page, CRATES_PAGE);
  await player.check();
  await button(page, "New game").click();
  await pressOnCard(page, "Discard it and start again");
  await page.reload();
  expect((await gameOf(page)).save().record).toEqual([]);
});

test("a finished game is still there after a reload, and can be shared", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "01-first-swap", shipped("match3", "01-first-swap"), 1);
  await player.play(99, "click");
  await page.reload();
  await expectText(page, ".ending", "You win!");
  expect((await gameOf(page)).view()).toEqual(player.game.view());
  await visit(page, "");
  expect(await page.locator(".game-card .unfinished").count()).toBe(0);
});

test("an idle tab stores nothing, and offers to go on with the other's game", async () => {
  const page = await newTab(STILL, true);
  const early = await secondTab(page, { isDeaf: true });
  await visit(early, CRATES_PAGE);
  const player = await playCrates(page, 1);
  const late = await secondTab(page);
  await visit(late, CRATES_PAGE);
  await page.clock.runFor(500);
  await player.play(1, "click");

  const stored = await storageOf(page);
  await hide(early);
  await visit(early, "");
  await early.close();
  await expectText(late, ".clash", "This game has gone on there.");
  await late.keyboard.press("u");
  await hide(late);
  expect(await storageOf(page)).toEqual(stored);

  await pressOnCard(late, "Continue here");
  await new Player(late, CRATES, player.game).play(1, "click");
  await expectText(page, ".clash", "This game has gone on there.");
});

test.each(["Keep this game", "Take the other tab's game"])("two tabs that both move are asked: %s", async (choice) => {
  const level: Level = { game: "chess" };
  const page = await newTab(STILL, true);
  const first = await Player.sit(page, "classic", level, 1);
  const second = await Player.sit(await secondTab(page, { isDeaf: true }), "classic", level, 1);
  const pushPawn = (player: Player, move: string, col: number) =>
    player.move(
      move,
      [
        [6, col],
        [5, col],
      ],
      "click",
    );
  await pushPawn(first, "a2a3", 0);
  await expect.poll(async () => JSON.stringify(await storageOf(second.page))).toContain("a2a3");
  await pushPawn(second, "b2b3", 1);
  await expectText(second.page, ".clash", "only one can stay");
  await expectStored(first);
  expect((await gameOf(second.page)).view().board).toEqual(second.game.view().board);

  await pressOnCard(second.page, choice);
  const isKept = choice === "Keep this game";
  const { game } = isKept ? second : first;
  await expectDrawn(second.page, level, game.view());
  await expectStored(new Player(page, level, game));
  expect(await page.locator(".clash").count()).toBe(isKept ? 1 : 0);
});

test("a full storage is said, and deleting a game makes room", async () => {
  const page = await newTab(STILL, true);
  await (await Player.sit(page, "04-crates", CRATES, 7)).play(5, "click");
  await fillStorage(page);
  const player = await playCrates(page, 1);
  await expectText(page, ".storage-warning", "full or blocked");
  await page.getByRole("link", { name: "Make room" }).click();
  await page.getByRole("listitem").filter({ hasText: "deal 7 " }).getByRole("button").click();
  await pressOnCard(page, "Delete it");
  await page.waitForSelector(".storage-warning", { state: "detached" });
  await visit(page, CRATES_PAGE);
  await expectStored(player);
});

test("a blocked storage is said, and the game lasts as long as the page", async () => {
  const page = await newTab(STILL, true);
  await blockStorage(page);
  const player = await playCrates(page, 1);
  await expectText(page, ".storage-warning", "full or blocked");
  await visit(page, "editor");
  await visit(page, CRATES_PAGE);
  await player.check();
});

test("a stored game that cannot be opened stays until the player deletes it", async () => {
  const page = await newTab(STILL, true);
  await playCrates(page, 1);
  await page.getByLabel("Bot").selectOption("casual");
  const [key = "", text = ""] = Object.entries(await storageOf(page))[0] ?? [];
  for (const [damaged, why] of [
    [text.slice(0, 99), "Its data is damaged."],
    [text.replace(/"format":\d+/, '"format":999'), "The engine says"],
  ] as const) {
    await plant(page, { [key]: damaged });
    await visit(page, CRATES_PAGE);
    await expectText(page, "[role=alert]", why);
    await page.reload();
    expect((await downloaded(page, "Download")).text).toBe(damaged);
    expect(await storageOf(page)).toEqual({ [key]: damaged });
  }
  await button(page, "Delete it and start again").click();
  await pressOnCard(page, "Delete it");
  await expectText(page, "[data-counter=score]", "0");
  expect(await page.getByLabel("Bot").inputValue()).toBe("casual");
});
