// The elements of a board: its backdrop, a sprite for each piece and layer, and marks on cells.

import type { BoardWindow, Cell, Coating, Direction, Fixture, Hand, Layer, Piece, View } from "gridrules";
import type { Sprite as Posed } from "gridrules/timeline";
import { coatingPicture, makerPicture, piecePicture, type Theme } from "../art";
import { backdrop, fixturesPicture } from "../art/backdrops";
import { Geometry, type Orientation, type Point, sameCell } from "./geometry";

export interface Sprite {
  node: HTMLElement;
  picture: HTMLImageElement;
  cell: Cell;
  piece: Piece;
  /** As it was last drawn. Most pieces rest in most frames, and are then left alone. */
  posed?: Posed;
}

/** What a view says of the next move. No event tells of it. */
export type Prompts = Pick<View, "makers" | "given_move" | "check" | "turn">;

export type Scenery = Prompts &
  Pick<View, "game" | "input" | "grid" | "board" | "pieces" | "layers" | "fixtures" | "hand" | "window">;

type Plane = "backdrop" | "buried" | "ground" | "fixtures" | "under" | "piece" | "cover" | "edge" | "over";

export type Mark =
  | "cursor"
  | "picked"
  | "hinted"
  | "matching"
  | "target"
  | "last"
  | "line"
  | "check"
  | "given"
  | "chained"
  | "waiting"
  | "faulty"
  | "warned";

export const translation = ({ x, y }: Point) => `${x * 100}% ${y * 100}%`;

export const coatKey = ({ layer, cell }: Coating) => `${layer} ${cell}`;

export const isKingOf = (turn: number | undefined, { side, element }: Piece) =>
  side === turn && (element === "king" || element === "general");

function create(className: string, parent?: HTMLElement): HTMLElement {
  const node = Object.assign(document.createElement("div"), { className });
  parent?.append(node);
  return node;
}

function dress(image: HTMLImageElement, src: string, [rows, cols]: readonly number[] = [1, 1]): HTMLImageElement {
  if (image.src !== src) image.src = src;
  Object.assign(image.style, { width: `${(cols ?? 1) * 100}%`, height: `${(rows ?? 1) * 100}%` });
  return image;
}

function picture(src: string, size?: readonly number[]): HTMLImageElement {
  return dress(Object.assign(new Image(), { alt: "", draggable: false }), src, size);
}

export class Stage {
  readonly element = create("board");
  readonly geometry: Geometry;
  readonly sprites = new Map<number, Sprite>();
  readonly coats = new Map<string, { node: HTMLElement; coating: Coating }>();
  /** The layer of each element that has been seen as one, so that a goal can show it. */
  readonly layerOf = new Map<string, Layer | "travelling">();
  readonly planes: Record<Plane, HTMLElement>;
  /** The rows that are shown, where not all are. */
  private window: BoardWindow | undefined;
  falling: { node: HTMLElement; cell: Cell } | undefined;
  private readonly marks = new Map<Mark, HTMLElement[]>();
  private makers: HTMLElement[] = [];
  private picked: Cell | undefined;

  constructor(
    view: Scenery,
    readonly theme: Theme,
    orientation?: Orientation,
  ) {
    this.geometry = new Geometry(view, orientation);
    this.element.style.setProperty("--across", String(this.geometry.width));
    this.element.style.setProperty("--down", String(this.geometry.height));
    this.element.classList.toggle("hex", this.geometry.isHex);
    const plane = (name: string) => create(`plane ${name}`, this.element);
    this.planes = {
      backdrop: plane("backdrop"),
      buried: plane("buried"),
      ground: plane("ground"),
      fixtures: plane("fixtures"),
      under: plane("under"),
      piece: plane("pieces"),
      cover: plane("cover"),
      edge: plane("edges"),
      over: plane("over"),
    };
    this.planes.backdrop.append(picture(backdrop(theme, this.geometry, view.fixtures)));
    this.showFixtures(view.fixtures, theme.gravity);
    this.showWindow(view.window, view.window?.top ?? 0);
    for (const { id, cell, ...piece } of view.pieces) this.add(id, cell, piece);
    for (const coat of view.layers) this.coat(coat);
    this.hold(view.hand);
    this.prompt(view);
  }

  async loaded(): Promise<void> {
    const pictures = [...this.element.querySelectorAll("img")].filter(({ complete }) => !complete);
    await Promise.allSettled(pictures.map((picture) => picture.decode()));
  }

  /** An empty element the size of a cell. */
  spot(className: string, cell: Cell, plane: HTMLElement): HTMLElement {
    const node = create(`spot ${className}`, plane);
    node.style.translate = translation(this.geometry.corner(cell));
    return node;
  }

  showFixtures(fixtures: readonly Fixture[], gravity: Direction | undefined): void {
    this.element.classList.toggle(
      "flowing",
      fixtures.some(({ type }) => type === "current"),
    );
    this.planes.fixtures.replaceChildren(picture(fixturesPicture(this.geometry, fixtures, gravity)));
  }

