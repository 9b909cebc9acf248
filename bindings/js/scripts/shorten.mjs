// Shortens what wasm2js writes, above all its accesses to memory. The script gets smaller, and faster where there is no JIT.

const FUNCTION = /^ function \S+\(.*\) \{\n[\s\S]*?\n \}$/gm;
const WORD = /\b(HEAPU?32)\[(\$\w+)(?: \+ (\d+))? >> 2\]/g;
const BYTE = /\b(HEAPU?8)\[(\$\w+(?: \+ \d+)?) \| 0\]/g;
/** A word that may not be aligned is read and written a byte at a time. */
const READ_BY_BYTES =
  /HEAPU8\[([^[\]]+)\] \| HEAPU8\[([^[\]]+)\] << 8 \| \(HEAPU8\[([^[\]]+)\] << 16 \| HEAPU8\[([^[\]]+)\] << 24\)/g;
const WRITE_BY_BYTES =
  /HEAP8\[(.+)\] = (\$\w+);\n +HEAP8\[(.+)\] = \2 >>> 8;\n +HEAP8\[(.+)\] = \2 >>> 16;\n +HEAP8\[(.+)\] = \2 >>> 24;/g;
const START_OF_FUNCTIONS = " // EMSCRIPTEN_START_FUNCS";
const UNALIGNED_ACCESS = `
 function readWord(at) {
  return HEAPU8[at] | HEAPU8[at + 1] << 8 | HEAPU8[at + 2] << 16 | HEAPU8[at + 3] << 24;
 }
 function writeWord(at, word) {
  HEAP8[at] = word, HEAP8[at + 1] = word >> 8, HEAP8[at + 2] = word >> 16, HEAP8[at + 3] = word >> 24;
 }
`;
/** Signed or not, a variable equals a number from 0 to 999,999,999 in the same cases. */
const EQUALS_SMALL_NUMBER = /(?<![\w$\]])\((\$\w+) \| 0\)(?= [=!]= \d{1,9}[,;)\n])/g;

/** The accesses that pay for one more assignment, in letters. */
const USES_PER_ASSIGNMENT = 2;

const isAligned = (offset = 0) => offset % 4 === 0;

/** A pointer that is used often gets a twin that counts in words: `HEAP32[p + 8 >> 2]` becomes `HEAP32[p_words + 2]`. */
function shortenFunction(source) {
  const uses = new Map();
  for (const [, , pointer, offset] of source.matchAll(WORD)) {
    if (isAligned(offset)) uses.set(pointer, (uses.get(pointer) ?? 0) + 1);
  }
  const [head] = source.split("\n", 1);
  const parameters = head.match(/\$\w+(?=[,)])/g) ?? [];
  const twins = new Map();
  let body = source.slice(head.length);
  for (const [pointer, count] of uses) {
    const name = pointer.replaceAll("$", "\\$");
    const statement = new RegExp(`^( +)(${name} = [^;\\n]*)(;?)$`, "gm");
    const statements = body.match(statement)?.length ?? 0;
    const isParameter = parameters.includes(pointer);
    // A local is declared with a value. Any other assignment must be a statement, or the twin would miss it.
    const assignments = (body.match(new RegExp(`${name} = `, "g"))?.length ?? 0) - (isParameter ? 0 : 1);
    if (assignments !== statements || count < USES_PER_ASSIGNMENT * (statements + 1)) continue;
    // An address in the function's own frame cannot overflow, so it needs no coercion.
    if (statements === 1 && !isParameter && new RegExp(`${name} = global\\$0 `).test(body)) {
      body = body.replace(new RegExp(`(?<=[(,=] ?)(${name} \\+ \\d+) \\| 0(?=[,);\\n])`, "g"), "$1");
    }
    twins.set(pointer, isParameter ? `${pointer} >> 2` : "0");
    body = body.replace(
      statement,
      (_, indent, assignment, end) => `${indent}${pointer}_words = (${assignment}) >> 2${end}`,
    );
  }
  body = body.replace(WORD, (access, heap, pointer, offset) =>
    twins.has(pointer) && isAligned(offset) ? `${heap}[${pointer}_words${offset ? ` + ${offset / 4}` : ""}]` : access,
  );
  const declared = [...twins].map(([pointer, start]) => `${pointer}_words = ${start}`);
  return head + (declared.length > 0 ? `\n  var ${declared.join(", ")};` : "") + body;
}

/** Whether addresses such as `p + 4` and `p + 5` follow each other. */
function areConsecutive(addresses) {
  const parts = addresses.map((address) => /^(\$\w+)(?: \+ (\d+))?$/.exec(address));
  const start = (part, at) => part && `${part[1]} ${Number(part[2] ?? 0) - at}`;
  return parts[0] !== null && parts.every((part, at) => start(part, at) === start(parts[0], 0));
}

function joinBytes(script) {
  return script
    .replace(READ_BY_BYTES, (all, a, b, c, d) => (areConsecutive([a, b, c, d]) ? `readWord(${a})` : all))
    .replace(WRITE_BY_BYTES, (all, a, word, b, c, d) =>
      areConsecutive([a, b, c, d]) ? `writeWord(${a}, ${word});` : all,
    )
    .replace(START_OF_FUNCTIONS, UNALIGNED_ACCESS + START_OF_FUNCTIONS);
}

/** The locals that are always set before they are read: their first use sets them, and all others follow in its block. */
function localsSetFirst(lines) {
  const endOfBlock = new Map();
  const depth = (line) => line.search(/\S/);
  lines.forEach((line, at) => {
    if (line.startsWith("  var ")) return;
    const names = line.match(/\$\w+/g) ?? [];
    for (const name of names) {
      if (!endOfBlock.has(name)) {
        const isSet = /^ +(\S+) = (?:\((\S+) = )?/.exec(line)?.includes(name);
        const isOnlyUse = names.indexOf(name) === names.lastIndexOf(name);
        const end = lines.findIndex((later, place) => place > at && depth(later) < depth(line));
        endOfBlock.set(name, isSet && isOnlyUse ? end : -1);
      }
      if (at >= endOfBlock.get(name)) endOfBlock.set(name, -1);
    }
  });
  return new Set([...endOfBlock.keys()].filter((name) => endOfBlock.get(name) >= 0));
}

function dropUnreadZeros(source) {
  const locals = localsSetFirst(source.split("\n"));
  const drop = (declared, name) => (locals.has(name) ? name : declared);
  return source.replace(/^ {2}var .*$/gm, (line) => line.replace(/(\$\w+) = 0(?=[,;])/g, drop));
}

export function shortenScript(script) {
  const shortened = script
    .replace(FUNCTION, (source) => dropUnreadZeros(shortenFunction(source)))
    .replace(BYTE, "$1[$2]");
  return joinBytes(shortened).replace(EQUALS_SMALL_NUMBER, "$1");
}
