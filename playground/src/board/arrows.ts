import type { Point } from "./geometry";

export const ARROWS: Record<string, Point & { name: string }> = {
  ArrowLeft: { name: "left", x: -1, y: 0 },
  ArrowRight: { name: "right", x: 1, y: 0 },
  ArrowUp: { name: "up", x: 0, y: -1 },
  ArrowDown: { name: "down", x: 0, y: 1 },
};

/** Whether a key is meant for a field or a dialog, and not for the board. */
export function isTakenElsewhere({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("input, select, textarea, dialog") !== null;
}
