"""Whether chosen options solve an exact cover problem, and cheap tests that none do."""

from collections import Counter
from itertools import chain

from puzzles.cover.values import Cover, ExactCover
from puzzles.solution import Obstacle
from puzzles.wording import plural


def fault(problem: ExactCover, cover: Cover) -> str | None:
    if broken := partial_fault(problem, cover):
        return broken
    covered = Counter(chain.from_iterable(problem.options[option] for option in cover.options))
    for index, item in enumerate(problem.items):
        if covered[index] < item.fewest:
            return f"item {item.name} is covered {plural(covered[index], 'time')}, but needs {item.fewest}"
    return None


def partial_fault(problem: ExactCover, cover: Cover) -> str | None:
    if len(set(cover.options)) < len(cover.options):
        return "an option is chosen twice"
    uses: dict[int, list[str | None]] = {}
    for option in cover.options:
        if not 0 <= option < len(problem.options):
            return f"there is no option {option}"
        if not problem.is_usable(option):
            return f"option {option} has no primary item"
        for index in problem.options[option]:
            uses.setdefault(index, []).append(problem.colours.get((option, index)))
    for index, colours in uses.items():
        item = problem.items[index]
        if len(colours) > item.most and (None in colours or len(set(colours)) > 1):
            allowed = f"the most is {item.most}" if item.primary else "not in one colour"
            return f"item {item.name} is covered {plural(len(colours), 'time')}, but {allowed}"
    return None


def completes(_problem: ExactCover, cover: Cover, started: Cover) -> bool:
    return set(started.options).issubset(cover.options)


def obstacle(problem: ExactCover) -> Obstacle | None:
    offers = Counter(chain.from_iterable(problem.options))
    for index, item in enumerate(problem.items):
        if offers[index] < item.fewest:
            if not offers[index]:
                return Obstacle("uncovered", f"nothing covers item {item.name}")
            return Obstacle(
                "uncovered", f"item {item.name} needs {item.fewest} options, but is in {offers[index]}"
            )
    return None
