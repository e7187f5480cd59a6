"""Exhibits put together in one file: a picture, a contact sheet or a page."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from puzzles.errors import PuzzleError, Unsupported
from puzzles.pictures.layout import Card, contact_sheet
from puzzles.text import plural
from solvers.results import Result
from solvers.runtime.files import PathLike
from solvers.views.exhibit import Exhibit, PageKind

_IS_PAGE = {".svg": False, ".html": True, ".htm": True}


class Drawing(NamedTuple):
    """One puzzle's share of a file, as plain data that a worker can send back: cards, or a page's entry."""

    cards: Sequence[Card] = ()
    page_kind: PageKind | None = None
    entry: Any = None


def is_page(output: PathLike | None) -> bool:
    suffix = ".html" if output is None else Path(output).suffix.lower()
    if suffix not in _IS_PAGE:
        raise PuzzleError(
            "end the name in .svg for a picture, or .html for a page", file=os.fspath(output or "")
        )
    return _IS_PAGE[suffix]


def drawing_of(exhibit: Exhibit, result: Result) -> Drawing:
    remarks = {"unsolvable": "no solution", "stopped": "the search was stopped"}
    remark = f"{remarks[result.status]}: {result.reason}" if result.status in remarks else ""
    if exhibit.request.page:
        return Drawing(page_kind=exhibit.page_kind, entry=exhibit.entry(remark))
    cards = exhibit.cards(remark)
    if len(cards) > 1:
        cards = [card._replace(title=f"{card.title}, no. {ordinal}") for ordinal, card in enumerate(cards, 1)]
    return Drawing(cards)


def document(drawings: Sequence[Drawing]) -> str:
    kinds = list(dict.fromkeys(drawing.page_kind for drawing in drawings if drawing.page_kind))
    if len(kinds) > 1:
        raise Unsupported(
            f"{kinds[0].holds} and {kinds[1].holds} cannot share a page; write one for each, or a .svg sheet"
        )
    if kinds:
        return kinds[0].build([drawing.entry for drawing in drawings])
    cards = [card for drawing in drawings for card in drawing.cards]
    return cards[0].svg() if len(cards) == 1 else contact_sheet(cards).svg(plural(len(cards), "picture"))
