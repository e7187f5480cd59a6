"""A garden seen from above: gravel, grooves, stones, the gate and the seal."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from puzzles.garden.values import SOUTH, Cell, Garden, Raking, step
from puzzles.render.pictures.layout import SLOT
from puzzles.render.pictures.paging import LEAST_PRINTED_TEXT
from puzzles.render.pictures.palette import blend
from puzzles.render.pictures.svg import (
    FAINT_INK,
    PAPER,
    Picture,
    Point,
    element,
    label,
    number,
    polygon,
    polyline,
    stroke,
)

CELL = 48
MARGIN = 14
_FORECOURT = 34
_WALL = 9
_TINES = 4

_GRAVEL = "#e6dfcf"
_RIDGE = "#f6f2e8"
_SLOPE = "#dfd6c2"
_GROOVE = "#b3a78d"
_TIMBER = "#54453a"
_MOSS = "#869a5b"
_ROCK = "#73767a"
_VERMILION = "#c5302a"
_NEW, _SUPPOSED = "#c2410c", "#7c3aed"
_AXIS = 22
_BATCH = 12
_LEAST_LABEL = 14

# Each is the two cells of a step, or the one cell of an ending.
Steps = Iterable[tuple[Cell, ...]]


class Pencilled(NamedTuple):
    """A cross bars a step, and a dot is the stroke's end."""

    drawn: list[tuple[Cell, ...]]
    barred: list[tuple[Cell, ...]]

    def tidied(self) -> "Pencilled":
        """Without the crosses beside a cell that has its two steps."""
        drawn = list(dict.fromkeys(self.drawn))
        uses = Counter(cell for cells in drawn for cell in cells)
        barred = [cells for cells in self.barred if all(uses[cell] < 2 for cell in cells)]
        return Pencilled(drawn, barred)


def garden_picture(garden: Garden, raking: Raking | None = None, *, sealed: bool = False) -> Picture:
    """The garden, raked as far as `raking` goes. A page draws into the groups `grooves` and `seal`."""
    width, height = garden.columns * CELL, garden.rows * CELL
    layers = [
        element("rect", width=width, height=height, fill=_GRAVEL),
        "" if raking and len(raking.path) == len(garden.sand) else _cell_lines(garden),
        element("g", grooves(stroke_path(raking)) if raking else "", data_part="grooves"),
        element("rect", width=width, height=height, fill="url(#gravel)"),
        *(_stone(cell, rippled=False) for cell in sorted(garden.stones)),
        *(_stone(cell, rippled=True) for cell in sorted(garden.ripples)),
        _wall_and_gate(garden),
        element("g", seal(garden) if sealed else "", data_part="seal"),
    ]
    body = element("g", *layers, transform=f"translate({MARGIN} {MARGIN})", data_part="garden")
    return Picture(width + 2 * MARGIN, height + MARGIN + _FORECOURT, body, frozenset({gravel()}))


def steps_picture(garden: Garden, drawn: Steps, undecided: Steps) -> Picture:
    """The steps that every raking takes as dark lines, and those where rakings differ as dotted red ones."""
    picture = garden_picture(garden)
    doubts = stroke(_steps(undecided), _VERMILION, 4, stroke_dasharray="0.1 8")
    lines = stroke(_steps([(step(garden.gate, SOUTH), garden.gate), *drawn]), _TIMBER, 7)
    return replace(picture, body=picture.body + doubts + lines)


def reasoning_picture(
    garden: Garden,
    earlier: Pencilled | None = None,
    new: Pencilled | None = None,
    tags: Mapping[str, tuple[Cell, ...]] | None = None,
    *,
    supposed: bool = False,
    clash: Iterable[Cell] = (),
) -> Picture:
    """With its rows and columns numbered. The `tags` label marks, and the cells of a `clash` are framed."""
    # Labels can be read with the picture in a column of a page, or on a phone.
    span = max(garden.columns, garden.rows / 2.5) * CELL + 2 * MARGIN + _AXIS
    size = max(_LEAST_LABEL, LEAST_PRINTED_TEXT * span / SLOT)
    colour = _SUPPOSED if supposed else _NEW
    ground = _numbered(garden, size)
    layers = list(_earlier_layers(earlier.tidied())) if earlier else []
    marks = "".join(layer.body for layer in layers)
    if new:
        marks += _pencil(new, colour)
    for x, y in map(_centre, clash):
        marks += stroke(f"M{x - 21:g} {y - 21:g}h42v42h-42z", _VERMILION, 3)
    if tags:
        marks += _tags(tags, size, colour)
    defs = ground.defs.union(*(layer.defs for layer in layers))
    return replace(ground, body=ground.body + Picture(0, 0, marks).at(_AXIS, _AXIS), defs=defs)


