"""The commands for designers of sliding blocks and Sokoban levels."""

from typing import TYPE_CHECKING

import solvers
from solvers.cli import flags
from solvers.cli.flags import option, shared
from solvers.verbs.options import ExploreOptions, TrayOptions

if TYPE_CHECKING:
    from solvers.cli.call import Call

_MOVES_HELP = "The length of the shortest plan."
_COUNT = option("K", "How many puzzles.", 1)
_OUT = option("DIR", "Write the puzzles here, and do not print them.", None, "--out", "-o")


@shared(ExploreOptions)
def explore(
    call: "Call",
    puzzles: list[str] = flags.PUZZLES,
    output: str | None = option("FILE", "Write the farthest start here.", None, "--output", "-o"),
    force: bool = flags.FORCE,
) -> None:
    """Count the positions that can be reached, and find the one farthest from the goal."""
    call.each(solvers.explore, puzzles, output=output, force=force)


@shared(TrayOptions)
def blocks(
    call: "Call",
    size: str = option("RxC", "Rows by columns.", "5x4"),
    moves: int = option("N", _MOVES_HELP, 40),
    metric: str = option("KIND", "What a move is: steps, slides or paths.", "steps"),
    count: int = _COUNT,
    out: str | None = _OUT,
    patience: float | None = flags.PATIENCE,
    force: bool = flags.FORCE,
) -> None:
    """Make sliding-block puzzles like Klotski, a chosen number of moves from the goal."""
    wanted = {"moves": moves, "metric": metric, "count": count}
    call.one(solvers.generate_blocks, size, out=out, patience=patience, force=force, **wanted)


@shared(TrayOptions)
def rushhour(
    call: "Call",
    moves: int = option("N", _MOVES_HELP, 20),
    count: int = _COUNT,
    out: str | None = _OUT,
    patience: float | None = flags.PATIENCE,
    force: bool = flags.FORCE,
) -> None:
    """Make Rush Hour boards, a chosen number of moves from the goal."""
    call.one(solvers.generate_rushhour, moves=moves, count=count, out=out, patience=patience, force=force)
