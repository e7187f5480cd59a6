"""Rules of arithmetic, for clues that are more than one number."""

import math
from collections.abc import Iterator
from itertools import combinations_with_replacement, takewhile
from random import Random

from constraints.grid import EAST, SOUTH
from encoders.pencil.aspects import aspect
from encoders.pencil.measures.numbers import require_one_of
from encoders.pencil.model import PencilModel
from puzzles.errors import PuzzleError
from puzzles.pencil.geometry import Cell, cell_name, look
from puzzles.pencil.rule import ClueRule, Filled, Place
from puzzles.pencil.symbols.sums import sums_token

_MOST_CHOICES = 1_000_000


def _results(filled: Filled, cage: Cell) -> dict[str, float]:
    *rest, top = sorted(filled.values[cell] for cell in filled.puzzle.rooms[filled.puzzle.regions[cage]])
    return {
        "+": top + sum(rest),
        "-": top - sum(rest),
        "*": top * math.prod(rest),
        "/": top / math.prod(rest),
    }


class CagesGiveTargets(ClueRule):
    sentence = (
        "The numbers in an outlined region, which may repeat, give its clue by the operation shown, or by "
        "any of the four if none is. To subtract or divide, start from the largest."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        results = _results(filled, clue.at)
        allowed = [results[clue.token[-1]]] if clue.token[-1] in results else results.values()
        return None if clue.number in allowed else f"the cage does not give {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        size = model.grid.height
        target = clue.number or 0
        signs = clue.token.lstrip("0123456789") or "+-*/"
        if math.comb(size + len(clue.cells) - 1, len(clue.cells)) > _MOST_CHOICES:
            raise PuzzleError(f"the cage of {clue} is past the limit of {_MOST_CHOICES:,} choices of digits")
        choices = [
            (first, *rest)
            for first, *rest in combinations_with_replacement(range(size, 0, -1), len(clue.cells))
            if ("+" in signs and first + sum(rest) == target)
            or ("-" in signs and first == target + sum(rest))
            or ("*" in signs and first * math.prod(rest) == target)
            or ("/" in signs and first == target * math.prod(rest))
        ]
        require_one_of(model, model.numbers(clue.cells), choices)

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterator[str]:
        results = _results(filled, at)
        size = len(filled.puzzle.rooms[filled.puzzle.regions[at]])
        # A pair seldom divides evenly, so division gets two chances.
        offered = "+*-//" if size == 2 else "+*"
        signs = [sign for sign in offered if results[sign] % 1 == 0]
        sign = rng.choice(signs)
        yield f"{int(results[sign])}{sign if size > 1 else ''}"


class RunsAddUp(ClueRule):
    sentence = (
        "In a black cell, the number above the diagonal is the sum of the run on its right, "
        "and the number below it is the sum of the run underneath."
    )

    def _sums(self, filled: Filled, cell: Cell) -> list[int]:
        return [sum(filled.values[each] for each in look(filled.values, cell, way)) for way in "se"]

    def check(self, filled: Filled, clue: Place) -> str | None:
        for total, found in zip(clue.token.split("\\"), self._sums(filled, clue.at), strict=False):
            if total.isdecimal() and int(total) != found:
                return f"the sum is {found}, not {total}, at {cell_name(clue.at)}"
        return None

    def encode(self, model: PencilModel, clue: Place) -> None:
        for total, way, word in zip(clue.token.split("\\"), (SOUTH, EAST), ("down", "across"), strict=False):
            if total.isdecimal():
                run = list(takewhile(lambda cell: cell in model.cells, model.grid.ray(clue.at, way)))
                with aspect(model, f"the {total} {word} from {cell_name(clue.at)}", run):
                    model.require(sum(model.numbers(run)) == int(total))

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> Iterator[str]:
        yield sums_token(*self._sums(filled, at))
