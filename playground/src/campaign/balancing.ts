// Measuring levels, and tuning them to their targets.

import type { Bot } from "gridrules";
import { rewrite } from "../editor/draft";
import type { LevelText } from "../editor/level";
import { termsOf } from "../editor/playtest";
import { lackOf, readingOf } from "../editor/reading";
import { type Background, messageOf } from "../engine/background";
import { storedEntry } from "../storage/entries";
import { runJob } from "./jobs";
import { changeListing, keepLevel, measurementOf } from "./library";
import { openFolder, type Row, rulesOf } from "./list";
import { remark } from "./outcome";

/** They put a win rate within about 3 points, or with `strong` 7. */
const gamesFor = (bot: Bot) => (bot === "strong" ? 200 : 1000);

/** The level as it is now, which may not be as it was when the job began. */
function currentLevel({ entry }: Row): LevelText | undefined {
  const stored = storedEntry(entry.id);
  if (!stored) return undefined;
  const reading = readingOf(stored);
  const lack = lackOf(reading);
  if (lack) throw new Error(lack);
  return reading.level;
}

function runOn(
  kind: "measure" | "tune",
  rows: Row[],
  work: (row: Row, bot: Bot, worker: Background) => Promise<boolean>,
) {
  const { bot } = openFolder.value;
  for (const { entry } of rows) keepLevel(entry.id);
  return runJob({
    kind,
    tasks: rows,
    work: (row, worker) => work(row, bot, worker),
    fail: ({ name }, error) => remark(name, messageOf(error)),
  });
}

async function measureOne(row: Row, bot: Bot, worker: Background): Promise<boolean> {
  const level = currentLevel(row);
  if (!level) return false;
  const summary = await worker.call("simulate", { ...termsOf(level, bot), games: gamesFor(bot) });
  changeListing(row.entry.id, { measured: measurementOf(level, bot, summary) });
  return true;
}

async function tuneOne(row: Row, bot: Bot, worker: Background): Promise<boolean> {
  const before = currentLevel(row);
  if (!before) return false;
  const params = { ...termsOf(before, bot), win_rate: row.entry.listing.target, games: gamesFor(bot), adjust: true };
  const { verdict, message, changes = [], check } = await worker.call("tune", params);
  const level = currentLevel(row);
  if (!level) return false;
  if (rulesOf(level) !== rulesOf(before)) {
    remark(row.name, ({ campaign }) => campaign.changedMeanwhile);
    return false;
  }
  if (verdict !== "reached") {
    remark(row.name, ({ campaign }) => campaign.notTuned(message));
    return false;
  }
  const tuned = changes.reduce((level, { path, to }) => level.with(path, to ?? undefined), level);
  rewrite(row.entry.id, tuned.text);
  changeListing(row.entry.id, { measured: measurementOf(tuned, bot, check) });
  remark(row.name, changes.map(({ says }) => says).join("; ") || message, false);
  return true;
}

export const measure = (rows: Row[]) => runOn("measure", rows, measureOne);

/** A level is changed only if that meets its target, and its undo takes the change back. */
export const tune = (rows: Row[]) => runOn("tune", rows, tuneOne);
