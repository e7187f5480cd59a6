from encoders.pencil import IN_LINE, SHADED, ClueEquals, Count, Recipe, WholeRooms
from encoders.pencil.layouts.rooms import GrownRooms
from encoders.pencil.layouts.shaded_rooms import PlainRooms
from puzzles.errors import PuzzleError, Unsupported
from puzzles.pencil import Genre, Number, Outside, Pencil, Rooms, Shading
from puzzles.pencil.pzpr import (
    SHADING,
    Borders,
    Digits,
    EntryGrid,
    Gaps,
    Link,
    OneOf,
    Part,
    RoomGrid,
    TableGrid,
    Tokens,
    Words,
)


class _NoInnerClues(Part):
    """puzz.link also has clues in cells, as in a cross sum."""

    def read(self, puzzle: Pencil, text: str) -> tuple[Pencil, str]:
        try:
            return puzzle, Gaps("g").decode(text, len(puzzle.cells))[1]
        except PuzzleError:
            raise Unsupported("a tilepaint with clues inside its grid is not supported") from None

    def write(self, puzzle: Pencil) -> str:
        return Gaps("g").encode([""] * len(puzzle.cells))


GENRE = Genre(
    "tilepaint",
    layers=[Outside(Number(0)), Rooms()],
    answer=Shading(),
    rules=[WholeRooms(), ClueEquals(Count(SHADED, IN_LINE), "margins")],
    link=Link(
        "tilepaint",
        [
            Borders(),
            _NoInnerClues(),
            Tokens(OneOf(Words({".": ""}), Digits("", 1), Digits("-", 2)), "margins"),
        ],
        [RoomGrid(), TableGrid({}, no_number="-1", corner="0"), EntryGrid(SHADING)],
    ),
    recipe=Recipe(8, layout=GrownRooms([2, 3, 4]), fit=PlainRooms([2, 3, 4])),
    collection="TilePaint",
)
