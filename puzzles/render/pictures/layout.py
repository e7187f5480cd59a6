"""Pictures put together: captions, rows and contact sheets."""

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from puzzles.render.pictures.svg import FAINT_INK, INK, PAPER, Picture, element, escaped, label, text_width

_PAGE_RATIO = 1.3
_NARROWEST_CAPTION = 200
_SHEET_SLOT = 300
_ONE_PAGE = element("style", "@media print{svg:root{width:100vw;height:99vh}}")


class Card(NamedTuple):
    """A picture with its heading, and a line about what it shows."""

    picture: Picture
    title: str = ""
    note: str = ""

    def captioned(self) -> Picture:
        width = max(self.picture.width, _NARROWEST_CAPTION)
        words = [*lines(self.title, width, 16, INK, 600), *lines(self.note, width, 13, FAINT_INK)]
        return stack([self.picture, stack(words, 0)], 10) if words else self.picture

    def svg(self) -> str:
        return on_paper(self.captioned()).svg(self.title)


def lines(
    text: str, width: float, size: float, colour: str = INK, weight: int = 400, most: int = 6
) -> list[Picture]:
    """The text, wrapped to `width` in at `most` so many lines."""
    letters = int(width * len(text) / text_width(text, size)) if text else 0
    return [
        Picture(
            span := text_width(line, size),
            1.4 * size,
            label(line, (span / 2, 0.7 * size), size, colour, weight),
        )
        for line in textwrap.wrap(text, max(letters, 1), max_lines=most, placeholder="…")
    ]


def stack(pictures: Sequence[Picture], gap: float) -> Picture:
    """One under another, centred."""
    width = max(picture.width for picture in pictures)
    top, parts = 0.0, []
    for picture in pictures:
        parts.append(picture.at((width - picture.width) / 2, top))
        top += picture.height + gap
    return Picture(width, top - gap, "".join(parts), _defs(pictures))


def grid(pictures: Sequence[Picture], columns: int, gap: float, align: float = 0.0) -> Picture:
    """Rows of equal columns. `align` is 0 to line up a row's tops, and 1 to line up its feet."""
    slot = max(picture.width for picture in pictures)
    top, parts = 0.0, []
    for start in range(0, len(pictures), columns):
        row = pictures[start : start + columns]
        height = max(picture.height for picture in row)
        for index, picture in enumerate(row):
            left = index * (slot + gap) + (slot - picture.width) / 2
            parts.append(picture.at(left, top + align * (height - picture.height)))
        top += height + gap
    width = min(columns, len(pictures)) * (slot + gap) - gap
    return Picture(width, top - gap, "".join(parts), _defs(pictures))


def columns_for(pictures: Sequence[Picture], ratio: float) -> int:
    """How many columns make a grid about `ratio` times as high as it is wide."""
    width = max(picture.width for picture in pictures)
    height = max(picture.height for picture in pictures)
    columns = min(len(pictures), math.ceil(math.sqrt(len(pictures) * height / width / ratio)))
    return math.ceil(len(pictures) / math.ceil(len(pictures) / columns))


def contact_sheet(cards: Sequence[Card]) -> Picture:
    """The cards at one width, in a grid that fits an upright page."""
    pictures = [
        card._replace(picture=card.picture.scaled(_sheet_scale(card.picture))).captioned() for card in cards
    ]
    return on_paper(grid(pictures, columns_for(pictures, _PAGE_RATIO), 40))


def on_paper(picture: Picture, margin: float = 20) -> Picture:
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    paper = element("rect", width=width, height=height, fill=PAPER)
    return Picture(width, height, paper + picture.at(margin, margin), picture.defs | {_ONE_PAGE})


def _sheet_scale(picture: Picture) -> float:
    return min(_SHEET_SLOT / picture.width, 2 * _SHEET_SLOT / picture.height, 1.5)


def _defs(pictures: Sequence[Picture]) -> frozenset[str]:
    return frozenset(entry for picture in pictures for entry in picture.defs)


_SIZE = 20
_LINE = 1.3 * _SIZE


def text_picture(text: str) -> Picture:
    rows = text.splitlines() or [""]
    style = {"font_family": "monospace", "fill": INK, "style": "white-space: pre"}
    lines = (
        element("text", escaped(row), y=(n + 0.8) * _LINE, font_size=_SIZE, **style)
        for n, row in enumerate(rows)
    )
    return Picture(max(text_width(row, _SIZE) for row in rows), len(rows) * _LINE, "".join(lines))
