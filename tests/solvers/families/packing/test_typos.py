import random
import re

import pytest

import solvers
from puzzles.packing.burr import block_of, burr
from solvers.families.packing.typos import fits

BLUE = [block_of(stick, 6) for stick in solvers.load("blue-burr").pieces]


def blue_with(stick, block):
    return burr([*BLUE[: stick - 1], block, *BLUE[stick:]])


@pytest.mark.parametrize("engine", ["native", "sat"])
def test_a_mirrored_stick_is_named(engine):
    result = solvers.solve(blue_with(3, tuple(row[::-1] for row in BLUE[2])), engine=engine)
    assert result.status == "unsolvable"
    assert "fits if stick 3 is mirrored" in result.reason


def test_a_wrong_bit_gets_a_row_that_fits():
    blocks = [("1001", *BLUE[0][1:]), *BLUE[1:]]
    row, stick, bits = re.search(
        r"row (\d) of stick (\d) is (\d+)", solvers.solve(burr(blocks)).reason
    ).groups()
    rows = list(blocks[int(stick) - 1])
    rows[int(row) - 1] = bits
    blocks[int(stick) - 1] = tuple(rows)
    assert solvers.solve(burr(blocks)).status == "solved"


def test_wood_typed_as_zero_is_noticed():
    inverted = tuple(row.translate(str.maketrans("01", "10")) for row in BLUE[2])
    assert "stick 3 has 0 and 1 swapped" in solvers.solve(blue_with(3, inverted)).reason


def test_flip_is_blamed_only_when_it_is_the_cause():
    pieces = '[[piece]]\nshape = """\n##.\n.##\n"""'
    assert (
        "flip = false"
        in solvers.solve(solvers.loads(f'flip = false\ntarget = """\n.##\n##.\n"""\n{pieces}')).reason
    )
    assert "flip" not in solvers.solve(solvers.loads(f'flip = false\ntarget = "####"\n{pieces}')).reason


def test_the_quick_search_agrees_with_the_engine():
    rng = random.Random(0)
    dozen = [block_of(stick, 6) for stick in solvers.load("loves-dozen").pieces]
    verdicts = []
    for _ in range(40):
        blocks = [rng.choice([*dozen, *BLUE]) for _ in range(6)]
        blocks = [tuple(row[:: rng.choice([1, 1, 1, -1])] for row in block) for block in blocks]
        packing = burr(blocks, rng.choice([6, 8]))
        verdicts.append(fits(blocks))
        assert verdicts[-1] == (solvers.solve(packing).status == "solved")
    assert set(verdicts) == {True, False}
