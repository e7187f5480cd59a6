"""Pictures put together: captions, rows and columns."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from puzzles.render.pictures.svg import FAINT_INK, INK, PAPER, Picture, element, escaped, label, text_width

_NARROWEST_CAPTION = 200
# With its margins a sheet is as wide as a phone, so that text keeps its size there.
SLOT, _MARGIN = 320, 20
LEAST_TEXT = 10.1
_MOST_LINES_OF_A_NOTE, _MOST_LINES_OF_PARAGRAPHS = 40, 400
_FITTED = (
    "@media(pointer:coarse){svg:root{width:100vw;height:auto}}@media print{svg:root{width:100vw;height:99vh}}"
)


class Card(NamedTuple):
    """A picture with its heading, and a note about what it shows. The note may have several lines."""

    picture: Picture
    title: str = ""
    note: str = ""

    def caption(self, width: float) -> Picture:
        title = lines(self.title, width, 16, INK, 600)
        if "\n" in self.note:
            return stack([*title, _paragraphs(self.note, width, 13)], 0)
        return stack([*title, *lines(self.note, width, 13, FAINT_INK, most=_MOST_LINES_OF_A_NOTE)], 0)

    def captioned(self) -> Picture:
        """The words grow with a wide picture, so that they can be read when it is shrunk to fit."""
        scale = max(1, self.picture.width / SLOT)
        words = self.caption(max(self.picture.width / scale, _NARROWEST_CAPTION))
        return stack([self.picture, words.scaled(scale)], 10) if words.body else self.picture

    def svg(self) -> str:
        return on_paper(self.captioned()).svg(self.title)


def lines(
    text: str, width: float, size: float, colour: str = INK, weight: int = 400, most: int = 6
) -> list[Picture]:
    """The text, wrapped to `width` in at `most` so many lines."""
    pictures = []
    for line in _rows(text, width, size, most):
        span = text_width(line, size)
        pictures.append(Picture(span, 1.4 * size, label(line, (span / 2, 0.7 * size), size, colour, weight)))
    return pictures


def _paragraphs(text: str, width: float, size: float) -> Picture:
    """Set flush left, with the rest of each line hanging under its start."""
    rows = _rows(text, width, size, _MOST_LINES_OF_PARAGRAPHS, indent="  ")
    texts = (
        element("text", escaped(row.lstrip()), x=size if row[0] == " " else 0, y=(1.4 * index + 1.05) * size)
        for index, row in enumerate(rows)
    )
    return Picture(width, 1.4 * size * len(rows), element("g", *texts, font_size=size, fill=INK))


def _rows(text: str, width: float, size: float, most: int, indent: str = "") -> list[str]:
    letters = max(len(indent) + 1, int(width * len(text) / text_width(text, size)) if text else 0)
    rows = [
        row for line in text.split("\n") for row in textwrap.wrap(line, letters, subsequent_indent=indent)
    ]
    if len(rows) > most:
        rows[most - 1 :] = [rows[most - 1][:-2] + "…"]
    return rows


def stack(pictures: Sequence[Picture], gap: float) -> Picture:
    """One under another, centred."""
    width = max((picture.width for picture in pictures), default=0)
    top = 0.0
    parts = []
    for picture in pictures:
        parts.append(picture.at((width - picture.width) / 2, top))
        top += picture.height + gap
    return Picture(width, top - gap, "".join(parts), _defs(pictures))


def grid(pictures: Sequence[Picture], columns: int, gap: float, align: float = 0.0) -> Picture:
    """Rows of equal columns. `align` is 0 to line up a row's tops, and 1 to line up its feet."""
    slot = max(picture.width for picture in pictures)
    top = 0.0
    parts = []
    for start in range(0, len(pictures), columns):
        row = pictures[start : start + columns]
        height = max(picture.height for picture in row)
        for index, picture in enumerate(row):
            left = index * (slot + gap) + (slot - picture.width) / 2
            parts.append(picture.at(left, top + align * (height - picture.height)))
        top += height + gap
    width = min(columns, len(pictures)) * (slot + gap) - gap
    return Picture(width, top - gap, "".join(parts), _defs(pictures))


def wrapped(pictures: Sequence[Picture], width: float, gap: float, align: float = 0.0) -> Picture:
    """A grid that is no wider than `width`, or than a sheet."""
    slot = max(picture.width for picture in pictures) + gap
    return grid(pictures, max(1, int((max(width, SLOT) + gap) / slot)), gap, align)


def legible(width: float) -> float:
    """The least size for text in a picture of this width, which a sheet may shrink."""
    return LEAST_TEXT * max(1, width / SLOT)


def on_paper(picture: Picture, margin: float = _MARGIN) -> Picture:
    width, height = picture.width + 2 * margin, picture.height + 2 * margin
    paper = element("rect", width=width, height=height, fill=PAPER)
    return Picture(
        width, height, paper + picture.at(margin, margin), picture.defs | {element("style", _FITTED)}
    )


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
