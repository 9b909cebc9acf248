// A level of the editor, played.

import { untracked } from "@preact/signals";
import type { Level } from "gridrules";
import { useMemo } from "preact/hooks";
import { words } from "../i18n";
import { PlayPage } from "../play/PlayPage";
import { BackToEditor, Notice } from "../site/controls";
import { storedEntry } from "../storage/entries";
import { trialSlotName } from "../storage/games";
import { levelId, openEntry } from "./draft";
import { lackOf, readingOf } from "./reading";
import { valueAt } from "./syntax";

export const trialAddress = (id: string) => `#/editor/play/${id}`;

function readLevel(id: string) {
  const entry = id === levelId.peek() ? openEntry.peek() : storedEntry(id);
  return entry && readingOf(entry);
}

export function TrialPage({ id = levelId.peek() }: { id?: string }) {
  const reading = useMemo(() => untracked(() => readLevel(id)), [id]);
  const { editor, site } = words();
  const lack = reading ? lackOf(reading) : editor.noSuchLevel;
  if (!reading?.level || lack) {
    return (
      <Notice title={site.cannotStart} wayBack={<BackToEditor />}>
        {lack}
      </Notice>
    );
  }
  // Stored games hold this, so it must stay the same from release to release.
  const version = [JSON.stringify(valueAt(reading.text, [])), ...Object.values(reading.files)].join();
  const place = { slotName: trialSlotName(id), address: trialAddress(id), version };
  return (
    <PlayPage level={reading.level.sketch.written as Level} place={place} wayBack={<BackToEditor />}>
      <BackToEditor />
    </PlayPage>
  );
}
