"""Directions, distances and turns in words that someone with the pieces can follow."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

import numpy as np

from puzzles.packing.stages import MOST_LEANING, Stage, matrix_of, round_spin
from puzzles.packing.turns import Floats

_HEADINGS = (("down", "up"), ("north", "south"), ("west", "east"))
_SEEN_FROM = ("above", "the south", "the east")
_SHARES: dict[float, str] = {1: "1 degree", 90: "a quarter turn", 180: "a half turn"}
_QUARTERS_AND_HALVES = [degrees * axis for degrees in (90, -90, 180) for axis in np.eye(3)]


def number_words(number: float | Fraction) -> str:
    """A decimal, except for thirds, sixths and twelfths, which have no short one."""
    twelfths = round(12 * number)
    if twelfths % 3 and abs(12 * number - twelfths) < 1e-6:
        return str(Fraction(twelfths, 12))
    return f"{float(number):.4f}".rstrip("0").rstrip(".")


def heading(shift: Sequence[float]) -> str:
    """Such as `east`, or `north-east` where a lattice slides that way."""
    pairs = zip(_HEADINGS[-len(shift) :], shift, strict=True)
    return "-".join(words[bool(along > 0)] for words, along in pairs if along)


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def distances(shift: Iterable[float]) -> list[str]:
    """A shift in space, axis by axis, as in `1 up` and `0.5 east`."""
    return [
        f"{number_words(abs(along))} {words[bool(along > 0)]}"
        for words, along in zip(_HEADINGS, shift, strict=True)
        if round(along, 4)
    ]


def away_from(parts: Sequence[str], place: str) -> str:
    """Some distances from a place, as in `1 above its place` or `1 below and 2 east of its place`."""
    words = listed([part.replace(" up", " above").replace(" down", " below") for part in parts])
    return f"{words} {place}" if words.endswith(("above", "below")) else f"{words} of {place}"


def spin_words(spin: Floats) -> str:
    """A rotation vector. An axis that leans is seen from a direction such as `2 up and 1 east`."""
    degrees = round(float(np.linalg.norm(spin)), 3)
    if not degrees:
        return ""
    amount = _SHARES.get(degrees, f"{degrees:g} degrees")
    sign = 1 if spin.sum() > -1e-9 else -1
    axis = _whole_direction(sign * spin)
    side = _SEEN_FROM[int(axis.argmax())] if np.count_nonzero(axis) == 1 else listed(distances(axis))
    return f"{amount} {'anticlockwise' if sign > 0 else 'clockwise'} as seen from {side}"


def _whole_direction(vector: Floats) -> Floats:
    """The smallest whole numbers that point as `vector` does, or else the largest that are allowed."""
    multiples = np.outer(np.arange(1, MOST_LEANING + 1), vector / np.abs(vector).max())
    is_whole = np.abs(multiples - np.round(multiples)).max(axis=1) < 1e-6
    return np.asarray(np.round(multiples[is_whole.argmax() if is_whole.any() else -1]))


def attitude_words(matrix: Floats) -> str:
    """The one or two quarter or half turns that come to a rotation of the grid. None is an empty string."""
    if np.allclose(matrix, np.eye(3), atol=0.01):
        return ""
    ways = (way for turns in (1, 2) for way in product(_QUARTERS_AND_HALVES, repeat=turns))
    spins = next(way for way in ways if np.allclose(_in_turn(way), matrix, atol=0.01))
    return ", then ".join(map(spin_words, spins))


def _in_turn(spins: Iterable[Floats]) -> Floats:
    matrix = np.eye(3)
    for spin in spins:
        matrix = matrix_of(spin) @ matrix
    return matrix


def stage_words(stage: Stage, pieces: str, offset: Floats) -> str:
    """A sentence with no full stop. `offset` leads from the middle of the marked cube to the axis."""
    if not _is_round(stage.spin):
        # The stage that ends on the grid is not rounded, and its end says more than odd angles would.
        rough = Stage(round_spin(stage.spin, 1, 5), np.round(stage.slide, 2))
        return f"{stage_words(rough, pieces, offset)}, until it lies square"
    spin = spin_words(stage.spin)
    slide = listed(distances(stage.slide))
    if not spin:
        return f"Slide {pieces} {slide}" if slide else f"Ease {pieces} on"
    if slide:
        return f"Turn {pieces} {spin}, while the marked cube slides {slide}"
    middle = "the middle of the marked cube"
    if parts := distances(offset):
        return f"Turn {pieces} {spin}, about the line {away_from(parts, middle)}"
    return f"Turn {pieces} {spin}, about {middle}"


def _is_round(spin: Floats) -> bool:
    if np.abs(spin).max() < 1e-3:
        return True
    leaning = int(np.abs(_whole_direction(spin)).max())
    return np.allclose(spin, round_spin(spin, 1e-3, leaning), rtol=0, atol=1e-6)


def play_words(play: float) -> str:
    if not play:
        return "The turns need no play."
    return f"The turns need a play of {play:g} cells, which bevelled edges and a loose fit can give."
