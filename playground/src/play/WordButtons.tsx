// Offering, answering, claiming and resigning. The side to move speaks, so they wait for a person's turn.

import { useSignal } from "@preact/signals";
import { Check, Flag, Gavel, Handshake, X } from "lucide-preact";
import { term, words } from "../i18n";
import { ConfirmDialog } from "../site/Confirm";
import { Action } from "../site/controls";
import { sideName } from "./notation";
import type { Sitting } from "./sitting";

export function WordButtons({ sitting }: { sitting: Sitting }) {
  const { draws } = words();
  const isAsking = useSignal(false);
  const view = sitting.view;
  const allRights = sitting.rights.value;
  const isStopped = !allRights || sitting.paused.value || sitting.halted.value;
  const isOwnTurn = !isStopped && !sitting.autoplay.value && view.turn !== sitting.botSide.value;
  const rights = isOwnTurn ? allRights : undefined;
  const say = (word: string) => () => sitting.acceptsInput && sitting.play(word);
  return (
    <div class="words">
      {rights?.mayClaim && <Action primary icon={Gavel} label={term("claim")} onClick={say("claim")} />}
      {rights?.mayAnswer ? (
        <>
          <Action primary icon={Check} label={term("accept")} onClick={say("accept")} />
          <Action icon={X} label={draws.decline} onClick={say("decline")} />
        </>
      ) : (
        <Action icon={Handshake} label={draws.offer} disabled={!rights?.mayOffer} onClick={say("offer")} />
      )}
      <Action icon={Flag} label={draws.resign} disabled={!isOwnTurn} onClick={() => (isAsking.value = true)} />
      {isAsking.value && (
        <ConfirmDialog
          icon={Flag}
          label={draws.resign}
          question={draws.askResign(term(sideName(view.game, view.turn ?? 1)))}
          answer={draws.confirmResign}
          onConfirm={say("resign")}
          onClose={() => (isAsking.value = false)}
        />
      )}
    </div>
  );
}
