// A file's bytes as text. The encoding is never guessed: a wrong guess garbles names without a word.

/** WHATWG labels that the user can pick. */
export const ENCODINGS = [
  "utf-8",
  "gbk",
  "big5",
  "shift_jis",
  "euc-jp",
  "euc-kr",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "windows-1257",
  "windows-1258",
  "windows-874",
  "utf-16le",
  "utf-16be",
];

const BYTE_ORDER_MARKS = {
  "utf-8": [0xef, 0xbb, 0xbf],
  "utf-16le": [0xff, 0xfe],
  "utf-16be": [0xfe, 0xff],
};

/** The encoding that a file's byte order mark names, if it has one. */
export function markedEncoding(bytes: Uint8Array): string | undefined {
  const marks = Object.entries(BYTE_ORDER_MARKS);
  return marks.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0];
}

/** Whether another encoding could give other letters. A few Chinese names in GBK are valid UTF-8 too. */
export const dependsOnEncoding = (bytes: Uint8Array) =>
  !markedEncoding(bytes) && bytes.some((byte) => byte === 0 || byte > 0x7f);

/** `undefined` if the bytes are not text in that encoding. */
export function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-16 with no mark passes for UTF-8 with a NUL beside every letter.
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
