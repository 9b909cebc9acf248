// What could trap or mislead a player: narrow screens, swipes, the focus, the result card and the help.

import type { Level } from "gridrules";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, expectText, newTab, PHONE, pressOnCard, STILL, visit } from "./support/browser";
import { engine } from "./support/engine";
import { drag, Player } from "./support/player";
import { linkTo } from "./support/sharing";

const NARROW = { width: 320, height: 568 };

/** What sticks out of the screen, or out of its own button. */
function overflowing(page: Page): Promise<string[]> {
  return page.evaluate((width) => {
    const parts = [...document.querySelectorAll("html, header, .action, .counter, .card, .board")];
    const sticksOut = (part: Element) => {
      const { left, right } = part.getBoundingClientRect();
      return left < 0 || right > width + 0.5 || part.scrollWidth > part.clientWidth + 1;
    };
    return parts
      .filter(sticksOut)
      .map((part) => `${part.tagName} ${part.className} ${part.textContent.trim().slice(0, 20)}`);
  }, NARROW.width);
}

test.each(["en", "zh-CN"])("in %s, every kind of page fits 320 pixels", async (locale) => {
  const page = await newTab({ ...PHONE, ...STILL, viewport: NARROW, locale }, true);
  const replay = linkTo(engine.newGame("match3").save());
  const games = ["match3/25-the-vault", "columns", "merge/cats", "merge/town", "link", "xiangqi"];
  const editor = ["editor", "editor/levels"];
  for (const address of ["", ...games.map((game) => `play/${game}`), replay, ...editor, "stored", "nowhere"]) {
    await visit(page, address);
    if (address === replay) await page.waitForSelector(".board");
    expect.soft(await overflowing(page), address.slice(0, 30)).toEqual([]);
  }
});

test.each([
  ["columns", "drop"],
  ["2048", "down"],
] as const)("in %s a swipe counts beside the board too", async (game, move) => {
  const page = await newTab({ ...PHONE, ...STILL }, true);
  const player = await Player.sit(page, "classic", { game }, 1);
  const frame = await page.locator(".board-frame").boundingBox();
  const [x, y] = [(frame?.x ?? 0) + 20, (frame?.y ?? 0) + 5];
  expect(await page.evaluate(([x = 0, y = 0]) => document.elementFromPoint(x, y)?.className, [x, y])).toBe(
    "board-frame",
  );
  await drag(page, [x, y], [x, y + 120], true);
  player.game.play(move);
  await player.check();
});

test("after an undo the triple hangs until the player moves it", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "classic", { game: "columns" }, 1);
  await page.keyboard.press("Space");
  await page.keyboard.press("u");
  await expectText(page, ".status", "The triple waits");
  await page.clock.runFor(2000);
  await player.check();
  await page.keyboard.press("ArrowLeft");
  player.game.play("left");
  await player.wait(1000);
});

test("space plays after a click on a button, and presses one that the keys have reached", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "classic", { game: "columns" }, 1);
  await button(page, "中文").click();
  await page.keyboard.press("Space");
  await expectText(page, "[data-counter=moves]", "1");
  await button(page, "English").focus();
  await page.keyboard.press("Space");
  await expectText(page, ".how-to", "How to play");
  player.game.play("drop");
  await player.check();
});

test("the result names its bonus, and comes back after a look at the board", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sitAtOwn(page, { game: "match3", end: { moves: 4, score: 10 } }, 7);
  await player.play(1, "click");
  await expectText(page, ".ending", "with 1,500 for the moves left");
  await pressOnCard(page, "See the board");
  await page.waitForSelector(".ending", { state: "detached" });
  await button(page, "See the result").click();
  await pressOnCard(page, "See the board");
  await page.keyboard.press("u");
  await expectText(page, "[data-counter=moves_left]", "4");
  await page.keyboard.press("r");
  await expectText(page, ".ending", "You win!");
});

test("the help tells of targets, bonuses, taps, gravity and pieces where a level has them", async () => {
  const page = await newTab(STILL, true);
  const notes: [address: string, english: string, chinese: string][] = [
    ["merge/cats", "Reach 10,000 points to win.", "得分达到 10,000 即获胜。"],
    ["match3/01-first-swap", "Each move that is left", "每剩一步"],
    ["match3/11-seekers", "Tap a special", "点一下特效"],
    ["match3/17-balloons", "Pieces fall upward", "向上移动"],
    ["link/4-butterfly", "slide toward the middle column", "向中间一列靠拢"],
    ["xiangqi", "takes only by jumping over exactly one piece", "恰好隔一个子"],
  ];
  for (const [address, english, chinese] of notes) {
    await visit(page, `play/${address}`);
    await expectText(page, ".how-to", english);
    await button(page, "中文").click();
    await expectText(page, ".how-to", chinese);
    await button(page, "English").click();
  }
  await visit(page, "play/match3/classic");
  expect(await page.textContent(".how-to")).not.toMatch(/Reach|bonus|Tap a special|fall/);
  await visit(page, "play/merge/cats");
  await expectText(page, "[data-counter=winning_score]", "10,000");
});

test("a hint lights the whole group that a tap would clear", async () => {
  const page = await newTab(STILL, true);
  const level: Level = { game: "blast", preset: "refill" };
  const player = await Player.sit(page, "refill", level, 7);
  await button(page, "Hint").click();
  await expectText(page, ".status", "Try the marked cells.");
  expect(await page.locator(".mark.hinted, .mark.matching").count()).toBe(player.game.hint().pieces.length);
  await player.play(1, "click");
  expect(await page.locator(".mark.hinted, .mark.matching").count()).toBe(0);
});
