// The level editor for match-3, blast, chain and link.

import { signal } from "@preact/signals";
import type { HeatMap } from "gridrules";
import { useLayoutEffect } from "preact/hooks";
import { isTakenElsewhere } from "../board/arrows";
import { LevelCards } from "../campaign/LevelCards";
import { MOST_CELLS } from "../engine";
import { words } from "../i18n";
import { brushesFor } from "./brushes";
import { Canvas } from "./Canvas";
import { lastFindings } from "./check";
import { levelId, openEntry, reading, redo, text, undo, write } from "./draft";
import { FileBar } from "./FileBar";
import type { LevelText } from "./level";
import { Palette } from "./Palette";
import { PlaytestPanel } from "./PlaytestPanel";
import { commitBeforeControl, commitPendingField } from "./pending";
import { Playtest } from "./playtest";
import { isDrawable, type Reading } from "./reading";
import { Settings } from "./Settings";
import { syntaxOf } from "./syntax";
import { Verdict } from "./Verdict";

const TABS = ["settings", "playtest", "json"] as const;

// These outlast the page, so that after a trial or a replay the editor is as it was left.
const chosenTab = signal<(typeof TABS)[number]>("settings");
const brushId = signal("jelly");
const hp = signal(0);
const playtest = new Playtest();

levelId.subscribe(() => {
  playtest.clear();
  lastFindings.value = undefined;
});

function shortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isTakenElsewhere(event)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** Why the level cannot be painted, if it cannot. */
function obstacle({ level, text }: Reading): string | undefined {
  const { editor, site } = words();
  if (openEntry.value.listing.isShared) return editor.sharedFile;
  if (!level) return editor.mendText;
  if (!syntaxOf(text)) return editor.oddText;
  return isDrawable(level) ? undefined : site.tooLarge(MOST_CELLS);
}

/** The last playtest's, while it still fits the board. */
function heatFor({ board }: LevelText): HeatMap | undefined {
  const heat = playtest.result.value?.summary.uncleared;
  const fits = heat?.rows.length === board.rows && heat.rows[0]?.length === board.cols;
  return fits && playtest.showsHeat.value ? heat : undefined;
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

  const hindrance = obstacle(reading.value);
  const level = hindrance ? undefined : reading.value.level;
  const tab = level ? chosenTab.value : "json";
  const shelves = level && brushesFor(level, hp.value || undefined);
  const brushes = Object.values(shelves ?? {}).flat();
  const brush = brushes.find(({ id }) => id === brushId.value) ?? brushes.find(({ id }) => id === ".");
  const takesHits = level?.board.palette.some(({ takes_hits }) => takes_hits);
  const heat = level && tab === "playtest" ? heatFor(level) : undefined;
  const type = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }) => {
    chosenTab.value = "json";
    write(currentTarget.value, "typing");
  };
  return (
    <main class="editor" onClickCapture={commitBeforeControl}>
      <FileBar />
      <LevelCards isSmall />
      {shelves && brush && (
        <Palette
          shelves={shelves}
          brush={brush}
          hp={takesHits ? hp : undefined}
          onChoose={({ id }) => (brushId.value = id)}
        />
      )}
      <div class="arena">
        {level && brush ? (
          <Canvas key={levelId.value} level={level} brush={brush} heat={heat} />
        ) : (
          <p class="hindrance">{hindrance}</p>
        )}
      </div>
      <Verdict />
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
        {level && tab === "playtest" && <PlaytestPanel key={levelId.value} playtest={playtest} level={level} />}
        {tab === "json" && (
          <textarea aria-label={editor.json} spellcheck={false} wrap="off" value={text.value} onInput={type} />
        )}
      </section>
    </main>
  );
}
