/** Random choices that repeat with the seed. */
export function randomSource(seed) {
  let state = seed;
  const below = (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const pick = (...choices) => choices[below(choices.length)];
  const list = (length, make) => Array.from({ length }, make);
  return { below, pick, list };
}
