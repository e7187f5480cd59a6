"""Time `generate` on each genre, and compare the looks of its puzzles with the puzzlekit collection's.

python -m benchmarks.setting FOLDER [GENRE...] [--side N] [--seeds N] [--difficulty GRADE] [--out DIR]

Without --side, each genre has the size and the keys that are commonest in the collection.
"""

import argparse
import json
import math
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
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
_LEEWAY, _MARGIN = 0.1, 0.02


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


def published(genre: str, folder: Path, side: int | None) -> list[tuple[Pencil, Answer]]:
    """Some of the size that is nearest to a square of that side, or else of the commonest size."""
    files = folder.glob(f"{GENRES[genre].collection or 'none'}/*_dataset.json")
    entries = [each for file in files for each in json.loads(file.read_text("utf-8"))["data"].values()]

    def cells(entry: dict[str, str]) -> int:
        return math.prod(map(int, entry["problem"].split()[:2]))

    wanted = side**2 if side else statistics.mode([*map(cells, entries), 0])
    entries.sort(key=lambda entry: abs(cells(entry) - wanted))
    answers = ((each, valid_answer(genre, each["problem"], each["solution"])) for each in entries)
    solved = ((solvers.loads(each["problem"], genre=genre), answer) for each, answer in answers if answer)
    return list(islice(solved, _PUBLISHED))


def outliers(ours: Sequence[Looks], theirs: Sequence[Looks]) -> Iterable[str]:
    for measure in ours[0]:
        if values := [each[measure] for each in theirs if measure in each]:
            value = statistics.median(each[measure] for each in ours if measure in each)
            low, high = min(values), max(values)
            if not low * (1 - _LEEWAY) - _MARGIN <= value <= high * (1 + _LEEWAY) + _MARGIN:
                yield f"{measure} {value:.2f}, not {low:.2f} to {high:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.setting", description=__doc__)
    parser.add_argument("folder", type=Path, help="the collection's assets/data")
    parser.add_argument("genres", nargs="*", default=list(GENRES), help="each may add a key: GENRE:KEY=VALUE")
    parser.add_argument("--side", type=int)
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
    theirs = published(genre, asked.folder, asked.side)
    size = (_nearest_side(genre, asked.side or 10),) * 2
    if theirs and not asked.side:
        usual, _ = theirs[0]
        size, keys = (usual.rows, usual.columns), {**usual.settings, **keys}
    times = []
    made: list[SetPuzzle] = []
    for seed in range(asked.seeds):
        started = time.process_time()
        made += solvers.generate_pencil(
            genre,
            size,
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
        unlike = outliers(ours, [looks(*each) for each in theirs])
    if asked.out:
        for number, each in enumerate(made):
            (asked.out / f"{genre}-{number}.pencil").write_text(write_pencil(each.puzzle), encoding="utf-8")
    seconds = f"{statistics.median(times):.1f} s | {max(times):.1f} s"
    grades = " ".join(each.grade for each in made)
    return f"| {name} | {size[0]}x{size[1]} | {len(made)} | {seconds} | {grades} | {'; '.join(unlike)} |"


def _nearest_side(genre: str, side: int) -> int:
    """A genre whose usual puzzle is far larger has no small ones."""
    usual = GENRES[genre].recipe.side if GENRES[genre].recipe else side
    return usual if usual > 2 * side else side


if __name__ == "__main__":
    main()
