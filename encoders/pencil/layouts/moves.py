"""Moves: small random changes to a layout or its answer, at or near a cell.

A move need not keep the rules, since the generator checks what it gives, and writes the clues there anew.
"""

from collections.abc import Callable
from dataclasses import dataclass

from encoders.pencil.chooser import Chooser, DeadEnd
from encoders.pencil.layouts.cells import walls_in_unused_cells
from encoders.pencil.rules.homes import placers_of
from puzzles.pencil.geometry import Cell, groups
from puzzles.pencil.symbols.symbol import WALL
from puzzles.pencil.values import OUTSIDE, Answer, Pencil

Move = Callable[[Chooser, Pencil, Answer, Cell], tuple[Pencil, Answer]]


def reword(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """Only the clues change, where several are true."""
    return layout, answer


def swap_clues(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """A clue of the layout moves to a cell nearby. Any clue there takes its place."""
    if not (nearby := sorted(chooser.near(cell, 2) & layout.clues.keys())):
        raise DeadEnd
    one = min(chooser.shuffled(nearby), key=lambda at: chooser.rng.random() * (1 + _steps(at, cell)))
    others = chooser.near(one, 2) - {one}
    if layout.genre.kind == "regions":
        others = {at for at in others if answer.values.get(at) == answer.values.get(one)}
    elif not layout.genre.answer.on_clues:
        others = {at for at in others if not answer.values.get(at)}
    if not others:
        raise DeadEnd
    other = chooser.rng.choice(sorted(others))
    swapped = {one: other, other: one}
    return layout.having(clues={swapped.get(at, at): token for at, token in layout.clues.items()}), answer


def change_cell(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """A cell of the answer gets another value. In a symmetric puzzle, so does the opposite one."""
    layer = layout.genre.answer.in_cells
    cell = chooser.rng.choice([cell, *chooser.grid.neighbours(cell)])
    if layer is None or cell not in answer.values:
        raise DeadEnd
    value = chooser.rng.choice(layer.values(layout, cell))
    changed = dict.fromkeys(chooser.with_opposites([cell]) & answer.values.keys(), value)
    return layout, Answer.of(layout, answer.values | changed, answer.edges)


@dataclass(frozen=True)
class Redraw:
    """The solver draws the answer again, within `reach` of the cell. `share` is as in a recipe."""

    share: float = 0.5
    reach: int = 2

    def __call__(self, chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
        placers = placers_of(layout)
        if not layout.clue_layers or (placers and layout.genre.kind == "regions"):
            raise DeadEnd
        free = layout.having(clues={}) if placers else layout
        return layout, chooser.solution(free, self.share, placers, (answer, chooser.near(cell, self.reach)))


@dataclass(frozen=True)
class MoveWall:
    """A # comes, goes or moves, so that about `walls` of the cells have one. The answer is redrawn there."""

    walls: float
    share: float = 0.5

    def __call__(self, chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
        rng = chooser.rng
        walls = set(layout.clues)
        is_crowded = len(walls) > self.walls * len(layout.cells)
        if rng.random() < (0.9 if is_crowded else 0.4):
            walls -= chooser.with_opposites(chooser.shuffled(walls & chooser.near(cell, 2))[:1])
        if rng.random() < 0.85:
            walls |= chooser.with_opposites(chooser.shuffled(chooser.near(cell, 1))[:1])
        changed = walls.symmetric_difference(layout.clues)
        window = chooser.near(cell, 2).union(*(chooser.near(each, 2) for each in changed))
        layout = layout.having(clues=dict.fromkeys(walls, WALL))
        return layout, chooser.solution(layout, self.share, (), (answer, window))


@dataclass(frozen=True)
class ShiftCell:
    """A cell joins another region, with those on the way there and any that this cuts off.

    Regions keep to `least` to `most` cells. Without `strips`, none is left in one row or column.
    """

    least: int = 2
    most: int = 10_000
    strips: bool = True

    def __call__(self, chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
        regions, rng = layout.regions, chooser.rng
        if rng.random() < 0.3:
            cell = rng.choice(chooser.grid.neighbours(cell))
        if regions.get(cell, OUTSIDE) == OUTSIDE:
            raise DeadEnd
        room = set(layout.rooms[regions[cell]])
        rim = chooser.beside(room) - room - layout.outside
        way = chooser.way({cell}, rim, room | rim)
        (reached,) = way - room
        staying = rng.choice(groups(room - way - {cell}) or [[]])
        leaving = room.difference(staying)
        target = regions[reached]
        if 0 < len(staying) < self.least or len(layout.rooms[target]) + len(leaving) > self.most:
            raise DeadEnd
        if not self.strips and any(len(set(axis)) == 1 for axis in zip(*staying, strict=True)):
            raise DeadEnd
        return layout.having(regions={**regions, **dict.fromkeys(leaving, target)}), answer


@dataclass(frozen=True)
class Split:
    """The cell's region, in the layout or else in the answer, is cut along a grid line into two parts.

    Each has `least` cells or more.
    """

    least: int = 2

    def __call__(self, chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
        labels = layout.regions or answer.values
        region = [at for at in labels if labels[at] == labels[cell]]
        axis, line = chooser.rng.randrange(2), chooser.rng.choice(region)
        parts = groups([at for at in region if at[axis] < line[axis]])
        parts += groups([at for at in region if at[axis] >= line[axis]])
        if len(parts) != 2 or min(map(len, parts)) < self.least:
            raise DeadEnd
        split = {**labels, **dict.fromkeys(parts[0], len(labels))}
        return (
            (layout.having(regions=split), answer) if layout.regions else (layout, Answer.of(layout, split))
        )


def trade_cells(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """Two regions of the answer exchange a cell each."""
    other = chooser.rng.choice(sorted(chooser.near(cell, 2)))
    label = dict(answer.values)
    label[cell], label[other] = label[other], label[cell]
    for traded in (cell, other):
        if len(groups([at for at in label if label[at] == label[traded]])) > 1:
            raise DeadEnd
    return layout, Answer.of(layout, label)


def add_clue(chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
    """The layout gains a clue, with no number yet."""
    symbols = layout.genre.clue_layer("clues").symbols
    token = chooser.rng.choice([each for symbol in symbols for each in symbol.templates() if each != WALL])
    return layout.having(clues={cell: token, **layout.clues}), answer


@dataclass(frozen=True)
class BendLoop:
    """The loop goes the other way round a few squares. It misses only walls: at most the share `walls`."""

    walls: float

    def __call__(self, chooser: Chooser, layout: Pencil, answer: Answer, cell: Cell) -> tuple[Pencil, Answer]:
        lines = set(answer.edges)
        nearby = chooser.near(cell, 2)
        squares = [square for square in chooser.grid.windows(2, 2) if nearby.issuperset(square)]
        bends = chooser.rng.randint(1, 4)
        for a, b, c, d in chooser.shuffled(squares):
            bent = lines ^ {(a, b), (c, d), (a, c), (b, d)}
            ends = [end for line in bent for end in line]
            if bends and not lines <= bent and all(ends.count(corner) in (0, 2) for corner in (a, b, c, d)):
                lines, bends = bent, bends - 1
        if len(lines) < min(len(answer.edges), (1 - self.walls) * len(layout.cells)):
            raise DeadEnd
        answer = Answer.of(layout, {}, lines)
        return walls_in_unused_cells(chooser, answer), answer


def _steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


USUAL_MOVES: tuple[Move, ...] = (reword, swap_clues, Redraw(), ShiftCell())
