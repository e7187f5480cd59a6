from collections import defaultdict

from constraints import Literal
from encoders.pencil import PencilModel, Recipe, edges_among, partition
from encoders.pencil.layouts.tilings import dots_at_centres, symmetric_regions
from puzzles import limits
from puzzles.errors import PuzzleError
from puzzles.pencil import Centres, Genre, Regions, regions_of
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.layers.centres import dots_of, touched
from puzzles.pencil.pzpr import BorderGrids, CellNotes, DotGrid, Dots, Link
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks

# A first, narrowed model lets so many galaxies contend for a cell, on average.
_GALAXIES_FOR_A_CELL = 2
_MOST_PAIRS = 500_000
_DOT = "the dot"


class Galaxies(Rule):
    sentence = "Each region has exactly one dot, and looks the same after a half turn about it."

    def check(self, filled: Filled, place: Place) -> str | None:
        dots = defaultdict(list)
        for y, x in dots_of(filled.puzzle):
            dots[filled.values.get((y // 2, x // 2))].append((y, x))
        for region in map(set, regions_of(filled.answer)):
            own = dots[filled.values[min(region)]]
            if len(own) != 1:
                return f"a region has {len(own)} centres, at {cell_name(min(region))}"
            ((y, x),) = own
            if {(y - r, x - c) for r, c in region} != region or not region.issuperset(touched((y, x))):
                return f"a region is not symmetric about its centre, at {cell_name((y // 2, x // 2))}"
        return None

    def demand(self, place: Place, step: StepMarks) -> str:
        if not place.name.startswith(_DOT):
            return ""
        if step.is_clash:
            return f"no symmetric region is left for {place}"
        return f"the region of {place} must look the same after a half turn"

    def encode(self, model: PencilModel, place: Place) -> None:
        grid, blocked = model.grid, model.puzzle.blocked
        cores = {dot: touched(dot) for dot in dots_of(model.puzzle)}
        for core in cores.values():
            if not all(cell in grid and cell not in blocked for cell in core):
                raise PuzzleError(f"the centre at {cell_name(core[0])} lies on the edge of the puzzle")
        free = set(grid.cells).difference(blocked, *cores.values())
        members = {dot: dict.fromkeys(core, model.true) for dot, core in cores.items()}
        # The galaxies grow by a layer each in turn. A narrowed model stops before they all overlap.
        rims = dict(cores)
        room = _GALAXIES_FOR_A_CELL * len(grid.cells) * 4 ** (model.narrowing - 1)
        layers = []
        while rims and (room > 0 or not model.narrowing):
            grown = {dot: _grow(model, free, dot, members[dot], rim) for dot, rim in rims.items()}
            layers += [(members[dot], set(rims[dot]), rim) for dot, rim in grown.items()]
            rims = {dot: rim for dot, rim in grown.items() if rim}
            room -= sum(map(len, rims.values()))
            limits.enforce(sum(map(len, members.values())), _MOST_PAIRS, "pairs of a dot and a cell")
        for dot, member in members.items():
            for cell in sorted(member.keys() - cores[dot]):
                model.clause([~member[cell], *(member[at] for at in grid.neighbours(cell) if at in member)])
            model.connected(member, edges_among(grid, member))
        overflow = None
        if rims:
            overflow = model.variable(answer=False)
            model.clause([~overflow, *(members[dot][cell] for dot, rim in rims.items() for cell in rim)])
            model.beyond.append(overflow)
            model.likely.append(~overflow)
        if rims or model.narrowing > 1:
            model.likely.append(_is_compact(model, layers))
        places = [Place(f"{_DOT} {_where(cores[dot])}", tuple(cores[dot])) for dot in members]
        partition(model, members.values(), overflow, places)


def _is_compact(
    model: PencilModel, layers: list[tuple[dict[Cell, Literal], set[Cell], list[Cell]]]
) -> Literal:
    """A literal under which each cell of a galaxy lies beside one that is nearer to the dot.

    Such galaxies are connected with no cuts, so where there are many answers it soon finds some.
    """
    is_compact = model.variable(answer=False)
    for member, inner, outer in layers:
        for cell in outer:
            nearer = [member[at] for at in model.grid.neighbours(cell) if at in inner]
            model.clause([~is_compact, ~member[cell], *nearer])
    return is_compact


def _where(core: list[Cell]) -> str:
    first, last = cell_name(min(core)), cell_name(max(core))
    return f"in {first}" if first == last else f"between {first} and {last}"


def _grow(
    model: PencilModel, free: set[Cell], dot: Cell, member: dict[Cell, Literal], rim: list[Cell]
) -> list[Cell]:
    """Add and return the cells beside the rim that a galaxy may hold. Each shares its image's literal."""
    added = []
    for cell in rim:
        for r, c in model.grid.neighbours(cell):
            image = dot[0] - r, dot[1] - c
            if (r, c) not in member and (r, c) in free and image in free:
                member[r, c] = member[image] = model.variable(answer=False)
                added += [(r, c), image]
    return added


GENRE = Genre(
    "galaxies",
    layers=[Centres()],
    answer=Regions(),
    rules=[Galaxies()],
    link=Link("tentaisho", [Dots()], [DotGrid(), BorderGrids(), CellNotes()]),
    recipe=Recipe(10, answer=symmetric_regions, fit=dots_at_centres, moves=[]),
    collection="Galaxies",
)
