"""Tiny random puzzles of any genre, from its layers alone, and their answers by brute force."""

import math
import re
from itertools import chain, product

from encoders.pencil import encode
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil, checking
from puzzles.pencil.geometry import around, inner_edges, walled
from puzzles.pencil.keys import DIGITS
from puzzles.pencil.layers.edges import Walls
from puzzles.pencil.layers.listed import Listed
from puzzles.pencil.layers.rooms import Rooms
from puzzles.pencil.rule import Filled

SIZES = [(1, 1), (1, 3), (1, 4), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (2, 5), (4, 3), (4, 4)]
_VALUES = ["yes", "no", "1", "1", "2", "3"]


def random_pencil(genre, rng, effort=1024):
    """Brute force takes some `effort` checks of an answer, or fewer."""
    sizes = [size for size in SIZES if size[0] == size[1] or not genre.square]
    for _ in range(1000):
        try:
            # Of two sizes the larger is taken, since it shows more.
            puzzle = _drawn(genre, *max(rng.choices(sizes, k=2), key=math.prod), rng)
            if _effort(puzzle) <= effort:
                encode(puzzle)
                return puzzle
        except PuzzleError:
            continue  # The tokens make no puzzle, as when a pair lacks an end.
    raise AssertionError(f"no tiny {genre.name} was found")


def _drawn(genre, rows, columns, rng):
    settings, layers = {}, list(genre.layers)
    variants = list(genre.variants.values())
    for key in [*genre.keys.values(), *rng.sample(variants, min(len(variants), 2))]:
        if rng.random() < 0.5:
            if key.layer:
                layers.append(key.layer)
            elif key is DIGITS:
                settings[key.name] = str(rows if genre.has_layer("boxes") else rows + rng.randrange(2))
            elif values := [value for value in _VALUES if re.fullmatch(key.pattern, value)]:
                settings[key.name] = rng.choice(values)
    puzzle = Pencil(genre, rows, columns, settings=settings)
    for layer in sorted(layers, key=lambda layer: layer.key != "regions"):
        puzzle = puzzle.having(**{layer.key: _content(layer, puzzle, rng)})
    return puzzle


def _content(layer, puzzle, rng):
    edges = list(chain(*inner_edges(puzzle.rows, puzzle.columns)))
    if isinstance(layer, Rooms):
        share = rng.choice([0.2, 0.5, 0.7])
        regions = walled(puzzle.cells, {edge for edge in edges if rng.random() < share})
        if rng.random() < 0.25:
            regions = {(r, c): r if rng.random() < 0.8 else rng.randrange(puzzle.rows) for r, c in regions}
        if layer.holes and rng.random() < 0.15:
            regions[rng.choice(puzzle.cells)] = -1
        return regions
    if isinstance(layer, Walls):
        return {edge for edge in edges if rng.random() < 0.2} if rng.random() < 0.4 else set()
    if not layer.has_clues:
        return {}
    places = list(layer.places(puzzle))
    if isinstance(layer, Listed) and not places:
        walks = dict.fromkeys(layer.standard(_walk(puzzle, rng)) for _ in range(6))
        places = [walk for walk in walks if layer.is_place(puzzle, walk)]
    number = len(places) if layer.is_full and rng.random() < 0.5 else min(len(places), rng.randint(0, 3))
    tokens = [rng.choice(rng.choice(layer.symbols).samples(rng.choice([2, 4, 6]))) for _ in range(number)]
    if rng.random() < 0.3:
        tokens = 2 * tokens[:2]  # Some genres need pairs.
    return dict(zip(rng.sample(places, len(places)), tokens, strict=False))


def _walk(puzzle, rng):
    cells = [rng.choice(puzzle.cells)]
    for _ in range(rng.randint(0, 3)):
        if onward := [cell for cell in around(cells[-1]) if cell in puzzle and cell not in cells]:
            cells.append(rng.choice(onward))
    return cells


def _domains(puzzle):
    layer = puzzle.genre.answer.in_cells
    return {cell: values for cell in puzzle.cells if layer and (values := layer.values(puzzle, cell))}


def _effort(puzzle):
    layer = puzzle.genre.answer
    if layer.kind == "regions":
        return 2 ** sum(map(len, inner_edges(puzzle.rows, puzzle.columns)))
    fillings = math.prod(map(len, _domains(puzzle).values()))
    if layer.kind == "lines":
        return (layer.most + 1) ** len(layer.edges(puzzle)) * min(fillings, 2)
    # Most fillings are skipped, the more so the more values a cell has.
    return fillings // (2 if layer.is_boolean else 20)


def answers_of(puzzle):
    layer = puzzle.genre.answer
    if layer.kind == "regions":
        cells, edges = list(_domains(puzzle)), list(chain(*inner_edges(puzzle.rows, puzzle.columns)))
        candidates = {Answer.of(puzzle, walled(cells, set(walls))) for walls in _multisets(edges, 1)}
        return {answer for answer in candidates if checking.fault(puzzle, answer) is None}
    drawings = _multisets(layer.edges(puzzle), layer.most) if layer.kind == "lines" else [()]
    domains = _domains(puzzle)
    return {answer for lines in drawings for answer in _fillings(puzzle, domains, lines)}


def _multisets(items, most):
    for times in product(range(most + 1), repeat=len(items)):
        yield [item for item, number in zip(items, times, strict=True) for _ in range(number)]


def _fillings(puzzle, domains, lines):
    """Count through the cells' values. Once a check fails, skip all that share the cells which it read."""
    cells, digits = list(domains), [0] * len(domains)
    while True:
        values = {cell: domains[cell][digit] for cell, digit in zip(cells, digits, strict=True)}
        answer, place = Answer.of(puzzle, values, lines), len(cells) - 1
        if (read := _read_by_a_fault(puzzle, answer)) is not None:
            place = max((index for index, cell in enumerate(cells) if cell in read), default=-1)
        elif checking.fault(puzzle, answer) is None:
            yield answer
        while place >= 0 and digits[place] + 1 == len(domains[cells[place]]):
            place -= 1
        if place < 0:
            return
        digits[place:] = [digits[place] + 1] + [0] * (len(cells) - place - 1)


def _read_by_a_fault(puzzle, answer):
    """The cells that the first check to fail has looked at, or None if none fails."""
    filled = Filled(puzzle, answer)
    for rule, places in puzzle.demands:
        for place in places:
            if rule.check(filled, place):
                watched = _Watched(puzzle, answer)
                rule.check(watched, place)
                return watched.values.read
    return None


class _Values(dict):
    """It notes the cells that are looked up. Any other use may have seen them all."""

    def __init__(self, values):
        super().__init__(values)
        self.read, self.cells = set(), set(values)

    def __getitem__(self, cell):
        self.read.add(cell)
        return super().__getitem__(cell)

    def get(self, cell, default=None):
        self.read.add(cell)
        return super().get(cell, default)

    def __iter__(self):
        self.read |= self.cells
        return super().__iter__()

    def items(self):
        self.read |= self.cells
        return super().items()

    def values(self):
        self.read |= self.cells
        return super().values()


class _Watched(Filled):
    def __init__(self, puzzle, answer):
        super().__init__(puzzle, answer)
        self.values = _Values(answer.values)
        self.answer = Answer(answer.cells, answer.lines)
        vars(self.answer)["values"] = self.values
