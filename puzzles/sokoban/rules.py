"""Whether a walk obeys the rules of Sokoban. This knows no encoder and no engine."""

from puzzles.cells import Cell
from puzzles.sokoban.values import Sokoban, Walk
from puzzles.wording import plural

_STEPS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}


def fault(level: Sokoban, walk: Walk) -> str | None:
    boxes = set(level.boxes)
    if broken := _play(level, walk, boxes):
        return broken
    astray = len(boxes - level.goals)
    return (
        f"the goal is not reached: {plural(astray, 'box is', 'boxes are')} not on a goal" if astray else None
    )


def partial_fault(level: Sokoban, walk: Walk) -> str | None:
    return _play(level, walk, set(level.boxes))


def _play(level: Sokoban, walk: Walk, boxes: set[Cell]) -> str | None:
    """Push the boxes, up to the first move that breaks a rule."""
    row, column = level.keeper
    for number, letter in enumerate(walk.lurd, 1):
        if boxes == level.goals:
            return f"move {number} comes after the goal is reached, where a plan ends"
        down, right = _STEPS[letter.lower()]
        row, column = ahead = row + down, column + right
        beyond = row + down, column + right
        if ahead in level.walls:
            return f"move {number}, {letter}: the keeper walks into a wall"
        if ahead in boxes:
            if beyond in level.walls or beyond in boxes:
                return f"move {number}, {letter}: the box cannot move"
            if letter.islower():
                return f"move {number}, {letter}: this pushes a box, so it is written {letter.upper()}"
            boxes.remove(ahead)
            boxes.add(beyond)
        elif letter.isupper():
            return f"move {number}, {letter}: there is no box to push, so it is written {letter.lower()}"
    return None
