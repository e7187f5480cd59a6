"""Hard variant sudokus beside the Interactive Sudoku Solver, and long lists of classic ones.

The puzzles come from checkouts: `--peer iss=FOLDER`, and `--peer top95=FILE`.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import solvers
from benchmarks.harness import Case, Command, Missing, SelfTimed, Setup
from solvers.engines.native.kernel_calls import stop_interpreting
from solvers.engines.native.masks import kernels

_ISS = Path(__file__).parent.parent / "peers" / "iss.mjs"
_SETS = ("TAREK_ALL", "EXTREME_KILLERS", "HARD_RENBAN", "HARD_THERMOS")
_LONG_SETS = ("MATHEMAGIC_KILLERS", "LITTLE_KILLER_SNIPES")
_HOUR = 3600


def cases(setup: Setup) -> Iterator[Case]:
    if "top95" in setup.peers:
        yield from _lists(setup)
    if "iss" not in setup.peers:
        raise Missing("give the folder of the Interactive Sudoku Solver as --peer iss=PATH")
    iss: list[str | Path] = [setup.program("node"), _ISS, Path(setup.peers["iss"]).resolve()]
    for name in _SETS + _LONG_SETS if setup.long else _SETS:
        file = setup.scratch / f"{name}.json"
        file.write_bytes(subprocess.check_output([*iss, "list", name]))
        ours = SelfTimed("ours", [sys.executable, "-m", __name__, file], _HOUR)
        peer = SelfTimed("ISS", [*iss, "time", name], _HOUR)
        yield Case(f"{name}, the geometric mean of a puzzle", ours, [peer], target="1", group="The sets")


def _lists(setup: Setup) -> Iterator[Case]:
    lines = Path(setup.peers["top95"]).read_text().split()
    for length in (9_500, 500_000) if setup.long else (9_500,):
        file = setup.scratch / f"{length}.txt"
        file.write_text("".join(f"{lines[number % len(lines)]}\n" for number in range(length)))
        command = [sys.executable, "-m", "solvers.cli", "unique", str(file), "--json", "--workers", "1"]
        ours = Command("ours", command, lambda output: output.count('"verdict": "unique"'), timeout=_HOUR)
        yield Case(f"{length:,} of top95, as a whole command", ours, expected=length)


def _proved(text: str) -> str:
    """The solution if there is just one, or else the verdict."""
    result = solvers.unique(solvers.loads(text), workers=1)
    if result.verdict != "unique":
        return result.verdict
    return "".join(str(number) for row in result.solutions[0].cells for number in row)


def _timed(texts: list[str]) -> dict[str, object]:
    stop_interpreting(kernels.explore)
    for engine in ("native", "sat"):
        solvers.unique("killer", engine=engine, workers=1)
    solvers.loads(texts[0])
    answer, each = [], []
    for text in texts:
        started = time.process_time()
        answer.append(_proved(text))
        each.append(time.process_time() - started)
    return {"answer": answer, "seconds": statistics.geometric_mean(each), "each": each}


if __name__ == "__main__":
    print(json.dumps(_timed(json.loads(Path(sys.argv[1]).read_text()))))
