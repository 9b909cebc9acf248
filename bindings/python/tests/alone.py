"""Runs where gridrules is the only package."""

import importlib
import importlib.resources
import pickle
import sys
from collections.abc import Callable
from pathlib import Path

import gridrules


def advice(use: Callable[[], object]) -> str:
    try:
        use()
    except ModuleNotFoundError as error:
        return str(error)
    return ""


assert Path(gridrules.__file__).is_relative_to(sys.prefix)
assert all((importlib.resources.files(gridrules) / name).is_file() for name in ("py.typed", "_native.pyi"))

game = gridrules.Game("match3", seed=1)
game.play(game.hint()["move"])
assert pickle.loads(pickle.dumps(game)).view() == game.view()
assert game._repr_svg_().startswith("<svg")
assert gridrules.playtest("2048", games=3).summaries == [gridrules.simulate("2048", games=3)]

assert "gridrules[gymnasium]" in advice(lambda: importlib.import_module("gridrules.gymnasium"))
assert "gridrules[pettingzoo]" in advice(lambda: importlib.import_module("gridrules.pettingzoo"))
assert "gridrules[dask]" in advice(lambda: gridrules.playtest("2048", cluster=object()))
print("the wheel works alone")
