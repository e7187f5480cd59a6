"""Every raking of a small garden by plain depth-first search, with its own reading of the rules.

A garden here is its picture, a list of rows, so that nothing is shared with the code under test.
"""

import random
from collections import Counter

COMPASS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
RULES = ["plain", "wide-rake", "no-u-turn"]


def marked(rows, marks):
    return {(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks}


def rakings(rows, rule="plain"):
    """The turns of each raking, by its path."""
    sand = marked(rows, ".G")
    return {
        path: sum(bend != 0 for bend in bends(path))
        for path in strokes(sand, *marked(rows, "G"))
        if suits_rake(path, sand, rule) and all(one_run(path, stone) for stone in marked(rows, "O"))
    }


def by_cost(turns_by_path):
    return dict(Counter(turns_by_path.values()))


def strokes(sand, gate):
    """Each way from the gate over all the sand."""
    beside = {(r, c): [(r + dr, c + dc) for dr, dc in COMPASS] for r, c in sand}
    path, left = [gate], sand - {gate}

    def extend():
        if not left:
            yield tuple(path)
        for cell in beside[path[-1]]:
            if cell in left:
                left.remove(cell)
                path.append(cell)
                yield from extend()
                left.add(path.pop())

    return extend()


def bends(path):
    """For each cell but the last: 1 for a left turn, -1 for a right turn and 0 for none."""
    walk = [(path[0][0] + 1, path[0][1]), *path]
    return [
        (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])
        for a, b, c in zip(walk, walk[1:], walk[2:], strict=False)
    ]


def suits_rake(path, sand, rule):
    if rule == "plain":
        return True
    turns = bends(path)
    for index in range(len(turns) - 1):
        if turns[index] != 0 and turns[index] == turns[index + 1]:
            # The stroke leaves a U-turn by the way opposite to that by which it came.
            dr, dc = (path[index + 1][axis] - path[index + 2][axis] for axis in (0, 1))
            if rule == "no-u-turn" or any((r + dr, c + dc) in sand for r, c in path[index : index + 2]):
                return False
    r, c = path[-1]
    return rule == "no-u-turn" or any((r + dr, c + dc) not in sand for dr, dc in COMPASS)


def one_run(path, stone):
    times = [time for time, (r, c) in enumerate(path) if max(abs(r - stone[0]), abs(c - stone[1])) == 1]
    return not times or times[-1] - times[0] == len(times) - 1


def random_rows(rng: random.Random, height, width, stones, ripple_share=0.3):
    cells = [["."] * width for _ in range(height)]
    for _ in range(stones):
        cells[rng.randrange(height)][rng.randrange(width)] = "O" if rng.random() < ripple_share else "#"
    cells[-1][rng.randrange(width)] = "G"
    return ["".join(row) for row in cells]


def random_cases(seed, number, most_sand=24):
    """Seeded (rows, rule, rakings). Most random gardens have no raking, so few of those are kept."""
    rng = random.Random(seed)
    while number:
        height, width = rng.randint(1, 6), rng.randint(1, 6)
        rows = random_rows(rng, height, width, rng.randint(0, height * width // 4))
        if min(8, most_sand // 2) * (rng.random() > 0.02) <= len(marked(rows, ".G")) <= most_sand:
            rule = rng.choice(["plain", *RULES])
            found = rakings(rows, rule)
            if found or rng.random() < 0.05:
                number -= 1
                yield rows, rule, found
