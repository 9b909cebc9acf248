// All the levels of a folder, under their curve.

import { FolderX } from "lucide-preact";
import { folderId } from "../editor/draft";
import { commitBeforeControl } from "../editor/pending";
import { words } from "../i18n";
import { Confirm } from "../site/Confirm";
import { Choice } from "../site/controls";
import { OWN_FOLDER } from "../storage/listings";
import { CurvePanel } from "./CurvePanel";
import { DownloadZip, Import, OpenFolder, SaveFolder } from "./FileButtons";
import { Generate } from "./Generate";
import { stopJob } from "./jobs";
import { LevelCards } from "./LevelCards";
import { closeFolder, switchToFolder } from "./library";
import { folderIds, folderName } from "./list";
import { NewLevel } from "./NewLevel";
import { Notes } from "./Notes";

function close(): void {
  stopJob();
  closeFolder();
}

export function CampaignPage() {
  const { campaign } = words();
  const folder = folderId.value;
  return (
    <main class="campaign" onClickCapture={commitBeforeControl}>
      <h1 class="unseen">{campaign.allLevels}</h1>
      <div class="file-bar">
        <div class="toolbar leading">
          <Choice
            label={campaign.folder}
            value={folder}
            options={folderIds.value}
            name={folderName}
            onChange={switchToFolder}
          />
          <NewLevel />
          <Generate />
        </div>
        <div class="toolbar">
          <Import />
          <OpenFolder />
          <SaveFolder />
          <DownloadZip />
          {folder !== OWN_FOLDER && (
            <Confirm
              icon={FolderX}
              label={campaign.closeFolder}
              question={campaign.askClose(folderName(folder))}
              answer={campaign.confirmClose}
              onConfirm={close}
            />
          )}
        </div>
        <Notes />
      </div>
      <CurvePanel />
      <LevelCards />
    </main>
  );
}
