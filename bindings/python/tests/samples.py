"""The levels that the tests play."""

from pathlib import Path
from typing import Any

import gridrules

ROOT = Path(__file__).parents[3]
NAMES = [game["name"] for game in gridrules.games()]
FOR_TWO = [name for name in NAMES if "turn" in gridrules.Game(name).view()]
FOR_ONE = [name for name in NAMES if name not in FOR_TWO]
PRESETS = [
    {"game": game["name"], "preset": preset, "name": f"{game['name']} {preset}"}
    for game in gridrules.games()
    for preset in game["presets"]
]
SHIPPED = [gridrules.read_level(path) for path in sorted(ROOT.glob("levels/*/*.json"))]
ALL: list[Any] = [{"game": name, "name": name} for name in NAMES] + PRESETS + SHIPPED


def name_of(level: Any) -> str:
    return level["name"]
