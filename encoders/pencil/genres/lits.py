from collections.abc import Iterable

from constraints import Literal, Model
from encoders.pencil import TETROMINOES, Connected, No2x2, PencilModel, Recipe, Shape, distances, placements
from encoders.pencil.chooser import Chooser, marked
from encoders.pencil.houses import ROOMS, pairs
from encoders.pencil.states import SHADED
from puzzles.pencil import Answer, Genre, Pencil, Rooms, Shading, Walls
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
        chosen: dict[Shape, Literal] = {}
        for letter, has_it in letters.items():
            ways = model.variables(placements(TETROMINOES[letter], cells), answer=False)
            model.exactly(1, [~has_it, *ways.values()])
            chosen |= ways
        model.exactly(1, letters.values())
        for cell in room.cells:
            model.require(
                shaded[cell] == model.any_of([way for piece, way in chosen.items() if cell in piece])
            )
        for a, b in model.puzzle.walls:
            if a in cells:
                model.clause([~shaded[a], ~shaded[b]])


class UnlikeNeighbours(Rule):
    sentence = "Two such pieces that share a side have different shapes, even if they are turned or mirrored."

    def places(self, puzzle: Pencil) -> Iterable[Place]:
        meeting = (pair for pair in pairs(puzzle) if puzzle.outside.isdisjoint(pair.cells))
        return [pair for pair in meeting if puzzle.regions[pair.cells[0]] != puzzle.regions[pair.cells[1]]]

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


def _pieces(chooser: Chooser) -> Pencil:
    """Tetrominoes are laid against each other for as long as they fit."""
    pieces: list[set[Cell]] = []
    shapes: dict[Cell, list[int]] = {}
    pools = chooser.grid.windows(2, 2)
    for _ in range(6 * len(chooser.grid.cells)):
        piece: set[Cell] = set()
        while len(piece) < 4:
            near = chooser.beside(piece or shapes) or set(chooser.grid.cells)
            if not (free := near - piece - shapes.keys()):
                break
            piece.add(chooser.rng.choice(sorted(free)))
        is_new = len(piece) == 4 and distances(piece) not in map(shapes.get, chooser.beside(piece))
        if is_new and not any(map(piece.union(shapes).issuperset, pools)):
            pieces.append(piece)
            shapes |= dict.fromkeys(piece, distances(piece))
    return chooser.with_rooms(pieces)


def _pieces_of(chooser: Chooser, answer: Answer) -> Pencil:
    model = Model()
    shaded = marked(answer)
    pieces = model.regions(
        sorted(shaded), [pair for pair in chooser.grid.edges if shaded.issuperset(pair)], 4
    )
    return chooser.with_rooms(pieces.groups(chooser.sample(model, 0.5)))


GENRE = Genre(
    "lits",
    layers=[Rooms(holes=True), Walls()],
    answer=Shading(),
    rules=[No2x2(SHADED), Connected(SHADED), TetrominoInEachRoom(), UnlikeNeighbours()],
    link=Link("lits", [Borders()], [RoomGrid(1), *SHADED_CELLS], idle_flags="c"),
    recipe=Recipe(layout=_pieces, fit=_pieces_of),
    collection="LITS",
)
