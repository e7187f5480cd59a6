"""Generating gardens and surveying them. There is no peer, so each case is held to a time."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import solvers
from benchmarks.harness import Call, Case, Setup

_WARM_UP = [{"size": "5x5", "unique": "par"}]


def cases(setup: Setup) -> Iterator[Case]:
    twenty = {"size": "7x7", "count": 20}
    yield _levels("20 unique 7x7, 5 stones", twenty | {"stones": 5}, 20, "under 5 s")
    yield _levels(
        "20 unique 7x7, wide rake, 2 stones", twenty | {"stones": 2, "rule": "wide-rake"}, 20, "under 5 s"
    )
    yield _levels("20 9x9 unique at par", twenty | {"size": "9x9", "unique": "par"}, 20, "under 60 s")
    yield _levels("no unique 7x7 has 3 stones", {"size": "7x7", "stones": 3}, 0, "a clear answer")
    if setup.long:
        yield _levels("every unique 7x7 with 4 stones", {"size": "7x7", "stones": 4, "count": 1000}, 150, "")
    for grade in ("easy", "medium", "hard"):
        call = Call(
            "puzzleproof", f"{__name__}:grades", [{"size": "7x7", "count": 5, "difficulty": grade}], _WARM_UP
        )
        yield Case(f"5 {grade} 7x7", call, expected={grade: 5}, target="reachable")
    call = Call("puzzleproof", f"{__name__}:surveyed", [300], [1])
    yield Case("the published survey, 1,200 gardens", call, expected=1200)
    for size, count in (("7x7", 1200), ("9x9", 200)):
        yield _on_two_workers({"size": size, "unique": "par", "count": count})


def _on_two_workers(request: dict[str, Any]) -> Case:
    two, one = (
        Call(name, f"{__name__}:levels", [request | {"workers": workers}], _WARM_UP)
        for name, workers in (("two workers", 2), ("one worker", 1))
    )
    name = f"{request['count']} {request['size']} unique at par, two workers"
    return Case(name, two, [one], request["count"], "1.7 times one worker", wall=True)


def _levels(name: str, request: dict[str, Any], expected: int, target: str) -> Case:
    return Case(name, Call("puzzleproof", f"{__name__}:levels", [request], _WARM_UP), (), expected, target)


def levels(request: dict[str, Any]) -> int:
    return sum(grades(request).values())


def grades(request: dict[str, Any]) -> dict[str, int]:
    request = {"workers": 1} | request
    result = solvers.generate_garden(**request)
    if result.status == "stopped":
        raise solvers.Stopped(result.reason)
    return Counter(level.grade for level in result.levels)


def surveyed(samples: int) -> int:
    result = solvers.survey("7x7", stones=(0, 2, 4, 6), samples=samples, workers=1)
    return len(result.rows) * result.samples
