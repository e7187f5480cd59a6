import pytest

from puzzles.packing import CUBE
from puzzles.render.pages.motion import touring_steps

pytestmark = pytest.mark.slow


def test_a_tour_visits_each_position_once_and_jumps_only_between_branches():
    still = (0, 0, 0)
    positions = [
        ([still, still], None),
        ([still, (0, 0, 1)], 0),
        ([still, (1, 0, 0)], 0),
        ([still, (0, 0, 2)], 1),
    ]
    steps = touring_steps(CUBE, [3, 5], positions, 9)
    assert [
        ([(*each["pieces"], each["path"][-1][:3]) for each in step.motions], step.jumps) for step in steps
    ] == [
        ([(5, (1, 0, 0))], False),
        ([(5, (1, 0, 0))], False),
        ([(5, (-2, 0, 1))], True),
    ]
    assert steps[-1].done["words"] == "Position 4 of 9."
