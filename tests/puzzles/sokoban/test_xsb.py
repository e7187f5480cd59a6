import pytest

import solvers
from puzzles.sokoban import Sokoban
from puzzles.sokoban.xsb import entries, write_level

LEVEL = " ####\n##  #\n#@$.#\n#####\n"
PLAIN = Sokoban(tuple(LEVEL.splitlines()))


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        "".join(f"    {row}  \r\n" for row in LEVEL.splitlines()),
        LEVEL.replace(" ", "-"),
        "-4#|2#2-#|#@$.#|5#",
        f"# My level\n{LEVEL.replace('$.#', '$.# ; one push')}",
    ],
)
@pytest.mark.parametrize("how", [{"extension": "sok"}, {"genre": "sokoban"}, {}])
def test_a_level_as_people_save_it(text, how):
    assert solvers.loads(text, **how) == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        f"; A set\n\n; One\n\n{LEVEL}\n; Two\n\n{LEVEL}Author: Ann\n",
        f"A set\n\n{LEVEL}Title: One\n\n{LEVEL}Title: Two\nAuthor: Ann\n",
        f"Title: One\n{LEVEL}\nTitle: Two\nAuthor: Ann\n{LEVEL}",
        f"; A set\n\n{LEVEL}; One\n\n{LEVEL}; Two\n; Author: Ann\n",
        f"One\n\n{LEVEL}\nSolution\nrrrrR\n\nTwo\n\n{LEVEL}\nAuthor: Ann\n",
        f"#########\n# A set #\n#########\n\nOne\n{LEVEL}\n#########\n\nTwo\n{LEVEL}Author: Ann\n",
    ],
)
def test_titles_and_remarks_stay_with_their_levels(text):
    one, two = (entry.read() for entry in entries(text))
    assert (one.name, two.name) == ("One", "Two")
    assert "Author: Ann" in two.remarks and "Author: Ann" not in one.remarks
    again = solvers.loads(write_level(two))
    assert (again, again.name, again.remarks) == (two, two.name, two.remarks)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("##  #", "##  ", 8, "not closed"),
        ("#@$.#", " @$.#", 9, "not closed"),
        ("#####", "## ##", 9, "not closed"),
        ("##  #", "## $#", 7, "2 boxes and 1 goal"),
        ("##  #", "## @#", 9, "second keeper"),
        ("@", " ", 7, "no keeper"),
        ("##  #", "## x#", 8, "'x' has no meaning"),
        (" ####", "\t####", 7, "tab"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    text = f"{LEVEL}\n; 2\n{LEVEL.replace(old, new)}"
    with pytest.raises(solvers.PuzzleError) as error:
        solvers.loads(text, "xsb")
    assert error.value.line == line and cause in error.value.cause
    assert solvers.loads(text, "xsb", problem=1) == PLAIN


def test_a_level_of_one_row_with_a_typo_does_not_pass_for_text():
    with pytest.raises(solvers.PuzzleError, match="line 2: 'x' has no meaning"):
        solvers.loads(f"#####\n#@$.# x\n#####\n\n{LEVEL}", "xsb")


def test_a_bad_level_costs_only_itself(tmp_path):
    (file := tmp_path / "set.xsb").write_text("\n".join([LEVEL, LEVEL.replace("$", " "), LEVEL]))
    one, bad, three = solvers.each(solvers.solve, [file])
    assert (one.cost, bad.status, three.cost) == (1, "error", 1) and "line 6" in bad.reason


def test_runs_cannot_fill_the_memory():
    with pytest.raises(solvers.PuzzleError, match="past the limit"):
        solvers.loads("#999(999(999#))#", "xsb")


def test_a_last_level_with_no_title_shifts_no_other():
    text = f"{LEVEL}Title: One\n\n{LEVEL}Title: Two\n\n{LEVEL}"
    assert [entry.name for entry in entries(text)] == ["One", "Two", "3"]


def test_notes_after_a_blank_line_stay_with_the_level_above():
    one, two = entries(f"One\n\n{LEVEL}\nAuthor: Ann\n\nSolution\nR\n\nTwo\n\n{LEVEL}")
    assert (one.remarks, two.name, two.remarks) == (("Author: Ann", "Solution", "R"), "Two", ())


def test_a_drawing_in_a_comment_is_no_level():
    text = f"{LEVEL}Comment: short\n\n{LEVEL}Comment:\nNote the corner:\n###\n#$#\nComment-End:\n\n{LEVEL}"
    assert [entry.read().rows for entry in entries(text)] == [PLAIN.rows] * 3
