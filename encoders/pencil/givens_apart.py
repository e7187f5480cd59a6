"""One model of the rules for all puzzles that differ only in their givens, as those of a list do."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from constraints.kinds import Clause
from constraints.terms import Span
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


class Layout:
    """The model of a puzzle with no givens. Its `integers` are the cells that have one, in reading order."""

    def __init__(self, bare: Pencil) -> None:
        self.rules = _rules_of(bare)
        self._encoding = encode(bare)
        self.model = self._encoding.model.flat
        integers = self._encoding.model.cells
        spans = {cell: integers[cell].span for cell in bare.cells if cell in integers}
        self._gaps = [index for index, cell in enumerate(bare.cells) if cell not in integers]
        self.integers: Sequence[Span] = list(spans.values())
        self._variables: dict[tuple[Cell, int | None], int] = {
            (cell, value): span.equals(value) for cell, span in spans.items() for value in span.values
        }

    def givens(self, puzzle: Pencil) -> list[int] | None:
        """The variables that a puzzle's givens make true, or None if a cell cannot hold its given."""
        _rule, places = puzzle.demands[-1]
        try:
            return [self._variables[given.at, given.number] for given in places]
        except KeyError:
            return None

    def encoding(self, puzzle: Pencil, givens: Sequence[int]) -> PencilEncoding:
        """The same as `encode` gives."""
        model = copy.copy(self._encoding.model)
        model.puzzle = puzzle
        model.flat.constraints += [Clause((variable,)) for variable in givens]
        return replace(self._encoding, model=model)

    def decode(self, values: Sequence[int]) -> Answer:
        width = self.rules.size[1]
        numbers: list[int | None] = list(values)
        for index in self._gaps:
            numbers.insert(index, None)
        starts = range(0, len(numbers), width)
        return Answer(tuple([tuple(numbers[start : start + width]) for start in starts]))


_last: Layout | None = None


def layout_of(puzzle: Pencil) -> Layout | None:
    """None if a rule beside the givens might depend on the clues."""
    global _last
    others = puzzle.rules[:-1]
    is_plain = others and puzzle.rules[-1] is GIVENS and all(map(_is_all_different, others))
    if not is_plain or puzzle.genre.kind != "numbers" or puzzle.rows * puzzle.columns > _MOST_CELLS:
        return None
    rules, layout = _rules_of(puzzle), _last
    if layout is None or layout.rules != rules:
        bare = puzzle.having(clues={})
        if _rules_of(bare) != rules or not any(rules.ranges):
            return None
        layout = _last = Layout(bare)
    return layout


def _is_all_different(rule: Rule) -> bool:
    return type(rule) is Distinct and rule.but is None


def _rules_of(puzzle: Pencil) -> _Rules:
    layer = puzzle.genre.answer.in_cells
    assert layer is not None
    return _Rules((puzzle.rows, puzzle.columns), puzzle.demands[:-1], layer, layer.ranges(puzzle))
