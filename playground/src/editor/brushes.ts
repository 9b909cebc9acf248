// What can be painted. A brush turns the text before a stroke, and the cells of the stroke, into the text after it.

import type { Cell, Layer } from "gridrules";
import { coatingPicture, piecePicture, plainPiece } from "../art";
import { chest } from "../art/elements";
import { BELT, EXIT, GAP, portal } from "../art/fixtures";
import * as s from "../art/svg";
import { sameCell } from "../board/geometry";
import { term, words } from "../i18n";
import { cellsIn, type GridName, gridOf, meaningOf, withWord } from "./grids";
import { kindsOf } from "./kinds";
import { coatingOf, draftTheme, elementNames, elementOf, pieceOf, SPECIALS } from "./scenery";
import { type Fields, fieldsOf, listOf, read, withValue } from "./text";

export interface Brush {
  id: string;
  name: string;
  picture: string;
  /** Written over the picture. */
  note?: string;
  /** It takes its shape from the whole of a drag. */
  isDragged?: boolean;
  apply(text: string, stroke: Cell[]): string;
}

export type Shelf = "cells" | "pieces" | "blockers" | "layers" | "fixtures";

const MOST_KINDS = 48;

const ERASER = s.turned(-35, s.box([14, 32, 72, 36, 8], "#ff9ec7", "#fff", 4) + s.box([14, 32, 28, 36, 8], "#fff"));
const WALL =
  s.box([10, 10, 80, 80, 10], "#5d6b80", "#aab4c7", 4) +
  s.line("M12 37H88M12 63H88M50 12V37M32 37V63M68 37V63M50 63V88", "#aab4c7", 4);
const EMPTY = s.box([14, 14, 72, 72, 14], "none", "#ffffff80", 4);

const area = ([top, left]: Cell, [rows, cols]: Cell = [1, 1]) =>
  Array.from({ length: rows * cols }, (_, index): Cell => [top + Math.floor(index / cols), left + (index % cols)]);

/** A large element that is painted over goes as a whole, so that none of its `=` is left behind. */
function withoutLargeAt(text: string, cell: Cell): string {
  const { level = {} } = read(text);
  const areas = gridOf(level, "board").flatMap((words, row) =>
    words.map((word, col) => area([row, col], pieceOf(level, meaningOf(level, word))?.size)),
  );
  const large = areas.find((cells) => cells.length > 1 && cells.some((part) => sameCell(part, cell))) ?? [];
  return large.reduce((text, part) => withWord(text, "board", part, "?"), text);
}

function painted(text: string, grid: GridName, cell: Cell, word: string): string {
  if (grid !== "board") return withWord(text, grid, cell, word);
  const { level = {} } = read(text);
  const cells = area(cell, pieceOf(level, word)?.size);
  const board = gridOf(level, "board");
  if (cells.some(([row, col]) => board[row]?.[col] === undefined)) return text;
  let result = cells.reduce(withoutLargeAt, text);
  for (const [index, part] of cells.entries()) result = withWord(result, "board", part, index ? "=" : word);
  const layers = word === "#" || word === "_" ? (["ground", "cover"] as const) : [];
  return layers.reduce((text, layer) => withWord(text, layer, cell, "."), result);
}

const appended = (text: string, key: string, item: unknown) =>
  withValue(text, [key, listOf(read(text).level?.[key]).length], item);

/** Takes off the topmost thing on a cell. */
function erased(text: string, cell: Cell): string {
  const { level = {} } = read(text);
  const unfixed = (key: string) => {
    const items = listOf(level[key]);
    const cellsOf = (item: unknown) => cellsIn(item).flatMap((corner) => area(corner, cellsIn(fieldsOf(item).size)[0]));
    const index = items.findIndex((item) => cellsOf(item).some((part) => sameCell(part, cell)));
    return index < 0 ? text : withValue(text, items.length > 1 ? [key, index] : [key], undefined);
  };
  const attempts = [
    withWord(text, "cover", cell, "."),
    painted(text, "board", cell, level.game === "link" ? "." : "?"),
    ...["exits", "portals", "conveyors"].map(unfixed),
    withWord(text, "ground", cell, "."),
    unfixed("buried"),
  ];
  return attempts.find((attempt) => attempt !== text) ?? text;
}

