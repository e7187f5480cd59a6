import pytest

import solvers
from constraints import Model


@pytest.mark.parametrize("extension", ["cnf", "lp", "pbtxt"])
def test_no_lowering_drops_a_constraint_that_it_does_not_know(extension, tmp_path):
    model = Model()
    model.variable()
    model.constraints.append(object())
    with pytest.raises((AssertionError, AttributeError), match=r"unreachable|lower"):
        solvers.export(model, tmp_path / f"model.{extension}")
