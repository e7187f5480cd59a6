"""Rules on the blocks of shaded cells in a line."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from random import Random

from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell
from puzzles.pencil.layers.outside import Margin
from puzzles.pencil.rule import ClueRule, Filled, Place


def _blocks(filled: Filled, cells: Sequence[Cell]) -> str:
    runs = groupby(filled.values[cell] for cell in cells)
    return ",".join(str(len(list(run))) for is_shaded, run in runs if is_shaded) or "0"


class BlocksAsListed(ClueRule):
    key = "margins"
    sentence = (
        "The numbers beside a row or above a column are the lengths of its blocks of shaded cells, in order. "
        "At least one unshaded cell lies between two blocks."
    )

    def check(self, filled: Filled, clue: Place) -> str | None:
        blocks = _blocks(filled, clue.cells)
        return None if blocks == clue.token else f"{clue} has the blocks {blocks}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        """Each block has literals for "it has begun by this place", and needs no automaton."""
        shaded = [model.cells[cell] for cell in clue.cells]
        always = model.true
        blocks = [int(size) for size in clue.token.split(",") if size != "0"]
        slack = len(shaded) + 1 - sum(blocks) - len(blocks)
        if slack < 0:
            model.require(False)
            return
        # For each place, whether the block before has ended by then.
        ended = [always] * len(shaded)
        first = 0
        for size in blocks:
            choices = [model.variable(answer=False) for _ in range(slack)]
            begun = [~always] * first + choices + [always] * (len(shaded) - first - slack)
            for earlier, later in pairwise(choices):
                model.implies(earlier, later)
            for place in range(max(0, first - 1), first + slack):
                model.clause([~ended[place], begun[place], ~shaded[place]])
                if first:
                    model.implies(begun[place + 1], ended[place])
            ended = [~always] * size + begun
            for place in range(first, first + slack + size):
                model.clause([~begun[place], ended[place], shaded[place]])
            first += size + 1
        for place in range(max(0, first - 1), len(shaded)):
            model.clause([~ended[place], ~shaded[place]])

    def candidates(self, filled: Filled, at: Margin, rng: Random) -> Iterator[str]:
        yield _blocks(filled, filled.puzzle.genre.clue_layer(self.key).cells_of(filled.puzzle, at))
