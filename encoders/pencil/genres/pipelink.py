from collections.abc import Iterable, Iterator
from itertools import combinations, product

from encoders.pencil import PencilModel, Recipe, Unknowns
from puzzles.pencil import IDLE_CLUE, Answer, Genre, InCells, Lines, Mark, Pencil, Symbol
from puzzles.pencil.answers.layer import Entries
from puzzles.pencil.figures import ORIGIN, Figure, Stroke
from puzzles.pencil.geometry import STEPS, Turn, beside, cell_name, edge
from puzzles.pencil.pzpr import Block, Board, ClueGrid, LineGrids, Link, Tokens, sparse
from puzzles.pencil.rule import ClueRule, Filled, Place, Rule

# Each piece, by its letter on puzz.link.
_PIECES = dict(zip("abcdefg", ["nsew", "ns", "ew", "ne", "nw", "sw", "se"], strict=True))


class Pipe(Symbol):
    pattern = "|".join(_PIECES.values())
    help = "the ways that a given piece leads: ns, ew, ne, nw, se, sw or nsew"

    def readings(self, written: str) -> Iterable[str]:
        return [piece for piece in _PIECES.values() if sorted(piece) == sorted(written.lower())]

    def templates(self) -> list[str]:
        return list(_PIECES.values())

    def turned(self, token: str, turn: Turn) -> str:
        (piece,) = self.readings("".join(map(turn.way, token)))
        return piece

    def word(self, token: str) -> str:
        return dict(zip(_PIECES.values(), "╋┃━┗┛┓┏", strict=True))[token]

    def figures(self, token: str) -> Iterable[Figure]:
        return [Stroke([ORIGIN, (STEPS[way][0] * 0.45, STEPS[way][1] * 0.45)], width=0.13) for way in token]


class Pipes(Lines):
    grid = "dashed"

    def read(self, puzzle: Pencil, tokens: Entries) -> Iterator[Mark]:
        """A given piece that stands in an answer is a part of its loop."""
        return super().read(puzzle.having(clues={}), tokens)


class CrossingLoop(Rule):
    sentence = (
        "The lines make one closed loop through every cell. It never branches, but it may cross itself, "
        "and both lines then go straight on."
    )

    def check(self, filled: Filled, place: Place) -> str | None:
        links = filled.links
        for cell in filled.puzzle.cells:
            if (ends := len(links.get(cell, ()))) not in (2, 4):
                cause = {0: "misses a cell", 1: "ends", 3: "branches"}[ends]
                return f"the loop {cause}, at {cell_name(cell)}"
        left = set(filled.answer.edges)
        before, cell = min(left)
        while edge(before, cell) in left:
            left.remove(edge(before, cell))
            ahead = 2 * cell[0] - before[0], 2 * cell[1] - before[1]
            onward = [other for other in links[cell] if other != before]
            before, cell = cell, ahead if ahead in onward else onward[0]
        return f"there is a second loop, at {cell_name(min(left)[0])}" if left else None

    def encode(self, model: PencilModel, place: Place) -> None:
        """It is a plain loop through the sides of cells, whose steps are the pieces within the cells."""
        grid = model.grid
        sides = {cell: sorted(edge(cell, other) for other in grid.neighbours(cell)) for cell in grid.cells}
        pieces = {cell: list(combinations(sides[cell], 2)) for cell in grid.cells}
        loop = model.circuit(
            grid.edges, [each for cell in pieces for each in pieces[cell]], optional=grid.edges
        )
        for cell, own in pieces.items():
            model.clause([loop.edges[piece] for piece in own])
            for side in sides[cell]:
                model.exactly(1, [~loop.visits[side], *(loop.edges[piece] for piece in own if side in piece)])
            turns = [(a, b) for a, b in own if (a[0][0] == a[1][0]) != (b[0][0] == b[1][0])]
            for turn, side in product(turns, sides[cell]):
                if side not in turn:
                    model.clause([~loop.edges[turn], ~loop.visits[side]])
        model.adopt(Unknowns(lines={side: [drawn] for side, drawn in loop.visits.items()}))


class GivenPieces(ClueRule):
    sentence = "A cell with a printed piece of the loop has just that piece, and no other line."

    def applies_to(self, clue: Place) -> bool:
        return isinstance(clue.symbol, Pipe)

    def check(self, filled: Filled, clue: Place) -> str | None:
        steps = {(r - clue.at[0], c - clue.at[1]) for r, c in filled.links.get(clue.at, ())}
        return None if steps == {STEPS[way] for way in clue.token} else f"the loop does not follow {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        for way, other in zip("nswe", beside(clue.at), strict=True):
            line = model.line(clue.at, other)
            model.clause([line if way in clue.token else ~line])


class Style(Block):
    """A board begins with the word pipe or circle, which only says how to draw it."""

    def read(self, board: Board) -> None:
        if (word := board.line()) not in ("pipe", "circle", ""):
            raise board.strange(word)

    def write(self, puzzle: Pencil, answer: Answer) -> list[str]:
        return ["pipe"]


GENRE = Genre(
    "pipelink",
    layers=[InCells(Pipe(), IDLE_CLUE)],
    answer=Pipes(),
    rules=[CrossingLoop(), GivenPieces()],
    link=Link(
        "pipelink",
        [Tokens(sparse(_PIECES | {".": "?"}, "h"))],
        [Style(), ClueGrid(_PIECES | {"-": "?"}), LineGrids()],
        flags_on_board=False,
    ),
    recipe=Recipe(share=0.55, symmetric=True),
    collection="Pipelink",
)
