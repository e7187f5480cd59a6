"""Cutting interlocking puzzles, against the best levels of Chen, Wang, Song and Bickel (SIGGRAPH 2022)."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import solvers
from benchmarks.harness import Call, Case, Setup


class _Row(NamedTuple):
    shape: str
    pieces: int
    published: int
    goal: int


_ROWS = (_Row("4x4x4", 3, 8, 9), _Row("4x4x4", 4, 6, 13), _Row("5x5x5", 4, 16, 22), _Row("6x6x6", 5, 27, 30))
# The limit is far past the target, so that a busy machine still reports its CPU time.
_SETTINGS: dict[str, Any] = {"workers": 1, "time_limit": 3000}
_WARM_UP = {"shape": "4x4x4", "pieces": 3, "level": 2, "seed": 1}
_LOGO = """
#######.
########
########
###..###
###..###
########
########
#######.
###.....
###.....
###.....
"""


def cases(setup: Setup) -> Iterator[Case]:
    logo = setup.scratch / "logo.txt"
    logo.write_text(_LOGO, encoding="utf-8")
    request = {"shape": logo, "thickness": 3, "pieces": 4, "level": 6}
    yield Case("a letter P in 4 pieces, level 6", _cut(request), target="under 60 s")
    for seed in range(5 if setup.long else 1):
        for shape, pieces, published, goal in _ROWS:
            request = {"shape": shape, "pieces": pieces, "level": goal, "seed": seed}
            name = f"{shape} in {pieces} pieces, level {goal}, seed {seed}"
            yield Case(name, _cut(request), target=f"under 300 s; the paper has level {published}")
    yield Case("blue-burr raised to level 5", _cut({"start": "blue-burr", "level": 5}), target="under 60 s")
    request = {"shape": "4x4x4", "pieces": 3, "turns": True}
    yield Case("4x4x4 in 3 pieces that need a turn", _cut(request), target="under 300 s")
    request = {"shape": "4x4x4", "pieces": 4, "level": 14}
    two = _cut(request | {"workers": 2}, "two workers")
    one = _cut(request, "one worker")
    yield Case(
        "4x4x4 in 4 pieces, level 14, two workers", two, [one], target="1.7 times one worker", wall=True
    )


def _cut(request: dict[str, Any], name: str = "puzzleproof") -> Call:
    warm_up = _WARM_UP | {"turns": request.get("turns", False)}
    return Call(name, f"{__name__}:level_reached", [request], [warm_up], timeout=3600)


def level_reached(request: dict[str, Any]) -> str:
    result = solvers.generate_interlocking(**_SETTINGS | request)
    return f"level {result.level}" + ("" if result.status == "solved" else ", short of the goal")
