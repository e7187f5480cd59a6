"""Marks in words: as something to do, and as something that is so."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from puzzles.graphs import groups_of
from puzzles.pencil import Pencil
from puzzles.pencil.answers.bridges import Bridges
from puzzles.pencil.geometry import Cell, Edge, beside, cell_name, edge
from puzzles.pencil.marks import Mark
from puzzles.wording import listing
from solvers.families.pencil.facts import Fact

# From a layer's instruction, in which @ stands for the cells, to what is then so.
_STATEMENTS = (
    (r"shade @", "@ {is} shaded"),
    (r"leave @ (.+)", r"@ {is} \1"),
    (r"put (\w+) at @", r"@ {is} \1"),
    (r"(?:put|draw) (.+?),? at @", r"@ {has} \1"),
    (r"fill (.+) of @", r"\1 of @ is filled"),
    (r"(.+)", r"we \1"),
)
_NOTE = "note that"
_FEW_VALUES = 4
_ONE = {"is": "is", "has": "has"}
_SEVERAL = {"is": "are", "has": "each have"}


@dataclass(frozen=True)
class Phrases:
    """`domains` has the values that earlier notes have left to each cell that takes a number.

    A side of a cell is named by one of those that are `near`, if it can be.
    """

    puzzle: Pencil
    domains: Mapping[Cell, Sequence[int]]
    near: Sequence[Cell] = ()
    # A value that stands for all larger ones too.
    cap: int | str | None = None

    def action(self, facts: Iterable[Fact]) -> str:
        actions = "; ".join(action for action, _ in self._phrases(facts))
        first, note, rest = actions.partition(_NOTE)
        return first + note + rest.replace(f"{_NOTE} ", "")

    def statements(self, facts: Iterable[Fact]) -> list[str]:
        return [statement for _, statement in self._phrases(facts)]

    def value(self, value: int) -> str:
        """Such as "5", "a lamp" or "shaded"."""
        return re.sub(r"^@ (is|has) | of @ is", "", self._statement(value).format_map(_ONE))

    def point(self, point: Cell) -> str:
        if not self.puzzle.genre.answer.on_corners:
            return cell_name(point)
        cell = min(point[0], self.puzzle.rows - 1), min(point[1], self.puzzle.columns - 1)
        cell = next(
            (each for each in self.near if 0 <= point[0] - each[0] <= 1 and 0 <= point[1] - each[1] <= 1),
            cell,
        )
        corner = f"{'top' if cell[0] == point[0] else 'bottom'} {'left' if cell[1] == point[1] else 'right'}"
        return f"the {corner} corner of {cell_name(cell)}"

    def _phrases(self, facts: Iterable[Fact]) -> Iterator[tuple[str, str]]:
        """An action and a statement for each set of marks that are alike."""
        cells: dict[int, list[Cell]] = defaultdict(list)
        barred: dict[Cell, list[int]] = defaultdict(list)
        joins: dict[str, list[Edge]] = defaultdict(list)
        bounds: dict[Edge, tuple[int, int]] = {}
        most = getattr(self.puzzle.genre.answer, "most", 1)
        for (cell, value, to), times in sorted(facts, key=lambda fact: fact.mark.cell):
            if to is None:
                assert isinstance(value, int)
                if times:
                    cells[value].append(cell)
                else:
                    barred[cell].append(value)
            elif isinstance(value, str):
                joins[value].append((cell, to))
            else:
                low, high = bounds.get((cell, to), (0, most))
                bounds[cell, to] = (max(low, times), high) if value is None else (low, min(high, value))
        for value in sorted(cells, key=lambda value: (value == 0, value)):
            yield self._of_cells(value, cells[value])
        yield from self._of_barred(barred)
        yield from _of_joins(joins["joined"])
        if joins["parted"]:
            yield self._of_outline(joins["joined"], joins["parted"]) or _of_borders(joins["parted"])
        for bound in sorted(set(bounds.values()), reverse=True):
            yield self._of_lines(*bound, most, [ends for ends in bounds if bounds[ends] == bound])

    def _instruction(self, value: int) -> str:
        layer = self.puzzle.genre.answer.in_cells
        assert layer is not None
        instruction = layer.instruction((0, 0), value).replace(cell_name((0, 0)), "@")
        return instruction[0].lower() + instruction[1:]

    def _statement(self, value: int) -> str:
        instruction = self._instruction(value).replace("{", "{{").replace("}", "}}")
        matches = ((re.fullmatch(pattern, instruction), form) for pattern, form in _STATEMENTS)
        statement = next(match.expand(form) for match, form in matches if match)
        return f"{statement} or more" if value == self.cap else statement

    def _of_cells(self, value: int, cells: Sequence[Cell]) -> tuple[str, str]:
        names = cell_names(cells)
        statement = self._statement(value).format_map(_ONE if len(cells) == 1 else _SEVERAL)
        return self._instruction(value).replace("@", names), statement.replace("@", names)

    def _of_barred(self, barred: Mapping[Cell, list[int]]) -> Iterator[tuple[str, str]]:
        alike: dict[tuple[str, tuple[int, ...]], list[Cell]] = defaultdict(list)
        for cell, values in barred.items():
            left = [value for value in self.domains[cell] if value not in values]
            if len(values) == 1 or not 0 < len(left) <= max(len(values), _FEW_VALUES):
                alike["{} cannot be {}", tuple(sorted(values))].append(cell)
            elif len(left) == len(self.domains[cell]):
                # It may have taken several notes, none of which said what is left.
                alike["earlier notes leave {} only {}", tuple(left)].append(cell)
            else:
                alike["{} can only be {}", tuple(left)].append(cell)
        for (form, named), cells in alike.items():
            statement = form.format(cell_names(cells), listing(map(self.value, named), "or"))
            yield f"{_NOTE} {statement}", statement

    def _of_outline(self, joins: Sequence[Edge], borders: Sequence[Edge]) -> tuple[str, str] | None:
        """If the borders go all the way round the cells that are joined, or else round one cell."""
        cells = {cell for pair in joins for cell in pair} or set(borders[0]).intersection(*borders)
        sides = {edge(cell, other) for cell in cells for other in beside(cell) if other in self.puzzle}
        if len(borders) < 2 or set(borders) != {side for side in sides if not cells.issuperset(side)}:
            return None
        whom = "them" if joins else cell_names(list(cells))
        return f"draw a border all round {whom}", f"a border goes all round {whom}"

    def _of_lines(self, low: int, high: int, most: int, edges: Sequence[Edge]) -> tuple[str, str]:
        line = "bridge" if isinstance(self.puzzle.genre.answer, Bridges) else "line"
        where = self._ways(edges, "or" if high == 0 else "and")
        if high == 0:
            return (
                f"cross out the {line}{'s' if edges[1:] else ''} {self._ways(edges)}",
                f"there is no {line} {where}",
            )
        if most > 1 and edges[1:]:
            where = f"on each of {where}"
        if low == 0:
            return f"rule out a second {line} {where}", f"there is at most one {line} {where}"
        number = f"{line}s" if edges[1:] and most == 1 else f"a {line}"
        if low > 1:
            number = f"two {line}s"
        elif most > 1:
            number = f"exactly one {line}" if high == low else f"at least one {line}"
        return f"draw {number} {where}", f"there {'are' if number.endswith('s') else 'is'} {number} {where}"

    def _ways(self, edges: Sequence[Edge], conjunction: str = "and") -> str:
        if self.puzzle.genre.answer.on_corners:
            corners = {corner for ends in edges for corner in ends}
            if len(edges) == len(corners) == 4:
                sides = "on any side of" if conjunction == "or" else "all round"
                return f"{sides} {cell_name(min(corners))}"
            return listing(map(self._side, edges), conjunction)
        return listing((f"{cell_name(a)}-{cell_name(b)}" for a, b in edges), conjunction)

    def _side(self, ends: Edge) -> str:
        (r, c), other = ends
        if other[0] == r:
            names = {(r, c): "above", (r - 1, c): "below"}
        else:
            names = {(r, c): "left of", (r, c - 1): "right of"}
        cell = next((each for each in (*self.near, *names) if each in names and each in self.puzzle), (r, c))
        return f"{names[cell]} {cell_name(cell)}"


def statement_of(puzzle: Pencil, mark: Mark) -> str:
    """What a player's mark says."""
    cell, value, to = mark
    layer = puzzle.genre.answer.in_cells
    if isinstance(value, str):
        return f"{cell_name(cell)} is {value} the loop"
    if to is not None:
        mark = Mark(min(cell, to), value, max(cell, to))
    elif value is None or not (layer and layer.can_show(value)):
        return f"{cell_name(cell)} is {value}"
    return Phrases(puzzle, {}).statements([Fact(mark)])[0]


