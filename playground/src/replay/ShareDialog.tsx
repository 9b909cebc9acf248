import { useSignal } from "@preact/signals";
import type { Game } from "gridrules";
import { Copy, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Phrase, words } from "../i18n";
import { Action } from "../site/controls";
import { pack } from "./link";

export function ShareDialog({ game, onClose }: { game: Game; onClose(): void }) {
  const { replay, site } = words();
  const [dialog, field] = [useRef<HTMLDialogElement>(null), useRef<HTMLInputElement>(null)];
  const link = useSignal("");
  const note = useSignal<Phrase | undefined>(undefined);

  useLayoutEffect(() => {
    dialog.current?.showModal();
    pack(game.save()).then(
      (text) => (link.value = new URL(`#/replay/${text}`, location.href).href),
      () => (note.value = ({ replay }) => replay.tooLong),
    );
  }, []);

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link.value);
      note.value = ({ replay }) => replay.copied;
    } catch {
      note.value = ({ replay }) => replay.copyByHand;
    }
  }

  return (
    <dialog class="card" ref={dialog} onClose={onClose} aria-label={replay.shareTitle}>
      <h2>{replay.shareTitle}</h2>
      <p>{replay.shareHelp}</p>
      <input readOnly ref={field} aria-label={replay.link} value={link.value} onFocus={() => field.current?.select()} />
      <p role="status">{note.value?.(words())}</p>
      <Action primary icon={Copy} label={replay.copy} disabled={!link.value} onClick={copy} />
      <Action icon={X} label={site.close} onClick={() => dialog.current?.close()} />
    </dialog>
  );
}
