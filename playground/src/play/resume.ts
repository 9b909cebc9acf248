// Each game keeps the level that was left unfinished, so that a reload loses nothing.

import type { Game } from "gridrules";
import { engine } from "../engine";
import { recall, remember } from "../site/storage";
import type { Sitting } from "./sitting";

export function keep(variant: string, { game, view, botSide, bot }: Sitting): void {
  if (view.moves === 0 && recalled(view.game)?.variant !== variant) return;
  const kept = { variant, save: game.save(), botSide: botSide.peek(), bot: bot.peek() };
  remember(`game.${view.game}`, view.outcome || view.moves === 0 ? undefined : JSON.stringify(kept));
}

function recalled(game: string) {
  try {
    return JSON.parse(recall(`game.${game}`) ?? "null");
  } catch {
    return undefined;
  }
}

export function resume(game: string, variant: string, seat: (game: Game) => Sitting): Sitting | undefined {
  const kept = recalled(game);
  if (kept?.variant !== variant) return undefined;
  try {
    const sitting = seat(engine.loadGame(kept.save));
    sitting.bot.value = kept.bot;
    sitting.seatBot(kept.botSide);
    return sitting;
  } catch {
    // A save that no longer loads is only a game that starts afresh.
    return undefined;
  }
}
