"""A scene as an array of pixels."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ._scene import INK, PAPER, Figure, Scene

_SIDE = 32
_SIGNS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-|\\/+*@>?"
# A sign is five rows of three dots, and each row an octal digit.
_ROWS = (
    "75557 26227 71747 71317 55711 74717 74757 71222 75757 75717 25755 65656 34443 65556 74647 "
    "74644 34553 55755 72227 11152 56465 44447 57755 75555 25552 65644 25573 65655 34216 72222 "
    "55557 55552 55775 55255 55222 71247 00700 22222 44211 11244 02720 05250 27772 42124 61202 "
)
_FONT = dict(zip(_SIGNS, _ROWS.split(), strict=True))


def paint(scene: Scene) -> NDArray[np.uint8]:
    """Rows, columns, and red, green and blue. It has no caption, so all frames of a level have one size."""
    image = np.full((*scene.extent(_SIDE), 3), PAPER, np.uint8)
    for figure in scene.figures:
        top, left = scene.corner(figure, _SIDE)
        area = image[top : top + figure.rows * _SIDE, left : left + figure.cols * _SIDE]
        height, width, _ = area.shape
        if figure.form in ("disc", "block"):
            area[_outline(figure.form, height, width, 2)] = INK
            area[_outline(figure.form, height, width, 3)] = figure.colour
            _write(area, figure)
        elif figure.form == "frame":
            area[_outline("block", height, width, 1) & ~_outline("block", height, width, 4)] = figure.colour
        else:
            area[1:, 1:] = figure.colour
    return image


@cache
def _outline(form: str, height: int, width: int, inset: int) -> NDArray[np.bool_]:
    down, across = (np.abs(np.arange(size) - (size - 1) / 2) / (size / 2 - inset) for size in (height, width))
    reach: NDArray[np.float64] = np.hypot.outer(down, across) if form == "disc" else np.maximum.outer(down, across)
    return reach <= 1


def _write(area: NDArray[np.uint8], figure: Figure) -> None:
    dots = _dots(figure.label.upper()[:7])
    top, left = (area.shape[0] - dots.shape[0]) // 2, (area.shape[1] - dots.shape[1]) // 2
    area[top : top + dots.shape[0], left : left + dots.shape[1]][dots] = figure.ink


@cache
def _dots(text: str) -> NDArray[np.bool_]:
    signs = [_FONT.get(sign, _FONT["?"]) for sign in text]
    dots = np.array([[int(sign[row]) & bit for sign in signs for bit in (4, 2, 1, 0)][:-1] for row in range(5)], bool)
    scale = 2 if len(text) <= 3 else 1
    return dots.repeat(scale, 0).repeat(scale, 1)
