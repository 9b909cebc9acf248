// The rules in brief, with notes on the level and a line for each element that the level starts with.

import { useMemo } from "preact/hooks";
import { subjectPicture } from "../art/subjects";
import { buriedElements } from "../board/buried";
import { term, words } from "../i18n";
import { gameWords } from "../site/catalogue";
import { lookUp } from "../site/look-up";
import { notesOn } from "./notes";
import { PieceHelp } from "./PieceHelp";
import type { Sitting } from "./sitting";

export function rulesInBrief({ table }: Sitting): string {
  const { game, preset } = table.stage.theme;
  return lookUp(words().presetHelp, preset) ?? gameWords(game).help;
}

export function HowToPlay({ sitting }: { sitting: Sitting }) {
  const { play, elementHelp } = words();
  const firstView = useMemo(() => sitting.view, [sitting]);
  const elements = useMemo(() => {
    const { pieces, layers } = firstView;
    const visible = [...pieces, ...layers, ...pieces.flatMap(({ cover }) => cover ?? [])].flatMap(
      ({ element }) => element ?? [],
    );
    return [...new Set([...visible, ...buriedElements(sitting.level)])];
  }, [sitting]);
  const { theme } = sitting.table.stage;
  // An element of the level's own is only named. Link has no others, whatever they are called.
  const helpOn = (name: string) =>
    (theme.game === "link" ? undefined : lookUp(elementHelp, name)) ??
    (lookUp(theme.elements ?? {}, name) && name.replaceAll("_", " "));
  const keys = Object.entries(play.keys).filter(([key]) => key !== "P" || sitting.isRealTime);
  return (
    <section class="panel how-to">
      <h2>{play.howTo}</h2>
      <p>{rulesInBrief(sitting)}</p>
      <PieceHelp theme={theme} />
      {notesOn(sitting.level, firstView, sitting.table.isTransposed.value).map((note) => (
        <p key={note}>{note}</p>
      ))}
      {elements.filter(helpOn).map((name) => (
        <p key={name} class="element-help">
          <img alt={term(name)} src={subjectPicture(sitting.table.stage, { type: "clear", name })} />
          {helpOn(name)}
        </p>
      ))}
      <p class="keys">
        {keys.map(([key, use]) => (
          <span key={key}>
            <kbd>{key}</kbd> {use}
          </span>
        ))}
      </p>
    </section>
  );
}
