// A level's board as one small picture. Dealt pieces are left blank, so that its shape and its elements stand out.

import type { Cell } from "gridrules";
import { coatingPicture, piecePicture, UNDEALT } from "../art";
import { fixtureMarks } from "../art/fixtures";
import * as s from "../art/svg";
import { Geometry } from "../board/geometry";
import type { LevelText, Size } from "../editor/level";
import { isDrawable } from "../editor/reading";
import { draftTheme, sceneryOf } from "../editor/scenery";

const FLOOR = "#4b3e94";
const TILE = "#efe3c4";
const EDGE_SHIFTS: Record<string, Cell> = { right_edge: [0, 50], bottom_edge: [50, 0] };

const drawn = new WeakMap<LevelText, string>();

function draw(level: LevelText): string {
  const scenery = sceneryOf(level);
  const theme = draftTheme(level);
  const geometry = new Geometry(scenery);
  const isLink = theme.game === "link";
  const cornerOf = (cell: Cell) => {
    const { x, y } = geometry.corner(cell);
    return [Math.round(x * 100), Math.round(y * 100)] as const;
  };
  const pad = (cell: Cell, fill: string) => {
    const [x, y] = cornerOf(cell);
    return geometry.isHex ? s.disc(x + 50, y + 50, 47, fill) : s.box([x + 4, y + 4, 92, 92, 16], fill);
  };
  // Each picture is written once, however many cells show it.
  const pictures = new Map<string, number>();
  const use = (src: string, cell: Cell, [rows, cols]: Size = [1, 1], [down, right]: Cell = [0, 0]) => {
    const image = `href="${src}" width="${cols * 100}" height="${rows * 100}"`;
    if (!pictures.has(image)) pictures.set(image, pictures.size);
    const [x, y] = cornerOf(cell);
    return `<use href="#p${pictures.get(image)}" x="${x + right}" y="${y + down}"/>`;
  };
  const layers = (...names: string[]) =>
    scenery.layers
      .filter(({ layer }) => names.includes(layer))
      .map((coat) => use(coatingPicture(theme, coat), coat.cell, coat.size, EDGE_SHIFTS[coat.layer]));
  const pieces = scenery.pieces.map(({ cell, id: _id, ...piece }) => {
    if (piece.kind !== UNDEALT || piece.element || piece.cover)
      return use(piecePicture(theme, piece), cell, piece.size);
    return isLink ? pad(cell, TILE) : "";
  });
  const floor = geometry.cells().filter((cell) => !geometry.isWall(cell));
  const body = [
    ...(isLink ? level.board.walls.map((cell) => pad(cell, "#5d6b80")) : floor.map((cell) => pad(cell, FLOOR))),
    ...layers("ground"),
    ...layers("buried"),
    fixtureMarks(geometry, scenery.fixtures, theme.gravity),
    ...pieces,
    ...layers("cover", "right_edge", "bottom_edge"),
  ];
  const definitions = [...pictures].map(([image, id]) => `<image id="p${id}" ${image}/>`);
  return s.image(`<defs>${definitions.join("")}</defs>${body.join("")}`, geometry.width * 100, geometry.height * 100);
}

export function thumbnailOf(level: LevelText | undefined): string | undefined {
  if (!level || !isDrawable(level)) return undefined;
  const picture = drawn.get(level) ?? draw(level);
  drawn.set(level, picture);
  return picture;
}
