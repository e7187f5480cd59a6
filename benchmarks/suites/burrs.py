"""Assembling and taking apart, against BurrTools' text solver, `burrTxt`, with its reduction switched on."""

import json
import re
import sys
from collections.abc import Iterator

import solvers
from benchmarks.harness import Call, Case, Command, Setup

_FIGURES = "benchmarks.suites.burrs:figures"
_A_MINUTE = 60
# Assemblies, how many come apart, and the highest level.
_FINISHED = {
    "Gargamel": ("eyckmans.gargamel", [7680, 1, 62]),
    "Anke's Cube": ("eyckmans.ankes_cube", [17136, 2, 24]),
    "Aracna": ("eyckmans.aracna", [299192, 1, 13]),
}
_UNFINISHED = {
    "3D Onat": ("3D_Onat", [55575, 156, 37]),
    "Onega": ("onega", [132958, 1, 25]),
    "Arne's Cube": ("eyckmans.arnes_cube", [352, 1, 10]),
    "o9ey5qvd61l2": ("o9ey5qvd61l2", [6912, 4, 18]),
}


def cases(setup: Setup) -> Iterator[Case]:
    for name, (stem, expected) in (_FINISHED | _UNFINISHED).items():
        path = setup.reference(f"xmpuzzle/{stem}.xmpuzzle")
        # This goes first, so that every kernel has been compiled for the next.
        whole = [sys.executable, "-m", "solvers.cli", "disassemble", str(path), "--json", "--workers", "1"]
        yield Case(f"Whole command: {name}", Command("ours", whole, _our_figures), expected=expected)
        patience = 3600 if setup.long else _A_MINUTE
        command = [setup.program("burrTxt"), "-d", "-r", "-q", "-o", "all", str(path)]
        peer = Command("burrTxt", command, _their_figures, timeout=patience)
        ours = Call("ours", _FIGURES, [path], warm_up=["loves-dozen"])
        yield Case(name, ours, [peer], expected, target="3 times" if name in _FINISHED else "a minute")
    for name in ("Onega", "3D Onat", "Aracna"):
        stem, expected = (_FINISHED | _UNFINISHED)[name]
        path = setup.reference(f"xmpuzzle/{stem}.xmpuzzle")
        two = Call("ours", _FIGURES, [path, 2], warm_up=["loves-dozen"])
        one = Call("one worker", _FIGURES, [path, 1], warm_up=["loves-dozen"])
        yield Case(f"Two workers: {name}", two, [one], expected, target="1.7 times", wall=True)


def figures(puzzle: str, workers: int = 1) -> list[int | None]:
    result = solvers.disassemble(puzzle, workers=workers)
    return [result.assemblies, result.separable, result.level]


def _our_figures(output: str) -> list[int]:
    result = next(json.loads(line) for line in output.splitlines() if line.startswith("{"))
    return [result[key] for key in ("assemblies", "separable", "level")]


def _their_figures(output: str) -> list[int]:
    ((assemblies, solutions),) = re.findall(r"(\d+) assemblies and (\d+) solutions", output)
    return [int(assemblies), int(solutions), max(map(int, re.findall(r"level: (\d+)", output)))]
