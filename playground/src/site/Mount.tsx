/** Shows an element that is kept up to date by other code. */
export function Mount({ element }: { element: HTMLElement }) {
  const adopt = (node: HTMLElement | null) => {
    if (node && node.firstChild !== element) node.replaceChildren(element);
  };
  return <div class="mount" ref={adopt} />;
}