def _of_joins(pairs: Sequence[Edge]) -> Iterator[tuple[str, str]]:
    """For each group of cells that the pairs make."""
    for group in groups_of(pairs):
        names = cell_names(list(group))
        yield f"join {names}", f"{names} are joined"


def _of_borders(pairs: Sequence[Edge]) -> tuple[str, str]:
    between = listing(f"{cell_name(a)}|{cell_name(b)}" for a, b in pairs)
    if pairs[1:]:
        return f"draw the borders {between}", f"there are borders {between}"
    return f"draw the border {between}", f"there is a border {between}"


def cell_names(cells: Sequence[Cell]) -> str:
    """Three or more in a line are named by their ends."""
    names = []
    left = dict.fromkeys(sorted(cells))
    while left:
        first = next(iter(left))
        run = max((_run_from(first, way, left) for way in ((0, 1), (1, 0))), key=len)
        if len(run) < 3:
            run = [first]
        names.append(
            cell_name(first) if len(run) == 1 else f"{cell_name(first)} through {cell_name(run[-1])}"
        )
        for cell in run:
            del left[cell]
    return listing(names)


def _run_from(first: Cell, way: Cell, cells: Mapping[Cell, None]) -> list[Cell]:
    run = [first]
    while (cell := (run[-1][0] + way[0], run[-1][1] + way[1])) in cells:
        run.append(cell)
    return run
