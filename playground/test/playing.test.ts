// What surrounds a game: refusals, hints, undo, bots, endings, languages and motion.

import type { Level } from "gridrules";
import { expect, test } from "vitest";
import { chest } from "../src/art/elements";
import { image } from "../src/art/svg";
import {
  button,
  expectText,
  newTab,
  PHONE,
  pressOnCard,
  STILL,
  secondTab,
  setPlaybackRate,
  visit,
} from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { engine } from "./support/engine";
import { shipped } from "./support/levels";
import { Player, pointAt } from "./support/player";
import { gameOf } from "./support/sharing";

const MATCH3: Level = { game: "match3" };

test("a refused move says why and changes nothing", async () => {
  const page = await newTab({}, true);
  const swapper = await Player.sit(page, "classic", MATCH3, 7);
  expect(swapper.game.moves({ from: "0,0" })).toEqual([]);
  await swapper.choose(
    [
      [0, 0],
      [0, 1],
    ],
    "drag",
  );
  await expectText(page, ".status", "That makes no match.");
  await swapper.check();

  const rider = await Player.sit(page, "classic", { game: "xiangqi" }, 0);
  await rider.choose([[9, 1]], "click");
  expect(await page.locator(".mark.target").count()).toBe(2);
  await rider.choose([[8, 3]], "click");
  await expectText(page, ".status", "The horse's leg is blocked.");
  await rider.check();
});

test("a hint marks the engine's cells, and undo and redo follow the events", async () => {
  const page = await newTab({}, true);
  const player = await Player.sit(page, "classic", MATCH3, 7);
  await button(page, "Hint").click();
  await expectText(page, ".status", "Try the marked cells.");
  const centres = await page
    .locator(".mark.hinted")
    .evaluateAll((marks) =>
      marks
        .map((mark) => mark.getBoundingClientRect())
        .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
    );
  const wanted = await Promise.all(player.game.hint().cells.map((cell) => pointAt(page, player.geometry, cell)));
  expect(centres).toEqual(wanted.map((point) => point.map((length) => expect.closeTo(length, -0.5))));

  await player.play(2, "click");
  for (const [key, step] of [
    ["u", "undo"],
    ["u", "undo"],
    ["r", "redo"],
  ] as const) {
    await page.keyboard.press(key);
    player.game[step]();
    await player.check();
  }
});

test("a level is lost, revived and won, and leads to the next", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "03-jelly-patch", shipped("match3", "03-jelly-patch"), 4);
  while (!player.game.view().outcome) {
    const move = player.game.moves()[0] ?? "";
    const [a = 0, b = 0, c = 0, d = 0] = move.split(/[,-]/).map(Number);
    await player.move(
      move,
      [
        [a, b],
        [c, d],
      ],
      "click",
    );
  }
  await expectText(page, ".ending", "Out of moves");
  while (player.game.view().outcome?.revivable) {
    await pressOnCard(page, "Go on with 5 more moves");
    player.game.help({ grant: { moves: 5 } });
    await player.play(5, "click");
  }
  await expectText(page, ".ending", "You win!");
  await pressOnCard(page, "Next level");
  await expectText(page, "option:checked", "4. Crates");
});

test("the clock stands while a game is paused, and a falling piece is undone whole", async () => {
  const page = await newTab(STILL, true);
  const player = await Player.sit(page, "classic", { game: "columns" }, 1);
  await player.wait(1000);
  await page.keyboard.press("p");
  await page.clock.runFor(2000);
  await player.check();
  await button(page, "Resume").click();
  await player.play(2, "keys");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("u");
  await expectText(page, "[data-counter=moves]", "1");
  expect(await page.locator(".piece").count()).toBe(3);
});

test("a game that has run out of time offers more time, and no undo", async () => {
  const page = await newTab(STILL, true);
  const level: Level = { game: "match3", end: { time_ms: 1000 } };
  const player = await Player.sitAtOwn(page, level, 7);
  await player.play(1, "click");
  expect(await button(page, "Undo").isEnabled()).toBe(true);
  await player.wait(1000);
  await page.reload();
  await player.check();
  expect(await button(page, "Undo").isEnabled()).toBe(false);
  await pressOnCard(page, "Go on with 30 more seconds");
  await expectText(page, "[data-counter=time]", "0:30");
  expect(await button(page, "Undo").isEnabled()).toBe(true);
  const other = await secondTab(page);
  await other.goto(page.url());
  await expectText(other, "[data-counter=time]", "0:30");
});

test("the goal and the help show an item that is still buried", async () => {
  const page = await newTab(STILL);
  await visit(page, "play/match3/10-buried-treasure");
  const pictures = await page.locator(".goal img, .element-help img").evaluateAll((images) => {
    return images.map((image) => image.getAttribute("src"));
  });
  expect(pictures.filter((picture) => picture === image(chest()))).toHaveLength(2);
});

