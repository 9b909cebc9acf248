# Made by `cargo xtask generate` from the Rust types. Do not edit.
"""The typed calls."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from . import types as t
from ._engine import Array, Engine


def calibrate(data: Sequence[t.Observed], *, games: int | None = None, max_moves: int | None = None, seed: t.Seed | None = None, think_ms: int | None = None, threads: int | None = None) -> t.Calibration:
    """Fits a model of players to their attempts and wins. The command, Rust and Python have it, and other hosts do not.

    data: How players have fared on each level.
    games: Games for each level and each of eight bots; 400 by default.
    max_moves: The moves after which a game is counted as unfinished; 100,000 by default.
    seed: Where the luck comes from; 0 by default.
    think_ms: The time that each move costs on the game's clock; a second by default.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("t.Calibration", Engine().call("calibrate", {"data": data, "games": games, "max_moves": max_moves, "seed": seed, "think_ms": think_ms, "threads": threads}))


def check_level(level: t.Level | t.GameName) -> t.CheckedLevel:
    """Checks a level without playing it.

    level: A level, or a game's name for its default level.
    """
    return cast("t.CheckedLevel", Engine().call("check_level", {"level": level}))


def end_reason(board: t.Rows | Array, *, elapsed_ms: int | None = None, empty: int | None = None, end: t.End | None = None, quit: bool | None = None, score: int | None = None) -> t.Reason | None:
    """Why a merge game on this board has ended, if it has.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    elapsed_ms: The time so far.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    end: The limits: `time_ms`, `score` and `crowded`.
    quit: Whether the player has given up.
    score: The score so far.
    """
    return cast("t.Reason | None", Engine().call("end_reason", {"board": board, "elapsed_ms": elapsed_ms, "empty": empty, "end": end, "quit": quit, "score": score}))


def find_includes(text: str, *, files: Mapping[str, str] | None = None) -> t.Includes:
    """Says which shared file `read_level` needs next for the text of a level's file.

    text: The text of a level's file.
    files: The text of each shared file, by its path from the level's folder.
    """
    return cast("t.Includes", Engine().call("find_includes", {"text": text, "files": files}))


def find_line(board: t.Rows | Array, at: t.Cell | str, *, empty: int | None = None, exact: bool | None = None, length: int | None = None) -> list[t.Cell] | None:
    """The cells of a winning line through a cell, if there is one.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    at: A cell of the line.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    exact: Whether a longer line fails to count.
    length: How many pieces make a line; 5 by default.
    """
    return cast("list[t.Cell] | None", Engine().call("find_line", {"board": board, "at": at, "empty": empty, "exact": exact, "length": length}))


def find_link(board: t.Rows | Array, from_: t.Cell | str, to: t.Cell | str, *, empty: int | None = None, outside: bool | None = None, turns: int | None = None) -> list[t.Cell] | None:
    """The ends and corners of the path between two equal tiles, if they link.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    from_: The first tile.
    to: The second tile.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    outside: Whether a path may use the ring round the board, as it may by default.
    turns: The most turns in a path; 2 by default.
    """
    return cast("list[t.Cell] | None", Engine().call("find_link", {"board": board, "from": from_, "to": to, "empty": empty, "outside": outside, "turns": turns}))


def find_matches(board: t.Rows | Array, *, diagonals: bool | None = None, empty: int | None = None, grid: t.Grid | None = None, min: int | None = None, mode: t.Mode | None = None) -> list[t.Group]:
    """Every group on a board, ordered by first cell.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    diagonals: Whether runs along diagonals count.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    grid: The shape of the cells; square by default.
    min: The fewest pieces that match; 3 by default.
    mode: Straight runs, which is the default, or connected groups.
    """
    return cast("list[t.Group]", Engine().call("find_matches", {"board": board, "diagonals": diagonals, "empty": empty, "grid": grid, "min": min, "mode": mode}))


def find_pairs(board: t.Rows | Array, *, empty: int | None = None, outside: bool | None = None, turns: int | None = None) -> list[list[t.Cell]]:
    """Every pair of tiles that links; none in a deadlock.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    outside: Whether a path may use the ring round the board, as it may by default.
    turns: The most turns in a path; 2 by default.
    """
    return cast("list[list[t.Cell]]", Engine().call("find_pairs", {"board": board, "empty": empty, "outside": outside, "turns": turns}))


