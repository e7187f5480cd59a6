"""Sliding blocks, and Rush Hour."""

from collections.abc import Sequence

from encoders.blocks import declare
from puzzles.blocks import Blocks, Slide, Slides, answers, drawing, rules, rush_hour, text
from puzzles.errors import PuzzleError
from puzzles.render.pictures.sliding import blocks_picture
from solvers.core.family import PuzzleFile
from solvers.families.planning.declared import Declared, read_collection
from solvers.families.planning.view import SlidingView

_MOVES = {
    "steps": "A move is one block by one cell.",
    "slides": "A move is one block, any distance in a straight line.",
    "paths": "A move is one block, along any route.",
}


class Trays(Declared[Blocks, Slides]):
    noun = "tray of blocks"

    declare = staticmethod(declare)
    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(rules.fault)
    partial_fault = staticmethod(rules.partial_fault)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(blocks_picture)
    view = staticmethod(SlidingView)

    def read(self, file: PuzzleFile) -> list[Blocks | PuzzleError]:
        if file.format == "blocks":
            return [text.read_blocks(file.text)]
        return read_collection(rush_hour.entries(file.text), file.problem)

    def write(self, puzzle: Blocks) -> tuple[str, str]:
        return "blocks", text.write_blocks(puzzle)

    def plan_of(self, puzzle: Blocks, moves: Sequence[Slide]) -> Slides:
        return Slides(tuple(moves))

    def instruction(self, move: Slide) -> str:
        return f"Slide {move}."

    def instructions(self, puzzle: Blocks) -> tuple[str, str]:
        sentences = ["Slide the blocks until those in the goal stand as it shows.", _MOVES[puzzle.moves]]
        if puzzle.lanes:
            sentences.append("A block moves only along its length.")
        return "sliding blocks", " ".join(sentences)


FAMILY = Trays()
