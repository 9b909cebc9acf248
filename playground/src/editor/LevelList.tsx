// The choice of level, and the ways to add and to delete one.

import { Copy, Trash2 } from "lucide-preact";
import { words } from "../i18n";
import { Confirm } from "../site/Confirm";
import { catalogue, gameWords, variantName } from "../site/catalogue";
import { Action } from "../site/controls";
import { BLANKS } from "./blanks";
import { levelId, note } from "./draft";
import { addLevel, deleteLevel, duplicateLevel, levelNames, openLevel } from "./library";

function start({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
  const name = select.selectedOptions[0]?.label ?? "";
  addLevel(select.value);
  select.value = "";
  note.value = ({ editor }) => editor.opened(name);
}

function duplicate(): void {
  duplicateLevel();
  note.value = ({ editor }) => editor.duplicated;
}

function Templates() {
  const { editor } = words();
  return (
    <select aria-label={editor.startFrom} onChange={start}>
      <option value="" hidden>
        {editor.startFrom}
      </option>
      {Object.entries(BLANKS).map(([game, blank]) => (
        <optgroup key={game} label={gameWords(game).name}>
          <option value={blank}>{editor.blank(gameWords(game).name)}</option>
          {catalogue
            .flatMap(({ variants }) => variants.filter(({ level, source }) => source && level.game === game))
            .map((variant) => (
              <option key={variant.id} value={variant.source}>
                {variantName(variant)}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

export function LevelList() {
  const { editor, site } = words();
  const names = levelNames();
  const question = site.askDelete(names.get(levelId.value) ?? "");
  return (
    <div class="level-list">
      <select
        aria-label={editor.yourLevels}
        value={levelId.value}
        onChange={({ currentTarget }) => openLevel(currentTarget.value)}
      >
        {[...names].map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <Action icon={Copy} label={editor.duplicate} onClick={duplicate} />
      <Confirm key={levelId.value} icon={Trash2} label={site.delete} question={question} onConfirm={deleteLevel} />
      <Templates />
    </div>
  );
}
