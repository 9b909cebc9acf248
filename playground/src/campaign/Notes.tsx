// What the editor has to say: the running job, its last note, and its remarks on single files and levels.

import { Square, X } from "lucide-preact";
import { levelId, note } from "../editor/draft";
import { words } from "../i18n";
import { Action, Choice, IconButton } from "../site/controls";
import { lookUp } from "../site/look-up";
import { UnreadableNote } from "../storage/StoredPage";
import { ENCODINGS } from "./encoding";
import { job, stopJob } from "./jobs";
import { reopenAs, unmarkedFiles } from "./opening";
import { remarks } from "./outcome";

function EncodingChoice() {
  const { editor } = words();
  const files = unmarkedFiles.value;
  if (files?.shownWith !== levelId.value) return null;
  const name = (encoding: string) => [encoding, lookUp(editor.scripts, encoding)].filter(Boolean).join(" · ");
  return <Choice label={editor.encoding} value={files.encoding} options={ENCODINGS} name={name} onChange={reopenAs} />;
}

function JobProgress() {
  const { campaign, editor } = words();
  if (!job.value) return null;
  const { kind, done, total } = job.value;
  const label = campaign.running[kind];
  return (
    <div class="job">
      <span>
        {label} {campaign.doneOf(done, total)}
      </span>
      {/* A bar with no value moves by itself, until there is progress to show. */}
      {done > 0 ? <progress key="some" aria-label={label} value={done} max={total} /> : <progress aria-label={label} />}
      <Action icon={Square} label={editor.stop} onClick={stopJob} />
    </div>
  );
}

function Remarks() {
  if (remarks.value.length === 0) return null;
  return (
    <div class="remarks">
      <ul>
        {remarks.value.map(({ subject, says, isTrouble }, index) => (
          <li key={index} class={isTrouble ? "warning" : undefined}>
            <b>{subject}</b> · {says(words())}
          </li>
        ))}
      </ul>
      <IconButton icon={X} label={words().site.dismiss} onClick={() => (remarks.value = [])} />
    </div>
  );
}

export function Notes() {
  return (
    <div class="notes">
      <JobProgress />
      <p class="note" role="status">
        {note.value?.(words())}
      </p>
      <EncodingChoice />
      <UnreadableNote />
      <Remarks />
    </div>
  );
}
