"""What a step adds to the grid: its marks and their labels, what it rests on, and where it fails."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from puzzles.graphs import groups_of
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
from puzzles.pencil.geometry import Cell, Point, beside, border, cell_name, edge, middle
from puzzles.pencil.marks import Mark, answer_of
from puzzles.pencil.partial import absent_lines, candidate_figures, empty_cells, known_borders
from puzzles.render.pictures.pencil import answer_figures
from solvers.core.deductions import Deduction, Numbered, link_label

# For lines and figures, and for a shaded cell.
OLD = PENCIL, SHADE
_NEW = "#c2410c", "#f0a070"
_SUPPOSED = "#7c3aed", "#c4b0f0"
_USED, _BROKEN, _BROKEN_LINE = "#ffe680", "#d11a2a", "#f59aa2"
_MOST_CANDIDATES_SHOWN, _MOST_BARRED_SHOWN = 12, 3
_FEW_CLUES = 4
_MOST_TAGS_FOR_A_STEP = 6
# A longer chain has no letters on its crosses.
_MOST_LINKS_ALL_TAGGED = 6


def step_figures(puzzle: Pencil, steps: Numbered) -> Iterator[Figure]:
    """Of suppositions that fail in the same way, the first has its chain, and the others their marks."""
    first = steps[0][1]
    concluded = steps[1:] if first.because else steps
    if first.because:
        yield from mark_figures(puzzle, _supposed(first), _SUPPOSED)
        yield from _frame(puzzle, first.because[-1])
        yield from _tags(puzzle, _letters(first), _SUPPOSED[0])
    yield from mark_figures(puzzle, all_marks(deduction for _, deduction in concluded), _NEW)
    if len(steps) > 1:
        yield from _tags(puzzle, {str(number): _to_tag(each) for number, each in concluded}, _NEW[0])


def _letters(supposition: Deduction) -> dict[str, Sequence[Mark]]:
    letters: dict[str, Sequence[Mark]] = {"?": supposition.supposes[:1]}
    for index, link in enumerate(supposition.because):
        marks = _to_tag(link)
        if len(supposition.because) > _MOST_LINKS_ALL_TAGGED:
            marks = [mark for mark in marks[:1] if not _is_a_bound(mark)]
        letters[link_label(index)] = marks
    return letters


def _to_tag(deduction: Deduction) -> list[Mark]:
    """A mark in each of its cells, if those are few. Of lines, just one: a drawn one if there is any."""
    marks = sorted((*deduction.sets, *deduction.rules_out), key=_is_a_bound)
    in_cells = {mark.cell: mark for mark in marks if mark.to is None}
    return list(in_cells.values()) if 0 < len(in_cells) <= _MOST_TAGS_FOR_A_STEP else marks[:1]


def _is_a_bound(mark: Mark) -> bool:
    """On the number of lines between two points, as a cross is."""
    return mark.to is not None and isinstance(mark.value, int)


def note_figures(
    puzzle: Pencil, earlier: Sequence[Deduction], own: Sequence[Deduction]
) -> Iterator[list[Figure]]:
    old = all_marks(earlier)
    if chain := own[0].because:
        return _candidates(puzzle, earlier, chain, old + _supposed(own[0]), _SUPPOSED[0])
    return _candidates(puzzle, earlier, own, old + all_marks(own), _NEW[0])


def _supposed(supposition: Deduction) -> Counter[Mark]:
    return Counter[Mark](supposition.supposes) | all_marks(supposition.because)


def all_marks(deductions: Iterable[Deduction]) -> Counter[Mark]:
    marks = Counter[Mark]()
    for deduction in deductions:
        for mark, times in Counter(deduction.sets).items():
            marks[mark] = max(marks[mark], times)
    return marks


def highlights(puzzle: Pencil, deductions: Sequence[Deduction]) -> Iterator[Figure]:
    """Strokes of one width come together, since they are then written as one path."""
    cells: set[Cell] = set()
    marks: dict[Mark, None] = {}
    for deduction in deductions:
        cells.update(_cells_used(deduction))
        marks |= {mark: None for mark in (*deduction.rests_on, *deduction.rests_on_ruled_out) if mark.to}
    drawn = [mark for mark in marks if mark.value in (None, "parted")]
    yield from (Stroke(_ends(puzzle, mark), _USED, 0.3, Level.GRID) for mark in drawn)
    spots = [_spot(puzzle, mark) for mark in marks if mark not in drawn]
    yield from (Stroke([spot, spot], _USED, 0.44, Level.GRID) for spot in spots)
    for cell in sorted(cell for cell in cells if cell in puzzle):
        if puzzle.genre.answer.on_corners:
            # A frame would look like lines of the answer.
            yield Disc(0.3, _USED, _USED, middle(cell), Level.GRID)
            continue
        width = 0.04 if cell in puzzle.blocked else 0.14
        # A frame shows on a shaded or black cell too, and leaves what is in the cell as it is.
        yield from moved([Stroke(_square(0.48 - width / 2), _USED, width, Level.GRID)], middle(cell))


def _cells_used(deduction: Deduction) -> set[Cell]:
    """For a chain, only the clues and the earlier marks: its places would cover much of the grid."""
    if deduction.because:
        cells = {mark.cell for mark in (*deduction.rests_on, *deduction.rests_on_ruled_out) if not mark.to}
        return cells.union(*map(_clue_cells, deduction.links))
    return set(deduction.cells).difference(*(clue.cells for clue in deduction.clues)) | _clue_cells(deduction)


def _clue_cells(deduction: Deduction) -> set[Cell]:
    """Of many clues, just those that the sentence names."""
    clues = deduction.clues
    if len(clues) > _FEW_CLUES:
        clues = tuple(
            clue for clue in clues if any(cell_name((r, c)) in deduction.argument for r, c in clue.cells)
        )
    return {(r, c) for clue in clues for r, c in clue.cells}


def _square(half: float) -> list[Point]:
    return [(-half, -half), (-half, half), (half, half), (half, -half), (-half, -half)]


def _frame(puzzle: Pencil, broken: Deduction) -> Iterator[Figure]:
    """Round the place of the rule that is broken, or else round each mark that breaks it."""
    cells = {cell for rule in broken.rules[:1] for cell in rule.cells}
    lines = [set(_ends(puzzle, mark)) for mark in broken.rests_on if mark.to]
    if cells and not puzzle.genre.answer.on_corners:
        yield from _outline(cells)
        return
    if cells:
        points = set(map(middle, cells))
    elif lines[1:] and len(meeting := set.intersection(*lines)) == 1:
        points = meeting
    elif line := _longest_line(broken.rests_on):
        yield from (Stroke(_ends(puzzle, mark), _BROKEN_LINE, 0.3, Level.GRID) for mark in line)
        return
    elif lines:
        points = {_spot(puzzle, mark) for mark in broken.rests_on}
    else:
        yield from _outline({mark.cell for mark in (*broken.rests_on, *broken.rests_on_ruled_out)})
        return
    radius = 0.3 if len(points) == 1 else 0.18
    ring = [(radius * math.sin(n * math.pi / 6), radius * math.cos(n * math.pi / 6)) for n in range(13)]
    for point in sorted(points):
        yield from moved([Stroke(ring, _BROKEN, 0.05)], point)


def _longest_line(marks: Sequence[Mark]) -> list[Mark]:
    """If they are all lines, the most that hang together. Any other only shows that something is left out."""
    if not marks or any(mark.to is None or mark.value is not None for mark in marks):
        return []
    points = max(groups_of((mark.cell, mark.to) for mark in marks if mark.to), key=len)
    return [mark for mark in marks if mark.cell in points]


def _outline(cells: set[Cell]) -> Iterator[Figure]:
    for cell in sorted(cells):
        for other in beside(cell):
            if other not in cells:
                yield Stroke(border(*edge(cell, other)), _BROKEN, 0.09)


def mark_figures(puzzle: Pencil, marks: Counter[Mark], colours: tuple[str, str]) -> Iterator[Figure]:
    entered = [mark for mark in marks.elements() if mark.to is None or mark.value is None]
    # Under a supposition, a cell may get two numbers.
    values = defaultdict(list)
    if puzzle.genre.kind == "numbers":
        for mark in entered:
            values[mark.cell].append(str(mark.value))
    twice = {cell: "/".join(own) for cell, own in values.items() if len(own) > 1}
    part = answer_of(puzzle, [mark for mark in entered if mark.cell not in twice])
    figures = [*answer_figures(puzzle, part), *empty_cells(puzzle, part)]
    figures += [Text(text, 0.42, PENCIL, middle(cell), bold=False) for cell, text in twice.items()]
    ends = {(mark.cell, mark.to): mark.value for mark in marks if mark.to and mark.value is not None}
    if isinstance(puzzle.genre.answer, Lines):
        crossed = {line for line, most in ends.items() if most == 0}
        figures += absent_lines(puzzle, Answer(), set(puzzle.genre.answer.edges(puzzle)) - crossed)
        for mark in filter(_is_a_bound, marks):
            if mark.value and (mark.cell, mark.to) not in crossed:
                spot = _spot(puzzle, mark)
                figures += [Disc(0.2, PAPER, PAPER, spot), Text(f"≤{mark.value}", SMALL_TEXT, PENCIL, spot)]
    else:
        figures += known_borders(Answer(), {pair: value == "joined" for pair, value in ends.items()})
    return (_recoloured(figure, dict(zip(OLD, colours, strict=True))) for figure in figures)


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
    """Each label goes beside its marks, and inside the grid. Those of one spot stand in a row."""
    taken = Counter[Point]()
    for label, marks in labelled.items():
        for mark in marks:
            y, x = spot = _spot(puzzle, mark)
            down, across = (-0.31, -0.31) if mark.to is None else (-0.24, 0.24)
            if mark.to and mark.value is None:
                # On a line that is drawn, it hides nothing.
                down = across = 0
            centre = abs(y + down), x + across + 0.38 * taken[spot]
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
    length = math.dist((y, x), (other_y, other_x))
    share = 0.5
    if _is_a_bound(mark):
        # On a long line it stands near the start, where no other line can pass.
        share = min(share, (0.8 if mark.value else 0.5) / length)
    return y + share * (other_y - y), x + share * (other_x - x)
