"""Shares and medians of a sample, with 95% confidence intervals."""

from __future__ import annotations

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


class Share(NamedTuple):
    """`hits` in the sample, which is the fraction `value`."""

    value: float
    low: float
    high: float
    hits: int


class Median(NamedTuple):
    """The lower median. Fewer than six values give no interval, and none gives no value."""

    value: int | None
    low: int | None
    high: int | None


def share(hits: int, samples: int) -> Share:
    """With Wilson's interval, which stays honest at 0% and 100%."""
    centre = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (samples - hits) / samples + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (samples + _Z**2) for sign in (-1, 1))
    return Share(hits / samples, low if hits else 0.0, high if hits < samples else 1.0, hits)


def median(sample: Iterable[int]) -> Median:
    """With the interval between two order statistics, which assumes nothing of the distribution."""
    values = sorted(sample)
    middle = values[(len(values) - 1) // 2] if values else None
    rank = _outer_rank(len(values))
    return Median(middle, values[rank - 1], values[-rank]) if rank else Median(middle, None, None)


def _outer_rank(size: int) -> int:
    """The greatest k for which fewer than k heads in `size` tosses is no likelier than a tail allows."""
    chance = 0.0
    for heads in range(size):
        ways = math.lgamma(size + 1) - math.lgamma(heads + 1) - math.lgamma(size - heads + 1)
        chance += math.exp(ways - size * math.log(2))
        if chance > _TAIL:
            return heads
    return 0
