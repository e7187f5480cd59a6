"""For each family, its solutions as plain steps, and the ways in which people write them."""

from tests.crosscheck.notations.board import BoardNotation
from tests.crosscheck.notations.cover import CoverNotation
from tests.crosscheck.notations.garden import GardenNotation
from tests.crosscheck.notations.model import IntegerNotation, ModelNotation
from tests.crosscheck.notations.packing import PackingNotation, TangleNotation
from tests.crosscheck.notations.pencil import PencilNotation
from tests.crosscheck.notations.planning import LevelNotation, PlanningNotation, TrayNotation

NOTATIONS = {
    "garden": GardenNotation,
    "cover": CoverNotation,
    "packing": PackingNotation,
    "tangle": TangleNotation,
    "board": BoardNotation,
    "model": ModelNotation,
    "integers": IntegerNotation,
    "planning": PlanningNotation,
    "blocks": TrayNotation,
    "sokoban": LevelNotation,
    "pencil": PencilNotation,
}
