"""How a result shows itself as the last value of a notebook cell: its pictures, and a table of its facts."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from decimal import Decimal

from puzzles.display import Displayable
from puzzles.render.pictures.histogram import histogram_picture
from puzzles.render.pictures.layout import Card, on_paper, text_picture
from puzzles.render.pictures.svg import Picture, element, escaped
from puzzles.wording import printable
from solvers.families import family_of
from solvers.runtime.results import HIDDEN, Result
from solvers.verbs.results import ViewResult

_ROW = "display: flex; flex-wrap: wrap; gap: 16px; align-items: flex-start"
_CELL = "text-align: left; padding: 2px 12px 2px 0; max-width: 32em; overflow-wrap: anywhere"
_FRAME = "width: 100%; height: 720px; border: 1px solid #ddd5c5; border-radius: 8px"
_MOST_ROWS = 24
# Fields that are drawn, that repeat another, or that are too many for a glance.
_UNSAID = ("by_cost", "count_text", "stats")


def markup(value: object) -> str:
    """A result as HTML, or a puzzle as SVG."""
    return _result_html(value) if isinstance(value, Result) else _card(value).svg()


def _result_html(result: Result) -> str:
    if isinstance(result, ViewResult) and result.content:
        return document_html(result.content, result.puzzle)
    pictures = [on_paper(picture, 8).svg(result.puzzle) for picture in _pictures(result)]
    rows = [
        element("tr", element("th", name, style=_CELL), element("td", escaped(fact), style=_CELL))
        for name, fact in _facts(result)
    ]
    return element("div", *pictures, element("table", *rows), style=_ROW)


def document_html(document: str, title: str) -> str:
    """A picture as it is, or a page in a frame, where its scripts run but cannot reach the notebook."""
    if document.startswith("<svg"):
        return document
    return element(
        "iframe", "", srcdoc=document, title=printable(title), sandbox="allow-scripts", style=_FRAME
    )


def _card(puzzle: object) -> Card:
    return Card(family_of(puzzle).picture(puzzle, None), getattr(puzzle, "name", ""))


def _pictures(result: Result) -> Iterator[Picture]:
    if forced := getattr(result, "forced", None):
        yield forced.picture or text_picture(forced.text.plain)
    elif isinstance(result.subject, Displayable):
        for solution in getattr(result, "solutions", None) or [getattr(result, "solution", None)]:
            yield family_of(result.subject).picture(result.subject, solution)
    made = [*getattr(result, "boards", ()), *(level.garden for level in getattr(result, "levels", ()))]
    made += getattr(result, "trays", ())
    for puzzle in made[:_MOST_ROWS]:
        yield _card(puzzle).captioned()
    if by_cost := getattr(result, "by_cost", None):
        yield histogram_picture(by_cost, f"{family_of(result.subject).cost_noun}s")


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    for key in sorted(fields(result), key=lambda key: key.name == "seconds"):
        if key.metadata == HIDDEN or key.name in _UNSAID:
            continue
        value = getattr(result, key.name)
        is_table = type(value) is tuple and value and hasattr(value[0], "_asdict")
        rows = value[:_MOST_ROWS] if is_table else [value]
        for row in rows:
            if fact := _in_words(row):
                yield key.name.replace("_", " "), fact


def _in_words(value: object) -> str:
    """A number, a text or a collection of those, in words. Any other value gives an empty string."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{Decimal(value):,f}"
    if isinstance(value, float):
        return f"{value:.3g}"
    if hasattr(value, "_asdict"):
        return _in_words(value._asdict())
    if isinstance(value, Mapping):
        facts = {name: _in_words(entry) for name, entry in value.items()}
        return "(" + ", ".join(f"{name} {fact}" for name, fact in facts.items() if fact) + ")"
    if isinstance(value, list | tuple):
        return ", ".join(fact for fact in map(_in_words, value) if fact)
    return value if isinstance(value, str) else ""