def find_swaps(board: t.Rows | Array, *, diagonals: bool | None = None, empty: int | None = None, grid: t.Grid | None = None, min: int | None = None, mode: t.Mode | None = None) -> list[list[t.Cell]]:
    """Neighbours of different kinds whose swap puts either in a group.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    diagonals: Whether runs along diagonals count.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    grid: The shape of the cells; square by default.
    min: The fewest pieces that match; 3 by default.
    mode: Straight runs, which is the default, or connected groups.
    """
    return cast("list[list[t.Cell]]", Engine().call("find_swaps", {"board": board, "diagonals": diagonals, "empty": empty, "grid": grid, "min": min, "mode": mode}))


def forbidden_points(board: t.Rows | Array, *, empty: int | None = None) -> list[t.Cell]:
    """The cells that renju forbids to Black.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    """
    return cast("list[t.Cell]", Engine().call("forbidden_points", {"board": board, "empty": empty}))


def games() -> list[t.GameInfo]:
    """The games in this build."""
    return cast("list[t.GameInfo]", Engine().call("games", {}))


def generate(game: t.GameName, win_rates: Sequence[float], *, bot: t.Bot | None = None, cols: int | None = None, elements: Sequence[str] | None = None, games: int | None = None, include: Any | None = None, indexes: Sequence[int] | None = None, keep: Sequence[t.TemplatePart] | None = None, moves: Sequence[int] | None = None, names: Sequence[str] | None = None, players: t.PlayerModel | None = None, prefix: str | None = None, rows: int | None = None, seed: t.Seed | None = None, template: t.Level | None = None, think_ms: int | None = None, threads: int | None = None) -> list[t.GeneratedLevel]:
    """Makes levels of match3, blast, chain or link to wanted win rates, and checks each on fresh seeds.

    game: One of match3, blast, chain and link.
    win_rates: The target of each level of the campaign, in order, such as 0.4.
    bot: Who chooses the moves; greedy by default.
    cols: The columns of every board; by default they vary.
    elements: The elements to use, in the order in which they come in.
    games: Games that confirm a level, and that check it; by default up to 2,400.
    include: Your own elements: a shared object, or a list of them.
    indexes: Which of them to make, from 0; all by default. No level depends on this.
    keep: The template's fixed parts; its shape, pieces and kinds by default.
    moves: The fewest and the most moves, or pairs in link; 15 and 40 by default.
    names: A name for each level of the campaign; `match3-001` and so on by default.
    players: The `players` that `calibrate` gave, to predict their win rate with.
    prefix: What those usual names start with, in place of the game.
    rows: The rows of every board; by default they vary.
    seed: Where the luck comes from; 0 by default.
    template: A level that every level starts from.
    think_ms: The time that each move costs on the game's clock; a second by default.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("list[t.GeneratedLevel]", Engine().call("generate", {"game": game, "win_rates": win_rates, "bot": bot, "cols": cols, "elements": elements, "games": games, "include": include, "indexes": indexes, "keep": keep, "moves": moves, "names": names, "players": players, "prefix": prefix, "rows": rows, "seed": seed, "template": template, "think_ms": think_ms, "threads": threads}))


def pack(level: t.Level | t.GameName) -> list[int]:
    """Checks and compiles a level for its game's player, and gives the bytes of the pack.

    level: A level, or a game's name for its default level.
    """
    return cast("list[int]", Engine().call("pack", {"level": level}))


def predict(level: t.Level | t.GameName, players: t.PlayerModel, *, ease: int | None = None, help: Sequence[t.Help] | t.Help | None = None, threads: int | None = None) -> t.Prediction | None:
    """Predicts the players' win rate on a level. There is none with two players, or with nothing to win.

    level: A level, or a game's name for its default level.
    players: The `players` that `calibrate` gave.
    ease: How much luck favours the bot, from -100 to 100. Every game starts with a grant of it.
    help: Help to start with, which no undo takes back.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("t.Prediction | None", Engine().call("predict", {"level": level, "players": players, "ease": ease, "help": help, "threads": threads}))


