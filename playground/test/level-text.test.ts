// The editor's changes to a level's text, with no browser.

import { type Cell, load } from "gridrules";
import { expect, test } from "vitest";
import { resized, withWord } from "../src/editor/grids";
import { sceneryOf } from "../src/editor/scenery";
import { read, withValue } from "../src/editor/text";
import { levelText, shippedIds } from "./support/levels";

const engine = await load();
const levels = ["match3", "link"].flatMap((game) => shippedIds(game).map((id) => levelText(game, id)));

test("values are set, added and removed, and nothing else moves", () => {
  const text = '{\n  "b": 1.50, // why\n  "end": {"moves": 3},\n}';
  expect(withValue(text, ["end", "moves"], 4)).toBe(text.replace("3", "4"));
  expect(withValue(text, ["end", "time_ms"], 9)).toBe(text.replace("3", '3, "time_ms": 9'));
  expect(withValue(text, ["goals", 0], { score: 5 })).toBe(text.replace("3}", '3},\n  "goals": [{"score": 5}]'));
  expect(withValue(text, ["end", "moves"], undefined)).toBe(text.replace('"moves": 3', ""));
  expect(withValue(text, ["b"], undefined)).toContain("// why");
});

test("a key is removed from any place in an object or a list", () => {
  const text = '{"a": [[1, 2], [3, 4]], /* c */ "b": 2, "c": 3,}';
  expect(read(withValue(text, ["a"], undefined)).level).toEqual({ b: 2, c: 3 });
  expect(read(withValue(text, ["c"], undefined)).level).toEqual({
    a: [
      [1, 2],
      [3, 4],
    ],
    b: 2,
  });
  expect(read(withValue(text, ["a", 1], undefined)).level?.a).toEqual([[1, 2]]);
  expect(read(withValue(text, ["a", 0], undefined)).level?.a).toEqual([[3, 4]]);
  expect(read(withValue('{"a": 1,}', ["a"], undefined)).level).toEqual({});
});

test("rows that are lists stay lists, and the legend's names are used", () => {
  const text = '{"legend": {"c": "crate:2"}, "board": [[1, null], "? ?"]}';
  expect(withWord(text, "board", [0, 1], "3")).toBe(text.replace("null", "3"));
  expect(withWord(text, "board", [1, 0], "crate:2")).toBe(text.replace('"? ?"', '"c ?"'));
  expect(withWord(text, "cover", [0, 0], ".")).toBe(text);
});

test("a level that grows and shrinks again is the same level", () => {
  for (const text of levels) {
    const { board } = sceneryOf(JSON.parse(text));
    const [rows, cols] = [board.length, board[0]?.length ?? 0];
    const grown = resized(text, [rows + 2, cols + 1]);
    expect(sceneryOf(JSON.parse(grown)).board).toHaveLength(rows + 2);
    expect(JSON.parse(resized(grown, [rows, cols]))).toEqual(JSON.parse(text));
  }
});

test("the editor's picture of a shipped level has the engine's walls, blockers and layers", () => {
  const walls = (board: unknown[][]) => board.map((row) => row.map((tile) => tile === "#"));
  const marks = (things: { cell: Cell; element?: string; hp: number; size?: Cell }[]) =>
    things.flatMap(({ cell, element, hp, size }) => (element ? `${cell} ${element}:${hp} ${size}` : [])).sort();
  for (const text of levels) {
    const [ours, theirs] = [sceneryOf(JSON.parse(text)), engine.newGame(JSON.parse(text)).view()];
    expect(walls(ours.board)).toEqual(walls(theirs.board));
    expect(marks([...ours.pieces, ...ours.layers])).toEqual(marks([...theirs.pieces, ...theirs.layers]));
  }
});
