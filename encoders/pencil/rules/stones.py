"""Rules on white and black stones."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from encoders.pencil.houses import COLUMNS, ROWS, places_of
from encoders.pencil.model import PencilModel
from encoders.pencil.rules.printed import AsPrinted
from encoders.pencil.states import State
from puzzles.pencil import Pencil
from puzzles.pencil.rule import Filled, Place, Rule

WHITE_STONE = State("white stone", "white stones", (1,))
BLACK_STONE = State("black stone", "black stones", (2,))


STONES_STAY = AsPrinted().saying("The printed stones count like the others.")


class Balanced(Rule):
    def words(self, puzzle: Pencil) -> str:
        is_odd = puzzle.rows % 2 or puzzle.columns % 2
        leeway = ", or one more of either if its length is odd" if is_odd else ""
        return f"Each row and column has as many white stones as black ones{leeway}."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return places_of([ROWS, COLUMNS], puzzle)

    def check(self, filled: Filled, line: Place) -> str | None:
        white, black = (len(state.among(filled, line.cells)) for state in (WHITE_STONE, BLACK_STONE))
        return f"{line} has {white} white and {black} black stones" if abs(white - black) > 1 else None

    def encode(self, model: PencilModel, line: Place) -> None:
        black = BLACK_STONE.literals(model)
        length = len(line.cells)
        model.between(length // 2, (length + 1) // 2, [black[cell] for cell in line.cells])


class UnlikeLines(Rule):
    sentence = "No two rows are the same, and no two columns."

    def places(self, puzzle: Pencil) -> Iterator[Place]:
        for houses in (ROWS, COLUMNS):
            for one, other in combinations(houses.of(puzzle), 2):
                yield Place(f"{one} and {other}", one.cells + other.cells, at=(one.cells, other.cells))

    def check(self, filled: Filled, lines: Place) -> str | None:
        one, other = ([filled.values[cell] for cell in line] for line in lines.at)
        return f"{lines} are the same" if one == other else None

    def encode(self, model: PencilModel, lines: Place) -> None:
        black = BLACK_STONE.literals(model)
        model.clause([black[a] != black[b] for a, b in zip(*lines.at, strict=True)])
