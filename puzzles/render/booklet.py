"""A booklet in PDF. Typst sets it, and takes all of the user's text as data."""

import json
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.resources import files
from typing import Any, NamedTuple

from puzzles.errors import missing_extra, warn
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.paging import LEAST_PRINTED_TEXT, MM, Area, Block, paginate
from puzzles.render.pictures.svg import Picture
from puzzles.wording import printable

_LONGEST_HEADING = 120
_MARGINS = 15 * MM, 18 * MM
# In millimetres: A4, A3 and so on, each upright and then on its side.
_A_SIZES = [(210, 297), (297, 420), (420, 594), (594, 841), (841, 1189)]
_PAPERS = [paper for size in _A_SIZES for paper in (size, size[::-1])]
_AREAS = [Area(width * MM - 2 * _MARGINS[0], height * MM - 2 * _MARGINS[1]) for width, height in _PAPERS]
_KEY_TO_HINTS = (
    "Each picture has the marks that come before its step, so look at one only when you are stuck. "
    "The step's own marks are orange. A supposition is purple: it starts at the ?, runs through the letters, "
    "and breaks a rule in the red frame. A cross is a line that is ruled out."
)


class Entry(NamedTuple):
    """A puzzle with its title and a note. Its `answer` and `hints` stand under that title too."""

    puzzle: Card
    rules: str
    answer: Card
    hints: Sequence[Card] = ()


class _Figure(NamedTuple):
    """The `heading` and `note` stand over the picture, and the `text` under it."""

    picture: Picture
    heading: str
    note: str = ""
    text: str = ""


class _Part(NamedTuple):
    """Pages under one title, whose pictures have a `usual` scale and stand in at most so many `columns`."""

    title: str
    text: str
    figures: Sequence[_Figure]
    usual: float
    columns: int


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
    """Typst runs twice: to measure the words, and then to set them where `paginate` has put them."""
    parts = [part for part in _parts(title, entries) if part.figures]
    template = files("puzzles.render").joinpath("booklet.typ").read_bytes()
    content: dict[str, Any] = {
        "title": printable(title),
        "margins": _MARGINS,
        "widths": [
            _AREAS[0].column(columns) for columns in range(1, max(part.columns for part in parts) + 1)
        ],
        "parts": list(map(_words, parts)),
    }
    inputs = {"booklet": json.dumps(content)}
    measured = json.loads(typesetter().query(template, "<heights>", "value", one=True, sys_inputs=inputs))
    content["pages"] = [list(_pages(part, **heights)) for part, heights in zip(parts, measured, strict=True)]
    return bytes(typesetter().compile(template, sys_inputs={"booklet": json.dumps(content)}))


def _parts(title: str, entries: Sequence[Entry]) -> list[_Part]:
    """Rules that all the puzzles share stand under the title. Others go with the first that has them."""
    shared = entries[0].rules if len({entry.rules for entry in entries}) == 1 else ""
    first_with: dict[str, int] = {}
    puzzles, hints, answers = list[_Figure](), list[_Figure](), list[_Figure]()
    for number, entry in enumerate(entries, 1):
        heading = f"{number}. {entry.puzzle.title}"
        if len(heading) > _LONGEST_HEADING:
            heading = heading[:_LONGEST_HEADING] + "…"
        rules = "" if shared else entry.rules
        if rules and first_with.setdefault(rules, number) != number:
            rules = f"The rules are those of no. {first_with[rules]}."
        puzzles.append(_Figure(entry.puzzle.picture, heading, entry.puzzle.note, rules))
        hints += [_Figure(hint.picture, heading, hint.title, hint.note) for hint in entry.hints]
        answers.append(_Figure(entry.answer.picture, heading, text=entry.answer.note))
    return [
        _Part(title, shared, puzzles, usual=0.7, columns=3),
        _Part("Hints", _KEY_TO_HINTS, hints, usual=0.55, columns=3),
        _Part("Answers", "", answers, usual=0.4, columns=4),
    ]


def _words(part: _Part) -> dict[str, Any]:
    figures = [
        {
            "heading": printable(figure.heading),
            "note": printable(figure.note),
            "text": list(map(printable, figure.text.splitlines())),
        }
        for figure in part.figures
    ]
    return {"title": printable(part.title), "text": printable(part.text), "figures": figures}


def _pages(part: _Part, heading: float, figures: Sequence[Sequence[float]]) -> Iterator[dict[str, Any]]:
    """`heading` and `figures` are the heights of the part's words."""
    blocks = []
    for (picture, *_), heights in zip(part.figures, figures, strict=True):
        least = LEAST_PRINTED_TEXT / picture.least_text
        words = tuple(heights[: part.columns])
        blocks.append(Block(picture.width, picture.height, least, max(least, part.usual), words))
    waiting = enumerate(part.figures)
    for page in paginate(blocks, _AREAS, heading):
        places = []
        for place, (index, figure) in zip(page.places, waiting, strict=False):
            if page.paper > 1:
                paper = f"A{4 - page.paper // 2}"
                warn(f"{figure.heading} is too large to read on A4, so its page is {paper}")
            sizes = {"column": _AREAS[page.paper].column(place.columns)}
            sizes["width"] = figure.picture.width * place.scale
            places.append(place._asdict() | sizes | {"figure": index, "svg": figure.picture.svg()})
        yield {"paper": _PAPERS[page.paper], "places": places}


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
