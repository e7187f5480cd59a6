"""Pictures on a page that fits any screen, and prints with none cut in two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzles.render.pages.page import fill, packed, title_of
from puzzles.render.pictures.layout import LEAST_TEXT, Card
from puzzles.render.pictures.svg import Picture, element, escaped

_NARROWEST = 150
# A gallery needs no script unless it is larger than this, when it is compressed.
_MOST_PLAIN_BYTES = 280_000


class Album(NamedTuple):
    """One puzzle's solutions, and any loose pieces."""

    title: str
    note: str
    cards: Sequence[Card]
    pieces: Sequence[Picture]


def gallery_page(albums: Sequence[Album]) -> str:
    title = title_of([album.title for album in albums], "puzzle")
    defs = frozenset(entry for album in albums for card in album.cards for entry in card.picture.defs)
    shared, sections = Picture(0, 0, "", defs).svg(), "".join(map(_section, albums))
    if len((shared + sections).encode()) > _MOST_PLAIN_BYTES:
        return fill("gallery.packed.html", title, packed(sections), defs=shared)
    return fill("gallery.html", title, defs=shared, albums=sections)


def _section(album: Album) -> str:
    figures = (_figure(card, album.title) for card in album.cards)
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


def _figure(card: Card, title: str) -> str:
    picture = replace(card.picture, defs=frozenset())
    heading = element("strong", escaped(card.title)) if card.title else ""
    caption = element("figcaption", heading, "\n".join(map(escaped, card.note.split("\n"))))
    return element("figure", element("div", picture.svg(title)), caption)


def _least_width(picture: Picture) -> float:
    """The width at which its text can still be read."""
    return picture.width * LEAST_TEXT / picture.least_text
