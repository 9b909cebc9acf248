// The editor's top row: where a level comes from, and where it goes.

import { Copy, Download, LayoutGrid, Play, Redo2, Trash2, Undo2 } from "lucide-preact";
import { Import, SaveFolder } from "../campaign/FileButtons";
import { deleteLevel, duplicateLevel } from "../campaign/library";
import { openRow } from "../campaign/list";
import { NewLevel } from "../campaign/NewLevel";
import { Notes } from "../campaign/Notes";
import { exportLevel } from "../campaign/outgoing";
import { words } from "../i18n";
import { Confirm } from "../site/Confirm";
import { Action } from "../site/controls";
import { go } from "../site/route";
import { draft, levelId, note, openEntry, reading, redo, storeDraft, undo } from "./draft";
import { trialAddress } from "./TrialPage";

function playLevel(): void {
  storeDraft();
  go(trialAddress(levelId.value));
}

function duplicate(): void {
  duplicateLevel(levelId.value);
  note.value = ({ editor }) => editor.duplicated;
}

export function FileBar() {
  const { campaign, editor, play, site } = words();
  const { past, future } = draft.value;
  const { id, listing } = openEntry.value;
  const question = site.askDelete(openRow.value?.name ?? "");
  return (
    <div class="file-bar">
      <h1 class="unseen">{site.editor}</h1>
      <div class="toolbar leading">
        <Action icon={LayoutGrid} label={campaign.allLevels} onClick={() => go("#/editor/levels")} />
        <NewLevel />
        <Action icon={Copy} label={editor.duplicate} disabled={listing.isShared} onClick={duplicate} />
        <Confirm key={id} icon={Trash2} label={site.delete} question={question} onConfirm={() => deleteLevel(id)} />
      </div>
      <div class="toolbar">
        <Action icon={Undo2} label={play.undo} disabled={past.length === 0} onClick={undo} />
        <Action icon={Redo2} label={play.redo} disabled={future.length === 0} onClick={redo} />
        <Import />
        <Action icon={Download} label={editor.export} onClick={exportLevel} />
        <SaveFolder />
        <Action primary icon={Play} label={editor.play} disabled={!reading.value.level} onClick={playLevel} />
      </div>
      <Notes />
    </div>
  );
}
