// The buttons that read and write files.

import { FolderDown, FolderOpen, HardDriveDownload, Save, Upload, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { words } from "../i18n";
import { Action } from "../site/controls";
import { Sheet } from "../site/Sheet";
import { useGuardedCard } from "../site/tap-guard";
import { downloadZip } from "./outgoing";
import { canWriteFolders, importFiles, openFolderOfInput, openPickedFolder } from "./picking";
import { type Answer, clash, isSaving, saveFolder } from "./saving";

const taking =
  (take: (files: File[]) => Promise<void>) =>
  async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) await take(files);
  };

export function Import() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Action icon={Upload} label={words().editor.import} onClick={() => picker.current?.click()} />
      <input
        hidden
        multiple
        type="file"
        name="files"
        accept=".json,.jsonc,.zip"
        ref={picker}
        onChange={taking(importFiles)}
      />
    </>
  );
}

export function OpenFolder() {
  const picker = useRef<HTMLInputElement>(null);
  const open = () => openPickedFolder(() => picker.current?.click());
  return (
    <>
      <Action icon={FolderOpen} label={words().campaign.openFolder} onClick={open} />
      <input
        hidden
        type="file"
        name="folder"
        {...{ webkitdirectory: true }}
        ref={picker}
        onChange={taking(openFolderOfInput)}
      />
    </>
  );
}

function ClashDialog({ paths, answer }: { paths: string[]; answer(answer: Answer): void }) {
  const { campaign, site } = words();
  return (
    <Sheet title={campaign.clashTitle} onClose={() => answer("cancel")}>
      <p>{campaign.clashHelp}</p>
      <ul class="clashes">
        {paths.map((path) => (
          <li key={path}>{path}</li>
        ))}
      </ul>
      <fieldset class="sheet-actions" disabled={useGuardedCard().includes("guarded")}>
        <Action icon={X} label={site.cancel} onClick={() => answer("cancel")} />
        <Action icon={Save} label={campaign.replaceThem} onClick={() => answer("replace")} />
        <Action primary icon={HardDriveDownload} label={campaign.loadThem} onClick={() => answer("load")} />
      </fieldset>
    </Sheet>
  );
}

export const DownloadZip = () => (
  <Action icon={FolderDown} label={words().campaign.downloadZip} onClick={downloadZip} />
);

/** Only in a browser that can write to a folder. */
export function SaveFolder() {
  if (!canWriteFolders()) return null;
  return (
    <>
      <Action icon={Save} label={words().campaign.saveFolder} disabled={isSaving.value} onClick={saveFolder} />
      {clash.value && <ClashDialog {...clash.value} />}
    </>
  );
}
