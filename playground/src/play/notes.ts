// What a level does that its game's rules in brief leave out. Each note is read off the level or its view.

import type { Level, View } from "gridrules";
import { gravityTurns } from "../board/turning";
import { grouped, term, words } from "../i18n";
import { lookUp } from "../site/look-up";

const MEDALS = ["bronze", "silver", "gold", "rainbow"] as const;

/** On a board that is transposed, a row is drawn as a column. */
const TRANSPOSED: Record<string, string> = {
  to_middle_row: "to_middle_col",
  from_middle_row: "from_middle_col",
  to_middle_col: "to_middle_row",
  from_middle_col: "from_middle_row",
};

function gravityNote(level: Level, isTransposed: boolean): string | undefined {
  if (gravityTurns(level)) return words().notes.gravityTurns;
  const gravity = "gravity" in level ? level.gravity : undefined;
  // Only in link is it news that pieces fall.
  if (!gravity || (gravity === "down" && level.game !== "link")) return undefined;
  const drawn = (isTransposed && lookUp(TRANSPOSED, gravity)) || gravity;
  const { notes } = words();
  const way = lookUp(notes.ways, drawn);
  return way && (level.game === "link" ? notes.tilesShift(way) : notes.piecesFall(way));
}

function firesOnTap(level: Level, view: View): boolean {
  if (level.game === "chain") return view.pieces.some(({ special }) => special);
  if (level.game === "blast") return level.preset === "boosters" || view.pieces.some(({ special }) => special);
  if (level.game !== "match3") return false;
  const firedBy = level.specials?.fired_by;
  return firedBy ? firedBy === "tap" : level.preset === "royal";
}

function bonusNote(level: Level, view: View): string | undefined {
  const { notes } = words();
  if (level.game === "link") {
    return view.time_left_ms !== null && level.scoring?.second !== 0 ? notes.timeBonus : undefined;
  }
  if (level.game !== "match3" && level.game !== "blast" && level.game !== "chain") return undefined;
  if (level.game === "blast" && level.preset === "samegame") return level.bonus === 0 ? undefined : notes.clearBonus;
  const canBeWon = view.goals.length > 0 || view.winning_score !== undefined;
  return canBeWon && view.moves_left !== null && level.scoring?.bonus !== 0 ? notes.movesBonus : undefined;
}

function medalsNote({ medals = {} }: View): string | undefined {
  const steps = MEDALS.flatMap((medal) => {
    const score = medals[medal];
    return typeof score === "number" ? `${term(medal)} ${grouped(score)}` : [];
  });
  return steps.length > 0 ? words().notes.medals(steps) : undefined;
}

function duelNotes(level: Level, view: View): (string | false)[] {
  if (view.turn === undefined) return [];
  const { notes } = words();
  if (level.game !== "chess" && level.game !== "xiangqi" && level.game !== "jungle") return [notes.offers];
  const hasDraws = level.draws !== false;
  return [
    level.game === "jungle" && level.tiger_leaps === "across" && notes.tigerAcross,
    hasDraws && notes.draws[level.game],
    hasDraws && level.repetition === "claim" && notes.claims,
    notes.offers,
  ];
}

/** `view` is the one that the page opened with. */
export function notesOn(level: Level, view: View, isTransposed: boolean): string[] {
  const { notes } = words();
  const all = [
    view.winning_score !== undefined && notes.target(grouped(view.winning_score)),
    gravityNote(level, isTransposed),
    view.fixtures.some(({ type }) => type === "current") && notes.currents,
    view.layers.some(({ layer }) => layer.endsWith("_edge")) && notes.edges,
    view.window && notes.window,
    view.given_move && notes.givenMoves,
    firesOnTap(level, view) && notes.tapFires,
    level.game === "chain" && level.diagonals && notes.diagonals,
    level.game === "chain" && (level.min ?? 0) > 2 && notes.leastLength(Number(level.min)),
    level.game === "columns" && level.magic !== 0 && notes.magic,
    level.game === "link" && level.scoring?.combo !== 0 && notes.combo,
    bonusNote(level, view),
    medalsNote(view),
    ...duelNotes(level, view),
  ];
  return all.flatMap((note) => note || []);
}
