// A dialog for more than a question.

import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { words } from "../i18n";
import { IconButton } from "./controls";

interface Props {
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // That gives the focus back to where it was.
    return () => shown?.close();
  }, []);
  return (
    <dialog class="sheet" ref={dialog} onClose={onClose} aria-label={title}>
      <div class="sheet-title">
        <h2>{title}</h2>
        <IconButton icon={X} label={words().site.close} onClick={onClose} />
      </div>
      {children}
    </dialog>
  );
}
