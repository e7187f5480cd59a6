import pytest

from puzzles.errors import PuzzleError
from puzzles.garden import Garden
from puzzles.garden.samon import read_garden, write_garden


def test_every_mark_and_key_is_read():
    garden = read_garden("; a comment\nName: Two stones\nRule: Wide Rake\n.O.\n#.G\n")
    assert garden == Garden(2, 3, (1, 2), frozenset({(1, 0)}), frozenset({(0, 1)}), "wide-rake")
    assert garden.name == "Two stones"
    assert read_garden(write_garden(garden)) == garden


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("..\n..", 2, "no gate"),
        ("..\nGG", 2, "second gate"),
        ("name: x\nG.\n..", 2, "off the south row"),
        ("...\nG.", 2, "2 cells but the first has 3"),
        ("..x\nG..", 1, "'x' is not a garden mark"),
        ("rlue: plain\nG", 1, "did you mean 'rule'"),
        ("rule: wide-rak\nG", 1, "did you mean 'wide-rake'"),
        ("rule wide-rake\nG", 1, "colon is missing"),
        ("rule: plain\nrule: plain\nG", 2, "already set"),
    ],
)
def test_an_error_gives_its_line_and_cause(text, line, cause):
    with pytest.raises(PuzzleError, match=cause) as raised:
        read_garden(text)
    assert raised.value.line == line
