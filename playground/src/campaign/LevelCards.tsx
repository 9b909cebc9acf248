// The open folder's levels as cards: small beside the board, and large on the page of all levels.

import { useSignal } from "@preact/signals";
import { ArrowLeft, ArrowRight, Copy, FileCode, Target, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { levelId } from "../editor/draft";
import { words } from "../i18n";
import { ConfirmDialog } from "../site/Confirm";
import { IconButton } from "../site/controls";
import { go } from "../site/route";
import { isOffTarget, wholePercent } from "./curve";
import { deleteLevel, duplicateLevel, moveLevel, openLevel } from "./library";
import { levelRows, type Row, sharedRows } from "./list";
import { Thumbnail } from "./Thumbnail";

/** The id of the level that is being dragged. */
let dragged: string | undefined;

export function edit(id: string): void {
  if (id !== levelId.value) openLevel(id);
  go("#/editor");
}

function Rates({ entry, measured }: Pick<Row, "entry" | "measured">) {
  const { campaign } = words();
  const { target } = entry.listing;
  const rate = measured?.winRate ?? undefined;
  const state = rate === undefined ? "unknown" : isOffTarget({ entry, measured }) ? "off" : "";
  return (
    <span class="rates">
      <b class={`rate ${state}`} title={rate === undefined ? campaign.notMeasured : campaign.measured}>
        {rate === undefined ? "–" : wholePercent(rate)}
      </b>
      {target !== undefined && (
        <span class="target" title={campaign.target}>
          <Target aria-hidden="true" />
          {wholePercent(target)}
        </span>
      )}
    </span>
  );
}

function CardTools({ id, name, place, isLast }: { id: string; name: string; place: number; isLast: boolean }) {
  const { campaign, site } = words();
  const isAsking = useSignal(false);
  const move = (to: number) => () => {
    const focused = document.activeElement;
    moveLevel(id, to);
    // An element that is moved loses the focus.
    requestAnimationFrame(() => focused instanceof HTMLElement && focused.focus());
  };
  return (
    <div class="card-tools">
      <IconButton icon={ArrowLeft} label={campaign.earlier(name)} disabled={place === 0} onClick={move(place - 1)} />
      <IconButton icon={ArrowRight} label={campaign.later(name)} disabled={isLast} onClick={move(place + 1)} />
      <IconButton icon={Copy} label={campaign.duplicate(name)} onClick={() => duplicateLevel(id)} />
      <IconButton icon={Trash2} label={campaign.delete(name)} onClick={() => (isAsking.value = true)} />
      {isAsking.value && (
        <ConfirmDialog
          icon={Trash2}
          label={site.delete}
          question={site.askDelete(name)}
          onConfirm={() => deleteLevel(id)}
          onClose={() => (isAsking.value = false)}
        />
      )}
    </div>
  );
}

interface CardProps extends Row {
  place: number;
  isLast: boolean;
  isOpen: boolean;
  isSmall: boolean;
}

function LevelCard({ entry, reading, name, measured, place, isLast, isOpen, isSmall }: CardProps) {
  const isDropTarget = useSignal(false);
  const hover = (event: DragEvent) => {
    if (dragged === undefined) return;
    event.preventDefault();
    isDropTarget.value = dragged !== entry.id;
  };
  const drop = (event: DragEvent) => {
    event.preventDefault();
    isDropTarget.value = false;
    if (dragged !== undefined) moveLevel(dragged, place);
  };
  const lift = ({ dataTransfer }: DragEvent) => {
    dragged = entry.id;
    dataTransfer?.setData("application/x-level", entry.id);
  };
  return (
    <li
      class={isDropTarget.value ? "level-card drop-target" : "level-card"}
      aria-current={isOpen}
      draggable
      onDragStart={lift}
      onDragEnd={() => (dragged = undefined)}
      onDragOver={hover}
      onDragLeave={() => (isDropTarget.value = false)}
      onDrop={drop}
    >
      <button type="button" title={name} aria-label={words().campaign.edit(name)} onClick={() => edit(entry.id)}>
        <Thumbnail level={reading.level} />
        <span class="place">{place + 1}</span>
        <span class="card-name">{name}</span>
        <Rates entry={entry} measured={measured} />
      </button>
      {!isSmall && <CardTools id={entry.id} name={name} place={place} isLast={isLast} />}
    </li>
  );
}

/** Scrolls the list alone, and never the page. */
function reveal(list: HTMLElement | null): void {
  const card = list?.querySelector("[aria-current=true]")?.getBoundingClientRect();
  if (!list || !card) return;
  const frame = list.getBoundingClientRect();
  const isInSight =
    card.top >= frame.top && card.bottom <= frame.bottom && card.left >= frame.left && card.right <= frame.right;
  if (isInSight) return;
  list.scrollBy({
    top: card.top - frame.top - (frame.height - card.height) / 2,
    left: card.left - frame.left - (frame.width - card.width) / 2,
  });
}

export function LevelCards({ isSmall = false }: { isSmall?: boolean }) {
  const { campaign, editor } = words();
  const [rows, openId] = [levelRows.value, levelId.value];
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(list.current), [openId]);
  return (
    <div class={isSmall ? "level-cards small" : "level-cards"} ref={list}>
      <ol aria-label={editor.yourLevels}>
        {rows.map((row, place) => (
          <LevelCard
            key={row.entry.id}
            {...row}
            place={place}
            isLast={place === rows.length - 1}
            isOpen={row.entry.id === openId}
            isSmall={isSmall}
          />
        ))}
      </ol>
      {sharedRows.value.length > 0 && (
        <ul class="shared-files" aria-label={campaign.sharedFiles}>
          {sharedRows.value.map(({ entry, name }) => (
            <li key={entry.id} aria-current={entry.id === openId}>
              <button type="button" title={name} aria-label={campaign.edit(name)} onClick={() => edit(entry.id)}>
                <FileCode aria-hidden="true" />
                <span>{name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
