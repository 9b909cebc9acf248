// Where each value and each comment lies in a level's text. What the values mean is for the engine to say.

import { evaluate, parse, type ValueNode } from "@humanwhocodes/momoa";

export type Path = readonly (string | number)[];

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  type: string;
}

/** An item of a list, or a key with its value. */
export interface Entry extends Span {
  key: string | number;
  value: ValueNode;
}

export interface Syntax {
  root: ValueNode;
  tokens: Token[];
}

/** The engine takes a level inside a Markdown fence. */
const FENCE = /^\s*```\w*|```\s*$/g;

export const spanOf = ({ range: [start, end] = [0, 0] }: { range?: number[] }): Span => ({
  start: start ?? 0,
  end: end ?? 0,
});

export const isComment = ({ type }: Token) => type.endsWith("Comment");

export function syntaxOf(text: string): Syntax | undefined {
  const unfenced = text.replace(FENCE, (fence) => " ".repeat(fence.length));
  try {
    const { body, tokens = [] } = parse(unfenced, { mode: "json5", ranges: true, tokens: true });
    return { root: body, tokens: tokens.map((token) => ({ type: token.type, ...spanOf(token) })) };
  } catch {
    return undefined;
  }
}

export function entriesOf(node: ValueNode): Entry[] {
  if (node.type === "Array") return node.elements.map(({ value }, key) => ({ key, value, ...spanOf(value) }));
  if (node.type !== "Object") return [];
  return node.members.map(({ name, value }) => ({
    key: name.type === "String" ? name.value : name.name,
    value,
    start: spanOf(name).start,
    end: spanOf(value).end,
  }));
}

/** A key may be in any letter case, as it may for the engine. */
export function entryIn(node: ValueNode, key: string | number): Entry | undefined {
  const entries = entriesOf(node);
  const isAlike = (entry: Entry) => typeof key === "string" && String(entry.key).toLowerCase() === key.toLowerCase();
  return entries.find((entry) => entry.key === key) ?? entries.find(isAlike);
}

export function nodeAt(root: ValueNode, path: Path): ValueNode | undefined {
  return path.reduce<ValueNode | undefined>((node, key) => node && entryIn(node, key)?.value, root);
}

export function valueAt(text: string, path: Path): unknown {
  const syntax = syntaxOf(text);
  const node = syntax && nodeAt(syntax.root, path);
  return node && evaluate(node);
}
