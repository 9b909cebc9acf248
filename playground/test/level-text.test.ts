// The editor's changes to a level's text, with no browser.

import type { Cell } from "gridrules";
import { expect, test } from "vitest";
import { targetsAlong } from "../src/campaign/curve";
import { fingerprint } from "../src/campaign/fingerprint";
import { erased, resized, withLayer, withPart, withPiece } from "../src/editor/edits";
import { withWord } from "../src/editor/grids";
import type { LevelText, Size } from "../src/editor/level";
import { patchBetween, patched } from "../src/editor/patch";
import { pathOf } from "../src/editor/strokes";
import { type Path, valueAt } from "../src/editor/syntax";
import { withValue } from "../src/editor/text";
import { engine } from "./support/engine";
import { levelText, shippedIds } from "./support/levels";
import { sketched } from "./support/sketch";

const GAMES = ["match3", "blast", "chain", "link"];
const levels = GAMES.flatMap((game) => shippedIds(game).map((id) => levelText(game, id)));

const match3 = (keys: object) => sketched({ game: "match3", ...keys });
const keysOf = ({ text }: LevelText) => ({ ...JSON.parse(text), game: undefined });
const boardOf = ({ board }: LevelText) => board.grids[0]?.words.map((row) => row.join(" "));

test("values are set, added and removed, and nothing else moves", () => {
  const text = '{\n  "b": 1.50, // why\n  "end": {"moves": 3},\n}';
  expect(withValue(text, ["end", "moves"], 4)).toBe(text.replace("3", "4"));
  expect(withValue(text, ["end", "time_ms"], 9)).toBe(text.replace("3", '3, "time_ms": 9'));
  expect(withValue(text, ["goals", 0], { score: 5 })).toBe(text.replace("3},", '3},\n  "goals": [{"score": 5}],'));
  expect(withValue(text, ["end", "moves"], undefined)).toBe(text.replace('"moves": 3', ""));
  expect(withValue('{"a": [1, 2, 3]}', ["a", 0], undefined)).toBe('{"a": [2, 3]}');
  expect(withValue('{"a": [1, 2, 3]}', ["a", 1], undefined)).toBe('{"a": [1, 3]}');
  expect(withValue('{\n  "a": 1, // one\n  "b": 2\n}', ["b"], undefined)).toBe('{\n  "a": 1 // one\n}');
});

test.each<[before: string, path: Path, value: unknown, after: string]>([
  ['{"a": [\n 1, // one\n 2 // two\n]}', ["a", 0], undefined, '{"a": [\n /* 1 */ // one\n 2 // two\n]}'],
  ['{"a": [\n 1,\n 2 // two\n]}', ["a", 1], undefined, '{"a": [\n 1\n /* 2 */ // two\n]}'],
  ['{\n // first\n "a": 1,\n "b": 2\n}', ["a"], undefined, '{\n // first\n /* "a": 1 */\n "b": 2\n}'],
  ['{"a": [1, /* two */ 2, 3]}', ["a", 1], undefined, '{"a": [1, /* two */ /* 2 */ 3]}'],
  ['{"a": [1, /* two */ 2]}', ["a", 0], undefined, '{"a": [/* two */ 2]}'],
  ['{"a": [1 /* one */]}', ["a", 1], 2, '{"a": [1 /* one */, 2]}'],
  ['{"a": {"b": 1 // one\n}}', ["a", "c"], 2, '{"a": {"b": 1, // one\n  "c": 2\n}}'],
  ['{\n "a": 1, "b": 2 // two\n}', ["c"], 3, '{\n "a": 1, "b": 2, // two\n "c": 3\n}'],
  ['{"a": [ // none\n]}', ["a", 0], 1, '{"a": [ // none\n1]}'],
  ['{"a": [\n 1, // one\n 2 // two\n]}', ["a"], [3, 4], '{"a": [\n 3, // one\n 4 // two\n]}'],
])("a comment stays with its own value (%#)", (before, path, value, after) => {
  expect(withValue(before, path, value)).toBe(after);
});

