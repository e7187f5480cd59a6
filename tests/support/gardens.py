"""Gardens as the product reads them, from pictures and from seeds."""

import random
from functools import cache

from puzzles.garden.obstacles import obstacle
from puzzles.garden.samon import read_garden
from tests.support import brute_gardens


def garden_of(rows, rule="plain"):
    """`rows` is a list, or one string with `/` between the rows."""
    lines = rows.split("/") if isinstance(rows, str) else rows
    return read_garden("\n".join([f"rule: {rule}", *lines]))


@cache
def brute_cases(seed, number, most_sand=24):
    """Small gardens, each with the turns of each of its rakings by brute force."""
    cases = brute_gardens.random_cases(seed, number, most_sand)
    return [(garden_of(rows, rule), rakings) for rows, rule, rakings in cases]


def scattered(seed, height, width, stones, rule="plain", ripple_share=0.0):
    """A random garden that no cheap test rules out."""
    rng = random.Random(seed)
    while obstacle(
        garden := garden_of(brute_gardens.random_rows(rng, height, width, stones, ripple_share), rule)
    ):
        pass
    return garden


def listed(rakings):
    """The turns of each raking, by its path. None may come twice."""
    rakings = list(rakings)
    assert len(set(rakings)) == len(rakings)
    return {raking.path: raking.cost for raking in rakings}
