"""Eight classic problems, each written once for any modelling library that `Library` is written for."""

import random
from itertools import combinations, pairwise, product
from typing import Any, Protocol

_INKALA = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
_INKALA_SOLVED = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
# Fisher and Thompson's 6x6 job shop: each job's machines in order, and the time on each.
_FT06_MACHINES = ("201354", "124503", "235014", "102345", "214503", "135042")
_FT06_TIMES = (
    (1, 3, 6, 7, 3, 6),
    (8, 5, 10, 10, 10, 4),
    (5, 4, 8, 9, 1, 7),
    (5, 5, 5, 3, 8, 9),
    (9, 3, 5, 4, 3, 1),
    (3, 3, 9, 10, 4, 1),
)


class Library(Protocol):
    def integers(self, number: int, low: int, high: int) -> list[Any]: ...
    def require(self, conditions: Any) -> None: ...
    def all_different(self, values: list[Any]) -> None: ...
    def solve(self, shown: list[Any]) -> list[int]: ...
    def count(self) -> int: ...
    def minimize(self, cost: Any) -> int: ...


def _sudoku_grid(model: Library) -> list[Any]:
    cells = model.integers(81, 1, 9)
    for n in range(9):
        model.all_different(cells[9 * n : 9 * n + 9])
        model.all_different(cells[n::9])
        top, left = 3 * (n // 3), 3 * (n % 3)
        model.all_different([cells[9 * (top + r) + left + c] for r, c in product(range(3), repeat=2)])
    return cells


def sudoku(model: Library) -> bool:
    cells = _sudoku_grid(model)
    model.require([cell == int(clue) for cell, clue in zip(cells, _INKALA, strict=True) if clue != "."])
    return "".join(map(str, model.solve(cells))) == _INKALA_SOLVED


def killer_sudoku(model: Library) -> bool:
    """Random cages of two to four cells, over a known grid."""
    cells = _sudoku_grid(model)
    rng = random.Random(0)
    free = set(range(81))
    cages = []
    while free:
        cage = [min(free)]
        for _ in range(rng.randint(1, 3)):
            below = {cell + 9 for cell in cage}
            to_the_right = {cell + 1 for cell in cage if cell % 9 < 8}
            beside = (below | to_the_right) & free
            options = [
                cell
                for cell in sorted(beside)
                if all(_INKALA_SOLVED[cell] != _INKALA_SOLVED[c] for c in cage)
            ]
            cage += rng.sample(options, min(1, len(options)))
        free -= set(cage)
        total = sum(int(_INKALA_SOLVED[cell]) for cell in cage)
        cages.append((cage, total))
        model.all_different([cells[cell] for cell in cage])
        model.require([sum(cells[cell] for cell in cage) == total])
    found = model.solve(cells)
    return all(sum(found[cell] for cell in cage) == total for cage, total in cages)


def count_queens(model: Library, size: int = 9) -> int:
    queens = model.integers(size, 1, size)
    for slope in (0, 1, -1):
        model.all_different([queen + slope * row for row, queen in enumerate(queens)])
    return model.count()


def magic_square(model: Library, size: int = 5) -> bool:
    cells = model.integers(size * size, 1, size * size)
    model.all_different(cells)
    lines = [cells[:: size + 1], cells[size - 1 : -1 : size - 1]]
    lines += [line for n in range(size) for line in (cells[n::size], cells[n * size : (n + 1) * size])]
    model.require([sum(line) == size * (size * size + 1) // 2 for line in lines])
    return len(set(model.solve(cells))) == size * size


def golomb_ruler(model: Library, size: int = 8) -> int:
    marks = model.integers(size, 0, size * size)
    model.require([marks[0] == 0, *(a < b for a, b in pairwise(marks))])
    model.all_different([b - a for a, b in combinations(marks, 2)])
    return model.minimize(marks[-1])


def count_langford(model: Library, size: int = 8) -> int:
    places = model.integers(2 * size, 1, 2 * size)
    model.all_different(places)
    model.require([places[size + n] == places[n] + n + 2 for n in range(size)])
    return model.count()


def send_more_money(model: Library) -> int:
    digit = dict(zip("SENDMORY", model.integers(8, 0, 9), strict=True))
    model.all_different(list(digit.values()))
    send, more, money = (
        sum(10**n * digit[c] for n, c in enumerate(word[::-1])) for word in ("SEND", "MORE", "MONEY")
    )
    model.require([send + more == money, digit["S"] > 0, digit["M"] > 0])
    return model.count()


def job_shop(model: Library) -> int:
    times = _FT06_TIMES
    (end,) = model.integers(1, 0, sum(map(sum, times)))
    tasks: list[tuple[str, Any, int]] = []
    for machines, durations in zip(_FT06_MACHINES, times, strict=True):
        starts = model.integers(6, 0, sum(map(sum, times)))
        model.require(
            [a + time <= b for (a, b), time in zip(pairwise([*starts, end]), durations, strict=True)]
        )
        tasks += zip(machines, starts, durations, strict=True)
    # Two tasks on one machine do not overlap.
    model.require([(a + s <= b) | (b + t <= a) for (m, a, s), (n, b, t) in combinations(tasks, 2) if m == n])
    return model.minimize(end)


ANSWERS = {
    sudoku: True,
    killer_sudoku: True,
    count_queens: 352,
    magic_square: True,
    golomb_ruler: 34,
    count_langford: 300,
    send_more_money: 1,
    job_shop: 55,
}
