// What can be painted: a brush for each word of the engine's palette, and for the parts that lie outside the grids.

import type { Cell, Direction, PaletteWord } from "gridrules";
import { coatingPicture, piecePicture, plainPiece, type Theme, UNDEALT } from "../art";
import { BELT, EXIT, GAP, portal, TURNS } from "../art/fixtures";
import * as s from "../art/svg";
import { sameCell } from "../board/geometry";
import { term, words } from "../i18n";
import { lookUp } from "../site/look-up";
import { builtInElements } from "./blanks";
import { erased, withLayer, withPart, withPiece } from "./edits";
import { shortNameOf } from "./grids";
import { blockOf, isAmong, type LevelText, type Size } from "./level";
import { draftTheme, shownPiece } from "./scenery";
import { crossingsOf, endsOf, pathOf } from "./strokes";

export interface Brush {
  id: string;
  name: string;
  picture: string;
  /** Written over the picture. */
  note?: string;
  /** How it is dragged, if it takes its shape from the whole of a drag. */
  drag?: "ends" | "across";
  /** Gets the level before a stroke, and the cells that the pointer has passed. */
  apply(level: LevelText, stroke: Cell[]): LevelText;
}

export const SHELVES = ["cells", "own", "pieces", "blockers", "layers", "fixtures"] as const;
export type Shelf = (typeof SHELVES)[number];

const MOST_KINDS = 48;
const CURRENTS: [Direction, word: string][] = [
  ["down", "v"],
  ["up", "^"],
  ["left", "<"],
  ["right", ">"],
];

const ERASER = s.turned(-35, s.box([14, 32, 72, 36, 8], "#ff9ec7", "#fff", 4) + s.box([14, 32, 28, 36, 8], "#fff"));
const WALL =
  s.box([10, 10, 80, 80, 10], "#5d6b80", "#aab4c7", 4) +
  s.line("M12 37H88M12 63H88M50 12V37M32 37V63M68 37V63M50 63V88", "#aab4c7", 4);
const EMPTY = s.box([14, 14, 72, 72, 14], "none", "#ffffff80", 4);
const ARROW = s.line("M50 20V78M28 56L50 78L72 56", "#7fe9ff", 10);
const NO_PIECES = { "#": WALL, _: GAP, ".": EMPTY };

const eachCell = (change: (level: LevelText, cell: Cell) => LevelText) => (level: LevelText, stroke: Cell[]) =>
  stroke.reduce((level, cell) => change(level, cell), level);

export const elementOf = ({ piece }: PaletteWord) => piece?.element;

export const isKind = ({ word }: PaletteWord) => /^\d+$/.test(word);

export function pictureOf(theme: Theme, { word, layer, piece, dealt }: PaletteWord, hp = piece?.hp ?? 1): string {
  if (!piece) return s.image(lookUp(NO_PIECES, word) ?? "");
  const { element = "", counters } = piece;
  if (layer === "piece") return piecePicture(theme, { ...shownPiece(theme.game, piece, dealt), hp, size: undefined });
  if (theme.game === "link") return piecePicture(theme, plainPiece(UNDEALT, { cover: { element, hp } }));
  return coatingPicture(theme, { layer, cell: [0, 0], element, hp, counters });
}

function nameOf(entry: PaletteWord): string {
  const { editor, play } = words();
  if (isKind(entry)) return play.kind(Number(entry.word));
  const signs = { "?": editor.dealt, ".": editor.emptyCell, "#": term("wall"), _: term("gap"), "*": term("wild") };
  return lookUp(signs, entry.word) ?? term(elementOf(entry) ?? entry.word);
}

function bury(level: LevelText, stroke: Cell[], name: string): LevelText {
  const [[top, left], [bottom, right]] = endsOf(stroke);
  const cell: Cell = [Math.min(top, bottom), Math.min(left, right)];
  const size: Size = [Math.abs(top - bottom) + 1, Math.abs(left - right) + 1];
  return withPart(
    level,
    ["buried"],
    { cell, size, element: name === "treasure" ? undefined : name },
    blockOf(cell, size),
  );
}

