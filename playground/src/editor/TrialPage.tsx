// A level of the editor, played.

import type { Level } from "gridrules";
import { useMemo } from "preact/hooks";
import { words } from "../i18n";
import { PlayPage } from "../play/PlayPage";
import { BackToEditor, Notice } from "../site/controls";
import { trialSlotName } from "../storage/games";
import { levelSlot, parseLevel } from "../storage/levels";
import { levelId, text } from "./draft";
import { describeFault } from "./faults";
import { read } from "./text";

export const trialAddress = (id: string) => `#/editor/play/${id}`;

function readLevel(id: string) {
  const source = id === levelId.peek() ? text.peek() : parseLevel(levelSlot(id).text)?.text;
  return source === undefined ? undefined : read(source);
}

export function TrialPage({ id = levelId.peek() }: { id?: string }) {
  const reading = useMemo(() => readLevel(id), [id]);
  if (!reading?.level) {
    return (
      <Notice title={words().site.cannotStart} wayBack={<BackToEditor />}>
        {reading ? describeFault(reading.fault)(words()) : words().editor.noSuchLevel}
      </Notice>
    );
  }
  const place = { slotName: trialSlotName(id), address: trialAddress(id), version: JSON.stringify(reading.level) };
  return (
    <PlayPage level={reading.level as unknown as Level} place={place} wayBack={<BackToEditor />}>
      <BackToEditor />
    </PlayPage>
  );
}
