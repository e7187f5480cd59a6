"""The rule on the blocks of shaded cells round a clue."""

import re
from collections import Counter
from functools import cache
from itertools import permutations, product
from random import Random

from encoders.pencil.model import PencilModel
from encoders.pencil.states import SHADED
from puzzles.pencil.geometry import Cell, around, groups
from puzzles.pencil.rule import ClueRule, Filled, Place
from puzzles.pencil.symbols.symbol import UNKNOWN

_CLOCKWISE = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))


class BlocksRoundClue(ClueRule):
    """As on puzz.link, a ? that stands alone may be 0."""

    sentence = (
        "A clue gives the lengths of the unbroken blocks of shaded cells among the eight round it, "
        "in any order. Two blocks have an unshaded cell, or the edge of the grid, between them."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        found = _lengths(filled, clue.at)
        listed = clue.token.split(",")
        told = Counter(length for length in listed if length != UNKNOWN)
        if len(found) == len(listed) and told <= Counter(found):
            return None
        return f"{clue} gives the blocks round it, but the answer has {','.join(found)}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        row, column = clue.at
        ring = [(row + down, column + across) for down, across in _CLOCKWISE]
        inside = tuple(cell in model.grid for cell in ring)
        # A dropped clue leaves nothing, so its own cell is part of what it says.
        cells = [clue.at, *(cell for cell in ring if cell in model.grid)]
        model.table(
            [model.cells[cell] for cell in cells], [(0, *each) for each in _shadings(clue.token, inside)]
        )

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> list[str]:
        return [] if filled.values[at] else [",".join(_lengths(filled, at))]


def _lengths(filled: Filled, cell: Cell) -> list[str]:
    return sorted(str(len(block)) for block in groups(SHADED.among(filled, around(cell)))) or ["0"]


@cache
def _shadings(token: str, inside: tuple[bool, ...]) -> list[tuple[int, ...]]:
    """The ways to shade those cells of a ring that are `inside` the grid."""
    blocks = ["1+" if length == UNKNOWN else "1" * int(length) for length in token.split(",")]
    forms = {"0+".join(order) + "0+" for order in permutations(blocks)}
    if token in ("8", UNKNOWN):
        forms.add("1{8}")
    if token == UNKNOWN:
        forms.add("0{8}")
    form = re.compile("|".join(forms))
    found = []
    for ring in map("".join, product(*("01" if is_inside else "0" for is_inside in inside))):
        if any(form.fullmatch(ring[start:] + ring[:start]) for start in range(8)):
            found.append(tuple(int(bit) for bit, is_inside in zip(ring, inside, strict=True) if is_inside))
    return found