function dragged(
  id: string,
  picture: string,
  add: (text: string, first: Cell, last: Cell, stroke: Cell[]) => string,
): Brush {
  const apply = (text: string, stroke: Cell[]) => {
    const [first, last] = [stroke[0], stroke.at(-1)];
    return first && last ? add(text, first, last, stroke) : text;
  };
  return { id, name: term(id), picture: s.image(picture), isDragged: true, apply };
}

function fixtureBrushes(): Brush[] {
  const exit = (text: string, cell: Cell) =>
    cellsIn(read(text).level?.exits).some((old) => sameCell(old, cell)) ? text : appended(text, "exits", cell);
  return [
    {
      id: "exit",
      name: term("exit"),
      picture: s.image(s.scaled(2, EXIT, 50, -52)),
      apply: (text, stroke) => stroke.reduce(exit, text),
    },
    dragged("portal", portal(0, 28) + portal(0, 72), (text, from, to) =>
      sameCell(from, to) ? text : appended(text, "portals", { from, to }),
    ),
    dragged("conveyor", s.scaled(0.85, BELT), (text, _, __, stroke) =>
      stroke.length > 1 ? appended(text, "conveyors", stroke) : text,
    ),
    dragged("treasure", chest(), (text, [top, left], [bottom, right]) => {
      const cell = [Math.min(top, bottom), Math.min(left, right)];
      return appended(text, "buried", { cell, size: [Math.abs(top - bottom) + 1, Math.abs(left - right) + 1] });
    }),
  ];
}

/** The brushes that suit a level. Blockers and layers get `hp` hit points. */
export function brushesFor(level: Fields, hp: number): Partial<Record<Shelf, Brush[]>> {
  const { editor, play } = words();
  const theme = draftTheme(level);
  const isLink = theme.game === "link";
  const brush = (id: string, name: string, picture: string, grid: GridName = "board", word = id): Brush => ({
    id,
    name,
    picture,
    apply: (text, stroke) => stroke.reduce((text, cell) => painted(text, grid, cell, word), text),
  });
  const piece = (id: string, name: string, word = id) =>
    brush(
      id,
      name,
      piecePicture(theme, { ...(pieceOf(level, word) ?? plainPiece(0)), size: undefined }),
      "board",
      word,
    );
  const wordOf = (name: string) => (hp > 1 && !["ingredient", "bomb", "paint"].includes(name) ? `${name}:${hp}` : name);
  const elementsIn = (layer: Layer) => elementNames(level).filter((name) => elementOf(level, name).layer === layer);
  const coats = (layer: "ground" | "cover") =>
    elementsIn(layer).flatMap((name) =>
      coatingOf(level, layer, [0, 0], wordOf(name)).map((coat) =>
        brush(name, term(name), coatingPicture(theme, coat), layer, wordOf(name)),
      ),
    );

  const eraser: Brush = {
    id: "eraser",
    name: editor.eraser,
    picture: s.image(ERASER),
    apply: (text, stroke) => stroke.reduce(erased, text),
  };
  const cells = [
    piece("?", editor.dealt),
    brush("#", term("wall"), s.image(WALL)),
    brush(".", editor.emptyCell, s.image(EMPTY)),
  ];
  const kinds = kindsOf(level, MOST_KINDS).map((kind) => piece(String(kind), play.kind(kind)));
  if (isLink) return { cells, pieces: kinds };
  const specials = SPECIALS.filter((name) => (theme.isHex ? name !== "column" : !name.endsWith("diagonal")));
  return {
    cells: [...cells, brush("_", term("gap"), s.image(GAP)), eraser],
    pieces: [...kinds, piece("*", term("wild")), ...specials.map((name) => piece(name, term(name)))],
    blockers: elementsIn("piece").map((name) => {
      const size = elementOf(level, name).size?.join("×");
      return { ...piece(name, term(name), wordOf(name)), note: size };
    }),
    layers: [...coats("ground"), ...coats("cover")],
    fixtures: fixtureBrushes(),
  };
}
