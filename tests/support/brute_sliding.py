"""Random trays of blocks and Sokoban levels, and their plans by plain search on the pictures."""

from puzzles.blocks import Blocks, Slide, Slides
from puzzles.sokoban import Sokoban, Walk

_WAYS = {"l": (0, -1), "u": (-1, 0), "r": (0, 1), "d": (1, 0)}
_SHAPES = [
    [(0, 0)],
    [(0, 0)],
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 1), (1, 0), (1, 1)],
    [(0, 0), (0, 2), (0, 1)],
]


def _marks(rows):
    return {(row, column): mark for row, marks in enumerate(rows) for column, mark in enumerate(marks)}


def _rows(marks):
    height, width = max(marks)
    return tuple("".join(marks[row, column] for column in range(width + 1)) for row in range(height + 1))


def _stepped(marks, block, way):
    cells = [(row + way[0], column + way[1]) for (row, column), mark in marks.items() if mark == block]
    if all(marks.get(cell) in (".", block) for cell in cells):
        return {cell: "." if mark == block else mark for cell, mark in marks.items()} | dict.fromkeys(
            cells, block
        )
    return None


def slides(puzzle, rows):
    """Each move from a picture, with the picture after it."""
    start = _marks(rows)
    for block in sorted(set(start.values()) - set(".#")):
        spans = [len({cell[axis] for cell in start if start[cell] == block}) for axis in (0, 1)]
        ways = [way for way in _WAYS.values() if not puzzle.lanes or spans[abs(way[1])] == max(spans)]
        for allowed in [ways] if puzzle.moves == "paths" else [[way] for way in ways]:
            found = [((0, 0), start)]
            for (down, right), marks in found:
                for way in allowed:
                    shift = down + way[0], right + way[1]
                    after = _stepped(marks, block, way)
                    if after and shift not in dict(found):
                        found.append((shift, after))
                        yield Slide(block, *shift), _rows(after)
                if puzzle.moves == "steps":
                    break


def is_home(puzzle, rows):
    return all(mark in (".", rows[row][column]) for (row, column), mark in _marks(puzzle.goal).items())


def tray_plans(puzzle, most):
    def plans(rows, left):
        if is_home(puzzle, rows):
            return [()]
        if not left:
            return []
        return [(move, *rest) for move, after in slides(puzzle, rows) for rest in plans(after, left - 1)]

    return {Slides(moves): len(moves) for moves in plans(puzzle.rows, most)}


def random_tray(rng, steps):
    """One whose goal is some blocks' places after a random walk."""
    marks = _marks(["." * rng.randint(2, 4)] * rng.randint(2, 3))
    for cell in rng.sample(sorted(marks), rng.randint(0, 1)):
        marks[cell] = "#"
    gaps = rng.randint(1, 3)
    for block in "AB3dEFGHIJKLMNOPQRSTUVWXYZ":
        top, left = rng.choice(sorted(marks))
        cells = [(top + row, left + column) for row, column in rng.choice(_SHAPES)]
        if (
            all(marks.get(cell) == "." for cell in cells)
            and [*marks.values()].count(".") - len(cells) >= gaps
        ):
            marks |= dict.fromkeys(cells, block)
    names = sorted(set(marks.values()) - set(".#"))
    if not names:
        return random_tray(rng, steps)
    start = end = _rows(marks)
    rules = Blocks(start, start, rng.choice(["steps", "slides", "paths"]), rng.random() < 0.3)
    for _ in range(steps):
        _, end = rng.choice(list(slides(rules, end)) or [(None, end)])
    moved = [name for name in names if "".join(end).index(name) != "".join(start).index(name)]
    shown = rng.sample(moved or names, 1) + rng.sample(names, rng.randint(0, 1))
    goal = tuple("".join(mark if mark in shown else "." for mark in row) for row in end)
    return Blocks(start, goal, rules.moves, rules.lanes)


def pushes(walls, keeper, boxes):
    for letter, (down, right) in _WAYS.items():
        ahead, beyond = [(keeper[0] + far * down, keeper[1] + far * right) for far in (1, 2)]
        if ahead not in walls | boxes:
            yield letter, ahead, boxes
        elif ahead in boxes and beyond not in walls | boxes:
            yield letter.upper(), ahead, boxes - {ahead} | {beyond}


def level_plans(level, most):
    marks = _marks(level.rows)
    walls, boxes, goals, keepers = (
        {at for at in marks if marks[at] in kind} for kind in ("#", "$*", ".*+", "@+")
    )

    def plans(keeper, boxes, left):
        if boxes == goals:
            return [""]
        if not left:
            return []
        return [
            letter + rest
            for letter, *after in pushes(walls, keeper, boxes)
            for rest in plans(*after, left - 1)
        ]

    return {Walk(letters): len(letters) for letters in plans(min(keepers), boxes, most)}


def random_level(rng, steps):
    """Its goals are where a random walk leaves the boxes, or now and then anywhere."""
    height, width = rng.randint(2, 3), rng.randint(3, 4)
    marks = _marks(["#" * (width + 2), *["#" + " " * width + "#"] * height, "#" * (width + 2)])
    floor = [cell for cell in marks if marks[cell] == " "]
    keeper, wall, *boxes = rng.sample(floor, rng.randint(3, 4))
    marks[wall] = "#"
    walls = {cell for cell in marks if marks[cell] == "#"}
    at, goals = keeper, set(boxes)
    for _ in range(steps):
        moves = list(pushes(walls, at, goals)) or [("", at, goals)]
        _, at, goals = rng.choice([move for move in moves if move[0].isupper()] or moves)
    if rng.random() < 0.1:
        goals = set(rng.sample(sorted(set(floor) - walls), len(boxes)))
    elif goals == set(boxes) and rng.random() < 0.9:
        return random_level(rng, steps)
    marks |= dict.fromkeys(goals, ".") | {box: "*" if box in goals else "$" for box in boxes}
    return Sokoban(_rows(marks | {keeper: "+" if keeper in goals else "@"}))
