"""A booklet in PDF. Typst sets it, and takes all of the user's text as data."""

import json
from collections.abc import Sequence
from importlib import import_module
from importlib.resources import files
from typing import Any, NamedTuple

from puzzles.errors import missing_extra
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.svg import Picture
from puzzles.wording import printable


class Entry(NamedTuple):
    """The `rules` of each `kind` are printed once."""

    title: str
    note: str
    kind: str
    rules: str
    puzzle: Picture
    answer: Picture


class Guide(NamedTuple):
    """How to build a solid puzzle. `key` says how to read the `steps`."""

    title: str
    note: str
    pieces: Sequence[Card]
    finished: Sequence[Card]
    key: str = ""
    steps: Sequence[Card] = ()


def typesetter() -> Any:
    try:
        return import_module("typst")
    except ImportError:
        raise missing_extra("pdf", "a booklet") from None


def booklet_pdf(title: str, entries: Sequence[Entry]) -> bytes:
    def figure(picture: Picture, heading: str, note: str) -> dict[str, Any]:
        sizes = {"width": picture.width, "height": picture.height}
        return sizes | {"svg": picture.svg(), "heading": printable(heading), "note": printable(note)}

    numbered = [(f"{number}. {entry.title}", entry) for number, entry in enumerate(entries, 1)]
    content = {
        "title": printable(title),
        "rules": sorted({(entry.kind.capitalize(), entry.rules) for entry in entries if entry.rules}),
        "puzzles": [figure(entry.puzzle, heading, entry.note) for heading, entry in numbered],
        "answers": [figure(entry.answer, heading, "") for heading, entry in numbered],
    }
    template = files("puzzles.render").joinpath("booklet.typ").read_bytes()
    return bytes(typesetter().compile(template, sys_inputs={"booklet": json.dumps(content)}))


def guides_pdf(guides: Sequence[Guide]) -> bytes:
    def figure(card: Card) -> dict[str, Any]:
        sizes = {"width": card.picture.width, "height": card.picture.height}
        return sizes | {
            "svg": card.picture.svg(),
            "title": printable(card.title),
            "note": printable(card.note),
        }

    content = [
        {
            "title": printable(guide.title),
            "note": printable(guide.note),
            "key": guide.key,
            "pieces": [figure(card) for card in guide.pieces],
            "finished": [figure(card) for card in guide.finished],
            "steps": [figure(card) for card in guide.steps],
        }
        for guide in guides
    ]
    template = files("puzzles.render").joinpath("guide.typ").read_bytes()
    return bytes(typesetter().compile(template, sys_inputs={"guides": json.dumps(content)}))
