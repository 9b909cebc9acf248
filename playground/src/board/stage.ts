// The elements of a board: its backdrop, a sprite for each piece and layer, and marks on cells.

import type { Cell, Coating, Hand, Layer, Piece, View } from "gridrules";
import { coatingPicture, piecePicture, type Theme } from "../art";
import { backdrop } from "../art/backdrops";
import { Geometry, type Orientation, type Point, sameCell } from "./geometry";

export interface Sprite {
  node: HTMLElement;
  picture: HTMLImageElement;
  cell: Cell;
  piece: Piece;
}

export type Scenery = Pick<View, "game" | "input" | "grid" | "board" | "pieces" | "layers" | "fixtures" | "hand">;

export type Mark = "cursor" | "picked" | "hinted" | "target" | "last" | "line";

export const translation = ({ x, y }: Point) => `${x * 100}% ${y * 100}%`;

function create(className: string, parent?: HTMLElement): HTMLElement {
  const node = Object.assign(document.createElement("div"), { className });
  parent?.append(node);
  return node;
}

function picture(src: string, [rows, cols]: readonly number[] = [1, 1]): HTMLImageElement {
  const image = Object.assign(new Image(), { src, alt: "", draggable: false });
  Object.assign(image.style, { width: `${(cols ?? 1) * 100}%`, height: `${(rows ?? 1) * 100}%` });
  return image;
}

export class Stage {
  readonly element = create("board");
  readonly geometry: Geometry;
  readonly sprites = new Map<number, Sprite>();
  readonly coats = new Map<string, HTMLElement>();
  /** The layer of each element that has been seen as one, so that a goal can show it. */
  readonly layerOf = new Map<string, Layer>();
  readonly planes: Record<"buried" | "ground" | "fixtures" | "under" | "piece" | "cover" | "over", HTMLElement>;
  falling: { node: HTMLElement; cell: Cell } | undefined;
  private readonly marks = new Map<Mark, HTMLElement[]>();

  constructor(
    view: Scenery,
    readonly theme: Theme,
    orientation?: Orientation,
  ) {
    this.geometry = new Geometry(view, orientation);
    this.element.style.setProperty("--across", String(this.geometry.width));
    this.element.style.setProperty("--down", String(this.geometry.height));
    this.element.classList.toggle("hex", this.geometry.isHex);
    const [board, fixtures] = backdrop(theme, this.geometry, view.fixtures);
    const plane = (name: string) => create(`plane ${name}`, this.element);
    plane("backdrop").append(picture(board));
    this.planes = {
      buried: plane("buried"),
      ground: plane("ground"),
      fixtures: plane("fixtures"),
      under: plane("under"),
      piece: plane("pieces"),
      cover: plane("cover"),
      over: plane("over"),
    };
    this.planes.fixtures.append(picture(fixtures));
    for (const { id, cell, ...piece } of view.pieces) this.add(id, cell, piece);
    for (const coat of view.layers) this.coat(coat);
    this.hold(view.hand);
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

  add(id: number, cell: Cell, piece: Piece): Sprite {
    const node = this.spot("piece", cell, this.planes.piece);
    node.dataset.id = String(id);
    const sprite = { node, picture: this.portrait(node, piece), cell, piece };
    this.sprites.set(id, sprite);
    return sprite;
  }

  /** Gives a sprite a new picture. The old one is left for the caller to see off. */
  dress(sprite: Sprite, piece: Piece): HTMLImageElement {
    const old = sprite.picture;
    old.className = "leaving";
    Object.assign(sprite, { piece, picture: this.portrait(sprite.node, piece) });
    return old;
  }

  place(sprite: Sprite, cell: Cell): void {
    sprite.cell = cell;
    sprite.node.style.translate = translation(this.geometry.corner(cell));
  }

  /** Forgets a sprite. Its element is left for the caller to see off. */
  release(id: number): void {
    this.sprites.get(id)?.node.classList.replace("piece", "leaving");
    this.sprites.delete(id);
  }

  spriteAt(cell: Cell): Sprite | undefined {
    return [...this.sprites.values()].find((sprite) => sameCell(sprite.cell, cell));
  }

  /** Sets a layer of a cell. The old element is left for the caller to see off. */
  coat(coat: Coating): { old?: HTMLElement; fresh?: HTMLElement } {
    const key = `${coat.layer} ${coat.cell}`;
    const old = this.coats.get(key);
    old?.classList.replace("coat", "leaving");
    this.coats.delete(key);
    if (coat.hp === 0) return { old };
    const fresh = this.spot("coat", coat.cell, this.planes[coat.layer]);
    fresh.append(picture(coatingPicture(this.theme, coat), coat.size));
    this.coats.set(key, fresh);
    this.layerOf.set(coat.element, coat.layer);
    return { old, fresh };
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
    const plane = name === "last" || name === "picked" ? this.planes.under : this.planes.over;
    this.marks.set(
      name,
      cells.flatMap((cell) => (cell ? this.spot(`mark ${name}`, cell, plane) : [])),
    );
    // A tile or a block hides the mark beneath it, so the piece shows too that it is picked.
    if (name !== "picked") return;
    for (const { node, cell } of this.sprites.values()) node.classList.toggle("held", sameCell(cell, cells[0]));
  }

  /** Where a pointer is, in cells. */
  pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = this.element.getBoundingClientRect();
    const size = width / this.geometry.width;
    return { x: (clientX - left) / size, y: (clientY - top) / size };
  }

  private portrait(node: HTMLElement, piece: Piece): HTMLImageElement {
    return node.appendChild(picture(piecePicture(this.theme, piece), piece.size));
  }
}
