"""Sliding boards: Korf's hundred, the hardest positions, pattern tables and the reach of SAT."""

import json
import os
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import solvers
from benchmarks.harness import Call, Case, Command, Setup
from puzzles.board import Board
from puzzles.board.slide import read_boards
from solvers.families.board.patterns.partition import splits
from solvers.families.board.patterns.tables import Tables
from solvers.families.board.position import Frame
from solvers.runtime.budget import Budget

_HERE = "benchmarks.suites.boards"
_FIFTEEN = Frame(4, 4, 0)
_THIRTY_SIX = [8, 9, 0, 2, 4, 11, 6, 3, 13, 5, 12, 7, 1, 14, 10, 15]
# Korf's instances by number, with their lengths.
_AGAINST_PEER = {12: 45, 42: 42, 55: 41, 79: 42}
_FOR_SAT = {55: 41, 79: 42, 12: 45}


def cases(setup: Setup) -> Iterator[Case]:
    for size, name in ((1, "7-7-1"), (2, "7-8")):
        build = Call("ours", f"{_HERE}:build_tables", [size, str(setup.scratch)], [0, str(setup.scratch)])
        yield Case(f"Build the {name} tables", build, target="5.2 s, 1 GB")
    yield _on_sat("the 36-move board", _THIRTY_SIX, 36, target="20 s")

    file = setup.reference("korf100.csv")
    korf = [board.tiles for board in read_boards(file.read_text())]
    hundred = Call("ours", f"{_HERE}:total_length", [korf], warm_up=[korf * 2])
    yield Case("Korf's hundred", hundred, expected=5305, target="1.8 s, 1 GB")
    command = [sys.executable, "-m", "solvers.cli", "solve", str(file), "--json", "--workers", "1"]
    yield Case("Korf's hundred, whole command", Command("ours", command, _total_cost), expected=5305)
    yield Case("Korf's hundred, mean nodes", Command("ours", command, _mean_nodes), target="617,555 nodes")
    for number, length in _AGAINST_PEER.items():
        tiles = korf[number - 1]
        ours = Call("ours", f"{_HERE}:total_length", [[tiles]], warm_up=[korf])
        python = setup.python("slidingpuzzle")
        peer = Call("slidingpuzzle", "benchmarks.peers.slidingpuzzle:shortest", [tiles], python=python)
        yield Case(f"Korf {number} against slidingpuzzle", ours, [peer], length, target="1,000 times")

    hardest = read_boards(setup.reference("eighty-moves-blank-last.txt").read_text())
    for number, board in enumerate(hardest if setup.long else hardest[:2], 1):
        ours = Call("ours", f"{_HERE}:total_length", [[board.tiles], "blank-last"], warm_up=[korf])
        yield Case(f"80-move position {number}", ours, expected=80, target="18 to 34 s, 1 GB")
    two, one = (
        Call(name, f"{_HERE}:count_plans", [hardest[0].tiles, 80, workers], [hardest[0].tiles, 78, 1])
        for name, workers in (("ours", 2), ("one worker", 1))
    )
    yield Case("Count 80-move plans on two workers", two, [one], target="1.7 times", wall=True)
    for number, length in _FOR_SAT.items():
        yield _on_sat(f"Korf {number}", list(korf[number - 1]), length)


def total_length(boards: list[list[int]], goal: str = "blank-first", engine: str = "native") -> int:
    results = (
        solvers.solve(Board(4, 4, tuple(tiles)), goal=goal, engine=engine, workers=1) for tiles in boards
    )
    return sum(result.cost or 0 for result in results)


def count_plans(tiles: list[int], length: int, workers: int) -> int | None:
    return solvers.count(Board(4, 4, tuple(tiles)), goal="blank-last", cost=length, workers=workers).count


def build_tables(size: int, scratch: str) -> str:
    """Into a folder that holds none yet."""
    folder = Path(scratch, f"tables-{os.getpid()}-{size}")
    os.environ["PUZZLEPROOF_CACHE"] = str(folder)
    Tables(_FIFTEEN, splits(_FIFTEEN)[size]).load(Budget())
    return f"{sum(path.stat().st_size for path in folder.rglob('*.*')) / 2**20:.0f} MB on disk"


def _on_sat(name: str, tiles: list[int], length: int, target: str = "") -> Case:
    call = Call("ours", f"{_HERE}:total_length", [[tiles], "blank-first", "sat"])
    return Case(f"sat on {name}", call, expected=length, target=target)


def _results(output: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def _total_cost(output: str) -> int:
    return sum(int(result["cost"]) for result in _results(output))


def _mean_nodes(output: str) -> int:
    return round(statistics.fmean(result["stats"]["nodes"] for result in _results(output)))
