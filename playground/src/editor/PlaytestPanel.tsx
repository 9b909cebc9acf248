import { useSignal } from "@preact/signals";
import type { Bot } from "gridrules";
import { Eye, FlaskConical, Square } from "lucide-preact";
import { BOTS } from "../engine";
import { grouped, words } from "../i18n";
import { Action, Choice } from "../site/controls";
import type { Playtest } from "./playtest";
import { Report } from "./Report";
import type { Fields } from "./text";

export function PlaytestPanel({ playtest, level }: { playtest: Playtest; level: Fields }) {
  const { editor, play } = words();
  const bot = useSignal<Bot>(playtest.result.peek()?.summary.bot ?? "greedy");
  const games = useSignal(1000);
  const [result, progress] = [playtest.result.value, playtest.progress.value];
  const example = (label: string, number: number | null) =>
    number !== null && <Action icon={Eye} label={label} onClick={() => playtest.watch(number)} />;
  return (
    <>
      <div class="fields">
        <Choice label={play.bot} value={bot.value} options={BOTS} onChange={(value) => (bot.value = value)} />
        <Choice
          label={editor.games}
          value={games.value}
          options={[100, 1000, 10_000, 100_000]}
          name={grouped}
          onChange={(value) => (games.value = value)}
        />
      </div>
      {progress === undefined ? (
        <Action
          primary
          icon={FlaskConical}
          label={editor.run}
          onClick={() => playtest.run(level, bot.value, games.value)}
        />
      ) : (
        <>
          <Action icon={Square} label={editor.stop} onClick={() => playtest.stop()} />
          <progress aria-label={editor.playtest} value={progress} />
        </>
      )}
      {playtest.error.value && (
        <p class="error" role="alert">
          {playtest.error.value}
        </p>
      )}
      {result && result.level !== level && <p class="warning">{editor.stale}</p>}
      <p class="caveat">{editor.caveat}</p>
      {result && <Report summary={result.summary} level={result.level} />}
      {result && progress === undefined && (
        <div class="fields">
          {example(editor.watchWin, result.summary.examples.win)}
          {example(editor.watchLoss, result.summary.examples.loss)}
        </div>
      )}
    </>
  );
}
