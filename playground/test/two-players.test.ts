// Offers, claims and resigning: against a person, against a bot, and in a replay.

import type { Cell, Level } from "gridrules";
import { expect, test } from "vitest";
import { button, expectText, newTab, PHONE, pressOnCard, STILL, visit } from "./support/browser";
import { expectDrawn } from "./support/drawn";
import { engine } from "./support/engine";
import { Player } from "./support/player";
import { gameOf, linkTo } from "./support/sharing";

const cellOf = (square: string): Cell => [8 - Number(square[1]), square.charCodeAt(0) - 97];
const cellsOf = (move: string) => [cellOf(move), cellOf(move.slice(2))];

test("two people offer, decline, claim and resign", async () => {
  const page = await newTab({ ...PHONE, ...STILL }, true);
  const player = await Player.sit(page, "claims", { game: "chess", repetition: "claim" }, 1);
  const enabled = () => page.locator(".words button:enabled").allTextContents();
  const play = async (moves: string) => {
    for (const move of moves.split(" ")) {
      await player.choose(cellsOf(move), "click");
      player.game.play(move);
    }
  };
  const say = async (label: string, word: string) => {
    await button(page, label).click();
    player.game.play(word);
  };

  await expectText(page, ".how-to", "Knight: two squares straight");
  await expectText(page, ".how-to", "until a player claims it");
  await say("Offer draw", "offer");
  await expectText(page, ".status", "White offers a draw, and has yet to move.");
  expect(await enabled()).toEqual(["Resign"]);
  await play("g1f3");
  await say("Decline", "decline");
  await expectText(page, ".status", "Black declines the draw.");
  expect([await enabled(), await page.locator(".mark.last").count()]).toEqual([["Offer draw", "Resign"], 2]);

  await play("g8f6 f3g1 f6g8 g1f3 g8f6 f3g1");
  await say("Offer draw", "offer");
  await play("f6g8");
  await page.reload();
  await expectText(page, ".status", "Black offers a draw. A ruling may be claimed.");
  expect(await enabled()).toEqual(["Claim a ruling", "Accept draw", "Decline", "Resign"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const [label, ending] of [
    ["Claim a ruling", "The position was repeated"],
    ["Accept draw", "Draw agreed"],
  ] as const) {
    await button(page, label).click();
    await expectText(page, ".ending", ending);
    expect(await enabled()).toEqual([]);
    await page.keyboard.press("u");
  }
  await button(page, "Resign").click();
  await pressOnCard(page, "Give up");
  await expectText(page, ".ending", "Black winsWhite resigned");
  player.game.play("resign");
  expect((await gameOf(page)).history()).toEqual(player.game.history());
});

test("a bot that is ahead declines by playing on, one that is behind accepts, and undo and redo follow", async () => {
  const page = await newTab(STILL);
  async function offer(fen: string): Promise<Player> {
    const level: Level = { game: "chess", fen };
    const game = engine.newGame(level);
    await visit(page, `${linkTo(game.save())}/play`);
    await page.locator(".side select").last().selectOption("greedy");
    await button(page, "Offer draw").click();
    const player = new Player(page, level, game);
    await player.choose(cellsOf("e2e4"), "click");
    return player;
  }

  await offer("r3k3/8/8/8/8/8/4P3/7K w");
  await expectText(page, ".status", "Black declines the draw, and plays on.");

  const player = await offer("4k3/8/8/8/8/8/4P3/R3K3 w");
  await expectText(page, ".ending", "Draw agreed");
  await button(page, "Undo").click();
  await expectText(page, ".status", "White offers a draw, and has yet to move.");
  await player.check();
  await button(page, "Redo").click();
  await expectText(page, ".ending", "Draw agreed");

  await page.getByLabel("You play").selectOption({ label: "Black" });
  await button(page, "Undo").click();
  await button(page, "Hint").click();
  await expectText(page, ".status", "Try: Accept draw");
});

test("a replay marks a check, tells what either side says, and names the winner", async () => {
  const level: Level = { game: "xiangqi", fen: "4k4/9/9/9/9/9/9/9/R8/3K5 w", out_of_turn: true };
  const game = engine.newGame(level);
  // The record names the bot of a hint.
  game.hint({ bot: "skill-1" });
  const steps = [
    ["offer 2", "Black offers a draw."],
    ["a1e1", "Check! Red declines the draw, and plays on."],
    ["e9f9", "3 of 4"],
    ["resign 2", "4 of 4 · Red wins · Black resigned"],
  ].map(([move = "", status = ""]) => ({ status, view: game.play(move).view }));
  const page = await newTab(STILL);
  await visit(page, linkTo(game.save()));
  await expectText(page, ".how-to", "Red wins · Black resigned");
  for (const { status, view } of steps) {
    await button(page, "Step").click();
    await expectText(page, ".status", status);
    await expectDrawn(page, level, view);
  }
  await button(page, "Back").click();
  await button(page, "Back").click();
  await expectText(page, ".status", "Check!");
  expect(await page.locator(".mark.check").evaluate((mark) => getComputedStyle(mark, "::after").content)).toBe('"!"');
  await button(page, "中文").click();
  await expectText(page, ".how-to", "红方获胜 · 黑方认输");
});
