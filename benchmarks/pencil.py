"""Decide every puzzle of the puzzlekit collection, and compare each with its published solution.

python -m benchmarks.pencil FOLDER [GENRE...] [--every N] [--time-limit SECONDS]
"""

import argparse
import json
import statistics
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import solvers
from encoders.pencil.registry import GENRES
from puzzles.pencil import Answer, checking
from puzzles.pencil.answer_text import from_tokens

_OUTCOMES = (
    "as published",
    "not unique",
    "unique, with no valid answer published",
    "no solution",
    "refused",
    "undecided",
    "DISAGREES",
)


def valid_answer(genre: str, problem: str, solution: str) -> Answer | None:
    with suppress(solvers.PuzzleError):
        puzzle = solvers.loads(problem, genre=genre)
        published = from_tokens(puzzle, "\n".join(solution.strip().splitlines()[: puzzle.rows + 1]))
        if checking.fault(puzzle, published) is None:
            return published
    return None


def entries_of(folder: Path, genre: str) -> list[dict[str, str]]:
    """A file may mix genres. A puzzle is of the first, unless its solution keeps another's rules."""
    (file,) = (folder / GENRES[genre].collection).glob("*_dataset.json")
    entries = json.loads(file.read_text(encoding="utf-8"))["data"].values()
    first, *others = [name for name in GENRES if GENRES[name].collection == GENRES[genre].collection]

    def genre_of(entry: dict[str, str]) -> str:
        return next(
            (name for name in others if valid_answer(name, entry["problem"], entry["solution"])), first
        )

    return [entry for entry in entries if genre_of(entry) == genre]


def outcome(genre: str, problem: str, solution: str, seconds: float) -> str:
    try:
        puzzle = solvers.loads(problem, genre=genre)
        result = solvers.unique(puzzle, time_limit=seconds, workers=1)
    except solvers.PuzzleError:
        return "refused"
    if result.verdict in ("unknown", "multiple"):
        return "undecided" if result.verdict == "unknown" else "not unique"
    if published := valid_answer(genre, problem, solution):
        return "as published" if result.solutions == (published,) else "DISAGREES"
    return "no solution" if result.verdict == "none" else "unique, with no valid answer published"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pencil", description=__doc__)
    parser.add_argument("folder", type=Path, help="the collection's assets/data")
    parser.add_argument("genres", nargs="*", default=[name for name in GENRES if GENRES[name].collection])
    parser.add_argument("--every", type=int, default=1, help="take only every Nth puzzle")
    parser.add_argument("--time-limit", type=float, default=10)
    asked = parser.parse_args()
    print(f"| Genre | Puzzles | Median | {' | '.join(_OUTCOMES)} |\n{'|---' * (3 + len(_OUTCOMES))}|")
    everything: list[tuple[str, float]] = []
    for genre in asked.genres:
        results = []
        for entry in entries_of(asked.folder, genre)[:: asked.every]:
            started = time.process_time()
            found = outcome(genre, entry["problem"], entry["solution"], asked.time_limit)
            results.append((found, time.process_time() - started))
        print(_row(genre, results), flush=True)
        everything += results
    print(_row("**All**", everything))


def _row(name: str, results: list[tuple[str, float]]) -> str:
    outcomes = Counter(found for found, _ in results)
    counts = " | ".join(str(outcomes[each] or "") for each in _OUTCOMES)
    median = statistics.median(seconds for _, seconds in results)
    return f"| {name} | {len(results):,} | {1000 * median:.0f} ms | {counts} |"


if __name__ == "__main__":
    main()
