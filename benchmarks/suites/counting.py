"""Counts of plain models, with the building of each included, beside Graphillion and a transfer matrix."""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import solvers
from benchmarks.harness import Call, Case, Command, Setup
from constraints import Grid, Model
from solvers.engines.native.kernel_calls import stop_interpreting
from solvers.engines.native.masks import kernels as mask_kernels
from solvers.engines.native.sweep import kernels as sweep_kernels

_HERE = "benchmarks.suites.counting"
_SIDE_TO_WARM_UP = 12
_HOLES = [[2, 5], [2, 6], [6, 2], [7, 2]]
# The OEIS's A003763, A140517, A007341 and A004003.
_BESIDE_GRAPHILLION = [
    ("Hamiltonian cycles", 12, 1_076_226_888_605_605_706),
    ("all cycles", 12, 109_331_355_810_135_629_946_698_361_371),
    ("spanning trees", 9, 8_326_627_661_691_818_545_121_844_900_397_056),
    ("dominoes", 14, 112_202_208_776_036_178_000_000),
]
_BESIDE_A_TRANSFER_MATRIX = [("non-adjacent sets", 10), ("connected sets", 7), ("3-colourings", 6)]


def cases(setup: Setup) -> Iterator[Case]:
    for kind, size, known in _BESIDE_GRAPHILLION:
        for holes in ([], _HOLES):
            python = setup.python("graphillion")
            peer = Call(
                "graphillion",
                "benchmarks.peers.graphillion:count_on_grid",
                [kind, size, holes],
                python=python,
            )
            name = f"{size}x{size}, {kind}{', with holes' if holes else ''}"
            expected = None if holes else str(known)
            yield Case(
                name, _ours(kind, size, size, holes), [peer], expected, "2, by geometric mean", group="Grids"
            )
    for kind, size in _BESIDE_A_TRANSFER_MATRIX:
        peer = Call("transfer matrix", "benchmarks.transfer_matrix:count", [kind, size])
        yield Case(f"{size}x{size}, {kind}", _ours(kind, size, size), [peer], target="2 s, 500 MB")
    yield Case("Latin squares of order 5", _ours("Latin squares", 5, 5), expected="161280", target="0.5 s")
    yield Case("13 queens", _ours("queens", 13, 13), expected="73712", target="1 s")
    for length, target in ((100, ""), (1000, "Ten times as long"), (10_000, "Ten times as long")):
        ours = _ours("Hamiltonian cycles", 4, length, engine="native")
        yield Case(f"4x{length:,}, Hamiltonian cycles, on native", ours, target=target)
    two, one = (_ours("all cycles", 14, 14, workers=workers) for workers in (2, 1))
    yield Case("2 workers: 14x14, all cycles", two, [replace(one, name="1 worker")], wall=True)
    blank = setup.scratch / "blank.pencil"
    blank.write_text("genre: slitherlink\n" + ". . . . . . .\n" * 7)
    command = Command(
        "ours",
        [sys.executable, "-m", "solvers.cli", "count", blank, "--json", "--workers", "1"],
        lambda output: json.loads(output)["count"],
        timeout=20,
    )
    yield Case("A blank 7x7 slitherlink, as a whole command", command, expected=603_841_648_931, target="1 s")


def _ours(kind: str, height: int, width: int, holes: Sequence[list[int]] = (), **options: Any) -> Call:
    warm_up = [kind, min(height, _SIDE_TO_WARM_UP), min(width, _SIDE_TO_WARM_UP), holes, None]
    return Call("ours", f"{_HERE}:count", [kind, height, width, holes, options], warm_up, timeout=60)


def count(kind: str, height: int, width: int, holes: list[list[int]], options: dict[str, Any] | None) -> str:
    """With no `options` it is a warm-up, which leaves the kernels compiled."""
    if options is None:
        for native_kernel in (sweep_kernels.expand, sweep_kernels.merge, mask_kernels.explore):
            stop_interpreting(native_kernel)
        solvers.count(_model(kind, height, width, holes), engine="native", workers=1)
    chosen: Any = {"workers": 1} | (options or {})
    return solvers.count(_model(kind, height, width, holes), **chosen).count_text or ""


def _model(kind: str, height: int, width: int, holes: list[list[int]]) -> Model:
    """The cells and the edges are shuffled, so that their order is no hint."""
    model, grid, rng = Model(), Grid(height, width), random.Random(0)
    cells = [cell for cell in grid.cells if list(cell) not in holes]
    edges = [(a, b) for a, b in grid.edges if list(a) not in holes and list(b) not in holes]
    rng.shuffle(cells)
    rng.shuffle(edges)
    match kind:
        case "Hamiltonian cycles":
            model.circuit(cells, edges)
        case "all cycles":
            model.circuit(cells, edges, optional=cells)
        case "spanning trees":
            model.tree(cells, edges)
        case "dominoes":
            model.exact_cover({edge: edge for edge in edges}, cells)
        case "non-adjacent sets":
            chosen = model.variables(cells)
            model.require(~(chosen[a] & chosen[b]) for a, b in edges)
        case "connected sets":
            model.connected(model.variables(cells), edges)
        case "3-colourings":
            colours = model.integers(cells, 1, 3)
            model.require(colours[a] != colours[b] for a, b in edges)
        case "Latin squares":
            square = model.integer_array((height, width), 1, height)
            for line in (*square, *square.T):
                model.all_different(line)
        case "queens":
            queens = model.integer_array(height, 1, width)
            for slope in (0, 1, -1):
                model.all_different([queen + slope * row for row, queen in enumerate(queens)])
    return model
