// Carries text to and from the C ABI. Mini-game runtimes may have no TextEncoder or TextDecoder, so it uses neither.

/** What the module exports, as WebAssembly or as plain JavaScript. */
export interface Abi {
  memory: { buffer: ArrayBuffer };
  gridrules_open(): number;
  gridrules_call(engine: number, request: number): number;
  gridrules_alloc(length: number): number;
  gridrules_free(text: number): void;
}

/** Few enough to pass as arguments on any stack. */
const CHUNK = 4096;
const NOT_ASCII = /[\u0080-\uffff]/g;
const MULTIBYTE = /[\u0080-\u00ff]+/g;

const hex = (letter: string) => letter.charCodeAt(0).toString(16);

function write(abi: Abi, json: string): number {
  const ascii = json.replace(NOT_ASCII, (letter) => `\\u${hex(letter).padStart(4, "0")}`);
  const start = abi.gridrules_alloc(ascii.length);
  // Memory may grow in any call, and gets a new buffer when it does.
  const bytes = new Uint8Array(abi.memory.buffer, start >>> 0, ascii.length);
  for (let at = 0; at < ascii.length; at++) bytes[at] = ascii.charCodeAt(at);
  return start;
}

function read(abi: Abi, start: number): string {
  const rest = new Uint8Array(abi.memory.buffer, start >>> 0);
  const end = rest.indexOf(0);
  let bytes = "";
  for (let at = 0; at < end; at += CHUNK) {
    bytes += String.fromCharCode.apply(null, rest.subarray(at, Math.min(at + CHUNK, end)) as unknown as number[]);
  }
  return bytes.replace(MULTIBYTE, (run) => decodeURIComponent(run.replace(NOT_ASCII, (byte) => `%${hex(byte)}`)));
}

/** Opens an engine, and gives the function that has it answer a JSON-RPC request. */
export function connect(abi: Abi): (request: string) => string {
  const engine = abi.gridrules_open();
  return (json) => {
    const request = write(abi, json);
    const reply = abi.gridrules_call(engine, request);
    const text = read(abi, reply);
    abi.gridrules_free(reply);
    abi.gridrules_free(request);
    return text;
  };
}
