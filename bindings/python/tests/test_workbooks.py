from pathlib import Path

import pytest

import gridrules
from gridrules import types as t
from samples import ROOT


def test_a_folder_comes_back_under_its_file_names(tmp_path: Path) -> None:
    originals = sorted((ROOT / "levels/link").iterdir())
    assert gridrules.export_levels(ROOT / "levels/link", tmp_path / "book.xlsx").levels == len(originals)
    imported = gridrules.import_levels(tmp_path / "book.xlsx", tmp_path / "back")
    assert imported.written == [tmp_path / "back" / path.name for path in originals]
    assert list(map(gridrules.read_level, imported.written)) == list(map(gridrules.read_level, originals))


def test_a_level_may_be_data_and_no_file_is_replaced_unasked(tmp_path: Path) -> None:
    book = tmp_path / "book.xlsx"
    level: t.Level = {"game": "link", "name": "=1+1", "meta": {"id": 2**60 + 1}}
    gridrules.export_levels([level, "chess"], book)
    with pytest.raises(gridrules.GridrulesError, match="replace=True"):
        gridrules.export_levels(level, book)
    (tmp_path / "link.json").write_text("mine")
    with pytest.raises(gridrules.GridrulesError, match="it exists and differs"):
        gridrules.import_levels(book, tmp_path)
    assert not (tmp_path / "chess.json").exists()
    gridrules.import_levels(book, tmp_path, replace=True)
    assert gridrules.read_level(tmp_path / "link.json") == level
