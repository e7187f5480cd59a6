"""Knuth's DLX text, written strictly enough for his own programs, and their answers."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace

from puzzles.cover import Cover, ExactCover, Item
from puzzles.cover.dlx import option_text, spare_names, write_cover
from puzzles.errors import PuzzleError, Unsupported
from puzzles.reading.text import Line
from solvers.core.abilities import CoverForm
from solvers.core.search import S

_STRICT_NAME = re.compile(r"(?!#|//|```|~~~)[!-9;-{}~]{1,8}")
_COLOURS = string.ascii_letters + string.digits + re.sub("[:|]", "", string.punctuation)


def to_dlx(form: CoverForm[S]) -> str:
    strict = _strict(form.problem, form.given)
    pairs = zip(strict.items, form.problem.items, strict=False)
    legend = [*form.legend, *(f"{new.name} is {old.name!a}" for new, old in pairs if new.name != old.name)]
    return "".join(f"| {line}\n" for line in legend) + write_cover(strict)


def from_dlx(form: CoverForm[S], answer: list[Line] | list[int]) -> S:
    return form.decode(_chosen(_strict(form.problem, form.given), answer))


def _strict(problem: ExactCover, given: Cover | None) -> ExactCover:
    """The problem with short names and one-character colours.

    Each given option gets an item that forces it.
    """
    if not any(item.primary for item in problem.items):
        raise Unsupported("dlx cannot express a puzzle in which nothing has to be covered; use dimacs")
    spare = spare_names(problem)
    items = [
        item if _STRICT_NAME.fullmatch(item.name) else item._replace(name=next(spare))
        for item in problem.items
    ]
    options = list(problem.options)
    if given:
        for option in given.options:
            options[option] += (len(items),)
            items.append(Item(next(spare)))
    return replace(problem, items=tuple(items), options=tuple(options), colours=dict(_short_colours(problem)))


def _short_colours(problem: ExactCover) -> Iterator[tuple[tuple[int, int], str]]:
    if all(len(colour) == 1 and colour in _COLOURS for colour in problem.colours.values()):
        yield from problem.colours.items()
        return
    palettes: dict[int, dict[str, int]] = {}
    for (option, item), colour in sorted(problem.colours.items()):
        palette = palettes.setdefault(item, {})
        if palette.setdefault(colour, len(palette)) == len(_COLOURS):
            name = problem.items[item].name
            raise Unsupported(
                f"dlx cannot express more than {len(_COLOURS)} colours of item {name}; use dimacs"
            )
        yield (option, item), _COLOURS[palette[colour]]


def _chosen(problem: ExactCover, answer: list[Line] | list[int]) -> Cover:
    """An answer gives each option by its number, from 0, or as its line with the items in any order."""
    unused: dict[frozenset[str], list[int]] = {}
    for index in reversed(range(len(problem.options))):
        unused.setdefault(frozenset(option_text(problem, index).split()), []).append(index)
    chosen = []
    for entry in answer:
        if isinstance(entry, int):
            if not 0 <= entry < len(problem.options):
                raise PuzzleError(f"there is no option {entry}; the export's are numbered from 0")
            chosen.append(entry)
        elif equal := unused.get(frozenset(entry.text.split())):
            chosen.append(equal.pop())
        else:
            cause = "is there too often" if equal is not None else "is not one of the export's options"
            raise PuzzleError(f"{entry.text[:60]!r} {cause}", entry.number)
    return Cover(tuple(sorted(chosen)))
