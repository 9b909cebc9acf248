"""Tuning many levels, and playtests beside a curve or an earlier run."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from distributed import Client

from gridrules import GridrulesError, playtest, read_level, tune_levels

TERMS: Any = {"bot": "random", "games": 300, "move_range": (2, 4), "progress": False}


def collecting(name: str, count: int) -> Any:
    goals = [{"collect": 1, "count": count}]
    return {"game": "match3", "name": name, "rows": 5, "cols": 5, "kinds": 5, "end": {"moves": 3}, "goals": goals}


def test_files_are_tuned_along_a_curve(tmp_path: Path) -> None:
    (tmp_path / "a.json").write_text(f"// 第一关\n{json.dumps(collecting('a', 12))}", "gbk")
    lines = [json.dumps(collecting(name, 900)) for name in "bc"]
    (tmp_path / "pack.jsonl").write_text("\n".join(lines))
    curve = pd.DataFrame({"level": ["pack:1", "a"], "win_rate": ["50%", 0.4]})

    tuned = tune_levels(tmp_path, curve, write=True, encoding="gbk", **TERMS)
    assert [tuning["verdict"] for tuning in tuned.tunings] == ["reached", "too_hard"]
    assert tuned.tunings[0]["changes"][0]["path"] == ["goals", 0, "count"]
    assert (tuned.written, tuned.notes) == ([tmp_path / "a.json"], ["the curve has 2 of the 3 levels"])
    assert tuned.levels == [read_level(tmp_path / "a.json", encoding="gbk"), collecting("b", 900)]
    assert (tmp_path / "a.json").read_text("gbk").startswith("// 第一关")
    assert (tmp_path / "pack.jsonl").read_text().splitlines() == lines
    assert "On 1 of 2 levels" in tuned.html()


def test_a_cluster_gives_the_same(client: Client) -> None:
    levels = [collecting("a", 12), "gomoku", collecting("b", 6)]
    terms = TERMS | {"win_rate": 0.4, "games": 40}
    tuned = tune_levels(levels, cluster=client, **terms)
    assert tuned == tune_levels(levels, **terms)
    assert [problem.split(":")[0] for problem in tuned.problems] == ["gomoku"]
    assert len(tuned.tunings) == 2


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, "exactly one of curve and win_rate"),
        ({"curve": {"a": 40}}, "write 40%"),
        ({"curve": {"b": 0.4}}, 'no level is called "b"'),
        ({"win_rate": 0.4, "write": True}, "a has no file to write"),
        ({"win_rate": 0.4, "move_range": (9, 3)}, "move_range must rise"),
    ],
)
def test_a_bad_option_is_no_levels_fault(terms: Any, words: str) -> None:
    with pytest.raises(GridrulesError, match=words):
        tune_levels(collecting("a", 12), **terms)


def test_a_playtest_has_targets_and_names_what_moved(tmp_path: Path) -> None:
    earlier = playtest([collecting("a", 3), collecting("b", 3)], games=50)
    (tmp_path / "earlier.jsonl").write_text("\n".join(map(json.dumps, earlier.summaries)))
    now = [collecting("a", 3), collecting("b", 30)]
    report = playtest(now, games=50, curve={"b": "40%"}, compare=earlier)
    assert [(summary["level"], summary["target_win_rate"]) for summary in report.moved()] == [("b", 0.4)]
    assert report == playtest(now, games=50, curve={"b": 0.4}, compare=tmp_path / "earlier.jsonl")
    assert pd.DataFrame(report.records())["moved"].tolist() == [False, True]
