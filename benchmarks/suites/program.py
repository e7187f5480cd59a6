"""The program as a whole, by the clock: starting, stopping, and sharing work among cores."""

import json
import random
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.harness import Case, Command, Setup
from puzzles.garden import Garden
from puzzles.garden.samon import write_garden

_PROGRAM = (sys.executable, "-m", "solvers.cli")
_LEVELS = 400


def cases(setup: Setup) -> Iterator[Case]:
    usage = Command("ours", [*_PROGRAM, "--help"], lambda text: text.split()[0])
    yield Case("--help", usage, expected="Usage:", target="0.3 s", wall=True)
    for puzzle, engine in (
        ("five-stones", "auto"),
        ("five-stones", "sat"),
        ("five-stones", "cpsat"),
        ("blue-burr", "auto"),
        ("eight", "auto"),
    ):
        ours = _command("ours", "solve", puzzle, "--engine", engine)
        yield Case(f"solve {puzzle} on {engine}", ours, expected="1 solved", target="about 1 s", wall=True)
    for engine in ("native", "sat", "cpsat"):
        ours = _command("ours", "count", "heptiamonds", "--engine", engine, "--time-limit", "2")
        yield Case(f"a limit of 2 s on {engine}", ours, (), "1 stopped", "4 s", wall=True)
    levels = _levels(setup.scratch / "levels")
    two, one = (
        _command(f"{count} worker", "solve", levels, "--engine", "sat", "--workers", count) for count in "21"
    )
    yield Case(f"2 workers: {_LEVELS} files", two, [one], target="1.7 times", wall=True)


def _command(name: str, *arguments: str | Path) -> Command:
    return Command(name, [*_PROGRAM, *arguments, "--json"], _statuses)


def _statuses(output: str) -> str:
    statuses = [json.loads(line)["status"] for line in output.splitlines() if line.startswith("{")]
    return ", ".join(f"{statuses.count(status)} {status}" for status in sorted(set(statuses)))


def _levels(folder: Path) -> Path:
    """8x8 gardens with a stone on each colour, so that parity does not settle them."""
    folder.mkdir()
    rng = random.Random(0)
    cells = list(product(range(7), range(8)))
    for number in range(_LEVELS):
        stones = frozenset(
            rng.choice([cell for cell in cells if sum(cell) % 2 == colour]) for colour in (0, 1)
        )
        (folder / f"{number:03}.samon").write_text(write_garden(Garden(8, 8, (7, 0), stones)))
    return folder