test("any entry is removed or added beside any comment, and the rest and every comment stay", () => {
  const gaps = ["", " ", " /* c */ ", " // c\n", "\n  ", "\r\n  // c\r\n  "];
  const count = (text: string) => text.match(/ c\b/g)?.length;
  for (const [one, two] of gaps.flatMap((one) => gaps.map((two) => [one, two]))) {
    for (const comma of ["", ","]) {
      const text = `{"a": [${one}1${two},${one}[2,${two}5]${one},${two}3${comma}${one}]}`;
      const items = [1, [2, 5], 3];
      for (const index of [0, 1, 2]) {
        const cut = withValue(text, ["a", index], undefined);
        expect([valueAt(cut, ["a"]), count(cut)], cut).toEqual([items.toSpliced(index, 1), count(text)]);
        expect(valueAt(withValue(cut, ["a", 2], 9), ["a"]), cut).toEqual([...items.toSpliced(index, 1), 9]);
      }
    }
  }
});

test.each([
  '{"game": "match3", "board": ["1,2,3", "2,,1"]}',
  '{"game": "match3", "board": ["1; 2; 3", "2; ; 1"]}',
  '{"game": "match3", "board": ["1\\t2\\t3", "2\\t\\t1"]}',
  '{"game": "match3", "board": ["１，２，３", "2.0，．，1"]}',
  '{"game": "match3", "board": [[1, 2, 3], [2, null, "1"]]}',
  '{"Game": "MATCH3", "ROWS": 2, "Board": ["1 2 3", "2 . 1"], "End": {"Moves": 5}}',
  "{game: 'match3', board: ['1 2 3', '2 . 1',],}",
  '```json\n{"game": "match3", "board": ["1 2 3", "2 . 1"]}\n```\n',
])("a level that the engine reads is drawn and edited as it reads it: %s", (text) => {
  const level = sketched(text);
  expect(boardOf(level)).toEqual(["1 2 3", "2 . 1"]);
  const edited = resized(withLayer(withPiece(level, [1, 1], "crate"), "ground", [0, 0], "jelly"), [4, 4]);
  expect(engine.readLevel(edited.with(["end", "moves"], 7).text).level).toMatchObject({
    board: ["1 2 3 ?", "2 crate 1 ?", "? ? ? ?", "? ? ? ?"],
    ground: ["jelly . . .", ". . . .", ". . . .", ". . . ."],
    end: { moves: 7 },
  });
});

test("a row keeps its form, and the legend's names are used", () => {
  const level = match3({ legend: { c: "crate:2" }, board: [[1, null], "?, ?"] });
  expect(withWord(level, "board", [0, 1], "3").text).toBe(level.text.replace("null", "3"));
  expect(withWord(level, "board", [1, 0], "crate:2").text).toBe(level.text.replace('"?, ?"', '"c, ?"'));
  expect(withWord(level, "cover", [0, 0], ".")).toBe(level);
});

test("a level that grows and shrinks again is the same level", () => {
  for (const text of levels) {
    const level = sketched(text);
    const { rows, cols } = level.board;
    const grown = resized(level, [rows + 2, cols + 1]);
    expect(grown.board.rows).toBe(rows + 2);
    expect(JSON.parse(resized(grown, [rows, cols]).text)).toEqual(JSON.parse(text));
  }
});

const COMMENTED = `{
  "game": "match3",
  "board": [
    // The top.
    "1 2 3", // first
    [4, /* odd */ 5, 6],
    /* The floor. */
    "7 8 9" // last
  ]
}`;

