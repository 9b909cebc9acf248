import type { Bot } from "./generated/types.js";

const SKILLS = Array.from({ length: 10 }, (_, at) => `skill-${at + 1}` as Bot);

/** In the order of the engine's `Bot`. */
export const BOTS: Bot[] = ["random", "casual", "greedy", "strong", ...SKILLS];
