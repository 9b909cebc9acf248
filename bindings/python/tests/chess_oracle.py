"""Holds chess SAN and PGN to python-chess. `cargo xtask hosts pgn` runs it, with the path of the command."""

import io
import random
import subprocess
import sys

import chess
import chess.pgn

GAMES = 1000
STARTS = [
    chess.STARTING_FEN,
    chess.STARTING_FEN,
    "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 0 9",
    "7k/PPPP4/8/8/8/8/4pppp/K7 w - - 0 40",
]


def random_game(seed: int) -> chess.pgn.Game:
    dice = random.Random(seed)
    board = chess.Board(dice.choice(STARTS))
    game = chess.pgn.Game.from_board(board)
    game.headers["Round"] = str(seed)
    node: chess.pgn.GameNode = game
    while (moves := list(board.legal_moves)) and len(board.move_stack) < 200:
        move = dice.choice(moves)
        parent, node = node, node.add_variation(move)
        if dice.random() < 0.02:
            node.comment = "a (remark; here"
            node.nags.add(dice.randint(1, 19))
            parent.add_variation(dice.choice(moves), comment="or this")
        board.push(move)
    game.headers["Result"] = board.result()
    return game


def convert(pgn: str, notation: str) -> str:
    command = [sys.argv[1], "convert", "-", "--game", "chess", "--to", notation]
    return subprocess.run(command, input=pgn, stdout=subprocess.PIPE, text=True, check=True).stdout


def words(pgn: str) -> list[str]:
    """The two differ in the spaces inside brackets, and in whether Black's move is numbered after a mark."""
    for bracket in "{}()":
        pgn = pgn.replace(bracket, f" {bracket} ")
    return [word for word in pgn.split() if not word.endswith("...")]


def main() -> None:
    plies = 0
    # In batches, since a file has a limit.
    for first in range(0, GAMES, 100):
        games = [random_game(seed) for seed in range(first, first + 100)]
        theirs = [str(game) for game in games]
        uci = convert("\n\n".join(theirs), "uci")
        san = convert(uci, "san")
        assert words(san) == words("\n\n".join(theirs)), f"the SAN differs in the games from {first}"
        for ours in map(io.StringIO, (uci, san)):
            for expected in theirs:
                assert str(chess.pgn.read_game(ours)) == expected, expected
            assert chess.pgn.read_game(ours) is None
        plies += sum(1 for game in games for _ in game.mainline_moves())
    print(f"{GAMES} games of {plies} plies agree with python-chess {chess.__version__}")


if __name__ == "__main__":
    main()
