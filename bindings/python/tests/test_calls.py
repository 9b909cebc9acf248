"""The raw call and the board functions."""

import json
import pickle
from typing import Any

import numpy as np
import pandas as pd
import pytest

import gridrules
from gridrules import GridrulesError
from samples import ROOT

BOARD = [[1, 1, 1], [2, 3, 2]]


@pytest.mark.parametrize(
    "board",
    [
        ["1 1 1", "2 3 2"],
        ((1, 1, 1), (2, 3, 2)),
        np.array(BOARD, np.uint8),
        np.array(BOARD, float),
        np.array(BOARD).T.copy().T,
        [np.array(row) for row in BOARD],
        [[np.int16(cell) for cell in row] for row in BOARD],
        np.array(BOARD).astype(str),
        pd.DataFrame(BOARD),
    ],
)
def test_a_board_may_be_any_kind_of_rows(board: Any) -> None:
    assert gridrules.find_matches(board) == [{"kind": 1, "cells": [[0, 0], [0, 1], [0, 2]], "shape": "horizontal"}]


def test_options_go_by_name_and_cells_may_be_tuples() -> None:
    assert gridrules.find_matches(BOARD, min=np.int64(4)) == []
    assert gridrules.find_link(["1 . 1"], from_=(0, 0), to=np.array([0, 2])) == [[0, 0], [0, 2]]
    assert gridrules.slide(["2 2 4"], "left") == {"board": [[4, 4, 0]], "score": 4, "moved": True}


def test_every_call_has_a_typed_form() -> None:
    calls = json.loads((ROOT / "schema/calls.schema.json").read_text())["calls"]
    typed = {*gridrules.__all__, *dir(gridrules.Game)}
    assert set(calls) - typed == {"new", "close"}


def test_a_refusal_has_the_engines_words_and_survives_a_pickle() -> None:
    with pytest.raises(GridrulesError, match=r'^cannot play "0,0-5,5": the cells are not neighbours') as caught:
        gridrules.Game("match3").play("0,0-5,5")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.kind, copy.reason, copy.message) == ("illegal_move", "not_neighbours", str(caught.value))


def circle() -> list[Any]:
    rows: list[Any] = []
    rows.append(rows)
    return rows


def nest(depth: int) -> list[Any]:
    rows: list[Any] = []
    for _ in range(depth):
        rows = [rows]
    return rows


BAD_BOARDS = {
    "ragged": ([[1, 2], [1]], "invalid_board"),
    "flat": (np.ones(3, int), "invalid_board"),
    "not a number": ([[float("nan")]], "invalid_params"),
    "a set": ([{1, 2}], "invalid_params"),
    "bytes": (b"1 1 1", "invalid_params"),
    "a circle": (circle(), "invalid_params"),
    "deep": (nest(100), "limit"),
    "wide": (np.ones((2, 129), int), "limit"),
    "huge": (np.broadcast_to(1, (10**6, 10**6)), "limit"),
    "half a letter": (["\ud800"], "parse"),
}


@pytest.mark.parametrize("name", BAD_BOARDS)
def test_bad_input_is_refused(name: str) -> None:
    board, kind = BAD_BOARDS[name]
    with pytest.raises(GridrulesError) as caught:
        gridrules.find_matches(board)
    assert caught.value.kind == kind


@pytest.mark.parametrize(
    ("method", "params", "kind"),
    [
        ("hnit", {}, "unknown_method"),
        (["hint"], {}, "invalid_request"),
        ("hint", {"id": 7}, "unknown_id"),
        ("hint", {"id": -1}, "invalid_params"),
        ("hint", {"id": 1 << 70}, "invalid_params"),
        ("hint", "id", "invalid_params"),
        ("hint", None, "invalid_params"),
    ],
)
def test_a_bad_call_is_refused(method: Any, params: Any, kind: str) -> None:
    with pytest.raises(GridrulesError) as caught:
        gridrules.Engine().call(method, params)
    assert caught.value.kind == kind


def test_long_calls_keep_an_engines_games_and_ids() -> None:
    engine = gridrules.Engine()
    first = engine.call("new", {"level": "2048"})["id"]
    engine.call("hint", {"id": first})
    second = engine.call("load", {"save": engine.call("save", {"id": first})})["id"]
    third = engine.call("new", {"level": "link"})["id"]
    assert len({first, second, third}) == 3
    assert [engine.call("save", {"id": game})["used"].get("hint", 0) for game in (first, second, third)] == [1, 1, 0]


def test_the_golden_playtests_come_out() -> None:
    # The others take long in a build that is not optimised, and the C library plays them all.
    lines = [line for line in (ROOT / "golden/playtests.txt").read_text().splitlines() if '"2048"' in line]
    assert lines
    for line in lines:
        moves, score, level = line.split(" ", 2)
        summary = gridrules.simulate(json.loads(level), bot="random", games=200, max_moves=500)
        assert (summary["moves_total"], round(summary["mean_score"] * 200)) == (int(moves), int(score)), level
