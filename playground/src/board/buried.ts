import type { Level } from "gridrules";

/** The elements that a level buries. A view hides them until they are uncovered. */
export function buriedElements(level: Level): string[] {
  const items = "buried" in level ? (level.buried ?? []) : [];
  return items.map(({ element }) => element ?? "treasure");
}
