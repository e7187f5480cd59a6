"""One model of the rules for all puzzles that differ only in their givens, as those of a list do."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from constraints.kinds import Clause
from encoders.pencil.encoding import PencilEncoding, encode
from encoders.pencil.measures.numbers import GIVENS
from encoders.pencil.rules.numbers import Distinct
from puzzles.pencil.rule import Place, Rule
from puzzles.pencil.values import Answer, Pencil

_MOST_CELLS = 625


class _Rules(NamedTuple):
    """All that the model of the rules is made from."""

    places: list[Sequence[Place]]
    ranges: list[range]


def encode_givens_apart(puzzle: Pencil) -> PencilEncoding | None:
    """The same model as `encode` gives, or None if a rule beside the givens might depend on the clues."""
    others = puzzle.rules[:-1]
    is_plain = others and puzzle.rules[-1] is GIVENS and all(type(rule) is Distinct for rule in others)
    if not is_plain or len(puzzle.cells) > _MOST_CELLS:
        return None
    rules, shared = _without_givens(puzzle.having(clues={}), tuple(puzzle.rules))
    if rules != _rules_of(puzzle):
        return None
    model = copy.copy(shared.model)
    model.puzzle = puzzle
    cells = model.cells
    for given in puzzle.demands[-1][1]:
        span = cells[given.at].span if given.at in cells else None
        if span is None or given.number not in span.values:
            return None
        model.flat.post(Clause((span.equals(given.number),)))
    return PencilEncoding(
        model,
        lambda values: Answer.of(puzzle, {cell: values.value(each.span) for cell, each in cells.items()}),
        shared.answer,
        shared.unknowns,
    )


@lru_cache(maxsize=4)
def _without_givens(bare: Pencil, _: tuple[Rule, ...]) -> tuple[_Rules, PencilEncoding]:
    """The rules are part of the key, since a genre may be replaced by another of its name."""
    return _rules_of(bare), encode(bare)


def _rules_of(puzzle: Pencil) -> _Rules:
    layer = puzzle.genre.answer.in_cells
    assert layer is not None
    return _Rules(
        [places for _, places in puzzle.demands[:-1]], [layer.values(puzzle, c) for c in puzzle.cells]
    )
