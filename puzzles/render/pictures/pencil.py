"""A pencil puzzle as it is printed, with any answer in a second colour."""

import math
from collections import Counter
from collections.abc import Iterator

from puzzles.pencil.drawing import ARROWS, borders, box_of
from puzzles.pencil.values import DOTS, SIDES, WALL, Answer, Cell, Pencil
from puzzles.render.pictures.svg import INK, PAPER, Picture, element, label, polygon, polyline, stroke

CELL = 36
_PENCIL, _SHADE, _RULE, _LEAF = "#1f5fae", "#a4adb8", "#b9b4aa", "#3d7a45"


def pencil_picture(puzzle: Pencil, answer: Answer | None = None) -> Picture:
    rows, columns, genre = puzzle.rows, puzzle.columns, puzzle.genre
    values = answer.values if answer else {}
    parts = [part for cell in puzzle.cells for part in _ground(puzzle, cell, values.get(cell))]
    if genre.on_corners:
        parts += [
            stroke(
                "".join(f"M{c * CELL} {r * CELL}h0" for r in range(rows + 1) for c in range(columns + 1)),
                INK,
                4,
            )
        ]
    elif genre.name != "hashi":
        across = "".join(f"M0 {r * CELL}h{columns * CELL}" for r in range(1, rows))
        parts.append(
            stroke(across + "".join(f"M{c * CELL} 0v{rows * CELL}" for c in range(1, columns)), _RULE, 1)
        )
    bold = "".join(polyline([(c * CELL, r * CELL) for r, c in ends]) for ends in borders(puzzle, answer))
    parts.append(stroke(bold, _PENCIL if genre.on_corners else INK, 3 if genre.on_corners else 2.5))
    for ends, times in Counter(answer.edges if answer and not genre.on_corners else ()).items():
        path = polyline([((c + 0.5) * CELL, (r + 0.5) * CELL) for r, c in ends])
        parts += (
            [stroke(path, _PENCIL, 3)] if times == 1 else [stroke(path, _PENCIL, 10), stroke(path, PAPER, 4)]
        )
    parts += [part for cell, token in puzzle.clues.items() for part in _clue(puzzle, cell, token)]
    parts += [part for cell, value in values.items() for part in _entry(puzzle, cell, value)]
    for (side, place), token in puzzle.margins.items():
        for far, number in enumerate(reversed(token.split(",")), 1):
            out, along = 0.62 * far - 0.2, place + 0.5
            x, y = {
                "top": (along, -out),
                "bottom": (along, rows + out),
                "left": (-out, along),
                "right": (columns + out, along),
            }[side]
            parts.append(label(number, (x * CELL, y * CELL), 17))
    top, bottom, left, right = margins_of(puzzle)
    body = Picture(columns * CELL, rows * CELL, "".join(parts)).at(left, top)
    return Picture(left + columns * CELL + right, top + rows * CELL + bottom, body)


def margins_of(puzzle: Pencil) -> list[float]:
    """The room beside the grid, for each of `SIDES`."""
    depth = dict.fromkeys(SIDES, 0)
    for (side, _), token in puzzle.margins.items():
        depth[side] = max(depth[side], token.count(",") + 1)
    return [4 + 0.62 * CELL * depth[side] + 4 * bool(depth[side]) for side in SIDES]


def _is_wall(puzzle: Pencil, cell: Cell) -> bool:
    token = puzzle.clues.get(cell)
    return (
        token == WALL
        or puzzle.regions.get(cell) == -1
        or bool(token and puzzle.genre.name in ("akari", "kakuro"))
    )


def _ground(puzzle: Pencil, cell: Cell, value: int | None) -> Iterator[str]:
    is_shaded = value and (puzzle.genre.kind == "shading" or puzzle.genre.shades)
    box = box_of(puzzle, cell)
    fill = (
        INK
        if _is_wall(puzzle, cell)
        else _SHADE
        if is_shaded
        else "#ebe8e1"
        if box and puzzle.regions and sum(box) % 2
        else None
    )
    if fill:
        yield element("rect", x=cell[1] * CELL, y=cell[0] * CELL, width=CELL, height=CELL, fill=fill)


def _clue(puzzle: Pencil, cell: Cell, token: str) -> Iterator[str]:
    name, x, y = puzzle.genre.name, (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL
    colour = PAPER if _is_wall(puzzle, cell) else INK
    if token == WALL:
        return
    if name == "galaxies":
        down, across = DOTS[token]
        yield _disc(x + across * CELL / 2, y + down * CELL / 2, 6, PAPER)
    elif name == "masyu":
        yield _disc(x, y, 11, PAPER if token == "w" else INK)
    elif name == "tents":
        yield stroke(polyline([(x, y), (x, y + 13)]), INK, 3) + _disc(x, y - 4, 9, _LEAF)
    elif name == "kakuro":
        yield stroke(polyline([(x - 18, y - 18), (x + 18, y + 18)]), _RULE, 1)
        yield from (
            label(total, (x - 8 * way, y + 9 * way), 13, PAPER)
            for total, way in zip(token.split("\\"), (1, -1), strict=True)
        )
    elif puzzle.genre.regions == "clued" and puzzle.genre.kind == "numbers":
        yield label(token.replace("*", "×").replace("/", "÷"), (x - 15 + 3 * len(token), y - 10.5), 10.5)
    else:
        yield _disc(x, y, 14, PAPER) * (name in ("hashi", "numberlink"))
        yield label(token.translate(ARROWS), (x, y), min(21, 44 / max(len(token), 2.3)), colour, 600)


def _entry(puzzle: Pencil, cell: Cell, value: int) -> Iterator[str]:
    genre, x, y = puzzle.genre, (cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL
    if genre.kind == "numbers" and (genre.regions == "clued" or cell not in puzzle.numbers):
        yield label(str(value or "·"), (x, y + 3 * (genre.regions == "clued")), 19, _PENCIL)
    elif genre.kind == "placing" and value:
        rays = [((13, 5.5)[n % 2], math.pi * n / 5) for n in range(10)]
        star = [(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in rays]
        shapes = {"starbattle": star, "tents": [(x, y - 11), (x + 12, y + 11), (x - 12, y + 11)]}
        yield (
            element("path", d=polygon(shapes[genre.name]), fill=_PENCIL)
            if genre.name in shapes
            else _disc(x, y, 10, _PENCIL)
        )


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=INK, stroke_width=1.5)
