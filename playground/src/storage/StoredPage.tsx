// The games that this browser holds, and stored data that cannot be opened.

import { Download, Trash2 } from "lucide-preact";
import { language, words } from "../i18n";
import { Confirm } from "../site/Confirm";
import { gameWords, levelName } from "../site/catalogue";
import { Action } from "../site/controls";
import { download } from "../site/download";
import { type StoredGame, storedGames } from "./games";
import type { Slot } from "./slot";
import { unreadableSlots } from "./unreadable";

export function DownloadSlot({ slot }: { slot: Slot }) {
  return (
    <Action icon={Download} label={words().stored.download} onClick={() => download(slot.name, slot.text ?? "")} />
  );
}

function DeleteSlot({ slot, name }: { slot: Slot; name: string }) {
  const { site } = words();
  return <Confirm icon={Trash2} label={site.delete} question={site.askDelete(name)} onConfirm={() => slot.remove()} />;
}

function GameRow({ game, slot }: { game: StoredGame; slot: Slot }) {
  const { play, stored } = words();
  const { level, seed, outcome } = game.save;
  const name = [gameWords(level.game).name, levelName(game)].filter(Boolean).join(" · ");
  const played = new Date(game.playedAt).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
  const details = [outcome ? play.finished : stored.unfinished, stored.deal(String(seed)), played];
  return (
    <li class="panel">
      <a href={game.address}>
        <b>{name}</b>
        <span>{details.join(" · ")}</span>
      </a>
      <DeleteSlot slot={slot} name={name} />
    </li>
  );
}

export function StoredPage() {
  const { stored } = words();
  const games = storedGames();
  const unreadable = unreadableSlots();
  return (
    <main class="stored">
      <h1>{stored.title}</h1>
      <p>{games.length > 0 ? stored.help : stored.none}</p>
      <ul>
        {games.map((game) => (
          <GameRow key={game.slot.name} game={game} slot={game.slot} />
        ))}
      </ul>
      {unreadable.length > 0 && <h2>{stored.unreadable}</h2>}
      <ul>
        {unreadable.map((slot) => (
          <li key={slot.name} class="panel">
            <code>{slot.name}</code>
            <DownloadSlot slot={slot} />
            <DeleteSlot slot={slot} name={slot.name} />
          </li>
        ))}
      </ul>
    </main>
  );
}

/** Points to stored data that cannot be opened, if there is any. */
export function UnreadableNote() {
  if (unreadableSlots().length === 0) return null;
  return (
    <a class="unreadable-note" href="#/stored">
      {words().stored.someUnreadable}
    </a>
  );
}
