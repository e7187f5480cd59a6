"""An answer's steps are marks, each (cell, value, to).

A line has no value, and a cell's value no `to`. A line that is ruled out has the value 0.
"""

from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import combinations, product
from operator import and_, or_

import solvers
from puzzles.pencil import Answer
from puzzles.pencil.geometry import cell_name
from tests.crosscheck.notations.notation import Notation, common_and_open

_MOST_EASED = 150
_SETTERS_FORMATS = ("fpuzzles", "iss")


class PencilNotation(Notation):
    blames_given_first = False
    PUZZLE_FORMATS = ("pencil", "puzzlink", "pzprv3", *_SETTERS_FORMATS)

    def __init__(self, puzzle):
        super().__init__(puzzle)
        self._kind = puzzle.genre.kind
        self._cells = list(product(range(puzzle.rows), range(puzzle.columns)))

    def steps(self, content):
        lines = [((a, b), None, (c, d)) for a, b, c, d in content.get("lines", ())]
        rows = enumerate(content.get("cells", ()))
        values = [((r, c), value, None) for r, row in rows for c, value in enumerate(row)]
        return (*lines, *(mark for mark in values if mark[1] is not None))

    def step(self, value):
        return tuple(value)

    def as_json(self, part):
        puzzle, content = self.puzzle, {}
        if puzzle.genre.answer.in_cells:
            values = _values(part)
            content["cells"] = [
                [values.get((r, c)) for c in range(puzzle.columns)] for r in range(puzzle.rows)
            ]
        if self._kind == "lines":
            content["lines"] = [[*cell, *to] for cell, value, to in part if value is None]
        if ruled_out := [[*cell, *to, 0] for cell, value, to in part if to and value == 0]:
            content["at_most"] = ruled_out
        return content

    def as_value(self, part):
        return Answer(**{key: tuple(map(tuple, rows)) for key, rows in self.as_json(part).items()})

    def some_of(self, whole, rng):
        return self._in_order(super().some_of(whole, rng))

    def strayed(self, part, rng):
        if self._kind == "lines" and (not self.puzzle.genre.answer.in_cells or rng.random() < 0.7):
            if not (edges := self._edges()):
                return part
            cell, to = rng.choice(edges)
            line = cell, rng.choice([None, 0]), to
            return part if line in part else self._in_order([*part, line])
        cell = rng.choice(self._cells)
        value = rng.randint(1, 3) if self._kind in ("numbers", "regions") else rng.randint(0, 1)
        return self._in_order([*(mark for mark in part if mark[::2] != (cell, None)), (cell, value, None)])

    def keeps(self, whole, part):
        if self._kind == "regions":
            regions, labels = _values(whole), _values(part)
            return labels.keys() <= regions.keys() and all(
                (labels[a] == labels[b]) == (regions[a] == regions[b]) for a, b in combinations(labels, 2)
            )
        ruled_out = {(cell, None, to) for cell, value, to in part if to and value == 0}
        made = Counter(mark for mark in part if mark[1] is None or mark[2] is None)
        return made <= Counter(whole) and ruled_out.isdisjoint(whole)

    def marks(self, steps):
        return steps if self._kind == "regions" else tuple(mark for mark in steps if mark[1] != 0)

    def shared(self, wholes):
        if self._kind == "regions":
            return common_and_open(map(_regions, wholes))[0]
        counts = [Counter(whole) for whole in wholes]
        common = reduce(and_, counts)
        content = self.as_json(self._in_order(common.elements()))
        if self._kind == "numbers":
            values = [_values(whole) for whole in wholes]
            content["candidates"] = [
                [
                    sorted({each[r, c] for each in values if (r, c) in each})
                    for c in range(self.puzzle.columns)
                ]
                for r in range(self.puzzle.rows)
            ]
        if self._kind == "lines":
            undecided = reduce(or_, counts) - common
            content["open"] = self.as_json(self._in_order(undecided.elements()))["lines"]
        return content

    def found_shared(self, content):
        return _regions(self.steps(content)) if self._kind == "regions" else content

    def can_drop(self, clue):
        lasting = self.puzzle.blanked()
        return all(
            clue.name != each.name for layer in lasting.clue_layers for each in lasting.clues_of(layer.key)
        )

    def is_solvable_with(self, clues, part, bounds):
        wholes = self._wholes_under([clue.name for clue in clues], part)
        return None if wholes is None else bool(wholes)

    def advice_fault(self, advice, kept, step, wholes):
        is_forced = all(self.keeps(whole, (*kept, step)) for whole in wholes)
        if self._kind == "regions":
            return None
        is_reasoned = "one way on" not in advice[-1]
        if (is_reasoned and not is_forced) or ("not forced" in advice[-1] and is_forced):
            return f"{advice[-1]!r} is wrong about whether it is forced"
        return None

    def is_same_puzzle(self, other, format):
        """A setting that is left out is the same as one that is set to its default."""
        if format in _SETTERS_FORMATS:  # They write some rules as others.
            return set(solvers.all(other)) == set(solvers.all(self.puzzle))
        if replace(other, settings=self.puzzle.settings) != self.puzzle:
            return False
        return other == self.puzzle or set(solvers.all(other)) == set(solvers.all(self.puzzle))

    def _in_order(self, marks):
        """Lines, then values, then the lines that are ruled out. Labels count up in reading order."""
        marks = sorted(marks, key=lambda mark: (mark[1] is not None, bool(mark[2]), mark[0], mark[2]))
        if self._kind != "regions":
            return tuple(marks)
        labels = list(dict.fromkeys(label for _, label, _ in marks))
        return tuple((cell, labels.index(label), None) for cell, label, _ in marks)

    def _edges(self):
        return self.puzzle.genre.answer.edges(self.puzzle)

    def _wholes_under(self, names, part):
        """The solutions with only the clues and marks of these names, or None if that cannot be told."""
        puzzle = self.puzzle
        # The two marks of a double bridge have one name.
        given = [mark for mark in part if self._as_clue(mark) in names]
        content, known = {}, set(map(self._as_clue, given))
        for layer in puzzle.clue_layers:
            content[layer.key] = dict(layer.blanked(puzzle))
            for at, token in puzzle[layer.key].items():
                if (name := layer.clue(puzzle, at, token).name) in names:
                    content[layer.key][at] = token
                    known.add(name)
        if not set(names) <= known:
            return None
        eased = puzzle.having(**content)
        wholes = [self.whole(answer) for answer in solvers.all(eased, limit=_MOST_EASED)]
        if len(wholes) == _MOST_EASED:
            return None
        return [whole for whole in wholes if self.keeps(whole, given)]

    def _as_clue(self, mark):
        cell, value, to = mark
        if to:
            return f"given {'line' if value is None else 'no line'} from {cell_name(cell)} to {cell_name(to)}"
        return f"given {'region ' if self._kind == 'regions' else ''}{value} at {cell_name(cell)}"


def _values(marks):
    return {cell: value for cell, value, to in marks if to is None}


def _regions(marks):
    labels = _values(marks)
    return {frozenset(cell for cell in labels if labels[cell] == label) for label in labels.values()}
