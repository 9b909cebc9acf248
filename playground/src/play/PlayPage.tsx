// A game with all that surrounds it.

import { type Signal, useSignal } from "@preact/signals";
import { GridrulesError, type Level } from "gridrules";
import type { Counters } from "gridrules/timeline";
import { Flag, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { engine, randomSeed } from "../engine";
import { words } from "../i18n";
import { gameWords } from "../site/catalogue";
import { Action, Notice } from "../site/controls";
import { go } from "../site/route";
import { type Opponent, type Place, placeOfDeal, storeGame } from "../storage/games";
import { Slot } from "../storage/slot";
import { Board } from "./Board";
import { ClashCard } from "./ClashCard";
import { Ending } from "./Ending";
import { EventLog } from "./EventLog";
import { HowToPlay, rulesInBrief } from "./HowToPlay";
import { type OpenGame, openGame } from "./open";
import { Scoreboard } from "./Scoreboard";
import type { Sitting } from "./sitting";
import { BotSettings, Toolbar } from "./Toolbar";
import { UnreadableGame } from "./UnreadableGame";

interface Props {
  level: Level;
  /** The level's own place. A deal that `seed` names is kept apart from it. */
  place: Place;
  seed?: string;
  next?: string;
  /** Where to go if the level cannot start. */
  wayBack?: ComponentChildren;
  /** What stands beside the title. */
  children?: ComponentChildren;
}

function Status({ sitting }: { sitting: Sitting }) {
  const isPondering = sitting.thinking.value && sitting.view.turn !== undefined;
  return (
    <p class="status" role="status">
      {(sitting.message.value ?? sitting.news.value)?.(words()) ?? (isPondering && words().play.thinking)}
    </p>
  );
}

interface VeilsProps {
  sitting: Sitting;
  /** Whether the player has put the result card aside. */
  seesBoard: Signal<boolean>;
  next?: string;
  onAgain(): void;
}

function Veils({ sitting, seesBoard, next, onAgain }: VeilsProps) {
  const { play } = words();
  const { outcome } = sitting.table.counters.value;
  if (outcome && seesBoard.value) return null;
  const seeBoard = () => (seesBoard.value = true);
  if (outcome)
    return <Ending sitting={sitting} outcome={outcome} next={next} onAgain={onAgain} onSeeBoard={seeBoard} />;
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

/** Stores a new deal, for the page to open. A level that has no board for this seed says so when it is opened. */
function storeDeal(level: Level, seed: number, place: Place, opponent: Opponent): void {
  try {
    const game = engine.newGame(level, { seed });
    storeGame(Slot.open(place.slotName), place, game.save(), opponent);
    game.close();
  } catch (error) {
    if (!(error instanceof GridrulesError)) throw error;
  }
}

function GamePage({ sitting, keeper, onReopen, ...props }: Props & OpenGame & { onReopen(): void }) {
  const hasStash = useMemo(() => !!sitting.view.hand && sitting.game.moves().includes("stash"), []);
  const seesBoard = useSignal(false);
  // A game that goes on after an undo shows its next result.
  const endLookOnResume = ({ outcome }: Counters) => {
    if (!outcome) seesBoard.value = false;
  };
  useLayoutEffect(() => sitting.table.counters.subscribe(endLookOnResume), []);
  useLayoutEffect(
    () => () => {
      keeper.close();
      sitting.close();
    },
    [],
  );

  function newGame(): void {
    if (keeper.lookForClash()) return;
    keeper.release();
    keeper.slot.remove();
    const seed = randomSeed();
    // An address that names a deal must go on naming the one that is played.
    const namesDeal = props.seed !== undefined;
    const place = namesDeal ? placeOfDeal(props.place, seed) : props.place;
    storeDeal(props.level, seed, place, sitting.opponent);
    if (namesDeal) go(place.address);
    else onReopen();
  }

  function takeOtherTabsGame(): void {
    keeper.release();
    keeper.slot.reload();
    onReopen();
  }

  const clash = keeper.clash.value;
  const stash = () => sitting.acceptsInput && sitting.play("stash");
  const showsStash = hasStash || !!sitting.view.hand?.stash;
  return (
    <main class="play" data-game={sitting.view.game}>
      <div class="heading">
        <h1>{gameWords(sitting.view.game).name}</h1>
        {props.children}
      </div>
      <Scoreboard table={sitting.table} timeLeft={sitting.timeLeft} onStash={showsStash ? stash : undefined} />
      <Board sitting={sitting}>
        {clash ? (
          <ClashCard key={clash} clash={clash} onTakeTheirs={takeOtherTabsGame} onKeepOurs={() => keeper.overrule()} />
        ) : (
          <Veils sitting={sitting} seesBoard={seesBoard} next={props.next} onAgain={newGame} />
        )}
      </Board>
      {seesBoard.value ? (
        <div class="to-result">
          <Action primary icon={Flag} label={words().play.seeResult} onClick={() => (seesBoard.value = false)} />
        </div>
      ) : (
        <Status sitting={sitting} />
      )}
      <HowToPlay sitting={sitting} />
      <div class="side">
        <Toolbar sitting={sitting} onNewGame={newGame} />
        <BotSettings sitting={sitting} />
        <EventLog events={sitting.lastEvents} />
      </div>
    </main>
  );
}

export function PlayPage(props: Props) {
  const { level, place, seed, wayBack } = props;
  const openings = useSignal(0);
  // A game that is deleted because it cannot be opened leaves its opponent to the next.
  const inherited = useRef<Opponent | undefined>(undefined);
  const opening = useMemo(() => openGame(level, placeOfDeal(place, seed), seed, inherited.current), [openings.value]);
  inherited.current = opening.state === "unreadable" ? opening.opponent : undefined;
  const reopen = () => openings.value++;
  if (opening.state === "open") return <GamePage key={openings.value} {...props} {...opening} onReopen={reopen} />;
  const why = opening.why(words());
  if (opening.state === "unreadable") return <UnreadableGame slot={opening.slot} why={why} onDeleted={reopen} />;
  return (
    <Notice title={words().site.cannotStart} wayBack={wayBack}>
      {why}
    </Notice>
  );
}
