// The curve of the open folder, and what sets, measures and tunes it.

import { batch, useSignal } from "@preact/signals";
import { Check, Download, FlaskConical, SlidersHorizontal, TrendingDown } from "lucide-preact";
import { BOTS } from "../engine";
import { words } from "../i18n";
import { Action, Choice } from "../site/controls";
import { Sheet } from "../site/Sheet";
import { changeFolder } from "../storage/listings";
import { measure, tune } from "./balancing";
import { CurveChart, pointOf } from "./CurveChart";
import { CurveFields, curve } from "./CurveFields";
import { isOffTarget, targetsAlong } from "./curve";
import { job } from "./jobs";
import { edit } from "./LevelCards";
import { changeListing } from "./library";
import { levelRows, openFolder } from "./list";
import { downloadCurve } from "./outgoing";

export function BotChoice() {
  const { id, bot } = openFolder.value;
  return <Choice label={words().play.bot} value={bot} options={BOTS} onChange={(bot) => changeFolder(id, { bot })} />;
}

function TargetsSheet({ onClose }: { onClose(): void }) {
  const { campaign } = words();
  const rows = levelRows.value;
  const apply = () => {
    const targets = targetsAlong(curve.value, rows.length);
    batch(() => {
      for (const [index, { entry }] of rows.entries()) changeListing(entry.id, { target: targets[index] });
    });
    onClose();
  };
  return (
    <Sheet title={campaign.setTargets} onClose={onClose}>
      <CurveFields count={rows.length} />
      <p>{campaign.targetsHelp}</p>
      <div class="sheet-actions">
        <Action primary icon={Check} label={campaign.setAll(rows.length)} onClick={apply} />
      </div>
    </Sheet>
  );
}

export function CurvePanel() {
  const { campaign, editor } = words();
  const isSetting = useSignal(false);
  const rows = levelRows.value;
  const aimed = rows.filter(({ entry }) => entry.listing.target !== undefined);
  const unmeasured = rows.filter(({ measured }) => !measured);
  const untuned = aimed.filter((row) => !row.measured || isOffTarget(row));
  const isBusy = job.value !== undefined;
  const points = rows.map((row) => ({ ...pointOf(row), onClick: () => edit(row.entry.id) }));
  return (
    <section class="panel curve">
      <div class="curve-title">
        <h2>{campaign.curve}</h2>
        <ul class="legend">
          <li class="target">{campaign.target}</li>
          <li class="measured">{campaign.measured}</li>
          <li class="measured off">{campaign.offTarget}</li>
        </ul>
        {aimed.length > 0 && (
          <button type="button" title={campaign.downloadCurve} onClick={downloadCurve}>
            <Download aria-hidden="true" />
            curve.csv
          </button>
        )}
      </div>
      <CurveChart points={points} />
      <div class="curve-tools">
        <BotChoice />
        <Action icon={TrendingDown} label={campaign.setTargets} onClick={() => (isSetting.value = true)} />
        <Action
          icon={FlaskConical}
          label={campaign.measure(unmeasured.length)}
          disabled={isBusy || unmeasured.length === 0}
          onClick={() => measure(unmeasured)}
        />
        <Action
          icon={SlidersHorizontal}
          label={campaign.tune(untuned.length)}
          disabled={isBusy || untuned.length === 0}
          onClick={() => tune(untuned)}
        />
      </div>
      <p class="curve-caveat">{editor.caveat}</p>
      {isSetting.value && <TargetsSheet onClose={() => (isSetting.value = false)} />}
    </section>
  );
}
