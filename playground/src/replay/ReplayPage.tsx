// The page that a shared link opens.

import { useSignal } from "@preact/signals";
import type { View } from "gridrules";
import { Gamepad2, Pause, Play, RefreshCw, RotateCcw, SkipForward, StepBack, StepForward } from "lucide-preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { isTooLarge, MOST_CELLS } from "../engine";
import { Background, messageOf, NoWorker } from "../engine/background";
import { type Phrase, words } from "../i18n";
import { EventLog } from "../play/EventLog";
import { PlayPage } from "../play/PlayPage";
import { causeOf, verdict } from "../play/result";
import { Scoreboard } from "../play/Scoreboard";
import { gameWords } from "../site/catalogue";
import { Action, BackToEditor, Notice } from "../site/controls";
import { Mount } from "../site/Mount";
import { go, route } from "../site/route";
import { GAME_PREFIX, type Place, placeOfDeal } from "../storage/games";
import { type CheckedGame, check } from "./check";
import { BadLink } from "./link";
import { Replay } from "./replay";

const MOST_MESSAGE_LETTERS = 300;

function resultOf(position: Pick<View, "game" | "turn" | "outcome">): string | undefined {
  const { outcome } = position;
  return outcome ? `${verdict(position, outcome, words().replay.won)} · ${causeOf(position, outcome)}` : undefined;
}

function Viewer({ checked, onPlay }: { checked: CheckedGame; onPlay(): void }) {
  const { save } = checked;
  const replay = useMemo(() => new Replay(checked), [checked]);
  useLayoutEffect(() => () => replay.close(), [replay]);
  const text = words().replay;
  const counters = replay.table.counters.value;
  const { game } = counters;
  const result = resultOf(counters);
  const news = replay.news.value?.(words());
  const done = replay.done.value;
  const all = replay.length;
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
        {text.progress(done, all)}
        {result && <span class="result"> · {result}</span>}
        {news && ` · ${news}`}
      </p>
      <div class="side">
        <div class="toolbar">
          {replay.playing.value ? (
            <Action primary icon={Pause} label={words().play.pause} onClick={() => replay.pause()} />
          ) : (
            <Action primary icon={Play} label={text.watch} onClick={() => replay.watch()} />
          )}
          <Action icon={StepBack} label={text.back} disabled={done === 0} onClick={() => replay.seek(done - 1)} />
          <Action icon={StepForward} label={text.step} disabled={done === all} onClick={step} />
          <Action icon={RotateCcw} label={text.restart} onClick={() => replay.seek(0)} />
          <Action icon={SkipForward} label={text.toEnd} onClick={() => replay.seek(all)} />
          <Action icon={Gamepad2} label={text.tryDeal} onClick={onPlay} />
        </div>
        <EventLog events={replay.lastEvents} />
      </div>
      <section class="panel how-to">
        <h2>{resultOf(checked.view) ?? text.unfinished}</h2>
        <p>{text.checked}</p>
      </section>
    </main>
  );
}

function complaint(error: unknown): Phrase {
  if (error instanceof BadLink) return ({ replay }) => replay[error.fault];
  return ({ replay }) => replay.refused(messageOf(error).slice(0, MOST_MESSAGE_LETTERS));
}

function NotChecked() {
  const { replay, site } = words();
  const reload = <Action primary icon={RefreshCw} label={site.reload} onClick={() => location.reload()} />;
  return (
    <Notice title={replay.notChecked} wayBack={reload}>
      {site.noWorker}
    </Notice>
  );
}

interface Props {
  text: string;
  /** Whether the link's level is played, and not watched. */
  isPlaying: boolean;
  seed?: string;
}

export function ReplayPage({ text, isPlaying, seed }: Props) {
  const checked = useSignal<CheckedGame | undefined>(undefined);
  const fault = useSignal<Phrase | undefined>(undefined);
  const lacksWorker = useSignal(false);

  useLayoutEffect(() => {
    const background = new Background();
    check(text, background).then(
      (game) => {
        if (isTooLarge(game.view.board)) fault.value = ({ site }) => site.tooLarge(MOST_CELLS);
        else checked.value = game;
      },
      (error) => {
        if (error instanceof NoWorker) lacksWorker.value = true;
        else fault.value = complaint(error);
      },
    );
    return () => background.stop();
  }, [text]);

  if (lacksWorker.value) return <NotChecked />;
  if (fault.value) return <Notice title={words().replay.cannotOpen}>{fault.value(words())}</Notice>;
  if (!checked.value) return <main class="notice">{words().replay.checking}</main>;
  const { save } = checked.value;
  const place: Place = { slotName: `${GAME_PREFIX}shared/${save.level_hash}`, address: `#/replay/${text}/play` };
  if (!isPlaying) return <Viewer checked={checked.value} onPlay={() => go(placeOfDeal(place, save.seed).address)} />;
  return (
    <PlayPage level={save.level} place={place} seed={seed}>
      <p class="level-name">{save.level.name}</p>
    </PlayPage>
  );
}
