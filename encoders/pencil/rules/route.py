"""The route from a start to a goal through a maze of unshaded cells, which are connected and have no ring."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random

from constraints import Literal
from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.model import PencilModel
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.figures import THIN, Disc, Figure, Level, Stroke
from puzzles.pencil.geometry import Cell, beside, cell_name, middle
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule
from puzzles.pencil.symbols.symbol import Sign

_ROUTE = "#8fb8e8"
_TRIANGLE = Stroke([(-0.3, 0), (0.24, 0.31), (0.24, -0.31), (-0.3, 0)], width=THIN)

ROUTE_SIGNS = (
    Sign("S", "the start"),
    Sign("G", "the goal"),
    Sign("o", "a circle", Disc(0.29), word="○", droppable=True),
    Sign("t", "a triangle", _TRIANGLE, word="△", droppable=True),
)


class StartAndGoal(Rule):
    sentence = "The route is the one way from S to G through unshaded cells that never turns back."
    legend = "In the answer, the pale blue line is the route."

    def check(self, filled: Filled, place: Place) -> str | None:
        tokens = Counter(filled.puzzle.clues.values())
        return None if tokens["S"] == tokens["G"] == 1 else "a maze needs one S and one G"

    def figures(self, puzzle: Pencil, answer: Answer) -> Iterator[Figure]:
        if len(answer.values) == len(puzzle.cells) and (route := _way_to_goal(puzzle, answer)):
            yield Stroke([middle(cell) for cell in route], _ROUTE, 0.2, Level.GRID)

    def encode(self, model: PencilModel, place: Place) -> None:
        if sorted(token for token in model.puzzle.clues.values() if token in ("S", "G")) != ["G", "S"]:
            raise PuzzleError("a maze needs one S and one G")


class Waymarks(ClueRule):
    sentence = "The route passes through every circle, and through no triangle."

    def applies_to(self, clue: Place) -> bool:
        return clue.token in ("o", "t")

    def check(self, filled: Filled, clue: Place) -> str | None:
        is_passed = clue.at in filled.shared(_walked)
        if clue.token == "o":
            return None if is_passed else f"the route misses the circle at {cell_name(clue.at)}"
        return f"the route passes the triangle at {cell_name(clue.at)}" if is_passed else None

    def encode(self, model: PencilModel, clue: Place) -> None:
        is_passed = model.shared(_route)[clue.at]
        model.require(~model.cells[clue.at], is_passed if clue.token == "o" else ~is_passed)

    def candidates(self, filled: Filled, at: Cell, rng: Random) -> list[str]:
        """The generator adds none, since the layout already has every circle and triangle."""
        return []


ROUTE = (StartAndGoal(), Waymarks())


def _ways(answer: Answer, start: Cell) -> dict[Cell, list[Cell]]:
    """The way from `start` to each unshaded cell, the nearest first."""
    ways = {start: [start]}
    queue = [start]
    for cell in queue:
        for other in beside(cell):
            if answer.values.get(other) == 0 and other not in ways:
                ways[other] = [*ways[cell], other]
                queue.append(other)
    return ways


def _way_to_goal(puzzle: Pencil, answer: Answer) -> list[Cell]:
    """It is empty if there is none."""
    cell_of = {token: cell for cell, token in puzzle.clues.items()}
    if "S" not in cell_of or "G" not in cell_of:
        return []
    return _ways(answer, cell_of["S"]).get(cell_of["G"], [])


def _walked(filled: Filled) -> set[Cell]:
    return set(_way_to_goal(filled.puzzle, filled.answer))


def _route(model: PencilModel) -> dict[Cell, Literal]:
    """With no ring in the maze, it is enough that the ends have one neighbour on it, and the rest two."""
    passed = model.variables(model.grid.cells, answer=False)
    for cell, here in passed.items():
        near = [passed[other] for other in model.grid.neighbours(cell)]
        model.implies(here, ~model.cells[cell])
        if model.puzzle.clues.get(cell) in ("S", "G"):
            model.require(here)
            model.exactly(1, near)
            continue
        for others in combinations(near, len(near) - 1):
            model.clause([~here, *others])
        for three in combinations(near, 3):
            model.clause([~here, *(~each for each in three)])
    return passed


def signs_along_route(chooser: Chooser, answer: Answer) -> dict[Cell, str]:
    """For the generator: S and G far apart, and a circle or a triangle in each other unshaded cell."""
    cells = chooser.shuffled(cell for cell, shaded in answer.values.items() if not shaded)
    if len(cells) < 2:
        raise DeadEnd
    *_, start = _ways(answer, cells[0])
    *_, route = _ways(answer, start).values()
    return dict.fromkeys(cells, "t") | dict.fromkeys(route, "o") | {start: "S", route[-1]: "G"}
