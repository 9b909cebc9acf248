/** Looks up a name from the engine or from a level, which may be anything: `constructor` too. */
export function lookUp<T>(table: Record<string, T>, name: string | undefined): T | undefined {
  return name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
}
