from encoders.pencil.houses import BOXES, Houses
from encoders.pencil.rules.numbers import Distinct
from puzzles.errors import PuzzleError
from puzzles.pencil import Pencil
from puzzles.pencil.keys import Switch
from puzzles.pencil.rule import Place


def _groups(puzzle: Pencil) -> list[Place]:
    if not puzzle.genre.has_layer("boxes"):
        raise PuzzleError(f"disjoint groups need boxes, and a {puzzle.genre.name} has none")
    groups = zip(*(box.cells for box in BOXES.of(puzzle)), strict=True)
    return [Place(f"place {number} of the boxes", cells) for number, cells in enumerate(groups, 1)]


_RULE = Distinct(Houses("group", _groups)).saying("No two boxes have the same number in the same place.")

VARIANT = Switch("disjoint", _RULE, title="Disjoint groups")
