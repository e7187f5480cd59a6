"""An exact cover problem as a table of dots: a row an option, and a column an item."""

from puzzles.cover import Cover, ExactCover
from puzzles.render.pictures.layout import lines, stack
from puzzles.render.pictures.svg import FAINT_INK, INK, Picture, element, label, text_width
from puzzles.wording import plural

_MOST_ROWS = _MOST_COLUMNS = 30
_ROW = 20
_LEFT = 50


def cover_picture(problem: ExactCover, cover: Cover | None = None) -> Picture:
    """The chosen options, or with no `cover` all of them. A large table shows its first corner."""
    options = cover.options if cover else range(len(problem.options))
    names = [item.name[:8] for item in problem.items[:_MOST_COLUMNS]]
    pitch = max((text_width(name, 11) for name in names), default=0) + 12
    width = _LEFT + pitch * len(names)
    parts = [
        label(name, (_LEFT + (item + 0.5) * pitch, _ROW / 2), 11, INK, 600) for item, name in enumerate(names)
    ]
    for row, option in enumerate(options[:_MOST_ROWS], 1):
        y = (row + 0.5) * _ROW
        parts.append(element("rect", y=row * _ROW + 1, width=width, height=_ROW - 2, rx=3, fill="#f3efe5"))
        parts.append(label(str(option), (_LEFT / 2, y), 11, FAINT_INK))
        shown = (item for item in problem.options[option] if item < len(names))
        parts += [_mark(problem, option, item, _LEFT + (item + 0.5) * pitch, y) for item in shown]
    table = Picture(width, (min(len(options), _MOST_ROWS) + 1) * _ROW, "".join(parts))
    if len(options) <= _MOST_ROWS and len(names) == len(problem.items):
        return table
    whole = f"part of {plural(len(options), 'option')} over {plural(len(problem.items), 'item')}"
    return stack([table, *lines(whole, max(width, 300), 12, FAINT_INK)], 6)


def _mark(problem: ExactCover, option: int, item: int, x: float, y: float) -> str:
    if colour := problem.colours.get((option, item)):
        return label(colour[:3], (x, y), 11, "#0072b2", 600)
    return element("circle", cx=x, cy=y, r=4, stroke=INK, fill=INK if problem.items[item].primary else "none")
