"""A crossword of digits, which the sums of its runs all but decide."""

import math
from collections.abc import Mapping, Sequence, Set
from functools import cache, lru_cache
from itertools import combinations, groupby

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell, groups

Run = tuple[Cell, ...]

_DIGITS = range(1, 10)
_ANY_DIGIT = sum(1 << digit for digit in _DIGITS)
_WHITE_SHARE = 0.74
_LONGEST_RUN = 7
_STEPS_FOR_EACH_CELL = 150
_TEMPERATURE = 1.0


def crossword_of_digits(chooser: Chooser) -> Answer:
    """Random digits leave very many solutions. So they are annealed, until plain elimination finds them."""
    rng = chooser.rng
    white = _white_cells(chooser)
    runs = _runs(chooser, white)
    runs_of = {cell: [run for run in runs if cell in run] for cell in sorted(white)}
    digit: dict[Cell, int] = {}

    def other_digit(cell: Cell) -> int | None:
        taken = {digit.get(each) for run in runs_of[cell] for each in run}
        return rng.choice([each for each in _DIGITS if each not in taken] or [digit.get(cell)])

    for cell in runs_of:
        if (first := other_digit(cell)) is None:
            raise DeadEnd
        digit[cell] = first
    doubts = _doubts(runs, runs_of, digit)
    for _ in range(_STEPS_FOR_EACH_CELL * len(white)):
        if not doubts:
            break
        cell = rng.choice(rng.choice(runs_of[rng.choice(list(doubts))]))
        trial = digit | {cell: other_digit(cell) or digit[cell]}
        left = _doubts(runs, runs_of, trial)
        if sum(left.values()) <= sum(doubts.values()) + _TEMPERATURE * rng.expovariate(1):
            digit, doubts = trial, left
    return Answer.of(chooser.blank, digit)


def _white_cells(chooser: Chooser) -> set[Cell]:
    """Past the first row and column, they are connected, are in every line, and look alike upside down."""
    height, width = chooser.grid.height, chooser.grid.width
    white = {(r, c) for r, c in chooser.grid.cells if r and c}
    wanted = _WHITE_SHARE * len(white)
    for _ in range(5 * len(white)):
        longest = max(chooser.shuffled(_runs(chooser, white)), key=len)
        if len(longest) <= _LONGEST_RUN and len(white) <= wanted:
            break
        row, column = chooser.rng.choice(longest if len(longest) > _LONGEST_RUN else sorted(white))
        fewer = white - {(row, column), (height - row, width - column)}
        while lone := {run[0] for run in _runs(chooser, fewer) if len(run) == 1}:
            fewer -= lone
        lines = len({r for r, _ in fewer}) + len({c for _, c in fewer})
        if len(white) - len(fewer) <= 6 and lines == height + width - 2 and len(groups(fewer)) == 1:
            white = fewer
    return white


def _runs(chooser: Chooser, white: Set[Cell]) -> list[Run]:
    lines = [*chooser.grid.rows, *chooser.grid.columns]
    return [
        tuple(run) for line in lines for is_white, run in groupby(line, lambda at: at in white) if is_white
    ]


def _doubts(
    runs: Sequence[Run], runs_of: Mapping[Cell, Sequence[Run]], digit: Mapping[Cell, int]
) -> dict[Cell, float]:
    """For each cell that elimination leaves open, the logarithm of its number of candidates."""
    candidates = dict.fromkeys(digit, _ANY_DIGIT)
    waiting = dict.fromkeys(runs)
    while waiting:
        del waiting[run := next(iter(waiting))]
        before = tuple([candidates[cell] for cell in run])
        after = _eliminated(sum([digit[cell] for cell in run]), before)
        if after != before:
            for cell, old, new in zip(run, before, after, strict=True):
                if old != new:
                    candidates[cell] = new
                    waiting |= dict.fromkeys(runs_of[cell])
    return {cell: math.log2(bits.bit_count()) for cell, bits in candidates.items() if bits.bit_count() > 1}


@lru_cache(maxsize=50_000)
def _eliminated(total: int, candidates: tuple[int, ...]) -> tuple[int, ...]:
    """The candidates of a run's cells, as bits, that some set of digits with its sum allows."""
    known = sum(bits for bits in candidates if bits.bit_count() == 1)
    open_bits = [bits if bits.bit_count() == 1 else bits & ~known for bits in candidates]
    allowed = [0] * len(candidates)
    for digits in _digit_sets(len(candidates), total):
        fitting = [bits & digits for bits in open_bits]
        once = twice = 0
        for bits in fitting:
            twice |= once & bits
            once |= bits
        if once == digits and all(fitting):
            for index, bits in enumerate(fitting):
                # A digit that fits only one cell goes there.
                allowed[index] |= bits & ~twice or bits
    return tuple(allowed)


@cache
def _digit_sets(size: int, total: int) -> list[int]:
    return [sum(1 << digit for digit in each) for each in combinations(_DIGITS, size) if sum(each) == total]
