"""A crossword of digits, which the sums of its runs all but decide."""

import math
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from itertools import combinations, compress, groupby
from operator import itemgetter
from random import Random

from encoders.pencil.chooser import Chooser, DeadEnd
from puzzles.pencil import Answer
from puzzles.pencil.geometry import Cell, groups

Run = tuple[Cell, ...]

_DIGITS = range(1, 10)
_ANY_DIGIT = sum(1 << digit for digit in _DIGITS)
_WHITE_SHARE = 0.76
_LONGEST_RUN = 7
_MOST_TO_BLACKEN = 6
_CELLS_FOR_EACH_ROUND = 10
_STEPS_WITHOUT_GAIN = 700
_TEMPERATURE = 1.5
# For a grade: how many guesses it should take to show by elimination that there is one solution.
_GUESSES = {"medium": 4, "hard": 50}
_STEPS_TO_HARDEN_FOR_EACH_CELL = 25


def crossword_of_digits(chooser: Chooser) -> Answer:
    """Random digits leave very many solutions. So they are annealed, until plain elimination finds them.

    Where that fails, a cell turns black. For a harder grade they then change until that takes some guesses.
    """
    white = _white_cells(chooser)
    digit: dict[Cell, int] = {}
    for _ in range(1 + len(white) // _CELLS_FOR_EACH_ROUND):
        cells = sorted(white)
        crossword = _Crossword(cells, _runs(chooser, white))
        digits = crossword.annealed([digit.get(cell, 0) for cell in cells], chooser.rng)
        digit = dict(zip(cells, digits, strict=True))
        doubtful = list(compress(cells, crossword.doubts(digits)))
        if not doubtful:
            if chooser.grade in _GUESSES:
                digits = crossword.hardened(digits, _GUESSES[chooser.grade], chooser.rng)
            return Answer.of(chooser.blank, dict(zip(cells, digits, strict=True)))
        options = (_blackened(chooser, white, cell) for cell in chooser.shuffled(doubtful))
        white = max(filter(None, options), key=len, default=white)
    return Answer.of(chooser.blank, digit)


def _white_cells(chooser: Chooser) -> set[Cell]:
    white = {(r, c) for r, c in chooser.grid.cells if r and c}
    wanted = _WHITE_SHARE * len(white)
    for _ in range(5 * len(white)):
        longest = max(chooser.shuffled(_runs(chooser, white)), key=len)
        if len(longest) <= _LONGEST_RUN and len(white) <= wanted:
            break
        cell = chooser.rng.choice(longest if len(longest) > _LONGEST_RUN else sorted(white))
        white = _blackened(chooser, white, cell) or white
    return white


def _blackened(chooser: Chooser, white: set[Cell], cell: Cell) -> set[Cell] | None:
    """Without the cell, its opposite, and the few that this leaves alone in a run.

    The rest must be connected, and be in every row and column but the first.
    """
    height, width = chooser.grid.height, chooser.grid.width
    fewer = white - {cell, (height - cell[0], width - cell[1])}
    while lone := {run[0] for run in _runs(chooser, fewer) if len(run) == 1}:
        fewer -= lone
    lines = len({r for r, _ in fewer}) + len({c for _, c in fewer})
    is_sound = lines == height + width - 2 and len(groups(fewer)) == 1
    return fewer if is_sound and len(white) - len(fewer) <= _MOST_TO_BLACKEN else None


def _runs(chooser: Chooser, white: Set[Cell]) -> list[Run]:
    lines = [*chooser.grid.rows, *chooser.grid.columns]
    return [
        tuple(run) for line in lines for is_white, run in groupby(line, lambda at: at in white) if is_white
    ]


class _Crossword:
    """For speed, cells and runs go by their numbers."""

    def __init__(self, cells: Sequence[Cell], runs: Sequence[Run]) -> None:
        self.runs = [[cells.index(cell) for cell in run] for run in runs]
        self.runs_of = [[number for number, run in enumerate(runs) if cell in run] for cell in cells]
        self._getters = [itemgetter(*run) for run in self.runs]

    def annealed(self, digits: list[int], rng: Random) -> list[int]:
        """A cell that has 0 first gets a random digit."""
        for cell, digit in enumerate(digits):
            if not (free := self._free_digits(digits, cell)) and not digit:
                raise DeadEnd
            digits[cell] = digit or rng.choice(free)
        doubts = self.doubts(digits)
        best, fewest, idle = digits, sum(doubts), 0
        while fewest and idle < _STEPS_WITHOUT_GAIN + 5 * len(digits):
            idle += 1
            (runs,) = rng.choices(self.runs_of, doubts)
            trial = self._changed(digits, rng.choice(runs), rng)
            left = self.doubts(trial)
            if sum(left) <= sum(doubts) + _TEMPERATURE * rng.expovariate(1):
                digits, doubts = trial, left
                if sum(doubts) < fewest:
                    best, fewest, idle = digits, sum(doubts), 0
        return best

    def hardened(self, digits: list[int], wanted: int, rng: Random) -> list[int]:
        """The digits are the only solution, and stay so."""
        most = 0
        for _ in range(_STEPS_TO_HARDEN_FOR_EACH_CELL * len(digits)):
            trial = self._changed(digits, rng.randrange(len(self.runs)), rng)
            guesses = self._guesses(trial, 3 * wanted)
            if guesses is not None and guesses >= most:
                digits, most = trial, guesses
            if most >= wanted:
                break
        return digits

    def _changed(self, digits: Sequence[int], run: int, rng: Random) -> list[int]:
        trial = list(digits)
        for cell in rng.sample(self.runs[run], rng.randint(1, 2)):
            trial[cell] = rng.choice(self._free_digits(trial, cell) or [trial[cell]])
        return trial

    def _free_digits(self, digits: Sequence[int], cell: int) -> list[int]:
        taken = {digits[other] for run in self.runs_of[cell] for other in self.runs[run]}
        return [digit for digit in _DIGITS if digit not in taken]

    def doubts(self, digits: Sequence[int]) -> list[float]:
        """For each cell, the logarithm of the number of candidates that elimination leaves it."""
        candidates = [_ANY_DIGIT] * len(digits)
        self._eliminate(candidates, self._totals(digits), set(range(len(self.runs))))
        return [math.log2(bits.bit_count()) for bits in candidates]

    def _guesses(self, digits: Sequence[int], most: int) -> int | None:
        """How many a search takes. None if it finds another solution, or takes more than `most`."""
        totals = self._totals(digits)
        solution = [1 << digit for digit in digits]
        cases = [([_ANY_DIGIT] * len(digits), set(range(len(self.runs))))]
        guesses = 0
        while cases:
            candidates, waiting = cases.pop()
            if not self._eliminate(candidates, totals, waiting) or candidates == solution:
                continue
            counts = [
                (bits.bit_count(), cell) for cell, bits in enumerate(candidates) if bits.bit_count() > 1
            ]
            if not counts or guesses == most:
                return None
            guesses += 1
            _, cell = min(counts)
            lowest = candidates[cell] & -candidates[cell]
            for bits in (lowest, candidates[cell] - lowest):
                cases.append(([*candidates[:cell], bits, *candidates[cell + 1 :]], set(self.runs_of[cell])))
        return guesses

    def _totals(self, digits: Sequence[int]) -> list[int]:
        return [sum(get(digits)) for get in self._getters]

    def _eliminate(self, candidates: list[int], totals: Sequence[int], waiting: set[int]) -> bool:
        """It starts from the runs that are `waiting`. False if a cell loses all of its candidates."""
        while waiting:
            number = waiting.pop()
            for index, bits in _eliminated(totals[number], self._getters[number](candidates)):
                if not bits:
                    return False
                cell = self.runs[number][index]
                candidates[cell] = bits
                waiting.update(self.runs_of[cell])
        return True


@lru_cache(maxsize=50_000)
def _eliminated(total: int, candidates: tuple[int, ...]) -> list[tuple[int, int]]:
    """The places in a run that lose candidates, each with those that are left, as bits."""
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
    return [(index, bits) for index, bits in enumerate(allowed) if bits != candidates[index]]


@cache
def _digit_sets(size: int, total: int) -> list[int]:
    return [sum(1 << digit for digit in each) for each in combinations(_DIGITS, size) if sum(each) == total]
