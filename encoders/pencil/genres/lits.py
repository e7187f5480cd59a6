from collections.abc import Iterable

from constraints import Literal
from encoders.pencil import SHADED, TETROMINOES, Connected, No2x2, PencilModel, Recipe, distances, placements
from encoders.pencil.houses import BETWEEN_ROOMS, ROOMS
from encoders.pencil.layouts.moves import ShiftCell
from encoders.pencil.layouts.shaded_rooms import packed_tetrominoes, rooms_round_tetrominoes
from puzzles.pencil import Genre, Pencil, Rooms, Shading, Walls
from puzzles.pencil.geometry import Cell, cell_name, groups
from puzzles.pencil.pzpr import SHADED_CELLS, Borders, Link, RoomGrid
from puzzles.pencil.rule import Filled, Place, Rule


def _piece(filled: Filled, region: int) -> list[Cell]:
    return [cell for cell in filled.puzzle.rooms[region] if filled.values[cell]]


def _letters(model: PencilModel, region: int) -> dict[str, Literal]:
    """For each shape, a helper that says that the region has it."""
    return model.variables("LITS", answer=False)


class TetrominoInEachRoom(Rule):
    sentence = "In each outlined region, four cells are shaded, and are connected side to side."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return ROOMS.of(puzzle)

    def check(self, filled: Filled, room: Place) -> str | None:
        piece = _piece(filled, filled.puzzle.regions[room.cells[0]])
        if len(piece) != 4 or len(groups(piece)) > 1:
            return f"{room} has no one tetromino"
        is_cut = any(a in piece and b in piece for a, b in filled.puzzle.walls)
        return f"the tetromino in {room} crosses a wall" if is_cut else None

    def encode(self, model: PencilModel, room: Place) -> None:
        shaded = model.cells
        cells = set(room.cells)
        letters = model.shared(_letters, model.puzzle.regions[room.cells[0]])
        covers: dict[Cell, list[Literal]] = {cell: [] for cell in room.cells}
        for letter, has_it in letters.items():
            ways = model.variables(placements(TETROMINOES[letter], cells), answer=False)
            model.exactly(1, [~has_it, *ways.values()])
            for piece, way in ways.items():
                for cell in piece:
                    covers[cell].append(way)
        model.exactly(1, letters.values())
        for cell, own in covers.items():
            model.require(shaded[cell] == model.any_of(own))
        for a, b in model.puzzle.walls:
            if a in cells:
                model.clause([~shaded[a], ~shaded[b]])


class UnlikeNeighbours(Rule):
    sentence = "Two such pieces that share a side have different shapes, even if they are turned or mirrored."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        return BETWEEN_ROOMS.of(puzzle)

    def check(self, filled: Filled, pair: Place) -> str | None:
        if not all(filled.values[cell] for cell in pair.cells):
            return None
        one, other = (distances(_piece(filled, filled.puzzle.regions[cell])) for cell in pair.cells)
        return f"two tetrominoes of one shape touch, at {cell_name(pair.cells[0])}" if one == other else None

    def encode(self, model: PencilModel, pair: Place) -> None:
        one, other = (model.shared(_letters, model.puzzle.regions[cell]) for cell in pair.cells)
        apart = [~model.cells[cell] for cell in pair.cells]
        for letter in one:
            model.clause([*apart, ~one[letter], ~other[letter]])


GENRE = Genre(
    "lits",
    title="LITS",
    layers=[Rooms(holes=True), Walls()],
    answer=Shading(),
    rules=[No2x2(SHADED), Connected(SHADED), TetrominoInEachRoom(), UnlikeNeighbours()],
    link=Link("lits", [Borders()], [RoomGrid(1), *SHADED_CELLS], idle_flags="c"),
    recipe=Recipe(layout=packed_tetrominoes, fit=rooms_round_tetrominoes, moves=[ShiftCell()]),
    collection="LITS",
)
