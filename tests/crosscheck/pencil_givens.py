"""A pencil puzzle's given part in each form that people write, and what that text means.

Each form has a writer, and a test of an answer's JSON against the text. The tests use nothing of the product.
"""

import json
from itertools import combinations, product

import solvers
from puzzles.pencil.answers.bridges import Bridges
from puzzles.pencil.pzpr import board as pzprv3
from solvers.families import family_of

_WAYS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
_ENDS_WITH_CELLS = ("sudoku", "hitori", "kuromasu", "heyawake", "lits", "norinori", "starbattle")
_ENDS_WITH_LINES = ("masyu", "numberlink", "country", "slitherlink")
_TRIES = {"regions": 6, "lines": 3}

FEATURES = ("given tokens", "given JSON", "given board", "given labels apart", "given no line")


def given_as_written(trial):
    """The solutions under --given are all the solutions that keep to its text."""
    puzzle, rng = trial.puzzle, trial.rng
    if not trial.everything:
        return
    forms = [(_write_tokens, _keeps_to_tokens, "tokens"), (_write_json, keeps_to_json_text, "JSON")]
    if _has_board(puzzle):
        forms.append((_write_board, _keeps_to_board, "board"))
    for _ in range(_TRIES.get(puzzle.genre.kind, 1)):
        write, keeps_to, name = rng.choice([forms[0], *forms])
        text = write(puzzle, _picker(trial), rng)
        expected = {each for each in trial.everything if keeps_to(puzzle, text, each.to_json())}
        file, engine = trial.file("given.txt", text), rng.choice(["sat", "sat", "sat", "cpsat"])
        try:
            listed = list(trial.ask(solvers.all, given=file, engine=engine))
        except solvers.PuzzleError as error:
            # A text that contradicts itself may be refused.
            trial.require(not expected, f"the given {text!r} is refused: {error}")
            continue
        trial.expect_same(
            f"under the given {text!r}, {engine}", dict.fromkeys(listed), dict.fromkeys(expected)
        )
        trial.expect(f"the count under the given {text!r}", len(listed), len(expected))
        if name != "JSON":
            # Certificates rest on the check, which must also turn down what the encoder rules out.
            family = family_of(puzzle)
            part = family.part_from_text(puzzle, text)
            kept = {each for each in trial.everything if family.completes(puzzle, each, part)}
            trial.expect_same(f"the check of {text!r}", dict.fromkeys(kept), dict.fromkeys(expected))
        if len(expected) < len(trial.everything):
            trial.reach(f"given {name}")
            tokens = text.split()
            if name == "tokens" and puzzle.genre.kind == "lines" and "-" in tokens:
                trial.reach("given no line")
            if name == "tokens" and puzzle.genre.kind == "regions" and _are_apart(_grid(puzzle, text)):
                trial.reach("given labels apart")


def _picker(trial):
    """For each place, the solution to copy it from, or None to leave it open. Most come from one."""
    rng = trial.rng
    usual, share = rng.choice(trial.everything), rng.choice([0.3, 0.4, 0.7, 1])

    def pick():
        if rng.random() > share:
            return None
        return (usual if rng.random() < 0.85 else rng.choice(trial.everything)).to_json()

    return pick


def _cells(puzzle):
    return list(product(range(puzzle.rows), range(puzzle.columns)))


def _times(answer, a, b):
    return answer["lines"].count([*min(a, b), *max(a, b)])


def _is_inside(answer, r, c):
    return sum(a == r and x == r + 1 and b > c for a, b, x, _ in answer["lines"]) % 2 == 1


def _token(puzzle, answer, r, c):
    """What a token grid of the whole answer has in a cell."""
    genre = puzzle.genre
    if genre.answer.on_corners:
        return "x" if _is_inside(answer, r, c) else "-"
    if isinstance(genre.answer, Bridges):
        across = sum(a == x == r and b < c < y for a, b, x, y in answer["lines"])
        down = sum(b == y == c and a < r < x for a, b, x, y in answer["lines"])
        return "-12"[across] if across else "-ab"[down]
    value = answer["cells"][r][c] if "cells" in answer else 0
    if genre.kind in ("numbers", "regions"):
        if value is None:
            return "-"
        return genre.answer.word(value) if genre.kind == "numbers" else str(value)
    if value or genre.kind != "lines":
        return genre.answer.in_cells.choices[value].tokens[0]
    return "".join(way for way, (y, x) in _WAYS.items() if _times(answer, (r, c), (r + y, c + x))) or "-"


def _write_tokens(puzzle, pick, rng):
    rows = [["?"] * puzzle.columns for _ in range(puzzle.rows)]
    for r, c in _cells(puzzle):
        if answer := pick():
            rows[r][c] = _token(puzzle, answer, r, c)
            if puzzle.genre.kind == "regions" and rows[r][c] != "-":
                rows[r][c] = "pqrstu"[int(rows[r][c])] if rng.random() < 0.8 else rng.choice("pq")
    is_narrow = all(len(token) == 1 for row in rows for token in row)
    gap = rng.choice(["", " ", "\t"]) if is_narrow else " "
    sizes = f"{puzzle.rows} {puzzle.columns}\n" if gap and rng.random() < 0.3 else ""
    return sizes + "".join(gap.join(row) + "\n" for row in rows)


