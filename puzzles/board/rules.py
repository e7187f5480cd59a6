"""Whether a plan obeys a board's rules. This knows no encoder and no engine."""

from puzzles.board.tiles import BLANK
from puzzles.board.values import Board, Plan, cells_of
from puzzles.wording import plural


def fault(board: Board, plan: Plan) -> str | None:
    """The first rule that a whole plan breaks, if any."""
    places = list(board.places)
    if broken := _play(board, plan, places):
        return broken
    if tuple(places) == board.homes:
        return None
    astray = [tile for tile in cells_of(places) if tile != BLANK and places[tile] != board.homes[tile]]
    count = plural(len(astray), "tile is", "tiles are")
    return f"the goal is not reached: {count} out of place, starting with tile {astray[0]}"


def partial_fault(board: Board, plan: Plan) -> str | None:
    """The first rule that a started plan has already broken, if any."""
    return _play(board, plan, list(board.places))


def completes(board: Board, plan: Plan, started: Plan) -> bool:
    return plan.moves[: started.cost] == started.moves


def _play(board: Board, plan: Plan, places: list[int]) -> str | None:
    """Make the moves in `places`, up to the first that breaks a rule."""
    homes = list(board.homes)
    beside = board.neighbours
    blank = places[BLANK]
    last = None
    for number, tile in enumerate(plan.moves, 1):
        if blank == homes[BLANK] and places == homes:
            return f"move {number} comes after the goal is reached, where a plan ends"
        if not 0 < tile < len(places):
            return f"move {number}: there is no tile {tile}"
        if places[tile] not in beside[blank]:
            return f"move {number}: tile {tile} is not beside the blank"
        if tile == last:
            return f"move {number}: tile {tile} undoes the move before"
        places[tile], blank = blank, places[tile]
        places[BLANK] = blank
        last = tile
    return None
