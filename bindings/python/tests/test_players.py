"""Calibrating, and predicting players' win rates."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

from gridrules import GridrulesError, calibrate, playtest, predict, read_players, simulate, tune

RULES = {"game": "match3", "rows": 5, "cols": 5, "kinds": 5, "goals": [{"collect": 1, "count": 14}]}
LEVELS: list[Any] = [{**RULES, "name": f"第{moves}关", "end": {"moves": moves}} for moves in range(3, 13)]
ROWS = [{"level": level["name"], "attempts": 200, "wins": 14 * level["end"]["moves"]} for level in LEVELS]
GAMES = 8


@pytest.fixture(scope="module")
def fitted() -> Any:
    return calibrate(LEVELS, ROWS, games=GAMES)


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    (tmp_path / "levels").mkdir()
    for number, level in enumerate(LEVELS):
        (tmp_path / f"levels/{number:02}.json").write_text(json.dumps(level, ensure_ascii=False), "gbk")
    lines = [f"{row['wins']};{number};{row['attempts']}" for number, row in enumerate(ROWS)]
    (tmp_path / "players.csv").write_text("\n".join(["本周", "Wins;Level;Attempts", *lines]), "gbk")
    return tmp_path


def test_files_and_a_frame_give_what_dicts_do(fitted: Any, folder: Path) -> None:
    assert fitted.figures["model"]["error"] < fitted.figures["average"]["error"]
    fitted.write_players(folder / "levels/players.json")
    assert read_players(folder / "levels/players.json") == fitted.players
    assert calibrate(folder / "levels", folder / "players.csv", games=GAMES, encoding="gbk") == fitted
    assert calibrate(LEVELS, pd.DataFrame(ROWS).set_index("level").astype(float), games=GAMES) == fitted


@pytest.mark.skipif("GRIDRULES_COMMAND" not in os.environ, reason="the command has not been built")
def test_the_files_are_those_of_the_command(fitted: Any, folder: Path) -> None:
    arguments = f"calibrate levels --data players.csv --games {GAMES} --encoding gbk --out a.json --report a.html"
    subprocess.run([os.environ["GRIDRULES_COMMAND"], *arguments.split()], cwd=folder, check=True, capture_output=True)
    fitted.write_players(folder / "b.json")
    fitted.write_html(folder / "b.html")
    for kind in ("json", "html"):
        assert (folder / f"a.{kind}").read_bytes() == (folder / f"b.{kind}").read_bytes()


def test_every_call_gives_the_same_prediction(fitted: Any) -> None:
    level, players = LEVELS[4], fitted.players
    prediction = predict(level, players)
    assert prediction
    assert abs(prediction["win_rate"] - 0.49) < 0.15
    report = playtest(level, bot=["random", "greedy"], games=2, players=players)
    assert report.summaries[1] == simulate(level, games=2, players=players)
    for record in report.records():
        assert record["player_win_rate"] == prediction["win_rate"]
        assert [record["player_win_rate_low"], record["player_win_rate_high"]] == prediction["win_rate_ci"]
    assert "player_win_rate_high" in report.csv()
    assert "players are predicted to win" in tune(level, 0.6, players=players, games=4)["message"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ROWS[:3], "too little data"),
        ([], "too little data"),
        ([*ROWS, {"level": "第99关", "attempts": 10, "wins": 1}], 'line 12: no level is called "第99关"'),
        ([{**ROWS[0], "wins": 201}], "201 wins in only 200 attempts"),
        ([{"level": "第3关", "tries": 10, "wins": 1}], 'no heading "attempts"'),
        (ROWS[0], "a list of dicts"),
    ],
)
def test_bad_data_is_refused(data: Any, cause: str) -> None:
    with pytest.raises(GridrulesError, match=cause):
        calibrate(LEVELS, data)


def test_only_a_model_is_read_as_one_or_replaced_by_one(fitted: Any, tmp_path: Path) -> None:
    path = tmp_path / "level.json"
    path.write_text(json.dumps(RULES))
    with pytest.raises(GridrulesError, match="not a model of players"):
        read_players(path)
    with pytest.raises(GridrulesError, match="not a model of players"):
        playtest(LEVELS, players=LEVELS[0])
    with pytest.raises(FileExistsError):
        fitted.write_players(path)
    assert json.loads(path.read_text()) == RULES