  /** Shows only the rows of a window, with `top` as the first. The board keeps its size, and is cut to them. */
  showWindow(window: BoardWindow | undefined, top: number): void {
    this.window = window;
    if (!window) return;
    const rowsBelow = this.geometry.rows - top - window.rows;
    this.element.classList.add("windowed");
    this.element.style.setProperty("--rim", String(this.geometry.margin));
    this.element.style.setProperty("--above", String(top * this.geometry.rowHeight));
    this.element.style.setProperty("--below", String(rowsBelow * this.geometry.rowHeight));
  }

  nearestShown([row, col]: Cell): Cell {
    const { top, rows } = this.window ?? { top: 0, rows: this.geometry.rows };
    return [Math.max(top, Math.min(top + rows - 1, row)), col];
  }

  /** Whether a cell is there to be touched. */
  isInPlay(cell: Cell): boolean {
    return !this.geometry.isWall(cell) && sameCell(this.nearestShown(cell), cell);
  }

  /** Marks the groups that would make something, the move that the level asks for, and a king in check. */
  prompt({ makers = [], given_move, check, turn }: Prompts): void {
    for (const node of this.makers) node.remove();
    this.makers = makers.flatMap(({ cells, makes }) =>
      cells.map((cell) => {
        const node = this.spot("maker", cell, this.planes.cover);
        node.append(picture(makerPicture(this.theme, makes)));
        return node;
      }),
    );
    this.mark("given", given_move?.cells ?? []);
    const king = check ? [...this.sprites.values()].find(({ piece }) => isKingOf(turn, piece)) : undefined;
    this.mark("check", [king?.cell]);
  }

  /** Draws a piece as the timeline has it. */
  pose(posed: Posed): void {
    const { id, cell, piece, state, scale } = posed;
    const sprite = this.sprites.get(id) ?? this.add(id, cell, piece);
    const last = sprite.posed;
    if (state === "resting" && last?.state === state && last.cell === cell && last.piece === piece) return;
    if (sprite.piece !== piece) dress(sprite.picture, piecePicture(this.theme, piece), piece.size);
    Object.assign(sprite, { cell, piece, posed });
    sprite.node.dataset.state = state;
    sprite.node.style.translate = translation(this.geometry.cornerAt(posed));
    sprite.picture.style.scale = scale === 1 ? "" : String(scale);
    this.showIfPicked(sprite);
  }

  remove(id: number): void {
    this.sprites.get(id)?.node.remove();
    this.sprites.delete(id);
  }

  spriteAt(cell: Cell): Sprite | undefined {
    return [...this.sprites.values()].find((sprite) => sameCell(sprite.cell, cell));
  }

  coat(coating: Coating): HTMLElement {
    const { layer, cell } = coating;
    const node = this.spot(
      "coat",
      cell,
      this.planes[layer === "right_edge" || layer === "bottom_edge" ? "edge" : layer],
    );
    node.dataset.layer = layer;
    node.append(picture(coatingPicture(this.theme, coating), coating.size));
    this.coats.set(coatKey(coating), { node, coating });
    this.layerOf.set(coating.element, coating.layer);
    return node;
  }

  /** Draws what the player is steering. */
  hold(hand: Hand | undefined): void {
    this.falling?.node.remove();
    this.falling = undefined;
    if (!hand?.falling) return;
    const { cell, pieces } = hand.falling;
    const node = this.spot("falling", cell, this.planes.piece);
    for (const [index, piece] of pieces.entries()) this.portrait(node, piece).style.top = `${index * 100}%`;
    this.falling = { node, cell };
  }

  mark(name: Mark, cells: readonly (Cell | undefined)[]): void {
    for (const node of this.marks.get(name) ?? []) node.remove();
    const plane = name === "last" || name === "picked" || name === "chained" ? this.planes.under : this.planes.over;
    this.marks.set(
      name,
      cells.flatMap((cell) => (cell ? this.spot(`mark ${name}`, cell, plane) : [])),
    );
    if (name !== "picked") return;
    this.picked = cells[0];
    for (const sprite of this.sprites.values()) this.showIfPicked(sprite);
  }

  /** Where a pointer is, in cells. */
  pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = this.element.getBoundingClientRect();
    const size = width / this.geometry.width;
    return { x: (clientX - left) / size, y: (clientY - top) / size };
  }

  private add(id: number, cell: Cell, piece: Piece): Sprite {
    const node = this.spot("piece", cell, this.planes.piece);
    node.dataset.id = String(id);
    const sprite = { node, picture: this.portrait(node, piece), cell, piece };
    this.sprites.set(id, sprite);
    if (piece.cover) this.layerOf.set(piece.cover.element, "travelling");
    return sprite;
  }

  /** A tile or a block hides the mark beneath it, so the piece shows too that it is picked. */
  private showIfPicked({ node, cell }: Sprite): void {
    node.classList.toggle("held", sameCell(cell, this.picked));
  }

  private portrait(node: HTMLElement, piece: Piece): HTMLImageElement {
    return node.appendChild(picture(piecePicture(this.theme, piece), piece.size));
  }
}
