// Flourishes, which change nothing on the board.

import type { Cell } from "gridrules";
import type { Motion } from "./motion";
import { type Stage, translation } from "./stage";

const SVG = "http://www.w3.org/2000/svg";
/** A cascade on a large board would otherwise make thousands of elements. */
const MOST_EFFECTS = 160;
const SPARKS = 5;

export class Effects {
  constructor(
    private readonly stage: Stage,
    private readonly motion: Motion,
  ) {}

  sparks(cell: Cell, colour: string, delay: number): void {
    const start = Math.random() * Math.PI;
    for (let index = 0; index < SPARKS; index++) {
      const angle = start + (index * 2 * Math.PI) / SPARKS;
      const flight = `translate(${Math.cos(angle) * 85}%, ${Math.sin(angle) * 85}%) rotate(160deg) scale(0.2)`;
      const frames = [
        { opacity: 0, transform: "none" },
        { opacity: 1, offset: 0.1 },
        { opacity: 0.7, transform: flight },
      ];
      this.show("spark", cell, frames, 480, delay)?.style.setProperty("color", colour);
    }
  }

  /** Lights the cells that a blast reaches, the nearest first. */
  blast(from: Cell, cells: readonly Cell[], delay: number): void {
    const wave = [
      { opacity: 0, transform: "scale(0.3)" },
      { opacity: 1, offset: 0.15 },
      { opacity: 0, transform: "scale(3.2)" },
    ];
    this.show("shock", from, wave, 420, delay);
    for (const cell of cells) {
      const distance = Math.hypot(cell[0] - from[0], cell[1] - from[1]);
      this.show(
        "flash",
        cell,
        [{ opacity: 0 }, { opacity: 0.9, offset: 0.2 }, { opacity: 0 }],
        340,
        delay + distance * 16,
      );
    }
  }

  points(cell: Cell, points: number): void {
    const rise = [
      { opacity: 0, transform: "scale(0.5)" },
      { opacity: 1, transform: "translateY(-20%)", offset: 0.2 },
      { opacity: 1, offset: 0.7 },
      { opacity: 0, transform: "translateY(-80%)" },
    ];
    const text = Object.assign(document.createElement("span"), { textContent: `+${points}` });
    this.show("points", cell, rise, 900, 60)?.append(text);
  }

  link(path: readonly Cell[]): void {
    const { geometry, planes } = this.stage;
    // The ring outside the board is narrower on the screen than a cell.
    const inside = (value: number, size: number) => Math.max(0.22, Math.min(size - 0.22, value));
    const corners = path.map((cell) => geometry.centre(cell));
    const svg = planes.over.appendChild(document.createElementNS(SVG, "svg"));
    svg.setAttribute("class", "link-path");
    svg.setAttribute("viewBox", `0 0 ${geometry.width} ${geometry.height}`);
    const line = svg.appendChild(document.createElementNS(SVG, "polyline"));
    line.setAttribute(
      "points",
      corners.map(({ x, y }) => [inside(x, geometry.width), inside(y, geometry.height)]).join(" "),
    );
    line.setAttribute("pathLength", "1");
    this.motion.run(line, [{ strokeDashoffset: 1 }, { strokeDashoffset: 0 }], { duration: 140, lingers: true });
    this.motion.last(svg, [{ opacity: 1 }, { opacity: 1, offset: 0.7 }, { opacity: 0 }], {
      duration: 600,
      lingers: true,
      still: true,
    });
  }

  /** Shows a refused swap: there and back. */
  bounce(a: Cell, b: Cell): void {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ] as const) {
      const node = this.stage.spriteAt(from)?.node;
      const there = { translate: translation(this.stage.geometry.corner(to)), offset: 0.5 };
      if (node) this.motion.run(node, [there], { duration: 340, easing: "ease-in-out", lingers: true });
    }
  }

  shake(cell: Cell): void {
    const picture = this.stage.spriteAt(cell)?.picture;
    const frames = [0, -12, 10, -6, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
    if (picture) this.motion.run(picture, frames, { duration: 280, lingers: true });
  }

  private show(name: string, cell: Cell, frames: Keyframe[], duration: number, delay: number): HTMLElement | undefined {
    const { over } = this.stage.planes;
    if (over.childElementCount > MOST_EFFECTS) return undefined;
    const node = this.stage.spot(name, cell, over);
    this.motion.last(node, frames, { duration, delay, lingers: true });
    return node;
  }
}