def _grid(puzzle, text):
    """The cells that are not open."""
    rows = [line.split() if len(line) > puzzle.columns else list(line) for line in text.splitlines()]
    return {
        (r, c): token
        for r, row in enumerate(rows[-puzzle.rows :])
        for c, token in enumerate(row)
        if token != "?"
    }


def _are_apart(grid):
    return len(grid) > 1 and all(abs(a - x) + abs(b - y) > 1 for (a, b), (x, y) in combinations(grid, 2))


def _keeps_labels(labels, answer):
    cells = answer["cells"]
    return all(
        (labels[a, b] == labels[x, y]) == (cells[a][b] == cells[x][y])
        for (a, b), (x, y) in combinations(labels, 2)
    )


def _keeps_to_tokens(puzzle, text, answer):
    grid = _grid(puzzle, text)
    if puzzle.genre.kind == "regions":
        return _keeps_labels({cell: token for cell, token in grid.items() if token != "-"}, answer)
    return all(token == _token(puzzle, answer, *cell) for cell, token in grid.items())


def _write_json(puzzle, pick, rng):
    genre, given = puzzle.genre, {}
    if genre.answer.in_cells:
        given["cells"] = [[None] * puzzle.columns for _ in range(puzzle.rows)]
        for r, c in _cells(puzzle):
            if answer := pick():
                value = answer["cells"][r][c]
                given["cells"][r][c] = 7 - value if genre.kind == "regions" and value is not None else value
    if genre.kind == "lines":
        lines = (pick() or {"lines": []})["lines"]
        given["lines"] = [line[2:] + line[:2] for line in lines if rng.random() < 0.3]
        others = (pick() or {"lines": []})["lines"]
        given["at_most"] = [[*line, rng.randrange(2)] for line in others if rng.random() < 0.2]
    if genre.answer.on_corners:
        given[rng.choice(["inside", "outside"])] = [rng.choice(_cells(puzzle))]
    return json.dumps(given)


def keeps_to_json_text(puzzle, text, answer):
    given = json.loads(text)
    rows = enumerate(given.get("cells", []))
    values = {(r, c): value for r, row in rows for c, value in enumerate(row) if value is not None}
    if puzzle.genre.kind == "regions":
        return _keeps_labels(values, answer)
    lines = given.get("lines", [])
    return (
        all(answer["cells"][r][c] == value for (r, c), value in values.items())
        and all(_times(answer, line[:2], line[2:]) >= lines.count(line) for line in lines)
        and all(_times(answer, line[:2], line[2:4]) <= line[4] for line in given.get("at_most", []))
        and all(_is_inside(answer, *cell) for cell in given.get("inside", []))
        and not any(_is_inside(answer, *cell) for cell in given.get("outside", []))
    )


def _has_board(puzzle):
    try:
        pzprv3.write(puzzle)
    except solvers.Unsupported:
        return False
    return puzzle.genre.name in _ENDS_WITH_CELLS + _ENDS_WITH_LINES


def _last_rows(puzzle):
    """The places of a pzprv3 board's last rows, where a player's marks stand: cells, or the ends of lines."""
    if puzzle.genre.name in _ENDS_WITH_CELLS:
        return [[(r, c) for c in range(puzzle.columns)] for r in range(puzzle.rows)]
    extra = puzzle.genre.name == "slitherlink"
    rows, columns = puzzle.rows + extra, puzzle.columns + extra
    across = [[((r, c), (r, c + 1)) for c in range(columns - 1)] for r in range(rows)]
    down = [[((r, c), (r + 1, c)) for c in range(columns)] for r in range(rows - 1)]
    return [row for row in (down + across if extra else across + down) if row]


def _board_token(puzzle, answer, place):
    if puzzle.genre.name in _ENDS_WITH_LINES:
        return "1" if _times(answer, *place) else "-1"
    value = answer["cells"][place[0]][place[1]]
    return str(value) if puzzle.genre.name == "sudoku" else "+#"[value]


def _write_board(puzzle, pick, rng):
    lines, rows = pzprv3.write(puzzle).splitlines(), _last_rows(puzzle)
    for number, row in enumerate(rows, len(lines) - len(rows)):
        tokens = lines[number].split()
        for index, place in enumerate(row):
            if answer := pick():
                tokens[index] = _board_token(puzzle, answer, place)
        lines[number] = " ".join(tokens)
    return "\n".join(lines)


def _keeps_to_board(puzzle, text, answer):
    rows = _last_rows(puzzle)
    return all(
        token in (".", "0", _board_token(puzzle, answer, place))
        for row, line in zip(reversed(rows), reversed(text.splitlines()), strict=False)
        for place, token in zip(row, line.split(), strict=True)
    )
