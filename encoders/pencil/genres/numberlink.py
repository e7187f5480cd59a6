from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, count, pairwise, permutations, product

from constraints import Literal, Paths
from encoders.pencil import PencilModel, Recipe, Unknowns, VisitsAll
from encoders.pencil.layouts.lines import cut_path, numbers_at_ends, taut_paths
from puzzles.errors import PuzzleError, warn
from puzzles.graphs import components
from puzzles.pencil import Genre, InCells, Label, Lines, Pencil, Switch
from puzzles.pencil.geometry import Cell, cell_name
from puzzles.pencil.layers.layer import Sections
from puzzles.pencil.pzpr import ClueGrid, LineGrids, Link, Tokens
from puzzles.pencil.rows import Row
from puzzles.pencil.rule import Filled, Place, Rule, StepMarks
from puzzles.pencil.values import Content
from puzzles.wording import plural

# In cells. To forbid longer ones too was no quicker.
_LONGEST_DETOUR = 5


class Ends(InCells):
    """The ends may be typed as letters, as in Flow. They take the least numbers that are free."""

    def read(self, puzzle: Pencil, sections: Sections) -> Content:
        rows = sections.get(self.key, [])
        tokens = [token for row in rows for token in row.tokens]
        letters = Counter(token for token in tokens if len(token) == 1 and token.isalpha())
        if not letters:
            return super().read(puzzle, sections)
        # A and a are two pairs, or the two ends of one.
        pairs = {letter: letter if times == 2 else letter.upper() for letter, times in letters.items()}
        ends = Counter(pairs[letter] for letter in letters.elements())
        for row in rows:
            for token in row.tokens:
                if token in pairs and ends[pairs[token]] != 2:
                    times = plural(ends[pairs[token]], "time")
                    raise PuzzleError(f"{token!r} stands {times}, but a path has two ends", row.line)
        taken = set(tokens)
        free = (str(number) for number in count(1) if str(number) not in taken)
        numbers = dict(zip(sorted(ends), free, strict=False))
        note = f"the letters {' '.join(numbers)} are shown as {' '.join(numbers.values())}"
        if "fill" not in puzzle.settings:
            note += ". If the paths must fill the grid, as in Flow, add the line 'fill: yes'"
        warn(note)
        spelt = {letter: numbers[pair] for letter, pair in pairs.items()}
        numbered = [Row(row.line, [spelt.get(token, token) for token in row.tokens]) for row in rows]
        return super().read(puzzle, {self.key: numbered})

    def read_tokens(self, puzzle: Pencil, rows: list[Row]) -> Content:
        for row in rows:
            if "x" in row.tokens:
                raise PuzzleError("'x' is a wall in a token grid, and is not a mark of numberlink", row.line)
        return super().read_tokens(puzzle, rows)


class PairsJoined(Rule):
    sentence = "Join each two equal numbers by a path. Paths do not branch, cross or share a cell."

    def check(self, filled: Filled, place: Place) -> str | None:
        links, clues = filled.links, filled.puzzle.clues
        for cell in filled.puzzle.cells:
            if len(links.get(cell, ())) not in ((1,) if cell in clues else (0, 2)):
                return f"a path is missing, ends or branches, at {cell_name(cell)}"
        for path in components(links, lambda cell: links[cell]):
            ends = [clues[cell] for cell in path if cell in clues]
            if len(ends) != 2 or ends[0] != ends[1]:
                return f"a path does not join equal numbers, at {cell_name(min(path))}"
        return None

    def demand(self, place: Place, step: StepMarks) -> str:
        if step.is_clash:
            return "a path is stuck, branches or joins two different numbers"
        if step.draws:
            return "a path has no other way on"
        return "otherwise a path would branch, or join two different numbers"

    def encode(self, model: PencilModel, place: Place) -> None:
        grid = model.grid
        ends = defaultdict(list)
        for cell, token in model.puzzle.clues.items():
            ends[token].append(cell)
        if odd := [token for token, cells in ends.items() if len(cells) != 2]:
            raise PuzzleError(f"each number of a numberlink stands twice, but {odd[0]} does not")
        paths = model.paths(grid.cells, grid.edges, [(a, b) for a, b in ends.values()], optional=grid.cells)
        model.adopt(Unknowns(lines={step: [drawn] for step, drawn in paths.edges.items()}), paths.visits)
        if model.narrowing == 1 and not model.puzzle.setting("fill"):
            model.beyond += _pull_taut(model, paths)
            model.likely += paths.visits.values()


def _forbid_detours(model: PencilModel, paths: Paths[Cell], lines: Sequence[Sequence[Cell]]) -> None:
    """No path steps over to the next row or column and soon comes back, if it could have gone straight on."""
    for line, beside in pairwise(lines):
        for start, end in combinations(range(len(line) + 1), 2):
            if not 2 <= end - start <= _LONGEST_DETOUR:
                continue
            for straight, aside in permutations([line[start:end], beside[start:end]]):
                detour = pairwise([straight[0], *aside, straight[-1]])
                in_the_way = [paths.visits[cell] for cell in straight[1:-1]]
                model.clause([~paths.edges[step] for step in detour] + in_the_way)


def _pull_taut(model: PencilModel, paths: Paths[Cell]) -> list[Literal]:
    """No path makes a needless detour, or has a corner that could fold southwards into an unused cell.

    Any other solution can be pulled into such a one. The last pull leaves some slack, which is returned:
    a short cut frees two cells side by side, and a fold frees the cell inside a corner that opens northwards.
    """
    grid = model.grid
    used = paths.visits
    _forbid_detours(model, paths, grid.rows)
    _forbid_detours(model, paths, grid.columns)
    slack = [model.all_of([~used[a], ~used[b]]) for a, b in paths.edges]
    for (r, c), down, across in product(grid.cells, (1, -1), (1, -1)):
        inner = r + down, c + across
        if inner not in grid or (r, c) in model.puzzle.clues or inner in model.puzzle.clues:
            continue
        corner = model.all_of(paths.edges[(r, c), other] for other in ((r + down, c), (r, c + across)))
        may_be_empty = [~used[inner]] if down < 0 else []
        for onward in ((inner[0] + down, inner[1]), (inner[0], inner[1] + across)):
            follows = [paths.edges[inner, onward]] if onward in grid else []
            model.clause([~corner, *follows, *may_be_empty])
        if may_be_empty:
            slack.append(model.all_of([corner, ~used[inner]]))
    return slack


GENRE = Genre(
    "numberlink",
    layers=[Ends(Label(circled=True))],
    answer=Lines(),
    rules=[PairsJoined()],
    keys=[Switch("fill", VisitsAll())],
    link=Link("numlin", [Tokens()], [ClueGrid(), LineGrids()]),
    recipe=Recipe(answer=taut_paths, fit=numbers_at_ends, moves=[cut_path]),
    collection="NumberLink",
)
