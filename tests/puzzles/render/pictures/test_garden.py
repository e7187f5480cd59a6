import re

from puzzles.garden import Garden, Raking
from puzzles.render.pictures.garden import CELL, garden_picture, stroke_path
from tests.support.svg import is_sealed

SPIRAL = Raking(((2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (1, 1)))


def test_each_turn_is_a_quarter_circle_about_the_inner_corner():
    x = y = 0
    centres = []
    for command, numbers in re.findall(r"([Mla])([^Mla]+)", stroke_path(SPIRAL)):
        *arc, across, down = map(int, numbers.split())
        if command == "a":
            assert arc[:2] == [abs(across), abs(down)] == [CELL / 2] * 2
            side = 1 if arc[-1] else -1
            centres.append(((y + (down + side * across) / 2) / CELL, (x + (across - side * down) / 2) / CELL))
        x, y = x + across, y + down
    assert centres == [(3, 1), (2, 2), (1, 2), (1, 1), (1, 1)]
    assert (y / CELL, x / CELL) == (1.5, 2)


def test_the_seal_is_there_only_when_asked_for():
    garden = Garden.empty(3, 3)
    assert is_sealed(garden_picture(garden, SPIRAL, sealed=True).svg())
    assert not is_sealed(garden_picture(garden, SPIRAL).svg())
