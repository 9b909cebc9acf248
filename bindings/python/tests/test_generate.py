import json
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from distributed import Client

import gridrules
from gridrules import GridrulesError

QUICK: dict[str, Any] = {"rows": 5, "cols": 5, "moves": 8, "bot": "random", "games": 10, "progress": False}


def test_a_cluster_makes_the_same_levels_and_the_files_are_written_here(client: Client, tmp_path: Path) -> None:
    here = gridrules.generate("match3", curve=pd.Series([0.8, 0.5]), **QUICK)
    table = pd.DataFrame({"level": ["match3-001.json", "match3-002"], "win_rate": ["80%", 0.5]})
    assert gridrules.generate("match3", curve=table, cluster=client, out=tmp_path, **QUICK) == here
    assert [json.loads(file.read_text()) for file in sorted(tmp_path.iterdir())] == [made["level"] for made in here]


def test_an_interrupt_keeps_the_finished_levels_and_resume_makes_the_rest(tmp_path: Path) -> None:
    def interrupt(made: int, _: int) -> None:
        if made:
            raise KeyboardInterrupt

    options = {**QUICK, "count": 2, "out": tmp_path, "threads": 1}
    with pytest.raises(KeyboardInterrupt):
        gridrules.generate("match3", **{**options, "progress": interrupt})
    kept = len(list(tmp_path.iterdir()))
    assert kept
    with pytest.raises(GridrulesError, match="no file is replaced"):
        gridrules.generate("match3", **options)
    assert [made["index"] for made in gridrules.generate("match3", resume=True, **options)] == list(range(kept, 2))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": 0}, "from 1 to 2000"),
        ({"count": 2, "curve": [0.5]}, "in place of count"),
        ({"win_rate": 40}, "write 0.4"),
        ({"include": "missing.json"}, "no such file"),
    ],
)
def test_bad_options_are_refused(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(GridrulesError, match=cause):
        gridrules.generate("match3", **options)