test("a new size and a brush keep the comments inside a grid, each beside its row", () => {
  const level = sketched(COMMENTED);
  expect(resized(level, [4, 4]).text).toBe(`{
  "game": "match3",
  "board": [
    // The top.
    "1 2 3 ?", // first
    [4, /* odd */ 5, 6, "?"],
    /* The floor. */
    "7 8 9 ?", // last
    "? ? ? ?"
  ]
}`);
  expect(withWord(level, "board", [1, 1], "#").text).toBe(COMMENTED.replace("5", '"#"'));
  expect(withWord(level, "board", [2, 0], "#").text).toBe(COMMENTED.replace("7", "#"));
});

test.each([COMMENTED, COMMENTED.replace('9"', '9",'), COMMENTED.replaceAll("\n", "\r\n")])(
  "a grid with comments takes every size, and then grows again (%#)",
  (text) => {
    for (const [rows, cols] of [1, 2, 3, 5].flatMap((rows) => [1, 3, 4].map((cols): Size => [rows, cols]))) {
      const result = resized(sketched(text), [rows, cols]);
      const word = (row: number, col: number) => (row < 3 && col < 3 ? `${row * 3 + col + 1}` : "?");
      const words = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => word(row, col)));
      expect(result.board.grids[0]?.words).toEqual(words);
      for (const comment of ["// The top.", "// first", "/* odd */", "/* The floor. */", "// last"]) {
        expect(result.text).toContain(comment);
      }
      expect(boardOf(resized(result, [6, 6]))).toHaveLength(6);
    }
  },
);

test("painting a row that a short layer lacks keeps the layer's comments", () => {
  const text = '{"game": "blast", "board": ["? ?", "? ?"], "ground": [\n  "jelly ." // here\n]}';
  expect(withWord(sketched(text), "ground", [1, 1], "jelly").text).toBe(
    text.replace('" // here', '", // here\n  ". jelly"'),
  );
});

test("nothing is painted where the engine would refuse it", () => {
  const level = match3({ board: ["# _ . ?", "big_crate = ? ?", "= = ? ?"] });
  for (const cell of [0, 1].map((col): Cell => [0, col])) {
    expect(withLayer(level, "ground", cell, "jelly")).toBe(level);
    expect(withLayer(level, "currents", cell, "<")).toBe(level);
    expect(withPart(level, ["exits"], cell, [cell])).toBe(level);
  }
  for (const cell of [0, 1, 2].map((row): Cell => [row, row ? 0 : 2])) {
    expect(withLayer(level, "cover", cell, "chain")).toBe(level);
  }
  expect(withPiece(level, [2, 3], "big_crate", [2, 2])).toBe(level);
  const covered = withLayer(level, "cover", [1, 2], "chain");
  expect(covered.board.layers).toHaveLength(1);
  expect(withPiece(covered, [1, 2], ".").board.layers).toEqual([]);
  expect(withPiece(covered, [1, 2], "2").board.layers).toHaveLength(1);
});

const CROWDED = {
  rows: 6,
  cols: 6,
  window: { rows: 5, top: 1 },
  elements: { fence: { layer: "edge" } },
  edges: { fence: ["0,0-0,1", "4,5-5,5"] },
  portals: [
    { from: [5, 5], to: [1, 0] },
    { from: [2, 2], to: [1, 3] },
  ],
  exits: [[5, 5]],
  conveyors: ["3,2 3,3 3,4", "5,4 5,5"].map((belt) => belt.split(" ").map((cell) => cell.split(",").map(Number))),
  spawners: [{ cells: [1, 5].map((side) => [side, side]) }],
  buried: [{ cell: [4, 4], size: [2, 2] }],
  groups: { path: [2, 5].map((side) => [side, side]) },
  first_moves: ["5,4-5,5"],
};

