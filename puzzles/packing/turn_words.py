"""A turn in words that someone with the pieces can follow."""

import math
from collections.abc import Collection
from itertools import pairwise, permutations

import numpy as np

from puzzles.packing.lattice import Cell
from puzzles.packing.turns import Floats, Turn, in_space, rotations

HEADINGS = (("down", "up"), ("north", "south"), ("west", "east"))
_SEEN_FROM = ("above", "the south", "the east")
_SHARES = {90: "a quarter", 180: "half round"}
# A stage of a turn strays from the true path by at most this many cells.
_STRAY = 0.4
_LEAST_DEGREES, _LEAST_CELLS = 7.5, 0.2
_NEAR_GIMBAL_LOCK = 0.9


def turn_words(turn: Turn, cells: Collection[Cell]) -> tuple[str, list[str]]:
    """What it comes to, as in "a quarter clockwise, seen from above"; and any stages and remarks."""
    path = np.array(turn.path, float)
    tracks = np.array([turn.carried(cells, pose) for pose in turn.path])
    steadiest = np.linalg.norm(np.diff(tracks, axis=0), axis=2).sum(axis=0).argmin()
    centre = tracks[:, steadiest]
    matrices, kept = rotations(path), _corners(path, np.ptp(in_space(cells), axis=0).max() / 2 + 0.5)

    needs_cube = False

    def leg(first: int, last: int, joiner: str) -> tuple[str, str]:
        nonlocal needs_cube
        matrix, shift = matrices[last] @ matrices[first].T, centre[last] - centre[first]
        # Only a slide along the axis is the same for every cube.
        needs_cube |= bool(np.linalg.norm(matrix @ shift - shift) > _LEAST_CELLS)
        return joiner.join(_spins(matrix)), _slide(shift)

    def stage(spin: str, slide: str) -> str:
        return (
            f"turn it {spin}{f', as it slides {slide}' * bool(slide)}"
            if spin
            else slide and f"slide it {slide}"
        )

    stages = list(filter(None, (stage(*leg(*ends, ", and ")) for ends in pairwise(kept))))
    spin, slide = leg(0, -1, ", then ")
    whole = (spin or "slightly") + f", as it slides {slide}" * bool(slide)
    if len(stages) < 2:
        stages = []
    elif turn.separates or not spin:
        whole = "by stages"
    cube = f"that {'ends' if path[0].any() else 'starts'} at {list([*cells][steadiest])}"
    return whole, stages + [f"the slides are those of its cell {cube}"] * needs_cube


def starting_words(turn: Turn) -> str:
    """How a piece must be held at the start of a turn that is undone, against how it ends."""
    return ", then ".join(_spins(rotations(np.array(turn.path[:1], float))[0]))


def _corners(path: Floats, radius: float) -> list[int]:
    """Those poses that the path cannot do without (Douglas and Peucker, 1973)."""
    points, kept = path * (1, 1, 1, *[math.radians(radius)] * 3), [0, len(path) - 1]
    waiting = [(0, len(path) - 1)]
    while waiting:
        first, last = waiting.pop()
        chord, offsets = points[last] - points[first], points[first : last + 1] - points[first]
        shares = np.clip(offsets @ chord / (chord @ chord + 1e-12), 0, 1)
        strays = np.linalg.norm(offsets - shares[:, None] * chord, axis=1)
        if strays.max() > _STRAY:
            kept.append(middle := first + int(strays.argmax()))
            waiting += [(first, middle), (middle, last)]
    return sorted(kept)


def _spins(matrix: Floats) -> list[str]:
    """The fewest and smallest turns about the grid's axes that, made in order, come to a rotation."""
    ways = []
    for first, second, third in permutations(range(3)):
        if abs(matrix[third, first]) < _NEAR_GIMBAL_LOCK:
            hand = 1 if (second - first) % 3 == 1 else -1
            radians = {
                first: hand * math.atan2(matrix[third, second], matrix[third, third]),
                second: hand * math.asin(-matrix[third, first]),
                third: hand * math.atan2(matrix[second, first], matrix[first, first]),
            }
            turns = ((axis, math.degrees(angle)) for axis, angle in radians.items())
            ways.append([(axis, degrees) for axis, degrees in turns if abs(degrees) >= _LEAST_DEGREES])
    words = []
    for axis, degrees in min(ways, key=lambda way: (len(way), sum(abs(degrees) for _, degrees in way))):
        amount = _SHARES.get(rounded := 5 * round(abs(degrees) / 5), f"{rounded} degrees")
        words.append(f"{amount} {'anti' * (degrees > 0)}clockwise, seen from {_SEEN_FROM[axis]}")
    return words


def _slide(shift: Floats) -> str:
    return " and ".join(
        f"{pair[bool(along > 0)]} by {round(4 * abs(along)) / 4:g}"
        for pair, along in zip(HEADINGS, shift, strict=True)
        if abs(along) >= _LEAST_CELLS
    )


def play_words(play: float, cell_size: float = 10, clearance: float = 0.2) -> str:
    if not play:
        return "The turns need no play."
    need = f"The turns need a play of {play:g} cells."
    if play * cell_size <= clearance:
        return f"{need} A print with {cell_size:g} mm cells has that in its usual clearance."
    return (
        f"{need} In a print with {cell_size:g} mm cells that is a clearance of {play * cell_size:.2g} mm, "
        "of which bevelled edges can take a part; `export --turns` works out both."
    )
