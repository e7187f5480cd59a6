"""A raking's steps are its cells, from the gate."""

from dataclasses import replace
from itertools import pairwise
from string import ascii_letters

import solvers
from puzzles.garden import Raking
from tests.crosscheck.notations.notation import Notation, common_and_open

_HEADINGS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


class GardenNotation(Notation):
    is_sequence = True
    TEXTS = ("headings", "numbered_grid", "lettered_grid", "printed")

    def steps(self, content):
        return tuple(map(tuple, content["path"]))

    def as_json(self, part):
        return {"path": [list(cell) for cell in part]}

    def as_value(self, part):
        return Raking(part)

    def as_headings(self, part, rng):
        marks = dict(zip(_HEADINGS, rng.choice(["NESW", "nesw", "URDL", "^>v<", "↑→↓←"]), strict=True))
        words = [marks[after[0] - before[0], after[1] - before[1]] for before, after in pairwise(part)]
        return rng.choice(["", " ", ", "]).join(words)

    def as_numbered_grid(self, part, rng):
        first = rng.randint(0, 1)
        return self._grid(part, [f"{first + time:>2}" for time in range(len(part))], " ")

    def as_lettered_grid(self, part, rng):
        # One row of letters could be headings.
        if self.puzzle.rows == 1:
            return None
        return self._grid(part, ascii_letters, rng.choice(["", " "]))

    def as_printed(self, part, rng):
        return super().as_printed(part, rng) if self._is_stroke(part) else None

    def some_of(self, whole, rng):
        return super().some_of(whole, rng) or (self.puzzle.gate,)

    def strayed(self, part, rng):
        part = part or (self.puzzle.gate,)
        row, column = part[-1]
        ahead = [(row + down, column + right) for down, right in _HEADINGS]
        fresh = [cell for cell in ahead if self._is_stroke((*part, cell))]
        return (*part, rng.choice(fresh if fresh and rng.random() < 0.9 else ahead))

    def shared(self, wholes):
        lines, undecided = common_and_open(map(_lines, wholes))
        return {"lines": sorted(map(list, lines)), "open": sorted(map(list, undecided))}

    def obeys(self, whole, clue):
        return _lines(clue.cells) <= _lines(whole)

    def is_solvable_with(self, clues, part, bounds):
        """A ripple stone that is dropped is a plain stone."""
        garden = self.puzzle
        ripples = frozenset(cell for clue in clues for cell in clue.cells)
        rule = garden.rule if any(garden.rule in clue.name for clue in clues) else "plain"
        eased = replace(garden, stones=garden.stones | garden.ripples - ripples, ripples=ripples, rule=rule)
        return solvers.count(eased, engine="native", workers=1, **bounds).count > 0

    def _is_stroke(self, part):
        return len(set(part)) == len(part) and all(map(self.puzzle.is_sand, part))

    def _grid(self, part, marks, gap):
        if not self._is_stroke(part):
            return None
        garden = self.puzzle
        shown = dict.fromkeys(garden.stones, "#") | dict.fromkeys(garden.ripples, "O")
        shown |= zip(part, marks, strict=False)
        return "\n".join(
            gap.join(shown.get((row, column), ".") for column in range(garden.columns))
            for row in range(garden.rows)
        )


def _lines(path):
    return {(*min(ends), *max(ends)) for ends in pairwise(path)}
