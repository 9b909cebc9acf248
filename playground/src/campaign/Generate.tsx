// The dialog that asks for a run of generated levels.

import { signal, useSignal } from "@preact/signals";
import type { PaletteWord } from "gridrules";
import { Sparkles } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { bareLevel, type Game } from "../editor/blanks";
import { elementOf, pictureOf } from "../editor/brushes";
import { folderId } from "../editor/draft";
import { fieldsOf } from "../editor/fields";
import type { LevelText } from "../editor/level";
import { NumberField } from "../editor/NumberField";
import { read, sharedFilesIn } from "../editor/reading";
import { draftTheme } from "../editor/scenery";
import { valueAt } from "../editor/syntax";
import { term, words } from "../i18n";
import { Action, Choice } from "../site/controls";
import { Sheet } from "../site/Sheet";
import { CurveFields, curve } from "./CurveFields";
import { BotChoice } from "./CurvePanel";
import { targetsAlong } from "./curve";
import { generate } from "./generating";
import { job } from "./jobs";
import { levelRows } from "./list";
import { GameTabs, usualGame } from "./NewLevel";

const MOST_LEVELS = 200;
const SIDES = { min: 5, max: 16 };

interface Wishes {
  game?: Game;
  count: number;
  rows?: number;
  cols?: number;
  /** None leaves the choice to the generator. */
  elements: string[];
  templateId: string;
}

// They outlast the dialog, so that a refused order can be mended.
const wishes = signal<Wishes>({ count: 10, elements: [], templateId: "" });

const wish = (part: Partial<Wishes>) => (wishes.value = { ...wishes.value, ...part });

/** The folder's shared files as objects. One that another includes is among them anyway. */
function sharedObjects(): object[] {
  const objects = sharedFilesIn(folderId.value).map(({ text }) => Object.entries(fieldsOf(valueAt(text, []))));
  return objects.map((entries) => Object.fromEntries(entries.filter(([key]) => key.toLowerCase() !== "include")));
}

function ElementChoice({ levels }: { levels: LevelText[] }) {
  const { campaign } = words();
  const { elements } = wishes.value;
  const offered = new Map<string, { level: LevelText; entry: PaletteWord }>();
  for (const level of levels) {
    for (const entry of level.board.palette) offered.set(elementOf(entry) ?? "", { level, entry });
  }
  offered.delete("");
  if (offered.size === 0) return null;
  const toggle = (name: string) =>
    wish({ elements: elements.includes(name) ? elements.filter((other) => other !== name) : [...elements, name] });
  return (
    <fieldset class="element-choice">
      <legend>{campaign.elements}</legend>
      {[...offered].map(([name, { level, entry }]) => (
        <button key={name} type="button" aria-pressed={elements.includes(name)} onClick={() => toggle(name)}>
          <img alt="" src={pictureOf(draftTheme(level), entry)} />
          {term(name)}
          {elements.includes(name) && <small aria-hidden="true">{elements.indexOf(name) + 1}</small>}
        </button>
      ))}
    </fieldset>
  );
}

function GenerateSheet({ onClose }: { onClose(): void }) {
  const { campaign, editor } = words();
  const { game = usualGame(), count, rows, cols, elements, templateId } = wishes.value;
  // A second run into the same folder would otherwise repeat the first.
  const seed = useSignal<number | undefined>(levelRows.peek().length);
  const include = useMemo(sharedObjects, []);
  const library = useMemo(() => read(JSON.stringify({ game, include })).level ?? bareLevel(game), [game]);
  const templates = levelRows.value.filter(({ reading }) => reading.level?.game === game);
  const template = templates.find(({ entry }) => entry.id === templateId)?.reading.level;
  const start = () => {
    const { count, rows, cols } = wishes.value;
    generate({
      game,
      win_rates: targetsAlong(curve.value, count),
      seed: seed.value,
      elements: elements.length > 0 ? elements : undefined,
      include: include.length > 0 && elements.length > 0 ? include : undefined,
      ...(template ? { template: template.written } : { rows, cols }),
    });
    onClose();
  };
  return (
    <Sheet title={campaign.generateTitle} onClose={onClose}>
      <GameTabs game={game} onChoose={(game) => wish({ game, elements: [], templateId: "" })} />
      <div class="fields">
        <NumberField
          label={campaign.count}
          value={count}
          min={1}
          max={MOST_LEVELS}
          onChange={(count) => wish({ count })}
        />
        <BotChoice />
        <NumberField label={campaign.seed} value={seed.value} min={0} onChange={(value) => (seed.value = value)} />
      </div>
      <CurveFields count={count} />
      <div class="fields">
        <Choice
          label={campaign.template}
          value={template ? templateId : ""}
          options={["", ...templates.map(({ entry }) => entry.id)]}
          name={(id) => templates.find(({ entry }) => entry.id === id)?.name ?? term("none")}
          onChange={(templateId) => wish({ templateId, elements: [] })}
        />
        {!template && (
          <>
            <NumberField
              label={editor.rows}
              value={rows}
              {...SIDES}
              blank={campaign.varied}
              onChange={(rows) => wish({ rows })}
            />
            <NumberField
              label={editor.cols}
              value={cols}
              {...SIDES}
              blank={campaign.varied}
              onChange={(cols) => wish({ cols })}
            />
          </>
        )}
      </div>
      {template && <p>{campaign.templateHelp}</p>}
      <ElementChoice levels={template ? [library, template] : [library]} />
      <div class="sheet-actions">
        <Action primary icon={Sparkles} label={campaign.generateCount(count)} onClick={start} />
      </div>
    </Sheet>
  );
}

export function Generate() {
  const isOpen = useSignal(false);
  const open = () => (isOpen.value = true);
  return (
    <>
      <Action primary icon={Sparkles} label={words().campaign.generate} disabled={!!job.value} onClick={open} />
      {isOpen.value && <GenerateSheet onClose={() => (isOpen.value = false)} />}
    </>
  );
}
