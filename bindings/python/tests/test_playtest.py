"""Playtests of many levels: here, on a cluster, and by the command."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd
import psutil
import pytest
from distributed import Client

import gridrules
from gridrules import GridrulesError, playtest, simulate
from samples import ROOT

SMALL: Any = {"game": "match3", "name": "small", "rows": 6, "cols": 6, "end": {"moves": 4, "score": 700}}
LEVELS: list[Any] = [
    SMALL,
    {"game": "match3", "name": "typo", "colls": 8},
    ROOT / "levels/match3/03-jelly-patch.json",
    {"game": "2048", "end": {"moves": 20}},
]
TERMS: Any = {"bot": ["random", "greedy"], "games": 24, "seed": 9, "overtime": 3}


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    short = '"game": "match3", "rows": 5, "cols": 5, "end": {"moves": 3, "score": 900}'
    (tmp_path / "level-10.json").write_text(f"{{{short}}}", "utf-16")
    (tmp_path / "level-2.json").write_text(f"// A comment\n{{{short},}}")
    (tmp_path / "level-3.json").write_text("{")
    (tmp_path / "more").mkdir()
    (tmp_path / "more/pack.jsonl").write_text(f'{{{short}}}\n\n{{"game": "mtach3"}}\n{{{short}, "name": "<b>"}}')
    (tmp_path / "old.save.json").write_text("{}")
    return tmp_path


def test_it_is_simulate_for_each_level_and_bot() -> None:
    report = playtest(LEVELS, **TERMS)
    levels = [SMALL, gridrules.read_level(LEVELS[2]), LEVELS[3]]
    assert report.summaries == [simulate(level, **TERMS | {"bot": bot}) for level in levels for bot in TERMS["bot"]]
    assert report.problems == ['typo: unknown key "colls"; did you mean "cols"?']
    assert "did you mean" in report.html()
    assert len(report.csv().splitlines()) == 1 + 6


def test_each_setting_of_ease_has_a_summary() -> None:
    report = playtest("link", bot="random", ease=[-50, 0], games=2)
    assert [summary.get("ease") for summary in report.summaries] == [-50, 0]
    assert report.summaries[0] == simulate("link", bot="random", ease=-50, games=2)


def test_records_go_into_pandas() -> None:
    report = playtest(LEVELS, **TERMS)
    table = pd.DataFrame(report.records())
    assert not any(isinstance(value, list | dict) for value in table.to_numpy().flat)
    assert table["scores_median"].tolist() == [summary["scores"]["median"] for summary in report.summaries]
    assert table["win_rate"].between(table["win_rate_low"], table["win_rate_high"]).all()


def test_files_are_found_and_named(folder: Path) -> None:
    report = playtest([str(folder), folder / "gone.json", "mtach3"], games=2)
    assert [summary["level"] for summary in report.summaries] == ["level-2", "level-10", "pack:1", "<b>"]
    places = [problem.removeprefix(f"{folder}{os.sep}").split(": ")[0] for problem in report.problems]
    assert places == ["level-3.json", f"more{os.sep}pack.jsonl, line 3", "gone.json", "there is no file mtach3"]


@pytest.mark.skipif("GRIDRULES_COMMAND" not in os.environ, reason="`cargo build` makes the command to compare with")
def test_the_command_gives_the_same(folder: Path, tmp_path_factory: pytest.TempPathFactory) -> None:
    page, table = (tmp_path_factory.mktemp("out") / name for name in ("report.html", "report.csv"))
    command = [os.environ["GRIDRULES_COMMAND"], "simulate", folder, "--report", page, "--csv", table, "--json"]
    printed = subprocess.run([*command, "--bot=random,greedy", "--precision=0.06"], capture_output=True, check=False)
    report = playtest(folder, bot=["random", "greedy"], precision=0.06, overtime=15)
    assert report.summaries == [json.loads(line) for line in printed.stdout.splitlines()]
    assert (report.html().encode(), report.csv().encode()) == (page.read_bytes(), table.read_bytes())


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"games": 0}, "games is 0"),
        ({"bot": "gredy"}, 'did you mean "greedy"'),
        ({"bot": []}, "at least one"),
        ({"precision": 2}, "precision must be"),
        ({"cluster": 8786}, "give a Dask client"),
    ],
)
def test_a_bad_option_is_no_levels_fault(terms: Any, words: str) -> None:
    with pytest.raises(GridrulesError, match=words):
        playtest("2048", **terms)


def test_progress_is_printed_on_request(capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("gridrules._trial._SECONDS_BETWEEN_LINES", 0)
    playtest([SMALL, SMALL], games=5, progress=False)
    assert capsys.readouterr().err == ""
    playtest([SMALL, SMALL], games=5)
    assert capsys.readouterr().err.endswith("\r10 of 10 games\n")


def test_a_cluster_gives_the_same(client: Client) -> None:
    counts: list[tuple[int, int]] = []
    report = playtest(LEVELS, cluster=client, progress=lambda *count: counts.append(count), **TERMS)
    assert report == playtest(LEVELS, **TERMS)
    assert len(counts) > 6
    assert counts == sorted(counts)
    assert counts[-1] == (6 * 24, 6 * 24)


def test_also_by_its_address_and_with_a_precision(client: Client) -> None:
    (summary,) = playtest(SMALL, bot="random", precision=0.05, cluster=client.scheduler.address).summaries
    assert summary == simulate(SMALL, bot="random", precision=0.05)
    assert summary["games"] > 200, "it took only one round"


def test_a_level_that_fails_on_a_worker_is_reported(client: Client) -> None:
    terms: Any = {"bot": "random", "opponent": "random", "games": 8}
    report = playtest(["2048", "gomoku"], cluster=client, **terms)
    assert report == playtest(["2048", "gomoku"], **terms)
    assert [summary["level"] for summary in report.summaries] == ["gomoku"]
    assert report.problems == ["2048: this game has no second player; leave the opponent out"]


def test_a_worker_may_be_lost_midway(client: Client) -> None:
    before = client.run(os.getpid)
    assert len(set(before.values()) - {os.getpid()}) == 2
    victim, lost_at = psutil.Process(min(before.values())), []

    def end_a_worker(played: int, planned: int) -> None:
        if not lost_at and played >= planned // 8:
            victim.kill()
            lost_at.append(played)

    report = playtest(SMALL, games=1280, cluster=client, progress=end_a_worker)
    assert 0 < lost_at[0] < 1280
    assert report == playtest(SMALL, games=1280)
