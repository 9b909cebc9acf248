// The level is kept as the designer's own text. An edit replaces one value in it, so that the order of the keys, the
// comments and every key that the editor does not know stay as they are.

import { evaluate, type ValueNode } from "@humanwhocodes/momoa";
import { isFields } from "./fields";
import { inline, laidOut } from "./layout";
import {
  type Entry,
  entriesOf,
  entryIn,
  isComment,
  nodeAt,
  type Path,
  type Span,
  spanOf,
  syntaxOf,
  type Token,
} from "./syntax";

const spliced = (text: string, { start, end }: Span, content: string) =>
  text.slice(0, start) + content + text.slice(end);

const inserted = (text: string, at: number, content: string) => spliced(text, { start: at, end: at }, content);

const lineBreakOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");

const isOneLine = (text: string, start: number, end: number) => !text.slice(start, end).includes("\n");

const lineBefore = (text: string, at: number) => text.slice(text.lastIndexOf("\n", at - 1) + 1, at);

const indentAt = (text: string, at: number) => /^\s*/.exec(lineBefore(text, at))?.[0] ?? "";

const startsLine = (text: string, at: number) => lineBefore(text, at).trim() === "";

const commentsIn = (tokens: Token[], { start, end }: Span) =>
  tokens.filter((token) => isComment(token) && token.start >= start && token.end <= end);

function written(text: string, path: Path, value: unknown): string {
  const content = path.length === 1 ? laidOut(String(path[0]), value) : inline(value);
  return content.replaceAll("\n", lineBreakOf(text));
}

/** What lies between an entry and its neighbours. */
function surroundings(text: string, tokens: Token[], entry: Span) {
  const code = tokens.filter((token) => !isComment(token));
  const earlier = code.findLast(({ end }) => end <= entry.start);
  const [first, second] = code.filter(({ start }) => start >= entry.end);
  const comma = first?.type === "Comma" ? first : undefined;
  const next = comma ? second : first;
  const [from, to] = [earlier?.end ?? 0, next?.start ?? text.length];
  // In `1, /* a */ 2` the comment is about the 2, and in `1, // a` about the 1.
  const sharesLine = isOneLine(text, entry.end, to) && next?.type !== "RBrace" && next?.type !== "RBracket";
  const behind = commentsIn(tokens, { start: entry.end, end: comma && sharesLine ? comma.start : to });
  const before = commentsIn(tokens, { start: from, end: entry.start });
  return {
    comma,
    commaBefore: earlier?.type === "Comma" ? earlier : undefined,
    leading: before.filter(({ start }) => !isOneLine(text, from, start) || isOneLine(text, from, entry.start)),
    trailing: behind.filter(({ start }) => isOneLine(text, entry.end, start)),
  };
}

function commentedOut(text: string, entry: Span): string {
  const content = text.slice(entry.start, entry.end);
  if (!/\n|\*\//.test(content)) return spliced(text, entry, `/* ${content} */`);
  const newLine = lineBreakOf(text) + indentAt(text, entry.start);
  const before = startsLine(text, entry.start) ? "" : newLine;
  const after = /^[ \t]*(\/\/|\r?\n)/.test(text.slice(entry.end)) ? "" : newLine;
  return spliced(text, entry, `${before}// ${content.replace(/\n[ \t]*/g, "$&// ")}${after}`);
}

function cutOut(text: string, entry: Span, isFirst: boolean): string {
  const spaceAfter = /^[ \t]*(?=\S)/.exec(text.slice(entry.end))?.[0];
  if (spaceAfter !== undefined && (isFirst || startsLine(text, entry.start))) {
    return spliced(text, { start: entry.start, end: entry.end + spaceAfter.length }, "");
  }
  return spliced(text, { start: text.slice(0, entry.start).trimEnd().length, end: entry.end }, "");
}

/** An entry that has comments becomes one itself. They are then neither lost, nor left beside another value. */
function without(text: string, tokens: Token[], entry: Entry): string {
  const { comma, commaBefore, leading, trailing } = surroundings(text, tokens, entry);
  const hasComments = leading.length + trailing.length + commentsIn(tokens, entry).length > 0;
  const bare = comma ? spliced(text, comma, "") : text;
  const result = hasComments ? commentedOut(bare, entry) : cutOut(bare, entry, !commaBefore);
  return !comma && commaBefore ? spliced(result, commaBefore, "") : result;
}

/** Adds an entry behind the last one and its comments. Where that has a line of its own, so has the new one. */
function withEntry(text: string, tokens: Token[], parent: ValueNode, content: string, isRoot: boolean): string {
  const last = entriesOf(parent).at(-1);
  if (!last) return inserted(text, spanOf(parent).end - 1, content);
  const { comma, trailing } = surroundings(text, tokens, last);
  const needsLine = isRoot || startsLine(text, last.start) || trailing.some(({ type }) => type === "LineComment");
  const gap = needsLine ? lineBreakOf(text) + (indentAt(text, last.start) || "  ") : " ";
  const end = Math.max(last.end, comma?.end ?? 0, trailing.at(-1)?.end ?? 0);
  if (comma) return inserted(text, end, `${gap}${content},`);
  return inserted(inserted(text, end, gap + content), needsLine ? last.end : end, ",");
}

/** Changes a list or an object entry by entry, so that the comments inside it stay. */
function withEntries(text: string, path: Path, node: ValueNode, value: object): string {
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  const kept = new Set(entries.map(([key]) => entryIn(node, key)?.key));
  const surplus = entriesOf(node).filter(({ key }) => !kept.has(key));
  let result = text;
  for (const { key } of surplus.toReversed()) result = withValue(result, [...path, key], undefined);
  for (const [key, inner] of entries) result = withValue(result, [...path, key], inner);
  return result;
}

/** Sets the value at a path, or with `undefined` removes it. */
export function withValue(text: string, path: Path, value: unknown): string {
  const syntax = syntaxOf(text);
  const key = path.at(-1);
  if (!syntax || key === undefined) return text;
  const { root, tokens } = syntax;
  const parent = nodeAt(root, path.slice(0, -1));
  const entry = parent && entryIn(parent, key);
  if (value === undefined) return entry ? without(text, tokens, entry) : text;
  if (entry) {
    const node = entry.value;
    if (inline(evaluate(node)) === inline(value)) return text;
    const isAlike = (node.type === "Array" && Array.isArray(value)) || (node.type === "Object" && isFields(value));
    if (isAlike && commentsIn(tokens, spanOf(node)).length > 0) return withEntries(text, path, node, value);
    return spliced(text, spanOf(node), written(text, path, value));
  }
  if (parent?.type !== (typeof key === "number" ? "Array" : "Object")) {
    return withValue(text, path.slice(0, -1), typeof key === "number" ? [value] : { [key]: value });
  }
  const label = typeof key === "number" ? "" : `${JSON.stringify(key)}: `;
  return withEntry(text, tokens, parent, label + written(text, path, value), parent === root);
}
