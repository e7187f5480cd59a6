import math
import random
import re

import numpy as np

from puzzles.packing.turn_words import turn_words
from puzzles.packing.turns import Turn, rotations

SIDES = ["above", "the south", "the east"]
AMOUNTS = {"a quarter": 90, "half round": 180}


def words(pose, cells=((0, 0, 0),)):
    return turn_words(Turn((0,), (0, 0, 0), ((0,) * 6, pose)), cells)


def followed(text):
    matrix = np.eye(3)
    for part in text.split(", then "):
        amount, anti, side = re.fullmatch("(.*) (anti)?clockwise, seen from (.*)", part).groups()
        pose = np.zeros((1, 6))
        pose[0, 3 + SIDES.index(side)] = (AMOUNTS.get(amount) or int(amount.split()[0])) * (1 if anti else -1)
        matrix = rotations(pose)[0] @ matrix
    return matrix


def test_following_the_words_gives_the_pose():
    chance = random.Random(1)
    on_grid = [(180 / 2**0.5, 180 / 2**0.5, 0), (120 / 3**0.5,) * 3, (0, -90, 0), (0, 0, 180)]
    anyhow = [[chance.choice([-1, 1]) * chance.uniform(15, 100) for _ in range(3)] for _ in range(200)]
    for vector in [*on_grid, *anyhow]:
        text, _ = words((0, 0, 0, *vector))
        error = followed(text).T @ rotations(np.array([(0, 0, 0, *vector)]))[0]
        assert (np.trace(error) - 1) / 2 > math.cos(math.radians(0.01 if vector in on_grid else 12)), text


def test_a_cell_is_named_only_where_the_slide_depends_on_it():
    assert words((1, 0, 0, -90, 0, 0)) == ("a quarter clockwise, seen from above, as it slides up by 1", [])
    assert words((0, 0, 0, 90, 0, 0), [(0, 1, 0), (0, 2, 0)])[1] == [
        "the slides are those of its cell that starts at [0, 1, 0]"
    ]
