import pytest

import solvers
from constraints import Model


def queens(size, as_clauses):
    model = Model()
    queen = model.variables([(r, c) for r in range(size) for c in range(size)], "q")
    lines = {
        "row": lambda r, c: r,
        "column": lambda r, c: c,
        "up": lambda r, c: r + c,
        "down": lambda r, c: r - c,
    }
    for word, line_of in lines.items():
        for line in sorted({line_of(*cell) for cell in queen}):
            own = [queen[cell] for cell in queen if line_of(*cell) == line]
            name, is_full = f"{word} {line}", word in ("row", "column")
            if not as_clauses:
                model.between(int(is_full), 1, own, name)
                continue
            model.require((~a | ~b for index, a in enumerate(own) for b in own[:index]), name=name)
            if is_full:
                model.clause(own, name)
    model.require(queen[0, 1], name="the first queen")
    return model


def test_the_score_does_not_depend_on_how_a_reason_is_written():
    counted, spelt_out = (solvers.solve(queens(6, each), explain=True).explanation for each in (False, True))
    assert counted.rounds > 0
    assert counted.rating == spelt_out.rating


@pytest.mark.parametrize(("marks", "expected"), [({}, "x is 1"), ({"x": 1}, "y is 3")])
def test_a_hint_cites_a_name(marks, expected):
    model = Model()
    x, y = model.integer(0, 3, "x"), model.integer(0, 3, "y")
    model.require(2 * x == 2, name="double")
    model.require(x + y == 4, name="sum")
    (step,) = solvers.hint(model, marks).deductions
    assert step.text.startswith(f"Conclude that {expected}, because of ")
    assert [clue.name for clue in step.clues] == ["sum" if marks else "double"]
