"""Puzzles that need turns, taken apart on one core."""

from collections.abc import Iterator

import solvers
from benchmarks.harness import Call, Case, Setup

_PLAYS = {
    "two-hooks": 0.1,
    "convolution": 0.1,
    "l-i-vator-i": 0.1,
    "sliproad": 0.1,
    "roughhouse": 0.2,
    "involute": 0.22,
}


def cases(setup: Setup) -> Iterator[Case]:
    for name, play in _PLAYS.items():
        path = setup.reference(f"turning/{name}.toml")
        ours = Call("ours", "benchmarks.suites.turns:figures", [path, play], warm_up=["turning-knot", 0.1])
        yield Case(f"{name} at {play}", ours)


def figures(puzzle: str, play: float) -> str:
    result = solvers.disassemble(puzzle, turns=True, play=play, workers=1)
    return f"{result.separable} of {result.assemblies}; turns: {result.turns}; play: {result.play}"
