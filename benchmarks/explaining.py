"""Hold the explainer to people's times, to Simon Tatham's grades, and to the clock.

python -m benchmarks.explaining people CSV
python -m benchmarks.explaining tatham [--each N]
python -m benchmarks.explaining times FOLDER [GENRE...] [--each N]
"""

import argparse
import csv
import json
import math
import re
import signal
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from string import ascii_lowercase

import solvers
from benchmarks.pencil import valid_answer
from encoders.pencil.registry import GENRES
from puzzles.pencil import Answer, Pencil
from solvers.core.grades import GRADES, Rating
from solvers.families.pencil import rating_of
from solvers.runtime.run import Run

# For each genre: Tatham's program, its easiest and its hardest setting, and our tokens for his.
_TATHAM = {
    "masyu": ("pearl", "8x8de", "8x8dt", {"B": "b", "W": "w"}),
    "slitherlink": ("loopy", "7x7t0de", "7x7t0dh", {}),
    "akari": ("lightup", "10x10b20s2d0", "10x10b20s2d2", {"B": "#"}),
    "hashi": ("bridges", "10x10i30e10m2d0", "10x10i30e10m2d2", {}),
    "hitori": ("singles", "8x8de", "8x8dk", {}),
    "sudoku": ("solo", "3x3db", "3x3da", {}),
    "skyscrapers": ("towers", "5de", "5dh", {}),
}
_MOST_SECONDS = 5


def rating(puzzle: Pencil) -> Rating:
    found = rating_of(puzzle, Run())
    assert found is not None, "the puzzle is not unique"
    return found


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    order = sorted(values)
    return [order.index(value) + (order.count(value) - 1) / 2 for value in values]


def people(file: Path) -> None:
    with file.open(encoding="utf-8-sig", newline="") as text:
        rows = list(csv.DictReader(text))
    ratings = [rating(solvers.loads(row["Sudoku Puzzle"], genre="sudoku")) for row in rows]
    times = [float(row["D_TO"]) for row in rows]
    spearman = statistics.correlation(ranks([each.score for each in ratings]), ranks(times))
    grades = Counter(each.grade for each in ratings)
    print(f"{len(rows)} sudokus, {dict(grades)}: the rank correlation with D_TO is {spearman:.3f}")


def tathams_puzzles(genre: str, setting: str, number: int) -> Iterator[Pencil]:
    program, _, _, tokens = _TATHAM[genre]
    command = [f"sgt-{program}", "--generate", str(number), f"{setting}#1"]
    for line in subprocess.run(command, capture_output=True, text=True, check=True).stdout.split():
        size, description = line.split(":")
        side = 9 if program == "solo" else int(re.split("[^0-9]", size)[0])
        lines = [f"genre: {genre}"]
        if program == "towers":
            margins, _, description = description.partition(",")
            clues = [clue or "." for clue in margins.split("/")]
            for index, name in enumerate(("top", "bottom", "left", "right")):
                lines.append(f"{name}: {' '.join(clues[index * side : (index + 1) * side])}")
        cells: list[str] = []
        # A small letter is a run of empty cells.
        for mark in description.replace("_", ""):
            if mark in ascii_lowercase:
                cells += "." * (ascii_lowercase.index(mark) + 1)
            else:
                cells.append(tokens.get(mark, mark))
        cells += "." * (side * side - len(cells))
        lines += [" ".join(cells[start : start + side]) for start in range(0, side * side, side)]
        yield solvers.loads("\n".join(lines))


def tatham(number: int) -> None:
    print(f"| Genre | Hard above easy | His easy: {', '.join(GRADES)} | His hard |\n|---|---|---|---|")
    for genre, (_, easiest, hardest, _) in _TATHAM.items():
        easy, hard = ([*map(rating, tathams_puzzles(genre, each, number))] for each in (easiest, hardest))
        above = statistics.mean(one.score > other.score for one in hard for other in easy)
        counts = (
            ", ".join(str(sum(each.grade == grade for each in own)) for grade in GRADES)
            for own in (easy, hard)
        )
        print(f"| {genre} | {above:.0%} | {' | '.join(counts)} |", flush=True)


def sample(genre: str, file: Path, number: int) -> list[Pencil]:
    """Evenly spaced among the puzzles that are nearest in size to 10x10."""

    def distance(entry: dict[str, str]) -> int:
        rows, columns = map(int, entry["problem"].split()[:2])
        return abs(rows * columns - 100)

    entries = sorted(json.loads(file.read_text(encoding="utf-8"))["data"].values(), key=distance)
    furthest = distance(entries[min(number, len(entries)) - 1])
    nearest = [entry for entry in entries if distance(entry) <= furthest]
    step = max(1, len(nearest) // number)
    spread = nearest[step // 2 :: step]
    valid = (entry for entry in spread if valid_answer(genre, entry["problem"], entry["solution"]))
    return [solvers.loads(entry["problem"], genre=genre) for entry in valid][:number]


def seconds(verb: Callable[..., solvers.Result], *arguments: object, **options: object) -> float:
    """CPU time, which is endless past the limit."""
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    started = time.process_time()
    try:
        verb(*arguments, workers=1, **options)
    except KeyboardInterrupt:
        if time.process_time() - started < _MOST_SECONDS / 2:
            raise
        return math.inf
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - started


def times(folder: Path, genres: list[str], number: int) -> None:
    files = {file.parent.name: file for file in folder.glob("*/*_dataset.json")}
    # The first call imports the solvers.
    solvers.solve("sudoku", explain=True)
    print("| Genre | Size | First hint | Explanation |\n|---|---|---|---|")
    for genre in genres or [name for name in GENRES if GENRES[name].collection]:
        if puzzles := sample(genre, files[GENRES[genre].collection], number):
            hint = statistics.median(seconds(solvers.hint, each, Answer.of(each, {})) for each in puzzles)
            whole = statistics.median(seconds(solvers.solve, each, explain=True) for each in puzzles)
            print(
                f"| {genre} | {puzzles[0].rows}x{puzzles[0].columns} | {hint:.2f} | {whole:.2f} |", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.explaining", description=__doc__)
    parser.add_argument("what", choices=["people", "tatham", "times"])
    parser.add_argument(
        "path", type=Path, nargs="?", help="the sudokus' CSV, or the collection's assets/data"
    )
    parser.add_argument("genres", nargs="*")
    parser.add_argument("--each", type=int, default=15, help="puzzles of each genre and setting")
    asked = parser.parse_args()
    if asked.what == "tatham":
        tatham(asked.each)
    elif asked.path is None:
        parser.error(f"{asked.what} needs a path")
    elif asked.what == "people":
        people(asked.path)
    else:
        times(asked.path, asked.genres, asked.each)


if __name__ == "__main__":
    main()
