"""Sliding boards."""

from encoders.board import encode
from encoders.encoding import Encoding
from puzzles.board import Board, Plan, answers, drawing, obstacles, rules, slide
from puzzles.board.values import with_goal
from puzzles.errors import Unsupported
from puzzles.render.pictures.board import board_picture
from solvers.core.abilities import Hinting, Viewing
from solvers.core.family import Family, PuzzleFile
from solvers.core.search import Question, Search
from solvers.families import board as engines
from solvers.families.board.hints import StartedPlan
from solvers.families.board.view import BoardView
from solvers.runtime.options import Options
from solvers.runtime.run import Run


class Boards(Family[Board, Plan], Hinting[Board, Plan], Viewing[Board, Plan]):
    noun = "board"
    solution_noun = "plan"
    cost_noun = "move"
    cheapest_name = "the shortest"
    cheapest_by_default = True
    has_fixed_parts = False
    own_options = ("goal", "image", "colours")

    from_json = staticmethod(answers.from_json)
    from_text = staticmethod(answers.from_text)
    fault = staticmethod(rules.fault)
    partial_fault = staticmethod(rules.partial_fault)
    completes = staticmethod(rules.completes)
    obstacle = staticmethod(obstacles.obstacle)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(board_picture)
    attempt = staticmethod(StartedPlan)
    view = staticmethod(BoardView)

    def read(self, file: PuzzleFile) -> list[Board]:
        return slide.read_boards(file.text)

    def write(self, board: Board) -> tuple[str, str]:
        return "slide", slide.write_board(board)

    def configured(self, board: Board, options: Options) -> Board:
        return board if options.goal is None else with_goal(board, options.goal)

    def encode(self, board: Board, question: Question) -> Encoding[Plan]:
        if question.costs.high is None:
            raise Unsupported(
                "a board's model needs a horizon; add --max-cost N for plans of at most N moves"
            )
        return encode(board, question.costs.high, question.given)

    def instructions(self, board: Board) -> tuple[str, str]:
        names = [str(tile or "blank") for tile in board.goal]
        rows = (
            " ".join(names[first : first + board.columns]) for first in range(0, len(names), board.columns)
        )
        return "sliding board", (
            "In a move, a tile that is beside the blank slides into it. "
            f"Make the rows read, from the top: {' / '.join(rows)}."
        )

    def search(self, board: Board, question: Question, run: Run) -> Search[Plan]:
        return engines.open_search(board, question, run)


FAMILY = Boards()
