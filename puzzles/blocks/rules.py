"""Whether a plan obeys the rules of sliding blocks. This knows no encoder and no engine."""

from collections.abc import Sequence, Set

from puzzles.blocks.values import PATHS, STEPS, Blocks, Slide, Slides
from puzzles.cells import Cell

Position = dict[str, tuple[Cell, ...]]


def fault(puzzle: Blocks, plan: Slides) -> str | None:
    position = dict(puzzle.blocks)
    if broken := _play(puzzle, plan, position):
        return broken
    astray = _astray(puzzle, position)
    return f"the goal is not reached: block {astray[0]} is out of place" if astray else None


def partial_fault(puzzle: Blocks, plan: Slides) -> str | None:
    return _play(puzzle, plan, dict(puzzle.blocks))


def _astray(puzzle: Blocks, position: Position) -> list[str]:
    return [name for name, home in puzzle.homes.items() if position[name] != home]


def _play(puzzle: Blocks, plan: Slides, position: Position) -> str | None:
    """Make the moves in `position`, up to the first that breaks a rule."""
    for number, move in enumerate(plan.moves, 1):
        if not _astray(puzzle, position):
            return f"move {number} comes after the goal is reached, where a plan ends"
        if cause := _objection(puzzle, position, move):
            return f"move {number}, {move}: {cause}"
        position[move.block] = tuple(
            (row + move.down, column + move.right) for row, column in position[move.block]
        )
    return None


def _objection(puzzle: Blocks, position: Position, move: Slide) -> str | None:
    if move.block not in position:
        return "there is no such block"
    distance = abs(move.down) + abs(move.right)
    if distance == 0:
        return "the block stays where it is"
    if puzzle.moves == STEPS and distance > 1:
        return "a move is one cell"
    if puzzle.moves != PATHS and move.down and move.right:
        return "a move goes in a straight line"
    cells = position[move.block]
    ways = _ways(puzzle, cells)
    if (move.down and (1, 0) not in ways) or (move.right and (0, 1) not in ways):
        return "the block moves only along its length"
    if puzzle.moves != PATHS:
        ways = [(move.down // distance, move.right // distance)]
    free = puzzle.floor.difference(*(others for name, others in position.items() if name != move.block))
    return None if (move.down, move.right) in _shifts(cells, ways, free) else "the way is blocked"


def _ways(puzzle: Blocks, cells: Sequence[Cell]) -> list[Cell]:
    """The steps that a block may take."""
    height = len({row for row, _ in cells})
    width = len({column for _, column in cells})
    ways = []
    if not (puzzle.lanes and width > height):
        ways += [(-1, 0), (1, 0)]
    if not (puzzle.lanes and height > width):
        ways += [(0, -1), (0, 1)]
    return ways


def _shifts(cells: Sequence[Cell], ways: Sequence[Cell], free: Set[Cell]) -> list[Cell]:
    """How far a block can get by those steps, over the free cells."""
    shifts = [(0, 0)]
    for so_far in shifts:
        for way in ways:
            down, right = so_far[0] + way[0], so_far[1] + way[1]
            fits = all((row + down, column + right) in free for row, column in cells)
            if fits and (down, right) not in shifts:
                shifts.append((down, right))
    return shifts
