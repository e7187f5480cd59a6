from encoders.pencil import AROUND, ClueEquals, Count, PencilModel, Recipe, State
from encoders.pencil.chooser import Chooser
from puzzles.pencil import BLACK_CELL, COUNT, Answer, Genre, InCells, Key, Number, Placing
from puzzles.pencil.figures import PENCIL, Disc, Stroke
from puzzles.pencil.pzpr import SHADING, ClueGrid, EntryGrid, Link, Tokens
from puzzles.pencil.rule import Filled, Place, Rule

MINE = State("mine", "mines")
_SPIKES = [Stroke([(-y, -x), (y, x)], PENCIL) for y, x in ((0.32, 0), (0, 0.32), (0.23, 0.23), (0.23, -0.23))]


class MinesInAll(Rule):
    def check(self, filled: Filled, place: Place) -> str | None:
        found = sum(filled.values.values())
        return None if found == filled.puzzle.setting("mines") else f"the grid has {MINE.counted(found)}"

    def encode(self, model: PencilModel, place: Place) -> None:
        free = [mine for cell, mine in model.cells.items() if cell not in model.puzzle.clues]
        model.exactly(model.puzzle.setting("mines"), free)


def _mines(chooser: Chooser) -> Answer:
    cells = chooser.shuffled(chooser.grid.cells)
    return chooser.marking(cells[: chooser.blank.setting("mines", len(cells) * 3 // 10)])


GENRE = Genre(
    "minesweeper",
    layers=[InCells(Number(0, 8, unknown=True), BLACK_CELL)],
    answer=Placing("mine", *_SPIKES, Disc(0.21, PENCIL, PENCIL), on_clues=False),
    rules=[ClueEquals(Count(MINE, AROUND))],
    # No total is the default, so that a total of 0 is kept.
    keys=[
        Key(
            "mines",
            "The number of mines is {} in all.",
            lambda _: -1,
            COUNT,
            in_header=True,
            rules=[MinesInAll()],
        )
    ],
    link=Link("mines", [Tokens()], [ClueGrid(), EntryGrid(SHADING)]),
    recipe=Recipe(8, answer=_mines),
    collection="Minesweeper",
)