function fence(level: LevelText, stroke: Cell[], word: string): LevelText {
  return crossingsOf(pathOf(stroke)).reduce((level, cells) => {
    const isSameEdge = (other: Cell[]) => cells.every((cell) => isAmong(cell, other));
    return withPart(level, ["edges", shortNameOf(level, word)], cells.join("-"), cells, isSameEdge);
  }, level);
}

function actionOf({ layer, piece }: PaletteWord, word: string): Pick<Brush, "drag" | "apply"> {
  if (layer === "piece") return { apply: eachCell((level, cell) => withPiece(level, cell, word, piece?.size)) };
  if (layer === "buried") return { drag: "ends", apply: (level, stroke) => bury(level, stroke, word) };
  if (layer === "ground" || layer === "cover") {
    return { apply: eachCell((level, cell) => withLayer(level, layer, cell, word)) };
  }
  return { drag: "across", apply: (level, stroke) => fence(level, stroke, word) };
}

function brushOf(theme: Theme, entry: PaletteWord, hits: number | undefined): Brush {
  const hp = entry.takes_hits ? hits : undefined;
  const word = hp === undefined || hp === entry.piece?.hp ? entry.word : `${entry.word}:${hp}`;
  const note = entry.piece?.size?.join("×");
  return { id: entry.word, name: nameOf(entry), picture: pictureOf(theme, entry, hp), note, ...actionOf(entry, word) };
}

function joinByPortal(level: LevelText, stroke: Cell[]): LevelText {
  const [from, to] = endsOf(stroke);
  const sharesEnd = ([start, end]: Cell[]) => sameCell(start, from) || sameCell(end, to);
  return sameCell(from, to) ? level : withPart(level, ["portals"], { from, to }, [from, to], sharesEnd);
}

function layBelt(level: LevelText, stroke: Cell[]): LevelText {
  const cells = pathOf(stroke).filter((cell) => level.isFloor(cell));
  return cells.length > 1 ? withPart(level, ["conveyors"], cells, cells) : level;
}

function fixtureBrushes(): Brush[] {
  const named = (name: string, picture: string) => ({
    id: `fixture ${name}`,
    name: term(name),
    picture: s.image(picture),
  });
  const current = ([direction, word]: [Direction, string]): Brush => ({
    ...named(direction, s.turned(TURNS[direction], ARROW)),
    name: words().editor.current(term(direction)),
    apply: eachCell((level, cell) => withLayer(level, "currents", cell, word)),
  });
  return [
    {
      ...named("exit", s.scaled(2, EXIT, 50, -52)),
      apply: eachCell((level, cell) => withPart(level, ["exits"], cell, [cell])),
    },
    { ...named("portal", portal(0, 28) + portal(0, 72)), drag: "ends", apply: joinByPortal },
    { ...named("conveyor", s.scaled(0.85, BELT)), drag: "ends", apply: layBelt },
    ...CURRENTS.map(current),
  ];
}

function shelfOf(entry: PaletteWord, builtIn: Set<string>): Shelf {
  const element = elementOf(entry);
  if (element === undefined) return !entry.piece || entry.word === "?" ? "cells" : "pieces";
  if (!builtIn.has(element)) return "own";
  return entry.layer === "piece" ? "blockers" : entry.layer === "buried" ? "fixtures" : "layers";
}

/** The brushes that suit a level. Blockers and layers take so many hits, or with `undefined` their usual number. */
export function brushesFor(level: LevelText, hits: number | undefined): Record<Shelf, Brush[]> {
  const theme = draftTheme(level);
  const builtIn = builtInElements(level.game);
  const shelves: Record<Shelf, Brush[]> = { cells: [], own: [], pieces: [], blockers: [], layers: [], fixtures: [] };
  for (const entry of level.board.palette) {
    if (isKind(entry) && Number(entry.word) > MOST_KINDS) continue;
    shelves[shelfOf(entry, builtIn)].push(brushOf(theme, entry, hits));
  }
  shelves.cells.push({
    id: "an eraser",
    name: words().editor.eraser,
    picture: s.image(ERASER),
    apply: eachCell(erased),
  });
  if (level.hasGrid("currents")) shelves.fixtures.unshift(...fixtureBrushes());
  return shelves;
}
