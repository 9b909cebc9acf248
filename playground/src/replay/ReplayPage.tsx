// The page that a shared link opens.

import { useSignal } from "@preact/signals";
import type { Save } from "gridrules";
import { Gamepad2, Pause, Play, RotateCcw, SkipForward, StepForward } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { isTooLarge, MOST_CELLS } from "../engine";
import { Background, messageOf } from "../engine/background";
import { type Phrase, words } from "../i18n";
import { endingName } from "../play/Ending";
import { EventLog } from "../play/EventLog";
import { PlayPage } from "../play/PlayPage";
import { Scoreboard } from "../play/Scoreboard";
import { gameWords } from "../site/catalogue";
import { Action, BackToEditor, Notice } from "../site/controls";
import { Mount } from "../site/Mount";
import { route } from "../site/route";
import { BadLink } from "./link";
import { check, Replay } from "./replay";

const MOST_MESSAGE_LETTERS = 300;

function Viewer({ save, onPlay }: { save: Save; onPlay(): void }) {
  const replay = useMemo(() => new Replay(save), [save]);
  useLayoutEffect(() => () => replay.close(), [replay]);
  const text = words().replay;
  const { game, outcome } = replay.table.counters.value;
  const [done, all] = [replay.done.value, replay.deeds.length];
  const step = () => {
    replay.pause();
    replay.step();
  };
  return (
    <main class="play" data-game={game}>
      <div class="heading">
        <h1>{text.title}</h1>
        {route.value.query.get("from") === "editor" ? (
          <BackToEditor />
        ) : (
          <p class="level-name">{save.level.name ?? gameWords(game).name}</p>
        )}
      </div>
      <Scoreboard table={replay.table} timeLeft={replay.timeLeft} />
      <div class="arena" data-game={game} aria-busy={replay.table.busy.value}>
        <Mount element={replay.table.element} />
      </div>
      <p class="status" role="status">
        {[text.progress(done, all), outcome && endingName(outcome.reason)].filter(Boolean).join(" · ")}
      </p>
      <div class="side">
        <div class="toolbar">
          {replay.playing.value ? (
            <Action primary icon={Pause} label={words().play.pause} onClick={() => replay.pause()} />
          ) : (
            <Action primary icon={Play} label={text.watch} onClick={() => replay.watch()} />
          )}
          <Action icon={StepForward} label={text.step} disabled={done === all} onClick={step} />
          <Action icon={RotateCcw} label={text.restart} onClick={() => replay.restart()} />
          <Action icon={SkipForward} label={text.toEnd} onClick={() => replay.finish()} />
          <Action icon={Gamepad2} label={text.tryDeal} onClick={onPlay} />
        </div>
        <EventLog events={replay.lastEvents} />
      </div>
      <section class="panel how-to">
        <p>{text.checked}</p>
      </section>
    </main>
  );
}

function complaint(error: unknown): Phrase {
  if (error instanceof BadLink) return ({ replay }) => replay[error.fault];
  return ({ replay }) => replay.refused(messageOf(error).slice(0, MOST_MESSAGE_LETTERS));
}

export function ReplayPage({ text }: { text: string }) {
  const save = useSignal<Save | undefined>(undefined);
  const fault = useSignal<Phrase | undefined>(undefined);
  const isPlaying = useSignal(false);

  useLayoutEffect(() => {
    const background = new Background();
    check(text, background).then(
      (checked) => {
        if (isTooLarge(checked.view.board)) fault.value = ({ site }) => site.tooLarge(MOST_CELLS);
        else save.value = checked.save;
      },
      (error) => (fault.value = complaint(error)),
    );
    return () => background.stop();
  }, [text]);

  if (fault.value) return <Notice title={words().replay.cannotOpen}>{fault.value(words())}</Notice>;
  if (!save.value) return <main class="notice">{words().replay.checking}</main>;
  if (!isPlaying.value) return <Viewer save={save.value} onPlay={() => (isPlaying.value = true)} />;
  return (
    <PlayPage level={save.value.level} seed={save.value.seed}>
      <p class="level-name">{save.value.level.name}</p>
    </PlayPage>
  );
}
