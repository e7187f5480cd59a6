from collections.abc import Iterable

from constraints import Literal
from encoders.pencil import ClueEquals, Measure, PencilModel, Recipe, Unknowns, region_size, require_arms_sum
from puzzles.pencil import IDLE_CLUE, NUMBER, UNKNOWN, Genre, InCells, Pointer, Regions, Symbol, regions_of
from puzzles.pencil.figures import Disc, Figure, fitted
from puzzles.pencil.geometry import STEPS, Cell, beside, cell_name, edge
from puzzles.pencil.pzpr import BorderGrids, ClueGrid, Link, Tokens, number_words, sparse
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule

_BEND = "o"


class Circle(Symbol):
    pattern = f"o({NUMBER})?"
    help = "o for a circle, with any number after it"

    def templates(self) -> list[str]:
        return [_BEND + UNKNOWN]

    def figures(self, token: str) -> Iterable[Figure]:
        return [Disc(0.39), fitted(token[1:], width=0.62)]


def _ways_within(filled: Filled, cell: Cell) -> str:
    """The directions in which the cell has a neighbour in its own region."""
    others = zip("nswe", beside(cell), strict=True)
    return "".join(way for way, other in others if filled.values.get(other) == filled.values[cell])


_BENT = ("nw", "ne", "sw", "se")


def _roles(model: PencilModel) -> dict[Cell, dict[str, Literal]]:
    """For each cell: whether it is a bend, and for each way, whether its bend lies that way."""
    roles = {}
    for cell in model.grid.cells:
        ways = [way for way, other in zip("nswe", beside(cell), strict=True) if other in model.puzzle]
        roles[cell] = dict.fromkeys(STEPS, ~model.true) | model.variables([_BEND, *ways], answer=False)
    return roles


def _arriving(model: PencilModel, cell: Cell) -> dict[str, Literal]:
    """For each way, whether an arm comes into the cell, heading that way."""
    roles = model.shared(_roles)
    behind = zip("snew", beside(cell), strict=True)
    return {way: roles[other][way] if other in roles else ~model.true for way, other in behind}


class LShapes(Rule):
    sentence = "Each region is an L, one cell wide: two straight arms that meet at a bend."

    def check(self, filled: Filled, place: Place) -> str | None:
        for region in regions_of(filled.answer):
            ways = [_ways_within(filled, cell) for cell in region]
            if sum(each in _BENT for each in ways) != 1 or max(map(len, ways)) > 2:
                return f"a region is no L, at {cell_name(region[0])}"
        return None

    def encode(self, model: PencilModel, place: Place) -> None:
        roles = model.shared(_roles)
        for cell, role in roles.items():
            model.exactly(1, role.values())
            arriving = _arriving(model, cell)
            for way, comes in arriving.items():
                model.clause([~comes, role[way], role[_BEND]])
            for one, other in ("ns", "we"):
                model.clause([~role[_BEND], arriving[one], arriving[other]])
                model.clause([~arriving[one], ~arriving[other]])
        together = {}
        for a, b in model.grid.edges:
            on, back = ("e", "w") if a[0] == b[0] else ("s", "n")
            together[a, b] = model.any_of([roles[a][on], roles[b][back]])
        model.adopt(Unknowns(together=together))


class BendsAndEnds(ClueRule):
    sentence = (
        "A circle is at the bend of its L. An arrow is at an end, and points to the bend. An L need not have "
        "either."
    )

    def applies_to(self, clue: Place) -> bool:
        return clue.token != UNKNOWN

    def check(self, filled: Filled, clue: Place) -> str | None:
        ways = _ways_within(filled, clue.at)
        if clue.token in STEPS:
            return None if ways == clue.token else f"{clue} must be at an end, and point to the bend"
        return None if ways in _BENT else f"{clue} is at no bend"

    def encode(self, model: PencilModel, clue: Place) -> None:
        model.clause([model.shared(_roles)[clue.at][clue.token[0]]])
        if clue.token in STEPS:
            model.clause([~_arriving(model, clue.at)[clue.token]])


class Area(Measure):
    words = "how many cells its L has"

    def value(self, filled: Filled, clue: Place) -> int:
        return region_size(filled, clue.at)

    def require(self, model: PencilModel, clue: Place, number: int) -> None:
        require_arms_sum(model, clue.at, number - 1, lambda a, b: model.together[edge(a, b)])


_WORDS = {".": _BEND, "@": UNKNOWN, "%": UNKNOWN} | dict(zip("ghij", "nswe", strict=True))
_WORDS |= number_words({number: f"o{number}" for number in range(1, 256)})
_CLUES = ClueGrid(dict(zip("1234-", "nswe?", strict=True)))

GENRE = Genre(
    "sashigane",
    layers=[InCells(Circle(), Pointer(), IDLE_CLUE)],
    answer=Regions(),
    rules=[LShapes(), BendsAndEnds(), ClueEquals(Area(), only=Circle)],
    link=Link("sashigane", [Tokens(sparse(_WORDS, "k"))], [_CLUES, BorderGrids()]),
    recipe=Recipe(share=0.6),
)
