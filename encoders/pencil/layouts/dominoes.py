"""Answers and layouts that start from a tiling by dominoes."""

import math
from collections.abc import Collection, Iterator
from itertools import combinations, combinations_with_replacement, cycle

from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.tilings import domino_tiling
from encoders.pencil.rules.twins import congruent
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import Cell, beside, groups
from puzzles.pencil.symbols.symbol import WALL

# The most cells of a region whose halves are looked for.
_LARGEST_TO_HALVE = 16


def domino_regions(chooser: Chooser) -> Answer:
    return chooser.labelling(tile for tile in domino_tiling(chooser) if len(tile) == 2)


def pips_on_dominoes(chooser: Chooser, answer: Answer) -> Pencil:
    """From the smallest set that has enough dominoes. A cell that is left over is black."""
    tiles = regions_of(answer)
    numbers = math.ceil((math.sqrt(8 * len(tiles) + 1) - 1) / 2)
    dominoes = chooser.shuffled(combinations_with_replacement(range(numbers), 2))
    clues: dict[Cell, object] = dict.fromkeys(chooser.grid.cells, WALL)
    for tile, domino in zip(tiles, dominoes, strict=False):
        clues |= dict(zip(tile, cycle(chooser.shuffled(domino))))
    return chooser.with_clues(clues)


def swap_dominoes(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """A move: the domino on the cell changes places with any other."""
    tiles = regions_of(answer)
    own = next((tile for tile in tiles if cell in tile), None)
    if own is None:
        raise DeadEnd
    cells = [*own, *chooser.shuffled(chooser.rng.choice(tiles))]
    moved = {at: layout.clues[other] for at, other in zip(cells, reversed(cells), strict=True)}
    return layout.having(clues={**layout.clues, **moved}), answer


def random_poles(chooser: Chooser) -> Answer:
    """Nearly as many as fit, since magnets that stand alone can often be turned round."""
    poles = dict.fromkeys(chooser.grid.cells, 0)
    plates = chooser.shuffled(domino_tiling(chooser))
    for plate in plates[len(plates) // 8 :]:
        for order in chooser.shuffled([(1, 2), (2, 1)]):
            magnet = dict(zip(plate, order, strict=False))
            if all(poles.get(other) != magnet[cell] for cell in plate for other in beside(cell)):
                poles |= magnet
                break
    return Answer.of(chooser.blank, poles)


def plates_for_poles(chooser: Chooser, answer: Answer) -> Pencil:
    poles = answer.values
    return chooser.with_rooms(domino_tiling(chooser, lambda a, b: {poles[a], poles[b]} in ({0}, {1, 2})))


def _halves(region: Collection[Cell]) -> Iterator[list[Cell]]:
    """Each connected half of the region whose other half has the same shape."""
    if len(region) % 2 == 0:
        for half in map(list, combinations(sorted(region), len(region) // 2)):
            if len(groups(half)) == 1 and congruent(half, set(region).difference(half)):
                yield half


def merged_dominoes(chooser: Chooser) -> Answer:
    """Regions that can each be cut into two halves of one shape."""
    if len(chooser.grid.cells) % 2:
        raise DeadEnd
    region = {cell: frozenset(pair) for pair in domino_tiling(chooser) for cell in pair}
    for a, b in chooser.shuffled(chooser.grid.edges)[::3]:
        merged = region[a] | region[b]
        if len(merged) <= 10 and any(_halves(merged)):
            region |= dict.fromkeys(merged, merged)
    return chooser.labelling(region.values())


def grey_halves(chooser: Chooser, answer: Answer) -> Pencil:
    grey = [cell for region in regions_of(answer) for cell in _random_half(chooser, region)]
    return chooser.blank.having(grey=dict.fromkeys(grey, "g"))


def change_half(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """A move: another half of the cell's region is grey."""
    region = [at for at, label in answer.values.items() if label == answer.values[cell]]
    grey = set(layout["grey"]).difference(region).union(_random_half(chooser, region))
    return layout.having(grey=dict.fromkeys(sorted(grey), "g")), answer


def _random_half(chooser: Chooser, region: Collection[Cell]) -> list[Cell]:
    halves = list(_halves(region)) if len(region) <= _LARGEST_TO_HALVE else []
    if not halves:
        raise DeadEnd
    return chooser.rng.choice(halves)
