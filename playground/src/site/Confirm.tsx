// A button that asks before it discards something.

import { useSignal } from "@preact/signals";
import { type LucideIcon, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../i18n";
import { Action } from "./controls";
import { useGuardedCard } from "./tap-guard";

interface Props {
  icon: LucideIcon;
  label: string;
  question: string;
  /** The label of the dialog's button, where it differs. */
  answer?: string;
  onConfirm(): void;
}

export function ConfirmDialog({ icon, label, question, answer, onConfirm, onClose }: Props & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const confirm = () => {
    close();
    onConfirm();
  };
  // Cancel comes first and so has the focus: a second Enter discards nothing.
  return (
    <dialog class={useGuardedCard()} ref={dialog} onClose={onClose} aria-label={label}>
      <h2>{label}</h2>
      <p>{question}</p>
      <Action icon={X} label={words().site.cancel} onClick={close} />
      <Action primary icon={icon} label={answer ?? words().site.confirmDelete} onClick={confirm} />
    </dialog>
  );
}

export function Confirm(props: Props) {
  const isAsking = useSignal(false);
  return (
    <>
      <Action icon={props.icon} label={props.label} onClick={() => (isAsking.value = true)} />
      {isAsking.value && <ConfirmDialog {...props} onClose={() => (isAsking.value = false)} />}
    </>
  );
}
