"""One model of the rules for all puzzles that differ only in their givens, as those of a list do."""

import copy
from collections.abc import Sequence
from typing import NamedTuple

from constraints import Assignment
from constraints.kinds import Clause
from encoders.pencil.encoding import PencilEncoding, encode
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil.answers.layer import CellLayer
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Place, Rule
from puzzles.pencil.values import Answer, Pencil

_MOST_CELLS = 625


class _Rules(NamedTuple):
    """All that the model of the rules is made from."""

    size: tuple[int, int]
    demands: list[tuple[Rule, Sequence[Place]]]
    answer: CellLayer
    ranges: list[range]


class _Shared:
    """The model of a puzzle with no givens."""

    def __init__(self, bare: Pencil) -> None:
        self.rules = _rules_of(bare)
        self._encoding = encode(bare)
        self._spans = {cell: each.span for cell, each in self._encoding.model.cells.items()}
        self._clauses: dict[tuple[Cell, int | None], Clause] = {
            (cell, value): Clause((span.equals(value),))
            for cell, span in self._spans.items()
            for value in span.values
        }
        self._cells = [self._spans.get(cell) for cell in bare.cells]

    def with_givens(self, puzzle: Pencil) -> PencilEncoding | None:
        """None if a cell cannot hold its given."""
        try:
            clauses = [self._clauses[given.at, given.number] for given in puzzle.demands[-1][1]]
        except KeyError:
            return None
        model = copy.copy(self._encoding.model)
        model.puzzle = puzzle
        model.flat.constraints += clauses
        return PencilEncoding(model, self._decode, self._encoding.answer, self._encoding.unknowns)

    def _decode(self, values: Assignment) -> Answer:
        offsets, width = values.offsets, self.rules.size[1]
        numbers = tuple([None if span is None else span.low + offsets[span.first] for span in self._cells])
        return Answer(tuple([numbers[start : start + width] for start in range(0, len(numbers), width)]))


_last: _Shared | None = None


def encode_givens_apart(puzzle: Pencil) -> PencilEncoding | None:
    """The same model as `encode` gives, or None if a rule beside the givens might depend on the clues."""
    global _last
    others = puzzle.rules[:-1]
    is_plain = others and puzzle.rules[-1] is GIVENS and all(type(rule) is Distinct for rule in others)
    if not is_plain or puzzle.genre.kind != "numbers" or len(puzzle.cells) > _MOST_CELLS:
        return None
    rules, shared = _rules_of(puzzle), _last
    if shared is None or shared.rules != rules:
        bare = puzzle.having(clues={})
        if _rules_of(bare) != rules:
            return None
        shared = _last = _Shared(bare)
    return shared.with_givens(puzzle)


def _rules_of(puzzle: Pencil) -> _Rules:
    layer = puzzle.genre.answer.in_cells
    assert layer is not None
    return _Rules((puzzle.rows, puzzle.columns), puzzle.demands[:-1], layer, layer.ranges(puzzle))
