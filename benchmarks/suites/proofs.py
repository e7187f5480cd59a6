"""Writing certificates, and checking them beside drat-trim.

Our side is all of `verify`, which also reads the puzzle and derives the formula again.
"""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import solvers
from benchmarks.harness import Call, Case, Command, Setup
from constraints import Model
from solvers.verbs.loading import loads

_OPEN_ROW = "........."
_STONES = "\n".join([_OPEN_ROW, "....##...", *[_OPEN_ROW] * 6, "G........"])


def _pigeons(holes: int) -> Model:
    model = Model()
    seats = {
        (pigeon, hole): [pigeon, f"hole {hole}"] for pigeon, hole in product(range(holes + 1), range(holes))
    }
    model.exact_cover(seats, range(holes + 1))
    return model


def _random_clauses(variables: int) -> Model:
    model = Model()
    rng = random.Random(1)
    literals = list(model.variables(range(variables)).values())
    for _ in range(int(4.4 * variables)):
        model.clause(rng.choice((literal, ~literal)) for literal in rng.sample(literals, 3))
    return model


_CLAIMS: dict[str, tuple[str, Callable[[], Any]]] = {
    "9x9 garden with stones: par": ("solve", partial(loads, _STONES)),
    "empty 12x12 garden: par": ("solve", lambda: "garden-12x12"),
    "blue-burr: unique": ("unique", lambda: "blue-burr"),
    "3x3 board: 26 moves": ("solve", partial(loads, "7 2 4\n5 0 6\n8 3 1")),
    "4x4 board: 33 moves": ("solve", partial(loads, "4 1 7 2\n12 10 0 3\n5 14 9 15\n13 6 8 11")),
    "12 pigeons in 11 holes: unsolvable": ("solve", partial(_pigeons, 11)),
    "random 3-SAT, 230 variables: unsolvable": ("solve", partial(_random_clauses, 230)),
}


def prove(name: str, folder: str | Path) -> bool:
    verb, puzzle = _CLAIMS[name]
    return getattr(solvers, verb)(puzzle(), proof=folder).proof is not None


def verify(folder: str) -> bool:
    return bool(solvers.verify(folder).valid)


def cases(setup: Setup) -> Iterator[Case]:
    for number, name in enumerate(_CLAIMS):
        arguments = [name, setup.scratch / f"timed-{number}"]
        yield Case(
            f"prove {name}", Call("puzzleproof", f"{__name__}:prove", arguments, arguments), expected=True
        )
    for number, name in enumerate(_CLAIMS):
        folder = setup.scratch / str(number)
        prove(name, folder)
        command = [setup.program("drat-trim"), str(folder / "formula.cnf"), str(folder / "proof.drat")]
        yield Case(
            f"verify {name}",
            Call("puzzleproof", f"{__name__}:verify", [folder], [setup.scratch / "0"]),
            [Command("drat-trim", command, lambda output: "s VERIFIED" in output)],
            expected=True,
            target="within 3 times drat-trim's time",
            group="verify",
        )
