// The editor's top row: where a level comes from, and where it goes.

import { useSignal } from "@preact/signals";
import { Download, Play, Redo2, Undo2, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { type Phrase, words } from "../i18n";
import { catalogue, gameWords, variantName } from "../site/catalogue";
import { Action } from "../site/controls";
import { go } from "../site/route";
import { BLANKS, future, isKept, past, reading, redo, undo, write } from "./draft";
import { exportFile, importFile } from "./files";

export function FileBar() {
  const { editor, play, site } = words();
  const picker = useRef<HTMLInputElement>(null);
  const note = useSignal<Phrase | undefined>(undefined);

  function start({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    const name = select.selectedOptions[0]?.label ?? "";
    write(select.value);
    select.value = "";
    note.value = ({ editor }) => editor.opened(name);
  }

  async function upload({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
    const file = input.files?.[0];
    if (file) note.value = await importFile(file);
    input.value = "";
  }

  return (
    <div class="file-bar">
      <h1>{site.editor}</h1>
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
      <div class="toolbar">
        <Action icon={Undo2} label={play.undo} disabled={past.value.length === 0} onClick={undo} />
        <Action icon={Redo2} label={play.redo} disabled={future.value.length === 0} onClick={redo} />
        <Action icon={Upload} label={editor.import} onClick={() => picker.current?.click()} />
        <Action icon={Download} label={editor.export} onClick={exportFile} />
        <Action
          primary
          icon={Play}
          label={editor.play}
          disabled={!reading.value.level}
          onClick={() => go("#/editor/play")}
        />
      </div>
      <input hidden type="file" accept=".json,.jsonc,application/json" ref={picker} onChange={upload} />
      <p class="note" role="status">
        {isKept.value ? note.value?.(words()) : editor.notKept}
      </p>
    </div>
  );
}
