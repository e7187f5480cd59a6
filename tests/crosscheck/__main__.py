"""The cross-check from the command line. It exits 1 if anything disagrees."""

import argparse
import gc
import itertools
import math
import sys
import time
from contextlib import suppress
from pathlib import Path

from tests.crosscheck.campaign import FAMILIES, Campaign


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.crosscheck", description=__doc__)
    parser.add_argument("--seconds", type=float, help="how long to run; the default is until Ctrl-C")
    parser.add_argument("--cases", type=int, help="how many puzzles to draw")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--family", choices=FAMILIES, action="append", help="may be repeated")
    parser.add_argument("--out", type=Path, default=Path("disagreements"), help="where failures are written")
    asked = parser.parse_args()

    # Otherwise the collector walks the libraries' many objects again and again.
    gc.set_threshold(50_000)
    families = [FAMILIES[name] for name in asked.family or FAMILIES]
    turns = [family for turn in range(100) for family in families if turn < family.share]
    campaign, deadline = Campaign(asked.seed, asked.out), time.monotonic() + (asked.seconds or math.inf)
    with suppress(KeyboardInterrupt):
        for number, family in enumerate(itertools.islice(itertools.cycle(turns), asked.cases), asked.first):
            campaign.try_case(family, number)
            if number % 1000 == 999:
                print(f"{campaign.drawn.total():,} cases, {len(campaign.failures)} failed", file=sys.stderr)
            if time.monotonic() > deadline:
                break
    print(*campaign.report(), sep="\n")
    sys.exit(bool(campaign.failures))


main()