def rank_seeds(level: t.Level | t.GameName, *, bot: t.Bot | None = None, count: int | None = None, ease: int | None = None, games: int | None = None, help: Sequence[t.Help] | t.Help | None = None, max_moves: int | None = None, seed: t.Seed | None = None, think_ms: int | None = None, threads: int | None = None) -> t.SeedRanking:
    """Finds the easiest and the hardest seeds of a level.

    level: A level, or a game's name for its default level.
    bot: Who plays each seed many times; casual by default.
    count: How many easy seeds, and how many hard ones; 5 by default.
    ease: How much luck favours the bot, from -100 to 100. Every game starts with a grant of it.
    games: How many seeds to choose from; 500 by default.
    help: Help to start with, which no undo takes back.
    max_moves: The moves after which a game is counted as unfinished; 100,000 by default.
    seed: Where the luck comes from; 0 by default.
    think_ms: The time that each move costs on the game's clock; a second by default.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("t.SeedRanking", Engine().call("rank_seeds", {"level": level, "bot": bot, "count": count, "ease": ease, "games": games, "help": help, "max_moves": max_moves, "seed": seed, "think_ms": think_ms, "threads": threads}))


def read_level(text: str, *, files: Mapping[str, str] | None = None) -> t.CheckedLevel:
    """Checks a level that is given as the text of its file, which may have comments and trailing commas.

    text: The text of a level's file.
    files: The text of each shared file, by its path from the level's folder.
    """
    return cast("t.CheckedLevel", Engine().call("read_level", {"text": text, "files": files}))


def reshuffle(board: t.Rows | Array, *, difficulty: t.Difficulty | None = None, empty: int | None = None, gravity: t.Shift | None = None, outside: bool | None = None, seed: t.Seed | None = None, turns: int | None = None) -> t.Reshuffled:
    """Rearranges a link board so that it can be cleared, and gives the moves that do it.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    difficulty: How hard the new board is; normal by default.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    gravity: Where tiles go after each pair; by default they stay.
    outside: Whether a path may use the ring round the board, as it may by default.
    seed: Where the luck comes from; 0 by default.
    turns: The most turns in a path; 2 by default.
    """
    return cast("t.Reshuffled", Engine().call("reshuffle", {"board": board, "difficulty": difficulty, "empty": empty, "gravity": gravity, "outside": outside, "seed": seed, "turns": turns}))


def reshuffle_matches(board: t.Rows | Array, *, diagonals: bool | None = None, empty: int | None = None, grid: t.Grid | None = None, min: int | None = None, mode: t.Mode | None = None, seed: t.Seed | None = None) -> t.Board:
    """Rearranges the pieces of a match-3 board so that nothing matches, and a swap would.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    diagonals: Whether runs along diagonals count.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    grid: The shape of the cells; square by default.
    min: The fewest pieces that match; 3 by default.
    mode: Straight runs, which is the default, or connected groups.
    seed: Where the luck comes from; 0 by default.
    """
    return cast("t.Board", Engine().call("reshuffle_matches", {"board": board, "diagonals": diagonals, "empty": empty, "grid": grid, "min": min, "mode": mode, "seed": seed}))


def settle(board: t.Rows | Array, *, diagonals: bool | None = None, empty: int | None = None, gravity: t.Direction | None = None, grid: t.Grid | None = None, min: int | None = None, mode: t.Mode | None = None) -> t.Settled:
    """Lets a board fall and match until it rests, with no refill.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    diagonals: Whether runs along diagonals count.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    gravity: Where pieces fall; down by default.
    grid: The shape of the cells; square by default.
    min: The fewest pieces that match; 3 by default.
    mode: Straight runs, which is the default, or connected groups.
    """
    return cast("t.Settled", Engine().call("settle", {"board": board, "diagonals": diagonals, "empty": empty, "gravity": gravity, "grid": grid, "min": min, "mode": mode}))


def simulate(level: t.Level | t.GameName, *, bot: t.Bot | None = None, ease: int | None = None, games: int | None = None, help: Sequence[t.Help] | t.Help | None = None, max_moves: int | None = None, opponent: t.Bot | None = None, overtime: int | None = None, players: t.PlayerModel | None = None, precision: float | None = None, seed: t.Seed | None = None, think_ms: int | None = None, threads: int | None = None) -> t.Summary:
    """Has a bot play a level many times.

    level: A level, or a game's name for its default level.
    bot: Who chooses the moves; greedy by default.
    ease: How much luck favours the bot, from -100 to 100. Every game starts with a grant of it.
    games: How many games; 1,000 by default. With `precision`, the most.
    help: Help to start with, which no undo takes back.
    max_moves: The moves after which a game is counted as unfinished; 100,000 by default.
    opponent: In a two-player game, who plays the second side; by default the same bot.
    overtime: Plays a game that ran out of moves on by so many, to learn how many it lacked.
    players: The `players` that `calibrate` gave, to predict their win rate with.
    precision: Plays until the win rate's interval reaches at most this far each way, such as 0.02.
    seed: Where the luck comes from; 0 by default.
    think_ms: The time that each move costs on the game's clock; a second by default.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("t.Summary", Engine().call("simulate", {"level": level, "bot": bot, "ease": ease, "games": games, "help": help, "max_moves": max_moves, "opponent": opponent, "overtime": overtime, "players": players, "precision": precision, "seed": seed, "think_ms": think_ms, "threads": threads}))


