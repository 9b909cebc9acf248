// A line for each piece of a two-player game, whether or not it is still on the board, and for Jungle's terrain.

import { piecePicture, plainPiece, type Theme } from "../art";
import { JUNGLE_TERRAIN } from "../art/backdrops";
import { image } from "../art/svg";
import { words } from "../i18n";
import { lookUp } from "../site/look-up";

/** The animals, in the order of the numbers that they carry. */
const RANKS = ["rat", "cat", "dog", "wolf", "leopard", "tiger", "lion", "elephant"];

function pictureOf(theme: Theme, element: string): string {
  const terrain = lookUp(JUNGLE_TERRAIN, element);
  return terrain ? image(terrain) : piecePicture(theme, plainPiece(RANKS.indexOf(element) + 1, { element, side: 1 }));
}

export function PieceHelp({ theme }: { theme: Theme }) {
  const lines = lookUp<Record<string, string>>(words().pieceHelp, theme.game) ?? {};
  return (
    <>
      {Object.entries(lines).map(([element, line]) => (
        <p key={element} class="element-help">
          <img alt="" src={pictureOf(theme, element)} />
          {line}
        </p>
      ))}
    </>
  );
}
