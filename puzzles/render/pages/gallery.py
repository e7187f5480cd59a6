"""Pictures on a page that fits any screen, and prints with none cut in two."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.layout import SLOT, Card
from puzzles.render.pictures.svg import Picture, element, escaped

_NARROWEST = 150


class Album(NamedTuple):
    """One puzzle's solutions, and any loose pieces."""

    title: str
    note: str
    cards: Sequence[Card]
    pieces: Sequence[Picture]


def gallery_page(albums: Sequence[Album]) -> str:
    title = title_of([album.title for album in albums], "puzzle")
    return fill("gallery.html", title, albums="".join(map(_section, albums)))


def _section(album: Album) -> str:
    figures = (
        element("figure", card.picture.svg(album.title), element("figcaption", escaped(card.note)))
        for card in album.cards
    )
    least = max([_NARROWEST, *(_least_width(card.picture) for card in album.cards)])
    pieces = ""
    if album.pieces:
        sheet = element("div", *(piece.svg() for piece in album.pieces), **{"class": "sheet"})
        pieces = element("h2", "Pieces") + sheet
    return element(
        "section",
        element("header", element("h1", escaped(album.title)), element("p", escaped(album.note))),
        element("div", "".join(figures), style=f"--least: {least:.0f}px", **{"class": "figures"}),
        pieces,
    )


def _least_width(picture: Picture) -> float:
    """A picture's text is sized to be read at its own width, or at that of a sheet if that is less."""
    return min(picture.width, SLOT) if "<text" in picture.body else _NARROWEST
