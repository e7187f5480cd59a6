"""One family serves every genre."""

from collections.abc import Set
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from constraints import Clue, Integer
from encoders.encoding import Encoding
from encoders.pencil import PencilEncoding, encode
from puzzles.errors import PuzzleError
from puzzles.pencil import Answer, Pencil, answers, drawing, marks, puzzlink, pzprv3, rules, text
from puzzles.render.pictures.pencil import pencil_picture
from solvers import engines
from solvers.core.abilities import (
    Blaming,
    Explaining,
    Explanation,
    ExportingDesigns,
    ExportRequest,
    Files,
    Hinting,
)
from solvers.core.family import Family, PuzzleFile
from solvers.core.findings import Forced
from solvers.core.search import ANY_COST, Question, Search
from solvers.families import pencil as lazily
from solvers.families.pencil.genres import GENRES
from solvers.families.pencil.hints import Marks
from solvers.runtime.run import Run


class Pencils(
    Family[Pencil, Answer],
    Hinting[Pencil, Answer],
    Blaming[Pencil],
    Explaining[Pencil, Answer],
    ExportingDesigns[Pencil, Answer],
):
    noun = "pencil puzzle"

    from_json = staticmethod(answers.from_json)
    fault = staticmethod(rules.fault)
    completes = staticmethod(rules.completes)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(pencil_picture)
    attempt = staticmethod(Marks)

    def read(self, file: PuzzleFile) -> list[Pencil]:
        asked = None if file.genre is None else text.genre_named(file.genre, GENRES)
        address = None if pzprv3.is_pzprv3(file.text) else puzzlink.address_in(file.text)
        board = unquote(address) if address else file.text  # An address may hold a whole board.
        if pzprv3.is_pzprv3(board):
            puzzle = pzprv3.read(board, GENRES).puzzle
        elif address:
            puzzle = puzzlink.read(address, GENRES)
        elif asked and text.is_token_grid(file.text):
            return [text.read_tokens(file.text, asked)]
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
        return board.answer() if board else answers.from_tokens(puzzle, written)

    def part_from_text(self, puzzle: Pencil, written: str) -> Answer:
        board = _board_of(puzzle, written)
        return board.part() if board else answers.part_from_tokens(puzzle, written)

    def partial_fault(self, puzzle: Pencil, answer: Answer) -> str | None:
        for cell in answer.values if puzzle.genre.kind in ("numbers", "regions") else ():
            if rules.takes_none(puzzle, cell):
                return f"the cell {list(cell)} takes no value"
        return marks.contradiction(puzzle, answer)

    def encode(self, puzzle: Pencil, question: Question) -> Encoding[Answer]:
        return encode(puzzle, question.given)

    def search(self, puzzle: Pencil, question: Question, run: Run) -> Search[Answer]:
        if run.options.engine not in ("auto", "sat"):
            return super().search(puzzle, question, run)
        return lazily.WideningSearch(puzzle, question.given, run)

    def forced(self, puzzle: Pencil, encoding: Encoding[Answer], shared: Set[int]) -> Forced:
        assert isinstance(encoding, PencilEncoding)

        def value(variable: Any) -> Any:
            if isinstance(variable, Integer):
                return next(
                    (each for each in variable.span.values if variable.span.equals(each) in shared), None
                )
            return True if variable.number in shared else False if -variable.number in shared else None

        part = encoding.unknowns.answer(puzzle, value)
        content = part.to_json()
        if part.lines is not None:
            content["open"] = sorted(
                [*a, *b]
                for (a, b), times in encoding.unknowns.lines.items()
                for each in times
                if value(each) is None
            )
        return Forced(content, self.draw(puzzle, part), self.picture(puzzle, part))

    def clashing(self, puzzle: Pencil, question: Question, run: Run) -> list[Clue] | str | None:
        if puzzle.genre.names_clues:
            model = encode(puzzle, question.given, droppable=True).model.flat
            clues = engines.deducing.minimal_conflict(model, model.clues.values(), ANY_COST, run)
        else:
            clues = lazily.blame.clashing(puzzle, marks.marks_of(question.given or Answer()), run)
        if clues is None or clues:
            return clues
        causes = ["its size"]
        if puzzle.regions or puzzle.walls:
            causes.append("its walls")
        if puzzle.clues:
            causes.append("the clues that stand in it, whatever their numbers")
        return f"this {puzzle.genre.name} is ruled out by {' or '.join(causes)}"

    def explain(self, puzzle: Pencil, answer: Answer, question: Question, run: Run) -> Explanation:
        return lazily.reasoning_of(puzzle, run.aside(solver=None, params={}))

    def instructions(self, puzzle: Pencil) -> tuple[str, str]:
        genre, settings = (
            puzzle.genre,
            {key: value for key, value in puzzle.settings.items() if value != "no"},
        )
        changes = (genre.key_rules.get(key, "").format(value) for key, value in settings.items())
        kind = ", ".join([genre.name, *(f"{key}: {value}" for key, value in settings.items())])
        return kind, " ".join(" ".join([genre.check.__doc__ or "", *changes]).split())

    def export(self, puzzle: Pencil, request: ExportRequest[Answer]) -> Files:
        writers = {
            "pencil": text.write_pencil,
            "pzprv3": pzprv3.write,
            "puzzlink": puzzlink.write,
        }
        if request.format not in writers:
            raise self.refusal(f"--to {request.format}")
        return {request.output: writers[request.format](puzzle).rstrip("\n") + "\n"}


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
