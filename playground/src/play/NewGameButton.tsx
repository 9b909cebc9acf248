import { useSignal } from "@preact/signals";
import { RefreshCw } from "lucide-preact";
import { words } from "../i18n";
import { ConfirmDialog } from "../site/Confirm";
import { Action } from "../site/controls";
import { isUnfinished } from "../storage/games";
import type { Sitting } from "./sitting";

/** Asks first where it would discard an unfinished game. */
export function NewGameButton({ sitting, onNewGame }: { sitting: Sitting; onNewGame(): void }) {
  const { play } = words();
  const isAsking = useSignal(false);

  function press(): void {
    if (isUnfinished(sitting.game.save())) {
      sitting.setPaused(true);
      isAsking.value = true;
    } else {
      onNewGame();
    }
  }

  return (
    <>
      <Action icon={RefreshCw} label={play.newGame} disabled={sitting.halted.value} onClick={press} />
      {isAsking.value && (
        <ConfirmDialog
          icon={RefreshCw}
          label={play.newGame}
          question={play.askNewGame}
          answer={play.confirmNewGame}
          onConfirm={onNewGame}
          onClose={() => (isAsking.value = false)}
        />
      )}
    </>
  );
}
