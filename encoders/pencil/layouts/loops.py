"""Random loops, and layouts that suit a loop."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product

from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.model import lines_layer
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.geometry import Cell, beside, border, groups
from puzzles.pencil.rule import Filled
from puzzles.pencil.values import OUTSIDE

_RING = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
_SWEEPS_FOR_EACH_LINE = 5


@dataclass
class RandomLoop:
    """It visits about the share `cover` of the points, and turns at about the share `turning` of those.

    It is the outline of some of the squares between the points, which are added and taken away one at a time.
    """

    cover: float = 0.8
    turning: float = 0.6

    def __call__(self, chooser: Chooser) -> Answer:
        rng = chooser.rng
        points = lines_layer(chooser.blank).points(chooser.blank)
        rows, columns = max(points)
        squares = list(product(range(rows), range(columns)))
        inside = {rng.choice(squares)}
        length = turns = 4

        def misfit(length: int, turns: int) -> float:
            return abs(length - self.cover * len(points)) + abs(turns - self.turning * length) / 2

        for row, column in rng.choices(squares, k=_SWEEPS_FOR_EACH_LINE * (rows + columns) * len(squares)):
            ring = [(row + down, column + across) in inside for down, across in _RING]
            sides = sum(ring[::2])
            if sides in (0, 4) or sum(ring[n] != ring[n - 1] for n in range(8)) != 2:
                continue  # The loop would split, or touch itself.
            # The loop turns at a point that has an odd number of squares inside.
            odd = sum((ring[n - 2] + ring[n - 1] + ring[n]) % 2 for n in range(0, 8, 2))
            sign = -1 if (row, column) in inside else 1
            trial = length + sign * (4 - 2 * sides), turns + sign * (4 - 2 * odd)
            if misfit(*trial) <= misfit(length, turns) + rng.expovariate(1):
                inside ^= {(row, column)}
                length, turns = trial
        outline = [
            border(square, other) for square in inside for other in beside(square) if other not in inside
        ]
        return Answer.of(chooser.blank, dict.fromkeys(chooser.grid.cells, 0), outline)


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


def paired_stretches(chooser: Chooser, answer: Answer) -> Pencil:
    """Two stretches of the loop that lie side by side make a region. One left over joins the one before."""
    pieces = stretches(chooser, answer, [1, 1, 2, 2, 3])
    room: dict[int, int] = {}
    for one, other in chooser.shuffled(combinations(range(len(pieces)), 2)):
        is_free = one not in room and other not in room and 1 < other - one < len(pieces) - 1
        if is_free and not chooser.beside(pieces[one]).isdisjoint(pieces[other]):
            room[one] = room[other] = one
    if not room:
        raise DeadEnd
    regions = dict.fromkeys(chooser.grid.cells, OUTSIDE)
    label = room[max(room)]
    for index, piece in enumerate(pieces):
        label = room.get(index, label)
        regions |= dict.fromkeys(piece, label)
    return chooser.blank.having(regions=regions)


@dataclass
class SignedStretches:
    """An even number of stretches of the loop. By turns, they pass one of two `signs` and miss the other."""

    signs: str

    def __call__(self, chooser: Chooser, answer: Answer) -> Pencil:
        rooms = stretches(chooser, answer, [3, 4, 5, 6, 7, 8])
        if len(rooms) % 2 and len(rooms) > 1:
            rooms[0] += rooms.pop()
        clues: dict[Cell, str] = {}
        for index, room in enumerate(rooms):
            signed = chooser.rng.sample(room, math.ceil(len(room) / 3))
            clues |= dict.fromkeys(signed, self.signs[index % 2])
        for patch in groups(set(chooser.grid.cells).difference(*rooms)):
            index = chooser.rng.choice(
                [n for n, room in enumerate(rooms) if chooser.beside(patch) & set(room)]
            )
            rooms[index] += patch
            clues |= dict.fromkeys(
                chooser.rng.sample(patch, math.ceil(len(patch) / 2)), self.signs[1 - index % 2]
            )
        return chooser.with_rooms(rooms).having(clues=clues)
