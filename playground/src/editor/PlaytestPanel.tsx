import { useSignal } from "@preact/signals";
import { Eye, FlaskConical, SlidersHorizontal, Square } from "lucide-preact";
import { tune } from "../campaign/balancing";
import { BotChoice } from "../campaign/CurvePanel";
import { job } from "../campaign/jobs";
import { changeListing, measurementOf } from "../campaign/library";
import { openFolder, openRow, rulesOf } from "../campaign/list";
import { grouped, words } from "../i18n";
import { Action, Choice } from "../site/controls";
import { levelId, note, openEntry, reading } from "./draft";
import type { LevelText } from "./level";
import { NumberField } from "./NumberField";
import type { Playtest } from "./playtest";
import { Report } from "./Report";
import { lackOf } from "./reading";

function Target() {
  const { campaign, editor } = words();
  const { id, listing } = openEntry.value;
  // The button is never off for want of a target, since one may be in the field and not yet committed.
  const tuneOpenLevel = () => {
    if (openRow.value?.entry.listing.target) tune([openRow.value]);
    else note.value = ({ editor }) => editor.needsTarget;
  };
  return (
    <div class="fields target-row">
      <NumberField
        label={editor.target}
        value={listing.target && Math.round(listing.target * 100)}
        min={1}
        max={99}
        blank="–"
        onChange={(value) => changeListing(id, { target: value && value / 100 })}
      />
      <Action icon={SlidersHorizontal} label={campaign.tuneOne} disabled={!!job.value} onClick={tuneOpenLevel} />
    </div>
  );
}

export function PlaytestPanel({ playtest, level }: { playtest: Playtest; level: LevelText }) {
  const { editor } = words();
  const games = useSignal(1000);
  const [result, progress] = [playtest.result.value, playtest.progress.value];
  const run = async () => {
    const id = levelId.value;
    playtest.error.value = lackOf(reading.value);
    if (playtest.error.value) return;
    const summary = await playtest.run(level, openFolder.value.bot, games.value);
    if (summary) changeListing(id, { measured: measurementOf(level, summary.bot, summary) });
  };
  const example = (label: string, number: number | null) =>
    number !== null && <Action icon={Eye} label={label} onClick={() => playtest.watch(number)} />;
  return (
    <>
      <div class="fields">
        <BotChoice />
        <Choice
          label={editor.games}
          value={games.value}
          options={[100, 1000, 10_000, 100_000]}
          name={grouped}
          onChange={(value) => (games.value = value)}
        />
      </div>
      {progress === undefined ? (
        <Action primary icon={FlaskConical} label={editor.run} onClick={run} />
      ) : (
        <>
          <Action icon={Square} label={editor.stop} onClick={() => playtest.stop()} />
          <progress aria-label={editor.playtest} value={progress} />
        </>
      )}
      <Target />
      {playtest.error.value && (
        <p class="error" role="alert">
          {playtest.error.value}
        </p>
      )}
      {result && rulesOf(result.level) !== rulesOf(level) && <p class="warning stale">{editor.stale}</p>}
      <p class="caveat">{editor.caveat}</p>
      {result?.summary.uncleared && (
        <label class="switch">
          <input
            type="checkbox"
            checked={playtest.showsHeat.value}
            onChange={({ currentTarget }) => (playtest.showsHeat.value = currentTarget.checked)}
          />
          {editor.uncleared}
        </label>
      )}
      {result && <Report summary={result.summary} />}
      {result && progress === undefined && (
        <div class="fields">
          {example(editor.watchWin, result.summary.examples.win)}
          {example(editor.watchLoss, result.summary.examples.loss)}
        </div>
      )}
    </>
  );
}
