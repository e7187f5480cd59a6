import pytest

from puzzles.packing.obstacles import obstacle
from solvers import loads


def tray(target, *pieces):
    entries = "".join(f'[[piece]]\ncount = {count}\nshape = """\n{shape}\n"""\n' for shape, count in pieces)
    return loads(f'target = """\n{target}\n"""\n{entries}'.replace("/", "\n"))


@pytest.mark.parametrize(
    ("packing", "words"),
    [
        (tray("###", ("##", 2)), ["too much area", "4 cells", "3"]),
        (tray("###", ("##", 1)), ["too little area", "2 cells", "3", "?"]),
        (tray("###", ("##", [0, 2])), ["area", "3 cells"]),
        (tray("##/##", ("####", 1)), ["piece 1 fits nowhere"]),
        (tray("#.###", ("##", 2)), ["cover the cell [0, 0]"]),
        (tray(".###/####/####/###.", ("##", 7)), ["parity", "6", "8"]),
        (
            tray(
                "#####/#####/#####/#####", *[(s, 1) for s in ("####", "##/##", "###/#", "###/.#", "##/.##")]
            ),
            ["parity"],
        ),
    ],
)
def test_the_reason_names_the_cause(packing, words):
    reason = obstacle(packing).reason
    assert all(word in reason for word in words)


def test_optional_cells_and_ranges_can_mend_parity():
    assert obstacle(tray(".##?/####/####/?##.", ("##", 6))) is None
    assert obstacle(tray(".###/####/####/###.", ("##", [0, 7]), ("#", [0, 2]))) is None
