import pytest

import solvers
from puzzles.garden import Raking, rules
from puzzles.garden.answers import from_text
from puzzles.garden.check import completes, fault, partial_fault
from solvers.core.inquiry import EngineFault
from tests.support import brute_gardens
from tests.support.gardens import brute_cases, garden_of


def test_of_all_the_strokes_over_the_sand_it_passes_just_the_rakings():
    refused = 0
    for garden, rakings in brute_cases(6, 80, 20):
        for path in brute_gardens.strokes(set(garden.sand), garden.gate):
            assert (fault(garden, Raking(path)) is None) == (path in rakings)
            refused += path not in rakings
    assert refused > 100


@pytest.mark.parametrize(
    ("rule", "reason"), [(rules.may_u_turn, "is not braced"), (rules.may_end_at, "must end beside")]
)
def test_it_catches_an_encoder_whose_rule_is_wrong(rule, reason, monkeypatch):
    monkeypatch.setattr(rule, "__code__", (lambda *arguments: True).__code__)
    with pytest.raises(EngineFault, match=reason):
        list(solvers.all(garden_of(".../.../G..", "wide-rake"), engine="sat"))


def test_each_start_of_a_raking_is_allowed_and_completed_by_it():
    for garden, rakings in brute_cases(6, 80, 20):
        for path in list(rakings)[:3]:
            for length in range(1, len(path) + 1):
                assert partial_fault(garden, Raking(path[:length])) is None
                assert completes(garden, Raking(path), Raking(path[:length]))
    assert not completes(
        garden_of("../G."), Raking(((1, 0), (0, 0), (0, 1), (1, 1))), Raking(((1, 0), (1, 1)))
    )


@pytest.mark.parametrize(
    ("picture", "rule", "steps", "reason"),
    [
        ("../G.", "plain", "NE", "1 cell of sand left unraked, the first at [1, 1]"),
        ("../G.", "plain", "NESW", "[1, 0] is raked twice"),
        ("#./G.", "plain", "N", "[0, 0] is not sand"),
        ("../G.", "plain", "W", "[1, -1] is not sand"),
        ("../../G.", "wide-rake", "NES", "the U-turn at [1, 0] and [1, 1] is not braced by wall or stone"),
        ("../G.", "no-u-turn", "NES", "the U-turn at [0, 0] and [0, 1] is not allowed"),
        (
            "O../.../G..",
            "plain",
            "NESEN",
            "the sand around the ripple stone at [0, 0] is not raked in one run",
        ),
    ],
)
def test_the_reason_names_the_place(picture, rule, steps, reason):
    garden = garden_of(picture, rule)
    assert fault(garden, from_text(garden, steps)) == reason


@pytest.mark.parametrize(
    ("path", "reason"),
    [((), "must start at the gate"), (((0, 0),), "must start at the gate"), (((1, 0), (0, 1)), "not beside")],
)
def test_a_stroke_runs_unbroken_from_the_gate(path, reason):
    assert reason in fault(garden_of("../G."), Raking(path))
