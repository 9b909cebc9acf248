"""Reading levels in other encodings, and writing reports."""

import os
import stat
from pathlib import Path

import pytest

from gridrules import GridrulesError, Report, playtest, read_level

LEVEL = '{"game": "2048", "name": "%s", "end": {"moves": 3}}'


@pytest.fixture(scope="module")
def report() -> Report:
    return playtest({"game": "2048", "end": {"moves": 3}}, games=2)


@pytest.mark.parametrize(("encoding", "name"), [("gbk", "关卡"), ("big5", "關卡"), ("windows-1252", "Prüfung")])
def test_an_encoding_is_named_and_never_guessed(encoding: str, name: str, tmp_path: Path) -> None:
    (tmp_path / "a.json").write_text(LEVEL % name, encoding)
    (tmp_path / "b.jsonl").write_text(LEVEL % name, encoding)
    (tmp_path / "c.json").write_text(LEVEL % name, "utf-16")
    with pytest.raises(GridrulesError, match="encoding="):
        read_level(tmp_path / "a.json")
    assert read_level(tmp_path / "a.json", encoding=encoding)["name"] == name
    assert len(playtest(tmp_path, games=1).problems) == 2
    assert [summary["level"] for summary in playtest(tmp_path, games=1, encoding=encoding).summaries] == [name] * 3


def test_an_unknown_encoding_is_no_levels_fault() -> None:
    with pytest.raises(GridrulesError, match="unknown encoding"):
        playtest("2048", encoding="klingon")


def test_a_report_replaces_only_an_earlier_one(report: Report, tmp_path: Path) -> None:
    page = tmp_path / "report.html"
    table = tmp_path / "report.csv"
    for _ in range(2):
        report.write_html(page)
        report.write_csv(table)
    assert page.read_bytes() == report.html().encode()
    assert table.read_bytes() == report.csv().encode()

    notes = tmp_path / "notes.csv"
    notes.write_text("level,wins\n")
    for path in (notes, page, tmp_path):
        with pytest.raises(FileExistsError):
            report.write_csv(path)
    with pytest.raises(FileNotFoundError):
        report.write_html(tmp_path / "no/report.html")
    assert notes.read_text() == "level,wins\n"
    assert sorted(tmp_path.iterdir()) == [notes, table, page]


@pytest.mark.skipif(os.name != "posix", reason="other systems have other links and permissions")
def test_a_report_goes_through_a_link_and_keeps_its_permissions(report: Report, tmp_path: Path) -> None:
    page = tmp_path / "report.html"
    link = tmp_path / "latest.html"
    link.symlink_to(page)
    Report(report.summaries, ["an old problem"]).write_html(link)
    page.chmod(0o640)
    report.write_html(link)
    assert link.is_symlink()
    assert page.read_bytes() == report.html().encode()
    assert stat.S_IMODE(page.stat().st_mode) == 0o640
