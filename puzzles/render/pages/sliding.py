"""Sliding blocks and Sokoban levels to play."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzles.blocks import Blocks, Slides
from puzzles.cells import WAYS
from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.sliding import CELL, RIM, blocks_scene, goal_picture, sokoban_scene
from puzzles.render.pictures.svg import Picture, element
from puzzles.sokoban import Sokoban, Walk
from puzzles.sokoban.values import LETTERS
from puzzles.wording import printable


class Game(NamedTuple):
    """`shortest` is None unless it is proved."""

    puzzle: Blocks | Sokoban
    title: str
    shortest: int | None = None
    plan: Slides | Walk | None = None
    note: str = ""


def sliding_page(games: Sequence[Game]) -> str:
    data = {"cell": CELL, "rim": RIM, "puzzles": list(map(_data, games))}
    return fill("sliding.html", title_of([game.title for game in games], "puzzle"), data)


def _data(game: Game) -> dict[str, Any]:
    puzzle = game.puzzle
    if isinstance(puzzle, Blocks):
        scene = blocks_scene(puzzle)
        rules = {"rule": puzzle.moves, "lanes": puzzle.lanes, "homes": puzzle.homes}
        rules["goal"] = goal_picture(puzzle).svg("Goal")
    else:
        scene = sokoban_scene(puzzle)
        rules = {
            "rule": "sokoban",
            "goals": sorted(puzzle.goals),
            "remarks": list(map(printable, puzzle.remarks)),
        }
    pieces = "".join(element("g", piece.markup, data_piece=index) for index, piece in enumerate(scene.pieces))
    return rules | {
        "title": printable(game.title),
        "note": game.note,
        "shortest": game.shortest,
        "picture": Picture(scene.floor.width, scene.floor.height, scene.floor.body + pieces).svg(game.title),
        "floor": sorted(puzzle.floor),
        "pieces": [{"name": piece.name, "cells": piece.cells} for piece in scene.pieces],
        "plan": _moves(game.plan, [piece.name for piece in scene.pieces]),
    }


def _moves(plan: Slides | Walk | None, names: list[str]) -> list[dict[str, Any]]:
    if isinstance(plan, Slides):
        return [{"piece": names.index(move.block), "by": (move.down, move.right)} for move in plan.moves]
    if isinstance(plan, Walk):
        return [{"piece": 0, "by": WAYS[LETTERS[letter]]} for letter in plan.lurd.lower()]
    return []
