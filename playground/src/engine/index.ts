// The engine of the page.

import { type Bot, load } from "gridrules";
import { words } from "../i18n";

export const BOTS: readonly Bot[] = ["random", "casual", "greedy", "strong"];

const GRADES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const;

/** Only two-player games have the graded bots. */
export const OPPONENTS: readonly Bot[] = [...GRADES.map((grade) => `skill-${grade}` as const), ...BOTS];

/** The engine plays larger boards, but a page of so many elements is neither fast nor readable. */
export const MOST_CELLS = 1600;

export const engine = await load().catch((error: unknown) => {
  document.body.replaceChildren(Object.assign(document.createElement("p"), { textContent: words().site.noEngine }));
  throw error;
});

export const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

export const isTooLarge = (board: readonly unknown[][]) => board.length * (board[0]?.length ?? 0) > MOST_CELLS;
