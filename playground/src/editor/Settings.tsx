// The keys of a level that have a field. All others are edited as text.

import { engine } from "../engine";
import { words } from "../i18n";
import { Choice } from "../site/controls";
import { lookUp } from "../site/look-up";
import { note, reading, set, write } from "./draft";
import { isOutside, resized } from "./edits";
import { fieldsOf, listOf } from "./fields";
import { Goals } from "./Goals";
import type { LevelText, Size } from "./level";
import { NumberField } from "./NumberField";

const MOST_SIDE = 40;
const DIRECTIONS = ["down", "up", "left", "right"];
const SHIFTS = ["none", ...DIRECTIONS, "to_middle_row", "from_middle_row", "to_middle_col", "from_middle_col"];
const PRESETS = new Map(engine.games().map(({ name, presets }): [string, string[]] => [name, presets]));

function resize(size: Size): void {
  const { level } = reading.value;
  if (!level) return;
  const cut = level.board.parts.filter(({ cells }) => cells.some((cell) => isOutside(cell, size)));
  const keys = [...new Set(cut.map(({ path }) => `"${path[0]}"`))].join(", ");
  write(resized(level, size).text);
  if (keys) note.value = ({ editor }) => editor.cutOff(keys);
}

function SizeFields({ level }: { level: LevelText }) {
  const { editor } = words();
  const { rows, cols } = level.board;
  const limits = { min: 1, max: MOST_SIDE };
  return (
    <>
      <NumberField label={editor.rows} value={rows} {...limits} onChange={(value = rows) => resize([value, cols])} />
      <NumberField label={editor.cols} value={cols} {...limits} onChange={(value = cols) => resize([rows, value])} />
    </>
  );
}

export function Settings({ level }: { level: LevelText }) {
  const { editor, variants } = words();
  const { written, normal } = level;
  const isLink = level.game === "link";
  const hasGoals = level.hasGrid("ground");
  const presets = PRESETS.get(level.game) ?? [];
  const end = fieldsOf(written.end ?? normal.end);
  const seconds = typeof end.time_ms === "number" ? end.time_ms / 1000 : undefined;

  const choice = (
    key: "preset" | "grid" | "gravity" | "difficulty",
    options: string[],
    name?: (id: string) => string,
  ) =>
    key in normal && (
      <Choice
        label={editor[key]}
        value={String(normal[key])}
        options={options}
        name={name}
        onChange={(value) => set([key], value)}
      />
    );
  const number = (key: "kinds" | "turns" | "min" | "reshuffles", min: number) => (
    <NumberField
      label={editor[key]}
      value={written[key]}
      min={min}
      blank={key === "reshuffles" ? "∞" : String(normal[key])}
      onChange={(value) => set([key], value)}
    />
  );
  // A level without `end` may have a move limit by default, which setting another limit must not take away.
  const limit = (key: string, value: number | undefined) =>
    written.end ? set(["end", key], value) : set(["end"], { moves: end.moves ?? undefined, [key]: value });
  return (
    <>
      <label class="field">
        <span>{editor.name}</span>
        <input value={String(written.name ?? "")} onInput={({ currentTarget }) => set(["name"], currentTarget.value)} />
      </label>
      <div class="fields thirds">
        {/* Each stage has a size of its own. */}
        {listOf(written.stages).length === 0 && <SizeFields level={level} />}
        {number("kinds", 1)}
        {isLink ? (
          number("turns", 0)
        ) : (
          <NumberField
            label={editor.moves}
            value={end.moves}
            min={1}
            blank="∞"
            onChange={(value) => limit("moves", value)}
          />
        )}
        <NumberField
          label={editor.seconds}
          value={seconds}
          min={1}
          blank="∞"
          onChange={(value) => limit("time_ms", value && value * 1000)}
        />
        {(isLink || hasGoals) && number("reshuffles", 0)}
        {choice("difficulty", ["easy", "normal", "hard"])}
        {choice("preset", presets, (id) => lookUp(variants, id) ?? id)}
        {level.game === "chain" && number("min", 2)}
        {choice("gravity", isLink ? SHIFTS : DIRECTIONS)}
        {choice("grid", ["square", "hex"])}
      </div>
      {hasGoals && <Goals level={level} />}
    </>
  );
}
