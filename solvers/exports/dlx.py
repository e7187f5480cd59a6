"""Knuth's DLX text, written strictly enough for his own programs, and their answers."""

from __future__ import annotations

import re
import string
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from encoders.packing import as_cover, to_assembly
from puzzles.cover import Cover, ExactCover, Item
from puzzles.cover.dlx import option_text, write_cover
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing import Assembly, Packing
from puzzles.packing.placements import Placements
from puzzles.text import Line
from solvers.exports.request import ExportRequest, Files

_STRICT_NAME = re.compile(r"(?!#|//|```|~~~)[!-9;-{}~]{1,8}")
_COLOURS = string.ascii_letters + string.digits + re.sub("[:|]", "", string.punctuation)


def cover_to_dlx(problem: ExactCover, request: ExportRequest) -> Files:
    strict = _strict(problem, request.question.given)
    pairs = zip(strict.items, problem.items, strict=False)
    legend = [f"{new.name} is {old.name!a}" for new, old in pairs if new.name != old.name]
    return {request.output: _text(strict, legend)}


def packing_to_dlx(packing: Packing, request: ExportRequest) -> Files:
    legend = [f"c{index} is the cell {list(cell)}" for index, cell in enumerate(packing.target)]
    for index, kind in enumerate(packing.kinds):
        legend.append(f"p{index} is the piece {packing.pieces[kind.entries[0]].name!a}")
    return {request.output: _text(_packing_problem(Placements(packing), request.question.given), legend)}


def cover_from_dlx(problem: ExactCover, given: Cover | None, answer: list[Line] | list[int]) -> Cover:
    return _chosen(_strict(problem, given), answer)


def packing_from_dlx(packing: Packing, given: Assembly | None, answer: list[Line] | list[int]) -> Assembly:
    placements = Placements(packing)
    return to_assembly(placements, _chosen(_packing_problem(placements, given), answer))


def _text(problem: ExactCover, legend: list[str]) -> str:
    return "".join(f"| {line}\n" for line in legend) + write_cover(problem)


def _packing_problem(placements: Placements, given: Assembly | None) -> ExactCover:
    """With no multiplicity that can be done without, since few programs read them."""
    packing, problem = placements.packing, as_cover(placements)
    cells, kinds = len(packing.target), packing.kinds
    items = list(problem.items)
    unwritten = {index for index, item in enumerate(items) if item.most == 0}
    if not packing.optional:
        for index, kind in enumerate(kinds):
            if (kind.fewest, kind.most) == (0, 1):
                items[cells + index] = Item.secondary(items[cells + index].name)
        # If the area leaves no choice, the count of one kind follows from those of the others.
        if packing.volumes == (cells, cells):
            unwritten.update([cells + index for index, kind in enumerate(kinds) if kind.most > 1][:1])
    place = {old: new for new, old in enumerate(sorted(set(range(len(items))) - unwritten))}
    options = tuple(tuple(place[item] for item in option if item in place) for option in problem.options)
    simpler = ExactCover(tuple(items[old] for old in place), options)
    return _strict(simpler, None if given is None else Cover(tuple(placements.indices(given))))


def _strict(problem: ExactCover, given: Cover | None) -> ExactCover:
    """With short names, colours of one character, and an item more for each given option."""
    if not any(item.primary for item in problem.items):
        raise Unsupported("dlx cannot express a puzzle in which nothing has to be covered; use dimacs")
    taken = {item.name for item in problem.items}
    spare = (name for number in count() if (name := f"_{number}") not in taken)
    items = [
        item if _STRICT_NAME.fullmatch(item.name) else item._replace(name=next(spare))
        for item in problem.items
    ]
    options = list(problem.options)
    for option in given.options if given else ():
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
