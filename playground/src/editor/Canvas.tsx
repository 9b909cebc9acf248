// The board that is painted on, by pointer or by keys.

import type { Cell, HeatMap } from "gridrules";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ARROWS } from "../board/arrows";
import { type Point, sameCell } from "../board/geometry";
import { Stage } from "../board/stage";
import { words } from "../i18n";
import { Mount } from "../site/Mount";
import type { Brush } from "./brushes";
import { cellsAtFault, cellsWarnedOf } from "./check";
import { reading, text, write } from "./draft";
import { isAmong, type LevelText } from "./level";
import { numberCells, showHeat } from "./overlays";
import { commitPendingField } from "./pending";
import { draftTheme, sceneryOf } from "./scenery";

interface Stroke {
  before: LevelText;
  /** The level as the stroke has left it so far. */
  after: LevelText;
  /** Those that the pointer has passed, each as often as it came there. */
  cells: Cell[];
  /** Where the pointer last was. */
  point?: Point;
}

/** A fast pointer skips cells, so the way from its last place is walked in steps of this many cells. */
const STRIDE = 0.4;

/** The whole board is shown, with the rows that are not yet in play shaded. */
function stageOf(level: LevelText): Stage {
  const stage = new Stage(sceneryOf(level), draftTheme(level));
  const { geometry } = stage;
  const { top, rows } = level.board.window ?? { top: 0, rows: geometry.rows };
  const waits = (cell: Cell) => (cell[0] < top || cell[0] >= top + rows) && !geometry.isWall(cell);
  stage.mark("waiting", geometry.cells().filter(waits));
  numberCells(stage);
  return stage;
}

/** The old stage stays until the new one's board has loaded, or every painted wall would flash. */
function useStage(level: LevelText): Stage {
  const latest = useMemo(() => stageOf(level), [level]);
  const [shown, show] = useState(latest);
  useLayoutEffect(() => {
    let isWanted = true;
    latest.loaded().then(() => isWanted && show(latest));
    return () => {
      isWanted = false;
    };
  }, [latest]);
  return shown;
}

interface Props {
  level: LevelText;
  brush: Brush;
  heat?: HeatMap;
}

export function Canvas({ level, brush, heat }: Props) {
  const stage = useStage(level);
  const stroke = useRef<Stroke | undefined>(undefined);
  const cursor = useRef<Cell | undefined>(undefined);
  const { geometry } = stage;
  const [atFault, warnedOf] = [cellsAtFault.value, cellsWarnedOf.value];
  useLayoutEffect(() => stage.mark("cursor", [cursor.current]), [stage]);
  useLayoutEffect(() => heat && showHeat(stage, heat), [stage, heat]);
  useLayoutEffect(() => {
    const among = (cells: Cell[]) => geometry.cells().filter((cell) => isAmong(cell, cells));
    stage.mark("warned", among(warnedOf));
    stage.mark("faulty", among([...atFault, ...level.board.unreadable]));
  }, [stage, atFault, warnedOf]);

  function extend(cell: Cell | undefined): void {
    const current = stroke.current;
    if (!cell || !current || sameCell(current.cells.at(-1), cell)) return;
    // Going on from `before` would take back an undo, or another tab's change.
    if (text.value !== current.after.text) return;
    const isNew = !isAmong(cell, current.cells);
    current.cells.push(cell);
    if (brush.drag) current.after = brush.apply(current.before, current.cells);
    else if (isNew) current.after = brush.apply(current.after, [cell]);
    write(current.after.text, current);
  }

  /** There is no stroke if a size that was just typed is about to move the cells. */
  function begin(): Stroke | undefined {
    commitPendingField();
    const before = reading.value.level;
    if (before?.board.rows !== geometry.rows || before.board.cols !== geometry.cols) return undefined;
    return { before, after: before, cells: [] };
  }

  function drag(event: PointerEvent): void {
    if (!stroke.current) return;
    const to = stage.pointOf(event);
    const from = stroke.current.point ?? to;
    stroke.current.point = to;
    const steps = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE));
    for (let step = 1; step <= steps; step++) {
      extend(
        geometry.cellAt({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }),
      );
    }
  }

  function press(event: PointerEvent & { currentTarget: HTMLElement }): void {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    cursor.current = undefined;
    stroke.current = begin();
    drag(event);
  }

  function key(event: KeyboardEvent): void {
    const direction = ARROWS[event.key];
    if (!direction && event.key !== " ") return;
    event.preventDefault();
    const from = cursor.current ?? [0, 0];
    cursor.current = direction ? geometry.step(from, direction) : from;
    stage.mark("cursor", [cursor.current]);
    if (!direction) stroke.current ??= begin();
    extend(cursor.current);
  }

  const lift = () => (stroke.current = undefined);
  return (
    <div
      class={heat ? "board-frame canvas heated" : "board-frame canvas"}
      style={{ "--ratio": geometry.width / geometry.height }}
      role="application"
      aria-label={words().editor.canvas}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys
      tabIndex={0}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={lift}
      onPointerCancel={lift}
      onBlur={lift}
      onKeyDown={key}
      onKeyUp={({ key }) => key === " " && lift()}
    >
      <Mount element={stage.element} />
    </div>
  );
}
