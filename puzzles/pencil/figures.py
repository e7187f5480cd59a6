"""What layers are drawn with. Lengths are in cells, and points are (down, across)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from puzzles.pencil.geometry import Point

INK, PAPER, FAINT = "#2e2a25", "#ffffff", "#b9b4aa"
# An answer is drawn in colours of its own.
PENCIL, SHADE = "#1f5fae", "#a4adb8"
THIN, BOLD = 0.03, 0.07
# The least that can be read when a 9x9 and its rim fill the width of a phone.
SMALL_TEXT = 0.32
ORIGIN = (0.0, 0.0)


class Level(IntEnum):
    """Higher levels are drawn over lower ones."""

    TINT = -1
    GROUND = 0
    GRID = 1
    BORDERS = 2
    LINES = 3
    SYMBOLS = 4
    TEXT = 5


class Stroke(NamedTuple):
    points: Sequence[Point]
    colour: str = INK
    width: float = BOLD
    level: Level = Level.SYMBOLS
    dashed: bool = False


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str = INK
    level: Level = Level.SYMBOLS


class Disc(NamedTuple):
    radius: float
    fill: str = PAPER
    outline: str = INK
    centre: Point = ORIGIN
    level: Level = Level.SYMBOLS


class Text(NamedTuple):
    text: str
    size: float = 0.58
    colour: str = INK
    centre: Point = ORIGIN
    bold: bool = True
    level: Level = Level.TEXT


Figure = Stroke | Polygon | Disc | Text


def moved(figures: Iterable[Figure], to: Point) -> list[Figure]:
    """Figures that were drawn round the origin, now round another point."""

    def shifted(point: Point) -> Point:
        return point[0] + to[0], point[1] + to[1]

    return [
        figure._replace(centre=shifted(figure.centre))
        if isinstance(figure, Disc | Text)
        else figure._replace(points=[shifted(point) for point in figure.points])
        for figure in figures
    ]


def ground(fill: str) -> Polygon:
    """A whole cell in one colour."""
    return Polygon([(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)], fill, Level.GROUND)


def fitted(text: str, colour: str = INK, width: float = 0.8) -> Text:
    """Text that is made smaller if it would be wider than `width`."""
    return Text(text, min(0.58, width / (0.6 * max(len(text), 1))), colour)


def circled(figures: Iterable[Figure]) -> Iterator[Figure]:
    """Text is made smaller and put in a circle, to keep it clear of the grid's lines."""
    for figure in figures:
        if isinstance(figure, Text) and figure.colour == INK:
            yield from (Disc(0.26, centre=figure.centre), figure._replace(size=0.65 * figure.size))
        else:
            yield figure


def star(fill: str) -> Polygon:
    rays = [(0.15 if n % 2 else 0.36, math.pi * n / 5) for n in range(10)]
    return Polygon([(-reach * math.cos(angle), reach * math.sin(angle)) for reach, angle in rays], fill)
