// The buttons of a game.

import { useSignal } from "@preact/signals";
import {
  ArrowDownToLine,
  ArrowLeft,
  ArrowRight,
  Bot,
  Lightbulb,
  Pause,
  Redo2,
  Repeat2,
  Share2,
  Undo2,
} from "lucide-preact";
import { useRef } from "preact/hooks";
import { BOTS, OPPONENTS } from "../engine";
import { term, words } from "../i18n";
import { ShareDialog } from "../replay/ShareDialog";
import { Action, Choice } from "../site/controls";
import type { Opponent } from "../storage/games";
import { NewGameButton } from "./NewGameButton";
import { sideName } from "./notation";
import type { Sitting } from "./sitting";
import { WordButtons } from "./WordButtons";

const STEERING = [
  ["left", ArrowLeft],
  ["cycle", Repeat2],
  ["drop", ArrowDownToLine],
  ["right", ArrowRight],
] as const;

export function Toolbar({ sitting, onNewGame }: { sitting: Sitting; onNewGame(): void }) {
  const { play } = words();
  const isSharing = useSignal(false);
  const { outcome, turn } = sitting.table.counters.value;
  const isAuto = sitting.autoplay.value;
  const isHalted = sitting.halted.value;
  const isStopped = !!outcome || isHalted;
  // An undo gives back no time, so the engine refuses it.
  const isOutOfTime = turn === undefined && outcome?.reason === "timeout";
  const share = () => {
    sitting.setPaused(true);
    isSharing.value = true;
  };
  return (
    <div class="tools">
      {sitting.view.input === "steer" && (
        <div class="toolbar steering">
          {STEERING.map(([move, icon]) => (
            <Action
              key={move}
              icon={icon}
              label={term(move)}
              onClick={() => sitting.acceptsInput && sitting.play(move)}
            />
          ))}
        </div>
      )}
      <div class="toolbar">
        <Action icon={Lightbulb} label={play.hint} disabled={isStopped || isAuto} onClick={() => sitting.hint()} />
        <Action
          icon={Bot}
          label={isAuto ? play.stopBot : play.botPlay}
          pressed={isAuto}
          disabled={isStopped}
          onClick={() => sitting.toggleAutoplay()}
        />
        <Action icon={Undo2} label={play.undo} disabled={isHalted || isOutOfTime} onClick={() => sitting.undo()} />
        {sitting.isRealTime ? (
          <Action
            icon={Pause}
            label={play.pause}
            disabled={isStopped}
            onClick={() => sitting.setPaused(!sitting.paused.value)}
          />
        ) : (
          <Action icon={Redo2} label={play.redo} disabled={isHalted} onClick={() => sitting.redo()} />
        )}
        <NewGameButton sitting={sitting} onNewGame={onNewGame} />
        <Action icon={Share2} label={play.share} onClick={share} />
      </div>
      {turn !== undefined && <WordButtons sitting={sitting} />}
      {isSharing.value && <ShareDialog game={sitting.game} onClose={() => (isSharing.value = false)} />}
    </div>
  );
}

function botName(bot: Opponent["bot"]): string {
  const grade = /^skill-(\d+)$/.exec(bot)?.[1];
  return grade ? words().play.grade(Number(grade)) : term(bot);
}

export function BotSettings({ sitting }: { sitting: Sitting }) {
  const { play } = words();
  const { game, turn } = sitting.view;
  // After a choice with the mouse, the arrow keys should play and not choose again.
  const byPointer = useRef(false);
  const playerName = (botSide: number) => (botSide ? term(sideName(game, 3 - botSide)) : play.bothSides);
  return (
    <div
      class="fields"
      onPointerDownCapture={() => (byPointer.current = true)}
      onKeyDownCapture={() => (byPointer.current = false)}
      onChangeCapture={() => byPointer.current && sitting.table.element.focus({ preventScroll: true })}
    >
      {turn !== undefined && (
        <Choice
          label={play.youPlay}
          value={sitting.botSide.value}
          options={[2, 1, 0]}
          name={playerName}
          onChange={(side) => sitting.seatBot(side)}
        />
      )}
      <Choice
        label={play.bot}
        value={sitting.bot.value}
        options={turn === undefined ? BOTS : OPPONENTS}
        name={botName}
        onChange={(bot) => sitting.chooseBot(bot)}
      />
    </div>
  );
}
