from collections.abc import Iterable
from itertools import pairwise

from constraints import Literal
from encoders.pencil import ClueEquals, Measure, PencilModel, Recipe, turns_at
from encoders.pencil.layouts.lines import beams_along_tree, tree_with_a_loop
from encoders.pencil.layouts.moves import Redraw, add_clue
from puzzles import limits
from puzzles.graphs import components
from puzzles.pencil import UNKNOWN, WALL, Arrow, Genre, InCells, Lattice, LatticeLines, Sign
from puzzles.pencil.figures import INK, Disc, Figure, fitted
from puzzles.pencil.geometry import STEPS, Cell, cell_name, edge
from puzzles.pencil.pzpr import ARROW_CLUES, ARROWS, ClueGrid, LineGrids, Link, Tokens
from puzzles.pencil.rule import Filled, Place, Rule

# One step of a beam: from a point, to its neighbour.
Step = tuple[Cell, Cell]
_MOST_STATES = 4_000_000


class Firefly(Arrow):
    help = "a number or ?, and the side that has the dot, such as 2n or ?e"

    def figures(self, token: str) -> Iterable[Figure]:
        down, across = STEPS[token[-1]]
        dot = Disc(0.08, INK, centre=(0.36 * down, 0.36 * across))
        return [Disc(0.36), dot, fitted(token[:-1].strip(UNKNOWN), width=0.5)]

    def note(self, token: str) -> str:
        return ""


def _first_step(cell: Cell, token: str) -> Step:
    down, across = STEPS[token[-1]]
    return cell, (cell[0] + down, cell[1] + across)


def _beam(filled: Filled, first: Step) -> list[Cell]:
    """Its points, up to the next firefly. It is empty if the first step is not drawn."""
    if first[1] not in filled.links.get(first[0], ()):
        return []
    beam = list(first)
    while beam[-1] not in filled.puzzle.clues:
        beam += [point for point in filled.links[beam[-1]] if point != beam[-2]]
    return beam


def _steps(model: PencilModel) -> dict[Step, Literal]:
    """Whether a beam takes each step, in that direction."""
    return model.variables([step for a, b in model.lines for step in ((a, b), (b, a))], answer=False)


class Beams(Rule):
    sentence = (
        "A line starts at each dot and ends at a circle, but never at that circle's dot. Lines do not "
        "branch, touch or cross between circles, and there are no others. Together they join all the circles."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        clues, links = filled.puzzle.clues, filled.links
        for point, others in links.items():
            if point not in clues and len(others) != 2:
                return f"a line {'ends' if len(others) == 1 else 'branches'}, at {cell_name(point)}"
        left = set(filled.answer.edges)
        for cell, token in clues.items():
            if cell not in links:
                return f"no line reaches the circle at {cell_name(cell)}"
            if token == WALL:
                continue
            steps = {edge(a, b) for a, b in pairwise(_beam(filled, _first_step(cell, token)))}
            if not steps:
                return f"no line starts at the dot at {cell_name(cell)}"
            if not steps <= left:
                return f"a line joins two dots, at {cell_name(cell)}"
            left -= steps
        if left:
            return f"a line starts at no dot, at {cell_name(min(left)[0])}"
        parts = components(links, lambda point: links[point])
        return f"the lines are not all joined, at {cell_name(min(parts[1]))}" if len(parts) > 1 else None

    def encode(self, model: PencilModel, place: Place) -> None:
        steps = model.shared(_steps)
        clues = model.puzzle.clues
        for a, b in model.lines:
            model.exactly(1, [~model.line(a, b), steps[a, b], steps[b, a]])
        for point, is_visited in model.visits.items():
            others = model.grid.neighbours(point)
            if clues.get(point) == WALL:
                model.require(is_visited, *(~steps[point, other] for other in others))
                continue
            model.exactly(1, [~is_visited, *(steps[point, other] for other in others)])
            if point in clues:
                model.clause([steps.get(_first_step(point, clues[point]), False)])
            else:
                model.exactly(1, [~is_visited, *(steps[other, point] for other in others)])
            if not clues:
                model.clause([~is_visited])
        model.connected(model.visits, {ends: model.line(*ends) for ends in model.lines})


def _turns_left(model: PencilModel, turns: int) -> dict[Step, Literal]:
    """Each literal makes a beam take its step, and then turn just so many times before it ends."""
    steps = model.shared(_steps)
    same = model.variables(steps, answer=False)
    fewer = model.shared(_turns_left, turns - 1) if turns else {}
    for (a, b), here in same.items():
        model.implies(here, steps[a, b])
        if b in model.puzzle.clues:
            if turns:
                model.clause([~here])
            continue
        onward = {
            c: (same if a[0] == c[0] or a[1] == c[1] else fewer).get((b, c), False)
            for c in model.grid.neighbours(b)
            if c != a
        }
        model.clause([~here, *onward.values()])
        for c, there in onward.items():
            model.clause([~here, ~steps[b, c], there])
    return same


class Turns(Measure):
    words = "how many times the line from its dot turns"

    def value(self, filled: Filled, clue: Place) -> int | None:
        beam = _beam(filled, _first_step(clue.at, clue.token))
        return sum(turns_at(filled, point) for point in beam[1:-1]) if beam else None

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        if number >= len(model.grid.cells):
            model.require(False)
            return
        limits.enforce(2 * len(model.lines) * number, _MOST_STATES, "steps times turns in a firefly")
        # From the fewest up, since each rests on the one before.
        layers = [model.shared(_turns_left, turns) for turns in range(number + 1)]
        model.clause([layers[-1].get(_first_step(clue.at, clue.token), False)])


GENRE = Genre(
    "firefly",
    title="Hotaru Beam",
    layers=[InCells(Firefly(), Sign(WALL, "a circle with no dot", Disc(0.36), word="o")), Lattice()],
    answer=LatticeLines(),
    rules=[Beams(), ClueEquals(Turns(), only=Firefly)],
    link=Link("firefly", [Tokens(ARROWS)], [ClueGrid(ARROW_CLUES), LineGrids()]),
    recipe=Recipe(answer=tree_with_a_loop, fit=beams_along_tree, moves=[add_clue, add_clue, Redraw()]),
)
