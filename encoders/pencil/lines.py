"""The genres whose answer is lines."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise, product

from constraints import Grid, Literal, Model, Paths
from constraints.grid import DIRECTIONS, EAST, NORTH, SOUTH, WEST
from encoders.pencil import PencilModel, Unknowns, clue
from puzzles.errors import PuzzleError
from puzzles.pencil.values import STEPS, Cell, Edge, Pencil


def _drawn(edges: Mapping[Edge, Literal]) -> dict[Edge, list[Literal]]:
    return {edge: [literal] for edge, literal in edges.items()}


def slitherlink(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    corners = Grid(grid.height + 1, grid.width + 1)
    optional = () if puzzle.setting("fill", 0) else corners.cells
    side = model.circuit(corners.cells, corners.edges, optional=optional).edges
    for (r, c), number in puzzle.numbers.items():
        ends = [(corner, other) for corner in ((r, c), (r + 1, c + 1)) for other in ((r, c + 1), (r + 1, c))]
        model.exactly(number, [side[min(pair), max(pair)] for pair in ends], clue(puzzle, (r, c)))
    return Unknowns(lines=_drawn(side))


def masyu(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    loop = model.circuit(grid.cells, grid.edges, optional=grid.cells)
    for cell, pearl in puzzle.clues.items():
        name, arms = clue(puzzle, cell), {}
        for way in DIRECTIONS:
            ahead = pairwise([cell, *grid.ray(cell, way)[:2]])
            steps = [loop.edges[min(pair), max(pair)] for pair in ahead]
            arms[way] = [*steps, ~model.true, ~model.true]
        model.clause([loop.visits[cell]], name)
        for one, other in ((arms[NORTH], arms[SOUTH]), (arms[WEST], arms[EAST])):
            if pearl == "w":
                model.require(
                    ~one[0] | other[0], one[0] | ~other[0], ~(one[0] & one[1] & other[1]), name=name
                )
            else:
                model.require(
                    one[0] | other[0], ~(one[0] & other[0]), ~one[0] | one[1], ~other[0] | other[1], name=name
                )
    return Unknowns(lines=_drawn(loop.edges))


def yajilin(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    free = [cell for cell in grid.cells if cell not in puzzle.clues]
    edges = [(a, b) for a, b in grid.edges if a not in puzzle.clues and b not in puzzle.clues]
    loop, shaded = model.circuit(free, edges, optional=free), model.variables(free)
    for cell in free:
        model.exactly(1, [shaded[cell], loop.visits[cell]])
    for a, b in edges:
        model.implies(shaded[a], ~shaded[b])
    for cell, token in puzzle.clues.items():
        if token[0].isdecimal():
            ray = [shaded[each] for each in grid.ray(cell, STEPS[token[-1]]) if each in shaded]
            model.exactly(int(token[:-1]), ray, clue(puzzle, cell))
    for row in grid.rows if puzzle.setting("outside", 0) else ():
        # Whether the corner below and to the left of a cell is inside the loop.
        inside = ~model.true
        for r, c in row:
            model.clause([~inside, ~shaded.get((r, c), ~model.true)])
            if (down := loop.edge((r, c), (r + 1, c))) is not None:
                inside = model.all_of([inside ^ down])
    return Unknowns(shaded, _drawn(loop.edges))


def country(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    loop, region = model.circuit(grid.cells, grid.edges, optional=grid.cells), puzzle.regions
    model.at_most(0, [loop.visits[cell] for cell in puzzle.outside])
    crossings = defaultdict(list)
    for (a, b), literal in loop.edges.items():
        if -1 not in (region[a], region[b]) and puzzle.has_wall(a, b):
            model.clause([loop.visits[a], loop.visits[b]])
            crossings[region[a]].append(literal)
            crossings[region[b]].append(literal)
    for number in range(len(puzzle.rooms)):
        if len(puzzle.rooms) == 1:
            model.at_most(2, crossings[number])
        else:
            model.exactly(2, crossings[number])
    for cell, number in puzzle.numbers.items():
        model.exactly(number, [loop.visits[each] for each in puzzle.rooms[region[cell]]], clue(puzzle, cell))
    return Unknowns(lines=_drawn(loop.edges))


def numberlink(model: PencilModel, grid: Grid, puzzle: Pencil) -> Unknowns:
    ends = defaultdict(list)
    for cell, token in puzzle.clues.items():
        ends[token].append(cell)
    if odd := [token for token, cells in ends.items() if len(cells) != 2]:
        raise PuzzleError(f"each number of a numberlink stands twice, but {odd[0]} does not")
    optional = () if puzzle.setting("fill", 0) else grid.cells
    paths = model.paths(grid.cells, grid.edges, [(a, b) for a, b in ends.values()], optional=optional)
    if not (optional and model.narrowing == 1):
        return Unknowns(lines=_drawn(paths.edges))
    slack = _pull_taut(model, grid, puzzle, paths)
    return Unknowns(lines=_drawn(paths.edges), likely=list(paths.visits.values()), beyond=slack)


def _pull_taut(model: Model, grid: Grid, puzzle: Pencil, paths: Paths[Cell]) -> list[Literal]:
    """No path runs beside itself, or has a corner that could fold southwards into an unused cell.

    Any other solution can be pulled into such a one. The last pull leaves some slack, which is returned:
    a short cut frees two cells side by side, and a fold frees the cell inside a corner that opens northwards.
    """
    used, slack = paths.visits, []
    for (a, b), joined in paths.edges.items():
        differences = [model.variable(answer=False) for _ in paths.labels[a]]
        for differs, one, other in zip(differences, paths.labels[a], paths.labels[b], strict=True):
            model.clause([~differs, one, other])
            model.clause([~differs, ~one, ~other])
        model.clause([joined, ~used[a], ~used[b], *differences])
        slack.append(model.all_of([~used[a], ~used[b]]))
    for (r, c), down, across in product(grid.cells, (1, -1), (1, -1)):
        if (inner := (r + down, c + across)) in grid and not {(r, c), inner} & puzzle.clues.keys():
            corner = model.all_of(paths.edges[(r, c), other] for other in ((r + down, c), (r, c + across)))
            for onward in ((inner[0] + down, inner[1]), (inner[0], inner[1] + across)):
                follows = [paths.edges[inner, onward]] if onward in grid else []
                model.clause([~corner, *follows, *[~used[inner]] * (down < 0)])
            slack += [model.all_of([corner, ~used[inner]])] if down < 0 else []
    return slack


def hashi(model: Model, grid: Grid, puzzle: Pencil) -> Unknowns:
    bridges: dict[Edge, list[Literal]] = {}
    at_island, over_water = defaultdict[Cell, list[Literal]](list), defaultdict(list)
    for line in grid.rows + grid.columns:
        for first, last in pairwise(place for place, cell in enumerate(line) if cell in puzzle.clues):
            single, double = bridges[line[first], line[last]] = [model.variable(), model.variable()]
            model.implies(double, single)
            for island in (line[first], line[last]):
                at_island[island] += [single, double]
            for cell in line[first + 1 : last]:
                over_water[cell].append(single)
    for crossing in over_water.values():
        if len(crossing) > 1:
            model.at_most(1, crossing)
    for cell, number in puzzle.numbers.items():
        model.exactly(number, at_island[cell], clue(puzzle, cell))
    model.connected(dict.fromkeys(puzzle.clues, True), {edge: times[0] for edge, times in bridges.items()})
    return Unknowns(lines=bridges)
