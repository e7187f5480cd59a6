"""Islands: connected groups of cells in a state, each round one clue."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from constraints import Grid, Literal
from encoders.pencil.aspects import aspect
from encoders.pencil.measures.measure import Measure
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.homes import PlacesClues
from encoders.pencil.states import State
from puzzles.graphs import components
from puzzles.pencil.geometry import Cell, Edge, beside, cell_name
from puzzles.pencil.rule import Filled, Place, StepMarks
from puzzles.wording import listing

_MOST_FOR_LAYERS = 200_000


def edges_among(grid: Grid, cells: Collection[Cell]) -> list[Edge]:
    return [(a, b) for a in cells for b in grid.neighbours(a) if a < b and b in cells]


def connected_set(
    model: PencilModel, start: Cell, size: int, may_hold: Callable[[Cell], bool]
) -> dict[Cell, Literal]:
    """A connected set of `size` cells that holds `start`: a literal for each cell that may be in it."""
    grid = model.grid
    reach = size - 1 if size <= len(grid.cells) else 0
    distance = {start: 0}
    order = [start]
    for cell in order:
        if distance[cell] == reach:
            break
        for other in grid.neighbours(cell):
            if other not in distance and may_hold(other):
                distance[other] = distance[cell] + 1
                order.append(other)
    member = model.variables(sorted(order), answer=False)
    edges = edges_among(grid, member)
    model.clause([member[start]])
    model.exactly(size, member.values())
    if reach * len(member) <= _MOST_FOR_LAYERS:
        model.reachable(member, edges, start, reach)
    else:
        model.connected(member, edges)
    return member


class IslandSize(Measure):
    """It goes with `OneClueToAnIsland`, which is quicker if it comes after this."""

    words = "the size of its island of connected cells"

    def __init__(self, state: State) -> None:
        self.state = state

    def value(self, filled: Filled, clue: Place) -> int | None:
        return next((len(group) for group in self.state.groups(filled) if clue.at in group), None)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        shores = model.shared(_shores)
        island = connected_set(model, clue.at, number, lambda cell: shores[cell] <= {clue.at})
        require_closed(model, island, self.state)
        if clue.at in model.puzzle.numbers:
            model.shared(_sized)[clue.at] = island
        else:
            land = self.state.literals(model)
            for cell, here in island.items():
                model.implies(here, land[cell])
            is_dropped = model.variable(answer=False)
            model.clause([~is_dropped])
            model.shared(_droppable)[clue.at] = is_dropped, island

    def demand(self, clue: Place, step: StepMarks) -> str:
        land = [cell for cell, value in {**step.rests_on, **step.sets}.items() if value in self.state.values]
        size = len(components([clue.at, *land], beside)[0])
        grows = not step.sets.keys().isdisjoint(land)
        those = "that cell" if len(step.sets) == 1 else "those cells"
        if step.is_clash:
            return f"the island of {clue} cannot have its size"
        if size == clue.number:
            return f"there is only one way to complete {clue}" if grows else f"{clue} is complete"
        if not grows:
            return f"however {clue} is completed, its island borders on {those}"
        if step.sets.keys() <= set(land):
            return f"every way to complete {clue} takes in {those}"
        return f"all the ways to complete {clue} agree on that"


class OneClueToAnIsland(PlacesClues):
    def __init__(self, state: State) -> None:
        self.state = state
        self.sentence = (
            f"The {state.plural} form islands, connected side to side, with exactly one clue in each."
        )

    def check(self, filled: Filled, place: Place) -> str | None:
        for island in self.state.groups(filled):
            if (clues := sum(cell in filled.puzzle.clues for cell in island)) != 1:
                return f"an island has {clues} clues, at {cell_name(island[0])}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        sized, shores = model.shared(_sized), model.shared(_shores)
        lands = list(sized.values())
        if others := dict.fromkeys(cell for cell in model.puzzle.clues if cell not in sized):
            cells = [cell for cell, clues in shores.items() if len(clues) < 2 and clues <= others.keys()]
            lands.append(_islands(model, cells, others))
            require_closed(model, lands[-1], self.state)
        owners: dict[Cell, list[Literal]] = {cell: [] for cell in model.grid.cells}
        for land in lands:
            for cell, here in land.items():
                owners[cell].append(here)
        for cell, is_land in self.state.literals(model).items():
            if len(shores[cell]) > 1:
                clues = sorted(shores[cell])
                name = f"the clues at {listing(map(cell_name, clues))}"
                with aspect(model, name, clues, "A cell beside two clues would join their islands."):
                    model.exactly(1, [~is_land, *owners[cell]])
            else:
                model.exactly(1, [~is_land, *owners[cell]])
        if others and others.keys() == model.shared(_droppable).keys() and not sized:
            self._require_reach(model)

    def demand(self, place: Place, step: StepMarks) -> str:
        if len(place.cells) > 1:
            return f"{place} are in one island" if step.is_clash else f"it touches {place}"
        if place.cells:
            return f"no island can reach {place}"
        if not step.is_clash:
            return "otherwise an island would have no clue, or two"
        land = self.state.in_step(step)
        if len(land) == 1:
            return f"{cell_name(land[0])} cannot be in an island with exactly one clue"
        return "an island has no clue, or two"

    def _require_reach(self, model: PencilModel) -> None:
        """This says it again, for as long as no number is dropped, in the way that people use it."""
        islands = model.shared(_droppable).values()
        any_dropped = model.any_of(is_dropped for is_dropped, _ in islands)
        owners: dict[Cell, list[Literal]] = {cell: [] for cell in model.grid.cells}
        for _, island in islands:
            for cell, here in island.items():
                owners[cell].append(here)
        sentence = f"Each {self.state.noun} must be within an island's reach."
        for cell, is_land in self.state.literals(model).items():
            with aspect(model, cell_name(cell), [cell], sentence, aside="some island must stretch to {}"):
                model.clause([~is_land, any_dropped, *owners[cell]])
            model.at_most(1, owners[cell])

    def homes(self, filled: Filled) -> list[list[Cell]]:
        return self.state.groups(filled)


def _shores(model: PencilModel) -> dict[Cell, set[Cell]]:
    """For each cell, the clues in it and beside it."""
    shores: dict[Cell, set[Cell]] = {cell: set() for cell in model.grid.cells}
    for clue in model.puzzle.clues:
        for cell in [clue, *model.grid.neighbours(clue)]:
            shores[cell].add(clue)
    return shores


def _sized(model: PencilModel) -> dict[Cell, dict[Cell, Literal]]:
    """The islands that have been given a size which cannot be dropped, by their clues' cells."""
    return {}


