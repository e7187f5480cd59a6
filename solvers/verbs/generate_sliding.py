"""`generate sliding`: solvable boards, at random or with a shortest plan of a chosen length."""

import itertools
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Unpack

from puzzles.board.slide import write_board
from puzzles.board.values import Board, read_goal, require_size
from puzzles.errors import PuzzleError, warn
from puzzles.wording import plural
from solvers.core.generating import numbered_files, numbered_names, parse_size, patience_for
from solvers.families.board import generator
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.options import Options
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.verbs.options import SlidingOptions, checks_options
from solvers.verbs.results import BoardsResult

Boards = Stream[Board]

_MOST_REPEATS = 20


class _NoMore(Exception):
    """Every board of the kind has been given."""


@checks_options
def generate_sliding(
    size: str | Sequence[int] = "4x4",
    *,
    moves: int | None = None,
    count: int = 1,
    out: PathLike | None = None,
    force: bool = False,
    patience: float | None = None,
    **options: Unpack[SlidingOptions],
) -> BoardsResult:
    """Make solvable sliding boards, at random or with a shortest plan of `moves` moves.

    It makes `count` different boards, and writes them to `out`.
    The search for one board gives up after `patience` seconds.
    """
    run = Run(Options.of(options))
    rows, columns = parse_size(size, "4x4")
    require_size(rows, columns)
    goal = read_goal(run.options.goal or "blank-first", rows, columns)
    solved = Board(rows, columns, goal, goal)
    if moves is not None and moves < 0:
        raise PuzzleError(f"--moves must be 0 or more, not {moves}")
    patience = patience_for(patience, run.options.time_limit)
    names = numbered_names("board", count)
    files = [] if out is None else numbered_files(out, "board", ".slide", count, force)
    boards = _at_random(solved, run) if moves is None else _at_distance(solved, moves, patience, run)
    run.heading |= {"puzzle": f"{rows}x{columns}", "engine": "native"}
    return conclude(run, BoardsResult(cost=moves), _snapshots(boards, names, files, moves, run))


def _snapshots(
    boards: Boards, names: list[str], files: list[Path], moves: int | None, run: Run
) -> Stream[BoardsResult]:
    made: list[Board] = []
    note = "" if moves is None else f"; The shortest plan has {plural(moves, 'move')}.\n"
    ending = BoardsResult(cost=moves)
    try:
        with closing(boards):
            for name, board in zip(names, boards, strict=False):
                if files:
                    write_file(files[len(made)], note + write_board(replace(board, name=name)))
                made.append(replace(board, name=name))
                run.budget.report("Making boards", len(made), len(names))
    except _NoMore as reason:
        ending = replace(ending, status="unsolvable", reason=str(reason))
    finally:
        # A run that is stopped also reports what it made.
        yield replace(ending, boards=tuple(made), files=tuple(map(str, files[: len(made)])))


def _at_random(solved: Board, run: Run) -> Boards:
    random = Random(run.options.seed)
    population = generator.population(solved)
    for lap in itertools.count():
        if lap == 1:
            warn(f"this size has only {plural(population, 'solvable board')}, so some are given again")
        seen: set[Board] = set()
        while len(seen) < population:
            run.budget.check()
            if (board := generator.random_board(solved, random)) not in seen:
                seen.add(board)
                yield board


def _at_distance(solved: Board, moves: int, patience: float, run: Run) -> Boards:
    if not (known := generator.furthest_layer(solved, moves, run.budget)):
        yield from _searched(solved, moves, patience, run)
        return
    distance, layer = known
    kind = f"{solved.rows}x{solved.columns} board"
    if distance < moves:
        raise _NoMore(f"no {kind} needs more than {plural(distance, 'move')}; lower --moves, or raise --size")
    for tiles in Random(run.options.seed).sample(layer, len(layer)):
        run.budget.check()
        yield replace(solved, tiles=tiles)
    raise _NoMore(f"no other {kind} needs exactly {plural(moves, 'move')}; lower --count, or change --moves")


def _searched(solved: Board, moves: int, patience: float, run: Run) -> Boards:
    seeds = (f"{run.options.seed}/{number}" for number in itertools.count())
    boards = run.map(partial(_attempt, solved, moves, patience), seeds)
    seen: set[Board] = set()
    repeats = 0
    with closing(boards):
        for board in boards:
            repeats = repeats + 1 if board in seen else 0
            if board is None or repeats > _MOST_REPEATS:
                advice = "lower --moves, or raise --patience" if board is None else "lower --count"
                raise Stopped(f"the search for a new board that needs {moves:,} moves gave up; {advice}")
            if not repeats:
                seen.add(board)
                yield board


def _attempt(solved: Board, moves: int, patience: float, seed: str, budget: Budget) -> Board | None:
    if budget.seconds_left is not None and budget.seconds_left <= patience:
        return generator.board_at(solved, moves, Random(seed), budget)
    brief = budget.child(patience)
    try:
        return generator.board_at(solved, moves, Random(seed), brief)
    except Stopped:
        if brief.seconds_left:
            raise
        return None
