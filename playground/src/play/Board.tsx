// Puts a table on the page, and for a sitting listens to the player.

import { effect, useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { piecePicture, plainPiece } from "../art";
import { uprightPhone } from "../board/table";
import { language, type Phrase, term, words } from "../i18n";
import { Action } from "../site/controls";
import { Mount } from "../site/Mount";
import { useGuardedCard } from "../site/tap-guard";
import { Chooser } from "./chooser";
import { listenToKeys } from "./keyboard";
import { PROMOTIONS } from "./notation";
import { listenToPointer } from "./pointer";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  /** Off where the arrow keys should scroll the page. */
  keys?: boolean;
  children?: ComponentChildren;
}

function Promotion({ sitting, moves, onCancel }: { sitting: Sitting; moves: string[]; onCancel(): void }) {
  const choices = Object.entries(PROMOTIONS).flatMap(([letter, element]) => {
    const move = moves.find((move) => move.endsWith(letter));
    return move ? { move, element } : [];
  });
  // The card's guard would swallow quick taps on Cancel. The press that opened it ends on the board, and not here.
  const cancelBesideChoices = ({ target }: PointerEvent) => {
    if (target instanceof Element && !target.closest(".choices")) onCancel();
  };
  return (
    <div class="veil promotion" onPointerUp={cancelBesideChoices}>
      <div class={useGuardedCard()}>
        <h2>{words().play.promote}</h2>
        <div class="choices">
          {choices.map(({ move, element }, index) => (
            <button
              key={move}
              type="button"
              onClick={() => sitting.play(move)}
              ref={(node) => void (index || node?.focus())}
            >
              <img
                alt={term(element)}
                src={piecePicture(sitting.table.stage.theme, plainPiece(1, { element, side: sitting.view.turn }))}
              />
            </button>
          ))}
        </div>
        <Action icon={X} label={words().site.cancel} onClick={onCancel} />
      </div>
    </div>
  );
}

export function Board({ sitting, keys = true, children }: Props) {
  const chooser = useMemo(() => new Chooser(sitting), [sitting]);
  const spoken = useSignal<Phrase | undefined>(undefined);
  const { element, busy } = sitting.table;
  const promotions = sitting.halted.value ? [] : chooser.promotions.value;

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    listenToPointer(sitting, chooser, signal);
    if (keys) {
      listenToKeys(sitting, chooser, (phrase) => (spoken.value = phrase), signal);
      Object.assign(element, { tabIndex: 0, role: "application" });
    }
    uprightPhone.addEventListener("change", () => sitting.redraw(), { signal });
    signal.addEventListener(
      "abort",
      sitting.changes.subscribe(() => chooser.reset()),
    );
    const relabel = () => {
      element.ariaLabel = words().play.board;
      if (sitting.table.stage.theme.latin !== (language.value === "en")) queueMicrotask(() => sitting.redraw());
    };
    signal.addEventListener("abort", effect(relabel));
    return () => listening.abort();
  }, [sitting]);

  return (
    <div
      class="arena"
      data-game={sitting.view.game}
      data-input={sitting.view.input}
      aria-busy={busy.value || sitting.thinking.value}
    >
      <Mount element={element} />
      {promotions.length > 0 && <Promotion sitting={sitting} moves={promotions} onCancel={() => chooser.reset()} />}
      {children}
      <p class="unseen" aria-live="polite">
        {spoken.value?.(words())}
      </p>
    </div>
  );
}
