"""All the tools for a genre."""

from puzzles.pencil.keys import Key
from puzzles.pencil.tools.places import Places, Together
from puzzles.pencil.tools.tool import Tool
from puzzles.pencil.values import Pencil


def keys_of(puzzle: Pencil) -> list[Key]:
    return list({**puzzle.genre.variants, **puzzle.genre.keys}.values())


def own_tools(blank: Pencil) -> list[Tool]:
    """Those of the genre's own layers. Layers whose spots do not cover each other share one."""
    tools = [tool for layer in blank.genre.layers for tool in layer.tools(blank)]
    shared: list[Places] = []
    taken: set[object] = set()
    for tool in tools:
        if type(tool) is not Places:
            continue
        spots = list(tool.spots(blank))
        points = {spot.point for spot in spots}
        if taken.isdisjoint(points) and all(spot.is_small or spot.is_cell for spot in spots):
            shared.append(tool)
            taken |= points
    others = [tool for tool in tools if tool not in shared]
    if not shared:
        return others
    together = Together(shared)
    if any(tool.name == together.name for tool in others):
        together.name = shared[0].name
    return [together, *others]


def added_tools(blank: Pencil) -> list[tuple[Key, Tool]]:
    """Those of the layers that keys add, each with its key."""
    added = [(key, tool) for key in keys_of(blank) if key.layer for tool in key.layer.tools(blank)]
    for key, tool in added:
        tool.name = key.title
    return added
