// Loads the game in a link. A link may come from anyone, so a worker does it, and for a limited time.

import type { Save, View } from "gridrules";
import type { Background } from "../engine/background";
import { BadLink, unpack } from "./link";

const LONGEST_CHECK_MS = 15_000;

export interface CheckedGame {
  /** As the engine writes it today, which for an old link is not as the link has it. */
  save: Save;
  /** The last position. */
  view: View;
  /** The moves that lead to it. */
  history: string[];
}

export async function check(text: string, background: Background): Promise<CheckedGame> {
  const linked = await unpack(text);
  if (typeof linked !== "object" || linked === null) throw new BadLink("damaged");
  // The time that the engine takes to arrive is not the link's.
  await background.call("games", {});
  const timer = setTimeout(() => background.stop(new BadLink("tooSlow")), LONGEST_CHECK_MS);
  try {
    // With a snapshot, a save that cannot be replayed would open unchecked.
    const { id, view } = await background.call("load", { save: { ...linked, snapshot: undefined } });
    const save = await background.call("save", { id });
    const history = await background.call("history", { id });
    return { save, view, history };
  } finally {
    clearTimeout(timer);
    background.stop();
  }
}
