"""No file is taken for something else, and nothing in one that could change the answer is passed over."""

import pytest

import solvers
from solvers import PuzzleError, Unsupported, load, loads
from tests.support.cli import run_cli
from tests.support.samples import COVER, GARDEN, queens

PENPA = "https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRtb/pADP4e"
LATIN_SQUARE = "a b c\nb c a\nc a b\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PENPA, r"Penpa\+"),
        (f"My puzzle\n{PENPA.replace('#', '?')}\n", r"Penpa\+"),
        ("https://example.org/puzzle", "no address is ever opened"),
        ('<?xml version="1.0"?>\n<!-- <puzzle> -->\n<svg/>', "XML of some other program"),
        ("R..R\nG.B.\n...B\nG...\n", "--genre numberlink"),
        ("8x8:BaBcWdWWcBaBgWdWaWbBbWbWd", "Tatham"),
        ("2 1\n1\n2\n1\n", "--genre nonogram"),
        ("1 2 -3 0\n1 -3 0\n2 1 0\n", "DIMACS.*--format wcnf"),
        ("1 2 3 0\n1 3 0\n2 1 0\n", "--format"),
        (LATIN_SQUARE, "--format"),
        ("R..R\nR..R\n", "--format"),
        ("+---+\n|1 .|\n|. 2|\n+---+\n", "--format"),
        ("a b\n|1 .|\n|. 2|\na b\n", "--format"),
        ("1 0 2 3 4 5 6 7 8\n1 2 0 3 4 5 6 7\n", r"has 8 tiles.*read as a \.slide.*--format"),
        ("..#\n...\n", r"no gate.*read as a \.samon.*--format"),
    ],
)
def test_without_evidence_the_message_says_what_it_might_be(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, "txt")


def test_a_link_on_the_command_line_is_named_too():
    with pytest.raises(PuzzleError, match=r"Penpa\+"):
        load(PENPA)


@pytest.mark.parametrize(
    "text",
    [
        "a\na\n",
        "a b\na b\na b\n",
        "a b\na\n",
        "2|a b\na b\nb a\n",
        "| Knuth's remark\n00 01 #0 | *\n00 #0\n| another\n01 *:a\n",
        "0 1 2 3 4 5 6 7 8\n0 1 2\n3 4 5 6 7 8\n",
        "a | size genre\na size:3\na genre:x\n",
        "(0,0) (0,1)\n(0,0)\n(0,1)\n",
        queens(8),
        " ".join(f"item{n}" for n in range(10_000)) + "\nitem9999\n",
    ],
    ids=lambda text: text[:20],
)
def test_dlx_needs_no_extension(text):
    assert loads(text) == loads(text, format="dlx")


def test_wcnf_with_hard_clauses_needs_no_header_or_extension():
    assert solvers.solve(loads("h 1 2 -3 0\n1 -3 0\n2 1 0\n")).cost == 0


def test_a_clause_that_lacks_its_header_is_no_board():
    with pytest.raises(PuzzleError, match="p cnf"):
        loads("c one clause\n1 2 0\n", "cnf")


def test_format_outweighs_the_look_and_the_extension(written):
    assert solvers.count(written("square.samon", LATIN_SQUARE), format="dlx").count == 2
    assert solvers.solve(written("soft.txt", "1 1 0\n2 -1 0\n"), format="WCNF").cost == 1
    with pytest.raises(PuzzleError, match="garden"):
        loads(COVER, "dlx", format="garden")


@pytest.mark.parametrize("verb", ["solve", "count", "unique", "all", "forced"])
def test_format_on_the_command_line(verb, written):
    ran = run_cli(verb, written("one.txt", "a b\nb a\n"), "--format", "dlx", "--json")
    assert (ran.code, ran.err) == (0, "")


def test_decode_takes_the_format_of_the_puzzle_and_that_of_the_export(written):
    files = written("square.txt", LATIN_SQUARE), written("answer.txt", "2")
    ran = run_cli("decode", *files, "--format", "dlx", "--from", "dimacs", "--json")
    assert ran.lines[0]["solution"] == {"options": [1]}
    assert ran.lines[0]["puzzle"].endswith("square.txt")


def test_a_format_that_cannot_apply_is_refused():
    with pytest.raises(PuzzleError, match="did you mean 'samon'"):
        loads(GARDEN, format="salmon")
    with pytest.raises(Unsupported, match="--genre"):
        loads(GARDEN, format="samon", genre="akari")
    with pytest.raises(PuzzleError, match="--format"):
        solvers.count(loads(GARDEN), format="samon")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Wide rake\n...\nG..\n", "write 'rule: wide-rake'"),
        ("Level 3\nno U-turn\n...\nG..\n", "write 'rule: no-u-turn'"),
        ("tiles,width\n1 0 2 3 4 5,3\n", "column 'width'"),
        ("tiles,Goal state\n1 0 2 3,blank-last\n", "column 'goal-state'"),
        ("tiles,to\n1 0 2 3,1 2 3 0\n", "column 'to' holds a board"),
        ("tiles,tiles\n1 0 2 3,1 2 3 0\n", "two columns"),
        ("1,,1\n,1,1\n1,1,\n", "empty cells"),
        ("1,0;0,0\n0,0;1,0\n", "decimal commas"),
        ("a b | x\n1 0 1\n0 1 1\n", "no secondary items"),
        ("a,b,c\n1,0,\n0,1,\n", "a name and no 0 or 1"),
        (",a,b\n0,1,0\n1,0,1\n", "first column has no name"),
    ],
)
def test_what_could_change_the_answer_is_not_passed_over(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        loads(text, "csv")


def test_columns_that_are_empty_throughout_change_nothing():
    assert loads(",am,pm,\n,1,0,\n,0,1,\n", "csv") == loads("am pm\n1 0\n0 1\n", "matrix")


@pytest.mark.parametrize(
    "given", ["option\u00a00: am pm\noption 1: eve", "Option 0\n- option 1 : eve", "option 0: pm am\n1"]
)
def test_no_line_of_a_cover_is_passed_over(given, written):
    assert solvers.check(loads("am pm eve\nam pm\neve\n"), written("given.txt", given)).valid


@pytest.mark.parametrize(
    ("puzzle", "given", "cause"),
    [
        ("a b\na\nb\na b\n", "option 1: a", "count from 0"),
        ("a b\na\nb\n", "option 0: a\noption one: b", "line 2"),
        ("1 2 0\n3 4 5\n", "2 right\nthen 1 right", "'then' is not a move"),
    ],
)
def test_an_unclear_line_of_an_answer_is_refused(puzzle, given, cause, written):
    with pytest.raises(PuzzleError, match=cause):
        solvers.check(loads(puzzle), written("given.txt", given))


def test_a_solver_s_answer_may_have_any_line_ending(written):
    answer = written("answer.txt", "s SATISFIABLE\rv 1 2 0\r")
    assert solvers.decode(loads("a b\na\nb\n"), answer).valid


def test_long_lines_are_refused_as_short_ones_are():
    for line in ("G." + " ;" * 200_000, "3" + "," * 100_000 + "a\n1 0"):
        for name in ("samon", "slide"):
            with pytest.raises(PuzzleError):
                loads(f"{line}\n!", format=name)
