import type { Signal } from "@preact/signals";
import { words } from "../i18n";
import { Choice } from "../site/controls";
import type { Brush, Shelf } from "./brushes";

interface Props {
  shelves: Partial<Record<Shelf, Brush[]>>;
  brush: Brush;
  onChoose(brush: Brush): void;
  hp: Signal<number>;
}

export function Palette({ shelves, brush, onChoose, hp }: Props) {
  const { editor } = words();
  return (
    <section class="panel palette">
      <p class="brush-name">
        <b>{brush.name}</b> {brush.isDragged && editor.dragIt}
      </p>
      <div class="shelves">
        {Object.entries(shelves).map(([shelf, brushes]) => (
          <fieldset key={shelf}>
            <legend>{editor.shelves[shelf as Shelf]}</legend>
            <div>
              {brushes.map((other) => (
                <button
                  key={other.id}
                  type="button"
                  title={other.name}
                  aria-pressed={other.id === brush.id}
                  onClick={() => onChoose(other)}
                >
                  <img alt={other.name} src={other.picture} />
                  {other.note && <small aria-hidden="true">{other.note}</small>}
                </button>
              ))}
            </div>
          </fieldset>
        ))}
      </div>
      {shelves.blockers && (
        <Choice
          label={editor.hitPoints}
          value={hp.value}
          options={[1, 2, 3, 4, 5]}
          onChange={(value) => (hp.value = value)}
        />
      )}
    </section>
  );
}
