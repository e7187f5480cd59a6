"""The .blocks format."""

import re

from puzzles import limits
from puzzles.blocks.values import METRICS, STEPS, Blocks, check_pictures
from puzzles.errors import PuzzleError, unknown
from puzzles.reading.text import Line, fold, keyword, numbered_lines, require_typed_size, without_remark

_KEY_LINE = re.compile(r"\s*([^\W\d][\w-]*)\s*[:：=＝](.*)")
_KEYS = ("name", "genre", "moves", "lanes", "goal")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def read_blocks(text: str) -> Blocks:
    require_typed_size(text, "blocks")
    keys: dict[str, Line] = {}
    above: list[Line] = []
    below: list[Line] = []
    for number, raw in numbered_lines(text, limits.TYPED_LINES):
        if setting := _KEY_LINE.match(raw):
            key = keyword(setting[1]).replace("title", "name")
            if key not in _KEYS:
                raise unknown("key", setting[1], _KEYS, number)
            if key in keys:
                raise PuzzleError(f"{key!r} is already set on line {keys[key].number}; keep one", number)
            keys[key] = Line(number, setting[2].strip() if key == "name" else _bare(setting[2]))
        elif _bare(raw):
            (below if "goal" in keys else above).append(Line(number, raw))
    if "goal" not in keys or keys["goal"].text or not below:
        line = keys["goal"].number if "goal" in keys else None
        raise PuzzleError(
            "write 'goal:' on a line of its own, and under it the blocks that must end in place", line
        )
    if not above:
        raise PuzzleError("the picture of the tray is missing; it goes above the goal", keys["goal"].number)
    title = above.pop(0).text.strip("# \t") if _has_title(above, below) else ""
    rows, goal = tuple(map(_row, above)), tuple(map(_row, below))
    check_pictures(rows, goal, [line.number for line in above + below])
    return Blocks(
        rows,
        goal,
        moves=_choice(keys.get("moves"), "kind of move", list(METRICS)) or STEPS,
        lanes=_ANSWERS[_choice(keys.get("lanes"), "answer", list(_ANSWERS)) or "no"],
        name=keys["name"].text if "name" in keys else title,
    )


def write_blocks(puzzle: Blocks) -> str:
    name = " ".join(puzzle.name.split())
    lines = [f"name: {name}"] if name else []
    lines.append(f"moves: {puzzle.moves}")
    if puzzle.lanes:
        lines.append("lanes: yes")
    return "\n".join([*lines, *puzzle.rows, "goal:", *puzzle.goal, ""])


def _bare(text: str) -> str:
    text = fold(text).strip()
    return "" if text.startswith(";") else without_remark(text, "#")


def _row(line: Line) -> str:
    return re.sub(r"[\s,]", "", _bare(line.text))


def _has_title(above: list[Line], below: list[Line]) -> bool:
    """Words look like a row of blocks. They are a title if they do not fit a tray that is whole already."""
    first = _row(above[0])
    is_setting = _bare(above[0].text).split()[0].lower() in _KEYS
    return len(above) == len(below) + 1 and len(first) != len(_row(below[0])) and not is_setting


def _choice(line: Line | None, what: str, choices: list[str]) -> str | None:
    if line is None:
        return None
    if keyword(line.text) not in choices:
        raise unknown(what, line.text, choices, line.number)
    return keyword(line.text)
