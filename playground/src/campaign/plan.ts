// The file in which a folder keeps its order, its targets and its bot. It has only `meta`, so the command passes it over.

import type { Bot } from "gridrules";
import { fieldsOf, isFields, listOf } from "../editor/fields";
import { inline } from "../editor/layout";
import { valueAt } from "../editor/syntax";
import { botOr, targetOr, textOr } from "../storage/listings";

export const PLAN_FILE = "editor-campaign.json";

export interface Plan {
  bot?: Bot;
  levels: { file: string; win_rate?: number }[];
}

export function planText({ bot, levels }: Plan): string {
  const lines = levels.map((level) => `  ${inline(level)}`);
  return `{"meta": {"bot": ${inline(bot)}, "levels": [\n${lines.join(",\n")}\n]}}\n`;
}

export function parsePlan(text: string): Plan | undefined {
  const meta = valueAt(text, ["meta"]);
  if (!isFields(meta)) return undefined;
  const levels = listOf(meta.levels).map(fieldsOf);
  return {
    bot: botOr(meta.bot),
    levels: levels.map(({ file, win_rate }) => ({ file: textOr(file) ?? "", win_rate: targetOr(win_rate) })),
  };
}

/** The targets as the table that `gridrules tune --curve` reads. */
export function curveTable({ levels }: Plan): string {
  // A spreadsheet would take a name that starts with a sign for a formula.
  const cell = (file: string) => `"${file.replace(/^(?=[=+@-])/, "./").replaceAll('"', '""')}"`;
  const rows = levels.flatMap(({ file, win_rate }) => (win_rate === undefined ? [] : `${cell(file)},${win_rate}`));
  return `\ufeff${["level,win_rate", ...rows].join("\n")}\n`;
}
