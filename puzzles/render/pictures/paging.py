"""Pictures in order, broken into pages that they fill. Lengths are in CSS pixels, of which an inch has 96.

A page takes some pictures, in rows of equal columns, and enlarges them all alike until it is full. The
breaks between pages are chosen together, as TeX chooses those between lines, so that the last is full too.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

MM = 96 / 25.4
# A little over 8 pt.
LEAST_PRINTED_TEXT = 10.75
MOST_COLUMNS = 4
# For a picture whose words alone would fill a page.
_LEAST_ROOM = 20 * MM
_GUTTER = 7 * MM
_ZOOMS = [1.2**power for power in range(12)]
_BEST_ZOOM = 1.25
_HALVINGS = 8


class Area(NamedTuple):
    """The part of a page that is printed on."""

    width: float
    height: float

    def column(self, columns: int) -> float:
        return (self.width + _GUTTER) / columns - _GUTTER


class Block(NamedTuple):
    """A picture with its words. `words` has their height in a row of one column, of two, and so on.

    It is drawn at its `usual` scale or more. Only to fit a page does it shrink, down to its `least` scale.
    """

    width: float
    height: float
    least: float
    usual: float
    words: tuple[float, ...]

    def largest_scale(self, area: Area, columns: int) -> float:
        room = max(area.height - self.words[columns - 1], _LEAST_ROOM)
        return min(area.column(columns) / self.width, room / self.height)


class Place(NamedTuple):
    """Where a block stands: the corner of its column, the columns in its row, and its picture's scale."""

    left: float
    top: float
    columns: int
    scale: float


class Page(NamedTuple):
    """`paper` is an index into the areas that were offered."""

    paper: int
    places: list[Place]


class _Row(NamedTuple):
    blocks: list[Block]
    columns: int

    def scales(self, area: Area, zoom: float) -> list[float]:
        return [min(zoom * block.usual, block.largest_scale(area, self.columns)) for block in self.blocks]

    def height(self, area: Area, zoom: float) -> float:
        sized = zip(self.blocks, self.scales(area, zoom), strict=True)
        return max(block.height * scale + block.words[self.columns - 1] for block, scale in sized)


def paginate(blocks: Sequence[Block], areas: Sequence[Area], heading: float = 0) -> list[Page]:
    """The first page leaves room for a `heading`.

    A block that is too large for the first area gets a page to itself, on the next that holds it or the last.
    """

    @cache
    def page_of(run: tuple[Block, ...], top: float) -> tuple[float, Page] | None:
        rooms = [Area(area.width, area.height - top) for area in areas]
        paper = max(_paper_for(block, rooms) for block in run)
        ways = list(_arrangements(run, rooms[paper]))
        if not ways or (paper and len(run) > 1):
            return None
        badness, places = min(_filled(rows, rooms[paper]) for rows in ways)
        return badness, Page(paper, [place._replace(top=place.top + top) for place in places])

    # For each number of blocks, the least badness of the pages that hold them, and the last of those pages.
    best: list[tuple[float, Page]] = [(0, Page(0, []))]
    for end in range(1, len(blocks) + 1):
        choices = []
        for start in reversed(range(end)):
            if (found := page_of(tuple(blocks[start:end]), 0 if start else heading)) is None:
                break
            choices.append((best[start][0] + found[0], found[1]))
        best.append(min(choices))
    pages = []
    end = len(blocks)
    while end:
        pages.append(best[end][1])
        end -= len(pages[-1].places)
    return pages[::-1]


def _paper_for(block: Block, areas: Sequence[Area]) -> int:
    holding = (paper for paper, area in enumerate(areas) if block.largest_scale(area, 1) >= block.least)
    return next(holding, len(areas) - 1)


def _arrangements(blocks: Sequence[Block], area: Area) -> Iterator[list[_Row]]:
    """The ways to make rows that fit on the page, as the pictures grow."""
    earlier = None
    for zoom in _ZOOMS:
        rows = _rows(blocks, area, zoom)
        if rows != earlier and (len(rows) == 1 or _fit(rows, area, 1)):
            yield rows
        earlier = rows


def _filled(rows: Sequence[_Row], area: Area) -> tuple[float, list[Place]]:
    """How bad a page looks once its pictures have grown, and their places."""
    blocks = [block for row in rows for block in row.blocks]
    zoom = _greatest_zoom(rows, area)
    places = list(_places(rows, area, zoom))
    covered = oddness = 0.0
    for block, place in zip(blocks, places, strict=True):
        covered += block.width * block.height * place.scale**2
        oddness += math.log2(place.scale / block.usual / _BEST_ZOOM) ** 2 / len(blocks)
    empty = 1 - covered / (area.width * area.height)
    # Every page costs paper. An unusual size costs a little, which keeps the pages alike.
    return 1 + 4 * empty**2 + oddness / 4, places


def _rows(blocks: Sequence[Block], area: Area, zoom: float) -> list[_Row]:
    """Each row has as many columns as its widest picture allows."""
    rows: list[_Row] = []
    for block in blocks:
        columns = len(block.words)
        while columns > 1 and block.largest_scale(area, columns) < zoom * block.usual:
            columns -= 1
        if rows and len(rows[-1].blocks) < min(rows[-1].columns, columns):
            rows[-1] = _Row([*rows[-1].blocks, block], min(rows[-1].columns, columns))
        else:
            rows.append(_Row([block], columns))
    return rows


def _spare_height(rows: Sequence[_Row], area: Area, zoom: float) -> float:
    return area.height - sum(row.height(area, zoom) for row in rows) - _GUTTER * (len(rows) - 1)


def _fit(rows: Sequence[_Row], area: Area, zoom: float) -> bool:
    return _spare_height(rows, area, zoom) > -0.01


def _greatest_zoom(rows: Sequence[_Row], area: Area) -> float:
    low, high = _ZOOMS[0], _ZOOMS[-1]
    for _ in range(_HALVINGS):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if _fit(rows, area, middle) else (low, middle)
    return low


def _places(rows: Sequence[_Row], area: Area, zoom: float) -> Iterator[Place]:
    """A short row is centred, and the spare height is shared out under the rows."""
    gap = _GUTTER + _spare_height(rows, area, zoom) / len(rows)
    top = 0.0
    for row in rows:
        pitch = area.column(row.columns) + _GUTTER
        indent = (row.columns - len(row.blocks)) * pitch / 2
        for index, scale in enumerate(row.scales(area, zoom)):
            yield Place(indent + index * pitch, top, row.columns, scale)
        top += row.height(area, zoom) + gap
