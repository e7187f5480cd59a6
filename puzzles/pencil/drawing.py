"""A pencil puzzle in the terminal, and what its picture needs too."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from puzzles.pencil.values import WALL, Answer, Cell, Pencil

ARROWS = str.maketrans("nswe", "↑↓←→")
_JOINTS = " ───│┌┐┬│└┘┴│├┤┼"
_SIGNS = {"akari": "*", "starbattle": "*", "tents": "A"}


def borders(puzzle: Pencil, answer: Answer | None) -> Iterator[tuple[Cell, Cell]]:
    """The sides that are drawn bold, from corner to corner: the frame, and those between regions."""
    labels = puzzle.regions
    if answer and (puzzle.genre.kind == "regions" or puzzle.genre.name == "fillomino"):
        labels = answer.values
    if puzzle.genre.on_corners:
        yield from answer.edges if answer else ()
        return
    for r in range(puzzle.rows + 1):
        for c in range(puzzle.columns + 1):
            for other, end in (((r - 1, c), (r, c + 1)), ((r, c - 1), (r + 1, c))):
                differ = labels.get((r, c)) != labels.get(other) or (
                    not labels and box_of(puzzle, (r, c)) != box_of(puzzle, other)
                )
                differ |= (other, (r, c)) in puzzle.walls
                if ((r, c) in puzzle or other in puzzle) and (
                    differ or ((r, c) in puzzle) != (other in puzzle)
                ):
                    yield (r, c), end


def box_of(puzzle: Pencil, cell: Cell) -> Cell | None:
    if puzzle.genre.name not in ("sudoku", "killer"):
        return None
    height = max(
        side for side in range(1, puzzle.rows + 1) if puzzle.rows % side == 0 and side**2 <= puzzle.rows
    )
    return cell[0] // height, cell[1] * height // puzzle.rows


def draw(puzzle: Pencil, answer: Answer | None) -> Text:
    words = {cell: _word(puzzle, answer, cell) for cell in puzzle.cells}
    tops = [puzzle.margins.get(("top", c), "").split(",") for c in range(puzzle.columns)]
    width = max(3, *map(len, words.values()), *(len(each) for top in tops for each in top)) | 1
    step = width + 1
    canvas = [[" "] * (step * puzzle.columns + 1) for _ in range(2 * puzzle.rows + 1)]
    arms: Counter[Cell] = Counter()
    strokes = [((2 * a, step * b), (2 * c, step * d), 1) for (a, b), (c, d) in borders(puzzle, answer)]
    for ((a, b), (c, d)), times in Counter(
        answer.edges if answer and not puzzle.genre.on_corners else ()
    ).items():
        strokes.append(((2 * a + 1, step * b + step // 2), (2 * c + 1, step * d + step // 2), times))
    for (top, left), (bottom, right), times in strokes:
        for y in range(top, bottom + 1):
            for x in range(left, right + 1):
                canvas[y][x] = ("─═" if top == bottom else "│║")[times > 1]
        arms[top, left] |= 1 if top == bottom else 4
        arms[bottom, right] |= 2 if top == bottom else 8
    for (y, x), joint in arms.items():
        canvas[y][x] = _JOINTS[joint]
    for (r, c), word in words.items():
        start = step * c + 1 + (width - len(word)) // 2
        if word != "·" or canvas[2 * r + 1][start] == " ":
            canvas[2 * r + 1][start : start + len(word)] = word
    return Text(
        "\n".join(row.rstrip() for row in _with_margins(puzzle, list(map("".join, canvas)), tops, step))
    )


def _with_margins(puzzle: Pencil, rows: list[str], tops: list[list[str]], step: int) -> Iterator[str]:
    def clue(side: str, place: int) -> str:
        return puzzle.margins.get((side, place), "").replace(",", " ")

    indent = max(len(clue("left", r)) for r in range(puzzle.rows))
    indent += bool(indent)
    for depth in range(max(map(len, tops)) * any(map(any, tops)), 0, -1):
        yield " " * (indent + 1) + "".join(
            "".join(top[-depth:][:1] * (len(top) >= depth)).center(step - 1) + " " for top in tops
        )
    for y, row in enumerate(rows):
        left, right = (clue(side, y // 2) if y % 2 else "" for side in ("left", "right"))
        yield f"{(left + ' ' * bool(indent)).rjust(indent)}{row} {right}"
    if bottom := "".join(clue("bottom", c).center(step - 1) + " " for c in range(puzzle.columns)).rstrip():
        yield " " * (indent + 1) + bottom


def _word(puzzle: Pencil, answer: Answer | None, cell: Cell) -> str:
    genre, token = puzzle.genre, puzzle.clues.get(cell, "")
    value = answer.values.get(cell) if answer else None
    if genre.kind == "numbers" and value is not None:
        return f"{token}:{value}" if token and genre.regions == "clued" else str(value)
    if value and genre.kind != "regions":
        return _SIGNS.get(genre.name, "*") if genre.kind == "placing" else "███"
    if token == WALL or puzzle.regions.get(cell) == -1:
        return "###"
    is_open = answer and answer.cells and value is None and genre.kind in ("shading", "placing")
    return (token.translate(ARROWS) if genre.name == "yajilin" else token) or ("?" if is_open else "·")
