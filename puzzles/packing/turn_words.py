"""A turn in words that someone with the pieces can follow."""

import math
from collections.abc import Collection
from itertools import pairwise

import numpy as np

from puzzles.packing.lattice import Cell
from puzzles.packing.turns import Floats, Turn, in_space, rotations

HEADINGS = (("down", "up"), ("north", "south"), ("west", "east"))
_SEEN_FROM = ("above", "the south", "the east")
_SHARES = {90: "a quarter", 180: "half round"}
# A stage of a turn strays from the true path by at most this many cells.
_STRAY = 0.4
_LEAST_DEGREES, _LEAST_CELLS = 7.5, 0.2


def turn_words(turn: Turn, cells: Collection[Cell]) -> tuple[str, list[str]]:
    """What it comes to, as in "a quarter clockwise, seen from above"; and its stages, if it has several."""
    path = np.array(turn.path, float)
    tracks = np.array([turn.carried(cells, pose) for pose in turn.path])
    # Slides are those of the cube that travels least.
    centre = tracks[:, np.linalg.norm(np.diff(tracks, axis=0), axis=2).sum(axis=0).argmin()]
    matrices, kept = rotations(path), _corners(path, np.ptp(in_space(cells), axis=0).max() / 2 + 0.5)

    def leg(first: int, last: int) -> tuple[str, str]:
        return _spin(matrices[last] @ matrices[first].T), _slide(centre[last] - centre[first])

    def stage(spin: str, slide: str) -> str:
        return (
            f"turn it {spin}{f', as it slides {slide}' * bool(slide)}"
            if spin
            else slide and f"slide it {slide}"
        )

    stages = list(filter(None, (stage(*leg(*ends)) for ends in pairwise(kept))))
    spin, slide = leg(0, -1)
    if len(stages) > 1 and (turn.separates or not spin):
        return "by stages", stages
    return (spin or "slightly") + f", as it slides {slide}" * bool(slide), stages * (len(stages) > 1)


def starting_words(turn: Turn) -> str:
    """How a piece must be held at the start of a turn that is undone, against how it ends."""
    return _spin(rotations(np.array(turn.path[:1], float))[0])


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


def _spin(matrix: Floats) -> str:
    angle = math.degrees(math.acos(np.clip((np.trace(matrix) - 1) / 2, -1, 1)))
    axis = np.linalg.svd(matrix - np.eye(3))[2][-1]
    sines = matrix[[2, 0, 1], [1, 2, 0]] - matrix[[1, 2, 0], [2, 0, 1]]
    parts = []
    for degrees, side in zip(axis * math.copysign(angle, axis @ sines), _SEEN_FROM, strict=True):
        if abs(degrees) >= _LEAST_DEGREES:
            amount = _SHARES.get(rounded := 5 * round(abs(degrees) / 5), f"{rounded} degrees")
            parts.append(f"{amount} {'anti' * bool(degrees > 0)}clockwise, seen from {side}")
    return ", and ".join(parts)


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
