"""One family serves every genre."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from rich.text import Text

from constraints import Clue, Integer
from encoders.encoding import Encoding
from encoders.pencil import PencilEncoding, encode
from encoders.pencil.givens_apart import layout_of
from encoders.pencil.registry import GENRES
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil, answer_text, checking, drawing, marks, text, token_grid
from puzzles.pencil.geometry import cell_name
from puzzles.pencil.partial import absent_lines, candidate_figures, empty_cells, known_borders
from puzzles.pencil.pzpr import address as puzzlink
from puzzles.pencil.pzpr import board as pzprv3
from puzzles.render.pictures.pencil import pencil_picture
from solvers import engines
from solvers.core.abilities import (
    Blaming,
    Explaining,
    Explanation,
    ExportingDesigns,
    ExportRequest,
    Files,
    Grading,
    Hinting,
    Labelling,
    Sparing,
    Viewing,
)
from solvers.core.engines import declared_search
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.grades import Rating
from solvers.core.inquiry import Inquiry
from solvers.core.search import Question, Search
from solvers.core.view import View, ViewRequest
from solvers.families import pencil as lazily
from solvers.families.pencil.candidates import candidates_of, table_of
from solvers.families.pencil.hints import Marks
from solvers.runtime.run import Run


class Pencils(
    Family[Pencil, Answer],
    Hinting[Pencil, Answer],
    Labelling[Pencil, Answer],
    Blaming[Pencil],
    Sparing[Pencil],
    Viewing[Pencil, Answer],
    Explaining[Pencil, Answer],
    Grading[Pencil, Answer],
    ExportingDesigns[Pencil, Answer],
):
    noun = "pencil puzzle"

    from_json = staticmethod(answer_text.from_json)
    fault = staticmethod(checking.fault)
    completes = staticmethod(checking.completes)
    draw = staticmethod(drawing.draw)
    printed = staticmethod(drawing.drawn)
    picture = staticmethod(pencil_picture)
    attempt = staticmethod(Marks)

    def draw_labelled(self, puzzle: Pencil, answer: Answer) -> Text:
        return Text(drawing.drawn(puzzle, answer, labelled=True))

    def read(self, file: PuzzleFile) -> list[Pencil]:
        asked = None if file.genre is None else text.genre_named(file.genre, GENRES)
        address = None if pzprv3.is_pzprv3(file.text) else puzzlink.address_in(file.text)
        board = unquote(address) if address else file.text  # An address may hold a whole board.
        if pzprv3.is_pzprv3(board):
            puzzle = pzprv3.read(board, GENRES).puzzle
        elif address:
            puzzle = puzzlink.read(address, GENRES)
        elif asked and token_grid.is_token_grid(file.text):
            return [token_grid.read_tokens(file.text, asked)]
        else:
            return [text.read_pencil(file.text, GENRES, asked)]
        stated = text.STATED_GENRE.search(file.text) if address else None
        if stated and text.genre_named(stated[1].strip(), GENRES) != puzzle.genre:
            raise PuzzleError(f"the address is of a {puzzle.genre.name}; leave out the line 'genre:'")
        if asked not in (None, puzzle.genre):
            raise PuzzleError(f"this is a {puzzle.genre.name}; leave out --genre")
        return [puzzle]

    def write(self, puzzle: Pencil) -> tuple[str, str]:
        return "pencil", text.write_pencil(puzzle)

    def from_text(self, puzzle: Pencil, written: str) -> Answer:
        board = _board_of(puzzle, written)
        return board.answer() if board else answer_text.from_tokens(puzzle, written)

    def part_from_text(self, puzzle: Pencil, written: str) -> Answer:
        board = _board_of(puzzle, written)
        return board.part() if board else answer_text.part_from_tokens(puzzle, written)

    def partial_fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        layer = puzzle.genre.answer.in_cells
        for cell in answer.values:
            if not (layer and layer.values(puzzle, cell)):
                return f"the cell {cell_name(cell)} takes no value"
        return marks.contradiction(puzzle, answer)

    def encode(self, puzzle: Pencil, question: Question) -> Encoding[Answer]:
        return encode(puzzle, question.given)

    def search(self, puzzle: Pencil, question: Question, run: Run) -> Search[Answer]:
        run.identity = partial(self.identity, puzzle, question)
        layout = layout_of(puzzle) if question.given is None else None
        givens = layout.givens(puzzle) if layout else None
        if layout is None or givens is None:
            return self._own_search(puzzle, question, run)

        def open_own() -> Search[Answer]:
            return self._own_search(puzzle, question, run, layout.encoding(puzzle, givens))

        return engines.series.series_search(layout, givens, open_own, question, run)

    def _own_search(
        self, puzzle: Pencil, question: Question, run: Run, plain: PencilEncoding | None = None
    ) -> Search[Answer]:
        """`plain` is the puzzle's whole model, if that is at hand and has nothing to narrow."""
        if run.options.engine not in ("auto", "sat"):
            return declared_search(lambda: plain or self.encode(puzzle, question), question, run)
        with run.timing("encode_seconds"):
            narrowest = plain or encode(puzzle, narrowing=1)
        on_sat = partial(lazily.WideningSearch, puzzle, question.given, narrowest)
        if question.given is None and not (narrowest.model.beyond or narrowest.model.is_only_for_sat):
            return declared_search(lambda: narrowest, question, run, on_sat=on_sat)
        whole = partial(self.encode, puzzle, question)
        return declared_search(whole, question, run, on_sat=on_sat, is_at_hand=False)

    def forced(self, puzzle: Pencil, encoding: Encoding[Answer], shared: Set[int]) -> Forced:
        assert isinstance(encoding, PencilEncoding)

        def value(variable: Any) -> Any:
            if isinstance(variable, Integer):
                return next(
                    (each for each in variable.span.values if variable.span.equals(each) in shared), None
                )
            if variable.number in shared or -variable.number in shared:
                return variable.number in shared
            return None

        part = encoding.unknowns.answer(puzzle, value)
        content = part.to_json()
        joins = {pair: value(literal) for pair, literal in encoding.unknowns.together.items()}
        shown = [*empty_cells(puzzle, part), *known_borders(part, joins)]
        if part.lines is not None:
            lines = encoding.unknowns.lines.items()
            undecided = sorted(ends for ends, times in lines for each in times if value(each) is None)
            content["open"] = [[*a, *b] for a, b in undecided]
            shown += absent_lines(puzzle, part, set(undecided))
        drawn = self.draw(puzzle, part)
        if puzzle.genre.kind == "numbers":
            content["candidates"] = candidates = candidates_of(puzzle, encoding.unknowns.cells, shared)
            shown += candidate_figures(puzzle, {(r, c): candidates[r][c] for r, c in puzzle.cells})
            if any(len(values) > 1 for row in candidates for values in row):
                drawn.append(f"\nThe numbers that each cell has in some solution:\n{table_of(candidates)}")
        return Forced(content, drawn, pencil_picture(puzzle, part, shown))

    def without_each_clue(self, puzzle: Pencil) -> Iterable[tuple[Clue, Pencil]]:
        return lazily.blame.without_each_clue(puzzle)

    def clashing(self, puzzle: Pencil, question: Question, run: Run) -> list[Clue] | str | None:
        clues = lazily.blame.clashing(puzzle, question.given or Answer(), run)
        if clues is None or clues:
            return clues
        causes = ["its size"]
        if puzzle.regions or puzzle.walls:
            causes.append("its walls")
        if puzzle.clues:
            causes.append("the clues that stand in it, whatever their numbers")
        return f"this {puzzle.genre.name} is ruled out by {' or '.join(causes)}"

    def view(self, inquiry: Inquiry[Pencil, Answer], request: ViewRequest[Answer]) -> View[Pencil, Answer]:
        """A page is a game, unless it is asked to show solutions."""
        shows = request.limit or request.solutions or request.explain or inquiry.question.given is not None
        if request.page and not shows:
            return lazily.PencilGame(inquiry, request)
        return lazily.PencilView(inquiry, request)

    def explain(self, puzzle: Pencil, answer: Answer, question: Question, run: Run) -> Explanation:
        return lazily.reasoning_of(puzzle, run.aside(solver=None, params={}), answer)

    def rating(self, puzzle: Pencil, answer: Answer, run: Run) -> Rating | None:
        return lazily.rating_of(puzzle, run.aside(solver=None, params={}), answer)

    def instructions(self, puzzle: Pencil) -> tuple[str, str]:
        settings = [f"{key}: {value}" for key, value in puzzle.settings.items() if value != "no"]
        added = [layer.key for layer in puzzle.layers if not puzzle.genre.has_layer(layer.key)]
        return ", ".join([puzzle.genre.title, *settings, *added]), " ".join(puzzle.instructions())

    def export(self, puzzle: Pencil, request: ExportRequest[Answer]) -> Files:
        writers = {
            "pencil": text.write_pencil,
            "pzprv3": pzprv3.write,
            "puzzlink": puzzlink.write,
        }
        write = writers.get(request.format) or _declared_writer(request.format)
        if write is None:
            raise self.refusal(f"--to {request.format}")
        return {request.output: write(puzzle).rstrip("\n") + "\n"}


def _declared_writer(name: str) -> Callable[[Pencil], str] | None:
    for genre in GENRES.values():
        if write := genre.writers.get(name):
            return lambda puzzle: write(puzzle, genre)
    return None


def _board_of(puzzle: Pencil, written: str) -> pzprv3.Board | None:
    """The pzprv3 board that an answer is written on, in a file or in an address."""
    if not pzprv3.is_pzprv3(written):
        if (address := puzzlink.address_in(written)) is None:
            return None
        if not pzprv3.is_pzprv3(written := unquote(address)):
            raise PuzzleError("this address holds a puzzle, and nothing of an answer")
    board = pzprv3.read(written, GENRES)
    if replace(board.puzzle, settings=puzzle.settings) != puzzle:
        raise PuzzleError("this board is of another puzzle")
    return board


FAMILY = Pencils()
