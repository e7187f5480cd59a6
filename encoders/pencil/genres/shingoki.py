from encoders.pencil import ArmsLength, ClueEquals, OneLoop, PencilModel, Recipe, turns_at
from puzzles.pencil import Genre, InCells, Lattice, LatticeLines, Stone
from puzzles.pencil.geometry import beside
from puzzles.pencil.rule import ClueRule, Filled, Place


class StraightOrTurning(ClueRule):
    sentence = "The loop goes straight through every white circle, and turns on every black one."

    def check(self, filled: Filled, clue: Place) -> str | None:
        if clue.at not in filled.links:
            return f"the loop misses {clue}"
        if clue.token[0] == "w":
            return f"go straight through {clue}" if turns_at(filled, clue.at) else None
        return None if turns_at(filled, clue.at) else f"turn on {clue}"

    def encode(self, model: PencilModel, clue: Place) -> None:
        up, down, left, right = (model.line(clue.at, cell) for cell in beside(clue.at))
        if clue.token[0] == "w":
            model.require(up == down, left == right, up != left)
        else:
            model.require(up != down, left != right)


GENRE = Genre(
    "shingoki",
    layers=[InCells(Stone(numbered=True)), Lattice()],
    answer=LatticeLines(),
    rules=[OneLoop(), StraightOrTurning(), ClueEquals(ArmsLength())],
    recipe=Recipe(share=0.7),
    collection="Shingoki",
)
