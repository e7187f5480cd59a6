"""Layouts that suit a loop."""

from collections.abc import Sequence

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell
from puzzles.pencil.rule import Filled


def stretches(chooser: Chooser, answer: Answer, lengths: Sequence[int]) -> list[list[Cell]]:
    """The loop's cells in order, cut into pieces of about these lengths."""
    links = Filled(chooser.blank, answer).links
    if not links:
        raise DeadEnd
    left = set(links)
    onward = [chooser.rng.choice(sorted(left))]
    loop = []
    while onward:
        loop.append(onward[0])
        left.remove(onward[0])
        onward = [cell for cell in links[loop[-1]] if cell in left]
    pieces = []
    while loop:
        length = chooser.rng.choice(lengths)
        pieces.append(loop[:length])
        del loop[:length]
    return pieces
