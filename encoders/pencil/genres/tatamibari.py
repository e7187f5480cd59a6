from collections.abc import Iterable, Mapping

from constraints import Literal
from encoders.pencil import PencilModel, Recipe, RectangleForEachClue, rectangle_round, windows
from encoders.pencil.layouts.moves import Split, swap_clues
from encoders.pencil.layouts.tilings import uncrossed_rectangles
from puzzles.pencil import UNKNOWN, Genre, InCells, Pencil, Regions, Symbol
from puzzles.pencil.figures import Figure, Stroke
from puzzles.pencil.geometry import Turn
from puzzles.pencil.pzpr import BorderGrids, ClueGrid, Link, Tokens, sparse
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule

_BARS = {"h": Stroke([(0, -0.28), (0, 0.28)]), "v": Stroke([(-0.28, 0), (0.28, 0)])}


class Proportion(Symbol):
    pattern = r"[shv?]"
    help = "s for a plus, h for a horizontal bar, v for a vertical bar, or ?"

    def readings(self, written: str) -> Iterable[str]:
        return ["s"] if written == "+" else super().readings(written)

    def blank(self, token: str) -> str:
        return UNKNOWN

    def turned(self, token: str, turn: Turn) -> str:
        return {"h": "v", "v": "h"}.get(token, token) if turn.transposes else token

    def word(self, token: str) -> str:
        return {"s": "+", "h": "-", "v": "|"}.get(token, token)

    def figures(self, token: str) -> Iterable[Figure]:
        return [bar for way, bar in _BARS.items() if token in (way, "s")] or super().figures(token)

    def note(self, token: str) -> str:
        return "A ? stands for a sign that is not told." if token == UNKNOWN else ""


class Proportioned(ClueRule):
    sentence = (
        "A region with a plus is a square. One with a horizontal bar is wider than it is high, "
        "and one with a vertical bar is higher than it is wide."
    )

    def applies_to(self, clue: Place) -> bool:
        return clue.token != UNKNOWN

    def check(self, filled: Filled, clue: Place) -> str | None:
        (row, column), label = clue.at, filled.values[clue.at]
        height = sum(filled.values[r, column] == label for r in range(filled.puzzle.rows))
        width = sum(filled.values[row, c] == label for c in range(filled.puzzle.columns))
        holds = {"s": height == width, "h": height < width, "v": height > width}[clue.token]
        return None if holds else f"the region of {clue} is {height} high and {width} wide"

    def encode(self, model: PencilModel, clue: Place) -> None:
        own = model.shared(rectangle_round, clue.at)
        high = _longer_than(model, own.rows)
        wide = _longer_than(model, own.columns)
        demands = {"s": [(high, wide, 0), (wide, high, 0)], "h": [(high, wide, 1)], "v": [(wide, high, 1)]}
        for shorter, longer, margin in demands[clue.token]:
            for length, is_longer in enumerate(shorter, margin):
                model.clause([~is_longer, *longer[length : length + 1]])


def _longer_than(model: PencilModel, lines: Mapping[int, Literal]) -> list[Literal]:
    """For each length from 0, whether a rectangle spans more of the lines than that."""
    return [
        model.any_of(model.all_of([lines[n], lines[n + length]]) for n in lines if n + length in lines)
        for length in range(len(lines))
    ]


class NoCrossing(Rule):
    sentence = "No four regions meet at a point."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return windows(puzzle, 2, 2)

    def check(self, filled: Filled, block: Place) -> str | None:
        regions = {filled.values[cell] for cell in block.cells}
        return f"four regions meet, in {block}" if len(regions) == 4 else None

    def encode(self, model: PencilModel, block: Place) -> None:
        a, b, c, d = block.cells
        model.clause([model.together[pair] for pair in ((a, b), (c, d), (a, c), (b, d))])


GENRE = Genre(
    "tatamibari",
    layers=[InCells(Proportion())],
    answer=Regions(),
    rules=[RectangleForEachClue(), Proportioned(), NoCrossing()],
    link=Link(
        "tatamibari",
        [Tokens(sparse({".": "?", "1": "v", "2": "h", "3": "s"}))],
        [ClueGrid({"-": "?", "a": "v", "b": "h", "c": "s"}), BorderGrids()],
    ),
    recipe=Recipe(answer=uncrossed_rectangles, moves=[swap_clues, Split(1)], thin=False),
    collection="Tatamibari",
)
