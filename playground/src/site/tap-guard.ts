// A card that opens under a finger must not take the tap that opened it, or the next few of a quick run.

import { useLayoutEffect, useState } from "preact/hooks";

/** Longer than the gap in a double tap. */
const QUIET_MS = 600;
const POINTER_EVENTS = ["pointerdown", "pointerup", "pointercancel"] as const;

let isPointerDown = false;

for (const type of POINTER_EVENTS) {
  addEventListener(type, () => (isPointerDown = type === "pointerdown"), { capture: true });
}

/** The class of a card. Its buttons ignore the pointer until that has been at rest for a moment. Keys work at once. */
export function useGuardedCard(): string {
  const [isGuarded, setGuarded] = useState(true);
  useLayoutEffect(() => {
    if (!isGuarded) return undefined;
    const listening = new AbortController();
    let timer: number | undefined;
    const waitAgain = () => {
      clearTimeout(timer);
      if (!isPointerDown) timer = window.setTimeout(() => setGuarded(false), QUIET_MS);
    };
    for (const type of POINTER_EVENTS) addEventListener(type, waitAgain, { capture: true, signal: listening.signal });
    waitAgain();
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [isGuarded]);
  return isGuarded ? "card guarded" : "card";
}
