"""Sokoban as a planning problem: where the keeper is, and whether each cell has a box."""

from dataclasses import replace

from constraints import Planning
from constraints.planning import State
from constraints.plans import Moves
from encoders.planning import Declaration
from puzzles.cells import WAYS, Cell, shifted
from puzzles.sokoban import Sokoban, Walk
from puzzles.sokoban.values import LETTERS


def declare(level: Sokoban) -> Declaration[Sokoban, Walk]:
    floor = sorted(level.floor)
    number = {cell: index for index, cell in enumerate(floor)}
    game = Planning(level.name)
    keeper = game.integer(0, len(floor) - 1, number[level.keeper], "keeper")
    box = game.variables({cell: cell in level.boxes for cell in floor}, "box")
    for cell in floor:
        is_here = keeper == number[cell]
        for letter, way in LETTERS.items():
            ahead = shifted(cell, WAYS[way])
            beyond = shifted(ahead, WAYS[way])
            if ahead in box:
                game.move(_name(letter, cell), {keeper: number[ahead]}, [is_here, ~box[ahead]])
            if ahead in box and beyond in box:
                push = {keeper: number[ahead], box[ahead]: False, box[beyond]: True}
                game.move(_name(letter.upper(), cell), push, [is_here, box[ahead], ~box[beyond]])
    walled_in = level.boxes - level.floor
    game.goal(box[cell] if cell in level.goals else ~box[cell] for cell in floor)
    game.goal(walled_in == level.goals - level.floor)

    def moves_of(walk: Walk) -> Moves:
        cell = level.keeper
        names = []
        for letter in walk.lurd:
            names.append(_name(letter, cell))
            cell = shifted(cell, WAYS[LETTERS[letter.lower()]])
        return Moves(tuple(names))

    def starting_from(state: State) -> Sokoban:
        boxes = {cell for cell in floor if state[game.place(box[cell])]}
        return replace(level, rows=level.with_pieces(floor[state[game.place(keeper)]], walled_in | boxes))

    return Declaration(
        game, lambda plan: Walk("".join(name[0] for name in plan.moves)), moves_of, starting_from
    )


def _name(letter: str, cell: Cell) -> str:
    return f"{letter} from {cell}"
