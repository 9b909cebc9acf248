// What the module of the board functions exports. Requests and replies are lists of 64-bit integers in its memory.

/** As WebAssembly or as plain JavaScript. */
export interface Abi {
  memory: { buffer: ArrayBuffer };
  gridrules_max_side(): number;
  gridrules_request(): number;
  gridrules_answer(call: number): number;
}

/** There may be no BigInt, so an integer is two words: its low half, and then how many times it holds this. */
export const HALF = 2 ** 32;

/** The high half of an integer that is no number. Its low half says what it is. */
export const SIGN = -(2 ** 31);
/** An option that was left out, or an empty cell. */
export const NOTHING = 0;
export const WALL = 1;
export const WILD = 2;
