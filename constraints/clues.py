"""What a constraint is known by."""

from typing import Any, NamedTuple


class Clue(NamedTuple):
    """A part of a puzzle that `conflict`, `hint` and `check` can name. Several constraints may share one.

    Its place is some `cells`, or `margins` outside the grid such as ("top", 2).
    A `given` clue is part of a solution, and not of the puzzle.
    """

    name: str
    cells: tuple[tuple[int, ...], ...] = ()
    margins: tuple[tuple[str, int], ...] = ()
    given: bool = False

    def to_json(self) -> dict[str, Any]:
        content: dict[str, Any] = {"name": self.name}
        if self.cells:
            content["cells"] = [list(cell) for cell in self.cells]
        return content


# A constraint's `name`. A plain string is a clue with no place, and an empty one is no clue.
Name = str | Clue
