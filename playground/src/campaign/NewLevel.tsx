// The choice of what a new level starts from. Nothing is added until one is pressed.

import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { useMemo } from "preact/hooks";
import { blankOf, GAMES, type Game } from "../editor/blanks";
import { read } from "../editor/reading";
import { words } from "../i18n";
import { catalogue, gameWords, variantName } from "../site/catalogue";
import { Action } from "../site/controls";
import { go } from "../site/route";
import { Sheet } from "../site/Sheet";
import { addLevel } from "./library";
import { levelRows } from "./list";
import { Thumbnail } from "./Thumbnail";

export const usualGame = (): Game =>
  GAMES.find((game) => game === levelRows.peek().at(-1)?.reading.level?.game) ?? "match3";

export function GameTabs({ game, onChoose }: { game: Game; onChoose(game: Game): void }) {
  return (
    <div class="tabs">
      {GAMES.map((other) => (
        <button key={other} type="button" aria-pressed={other === game} onClick={() => onChoose(other)}>
          {gameWords(other).name}
        </button>
      ))}
    </div>
  );
}

function Template({ name, text, onChoose }: { name: string; text: string; onChoose(text: string): void }) {
  const { level } = useMemo(() => read(text), [text]);
  return (
    <li class="level-card">
      <button type="button" onClick={() => onChoose(text)}>
        <Thumbnail level={level} />
        <span class="card-name">{name}</span>
      </button>
    </li>
  );
}

function Templates({ onClose }: { onClose(): void }) {
  const { editor } = words();
  const game = useSignal(usualGame());
  const shipped = catalogue.find((entry) => entry.game === game.value)?.variants ?? [];
  const start = (text: string) => {
    onClose();
    addLevel(text);
    go("#/editor");
  };
  return (
    <Sheet title={editor.startFrom} onClose={onClose}>
      <GameTabs game={game.value} onChoose={(other) => (game.value = other)} />
      <ul class="templates">
        <Template name={editor.blank} text={blankOf(game.value)} onChoose={start} />
        {shipped.map(
          (variant) =>
            variant.source && (
              <Template key={variant.id} name={variantName(variant)} text={variant.source} onChoose={start} />
            ),
        )}
      </ul>
    </Sheet>
  );
}

export function NewLevel() {
  const isOpen = useSignal(false);
  return (
    <>
      <Action icon={Plus} label={words().editor.newLevel} onClick={() => (isOpen.value = true)} />
      {isOpen.value && <Templates onClose={() => (isOpen.value = false)} />}
    </>
  );
}
