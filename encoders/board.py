"""A board as bounded planning: the plans of at most so many moves."""

from collections.abc import Callable
from itertools import pairwise

from constraints import Assignment, Literal, Model, all_of
from encoders.encoding import Encoding
from encoders.sliding import (
    Places,
    Track,
    Tracks,
    apart,
    blank_steps,
    conflicts_at,
    counted,
    detour_at,
    soonest,
    tile_slides,
)
from puzzles import limits
from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan


def encode(
    board: Board,
    max_moves: int,
    given: Plan | None = None,
    check: Callable[[], None] = lambda: None,
    *,
    exact: bool = False,
) -> Encoding[Plan]:
    """The answer is the blank's trail. If `exact`, every plan has all the moves, and there is no cost.

    `check` is called often, and may raise to abandon a large model.
    """
    model = Model()
    horizon = max_moves - (max_moves - board.manhattan) % 2
    if horizon < max(board.manhattan, given.cost if given else 0):
        model.require(False)
        model.minimize(0)
        return Encoding(model, decode=lambda values: Plan(()), answer=lambda plan: [])
    limits.enforce(horizon * len(board.cells), limits.BOARD_VARIABLES, "moves times cells to encode")
    blank = _blank_track(board, horizon, model)
    tracks = {
        board.homes[tile]: _tile_track(board, board.places[tile], board.homes[tile], horizon, model)
        for tile in board.cells[1:]
    }
    moving = [model.any_of(places.values()) for places in blank[1:]]
    for (before, after), moves in zip(pairwise(blank), moving, strict=True):
        model.require(blank_steps(board, before, after, moves))
    # The blank never goes straight back.
    model.require(apart(before, later) for before, later in zip(blank, blank[2:], strict=False))
    for track in tracks.values():
        check()
        model.require(map(apart, track, blank), tile_slides(board, track, blank))
    _end_at_goal(board, tracks, moving, model)
    _bound_distance(board, tracks, moving, model)
    trail = board.trail(given.moves if given else ())
    model.require(places.at(cell) for places, cell in zip(blank, trail, strict=False))
    if exact:
        model.require(moving)
    else:
        model.minimize(sum(moving))

    def decode(values: Assignment) -> Plan:
        return board.follow(cell for places in blank for cell, here in places.items() if values[here])

    def answer(plan: Plan) -> list[Literal]:
        return [blank[time][cell] for time, cell in enumerate(board.trail(plan.moves))]

    return Encoding(model, decode, answer)


def _blank_track(board: Board, horizon: int, model: Model) -> Track:
    """The blank changes chequer colour with every move."""
    start, home = board.blank, board.homes[BLANK]
    track = [Places() for _ in range(horizon + 1)]
    for cell in board.cells:
        for time in range(board.distance(start, cell), horizon - board.distance(cell, home) + 1, 2):
            track[time][cell] = model.variable()
    return track


def _tile_track(board: Board, start: int, home: int, horizon: int, model: Model) -> Track:
    """A tile strays no further than the spare moves allow, and only once the blank can have come for it."""
    longest = board.distance(start, home) + horizon - board.manhattan
    fetched = board.distance(board.blank, start)
    released = board.distance(home, board.homes[BLANK])
    track = [Places() for _ in range(horizon + 1)]
    for cell in board.cells:
        out, back = board.distance(start, cell), board.distance(cell, home)
        if out + back <= longest:
            for time in range(soonest(out, fetched), horizon - soonest(back, released) + 1):
                track[time][cell] = model.variable(answer=False)
    limits.enforce(model.flat.variable_count, limits.BOARD_VARIABLES, "variables in the model")
    model.require(track[0].at(start))
    return track


def _end_at_goal(board: Board, tracks: Tracks, moving: list[Literal], model: Model) -> None:
    """The moves stop just when every tile is home."""
    for time, moves in enumerate([*moving, ~model.true]):
        if time < board.manhattan:
            model.require(moves)
        elif (time - board.manhattan) % 2:  # No plan ends here, so one that goes on so far goes further.
            model.require(moving[time - 1].implies(moves))
        else:
            solved = all_of(track[time].at(home) for home, track in tracks.items())
            model.require(solved.implies(~moves), (~moves).implies(solved))


def _bound_distance(board: Board, tracks: Tracks, moving: list[Literal], model: Model) -> None:
    """Each detour made costs two spare moves, and so will each line that is still in conflict.

    This excludes no plan, but makes refutation quick.
    """
    spare = (len(moving) - board.manhattan) // 2
    detours = [~model.true] * spare
    for time, moves in enumerate(moving, 1):
        detour = detour_at(board, tracks, time, model)
        model.require(detour.implies(moves))
        detours = counted(detours, detour, model)
        if time % 2 == 0 and (conflicts := conflicts_at(board, tracks, time, model)):
            model.require(sum(detours) + sum(conflicts) <= spare)
