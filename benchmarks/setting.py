"""Time `generate` on each genre, and compare the looks of its puzzles with the puzzlekit collection's.

python -m benchmarks.setting FOLDER [GENRE...] [--side N] [--seeds N] [--difficulty GRADE] [--out DIR]
"""

import argparse
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import solvers
from benchmarks.pencil import valid_answer
from encoders.pencil.registry import GENRES
from puzzles.pencil import Answer, Pencil
from puzzles.pencil.answers.regions import regions_of
from puzzles.pencil.geometry import Cell
from puzzles.pencil.text import write_pencil
from solvers.families.pencil.generator import SetPuzzle

Looks = dict[str, float]

_PUBLISHED = 30
# A measure is unlike the published ones if it is outside their range by this share, and this much more.
_LEEWAY, _MARGIN = 0.2, 0.05


def looks(puzzle: Pencil, answer: Answer) -> Looks:
    found: Looks = {}
    for layer in puzzle.clue_layers:
        tokens = list(puzzle[layer.key].values())
        if not layer.repeats:
            found[layer.key] = len(tokens) / len(layer.places(puzzle))
        if tokens and layer.key == "clues":
            found["blank"] = statistics.mean(token in ("?", "#") for token in tokens)
            forms = Counter(re.sub("[0-9]+", "", token) for token in tokens)
            found["commonest"] = max(forms.values()) / len(tokens)
            if numbers := [int(number) for token in tokens for number in re.findall("[0-9]+", token)]:
                found["number"] = statistics.mean(numbers)
    if puzzle.genre.kind == "lines":
        found["visited"] = len({end for line in answer.edges for end in line}) / len(puzzle.cells)
    if puzzle.genre.kind == "regions":
        found |= _shapes(regions_of(answer))
    elif answer.values:
        found["marked"] = sum(map(bool, answer.values.values())) / len(puzzle.cells)
    if puzzle.regions:
        found |= _shapes(puzzle.rooms)
    return found


def _shapes(rooms: Sequence[Sequence[Cell]]) -> Looks:
    def is_strip(room: Sequence[Cell]) -> bool:
        return len(room) > 2 and any(len(set(axis)) == 1 for axis in zip(*room, strict=True))

    return {
        "room": statistics.mean(map(len, rooms)),
        "singles": statistics.mean(len(room) == 1 for room in rooms),
        "strips": statistics.mean(map(is_strip, rooms)),
    }


def published_looks(genre: str, folder: Path, cells: int) -> list[Looks]:
    """Of the puzzles that are nearest to that many cells."""

    def distance(entry: dict[str, str]) -> int:
        rows, columns = map(int, entry["problem"].split()[:2])
        return abs(rows * columns - cells)

    found: list[Looks] = []
    for file in folder.glob(f"{GENRES[genre].collection or 'none'}/*_dataset.json"):
        for entry in sorted(json.loads(file.read_text(encoding="utf-8"))["data"].values(), key=distance):
            if len(found) < _PUBLISHED and (
                answer := valid_answer(genre, entry["problem"], entry["solution"])
            ):
                found.append(looks(solvers.loads(entry["problem"], genre=genre), answer))
    return found


def outliers(ours: Sequence[Looks], theirs: Sequence[Looks]) -> Iterable[str]:
    for measure in ours[0]:
        if published := [each[measure] for each in theirs if measure in each]:
            value = statistics.median(each[measure] for each in ours if measure in each)
            low, high = min(published), max(published)
            if not low * (1 - _LEEWAY) - _MARGIN <= value <= high * (1 + _LEEWAY) + _MARGIN:
                yield f"{measure} {value:.2f}, not {low:.2f} to {high:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.setting", description=__doc__)
    parser.add_argument("folder", type=Path, help="the collection's assets/data")
    parser.add_argument("genres", nargs="*", default=list(GENRES), help="each may add a key: GENRE:KEY=VALUE")
    parser.add_argument("--side", type=int, default=10)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--difficulty")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--out", type=Path, help="keep the puzzles here")
    asked = parser.parse_args()
    print("| Genre | Size | Made | Median | Slowest | Grades | Unlike the published |\n" + "|---" * 7 + "|")
    for name in asked.genres:
        print(_row(name, asked), flush=True)


def _row(name: str, asked: argparse.Namespace) -> str:
    genre, *settings = name.split(":")
    keys = dict(each.split("=") for each in settings)
    side = _nearest_side(genre, asked.side)
    times = []
    made: list[SetPuzzle] = []
    for seed in range(asked.seeds):
        started = time.process_time()
        made += solvers.generate_pencil(
            genre,
            (side, side),
            keys=keys,
            difficulty=asked.difficulty,
            seed=seed,
            workers=1,
            time_limit=asked.time_limit,
        ).puzzles
        times.append(time.process_time() - started)
    unlike: Iterable[str] = []
    if made:
        ours = [looks(each.puzzle, each.solution) for each in made]
        unlike = outliers(ours, published_looks(genre, asked.folder, side * side))
    if asked.out:
        for number, each in enumerate(made):
            (asked.out / f"{genre}-{number}.pencil").write_text(write_pencil(each.puzzle), encoding="utf-8")
    seconds = f"{statistics.median(times):.1f} s | {max(times):.1f} s"
    grades = " ".join(each.grade for each in made)
    return f"| {name} | {side}x{side} | {len(made)} | {seconds} | {grades} | {'; '.join(unlike)} |"


def _nearest_side(genre: str, side: int) -> int:
    """A genre whose usual puzzle is far larger has no small ones."""
    usual = GENRES[genre].recipe.side if GENRES[genre].recipe else side
    return usual if usual > 2 * side else side


if __name__ == "__main__":
    main()
