"""Run the suites, check that all sides agree, and print the ratios as Markdown tables."""

import argparse
import math
import os
import pkgutil
import statistics
import sys
import tempfile
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from benchmarks import suites
from benchmarks.harness import Case, Measurement, Missing, Setup, Side

_HEADINGS = ("Case", "Answer", "Ours", "Peer", "Peer's", "Ratio", "Target")


def main() -> int:
    names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(names)}; the default is all"
    )
    parser.add_argument(
        "--peer", action="append", default=[], metavar="NAME=PATH", help="a program, a Python, or a checkout"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="only cases whose name holds this")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="take the least time of N runs")
    parser.add_argument("--long", action="store_true", help="add the cases that take minutes")
    asked = parser.parse_args()
    if not set(asked.suites) <= set(names) or not all("=" in peer for peer in asked.peer) or asked.repeat < 1:
        parser.error("name suites from the list, peers as NAME=PATH, and one run or more")
    peers = dict(peer.split("=", 1) for peer in asked.peer)
    reference = os.environ.get("PUZZLEPROOF_REFERENCE")
    agreed = True
    for name in asked.suites or names:
        print(f"\n## {name}\n")
        with tempfile.TemporaryDirectory() as scratch:
            setup = Setup(Path(scratch), peers, Path(reference) if reference else None, asked.long)
            cases = import_module(f"benchmarks.suites.{name}").cases(setup)
            try:
                agreed &= compare((case for case in cases if asked.only in case.name), asked.repeat)
            except Missing as missing:
                print(f"\nThe rest is skipped: {missing}.")
    return 0 if agreed else 1


def compare(cases: Iterable[Case], repeat: int) -> bool:
    """Print a suite's table. Returns whether all the answers agreed."""
    _row(*_HEADINGS)
    _row(*["---"] * len(_HEADINGS))
    agreed = True
    ratios: dict[tuple[str, str], list[float]] = {}
    for case in cases:
        ours = _best(case.ours, case.wall, repeat)
        right = ours.seconds is None or case.expected in (None, ours.answer)
        agreed &= right
        answer = str(ours.answer)[:60]
        if not right:
            answer += f" WRONG, not {case.expected}"
        own = case.name, answer, _cell(ours, case.ours)
        for peer in case.peers:
            try:
                theirs = _best(peer, case.wall, repeat)
            except Missing as missing:
                _row(*own, peer.name, f"skipped: {missing}", "", case.target)
                continue
            ratio = ""
            if ours.seconds and theirs.seconds is None:
                ratio = f"over {peer.timeout / ours.seconds:,.1f}"
            elif ours.seconds and theirs.seconds and theirs.answer != ours.answer:
                agreed = False
                ratio = f"DISAGREES: {theirs.answer}"
            elif ours.seconds and theirs.seconds:
                ratios.setdefault((case.group, peer.name), []).append(theirs.seconds / ours.seconds)
                ratio = f"{theirs.seconds / ours.seconds:,.2f}"
            _row(*own, peer.name, _cell(theirs, peer), ratio, case.target)
        if not case.peers:
            _row(*own, "", "", "", case.target)
    for (group, peer_name), found in ratios.items():
        if group:
            print(f"\n{group}: {statistics.geometric_mean(found):,.1f} times {peer_name}, by geometric mean.")
    return agreed


def _best(side: Side, wall: bool, repeat: int) -> Measurement:
    return min(
        (side.measure(wall) for _ in range(repeat)),
        key=lambda run: math.inf if run.seconds is None else run.seconds,
    )


def _cell(measured: Measurement, side: Side) -> str:
    seconds = f"over {side.timeout:g}" if measured.seconds is None else f"{measured.seconds:.3g}"
    return f"{seconds} s, {measured.megabytes:,.0f} MB"


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
