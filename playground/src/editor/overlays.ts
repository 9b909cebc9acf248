// What the editor lays over a board: the numbers of its rows and columns, and the heat map.

import type { Cell, HeatMap } from "gridrules";
import type { Stage } from "../board/stage";

/** On a larger board the numbers would touch, so only every second is written. */
const MOST_NUMBERED = 20;

function labelled(stage: Stage, className: string, cell: Cell, text: number): HTMLElement {
  const spot = stage.spot(className, cell, stage.planes.over);
  spot.append(Object.assign(document.createElement("span"), { textContent: text }));
  return spot;
}

/** From 0, as the engine's messages count. */
export function numberCells(stage: Stage): void {
  const { rows, cols, margin } = stage.geometry;
  const step = Math.max(rows, cols) > MOST_NUMBERED ? 2 : 1;
  stage.element.style.setProperty("--rim", String(margin));
  for (let col = 0; col < cols; col += step) labelled(stage, "number col", [0, col], col);
  for (let row = 0; row < rows; row += step) {
    const indent = stage.geometry.corner([row, 0]).x - margin;
    labelled(stage, "number row", [row, 0], row).style.setProperty("--indent", String(indent));
  }
}

/** Returns what takes it off again. */
export function showHeat(stage: Stage, { rows }: HeatMap): () => void {
  const spots = stage.geometry.cells().flatMap((cell) => {
    const share = rows[cell[0]]?.[cell[1]] ?? 0;
    const percent = Math.round(share * 100);
    if (percent === 0) return [];
    const spot = labelled(stage, "heat", cell, percent);
    spot.style.setProperty("--share", String(share));
    return spot;
  });
  return () => {
    for (const spot of spots) spot.remove();
  };
}
