// Holds what is on the screen against a view: each picture, and where the browser has laid it out.

import type { BoardWindow, Cell, Level, Piece, View } from "gridrules";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { coatingPicture, makerPicture, piecePicture, themeOf } from "../../src/art";
import { fixturesPicture } from "../../src/art/backdrops";
import { Geometry, type Orientation, type Point } from "../../src/board/geometry";
import { en } from "../../src/i18n/en";
import { sideName } from "../../src/play/notation";

const ARROWS = { down: "↓", left: "←", up: "↑", right: "→" };

/** Runs in the page, once nothing moves. Places are in cells. */
async function readScreen(across: number) {
  const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
  for (;;) {
    const moving = document
      .getAnimations()
      .filter((animation) => animation.playState === "running" && animation.effect?.getTiming().iterations === 1);
    if (moving.length === 0 && all('.arena[aria-busy="true"], .board .leaving').length === 0) break;
    await Promise.allSettled(moving.map((animation) => animation.finished));
    await new Promise(requestAnimationFrame);
  }
  const board = all(".board")[0]?.getBoundingClientRect() ?? new DOMRect();
  const images = all(".board .spot:not([hidden]) img") as HTMLImageElement[];
  await Promise.all(images.map((image) => image.complete || image.decode()));
  const sprites = images.map((image) => {
    const spot = image.parentElement as HTMLElement;
    const { left, top } = spot.getBoundingClientRect();
    const isSeen = image.naturalWidth > 0 && image.checkVisibility({ opacityProperty: true });
    const [x, y] = [left - board.left, top + image.offsetTop - board.top].map(
      (length) => (length * across) / board.width,
    );
    return { x: x ?? 0, y: y ?? 0, id: spot.dataset.id, src: isSeen ? image.src : "" };
  });
  const marks = (name: string) =>
    all(`.mark.${name}`).map((mark) => {
      const [x = 0, y = 0] = mark.style.translate.split(" ").map((percent) => Number.parseFloat(percent) / 100);
      return { x, y };
    });
  return {
    sprites,
    hand: all(".hand img").map((image) => (image as HTMLImageElement).src),
    counters: Object.fromEntries(
      all("[data-counter]").map((node) => [node.dataset.counter, node.textContent.replaceAll(",", "")]),
    ),
    goals: all(".goal").map((goal) => Number(goal.textContent.replaceAll(",", ""))),
    meters: all("[data-meter]").map((node) => `${node.dataset.meter} ${node.textContent.replaceAll(",", "")}`),
    given: marks("given"),
    check: marks("check"),
    fixtures: (all(".fixtures img")[0] as HTMLImageElement).src,
    turn: all(".turn")[0]?.textContent,
    isOver: all(".ending, .status .result").length > 0,
  };
}

function countersOf(view: View) {
  const { turn, score, winning_score, moves, moves_left, reshuffles_left, level, combo, time_left_ms } = view;
  const time =
    time_left_ms === null ? null : new Date(Math.ceil(time_left_ms / 1000) * 1000).toISOString().slice(15, 19);
  const shown = {
    score: turn ? null : score,
    moves: moves_left === null ? moves : null,
    winning_score,
    moves_left,
    reshuffles_left,
    level,
    combo,
    time,
  };
  return Object.fromEntries(
    Object.entries(shown).flatMap(([name, value]) =>
      value === null || value === undefined ? [] : [[name, String(value)]],
    ),
  );
}

export async function expectDrawn(page: Page, level: Level, view: View, orientation?: Orientation): Promise<void> {
  const geometry = new Geometry(view, orientation);
  const theme = themeOf(level, view, true);
  // Pictures are long, so a failure shows what each is a picture of.
  const names = new Map<string, string>();
  const named = (src: string, thing: object) => {
    if (!names.has(src)) names.set(src, JSON.stringify({ ...thing, id: undefined, cell: undefined }));
    return names.get(src);
  };
  const look = (piece: Piece) => named(piecePicture(theme, piece), piece);
  const { falling, next = [], stash } = view.hand ?? {};
  const expected = {
    sprites: [
      ...view.pieces.map((piece) => `${piece.cell} #${piece.id} ${look(piece)}`),
      ...view.layers.map((coat) => `${coat.cell} ${named(coatingPicture(theme, coat), coat)}`),
      ...(view.makers ?? []).flatMap(({ cells, makes }) =>
        cells.map((cell) => `${cell} ${named(makerPicture(theme, makes), { makes })}`),
      ),
      ...(falling?.pieces.map((piece, index) => `${[falling.cell[0] + index, falling.cell[1]]} ${look(piece)}`) ?? []),
    ].sort(),
    meters: (view.counters ?? []).map(({ name, value }) => `${name} ${value}`),
    given: view.given_move?.cells.map(String) ?? [],
    check: view.pieces
      .filter(({ side, element }) => view.check && side === view.turn && /^(king|general)$/.test(element ?? ""))
      .map(({ cell }) => String(cell)),
    fixtures: true,
    hand: [...next, ...(stash ? [stash] : [])].map(look),
    counters: countersOf(view),
    goals: view.goals.map(({ left }) => left),
    turn: view.turn && !view.outcome ? en.play.toMove(en.terms[sideName(view.game, view.turn) as "red"]) : undefined,
    isOver: view.outcome !== null,
  };

  await page.waitForSelector(".board");
  const screen = await page.evaluate(readScreen, geometry.width);
  const above = [-3, -2, -1].flatMap((row) => Array.from({ length: geometry.cols }, (_, col): Cell => [row, col]));
  const corners = [...geometry.cells(), ...above].map((cell) => ({ cell, ...geometry.corner(cell) }));
  const nameOf = (src: string) => names.get(src) ?? "a picture of nothing in the view";
  const cellAt = ({ x, y }: Point) =>
    String(corners.find((corner) => Math.hypot(corner.x - x, corner.y - y) < 0.1)?.cell ?? "between cells");
  const sprites = screen.sprites.map((seen) => `${cellAt(seen)}${seen.id ? ` #${seen.id}` : ""} ${nameOf(seen.src)}`);
  const { gravity, ...counters } = screen.counters;
  expect({
    ...screen,
    sprites: sprites.sort(),
    counters,
    hand: screen.hand.map(nameOf),
    given: screen.given.map(cellAt),
    check: screen.check.map(cellAt),
    fixtures: screen.fixtures === fixturesPicture(geometry, view.fixtures, view.gravity),
  }).toEqual(expected);
  if (gravity) expect(gravity).toBe(view.gravity ? ARROWS[view.gravity] : "–");
  if (view.window) await expectWindow(page, geometry, view.window);
}

/** Just the rows of the window can be seen and touched. */
async function expectWindow(page: Page, geometry: Geometry, { top, rows }: BoardWindow): Promise<void> {
  const all = Array.from({ length: geometry.rows }, (_, row) => row);
  const heights = all.map((row) => geometry.centre([row, 0]).y / geometry.height);
  const isSeen = await page.locator(".board").evaluate((board, heights) => {
    const { left, top, width, height } = board.getBoundingClientRect();
    return heights.map((share) => document.elementsFromPoint(left + width / 2, top + share * height).includes(board));
  }, heights);
  expect(all.filter((row) => isSeen[row])).toEqual(all.slice(top, top + rows));
}
