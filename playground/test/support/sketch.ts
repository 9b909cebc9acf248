import { LevelText } from "../../src/editor/level";
import { engine } from "./engine";

/** A level as the editor holds it, from its text or its keys. */
export function sketched(level: string | object): LevelText {
  return new LevelText(typeof level === "string" ? level : JSON.stringify(level), (text) => engine.sketchLevel(text));
}
