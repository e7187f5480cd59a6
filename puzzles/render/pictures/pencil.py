"""A pencil puzzle as it is printed, with any answer in a second colour. Its layers say what to draw."""

from collections.abc import Iterable, Iterator
from itertools import groupby, product

from puzzles.pencil.figures import FAINT, THIN, Disc, Figure, Level, Polygon, Stroke, Text
from puzzles.pencil.geometry import Point
from puzzles.pencil.values import Answer, Pencil
from puzzles.render.pictures.svg import Picture, element, label, polygon, polyline, stroke, text_width

CELL = 36
_PADDING = 4


def figures_of(puzzle: Pencil) -> list[Figure]:
    """The grid and the clues."""
    figures = [*_grid(puzzle), *(figure for layer in puzzle.layers for figure in layer.figures(puzzle))]
    for key, value in puzzle.settings.items():
        draw = puzzle.genre.key(key).draw
        if value != "no" and draw:
            figures += draw(puzzle)
    return figures


def answer_figures(puzzle: Pencil, answer: Answer) -> list[Figure]:
    """What is entered, and what the rules make of it."""
    added = (figure for rule in puzzle.rules for figure in rule.figures(puzzle, answer))
    return [*added, *puzzle.genre.answer.figures(puzzle, answer)]


def pencil_picture(puzzle: Pencil, answer: Answer | None = None, marks: Iterable[Figure] = ()) -> Picture:
    """`marks` are further figures inside the grid."""
    figures = figures_of(puzzle)
    top, bottom, left, right = room_for(puzzle, figures)
    if answer:
        figures += answer_figures(puzzle, answer)
    body = Picture(0, 0, markup([*figures, *marks])).at(left, top)
    return Picture(left + puzzle.columns * CELL + right, top + puzzle.rows * CELL + bottom, body)


def margins_of(puzzle: Pencil) -> list[float]:
    """The room beside the grid: at the top, the bottom, the left and the right."""
    return room_for(puzzle, figures_of(puzzle))


def markup(figures: Iterable[Figure]) -> str:
    """Strokes of one style that follow each other make one path."""
    parts: list[str] = []
    for style, run in groupby(sorted(figures, key=lambda figure: figure.level), _stroke_style):
        if style is None:
            parts += map(_element, run)
            continue
        path = "".join(polyline(map(_pixels, each.points)) for each in run if isinstance(each, Stroke))
        dashes = {"stroke_dasharray": "3 3", "stroke_linecap": "butt"} if style.dashed else {}
        parts.append(stroke(path, style.colour, style.width * CELL, **dashes))
    return "".join(parts)


def _grid(puzzle: Pencil) -> Iterator[Figure]:
    rows = puzzle.rows
    columns = puzzle.columns
    style = puzzle.genre.answer.grid
    if style == "dots":
        for corner in product(range(rows + 1), range(columns + 1)):
            yield Stroke([corner, corner], width=0.12, level=Level.SYMBOLS)
    elif style != "none":
        lines = [[(row, 0), (row, columns)] for row in range(1, rows)]
        lines += [[(0, column), (rows, column)] for column in range(1, columns)]
        yield from (Stroke(ends, FAINT, THIN, Level.GRID, style == "dashed") for ends in lines)
        yield Stroke([(0, 0), (0, columns), (rows, columns), (rows, 0), (0, 0)], level=Level.LINES)


def room_for(puzzle: Pencil, figures: Iterable[Figure]) -> list[float]:
    ys, xs = [0.0, puzzle.rows], [0.0, puzzle.columns]
    for figure in figures:
        if isinstance(figure, Text):
            down, across = figure.size / 2, text_width(figure.text, figure.size) / 2
        elif isinstance(figure, Disc):
            down = across = figure.radius
        else:
            continue
        ys += [figure.centre[0] - down, figure.centre[0] + down]
        xs += [figure.centre[1] - across, figure.centre[1] + across]
    beyond = [-min(ys), max(ys) - puzzle.rows, -min(xs), max(xs) - puzzle.columns]
    return [_PADDING + CELL * each for each in beyond]


def _stroke_style(figure: Figure) -> Stroke | None:
    return figure._replace(points=()) if isinstance(figure, Stroke) else None


def _pixels(point: Point) -> tuple[float, float]:
    return point[1] * CELL, point[0] * CELL


def _element(figure: Figure) -> str:
    if isinstance(figure, Polygon):
        return element("path", d=polygon(map(_pixels, figure.points)), fill=figure.fill)
    if isinstance(figure, Disc):
        x, y = _pixels(figure.centre)
        style = {"fill": figure.fill, "stroke": figure.outline}
        return element("circle", cx=x, cy=y, r=figure.radius * CELL, stroke_width=1.5, **style)
    assert isinstance(figure, Text)
    if not figure.text:
        return ""
    weight = 600 if figure.bold else 400
    return label(figure.text, _pixels(figure.centre), figure.size * CELL, figure.colour, weight)
