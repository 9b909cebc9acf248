// A game with all that surrounds it.

import { useSignal } from "@preact/signals";
import type { Game, Level } from "gridrules";
import { Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { engine, isTooLarge, MOST_CELLS, randomSeed } from "../engine";
import { messageOf } from "../engine/background";
import { words } from "../i18n";
import { gameWords } from "../site/catalogue";
import { Action, Notice } from "../site/controls";
import { Board } from "./Board";
import { Ending } from "./Ending";
import { EventLog } from "./EventLog";
import { HowToPlay, rulesInBrief } from "./HowToPlay";
import { keep, resume } from "./resume";
import { Scoreboard } from "./Scoreboard";
import { Sitting } from "./sitting";
import { BotSettings, Toolbar } from "./Toolbar";

interface Props {
  level: Level;
  seed?: number | string;
  /** The name under which an unfinished game is kept. */
  keepAs?: string;
  next?: string;
  /** Where to go if the level cannot start. */
  wayBack?: ComponentChildren;
  /** What stands beside the title. */
  children?: ComponentChildren;
}

function open({ level, seed, keepAs }: Props, isFirst: boolean): Sitting | Error {
  const seat = (game: Game) => new Sitting(game, level);
  try {
    const resumed = isFirst && keepAs && seed === undefined && resume(level.game, keepAs, seat);
    if (resumed) return resumed;
    const game = engine.newGame(level, { seed: (isFirst ? seed : undefined) ?? randomSeed() });
    if (!isTooLarge(game.view().board)) return seat(game);
    game.close();
    return new Error(words().site.tooLarge(MOST_CELLS));
  } catch (error) {
    return new Error(messageOf(error));
  }
}

function Status({ sitting }: { sitting: Sitting }) {
  const isPondering = sitting.thinking.value && sitting.view.turn !== undefined;
  return (
    <p class="status" role="status">
      {sitting.message.value?.(words()) ?? (isPondering && words().play.thinking)}
    </p>
  );
}

function Veils({ sitting, next, onAgain }: { sitting: Sitting; next?: string; onAgain(): void }) {
  const { play } = words();
  const { outcome } = sitting.table.counters.value;
  if (outcome) return <Ending sitting={sitting} outcome={outcome} next={next} onAgain={onAgain} />;
  if (!sitting.paused.value) return null;
  const isFresh = sitting.view.elapsed_ms === 0 && sitting.timeLeft.peek() === sitting.view.time_left_ms;
  return (
    <div class="veil">
      <div class="card">
        <h2>{isFresh ? play.ready : play.paused}</h2>
        <p>{rulesInBrief(sitting)}</p>
        <Action
          primary
          icon={Play}
          label={isFresh ? play.start : play.resume}
          onClick={() => sitting.setPaused(false)}
        />
      </div>
    </div>
  );
}

export function PlayPage(props: Props) {
  const deals = useSignal(0);
  const sitting = useMemo(() => open(props, deals.value === 0), [deals.value]);
  const hasStash = useMemo(() => {
    return sitting instanceof Sitting && !!sitting.view.hand && sitting.game.moves().includes("stash");
  }, [sitting]);

  useLayoutEffect(() => {
    if (!(sitting instanceof Sitting)) return undefined;
    const save = () => props.keepAs && keep(props.keepAs, sitting);
    document.addEventListener("visibilitychange", save);
    return () => {
      document.removeEventListener("visibilitychange", save);
      save();
      sitting.close();
    };
  }, [sitting]);

  if (!(sitting instanceof Sitting))
    return (
      <Notice title={words().site.cannotStart} wayBack={props.wayBack}>
        {sitting.message}
      </Notice>
    );
  const deal = () => deals.value++;
  const stash = () => sitting.acceptsInput && sitting.play("stash");
  const showsStash = hasStash || !!sitting.view.hand?.stash;
  return (
    <main class="play" data-game={sitting.view.game}>
      <div class="heading">
        <h1>{gameWords(sitting.view.game).name}</h1>
        {props.children}
      </div>
      <Scoreboard table={sitting.table} timeLeft={sitting.timeLeft} onStash={showsStash ? stash : undefined} />
      <Board key={deals.value} sitting={sitting}>
        <Veils sitting={sitting} next={props.next} onAgain={deal} />
      </Board>
      <Status sitting={sitting} />
      <HowToPlay sitting={sitting} />
      <div class="side">
        <Toolbar sitting={sitting} onNewGame={deal} />
        <BotSettings sitting={sitting} />
        <EventLog events={sitting.lastEvents} />
      </div>
    </main>
  );
}