def _earlier_layers(marks: Pencilled) -> Iterator[Picture]:
    """The pictures of an explanation have most of their lines in common, so they share them in batches."""
    whole = len(marks.drawn) - len(marks.drawn) % _BATCH
    for first in range(0, whole, _BATCH):
        yield Picture(0, 0, _pencil(Pencilled(marks.drawn[first : first + _BATCH], []), _TIMBER)).shared()
    yield Picture(0, 0, _pencil(marks._replace(drawn=marks.drawn[whole:]), _TIMBER))


def _tags(tags: Mapping[str, tuple[Cell, ...]], size: float, colour: str) -> str:
    spots = {text: (x + 10, y - 10) for text, (x, y) in zip(tags, map(_middle, tags.values()), strict=True)}
    discs = "".join(f"M{x:g} {y:g}h0" for x, y in spots.values())
    labels = "".join(label(text, spot, size, PAPER, 600) for text, spot in spots.items())
    return stroke(discs, colour, size * (0.9 + 0.3 * max(map(len, tags)))) + labels


@lru_cache(maxsize=1)
def _numbered(garden: Garden, size: float) -> Picture:
    picture = steps_picture(garden, [], [])
    middles = [_AXIS + MARGIN + (index + 0.5) * CELL for index in range(max(garden.rows, garden.columns))]
    labels = [label(str(row), (_AXIS / 2, middles[row]), size, FAINT_INK) for row in range(garden.rows)]
    labels += [label(str(at), (middles[at], _AXIS / 2), size, FAINT_INK) for at in range(garden.columns)]
    body = picture.at(_AXIS, _AXIS) + "".join(labels)
    return Picture(picture.width + _AXIS, picture.height + _AXIS, body, picture.defs).shared()


def _pencil(marks: Pencilled, colour: str) -> str:
    # A line from a cell to itself, with round caps, is a dot.
    dots = [cells * 2 for cells in marks.drawn if len(cells) == 1]
    crosses = "".join(f"M{x - 4:g} {y - 4:g}l8 8m0-8l-8 8" for x, y in map(_middle, marks.barred))
    paths = [(_steps(marks.drawn), 7), (_steps(dots), 20), (crosses, 2)]
    return "".join(stroke(path, colour, width) for path, width in paths if path)


def _centre(cell: Cell) -> Point:
    return MARGIN + (cell[1] + 0.5) * CELL, MARGIN + (cell[0] + 0.5) * CELL


def _middle(cells: tuple[Cell, ...]) -> Point:
    xs, ys = zip(*map(_centre, cells), strict=True)
    return statistics.fmean(xs), statistics.fmean(ys)


def _steps(steps: Steps) -> str:
    return "".join(polyline(map(_centre, cells)) for cells in steps)


def stroke_path(raking: Raking) -> str:
    """The middle of the rake's track, from the gate: straight runs, and a quarter circle at each turn."""
    half = CELL // 2
    row, column = raking.path[0]
    headings = raking.headings
    commands = [f"M{column * CELL + half} {(row + 1) * CELL}"]
    for (entering, leaving), cells in groupby(zip(headings, [*headings[1:], headings[-1]], strict=True)):
        down, across = entering[0] + leaving[0], entering[1] + leaving[1]
        if entering == leaving:
            length = half * len(list(cells))
            commands.append(f"l{across * length} {down * length}")
        else:
            clockwise = entering[1] * leaving[0] - entering[0] * leaving[1] > 0
            commands.append(f"a{half} {half} 0 0 {clockwise:d} {across * half} {down * half}")
    return "".join(commands)


