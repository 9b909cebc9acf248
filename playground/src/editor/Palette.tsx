import type { Signal } from "@preact/signals";
import { words } from "../i18n";
import { Choice } from "../site/controls";
import { type Brush, SHELVES, type Shelf } from "./brushes";

interface Props {
  shelves: Record<Shelf, Brush[]>;
  brush: Brush;
  onChoose(brush: Brush): void;
  /** The hits to break a blocker or a layer, where its brush has any. 0 is its usual number. */
  hp?: Signal<number>;
}

export function Palette({ shelves, brush, onChoose, hp }: Props) {
  const { editor } = words();
  return (
    <section class="panel palette">
      <p class="brush-name">
        <b>{brush.name}</b> {brush.drag && editor.drags[brush.drag]}
      </p>
      <div class="shelves">
        {SHELVES.filter((shelf) => shelves[shelf].length > 0).map((shelf) => (
          <fieldset key={shelf} class={shelf === "own" ? "named" : undefined}>
            <legend>{editor.shelves[shelf]}</legend>
            <div>
              {shelves[shelf].map((other) => (
                <button
                  key={other.id}
                  type="button"
                  title={other.name}
                  aria-pressed={other.id === brush.id}
                  onClick={() => onChoose(other)}
                >
                  <img alt={other.name} src={other.picture} />
                  {shelf === "own" && <span aria-hidden="true">{other.name}</span>}
                  {other.note && <small aria-hidden="true">{other.note}</small>}
                </button>
              ))}
            </div>
          </fieldset>
        ))}
      </div>
      {hp && (
        <Choice
          label={editor.hitPoints}
          value={hp.value}
          options={[0, 1, 2, 3, 4, 5]}
          name={(hits) => (hits ? String(hits) : editor.usual)}
          onChange={(value) => (hp.value = value)}
        />
      )}
    </section>
  );
}
