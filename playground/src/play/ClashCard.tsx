// The card that covers a game once another tab has played it.

import { ArrowRight, Check } from "lucide-preact";
import { words } from "../i18n";
import { Action } from "../site/controls";
import { useGuardedCard } from "../site/tap-guard";
import type { Clash } from "./keeper";

interface Props {
  clash: Clash;
  onTakeTheirs(): void;
  onKeepOurs(): void;
}

export function ClashCard({ clash, onTakeTheirs, onKeepOurs }: Props) {
  const { stored } = words();
  const isAhead = clash === "ahead";
  return (
    <div class="veil clash">
      <div class={useGuardedCard()} role="alert">
        <h2>{stored.otherTab}</h2>
        <p>{isAhead ? stored.otherTabAhead : stored.otherTabDiffers}</p>
        <Action
          primary
          icon={ArrowRight}
          label={isAhead ? stored.goOnHere : stored.takeTheirs}
          onClick={onTakeTheirs}
        />
        {!isAhead && <Action icon={Check} label={stored.keepOurs} onClick={onKeepOurs} />}
      </div>
    </div>
  );
}