def simulated_game(level: t.Level | t.GameName, number: int, *, bot: t.Bot | None = None, ease: int | None = None, help: Sequence[t.Help] | t.Help | None = None, max_moves: int | None = None, opponent: t.Bot | None = None, seed: t.Seed | None = None, think_ms: int | None = None) -> t.Save:
    """One game of a playtest, played again as a save.

    level: A level, or a game's name for its default level.
    number: Which game, from 0.
    bot: Who chooses the moves; greedy by default.
    ease: How much luck favours the bot, from -100 to 100. Every game starts with a grant of it.
    help: Help to start with, which no undo takes back.
    max_moves: The moves after which a game is counted as unfinished; 100,000 by default.
    opponent: In a two-player game, who plays the second side; by default the same bot.
    seed: Where the luck comes from; 0 by default.
    think_ms: The time that each move costs on the game's clock; a second by default.
    """
    return cast("t.Save", Engine().call("simulated_game", {"level": level, "number": number, "bot": bot, "ease": ease, "help": help, "max_moves": max_moves, "opponent": opponent, "seed": seed, "think_ms": think_ms}))


def sketch_level(text: str, *, files: Mapping[str, str] | None = None) -> t.Sketch:
    """Reads the text of a level's file for an editor, cell by cell and with no check, so a level with errors too.

    text: The text of a level's file.
    files: The text of each shared file, by its path from the level's folder.
    """
    return cast("t.Sketch", Engine().call("sketch_level", {"text": text, "files": files}))


def slide(board: t.Rows | Array, direction: t.Direction, *, empty: int | None = None) -> t.Slid:
    """Slides and merges the tiles of 2048, and adds no new one.

    board: Rows from the top, each a list of cells or a string of cells separated by spaces.
    direction: The side that the tiles slide to.
    empty: The number that stands for an empty cell. Give -1 if 0 is a kind.
    """
    return cast("t.Slid", Engine().call("slide", {"board": board, "direction": direction, "empty": empty}))


def tune(level: t.Level | t.GameName, win_rate: float, *, adjust: bool | None = None, bot: t.Bot | None = None, ease: int | None = None, games: int | None = None, help: Sequence[t.Help] | t.Help | None = None, max_moves: int | None = None, move_range: Sequence[int] | None = None, players: t.PlayerModel | None = None, seed: t.Seed | None = None, think_ms: int | None = None, threads: int | None = None) -> t.Tuning:
    """Proposes the move limit or the time for a wanted win rate, with medal scores, and checks them on fresh seeds.

    level: A level, or a game's name for its default level.
    win_rate: The share of games that the bot is to win, such as 0.4; with `players`, that they are.
    adjust: Whether goals, layers, kinds and weights may change, where no sensible limit will do.
    bot: Who chooses the moves; greedy by default.
    ease: How much luck favours the bot, from -100 to 100. Every game starts with a grant of it.
    games: Games for each limit near the answer; 4,000 by default, or 1,000 with strong.
    help: Help to start with, which no undo takes back.
    max_moves: The moves after which a game is counted as unfinished; 100,000 by default.
    move_range: With `adjust`, the lowest and the highest move limit; about 15 to 40 by default.
    players: The `players` that `calibrate` gave, to predict their win rate with.
    seed: Where the luck comes from; 0 by default.
    think_ms: The time that each move costs on the game's clock; a second by default.
    threads: How many threads play. The result does not depend on it; WebAssembly has one.
    """
    return cast("t.Tuning", Engine().call("tune", {"level": level, "win_rate": win_rate, "adjust": adjust, "bot": bot, "ease": ease, "games": games, "help": help, "max_moves": max_moves, "move_range": move_range, "players": players, "seed": seed, "think_ms": think_ms, "threads": threads}))


