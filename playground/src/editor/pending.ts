/**
 * Makes the field that is being typed in report its text now. The browser reports it when the focus leaves, which is
 * after a drag on the board has begun, and on a touch screen or at a reload may be never.
 */
export function commitPendingField(): void {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.type === "number") field.dispatchEvent(new Event("change"));
}

/** On a touch screen a button need not take the focus from a field. */
export function commitBeforeControl({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest("button, select")) commitPendingField();
}
