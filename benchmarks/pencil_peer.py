"""Time us and cspuz_core in turn, on the largest puzzle of each genre in the puzzlekit collection.

python -m benchmarks.pencil_peer FOLDER RUN_SOLVER [GENRE...] [--repeat N] [--time-limit SECONDS]

Each side reads the same puzz.link address and decides whether the puzzle is unique. Times are CPU time, the
least of some runs, and neither side's start-up counts: our modules are loaded, and the time that the peer's
process takes with no puzzle is subtracted. It runs on Linux.
"""

import argparse
import resource
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import solvers
from benchmarks.pencil import entries_of
from encoders.pencil.registry import GENRES
from puzzles.pencil import Pencil
from puzzles.pencil.pzpr import address as puzzlink

_PEERS_VERDICTS = {"Unique": "unique", "Not unique": "multiple", "No Answer": "none"}


class Timing(NamedTuple):
    """The verdict is `unknown` if time ran out. The peer's may also be `unsupported` or `failed`."""

    seconds: float
    verdict: str


def ours(address: str, limit: int) -> Timing:
    started = time.process_time()
    verdict = solvers.unique(solvers.loads(address), time_limit=limit, workers=1).verdict
    return Timing(limit if verdict == "unknown" else time.process_time() - started, verdict)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def theirs(program: Path, address: str, limit: int) -> Timing:
    started = _children_seconds()
    with subprocess.Popen([program, address], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with suppress(ProcessLookupError):
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
        output, errors = process.communicate()
    if process.returncode == -signal.SIGKILL:
        return Timing(limit, "unknown")
    if b"unknown puzzle type" in errors:
        return Timing(0, "unsupported")
    status = output.decode().removeprefix("Answer Status:").strip()
    return Timing(_children_seconds() - started, _PEERS_VERDICTS.get(status, "failed"))


def _area(problem: str) -> int:
    rows, columns = problem.split()[:2]
    return int(rows) * int(columns)


def largest_first(folder: Path, genre: str) -> Iterator[tuple[Pencil, str]]:
    """The puzzles that can be written as addresses, with those. Equal ones keep the collection's order."""
    problems = [entry["problem"] for entry in entries_of(folder, genre)]
    for problem in sorted(problems, key=_area, reverse=True):
        with suppress(solvers.PuzzleError):
            puzzle = solvers.loads(problem, genre=genre)
            yield puzzle, puzzlink.write(puzzle).strip()


def largest_shared(folder: Path, genre: str, program: Path, limit: int) -> tuple[Pencil, str, Timing] | None:
    """With the peer's first run. It has misread a puzzle on which it fails, or finds no answer."""
    for puzzle, address in largest_first(folder, genre):
        timing = theirs(program, address, limit)
        if timing.verdict == "unsupported":
            return None
        if timing.verdict not in ("none", "failed"):
            return puzzle, address, timing
    return None


def _cell(timing: Timing) -> str:
    return "over" if timing.verdict == "unknown" else f"{1000 * timing.seconds:,.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pencil_peer", description=__doc__)
    parser.add_argument("folder", type=Path, help="the collection's assets/data")
    parser.add_argument("program", type=Path, help="cspuz_core's run_solver")
    linked = [name for name, genre in GENRES.items() if genre.collection and genre.link]
    parser.add_argument("genres", nargs="*", default=linked)
    parser.add_argument("--repeat", type=int, default=5, help="for a side that takes under a second")
    parser.add_argument("--time-limit", type=int, default=5)
    asked = parser.parse_args()
    limit = asked.time_limit
    start_up = min(theirs(asked.program, "", limit).seconds for _ in range(20))
    print("| Genre | Largest | Ours | cspuz_core | Ratio |\n|---|---|---|---|---|")
    ratios = {}
    for genre in asked.genres:
        if not (found := largest_shared(asked.folder, genre, asked.program, limit)):
            continue
        puzzle, address, peer = found
        own = ours(address, limit)
        for _ in range(asked.repeat - 1):
            if peer.seconds < 1:
                peer = min(peer, theirs(asked.program, address, limit))
            if own.seconds < 1:
                own = min(own, ours(address, limit))
        if peer.verdict != "unknown":
            peer = peer._replace(seconds=peer.seconds - start_up)
            if own.verdict not in ("unknown", peer.verdict):
                raise SystemExit(f"we say {own.verdict}, and cspuz_core {peer.verdict}, of {address}")
        ratios[genre] = peer.seconds / own.seconds
        size = f"{puzzle.rows}x{puzzle.columns}"
        print(f"| {genre} | {size} | {_cell(own)} | {_cell(peer)} | {ratios[genre]:.2f} |", flush=True)
    worst = min(ratios, key=lambda genre: ratios[genre])
    print(f"\nTimes are in milliseconds, and 'over' counts as {limit:g} s.")
    print(f"The peer's start-up, {1000 * start_up:.1f} ms, is left out.")
    print(f"Geometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios.values()):.2f}")
    print(f"Least: {ratios[worst]:.2f}, in {worst}")


if __name__ == "__main__":
    main()
