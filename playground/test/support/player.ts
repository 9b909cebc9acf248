// Plays on the page with real input, and makes the same moves in an engine of its own, which the page never sees.

import type { Cell, Game, Level } from "gridrules";
import type { Page } from "playwright-core";
import { Geometry, type Orientation } from "../../src/board/geometry";
import { isRealTime } from "../../src/play/real-time";
import { visit } from "./browser";
import { expectDrawn } from "./drawn";
import { engine } from "./engine";
import { gameOf, linkTo } from "./sharing";

export type Means = "click" | "drag" | "touch" | "keys";

const SWIPES: Record<string, [key: string, x: number, y: number]> = {
  left: ["ArrowLeft", -1, 0],
  right: ["ArrowRight", 1, 0],
  up: ["ArrowUp", 0, -1],
  down: ["ArrowDown", 0, 1],
};

const KEYPAD = [
  ["Home", "ArrowUp", "PageUp"],
  ["ArrowLeft", "", "ArrowRight"],
  ["End", "ArrowDown", "PageDown"],
];

/** The middle of a cell on the screen. */
export async function pointAt(page: Page, geometry: Geometry, cell: Cell): Promise<[x: number, y: number]> {
  const { left, top, width } = await page.evaluate(() =>
    document.querySelector(".board")?.getBoundingClientRect().toJSON(),
  );
  const { x, y } = geometry.centre(cell);
  return [left + (x * width) / geometry.width, top + (y * width) / geometry.width];
}

export const drag = (page: Page, from: [number, number], to: [number, number], byFinger = false) =>
  dragThrough(page, [from, to], byFinger);

