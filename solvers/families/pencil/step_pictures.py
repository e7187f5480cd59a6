"""Pictures of an explanation: the grid as it stood, with what each step uses and what it gives."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.lines import Lines
from puzzles.pencil.figures import (
    PAPER,
    PENCIL,
    SHADE,
    Disc,
    Figure,
    Level,
    Polygon,
    Stroke,
    Text,
    ground,
    moved,
)
from puzzles.pencil.geometry import Cell, Point, border, middle
from puzzles.pencil.marks import Mark, answer_of
from puzzles.pencil.partial import absent_lines, candidate_figures, empty_cells, known_borders
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import CELL, figures_of, markup, room_for
from puzzles.render.pictures.svg import FAINT_INK, Picture
from solvers.core.deductions import Deduction, Reasoning, link_label, rules_quoted

# For lines and figures, and for a shaded cell.
_OLD = PENCIL, SHADE
_NEW = "#c2410c", "#f0a070"
_SUPPOSED = "#7c3aed", "#c4b0f0"
_USED, _BROKEN = "#fff2b0", "#d11a2a"
_MOST_IN_A_PICTURE = 5
_MOST_HIGHLIGHTED = 0.4
_MOST_CANDIDATES_SHOWN = 12
_KEY = (
    "r2c3 is row 2, column 3. Each picture has earlier marks in blue and grey, and its own in orange, "
    "numbered by step. What they rest on is yellow. A dot is a cell that stays empty, a cross a line that is "
    "ruled out, and small figures the values that a cell may still have. A supposition is purple: it starts "
    "at the ?, runs through the letters, and breaks a rule in the red frame."
)

Numbered = Sequence[tuple[int, Deduction]]


def step_cards(puzzle: Pencil, reasoning: Reasoning) -> list[Card]:
    """The puzzle with a key, and then a picture for each supposition, and for every few other steps."""
    cards = [Card(_picture(puzzle, []), "The puzzle", f"{reasoning.summary()}\n{_KEY}")]
    for group in reasoning.groups():
        cards += [step_card(puzzle, reasoning, steps) for steps in _in_pictures(puzzle, group)]
    return cards


def _in_pictures(puzzle: Pencil, group: Numbered) -> Iterator[Numbered]:
    """As many steps to a picture as leave it clear what each rests on."""
    start = 0
    for end in range(1, len(group)):
        used = {cell for _, deduction in group[start : end + 1] for cell in deduction.cells}
        if end - start == _MOST_IN_A_PICTURE or len(used) > _MOST_HIGHLIGHTED * len(puzzle.cells):
            yield group[start:end]
            start = end
    yield group[start:]


def step_card(puzzle: Pencil, reasoning: Reasoning, steps: Numbered) -> Card:
    (first, deduction), last = steps[0], steps[-1][0]
    figures = _figures(puzzle, reasoning.deductions[: first - 1], steps)
    if first == last:
        return Card(_picture(puzzle, figures), f"Step {first}", "\n".join(map(str.strip, deduction.lines())))
    lines = [*(f"{number}. {each.argument}" for number, each in steps), rules_quoted(deduction.sentences)]
    return Card(_picture(puzzle, figures), f"Steps {first} to {last}", "\n".join(lines))


def _figures(puzzle: Pencil, earlier: Sequence[Deduction], steps: Numbered) -> Iterator[Figure]:
    deductions = [deduction for _, deduction in steps]
    chain = deductions[0].because
    yield from _highlights(puzzle, chain or deductions)
    old = _all_marks(earlier)
    yield from _marks(puzzle, old, _OLD)
    if chain:
        supposed = Counter[Mark](deductions[0].supposes) | _all_marks(chain)
        yield from _marks(puzzle, supposed, _SUPPOSED)
        yield from _candidates(puzzle, earlier, chain, old + supposed, _SUPPOSED[0])
        yield from _tags(puzzle, "?", deductions[0].supposes, _SUPPOSED[0])
        for index, link in enumerate(chain):
            yield from _tags(puzzle, link_label(index), link.sets + link.rules_out, _SUPPOSED[0])
        yield from _frame(puzzle, chain[-1])
        return
    new = _all_marks(deductions)
    yield from _marks(puzzle, new, _NEW)
    yield from _candidates(puzzle, earlier, deductions, old + new, _NEW[0])
    for number, deduction in steps:
        yield from _tags(puzzle, str(number), deduction.sets + deduction.rules_out, _NEW[0])


def _all_marks(deductions: Iterable[Deduction]) -> Counter[Mark]:
    marks = Counter[Mark]()
    for deduction in deductions:
        for mark, times in Counter(deduction.sets).items():
            marks[mark] = max(marks[mark], times)
    return marks


def _highlights(puzzle: Pencil, deductions: Iterable[Deduction]) -> Iterator[Figure]:
    cells: set[Cell] = set()
    for deduction in deductions:
        cells.update((r, c) for clue in deduction.clues for r, c in clue.cells)
        cells.update(deduction.cells)
        for mark in (*deduction.rests_on, *deduction.rests_on_ruled_out):
            if mark.to is None:
                continue
            if mark.value in (None, "parted"):
                yield Stroke(_ends(puzzle, mark), _USED, 0.3, Level.GRID)
            else:
                yield Disc(0.2, _USED, _USED, _spot(puzzle, mark), Level.GRID)
    for cell in sorted(cells):
        if cell in puzzle:
            yield from moved([ground(_USED)._replace(level=Level.TINT)], middle(cell))
            # The tint does not show through a shaded or black cell.
            yield from moved([Stroke(_square(0.44), _USED, 0.07, Level.GRID)], middle(cell))


def _square(half: float) -> list[Point]:
    return [(-half, -half), (-half, half), (half, half), (half, -half), (-half, -half)]


def _frame(puzzle: Pencil, broken: Deduction) -> Iterator[Figure]:
    """Round the place of the rule that is broken, or else round the marks that break it."""
    points = [middle(cell) for rule in broken.rules[:1] for cell in rule.cells]
    if not points:
        points = [_spot(puzzle, mark) for mark in (*broken.rests_on, *broken.rests_on_ruled_out)]
    if points:
        ys, xs = zip(*points, strict=True)
        top, bottom, left, right = min(ys) - 0.42, max(ys) + 0.42, min(xs) - 0.42, max(xs) + 0.42
        yield Stroke([(top, left), (top, right), (bottom, right), (bottom, left), (top, left)], _BROKEN, 0.05)


def _marks(puzzle: Pencil, marks: Counter[Mark], colours: tuple[str, str]) -> Iterator[Figure]:
    part = answer_of(puzzle, [mark for mark in marks.elements() if mark.to is None or mark.value is None])
    figures = [*puzzle.genre.answer.figures(puzzle, part), *empty_cells(puzzle, part)]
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
) -> Iterator[Figure]:
    """In each open cell of which a step has ruled out a value: those that no step has."""
    layer = puzzle.genre.answer.in_cells
    barred = defaultdict(set)
    for deduction in (*earlier, *own):
        for mark in deduction.rules_out:
            barred[mark.cell].add(mark.value)
    changed = {mark.cell for deduction in own for mark in deduction.rules_out}
    for cell in sorted(barred.keys() - {mark.cell for mark in marks if mark.to is None}):
        assert layer is not None
        left = [value for value in layer.values(puzzle, cell) if value not in barred[cell]]
        if len(left) <= _MOST_CANDIDATES_SHOWN:
            figures = candidate_figures(puzzle, {cell: left})
            yield from (
                _recoloured(each, {PENCIL: colour if cell in changed else PENCIL}) for each in figures
            )


def _tags(puzzle: Pencil, label: str, marks: Sequence[Mark], colour: str) -> Iterator[Figure]:
    """Beside the first of the marks."""
    for mark in marks[:1]:
        y, x = _spot(puzzle, mark)
        centre = (y - 0.42, x + 0.42) if mark.to is None else (y - 0.22, x + 0.24)
        yield Disc(0.13 + 0.03 * len(label), colour, PAPER, centre, Level.TEXT)
        yield Text(label, 0.24, PAPER, centre)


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


def _picture(puzzle: Pencil, added: Iterable[Figure]) -> Picture:
    """With the rows and the columns numbered."""
    figures = figures_of(puzzle)
    top, _, left, _ = (room / CELL + 0.3 for room in room_for(puzzle, figures))
    figures += [
        Text(f"r{r + 1}", 0.32, FAINT_INK, (r + 0.5, -left - 0.05), False) for r in range(puzzle.rows)
    ]
    figures += [Text(f"c{c + 1}", 0.32, FAINT_INK, (-top, c + 0.5), False) for c in range(puzzle.columns)]
    top, bottom, left, right = room_for(puzzle, figures)
    body = Picture(0, 0, markup([*figures, *added])).at(left, top)
    spare = CELL / 3
    return Picture(left + puzzle.columns * CELL + right + spare, top + puzzle.rows * CELL + bottom, body)
