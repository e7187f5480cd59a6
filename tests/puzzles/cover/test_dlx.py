import pytest

from puzzles.cover import Cover, Item
from puzzles.cover.dlx import read_cover, write_cover
from puzzles.cover.rules import fault
from puzzles.errors import PuzzleError


def test_multiplicities_colours_and_comments():
    problem = read_cover("| title\n3|a 2:5|B b | x\n\na x:red\n  | aside\nB b x\n")
    assert problem.items == (Item("a", 3, 3), Item("B", 2, 5), Item("b"), Item.secondary("x"))
    assert problem.options == ((0, 3), (1, 2, 3))
    assert problem.colours == {(0, 3): "red"}
    assert read_cover(write_cover(problem)) == problem


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a b\na a b", 2, "'a' is in this option twice"),
        ("a\na z", 2, "'z' is not declared"),
        ("a a", 1, "declared twice"),
        ("a | x | y", 1, "second '|'"),
        ("0|a", 1, "upper bound"),
        ("3:2|a", 1, "upper bound"),
        ("2:a", 1, "not an item"),
        ("a | 2|x", 1, "cannot have a multiplicity"),
        ("a\na:r", 2, "cannot have a colour"),
        ("a | x\na x:", 2, "no colour"),
    ],
)
def test_an_error_gives_its_line_and_cause(text, line, cause):
    with pytest.raises(PuzzleError) as raised:
        read_cover(text)
    assert cause in raised.value.cause and raised.value.line == line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((0,), "q is covered 0 times"),
        ((0, 2), "not in one colour"),
        ((0, 3), "not in one colour"),
        ((0, 1, 2), "the most is 1|one colour"),
        ((0, 0), "twice"),
        ((0, 9), "no option 9"),
        ((0, -1), "no option -1"),
    ],
)
def test_the_rule_check_names_each_fault(options, cause):
    problem = read_cover("p q | x\np x:r\nq x:r\nq x:g\nq x\n")
    assert fault(problem, Cover((0, 1))) is None
    assert any(part in fault(problem, Cover(options)) for part in cause.split("|"))
