// The card that ends a game opens under the finger that ended it.

import type { Cell, Level } from "gridrules";
import { expect, test } from "vitest";
import { button, newTab, PHONE } from "./support/browser";
import { Player, pointAt } from "./support/player";

/** One pair is left. It is taken as the finger comes down, so the card is there before the finger lifts. */
function lastPair([row, col]: Cell): Level {
  const board = Array.from({ length: 13 }, () => Array<number>(9).fill(0));
  board[row]?.splice(col - 1, 2, 1, 1);
  return { game: "link", board };
}

test.each(["reduce", "no-preference"] as const)(
  "with motion set to %s, no tap of a quick run presses the result card",
  async (reducedMotion) => {
    const page = await newTab({ ...PHONE, reducedMotion }, true);
    const last: Cell = [7, 4];
    const player = await Player.sitAtOwn(page, lastPair(last), 1);
    const address = page.url();
    const [x, y] = await pointAt(page, player.geometry, last);
    await player.move("7,3-7,4", [[7, 3], last], "touch");
    const again = await button(page, "Play again").boundingBox();
    expect(again && y > again.y && y < again.y + again.height, "the button is under the finger").toBe(true);

    for (let tap = 0; tap < 4; tap++) {
      await page.touchscreen.tap(x, y);
      await page.clock.runFor(300);
    }
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.clock.runFor(1000);
    await page.mouse.up();
    await player.check();
    expect(page.url()).toBe(address);

    await page.clock.runFor(600);
    await page.waitForSelector(".ending .card:not(.guarded)");
    await page.touchscreen.tap(x, y);
    await expect.poll(() => page.locator(".piece").count()).toBe(2);
  },
);
