"""Planning: declared classics, sliding blocks, and Microban against Fast Downward and SymK."""

import csv
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import solvers
from benchmarks import declarations
from benchmarks.harness import Call, Case, Command, Missing, Setup
from benchmarks.peers import pddl

_HERE = "benchmarks.suites.planning"
_KLOTSKI = "\n".join([*declarations.KLOTSKI, "goal:", "....", "....", "....", ".BB.", ".BB."])
_SEARCHES = {"fast-downward": "astar(blind())", "symk": "sym_bd()"}
_AGAINST_PEERS = (99, 111, 112, 114, 117, 143)
_PEER_SECONDS = 40
_WARMING_LEVEL = 7


def cases(setup: Setup) -> Iterator[Case]:
    for metric, moves in (("steps", 116), ("slides", 90), ("paths", 81)):
        yield _from_text(f"Klotski in {metric}", f"moves: {metric}\n{_KLOTSKI}", "blocks", moves)
    yield _from_text("The hardest Rush Hour", declarations.HARDEST_RUSH_HOUR, "rushhour", 60)
    yield _declared("Hanoi, 12 discs", "hanoi", [12], 4095, "1 s")
    yield _declared("Hanoi, 12 discs, in six moves", "hanoi_by_tops", [12], 4095, "1 s")
    yield _declared("Lights Out 5x5", "lights_out", [5], 15, "30 s")
    yield _declared("Lights Out 19x19", "lights_out", [19], 141)
    yield _declared("English peg solitaire", "peg_solitaire", [], 31, "30 s")
    yield _declared("Klotski, a row and a column for each block", "klotski", [], 116)
    yield _declared("The hardest Rush Hour, by single cells", "rush_hour", [], 103)

    if "microban" not in setup.peers:
        raise Missing("give the file of David Skinner's levels as --peer microban=PATH")
    file = setup.peers["microban"]
    with setup.reference("microban.csv").open() as table:
        fewest = {int(row["level"]): int(row["fewest_moves"] or 0) for row in csv.DictReader(table)}
    for number in _AGAINST_PEERS:
        ours = Call("ours", f"{_HERE}:fewest_moves", [file, number], warm_up=[file, _WARMING_LEVEL])
        peers = [_planner(name, file, number, setup) for name in _SEARCHES]
        yield Case(f"Microban {number}", ours, peers, fewest[number], "2 times the better", group="Microban")
    if setup.long:
        every = Call("ours", f"{_HERE}:solve_all", [file, list(fewest.values())], timeout=2000)
        yield Case("All of Microban", every, target="147 levels, each in 10 s and 2 GB")


def cost_of_text(text: str, format: str) -> int | None:
    return solvers.solve(solvers.loads(text, format=format), workers=1).cost


def cost_of_declared(name: str, arguments: list[Any]) -> int | None:
    return solvers.solve(getattr(declarations, name)(*arguments), workers=1).cost


def fewest_moves(file: str, number: int) -> int | None:
    return solvers.solve(file, problem=number, workers=1).cost


def solve_all(file: str, fewest: list[int]) -> str:
    """`fewest` has 0 where the length is not known. The limit on time is by the clock."""
    fewest_moves(file, _WARMING_LEVEL)
    unsolved = []
    slowest = 0.0
    for number, (level, known) in enumerate(zip(solvers.load_all(file), fewest, strict=True), 1):
        started = time.process_time()
        result = solvers.solve(level.puzzle, time_limit=10, memory_limit=2, workers=1)
        if result.status == "stopped":
            unsolved.append(number)
        elif known and result.cost != known:
            raise AssertionError(f"level {number} takes {known} moves, not {result.cost}")
        else:
            slowest = max(slowest, time.process_time() - started)
    return f"{len(fewest) - len(unsolved)}, slowest {slowest:.1f} s; not {unsolved}"


def _from_text(name: str, text: str, format: str, moves: int) -> Case:
    call = Call("ours", f"{_HERE}:cost_of_text", [text, format], warm_up=[text, format])
    return Case(name, call, expected=moves, target="0.2 s")


def _declared(name: str, function: str, arguments: list[int], moves: int, target: str = "") -> Case:
    call = Call("ours", f"{_HERE}:cost_of_declared", [function, arguments], warm_up=["klotski", []])
    return Case(f"Declared: {name}", call, expected=moves, target=target)


def _planner(name: str, file: str, number: int, setup: Setup) -> Command:
    """The peer is the path of its `fast-downward.py`."""
    domain = setup.scratch / "domain.pddl"
    problem = setup.scratch / f"{number}.pddl"
    domain.write_text(pddl.DOMAIN)
    problem.write_text(pddl.problem(solvers.load(file, problem=number)))
    outputs: list[str | Path] = [
        "--sas-file",
        setup.scratch / "task.sas",
        "--plan-file",
        setup.scratch / "plan",
    ]
    # The harness ends only the driver, so the search that it starts needs a limit of its own.
    limit = ["--overall-time-limit", str(_PEER_SECONDS + 2)]
    command = [setup.program(name), *limit, *outputs, domain, problem, "--search", _SEARCHES[name]]
    return Command(name, command, _plan_length, timeout=_PEER_SECONDS)


def _plan_length(output: str) -> int | None:
    length = re.search(r"Plan length: (\d+)", output)
    return int(length[1]) if length else None