test("a promotion is cancelled by a quick tap, and a pawn that is promoted gives check", async () => {
  const page = await newTab({ ...PHONE, ...STILL }, true);
  const player = await Player.sit(page, "classic", { game: "chess" }, 0);
  const cellOf = (square: string): [number, number] => [8 - Number(square[1]), square.charCodeAt(0) - 97];
  for (const move of "a2a4 b7b5 a4b5 h7h6 b5b6 h6h5 b6c7 h5h4".split(" ")) {
    await player.move(move, [cellOf(move), cellOf(move.slice(2))], "click");
  }
  for (const target of [button(page, "Cancel"), page.locator(".promotion")]) {
    await player.choose([cellOf("c7"), cellOf("d8")], "touch");
    const { x = 0, y = 0, width = 0 } = (await target.boundingBox()) ?? {};
    await page.touchscreen.tap(x + width / 2, y + 10);
    await page.waitForSelector(".promotion", { state: "detached" });
    await player.check();
  }
  for (const [name, move, checks] of [
    ["Knight", "c7d8n", 0],
    ["Rook", "c7d8r", 1],
  ] as const) {
    await player.choose([cellOf("c7"), cellOf("d8")], "touch");
    await pressOnCard(page, name);
    player.game.play(move);
    await player.check();
    expect(await page.locator(".mark.check").count()).toBe(checks);
    await page.keyboard.press("u");
    player.game.undo();
    await player.check();
  }
});

test("the opponent answers from a worker, an undo takes both moves back, and it can open", async () => {
  const page = await newTab(STILL);
  const level: Level = { game: "jungle" };
  await visit(page, "play/jungle?seed=1");
  await expectText(page, ".how-to", "in a trap beside your den can be taken by any of your animals");
  const player = new Player(page, level, engine.newGame(level, { seed: 1 }));
  await player.choose(
    [
      [6, 0],
      [5, 0],
    ],
    "click",
  );
  await expectText(page, "[data-counter=moves]", "2");
  expect(page.workers()).toHaveLength(1);
  player.game.play("a3a4");
  player.game.play(player.game.hint({ bot: "skill-3" }).move);
  await player.check();

  await button(page, "Undo").click();
  await expectDrawn(page, level, engine.newGame(level).view());
  await page.getByLabel("You play").selectOption({ label: "Blue" });
  await expectText(page, "[data-counter=moves]", "1");
  await expectDrawn(page, level, (await gameOf(page)).view(), { flipped: true });
});

test("the bot plays a level to its end", async () => {
  const page = await newTab(STILL);
  await visit(page, "play/match3/01-first-swap?seed=1");
  await button(page, "Bot plays").click();
  expect(await page.locator(".side option").allTextContents()).toEqual(["Random", "Casual", "Greedy", "Strong"]);
  await expectText(page, ".ending", "You win!");
  await expectDrawn(page, MATCH3, (await gameOf(page)).view());
});

test("an unfinished game and the language outlast a reload", async () => {
  const page = await newTab({ ...STILL, locale: "zh-CN" });
  await visit(page, "play/2048");
  await expectText(page, ".how-to", "怎么玩");
  await button(page, "English").click();
  for (const key of ["ArrowLeft", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  const view = (await gameOf(page)).view();
  expect(view.moves).toBeGreaterThan(0);
  await page.reload();
  await expectText(page, ".how-to", "How to play");
  await expectDrawn(page, { game: "2048" }, view);
});

test.each([
  ["no-preference", true],
  ["reduce", false],
] as const)("with motion set to %s, pieces move: %s", async (reducedMotion, moves) => {
  const page = await newTab({ reducedMotion }, true);
  const player = await Player.sit(page, "classic", MATCH3, 7);
  await setPlaybackRate(page, 0);
  await player.choose(player.game.hint().cells, "click");
  expect(await page.locator(".piece[data-state=moving]").count()).toBe(moves ? 2 : 0);
  if (!moves) expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("the front page leads to every game, and a wrong address says so", async () => {
  const page = await newTab(STILL);
  await visit(page, "");
  const links = await page
    .locator(".game-card:has(.piece)")
    .evaluateAll((cards) => cards.map((card) => card.getAttribute("href")));
  expect(links).toEqual(engine.games().map(({ name }) => `#/play/${name}`));
  await visit(page, "play/match3/no-such-level");
  await expectText(page, "[role=alert]", "There is no such page");
  await visit(page, "play/match3?seed=many");
  await expectText(page, "[role=alert]", "seed");
});
