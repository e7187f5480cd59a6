"""Small puzzles of every kind, with the options for their exports."""

from solvers.verbs.loading import loads

STONE = ".....\n.....\n.....\n...#.\n.G..."
DOMINOES = 'target = """\n####\n####\n####\n"""\n[[piece]]\nname = "D"\nshape = "##"\ncount = 6\n'
SPARE_PIECES = """
target = "####\\n####"
piece = [
    { name = "L", shape = "#.\\n##", count = [0, 2] },
    { name = "I", shape = "####", count = [0, 1] },
    { name = "D", shape = "##", count = [0, 3] },
    { name = "never", shape = "#", count = 0 },
]
"""
HOLES = 'target = "??#\\n???"\nmax_holes = 2\n[[piece]]\nname = "D"\nshape = "##"\ncount = [0, 3]\n'
COLOURED = "a_long_item 1:2|b #0 | x é\na_long_item x:red\nb x:red é\nb x:blue\nb #0\nb #0\n#0 é\n"

# Each is a puzzle's text, its extension, and options.
SAMPLES = {
    "garden": ("....\n....\n....\nG...", "samon", {}),
    "garden within a cost": (STONE, "samon", {"max_cost": 11}),
    "garden at one cost": ("....\n....\n....\nG...", "samon", {"cost": 8}),
    "wide rake": ("rule: wide-rake\n....\n....\n....\nG...", "samon", {}),
    "ripple": ("....\n.O..\n....\nG...", "samon", {}),
    "one cell": ("G", "samon", {}),
    "two cells": ("G.", "samon", {}),
    "far loop": ("...#..\nG..#..", "samon", {}),
    "given": ("....\n....\n....\nG...", "samon", {"given": {"path": [[3, 0], [3, 1], [2, 1]]}}),
    "board": ("1 2 5\n3 0 4", "slide", {"max_cost": 15}),
    "dominoes": (DOMINOES, "toml", {}),
    "given domino": (DOMINOES, "toml", {"given": {"pieces": [{"name": "D", "cells": [[0, 0], [0, 1]]}]}}),
    "spare pieces": (SPARE_PIECES, "toml", {}),
    "holes": (HOLES, "toml", {}),
    "colours": (COLOURED, "dlx", {}),
    "given option": (COLOURED, "dlx", {"given": {"options": [4]}}),
    "no cover": ("a b c\na b\nb c\na c", "dlx", {}),
}
COVERS = [name for name, (_, extension, _) in SAMPLES.items() if extension in ("toml", "dlx")]


def sample(name):
    text, extension, options = SAMPLES[name]
    return loads(text, extension), options | ({"symmetry": "fixed"} if extension == "toml" else {})
