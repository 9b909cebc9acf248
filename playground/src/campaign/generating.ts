// Generating levels into the open folder, one call for each.

import { folderId, freshListing, isDraftStored } from "../editor/draft";
import { fieldsOf } from "../editor/fields";
import { levelFileOf } from "../editor/layout";
import { read } from "../editor/reading";
import { type Background, messageOf } from "../engine/background";
import { percent } from "../i18n";
import { runJob, stopJob } from "./jobs";
import { measurementOf, openLevel, storeNewLevel } from "./library";
import { levelRows, openFolder } from "./list";
import { remark } from "./outcome";

/** The parameters of the call `generate`, but for its bot, its names and its indexes. */
export interface Order {
  game: string;
  win_rates: number[];
  [key: string]: unknown;
}

/** They count on from those of an earlier run. */
function namesFor({ game, win_rates }: Order): string[] {
  const numberIn = (name: string) => Number(new RegExp(`^${game}-(\\d{1,6})\\b`).exec(name)?.[1] ?? 0);
  const last = Math.max(0, ...levelRows.value.map(({ name }) => numberIn(name)));
  return win_rates.map((_, index) => `${game}-${String(last + index + 1).padStart(3, "0")}`);
}

export function generate(order: Order): Promise<void> {
  const { bot } = openFolder.value;
  const start = freshListing(folderId.value);
  const names = namesFor(order);
  let hasMadeAny = false;

  async function make(index: number, worker: Background): Promise<boolean> {
    for (const made of await worker.call("generate", { ...order, bot, names, indexes: [index] })) {
      const text = levelFileOf(fieldsOf(made.level));
      const { level } = read(text);
      const measured = level && measurementOf(level, bot, made);
      const id = storeNewLevel(text, { ...start, order: start.order + index, target: made.target, measured });
      // The blank level that nobody has touched makes way.
      if (!isDraftStored() && folderId.value === start.folder) openLevel(id);
      if (made.verdict !== "reached") remark(made.name, ({ campaign }) => campaign.nearest(percent(made.win_rate)));
    }
    hasMadeAny = true;
    return true;
  }

  function fail(index: number, error: unknown): void {
    remark(names[index] ?? order.game, messageOf(error));
    // Then the order itself is wrong, and every level would be refused alike.
    if (!hasMadeAny) stopJob();
  }

  return runJob({ kind: "generate", tasks: [...order.win_rates.keys()], work: make, fail });
}