def grooves(path: str) -> str:
    """The rake's grooves, as ever narrower strokes of one path. So their edges are concentric at a turn."""
    pitch = CELL / _TINES
    profile = [(0.17, _SLOPE), (0.42, _GROOVE), (0.58, _SLOPE), (0.83, _RIDGE)]
    furrows = [(pitch * (tine + depth), colour) for tine in range(_TINES // 2) for depth, colour in profile]
    # A hairline along each side tells one pass of the rake from the next.
    bands = [(0, "#8f8266"), (0.4, _RIDGE), *furrows]
    return "".join(stroke(path, colour, CELL - 2 * inset, stroke_linecap="butt") for inset, colour in bands)


def seal(garden: Garden) -> str:
    """A red stamp on the south corner away from the gate. Its character, 正, means "correct"."""
    gate_is_east = 2 * garden.gate[1] >= garden.columns
    x = 12 if gate_is_east else garden.columns * CELL - 12
    return element(
        "g",
        element("title", "Raked at par"),
        element("rect", x=-21, y=-21, width=42, height=42, rx=6, fill=_VERMILION),
        stroke("M-17-17H17V17H-17Z", "#fff6ec", 1.2),
        stroke("M-10-10H10M1-10V10M1-1H9M-7-3V10M-12 10H12", "#fff6ec", 3),
        transform=f"translate({x} {garden.rows * CELL + 9}) rotate(-6)",
    )


@cache
def gravel() -> str:
    """The pattern that every garden's picture refers to."""
    scatter = random.Random(0)
    size = 67

    def grains(colour: str, opacity: float) -> str:
        spots = (f"M{scatter.randrange(1, size)} {scatter.randrange(1, size)}h.3" for _ in range(110))
        return stroke("".join(spots), colour, 1.1, opacity=opacity)

    marks = grains("#6b5f48", 0.22) + grains("#ffffff", 0.5)
    return element("pattern", marks, id="gravel", width=size, height=size, patternUnits="userSpaceOnUse")


def _cell_lines(garden: Garden) -> str:
    across = (f"M0 {row * CELL}h{garden.columns * CELL}" for row in range(1, garden.rows))
    down = (f"M{column * CELL} 0v{garden.rows * CELL}" for column in range(1, garden.columns))
    return stroke("".join([*across, *down]), _GROOVE, 1, data_part="lines")


def _wall_and_gate(garden: Garden) -> str:
    out = _WALL / 2
    east, south = garden.columns * CELL + out, garden.rows * CELL + out
    left = garden.gate[1] * CELL - out
    right = (garden.gate[1] + 1) * CELL + out
    wall = polyline([(left, south), (-out, south), (-out, -out), (east, -out), (east, south), (right, south)])
    posts = (
        element("rect", x=x - 7, y=south - 7, width=14, height=14, rx=2, fill="#3a2f27")
        for x in (left - 2, right + 2)
    )
    return element(
        "g",
        element("rect", x=left, y=south - out, width=right - left, height=_WALL, fill="#c9b48f"),
        stroke(wall, _TIMBER, _WALL),
        stroke(wall, "#77634f", 2),
        *posts,
        element("rect", x=left + 11.5, y=south + 9, width=CELL - 14, height=16, rx=7, fill="#a5a6a3"),
        stroke(f"M{number((left + right) / 2 - 6)} {number(south + 20)}l6-6 6 6", "#ffffff", 2),
    )


def _stone(cell: Cell, *, rippled: bool) -> str:
    """A rock whose outline depends on its cell alone: on moss, or inside rings of ripples."""
    chance = random.Random(f"{cell}")
    if rippled:
        rings = [element("circle", r=23, fill=_RIDGE)]
        rings += [
            element("circle", r=r, fill="none", stroke="#6f909c", stroke_width=1.4) for r in (22, 18, 14)
        ]
        bed = "".join(rings)
        size = 11.0
        colour = "#46525e"
    else:
        bed = element("path", d=_rounded(_lump(chance, 22.5, 9, 0.1)), fill=_MOSS)
        size = 17.5
        colour = blend(_ROCK, "#857a6c", chance.random())
    x, y = (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL
    return element("g", bed, _rock(chance, size, colour), transform=f"translate({number(x)} {number(y)})")


def _rock(chance: random.Random, size: float, colour: str) -> str:
    """Facets around a flat top, lit from the north-west."""
    foot = _lump(chance, size, 7, 0.22)
    top = [(0.55 * x - 0.1 * size, 0.5 * y - 0.14 * size) for x, y in foot]
    parts = [stroke(polygon((x + 1.2, y + 1.8) for x, y in foot), "#000000", 2, fill="#000000", opacity=0.25)]
    for index, (x, y) in enumerate(foot):
        dark = (x + y + sum(foot[index - 1])) / (3 * size)
        tone = blend(colour, "#15171a", 0.5 * dark) if dark > 0 else blend(colour, "#ffffff", -0.25 * dark)
        parts.append(
            stroke(polygon([foot[index - 1], (x, y), top[index], top[index - 1]]), tone, 1, fill=tone)
        )
    crown = blend(colour, "#ffffff", 0.3)
    return "".join([*parts, stroke(polygon(top), crown, 1, fill=crown)])


def _lump(chance: random.Random, size: float, corners: int, roughness: float) -> list[Point]:
    """The corners of a rough polygon round the origin."""
    start = chance.random()
    angles = [math.tau * (index + start + chance.uniform(-0.2, 0.2)) / corners for index in range(corners)]
    reaches = [size * (1.05 - roughness * chance.random()) for _ in angles]
    return [(reach * math.cos(a), reach * math.sin(a)) for a, reach in zip(angles, reaches, strict=True)]


def _rounded(points: list[Point]) -> str:
    """A smooth closed curve through the middles of a polygon's sides."""
    middles = [
        f"{number((x + next_x) / 2)} {number((y + next_y) / 2)}"
        for (x, y), (next_x, next_y) in zip(points, [*points[1:], points[0]], strict=True)
    ]
    curves = (f"Q{number(x)} {number(y)} {end}" for (x, y), end in zip(points, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}Z"
