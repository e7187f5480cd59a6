"""The rules of the genres whose answer is regions."""

from collections.abc import Iterable, Sequence

from puzzles.pencil.rules import Faults, counted, one_piece, unless
from puzzles.pencil.values import DOTS, Answer, Cell, Pencil


def _regions(answer: Answer) -> Iterable[Sequence[Cell]]:
    regions: dict[int, list[Cell]] = {}
    for cell, label in answer.values.items():
        regions.setdefault(label, []).append(cell)
    return regions.values()


def shikaku(puzzle: Pencil, answer: Answer) -> Faults:
    """Cut the grid into rectangles. Each has one clue, which is its area."""
    for region in _regions(answer):
        height, width = (max(axis) - min(axis) + 1 for axis in zip(*region, strict=True))
        clues = [cell for cell in region if cell in puzzle.clues]
        yield from unless(height * width == len(region), "a region is no rectangle", region[0])
        yield from unless(len(clues) == 1, f"a region has {len(clues)} clues", region[0])
        yield from counted(puzzle, (clues or region)[0], len(region), "cells in its rectangle")


def galaxies(puzzle: Pencil, answer: Answer) -> Faults:
    """Cut the grid into regions. Each has one dot, and looks the same after a half turn about it."""
    for region in _regions(answer):
        yield from one_piece(region, "region's")
        dots = [cell for cell in region if cell in puzzle.clues]
        yield from unless(len(dots) == 1, f"a region has {len(dots)} centres", region[0])
        for row, column in dots:
            down, across = DOTS[puzzle.clues[row, column]]
            images = {(2 * row + down - r, 2 * column + across - c) for r, c in region}
            holds = images == set(region) and (row + down, column) in images
            yield from unless(holds, "a region is not symmetric about its centre", (row, column))
