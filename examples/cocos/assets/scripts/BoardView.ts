import { Color, Graphics, Node, Tween, tween, Vec3 } from "cc";
import type { Animator, Cell, GameEvent, Piece, Step, View, Waypoint } from "gridrules/core";

const SECONDS = 0.12;
const COLOURS = ["#ffffff", "#ff5555", "#ffbb33", "#55dd77", "#44aaff", "#bb77ff", "#ff88bb"];

/** A node for each piece, kept right from events alone. Put your own sprites in `dress`. */
export class BoardView implements Animator {
  private readonly nodes = new Map<number, Node>();
  private view: View | undefined;

  constructor(
    private readonly parent: Node,
    private readonly cellSize: number,
    private readonly onDrawn: (view: View) => void,
  ) {}

  draw(view: View): void {
    this.view = view;
    for (const id of Array.from(this.nodes.keys())) this.remove(id);
    for (const piece of view.pieces) this.add(piece.id, piece, piece.cell);
    this.onDrawn(view);
  }

  animate(step: Step): Promise<unknown> {
    const run = (motion: Tween<Node> | undefined) =>
      new Promise<void>((resolve) => {
        if (!motion) return resolve();
        motion.call(() => resolve()).start();
        step.onStop(() => motion.stop());
      });
    return Promise.all(step.events.map((event) => run(this.motionOf(event))));
  }

  /** Makes the pieces on some cells swell twice. */
  pulse(cells: Cell[]): void {
    for (const { id, cell } of this.view?.pieces ?? []) {
      const node = cells.some((other) => `${other}` === `${cell}`) && this.nodes.get(id);
      if (!node) continue;
      const swell = tween(node).to(SECONDS, { scale: new Vec3(1.2, 1.2, 1) });
      swell.to(SECONDS, { scale: Vec3.ONE }).union().repeat(2).start();
    }
  }

  cellAt(point: Vec3): Cell {
    const corner = this.placeOf([0, 0]);
    return [Math.round((corner.y - point.y) / this.cellSize), Math.round((point.x - corner.x) / this.cellSize)];
  }

  private placeOf([row, col]: Cell): Vec3 {
    const [rows, cols] = [this.view?.board.length ?? 0, this.view?.board[0]?.length ?? 0];
    return new Vec3((col - (cols - 1) / 2) * this.cellSize, ((rows - 1) / 2 - row) * this.cellSize, 0);
  }

  private motionOf(event: GameEvent): Tween<Node> | undefined {
    if (event.type === "spawn") this.add(event.id, event.piece, event.cell);
    if (!("id" in event)) return undefined;
    const node = this.nodes.get(event.id);
    if (!node) return undefined;
    if (event.type === "change") return void this.dress(node, event.piece);
    if (event.type !== "remove") return event.path && this.follow(node, event.path);
    const shrink = tween(node).delay((event.order * SECONDS) / 2);
    return shrink.to(SECONDS, { scale: Vec3.ZERO }).call(() => {
      node.active = false;
    });
  }

  private follow(node: Node, path: Waypoint[]): Tween<Node> {
    return path.reduce((motion, { cell, at, jump }, index) => {
      const [seconds, position] = [(at - (path[index - 1]?.at ?? 0)) * SECONDS, this.placeOf(cell)];
      if (index === 0) node.setPosition(position);
      return jump ? motion.delay(seconds).set({ position }) : motion.to(seconds, { position });
    }, tween(node));
  }

  private add(id: number, piece: Piece, cell: Cell): void {
    const node = new Node(`piece ${id}`);
    node.layer = this.parent.layer;
    node.setParent(this.parent);
    node.setPosition(this.placeOf(cell));
    this.dress(node, piece);
    this.nodes.set(id, node);
  }

  private remove(id: number): void {
    Tween.stopAllByTarget(this.nodes.get(id));
    this.nodes.get(id)?.destroy();
    this.nodes.delete(id);
  }

  private dress(node: Node, { kind, special }: Piece): void {
    const pen = node.getComponent(Graphics) ?? node.addComponent(Graphics);
    pen.clear();
    pen.fillColor = new Color(COLOURS[kind] ?? "#888888");
    pen.circle(0, 0, this.cellSize * 0.44);
    pen.fill();
    if (!special) return;
    const [wide, high] = [special === "column" ? 4 : 14, special === "row" ? 4 : 14];
    pen.fillColor = Color.BLACK;
    pen.rect(-wide, -high, 2 * wide, 2 * high);
    pen.fill();
  }
}
