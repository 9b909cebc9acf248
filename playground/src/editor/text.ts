// The level is kept as the designer's own text. An edit replaces one value in it, so that the order of the keys, the
// comments and every key that the editor does not know stay as they are.

import {
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  visit,
} from "jsonc-parser";

export type Fields = Record<string, unknown>;

export type Fault = { line: number; what: string } | { line: number; repeatedKey: string };

const OPTIONS = { allowTrailingComma: true };
const GRIDS = ["board", "ground", "cover"];

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The parser would let the later of two equal keys win without a word. */
function findRepeatedKey(text: string): Fault | undefined {
  const openObjects: Set<string>[] = [];
  let fault: Fault | undefined;
  const onObjectProperty = (key: string, _offset: number, _length: number, line: number) => {
    const keys = openObjects.at(-1);
    if (keys?.has(key)) fault ??= { line: line + 1, repeatedKey: key };
    keys?.add(key);
  };
  const onObjectBegin = () => void openObjects.push(new Set());
  const onObjectEnd = () => void openObjects.pop();
  visit(text, { onObjectBegin, onObjectProperty, onObjectEnd }, OPTIONS);
  return fault;
}

export function read(text: string): { level: Fields; fault?: undefined } | { level?: undefined; fault: Fault } {
  const errors: ParseError[] = [];
  let level: unknown;
  let repeated: Fault | undefined;
  try {
    level = parse(text, errors, OPTIONS);
    repeated = findRepeatedKey(text);
  } catch {
    // The parser is recursive.
    return { fault: { line: 1, what: "NestedTooDeeply" } };
  }
  const [first] = errors;
  if (first)
    return { fault: { line: text.slice(0, first.offset).split("\n").length, what: printParseErrorCode(first.error) } };
  if (repeated) return { fault: repeated };
  return isFields(level) ? { level } : { fault: { line: 1, what: "ObjectExpected" } };
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isFields(value)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${entries.map(([key, inner]) => `${JSON.stringify(key)}: ${inline(inner)}`).join(", ")}}`;
}

/** As the shipped levels are written: a grid a row to a line, and all else on one line. */
function written(path: JSONPath, value: unknown): string {
  const isGrid = path.length === 1 && GRIDS.includes(String(path[0]));
  return isGrid
    ? `[\n${listOf(value)
        .map((row) => `    ${inline(row)}`)
        .join(",\n")}\n  ]`
    : inline(value);
}

const spliced = (text: string, start: number, length: number, content: string) =>
  text.slice(0, start) + content + text.slice(start + length);

/** Cuts an entry out, with one comma. The library's own removal takes the comments beside it too. */
function without(text: string, entry: Node): string {
  const dropCommaAfter = (text: string, position: number) => {
    const scanner = createScanner(text, true);
    scanner.setPosition(position);
    scanner.scan();
    const next = scanner.getTokenOffset();
    return text[next] === "," ? spliced(text, next, 1, "") : text;
  };
  const start = text.slice(0, entry.offset).trimEnd().length;
  const followsComment = /\/\/.*$/.test(text.slice(0, start));
  const hasComment = /^[ \t,]*\//.test(text.slice(entry.offset + entry.length));
  // The line break has to stay after a comment, and before one that would land beside another entry.
  const from = followsComment || hasComment ? entry.offset : start;
  const cut = spliced(text, from, entry.offset + entry.length - from, "");
  const tidied = dropCommaAfter(cut, from);
  const siblings = entry.parent?.children ?? [];
  const before = siblings[siblings.indexOf(entry) - 1];
  return tidied === cut && before ? dropCommaAfter(cut, before.offset + before.length) : tidied;
}

/** What may follow an entry on its line: its comma, and comments about it. */
const REST_OF_LINE = /^(?:[ \t]|\/\*(?:(?!\*\/).)*\*\/)*(,?)(?:[ \t]|\/\*(?:(?!\*\/).)*\*\/)*(?:\/\/.*)?(?=\r?\n)/;

/** Adds an entry to an object or a list. Where the last entry has a line of its own, so has the new one. */
function withEntry(text: string, parent: Node, entry: string): string {
  const last = parent.children?.at(-1);
  const usualGap = parent.parent ? " " : "\n  ";
  if (!last) return spliced(text, parent.offset + 1, 0, (parent.parent ? "" : usualGap) + entry);
  const end = last.offset + last.length;
  const lineStart = text.lastIndexOf("\n", last.offset) + 1;
  const indent = text.slice(lineStart, last.offset);
  const gap = indent.trim() === "" ? `${text[lineStart - 2] === "\r" ? "\r" : ""}\n${indent}` : usualGap;
  const [rest, comma] = REST_OF_LINE.exec(text.slice(end)) ?? [];
  const isAfterComment = rest?.includes("/") && gap.includes("\n");
  if (rest === undefined || !isAfterComment) return spliced(text, end, 0, `,${gap}${entry}`);
  return spliced(text, end, rest.length, comma ? `${rest}${gap}${entry},` : `,${rest}${gap}${entry}`);
}

/** Sets the value at a path, or with `undefined` removes it. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const root = parseTree(text, [], OPTIONS);
  const key = path.at(-1);
  if (!root || key === undefined) return text;
  const node = findNodeAtLocation(root, path);
  if (value === undefined) return node ? without(text, node.parent?.type === "property" ? node.parent : node) : text;
  if (node) return spliced(text, node.offset, node.length, written(path, value));
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  if (parent?.type !== (typeof key === "number" ? "array" : "object")) {
    return withValue(text, path.slice(0, -1), typeof key === "number" ? [value] : { [key]: value });
  }
  const label = typeof key === "number" ? "" : `${JSON.stringify(key)}: `;
  return withEntry(text, parent, label + written(path, value));
}
