"""Pictures of an explanation: the grid as it stood, with what each step uses and what it gives."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from puzzles.pencil import Pencil
from puzzles.pencil.figures import SMALL_TEXT, Figure, Level, Stroke, Text
from puzzles.pencil.marks import answer_of
from puzzles.pencil.partial import empty_cells
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.pencil import CELL, figures_of, markup, room_for
from puzzles.render.pictures.svg import FAINT_INK, Picture, inheriting
from solvers.core.deductions import Numbered, Reasoning, grouped, paragraphs
from solvers.families.pencil.step_figures import (
    OLD,
    all_marks,
    highlights,
    mark_figures,
    note_figures,
    step_figures,
)

_MOST_IN_A_PICTURE = 4
_BATCH_SIZES = (64, 16, 4)
_MOST_HIGHLIGHTED = 0.25
_INDENT_OF_A_CASE = " " * 8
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
    cards, said = [opening], set[str]()
    for steps in _in_pictures(puzzle, reasoning):
        cards.append(sheet.card(steps, said))
        said.update(sentence for _, deduction in steps for sentence in deduction.sentences)
    return cards


def _key(puzzle: Pencil, reasoning: Reasoning) -> Iterator[str]:
    """To those marks that the pictures have."""
    marks = all_marks(reasoning.deductions)
    yield "r2c3 is row 2, column 3. New marks are orange, and earlier ones blue or grey."
    yield "What a step rests on is yellow. A number in an orange disc is that of a step."
    yield from (rule.legend for rule in puzzle.rules if rule.legend)
    if any(empty_cells(puzzle, answer_of(puzzle, [mark for mark in marks if mark.to is None]))):
        yield "A dot is a cell that stays empty."
    if any(mark.to and mark.value == 0 for mark in marks):
        yield "A cross is a line that is ruled out."
    if any(mark.to and mark.value == 1 for mark in marks):
        yield "≤1 rules out a second line."
    if any(deduction.rules_out for deduction in reasoning.deductions):
        yield "Small figures are the values that a cell may still have, or if struck out, may not."
    if any(deduction.because for deduction in reasoning.deductions):
        yield "A supposition is purple: it starts at the ?, follows the letters, and fails where it is red."
        yield "So the mark at the ? is wrong, and the next picture has its opposite."
    if any(link.because for deduction in reasoning.deductions for link in deduction.because):
        yield "A search has suppositions within a supposition. Of those, only the outcome is drawn."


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

    def card(self, steps: Numbered, said: Collection[str] = ()) -> Card:
        """The rules that are `said` are quoted only where a step needs them."""
        first, last = steps[0][0], steps[-1][0]
        used = highlights(self._puzzle, [each for _, each in steps])
        notes = note_figures(self._puzzle, self._deductions[: first - 1], [each for _, each in steps])
        picture = self.picture(first - 1, used, notes, step_figures(self._puzzle, steps))
        lines = [_indented(line) for group in paragraphs(steps, said) for line in group]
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
            figures = mark_figures(self._puzzle, all_marks(self._deductions[slice(*span)]), OLD)
            self._batches[span] = _shared_bands(map(_on_whole_pixels, figures))
        return self._batches[span]


def _indented(line: str) -> str:
    """Only a case within a supposition is set in, and by em spaces, since a page drops plain ones."""
    return "\N{EM SPACE}" * 2 + line.strip() if line.startswith(_INDENT_OF_A_CASE) else line.strip()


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
