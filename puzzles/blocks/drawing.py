"""A tray of blocks in the terminal."""

from rich.text import Text

from puzzles.blocks.answers import NO_MOVES
from puzzles.blocks.values import Blocks, Slides

_WIDTH = 78


def draw(puzzle: Blocks, plan: Slides | None = None) -> Text:
    width = max(len("Start"), len(puzzle.rows[0]))
    pairs = zip(["Start", *puzzle.rows], ["Goal", *puzzle.goal], strict=True)
    lines = [f"{start:{width}}     {goal}" for start, goal in pairs]
    if plan is not None:
        lines += ["", *_moves(plan)]
    drawing = Text("\n".join(lines))
    drawing.highlight_regex(r"Start|Goal|\d+\.(?= )|\.", "dim")
    return drawing


def _moves(plan: Slides) -> list[str]:
    if not plan.moves:
        return [NO_MOVES]
    digits = len(str(plan.cost))
    moves = [f"{number:>{digits}}. {move}" for number, move in enumerate(plan.moves, 1)]
    width = max(map(len, moves)) + 2
    across = _WIDTH // width
    lines = [moves[first : first + across] for first in range(0, len(moves), across)]
    return ["".join(move.ljust(width) for move in line).rstrip() for line in lines]
