"""Whole commands, start-up included: against SSXCC, on two workers, and against earlier releases."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.classics import barred_queens
from benchmarks.harness import Case, Command, Setup, WholeCommand
from benchmarks.suites.covers import ssxcc_count
from encoders.packing import as_cover
from puzzles.cover import ExactCover
from puzzles.cover.dlx import write_cover
from puzzles.packing.placements import Placements
from solvers.verbs.loading import load_one

_QUESTIONS = (
    "unique five-stones",
    "solve eight",
    "solve blue-burr",
    "disassemble loves-dozen",
    "count soma",
    "count pentominoes-6x10",
    "count garden-12x12",
)


def cases(setup: Setup) -> Iterator[Case]:
    queens = _written(setup, "queens-14-barred", barred_queens(14))
    questions = {question: question.split() for question in _QUESTIONS}
    questions[f"count {queens.name}"] = ["count", str(queens)]
    for name, arguments in questions.items():
        warm = WholeCommand("ours", [*arguments, "--workers", "1"], _verdict)
        first = replace(warm, first_run=True)
        yield Case(f"Warm: {name}", warm, [_release(setup, "1.0.0", warm)], target="no slower")
        yield Case(f"First run: {name}", first, [_release(setup, "1.1.0", first)], target="no slower")
    pentominoes = _as_dlx(setup, "pentominoes-6x10", "pentominoes-6x10")
    for path, number in ((queens, 314_354), (pentominoes, 9356)):
        ssxcc = Command("ssxcc", [setup.program("ssxcc")], ssxcc_count, stdin=path)
        yield Case(f"Against SSXCC: {path.name}", _count("ours", path, 1), [ssxcc], number, "4 times")
    solid = setup.reference("packings/solid-pentominoes-3x4x5.toml")
    for path, number in ((solid, 3940), (_as_dlx(setup, solid.stem, solid), 31_520)):
        two, one = _count("ours", path, 2), _count("one worker", path, 1)
        yield Case(f"Two workers: {path.name}", two, [one], number, "1.7 times", wall=True)


def _release(setup: Setup, name: str, ours: WholeCommand) -> WholeCommand:
    return replace(ours, name=name, root=setup.peers.get(name))


def _count(name: str, path: Path, workers: int) -> WholeCommand:
    return WholeCommand(name, ["count", path, "--workers", str(workers)], _verdict)


def _verdict(result: dict[str, Any]) -> Any:
    """The count, if the result has one, and otherwise the status."""
    return result.get("count") or result["status"]


def _as_dlx(setup: Setup, name: str, packing: str | Path) -> Path:
    return _written(setup, name, as_cover(Placements(load_one(packing).puzzle)))


def _written(setup: Setup, name: str, problem: ExactCover) -> Path:
    path = setup.scratch / f"{name}.dlx"
    path.write_text(write_cover(problem), encoding="utf-8")
    return path
