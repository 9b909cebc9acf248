// The editor's top row: where a level comes from, and where it goes.

import { Download, Play, Redo2, Undo2, Upload } from "lucide-preact";
import { useRef } from "preact/hooks";
import { words } from "../i18n";
import { Action, Choice } from "../site/controls";
import { lookUp } from "../site/look-up";
import { go } from "../site/route";
import { UnreadableNote } from "../storage/StoredPage";
import { draft, levelId, note, reading, redo, storeDraft, undo } from "./draft";
import { ENCODINGS } from "./encoding";
import { exportFile, importFile, reopenAs, unmarkedFile } from "./files";
import { LevelList } from "./LevelList";
import { trialAddress } from "./TrialPage";

async function upload({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
  const file = input.files?.[0];
  if (file) await importFile(file);
  input.value = "";
}

function playLevel(): void {
  storeDraft();
  go(trialAddress(levelId.value));
}

function EncodingChoice() {
  const { editor } = words();
  const file = unmarkedFile.value;
  if (file?.shownWith !== levelId.value) return null;
  const name = (encoding: string) => [encoding, lookUp(editor.scripts, encoding)].filter(Boolean).join(" · ");
  return <Choice label={editor.encoding} value={file.encoding} options={ENCODINGS} name={name} onChange={reopenAs} />;
}

export function FileBar() {
  const { editor, play, site } = words();
  const picker = useRef<HTMLInputElement>(null);
  const { past, future } = draft.value;
  return (
    <div class="file-bar">
      <h1 class="unseen">{site.editor}</h1>
      <LevelList />
      <div class="toolbar">
        <Action icon={Undo2} label={play.undo} disabled={past.length === 0} onClick={undo} />
        <Action icon={Redo2} label={play.redo} disabled={future.length === 0} onClick={redo} />
        <Action icon={Upload} label={editor.import} onClick={() => picker.current?.click()} />
        <Action icon={Download} label={editor.export} onClick={exportFile} />
        <Action primary icon={Play} label={editor.play} disabled={!reading.value.level} onClick={playLevel} />
      </div>
      <input hidden type="file" accept=".json,.jsonc,application/json" ref={picker} onChange={upload} />
      <div class="notes">
        <p class="note" role="status">
          {note.value?.(words())}
        </p>
        <EncodingChoice />
        <UnreadableNote />
      </div>
    </div>
  );
}
