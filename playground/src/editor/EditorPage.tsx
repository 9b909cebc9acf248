// The level editor for match-3 and link.

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { isTakenElsewhere } from "../board/arrows";
import { MOST_CELLS } from "../engine";
import { words } from "../i18n";
import { brushesFor } from "./brushes";
import { Canvas } from "./Canvas";
import { levelId, reading, redo, text, undo, write } from "./draft";
import { FileBar } from "./FileBar";
import { isEditable } from "./files";
import { sizeOf } from "./grids";
import { Palette } from "./Palette";
import { PlaytestPanel } from "./PlaytestPanel";
import { commitPendingField } from "./pending";
import { Playtest } from "./playtest";
import { Settings } from "./Settings";
import type { Fields } from "./text";
import { Verdict } from "./Verdict";

const TABS = ["settings", "playtest", "json"] as const;

// These outlast the page, so that after a trial or a replay the editor is as it was left.
const chosenTab = signal<(typeof TABS)[number]>("settings");
const brushId = signal("jelly");
const hp = signal(1);
const playtest = new Playtest();

levelId.subscribe(() => playtest.clear());

function shortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isTakenElsewhere(event)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** On a touch screen a button need not take the focus from a field. */
function commitBeforeControl({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest("button, select")) commitPendingField();
}

/** Why the level cannot be painted, if it cannot. */
function obstacle(level: Fields | undefined): string | undefined {
  const { editor, site } = words();
  if (!level) return editor.mendText;
  if (!isEditable(level.game)) return editor.otherGame;
  const [rows, cols] = sizeOf(level);
  return rows * cols > MOST_CELLS ? site.tooLarge(MOST_CELLS) : undefined;
}

export function EditorPage() {
  const { editor } = words();
  useLayoutEffect(() => {
    addEventListener("keydown", shortcut);
    addEventListener("pagehide", commitPendingField);
    addEventListener("hashchange", commitPendingField, { capture: true });
    return () => {
      removeEventListener("pagehide", commitPendingField);
      removeEventListener("hashchange", commitPendingField, { capture: true });
      removeEventListener("keydown", shortcut);
      playtest.stop();
    };
  }, []);

  const hindrance = obstacle(reading.value.level);
  const level = hindrance ? undefined : reading.value.level;
  const tab = level ? chosenTab.value : "json";
  const shelves = level ? brushesFor(level, hp.value) : {};
  const brushes = Object.values(shelves).flat();
  const brush = brushes.find(({ id }) => id === brushId.value) ?? brushes.find(({ id }) => id === ".");
  const type = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }) => {
    chosenTab.value = "json";
    write(currentTarget.value, "typing");
  };
  return (
    <main class="editor" onClickCapture={commitBeforeControl}>
      <FileBar />
      {brush && <Palette shelves={shelves} brush={brush} hp={hp} onChoose={({ id }) => (brushId.value = id)} />}
      <div class="arena">
        {level && brush ? (
          <Canvas key={levelId.value} level={level} brush={brush} />
        ) : (
          <p class="hindrance">{hindrance}</p>
        )}
      </div>
      <Verdict key={levelId.value} />
      <section class="panel inspector">
        <div class="tabs">
          {TABS.map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === tab}
              disabled={!level && name !== "json"}
              onClick={() => (chosenTab.value = name)}
            >
              {editor[name]}
            </button>
          ))}
        </div>
        {level && tab === "settings" && <Settings key={levelId.value} level={level} />}
        {level && tab === "playtest" && <PlaytestPanel playtest={playtest} level={level} />}
        {tab === "json" && (
          <textarea aria-label={editor.json} spellcheck={false} wrap="off" value={text.value} onInput={type} />
        )}
      </section>
    </main>
  );
}
