"""Figures for an answer that is known in part, so that what is ruled out differs from what is still open."""

import math
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.figures import PENCIL, SMALL_TEXT, Disc, Figure, Level, Stroke, Text, moved
from puzzles.pencil.geometry import Cell, Edge, Point, border, middle
from puzzles.pencil.values import Answer, Pencil

_CROSS = [Stroke([(-0.08, side), (0.08, -side)], PENCIL, 0.035) for side in (-0.08, 0.08)]
# For a cell that can still hold anything, so that the others stand out.
_PALE = "#a9c1e0"
_LINE = 0.29


def empty_cells(puzzle: Pencil, part: Answer) -> Iterator[Figure]:
    """A dot in each cell that could have had something, and is known to stay empty."""
    layer = puzzle.genre.answer.in_cells
    if layer is None or puzzle.genre.kind == "regions":
        return
    settled = {*layer.givens(puzzle), *(end for ends in part.edges for end in ends)}
    zeros = [cell for cell, value in part.values.items() if value == 0 and cell not in settled]
    empty = [cell for cell in zeros if len(layer.values(puzzle, cell)) > 1]
    if list(layer.figures(puzzle, Answer.of(puzzle, dict.fromkeys(empty, 0)))):
        return  # Here a 0 can be seen as it is.
    for cell in empty:
        aside = 0.32 if cell in puzzle.clues else 0
        yield from moved([Disc(0.07, PENCIL, PENCIL, (aside, aside))], middle(cell))


def absent_lines(puzzle: Pencil, part: Answer, undecided: Collection[Edge]) -> Iterator[Figure]:
    """A cross on each line that is neither drawn nor undecided, and dashes beside one that may be doubled."""
    layer = puzzle.genre.answer
    assert isinstance(layer, Lines)
    drawn = Counter(part.edges)
    for ends in layer.edges(puzzle):
        start, end = ends if layer.on_corners else map(middle, ends)
        if ends not in undecided and not drawn[ends]:
            # On a long line it stands next to the start, where no other line can cross.
            yield from moved(_CROSS, _step(start, end, 0.5))
        elif ends in undecided and drawn[ends]:
            aside = (0.16, 0.0) if start[0] == end[0] else (0.0, 0.16)
            yield from moved([Stroke([start, end], PENCIL, 0.04, Level.LINES, dashed=True)], aside)


def known_borders(part: Answer, joins: Mapping[Edge, bool | None]) -> Iterator[Figure]:
    """A short tie across neighbours that are in one region, and a border between those that are not."""
    for (a, b), is_joined in joins.items():
        if a in part.values or b in part.values:
            continue  # A whole region is drawn as in a solution.
        if is_joined:
            yield Stroke([_step(middle(a), middle(b), length) for length in (0.36, 0.64)], PENCIL, 0.04)
        elif is_joined is not None:
            yield Stroke(border(a, b), PENCIL, level=Level.BORDERS)


def candidate_figures(puzzle: Pencil, candidates: Mapping[Cell, Sequence[int]]) -> Iterator[Figure]:
    """Small numbers in each cell that has several. They keep below a clue in its corner."""
    layer = puzzle.genre.answer.in_cells
    word = layer.word if isinstance(layer, Numbers) else str
    printed = [figure for each in puzzle.layers for figure in each.figures(puzzle)]
    centres = [figure.centre for figure in printed if isinstance(figure, Text) and figure.text]
    headed = {(int(y // 1), int(x // 1)) for y, x in centres if 0.15 < y % 1 < 0.3}
    for cell, values in candidates.items():
        if len(values) < 2:
            continue
        every = layer.values(puzzle, cell) if layer else values
        is_spaced = len(word(every[-1])) > 1  # Or 1 and 2 would read as 12.
        lines = _wrapped([word(value) for value in values], 2 if cell in headed else 3, is_spaced)
        top = 0 if cell in headed else -_LINE * (len(lines) - 1) / 2
        colour = _PALE if len(values) == len(every) else PENCIL
        for number, line in enumerate(lines):
            yield from moved(
                [Text(line, SMALL_TEXT, colour, (top + _LINE * number, 0), bold=False)], middle(cell)
            )


def _wrapped(words: Sequence[str], most: int, is_spaced: bool) -> list[str]:
    """In few lines of about one length. An ellipsis stands for any that do not fit."""
    if is_spaced:
        return textwrap.wrap(" ".join(words), 5, max_lines=most, placeholder="…")
    lines = min(most, math.ceil(len(words) / 4))
    return textwrap.wrap(
        "".join(words), min(5, math.ceil(len(words) / lines)), max_lines=most, placeholder="…"
    )


def _step(start: Point, goal: Point, length: float) -> Point:
    share = length / math.dist(start, goal)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])