def verify(save: t.Save | t.PlayerSave, *, expect: t.Expect | None = None) -> t.Verification:
    """Replays a save, and holds it to what the server expects.

    save: What `save` gave. To verify it, its snapshot may be left out.
    expect: What to hold the save to. Without a level and a seed it is at best `consistent`.
    """
    return cast("t.Verification", Engine().call("verify", {"save": save, "expect": expect}))


class GameCalls:
    _engine: Engine
    _id: int

    def _send(self, method: str, params: dict[str, Any]) -> Any:
        return self._engine.call(method, {"id": self._id, **params})

    def help(self, *, booster: t.Booster | None = None, edit: t.Edit | None = None, grant: t.Grant | None = None) -> t.Update:
        """Uses a booster, or makes a grant or an edit: exactly one of them. It costs no move.

        booster: A tool that the player uses.
        edit: Any change to the board.
        grant: More of what the level limits. It revives a game whose ending it cures.
        """
        return cast("t.Update", self._send("help", {"booster": booster, "edit": edit, "grant": grant}))

    def hint(self, *, bot: t.Bot | None = None) -> t.Hint:
        """A bot's move. It is counted in the save, and does not change the game's luck.

        bot: Who chooses the moves; greedy by default.
        """
        return cast("t.Hint", self._send("hint", {"bot": bot}))

    def history(self) -> list[str]:
        """The moves that were played and not taken back."""
        return cast("list[str]", self._send("history", {}))

    def moves(self, *, from_: t.Cell | str | None = None) -> list[str]:
        """The legal moves. An ended game has none.

        from_: Only the moves of the piece on this cell.
        """
        return cast("list[str]", self._send("moves", {"from": from_}))

    def play(self, move: str) -> t.Update:
        """Makes a move. A refused one changes nothing.

        move: A move in the game's notation, such as `3,4-3,5`, `left` or `e2e4`.
        """
        return cast("t.Update", self._send("play", {"move": move}))

    def preview(self, move: str) -> t.Preview:
        """What a move would clear in its first wave. It changes nothing, and is no hint.

        move: A move in the game's notation, such as `3,4-3,5`, `left` or `e2e4`.
        """
        return cast("t.Preview", self._send("preview", {"move": move}))

    def quit(self) -> t.Update:
        """Gives up."""
        return cast("t.Update", self._send("quit", {}))

    def redo(self) -> t.Update:
        """Does again what the last undo took back."""
        return cast("t.Update", self._send("redo", {}))

    def risks(self, *, playouts: int | None = None) -> list[t.Risk]:
        """For each move of link, the share of random games after it that run into a deadlock. It counts as a hint.

        playouts: The random games for each move; 100 by default, or fewer on a large board.
        """
        return cast("list[t.Risk]", self._send("risks", {"playouts": playouts}))

    def save(self) -> t.Save:
        """The whole game as plain data."""
        return cast("t.Save", self._send("save", {}))

    def search(self, *, bot: t.Bot | None = None, nodes: int | None = None) -> t.SearchProgress:
        """Lets a bot of a two-player game look for its move. The next call goes on with the same search. It is no hint.

        bot: Who looks for the move; strong by default.
        nodes: The most positions to look at in this call; by default it searches to the end.
        """
        return cast("t.SearchProgress", self._send("search", {"bot": bot, "nodes": nodes}))

    def solve(self, *, budget: int | None = None) -> t.Solution:
        """Searches for moves that clear the board. It counts as a hint.

        budget: The most positions to look at; in SameGame, games to try.
        """
        return cast("t.Solution", self._send("solve", {"budget": budget}))

    def tick(self, ms: float) -> t.Tick:
        """Lets time pass. The engine reads no clock, so call this each frame.

        ms: Milliseconds. A fraction is carried over to the next tick.
        """
        return cast("t.Tick", self._send("tick", {"ms": ms}))

    def undo(self) -> t.Update:
        """Takes back one move, piece of help or quit. In a one-player game it gives back no time."""
        return cast("t.Update", self._send("undo", {}))

    def view(self) -> t.View:
        """All that is needed to draw the game."""
        return cast("t.View", self._send("view", {}))
