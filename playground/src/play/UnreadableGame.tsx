import { Trash2 } from "lucide-preact";
import { words } from "../i18n";
import { Confirm } from "../site/Confirm";
import { Notice } from "../site/controls";
import { DownloadSlot } from "../storage/StoredPage";
import type { Slot } from "../storage/slot";

/** Stands in for a stored game that cannot be opened, until the player has it deleted. */
export function UnreadableGame({ slot, why, onDeleted }: { slot: Slot; why: string; onDeleted(): void }) {
  const { stored } = words();

  function remove(): void {
    // Another tab may have begun a good game here since.
    if (!slot.isChangedElsewhere) slot.remove();
    onDeleted();
  }

  const choices = (
    <>
      <DownloadSlot slot={slot} />
      <Confirm icon={Trash2} label={stored.startAfresh} question={stored.askStartAfresh} onConfirm={remove} />
    </>
  );
  return (
    <Notice title={stored.cannotOpen} wayBack={choices}>
      {why}
    </Notice>
  );
}
