import random
from collections import Counter

import pytest

from puzzles.garden.obstacles import obstacle, possible_ends
from tests.support import brute_gardens
from tests.support.gardens import brute_cases, garden_of


@pytest.mark.parametrize(
    ("picture", "kind", "words"),
    [
        ("..#./G.#.", "cut-off", "the sand at [0, 3] is cut off"),
        (".../.../.G.", "parity", "4 of the gate's colour and 5 of the other"),
        (".#./.../G.#", "dead-ends", "at [0, 0] and [0, 2]"),
        ("..#../...../##.##/##G##", "dead-ends", "two dead ends"),
        ("...../.#O#./...../G....", "ripple", "ripple stone at [1, 2]"),
        ("...##/...../...#./G..##", "parity", "parity"),
    ],
)
def test_the_reason_names_the_cause(picture, kind, words):
    found = obstacle(garden_of(picture))
    assert found.kind == kind
    assert words in found.reason


def test_no_garden_with_a_raking_has_an_obstacle():
    rng, causes = random.Random(1), Counter()
    for _ in range(1500):
        rows = brute_gardens.random_rows(rng, 4, 5, rng.randint(3, 8), ripple_share=0.1)
        if found := obstacle(garden_of(rows)):
            causes[found.kind, "into" in found.reason or "only through" in found.reason] += 1
            assert not brute_gardens.rakings(rows), rows
    assert len(causes) == 6


def test_each_raking_ends_at_a_possible_end():
    for garden, rakings in brute_cases(6, 80, 20):
        assert {path[-1] for path in rakings} <= set(possible_ends(garden))
