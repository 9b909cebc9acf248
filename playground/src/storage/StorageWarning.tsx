import { useSignal } from "@preact/signals";
import { TriangleAlert, X } from "lucide-preact";
import { words } from "../i18n";
import { hasUnstoredWork } from "./slot";

function Banner() {
  const { site, stored } = words();
  const isDismissed = useSignal(false);
  if (isDismissed.value) return null;
  return (
    <div class="storage-warning" role="alert">
      <TriangleAlert aria-hidden="true" />
      <p>
        {stored.notStored} <a href="#/stored">{stored.makeRoom}</a>
      </p>
      <button type="button" aria-label={site.dismiss} onClick={() => (isDismissed.value = true)}>
        <X aria-hidden="true" />
      </button>
    </div>
  );
}

/** Says that the browser refuses to store. It floats, so that no board moves under a finger. */
export const StorageWarning = () => (hasUnstoredWork.value ? <Banner /> : null);
