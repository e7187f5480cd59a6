import pytest

from constraints import Model


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda model, x: model.clause([0]), "0 is not a literal"),
        (lambda model, x: model.clause([x + 1]), "2 is not a literal"),
        (lambda model, x: model.clause([not x]), "False is not a literal"),
        (lambda model, x: model.clause([None]), "None is not a literal"),
        (lambda model, x: model.linear([(x, 1)]), "comes before its literals"),
        (lambda model, x: model.minimize([(0.5, x)]), "whole number"),
        (lambda model, x: model.exactly([x], 1), "whole number"),
        (lambda model, x: model.exactly(1, {1: x}), r"\.values\(\)"),
        (lambda model, x: model.minimize({1: x}), r"\.values\(\)"),
        (lambda model, x: model.circuit("ab", [("a", "c")]), "'c' is not one of the nodes"),
        (lambda model, x: model.circuit("ab", [], optional="c"), "'c' is not one of the nodes"),
        (lambda model, x: model.path("ab", [], start="c"), "'c' is not one of the nodes"),
    ],
)
def test_a_slip_is_refused_where_it_is_made(slip, cause):
    model = Model()
    with pytest.raises(ValueError, match=cause):
        slip(model, model.variable())


def test_assignments_are_equal_if_their_answers_are():
    model = Model()
    answer, helper = model.variable(), model.variable(answer=False)
    model.minimize([(3, answer), ~helper])
    one, other = model.assignment([answer]), model.assignment([answer, helper])
    assert one == other != model.assignment([helper])
    assert (one[answer], one[~answer], one[-helper], one.cost, other.cost) == (True, False, True, 4, 3)
    with pytest.raises(TypeError):
        list(one)


def test_variables_take_their_names_from_their_keys():
    model = Model()
    assert model.variables(["a", (1, 2), "a"], "at") == {"a": 1, (1, 2): 2}
    assert model.names == {1: "at[a]", 2: "at[(1, 2)]"}
