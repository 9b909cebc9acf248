// A whole match-3 game with no rule in it. Drag a piece onto its neighbour.

import {
  type Cell,
  GridrulesError,
  load,
  type Piece,
  type Step,
  StepPlayer,
  type View,
  type Waypoint,
} from "gridrules";

const SIZE = 64;
const COLOURS = ["#fff", "#f55", "#fb3", "#5d7", "#4af", "#b7f"];
const MARKS: Record<string, string> = { row: "↔", column: "↕", blast: "✚", armed: "✚", rainbow: "★" };

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
const status = document.querySelector("p") as HTMLElement;
const sprites = new Map<number, { piece: Piece; cell: Cell; scale: number }>();

function paint() {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { font: "bold 24px system-ui", textAlign: "center", textBaseline: "middle" });
  for (const { piece, cell, scale } of sprites.values()) {
    const [x, y, corners] = [(cell[1] + 0.5) * SIZE, (cell[0] + 0.5) * SIZE, [40, 3, 4, 5, 6, 40][piece.kind] ?? 8];
    pen.beginPath();
    for (let corner = 0; corner < corners; corner++) {
      const angle = (corner / corners) * 2 * Math.PI;
      pen.lineTo(x + Math.sin(angle) * scale * 28, y - Math.cos(angle) * scale * 28);
    }
    pen.fillStyle = COLOURS[piece.kind] ?? "#888";
    pen.fill();
    pen.fillStyle = "#112";
    pen.fillText(MARKS[piece.special ?? ""] ?? "", x, y);
  }
}

function draw(view: View) {
  sprites.clear();
  for (const piece of view.pieces) sprites.set(piece.id, { piece, cell: piece.cell, scale: 1 });
  status.textContent = `${view.score} points, ${view.outcome ? "game over" : `${view.moves_left} moves left`}`;
  paint();
}

/** Where a path is after so many sub-steps. */
function along(path: Waypoint[], at: number): Cell {
  const to = path.find((point) => point.at > at) ?? (path.at(-1) as Waypoint);
  const from = path[path.indexOf(to) - 1] ?? to;
  const part = from === to ? 1 : Math.min(1, (at - from.at) / (to.at - from.at));
  return [from.cell[0] + (to.cell[0] - from.cell[0]) * part, from.cell[1] + (to.cell[1] - from.cell[1]) * part];
}

async function animate(step: Step) {
  const paths = step.events.flatMap((event) => (event.type === "move" || event.type === "spawn" ? event.path : []));
  const length = Math.max(1, ...paths.map((point) => point?.at ?? 0));
  for (let start = performance.now(), part = 0; part < 1 && !step.stopped; await new Promise(requestAnimationFrame)) {
    part = Math.min(1, (performance.now() - start) / (110 + 50 * length));
    for (const event of step.events) {
      if (event.type === "spawn") sprites.set(event.id, { piece: event.piece, cell: event.cell, scale: 1 });
      const sprite = "id" in event && sprites.get(event.id);
      if (!sprite) continue;
      if (event.type === "change") sprite.piece = event.piece;
      else if (event.type === "remove") sprite.scale = 1 - part;
      else if (event.path) sprite.cell = along(event.path, part * length);
    }
    paint();
  }
  for (const event of step.events) if (event.type === "remove" && !step.stopped) sprites.delete(event.id);
}

function cellAt({ offsetX, offsetY }: PointerEvent): Cell {
  const size = (SIZE * canvas.clientWidth) / canvas.width;
  return [Math.floor(offsetY / size), Math.floor(offsetX / size)];
}

const engine = await load();
const seed = new URLSearchParams(location.search).get("seed") ?? Date.now();
const game = engine.newGame({ game: "match3", rows: 8, cols: 8, kinds: 5, end: { moves: 20 } }, { seed });
const player = new StepPlayer({ animate, draw });
let held: Cell | undefined;

canvas.onpointerdown = (pointer) => {
  player.skip();
  held = cellAt(pointer);
};
window.onpointerup = () => {
  held = undefined;
};
canvas.onpointermove = (pointer) => {
  const [from, to] = [held, cellAt(pointer)];
  if (!from || `${from}` === `${to}`) return;
  held = undefined;
  try {
    player.play(game.play(`${from}-${to}`));
  } catch (refusal) {
    if (!(refusal instanceof GridrulesError)) throw refusal;
    canvas.animate({ translate: ["-4px", "4px", "0"] }, 150);
  }
};
draw(game.view());
