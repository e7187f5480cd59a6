"""Pencil puzzles as a game. All that its script knows of a genre comes from the genre's layers."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from puzzles.pencil.answers.playing import Playing
from puzzles.pencil.figures import PENCIL, Figure, Text
from puzzles.pencil.geometry import Cell, Edge
from puzzles.pencil.text import write_pencil
from puzzles.pencil.values import Answer, Pencil
from puzzles.render.pages.page import fill, packed, title_of
from puzzles.render.pictures.pencil import CELL, figures_of, markup, room_for
from puzzles.wording import printable

# Short of 300 kB, by enough for a last note.
_PAGE_BYTES = 299_000


class Game(NamedTuple):
    """One puzzle of a page. Each of its `parts` is packed, so that nothing is given away by its source."""

    # The player's work is stored under this key, so it survives a new name or another page.
    key: str
    title: str
    rules: Sequence[str]
    note: str
    parts: Mapping[str, str]

    @property
    def room(self) -> int:
        """How many more bytes a page of this game alone may take."""
        return _PAGE_BYTES - _empty_page_bytes() - len(json.dumps(self._asdict())) - 8 * len(self.title)

    def having(self, **parts: str) -> "Game":
        return self._replace(parts={**self.parts, **parts})


def pencil_page(games: Sequence[Game]) -> str:
    data = {"cell": CELL, "pencil": PENCIL, "games": [game._asdict() for game in games]}
    return fill("pencil.html", title_of([game.title for game in games], "puzzle"), data)


def blank_game(puzzle: Pencil, playing: Playing, title: str, note: str) -> Game:
    """A game that can be marked, and knows nothing yet of right and wrong."""
    key = hashlib.sha256(write_pencil(replace(puzzle, name="")).encode()).hexdigest()[:16]
    rules = [printable(sentence) for sentence in puzzle.instructions()]
    board = packed(_board(puzzle, playing))
    return Game(key, printable(title), rules, printable(note), {"board": board})


def slots_of(playing: Playing) -> list[Cell | Edge]:
    """What a player can mark, in the page's order."""
    return [*sorted(playing.cells), *playing.lines]


def slot_values(playing: Playing, answer: Answer) -> list[int]:
    """For each slot, the value in its cell, or how many lines are drawn there."""
    values = [answer.values[cell] for cell in sorted(playing.cells)]
    if playing.are_borders:
        return values + [int(answer.values[a] != answer.values[b]) for a, b in playing.lines]
    drawn = Counter(answer.edges)
    return values + [drawn[ends] for ends in playing.lines]


@cache
def _empty_page_bytes() -> int:
    return len(pencil_page([]).encode())


def _board(puzzle: Pencil, playing: Playing) -> dict[str, Any]:
    figures = figures_of(puzzle)
    ranges = {cell: (values[0], values[-1]) for cell, values in playing.cells.items()}
    sizes = [figure.size for figure in figures if isinstance(figure, Text) and figure.text]
    return {
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "margins": room_for(puzzle, figures),
        "picture": _by_level(figures),
        "smallestText": min(sizes, default=1),
        "ranges": [ranges.get(cell) for cell in puzzle.cells],
        "givens": [playing.givens.get(cell) for cell in puzzle.cells],
        "clued": [int(cell in puzzle.clues) for cell in puzzle.cells],
        "isTyped": playing.is_typed,
        "looks": {
            value: {"name": printable(look.name), "picture": _by_level(look.figures)}
            for value, look in playing.looks.items()
        },
        "blank": playing.blank,
        "drop": playing.drop,
        "isOutlined": playing.is_outlined,
        "joints": [[*ends, width] for ends, width in playing.joints.items()],
        "lines": _in_steps(playing.lines),
        "areBorders": playing.are_borders,
        "onCorners": playing.on_corners,
        "most": playing.most,
    }


def _by_level(figures: Iterable[Figure]) -> dict[int, str]:
    """The page puts the player's marks between these."""
    ordered = sorted(figures, key=lambda figure: figure.level)
    return {int(level): markup(run) for level, run in groupby(ordered, lambda figure: figure.level)}


def _in_steps(lines: Iterable[Edge]) -> list[list[int]]:
    """Each line as the step to its start from the last one's, and the step to its end. That packs well."""
    steps = []
    last = 0, 0
    for start, end in lines:
        steps.append([start[0] - last[0], start[1] - last[1], end[0] - start[0], end[1] - start[1]])
        last = start
    return steps