export async function dragThrough(page: Page, points: [number, number][], byFinger: boolean): Promise<void> {
  if (byFinger) {
    const devtools = await page.context().newCDPSession(page);
    for (const [index, [x, y]] of points.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  for (const [index, point] of points.entries()) {
    await page.mouse.move(...point, { steps: index === 0 ? 1 : 2 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export class Player {
  readonly geometry: Geometry;
  private cursor: Cell;

  constructor(
    readonly page: Page,
    readonly level: Level,
    readonly game: Game,
    readonly orientation?: Orientation,
  ) {
    this.geometry = new Geometry(game.view(), orientation);
    this.cursor = [this.geometry.rows >> 1, this.geometry.cols >> 1];
  }

  /** Opens a level of the catalogue, starts its clock, and in a two-player game takes both sides. */
  static sit(page: Page, id: string, level: Level, seed: number, orientation?: Orientation): Promise<Player> {
    return Player.sitAt(page, `play/${level.game}/${id}`, level, seed, orientation);
  }

  /** The same for any level, by way of a link. */
  static sitAtOwn(page: Page, level: Level, seed: number): Promise<Player> {
    return Player.sitAt(page, `${linkTo(engine.newGame(level).save())}/play`, level, seed);
  }

  /** Takes over whatever game the page shows. */
  static async join(page: Page, level: Level): Promise<Player> {
    return new Player(page, level, await gameOf(page));
  }

  private static async sitAt(page: Page, address: string, level: Level, seed: number, orientation?: Orientation) {
    await visit(page, `${address}?seed=${seed}`);
    await page.waitForSelector(".play .board");
    const player = new Player(page, level, engine.newGame(level, { seed }), orientation);
    const view = player.game.view();
    if (view.turn) await page.getByLabel("You play").selectOption("0");
    if (isRealTime(view)) await page.keyboard.press("Enter");
    await player.check();
    return player;
  }

  check(): Promise<void> {
    return expectDrawn(this.page, this.level, this.game.view(), this.orientation);
  }

  /** Makes the greedy bot's moves, and checks the screen after each. */
  async play(count: number, means: Means): Promise<void> {
    for (let made = 0; made < count && !this.game.view().outcome; made++) {
      const { move, cells } = this.game.hint();
      await this.move(move, cells, means);
    }
  }

  async move(move: string, cells: Cell[], means: Means): Promise<void> {
    const { input } = this.game.view();
    if (input === "steer") await this.steer(move, means);
    else if (input === "slide") await this.slide(move, means);
    else if (input === "path") await this.trace(move, means);
    else if (move === "stash") await this.page.keyboard.press("t");
    else await this.choose(cells, means);
    this.game.play(move);
    await this.check();
  }

  /** Lets time pass on both sides. */
  async wait(ms: number): Promise<void> {
    await this.page.clock.runFor(ms);
    this.game.tick(ms);
    await this.check();
  }

  async choose(cells: Cell[], means: Means): Promise<void> {
    const { page } = this;
    if (means === "keys") return this.type(cells);
    const points = await Promise.all(cells.map((cell) => pointAt(page, this.geometry, cell)));
    const [from, to] = points;
    // A special that fires on a tap can be swapped only by a drag.
    const mustDrag =
      this.game.view().input === "swap" && (means === "touch" || this.game.moves().includes(`${cells[0]}`));
    if (from && to && (means === "drag" || mustDrag)) return drag(page, from, to, means === "touch");
    for (const point of points) await (means === "touch" ? page.touchscreen.tap(...point) : page.mouse.click(...point));
  }

  /** Goes through the cells of a move such as `0,0-0,1-1,1`, and lets go. */
  async trace(move: string, means: Means): Promise<void> {
    const { page } = this;
    const cells = move.split("-").map((cell) => cell.split(",").map(Number) as Cell);
    if (means === "keys") return this.typePath(cells);
    const points = await Promise.all(cells.map((cell) => pointAt(page, this.geometry, cell)));
    if (means !== "click" && cells.length > 1) return dragThrough(page, points, means === "touch");
    for (const point of [...points, ...points.slice(-1)]) await page.mouse.click(...point);
  }

  private async typePath(cells: Cell[]): Promise<void> {
    await this.type(cells.slice(0, 1));
    for (const [row, col] of cells.slice(1)) {
      await this.page.keyboard.press(KEYPAD[row - this.cursor[0] + 1]?.[col - this.cursor[1] + 1] ?? "");
      this.cursor = [row, col];
    }
    await this.page.keyboard.press("Space");
  }

  private async type(cells: Cell[]): Promise<void> {
    const { input, grid } = this.game.view();
    for (const [index, [row, col]] of cells.entries()) {
      await this.repeat(row - this.cursor[0], "ArrowDown", "ArrowUp");
      await this.repeat(col - this.cursor[1], "ArrowRight", "ArrowLeft");
      this.cursor = [row, col];
      const arrowHasSwapped = index === 1 && input === "swap" && grid === "square";
      if (!arrowHasSwapped) await this.repeat(input === "swap" && cells.length === 1 ? 2 : 1, "Space");
    }
  }

  private async repeat(times: number, forward: string, back = forward): Promise<void> {
    for (let left = Math.abs(times); left > 0; left--) await this.page.keyboard.press(times > 0 ? forward : back);
  }

  private async slide(move: string, means: Means): Promise<void> {
    const [key = "", right = 0, down = 0] = SWIPES[move] ?? [];
    if (means === "keys") return this.page.keyboard.press(key);
    const [x, y] = await pointAt(this.page, this.geometry, [1, 1]);
    await drag(this.page, [x, y], [x + right * 70, y + down * 70], means === "touch");
  }

  private async steer(move: string, means: Means): Promise<void> {
    const [column = 0, cycles = 0] = move.split(",").map(Number);
    const start = this.game.view().hand?.falling?.cell[1] ?? 0;
    if (means === "keys") {
      await this.repeat(column - start, "ArrowRight", "ArrowLeft");
      await this.repeat(cycles, "ArrowUp");
      return this.page.keyboard.press("Space");
    }
    for (let cycle = 0; cycle < cycles; cycle++) await this.choose([[2, start]], means);
    const at = (cell: Cell) => pointAt(this.page, this.geometry, cell);
    await drag(this.page, await at([2, start]), await at([6, column]), means === "touch");
  }
}
