"""Pictures on a page that fits any screen, and prints with none cut in two."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.svg import Picture, element, escaped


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
    pieces = "".join(piece.svg() for piece in album.pieces)
    return element(
        "section",
        element("header", element("h1", escaped(album.title)), element("p", escaped(album.note))),
        element("div", "".join(figures), **{"class": "figures"}),
        *([element("h2", "Pieces"), element("div", pieces, **{"class": "sheet"})] if pieces else []),
    )
