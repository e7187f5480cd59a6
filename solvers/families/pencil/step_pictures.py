"""Pictures of an explanation: the grid as it stood, with what each step uses and what it gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.answers.numbers import Numbers
from puzzles.pencil.figures import (
    PAPER,
    PENCIL,
    SHADE,
    SMALL_TEXT,
    Disc,
    Figure,
    Level,
    Polygon,
    Stroke,
    Text,
    moved,
)
from puzzles.pencil.geometry import Cell, Point, border, middle
from puzzles.pencil.marks import Mark, answer_of
from puzzles.pencil.partial import absent_lines, candidate_figures, empty_cells, known_borders
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import CELL, figures_of, markup, room_for
from puzzles.render.pictures.svg import FAINT_INK, Picture, inheriting
from solvers.core.deductions import Deduction, Numbered, Reasoning, grouped, link_label, paragraphs

# For lines and figures, and for a shaded cell.
_OLD = PENCIL, SHADE
_NEW = "#c2410c", "#f0a070"
_SUPPOSED = "#7c3aed", "#c4b0f0"
_USED, _BROKEN = "#ffe680", "#d11a2a"
_MOST_IN_A_PICTURE = 4
_BATCH_SIZES = (64, 16, 4)
_MOST_HIGHLIGHTED = 0.25
_MOST_CANDIDATES_SHOWN, _MOST_BARRED_SHOWN = 12, 3
# A page has hundreds of marks, so what most of them share is written once for each picture.
_STYLE = {
    "fill": "none",
    "stroke_linecap": "round",
    "stroke_linejoin": "round",
    "stroke_width": "1.5",
    "text_anchor": "middle",
    "font_weight": "600",
}


def step_cards(puzzle: Pencil, reasoning: Reasoning) -> list[Card]:
    """The puzzle with a key, and then a picture for each supposition, and for every few other steps."""
    sheet = _Sheet(puzzle, reasoning)
    note = [" ".join(puzzle.instructions()), reasoning.summary(), " ".join(_key(puzzle, reasoning))]
    opening = Card(sheet.picture(0), "The puzzle", "\n".join(note))
    return [opening, *map(sheet.card, _in_pictures(puzzle, reasoning))]


def _key(puzzle: Pencil, reasoning: Reasoning) -> Iterator[str]:
    """To those marks that the pictures have."""
    marks = _all_marks(reasoning.deductions)
    yield "r2c3 is row 2, column 3. New marks are orange, and what they rest on is yellow."
    if any(empty_cells(puzzle, answer_of(puzzle, [mark for mark in marks if mark.to is None]))):
        yield "A dot is a cell that stays empty."
    if any(mark.to and mark.value == 0 for mark in marks):
        yield "A cross is a line that is ruled out."
    if any(deduction.rules_out for deduction in reasoning.deductions):
        yield "Small figures are the values that a cell may still have, or if struck out, may not."
    if reasoning.rounds:
        yield "A supposition is purple: it starts at the ?, follows the letters, and fails at the red frame."


def step_card(puzzle: Pencil, reasoning: Reasoning, index: int) -> Card:
    return _Sheet(puzzle, reasoning).card([(index + 1, reasoning.deductions[index])])


def _in_pictures(puzzle: Pencil, reasoning: Reasoning) -> Iterator[Numbered]:
    """As many direct steps to a picture as leave it clear what each rests on."""
    for is_direct, groups in groupby(
        grouped([*enumerate(reasoning.deductions, 1)]), lambda group: group[0][1].kind == "direct"
    ):
        if not is_direct:
            yield from groups
            continue
        steps = [step for group in groups for step in group]
        start = 0
        for end in range(1, len(steps)):
            used = {cell for _, deduction in steps[start : end + 1] for cell in deduction.cells}
            noted = {mark.cell for _, deduction in steps[start:end] for mark in deduction.rules_out}
            hides_a_note = any(mark.cell in noted for mark in steps[end][1].sets)
            is_full = end - start == _MOST_IN_A_PICTURE or len(used) > _MOST_HIGHLIGHTED * len(puzzle.cells)
            if is_full or hides_a_note:
                yield steps[start:end]
                start = end
        yield steps[start:]


class _Sheet:
    """The pictures of one explanation. They share the puzzle, and the earlier marks in batches."""

    def __init__(self, puzzle: Pencil, reasoning: Reasoning) -> None:
        self._puzzle, self._deductions = puzzle, reasoning.deductions
        figures = figures_of(puzzle)
        top, _, left, _ = (room / CELL + 0.3 for room in room_for(puzzle, figures))
        labels = [(f"r{row + 1}", (row + 0.5, -left - 0.05)) for row in range(puzzle.rows)]
        labels += [(f"c{column + 1}", (-top, column + 0.5)) for column in range(puzzle.columns)]
        figures += [Text(text, SMALL_TEXT, FAINT_INK, centre, bold=False) for text, centre in labels]
        self._room = room_for(puzzle, figures)
        self._printed = _shared_bands(figures)
        self._batches: dict[tuple[int, int], list[Picture]] = {}

    def card(self, steps: Numbered) -> Card:
        (first, deduction), last = steps[0], steps[-1][0]
        used = _highlights(self._puzzle, deduction.because or [each for _, each in steps])
        notes = _notes(self._puzzle, self._deductions[: first - 1], [each for _, each in steps])
        picture = self.picture(first - 1, used, notes, _figures(self._puzzle, steps))
        lines = [line.strip() for group in paragraphs(steps) for line in group]
        return Card(
            picture, f"Steps {first} to {last}" if first < last else f"Step {first}", "\n".join(lines)
        )

    def picture(
        self,
        steps_made: int,
        under: Iterable[Figure] = (),
        notes: Iterable[list[Figure]] = (),
        over: Iterable[Figure] = (),
    ) -> Picture:
        """`notes` are by the cell, since most stay the same from one picture to the next."""
        below, above = (_bands(map(_on_whole_pixels, figures)) for figures in (under, over))
        earlier = map(self._batch, _batches(steps_made))
        layers = [below, self._printed, *earlier, *map(_shared_bands, notes), above]
        parts = [part for band in zip(*layers, strict=True) for part in band]
        top, bottom, left, right = self._room
        body = Picture(0, 0, "".join(part.body for part in parts)).at(left, top, 1, **_STYLE)
        width, height = (
            left + (self._puzzle.columns + 0.3) * CELL + right,
            top + self._puzzle.rows * CELL + bottom,
        )
        return Picture(width, height, body, frozenset().union(*(part.defs for part in parts)))

    def _batch(self, span: tuple[int, int]) -> list[Picture]:
        if span not in self._batches:
            figures = _marks(self._puzzle, _all_marks(self._deductions[slice(*span)]), _OLD)
            self._batches[span] = _shared_bands(map(_on_whole_pixels, figures))
        return self._batches[span]


def _batches(steps: int) -> Iterator[tuple[int, int]]:
    """The first so many steps, cut at the same places whatever their number."""
    start = 0
    for size in _BATCH_SIZES:
        while start + size <= steps:
            yield start, start + size
            start += size
    if start < steps:
        yield start, steps


def _bands(figures: Iterable[Figure]) -> list[Picture]:
    """What goes under the grid, the lines, and what goes over those."""
    figures = list(figures)
    bands = ((Level.TINT, Level.GROUND), (Level.GRID, Level.LINES), (Level.SYMBOLS, Level.TEXT))
    bodies = (markup(each for each in figures if low <= each.level <= high) for low, high in bands)
    return [Picture(0, 0, inheriting(body, _STYLE)) for body in bodies]


def _on_whole_pixels(figure: Figure) -> Figure:
    """A stroke then takes fewer digits to write."""
    if not isinstance(figure, Stroke):
        return figure
    return figure._replace(
        points=[(round(y * CELL) / CELL, round(x * CELL) / CELL) for y, x in figure.points]
    )


def _shared_bands(figures: Iterable[Figure]) -> list[Picture]:
    return [band.shared() if band.body else band for band in _bands(figures)]


def _figures(puzzle: Pencil, steps: Numbered) -> Iterator[Figure]:
    deductions = [deduction for _, deduction in steps]
    chain = deductions[0].because
    if chain:
        yield from _marks(puzzle, _supposed(deductions[0]), _SUPPOSED)
        links = {link_label(index): link.sets + link.rules_out for index, link in enumerate(chain)}
        yield from _tags(puzzle, {"?": deductions[0].supposes, **links}, _SUPPOSED[0])
        yield from _frame(puzzle, chain[-1])
        return
    yield from _marks(puzzle, _all_marks(deductions), _NEW)
    if len(steps) > 1:
        yield from _tags(puzzle, {str(number): each.sets + each.rules_out for number, each in steps}, _NEW[0])


def _notes(puzzle: Pencil, earlier: Sequence[Deduction], own: Sequence[Deduction]) -> Iterator[list[Figure]]:
    old = _all_marks(earlier)
    if chain := own[0].because:
        return _candidates(puzzle, earlier, chain, old + _supposed(own[0]), _SUPPOSED[0])
    return _candidates(puzzle, earlier, own, old + _all_marks(own), _NEW[0])


def _supposed(supposition: Deduction) -> Counter[Mark]:
    return Counter[Mark](supposition.supposes) | _all_marks(supposition.because)


def _all_marks(deductions: Iterable[Deduction]) -> Counter[Mark]:
    marks = Counter[Mark]()
    for deduction in deductions:
        for mark, times in Counter(deduction.sets).items():
            marks[mark] = max(marks[mark], times)
    return marks


def _highlights(puzzle: Pencil, deductions: Iterable[Deduction]) -> Iterator[Figure]:
    """Strokes of one width come together, since they are then written as one path."""
    cells: set[Cell] = set()
    marks: dict[Mark, None] = {}
    for deduction in deductions:
        cells.update((r, c) for clue in deduction.clues for r, c in clue.cells)
        cells.update(deduction.cells)
        marks |= {mark: None for mark in (*deduction.rests_on, *deduction.rests_on_ruled_out) if mark.to}
    drawn = [mark for mark in marks if mark.value in (None, "parted")]
    yield from (Stroke(_ends(puzzle, mark), _USED, 0.3, Level.GRID) for mark in drawn)
    spots = [_spot(puzzle, mark) for mark in marks if mark not in drawn]
    yield from (Stroke([spot, spot], _USED, 0.44, Level.GRID) for spot in spots)
    for cell in sorted(cell for cell in cells if cell in puzzle):
        width = 0.04 if cell in puzzle.blocked else 0.14
        # A frame shows on a shaded or black cell too, and leaves what is in the cell as it is.
        yield from moved([Stroke(_square(0.48 - width / 2), _USED, width, Level.GRID)], middle(cell))


def _square(half: float) -> list[Point]:
    return [(-half, -half), (-half, half), (half, half), (half, -half), (-half, -half)]


def _frame(puzzle: Pencil, broken: Deduction) -> Iterator[Figure]:
    """Round the place of the rule that is broken, or else round the marks that break it."""
    points = [middle(cell) for rule in broken.rules[:1] for cell in rule.cells]
    lines = [set(_ends(puzzle, mark)) for mark in broken.rests_on if mark.to]
    if not points and lines and len(meeting := set.intersection(*lines)) == 1:
        points = list(meeting)
    if not points:
        points = [_spot(puzzle, mark) for mark in (*broken.rests_on, *broken.rests_on_ruled_out)]
    if points:
        ys, xs = zip(*points, strict=True)
        top, bottom, left, right = min(ys) - 0.42, max(ys) + 0.42, min(xs) - 0.42, max(xs) + 0.42
        yield Stroke([(top, left), (top, right), (bottom, right), (bottom, left), (top, left)], _BROKEN, 0.05)


def _marks(puzzle: Pencil, marks: Counter[Mark], colours: tuple[str, str]) -> Iterator[Figure]:
    entered = [mark for mark in marks.elements() if mark.to is None or mark.value is None]
    # Under a supposition, a cell may get two numbers.
    values = defaultdict(list)
    if puzzle.genre.kind == "numbers":
        for mark in entered:
            values[mark.cell].append(str(mark.value))
    twice = {cell: "/".join(own) for cell, own in values.items() if len(own) > 1}
    part = answer_of(puzzle, [mark for mark in entered if mark.cell not in twice])
    figures = [*puzzle.genre.answer.figures(puzzle, part), *empty_cells(puzzle, part)]
    figures += [Text(text, 0.42, PENCIL, middle(cell), bold=False) for cell, text in twice.items()]
    ends = {(mark.cell, mark.to): mark.value for mark in marks if mark.to and mark.value is not None}
    if isinstance(puzzle.genre.answer, Lines):
        crossed = {line for line, most in ends.items() if most == 0}
        figures += absent_lines(puzzle, Answer(), set(puzzle.genre.answer.edges(puzzle)) - crossed)
    else:
        figures += known_borders(Answer(), {pair: value == "joined" for pair, value in ends.items()})
    return (_recoloured(figure, dict(zip(_OLD, colours, strict=True))) for figure in figures)


def _recoloured(figure: Figure, colours: dict[str, str]) -> Figure:
    if isinstance(figure, Disc):
        fill, outline = (colours.get(each, each) for each in (figure.fill, figure.outline))
        return figure._replace(fill=fill, outline=outline)
    if isinstance(figure, Polygon):
        return figure._replace(fill=colours.get(figure.fill, figure.fill))
    return figure._replace(colour=colours.get(figure.colour, figure.colour))


def _candidates(
    puzzle: Pencil, earlier: Iterable[Deduction], own: Iterable[Deduction], marks: Iterable[Mark], colour: str
) -> Iterator[list[Figure]]:
    """In each open cell of which a step has ruled out a value: those that no step has."""
    layer = puzzle.genre.answer.in_cells
    barred = defaultdict(set)
    for deduction in (*earlier, *own):
        for mark in deduction.rules_out:
            barred[mark.cell].add(mark.value)
    changed = {mark.cell for deduction in own for mark in deduction.rules_out}
    for cell in sorted(barred.keys() - {mark.cell for mark in marks if mark.to is None}):
        assert layer is not None
        domain, ink = layer.values(puzzle, cell), colour if cell in changed else PENCIL
        number_left = len(domain) - len(barred[cell])
        if len(barred[cell]) <= _MOST_BARRED_SHOWN < number_left:
            word = layer.word if isinstance(layer, Numbers) else str
            figures: list[Figure] = []
            for place, value in enumerate(sorted(barred[cell])):
                struck: list[Figure] = [
                    Text(word(value), SMALL_TEXT, ink, bold=False),
                    Stroke([(0.1, -0.1), (-0.1, 0.1)], ink, 0.025),
                ]
                figures += moved(struck, (cell[0] + 0.76, cell[1] + 0.22 + 0.28 * place))
            yield figures
        elif number_left <= _MOST_CANDIDATES_SHOWN:
            left = [value for value in domain if value not in barred[cell]]
            yield [_recoloured(each, {PENCIL: ink}) for each in candidate_figures(puzzle, {cell: left})]


def _tags(puzzle: Pencil, labelled: Mapping[str, Sequence[Mark]], colour: str) -> Iterator[Figure]:
    """Each label goes beside the first of its marks. Those of one spot stand in a row."""
    taken = Counter[Point]()
    for label, marks in labelled.items():
        if marks:
            y, x = spot = _spot(puzzle, marks[0])
            up, right = (0.31, -0.31) if marks[0].to is None else (0.24, 0.24)
            centre = y - up, x + right + 0.38 * taken[spot]
            taken[spot] += 1
            yield Disc(0.11 + 0.06 * len(label), colour, PAPER, centre, Level.TEXT)
            yield Text(label, SMALL_TEXT, PAPER, centre)


def _ends(puzzle: Pencil, mark: Mark) -> Sequence[Point]:
    assert mark.to is not None
    if mark.value == "parted":
        return border(mark.cell, mark.to)
    return [end if puzzle.genre.answer.on_corners else middle(end) for end in (mark.cell, mark.to)]


def _spot(puzzle: Pencil, mark: Mark) -> Point:
    if mark.to is None:
        return middle(mark.cell)
    (y, x), (other_y, other_x) = _ends(puzzle, mark)
    return (y + other_y) / 2, (x + other_x) / 2
