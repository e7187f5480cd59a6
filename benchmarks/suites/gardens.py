"""Gardens: counts against Graphillion, par with and without stones, long gardens and large ones."""

import json
import random
import sys
import time
from collections.abc import Iterator
from itertools import product

import solvers
from benchmarks.harness import Call, Case, Command, Setup
from puzzles.garden import RULES, Garden
from puzzles.garden.obstacles import obstacle

_HERE = "benchmarks.suites.gardens"
# OEIS A145157.
_RAKINGS = {
    11: "41433610713353366",
    12: "103271401574007978038",
    14: "7618229614763015717175450784",
    15: "225419381425094248494363948728158",
}


def cases(setup: Setup) -> Iterator[Case]:
    for side, target in ((11, "2 times"), (12, "8 times, in half the memory")):
        peer = Call(
            "graphillion",
            "benchmarks.peers.graphillion:count",
            [side, side],
            [3, 3],
            setup.python("graphillion"),
        )
        yield Case(f"Count the empty {side}x{side}", _count(side), [peer], _RAKINGS[side], target)
    yield Case("Count the empty 14x14", _count(14), expected=_RAKINGS[14])
    if setup.long:
        yield Case("Count the empty 15x15", _count(15), expected=_RAKINGS[15], target="4 GB")
        shared = Call("ours", f"{_HERE}:count_on_all_cores", [17], [13])
        yield Case("Count the empty 17x17, on all cores", shared, target="60 s on two", wall=True)
    for length, target in ((6, ""), (60, "ten 6x6 ones")):
        repeated = Call("ours", f"{_HERE}:count", [6, length, 100], [6, 6])
        yield Case(f"Count the empty 6x{length}, 100 times", repeated, target=target)

    at_par = Call("ours", f"{_HERE}:at_par", [12], [11])
    yield Case("Par and the count at par, empty 12x12", at_par, expected=[22, 12_198], target="10 s")
    for side, number, target in (
        (9, 150, "about 1 s each"),
        (12, 60, "10 s each"),
        (16, 15, ""),
        (20, 6, ""),
    ):
        slowest = Call("ours", f"{_HERE}:slowest_par", [side, number], [11, 3])
        yield Case(f"Par and the count at par, {number} random {side}x{side}", slowest, target=target)
    command = [sys.executable, "-m", "solvers.cli", "solve", "garden-9x9", "--json"]
    whole = Command("ours", command, lambda output: json.loads(output.splitlines()[-1])["cost"])
    yield Case("Par of the empty 9x9, the whole command", whole, expected=16, target="about 1 s", wall=True)
    yield Case(
        "Two rakings of a 100x100 with 100 stones", Call("ours", f"{_HERE}:verdict", [100, 100], [20, 2])
    )


def count_on_all_cores(side: int) -> str:
    return str(solvers.count(Garden.empty(side, side)).count)


def _count(side: int) -> Call:
    return Call("ours", f"{_HERE}:count", [side, side], warm_up=[4, 4])


def count(rows: int, columns: int, times: int = 1) -> str | None:
    return [solvers.count(Garden.empty(rows, columns)).count_text for _ in range(times)][-1]


def at_par(side: int) -> list[int | None]:
    result = solvers.count(Garden.empty(side, side), optimal=True)
    return [result.cost, result.count]


def slowest_par(side: int, number: int) -> str:
    """Gardens with up to `side` stones, a tenth of them ripple stones, under each rule in turn."""
    seconds = []
    for seed in range(number):
        garden = _scattered(side, seed % (side + 1), RULES[seed % len(RULES)], seed)
        started = time.process_time()
        if solvers.count(garden, optimal=True).count is None:
            return "stopped"
        seconds.append(time.process_time() - started)
    return f"slowest {max(seconds):.2g} s"


def verdict(side: int, stones: int) -> str:
    return solvers.unique(_scattered(side, stones, "plain", 0, ripple_share=0)).verdict


def _scattered(side: int, stones: int, rule: str, seed: int, ripple_share: float = 0.1) -> Garden:
    """A random garden that no cheap test rules out."""
    chance = random.Random(seed)
    while True:
        gate = (side - 1, chance.randrange(side))
        cells = chance.sample([cell for cell in product(range(side), range(side)) if cell != gate], stones)
        ripples = frozenset(cell for cell in cells if chance.random() < ripple_share)
        garden = Garden(side, side, gate, frozenset(cells) - ripples, ripples, rule)
        if not obstacle(garden):
            return garden