test("a smaller board strands nothing outside it", () => {
  const small = resized(withPiece(match3(CROWDED), [1, 3], "?"), [4, 4]);
  expect(keysOf(small)).toEqual({
    rows: 4,
    cols: 4,
    window: { rows: 4, top: 0 },
    elements: CROWDED.elements,
    edges: { fence: ["0,0-0,1"] },
    portals: CROWDED.portals.slice(1),
    conveyors: [CROWDED.conveyors[0]?.slice(0, 2)],
    spawners: [{ cells: [[1, 1]] }],
    groups: { path: [[2, 2]] },
  });
  expect(() => engine.readLevel(small.text)).not.toThrow();
  expect(boardOf(resized(match3({ board: ["? big_crate =", "? = ="] }), [2, 2]))).toEqual(["? ?", "? ?"]);
});

test("a wall takes away all that lay on its cell", () => {
  const coated = withLayer(withLayer(match3(CROWDED), "ground", [5, 5], "jelly"), "cover", [5, 5], "chain");
  const walled = withPiece(coated, [5, 5], "#");
  expect(walled.board.parts.flatMap(({ cells }) => cells)).not.toContainEqual([5, 5]);
  expect(() => engine.readLevel(walled.text)).not.toThrow();
});

test("the eraser takes one thing at a time, from the top", () => {
  let level = match3({ board: ["2 ?"], cover: ["chain 0"], ground: ["jelly 0"], exits: [[0, 0]] });
  const counts = [];
  for (let times = 0; times < 4; times++) {
    level = erased(level, [0, 0]);
    counts.push([level.board.layers.length, boardOf(level), level.board.parts.length].join());
  }
  expect(counts).toEqual(["1,2 ?,1", "1,? ?,1", "1,? ?,0", "0,? ?,0"]);
  expect(erased(level, [0, 1])).toBe(level);
});

test("a path is taken back where a drag returns on it, and may close into a ring", () => {
  const path = (cells: string) => pathOf(cells.split(" ").map((cell) => cell.split(",").map(Number) as Cell)).join(" ");
  expect(path("0,0 0,1 0,2 0,3 0,2")).toBe("0,0 0,1 0,2");
  expect(path("0,0 0,1 0,0")).toBe("0,0");
  expect(path("0,0 0,1 1,1 1,0 0,0")).toBe("0,0 0,1 1,1 1,0");
});

test("where a level's empty number is -1, 0 is a kind", () => {
  const text = '{"game": "link", "empty": -1, "kinds": 2, "board": [[0, 1, -1], [1, 0, -1]]}';
  const level = sketched(text);
  expect(level.board.pieces.map(({ piece }) => piece.kind)).toEqual([2, 1, 1, 2]);
  expect(withWord(level, "board", [0, 2], "0").text).toBe(text.replace("1, -1", "1, 0"));
  expect(withWord(level, "board", [0, 0], ".").text).toBe(text.replace("[0", '["."'));
  expect(resized(resized(level, [3, 4]), [2, 3]).text).toBe(text);
});

test("a patch turns a text into any other", () => {
  const texts = ["", "a", "aa", "aba", "abab", "b", "😀", "😁😀"];
  for (const from of texts) {
    for (const to of texts) expect(patched(from, JSON.parse(JSON.stringify(patchBetween(from, to))))).toBe(to);
  }
});

test("targets fall steadily, or in teeth of five", () => {
  expect(targetsAlong({ first: 90, last: 50, shape: "steady" }, 3)).toEqual([0.9, 0.7, 0.5]);
  const teeth = [0.9, 0.84, 0.78, 0.72, 0.66, 0.74, 0.68, 0.62, 0.56, 0.5];
  expect(targetsAlong({ first: 90, last: 50, shape: "sawtooth" }, 10)).toEqual(teeth);
  for (let count = 2; count < 40; count++) {
    const targets = targetsAlong({ first: 90, last: 50, shape: "sawtooth" }, count);
    expect([targets[0], targets.at(-1)]).toEqual([0.9, 0.5]);
  }
});

test("a fingerprint is FNV-1a", () => {
  expect(["", "a", "foobar"].map(fingerprint)).toEqual(["cbf29ce484222325", "af63dc4c8601ec8c", "85944171f73967e8"]);
});