def _droppable(model: PencilModel) -> dict[Cell, tuple[Literal, dict[Cell, Literal]]]:
    """In a traced model: the other islands that have a size, each with a literal for "that is dropped"."""
    return {}


def require_closed(model: PencilModel, members: Mapping[Cell, Literal], state: State) -> None:
    """Land beside a member is a member."""
    land = state.literals(model)
    for cell, here in members.items():
        for other in model.grid.neighbours(cell):
            joins = [members[other]] if other in members else []
            model.clause([~here, ~land[other], *joins])


def _islands(model: PencilModel, cells: Sequence[Cell], starts: Collection[Cell]) -> dict[Cell, Literal]:
    """Any number of islands of any size among `cells`, each with just one of `starts`.

    They share one literal for each cell. A code in binary tells them apart, and a hub joins their starts.
    """
    grid = model.grid
    land = model.variables(cells, answer=False)
    roots = {start: code for code, start in enumerate(starts) if start in land}
    places = range((len(starts) - 1).bit_length())
    bits = {cell: [model.variable(answer=False) for _ in places] for cell in cells}
    edges = [(a, b) for a, b in grid.edges if a in land and b in land]
    for a, b in edges:
        for one, other in zip(bits[a], bits[b], strict=True):
            model.clause([~land[a], ~land[b], ~one, other])
            model.clause([~land[a], ~land[b], one, ~other])
    has_root = model.any_of(land[start] for start in roots)
    for cell in cells:
        if cell in roots:
            for place, bit in enumerate(bits[cell]):
                model.clause([bit if roots[cell] >> place & 1 else ~bit])
        else:
            model.clause([~land[cell], *(land[other] for other in grid.neighbours(cell) if other in land)])
            model.implies(land[cell], has_root)
    hub: Any = "hub"
    model.connected({**land, hub: model.true}, [*edges, *((hub, start) for start in roots)])
    return land
