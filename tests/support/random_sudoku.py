"""Small random sudokus with variant rules, and their answers by plain backtracking."""

from dataclasses import replace
from itertools import islice

from encoders.pencil import encode
from encoders.pencil.registry import BUILT_IN
from encoders.pencil.variants import VARIANTS
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil, checking
from puzzles.pencil.geometry import around
from puzzles.pencil.layers.rooms import box_of

_MOST_GRIDS = 40


def grids(blank, givens, rng=None):
    """Each way to finish a plain sudoku."""
    size, (height, width) = blank.digits, box_of(blank)
    cells = sorted(blank.cells, key=lambda cell: cell not in givens)
    values, used = {}, set()

    def fill(done):
        if done == len(cells):
            yield dict(values)
            return
        row, column = cell = cells[done]
        digits = [digit for digit in range(1, size + 1) if givens.get(cell, digit) == digit]
        for digit in rng.sample(digits, len(digits)) if rng else digits:
            needs = {("row", row, digit), ("column", column, digit), (row // height, column // width, digit)}
            if used.isdisjoint(needs):
                values[cell] = digit
                used.update(needs)
                yield from fill(done + 1)
                used.difference_update(needs)

    return fill(0)


def answers_of(puzzle):
    answers = (Answer.of(puzzle, grid) for grid in grids(puzzle, puzzle.numbers))
    return {answer for answer in answers if checking.fault(puzzle, answer) is None}


def with_variants(size, keys, rng, shape=None):
    """Its givens leave a few dozen grids. One of them keeps each clue, where such a clue is soon found.

    With a `shape`, its rows and columns, `size` is only the number of digits.
    """
    puzzle = Pencil(
        BUILT_IN["sudoku"], *shape or (size, size), settings={"digits": str(size)} if shape else {}
    )
    grid = next(grids(puzzle, {}, rng))
    answer = Answer.of(puzzle, grid)
    for key in sorted(keys, key=lambda key: VARIANTS[key].layer is None):
        if layer := VARIANTS[key].layer:
            for _ in range(rng.randint(1, 2)):
                puzzle = _with_clue(puzzle, layer, answer, rng)
        else:
            puzzle = _with_switch(puzzle, key)
    givens = dict(grid)
    for cell in rng.sample(puzzle.cells, len(puzzle.cells)):
        fewer = {other: digit for other, digit in givens.items() if other != cell}
        if len(list(islice(grids(puzzle, fewer), _MOST_GRIDS))) == _MOST_GRIDS:
            break
        givens = fewer
    return puzzle.having(clues=givens)


def _with_switch(puzzle, key):
    switched = replace(puzzle, settings={**puzzle.settings, key: "yes"})
    try:
        encode(switched)
    except PuzzleError:
        return puzzle  # It does not fit a grid of this size.
    return switched


def _with_clue(puzzle, layer, answer, rng):
    places = list(layer.places(puzzle.having(**{layer.key: {}})))
    more = puzzle
    for _ in range(60):
        at = rng.choice(places) if places else layer.standard(_walk(puzzle, rng))
        token = rng.choice(rng.choice(layer.symbols).samples(rng.choice([3, 6, 14])))
        try:
            more = puzzle.having(**{layer.key: {**puzzle[layer.key], at: token}})
        except PuzzleError:
            continue
        if checking.fault(more, answer) is None:
            break
    return more


def _walk(puzzle, rng):
    cells = [rng.choice(puzzle.cells)]
    for _ in range(rng.randint(1, 4)):
        if onward := [cell for cell in around(cells[-1]) if cell in puzzle and cell not in cells]:
            cells.append(rng.choice(onward))
    return cells
