"""A strategy's search as tasks: split, run on the workers, and merged."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from solvers.engines.exact_cover.matrix import Ints, Prefix
from solvers.engines.exact_cover.planning import Strategy
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.exact_cover.walker import Tally
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

# Counts what is below a prefix, given its root's tag.
Counter = Callable[[int, Prefix, Budget], Tally]

_SHORTEST_TASK_SECONDS = 0.1
_TASKS_WANTED = 400
_DENSE_TASKS_WANTED = 8
# Estimates of deep trees are rough, so splitting also ends after about this much work.
_SPLITTING_SHARE = 0.15
_SHORTEST_SPLITTING = 0.05
_LONGEST_SPLITTING = 3.0
_SECONDS_A_BRANCH = 3e-4
_SECONDS_AN_ENTRY = 1e-8
_HOPELESS_SECONDS = 86_400


def split(
    strategy: Strategy, budget: Budget, wanted: int = _TASKS_WANTED
) -> Iterator[tuple[int, Prefix, float]]:
    """Yield tasks in the search's order, as (root's index, prefix, estimated share of all the work).

    A prefix whose share is too large is replaced by its branches, whose shares are estimated by sampling.
    """
    largest = max(1 / wanted, _SHORTEST_TASK_SECONDS / max(strategy.seconds, _SHORTEST_TASK_SECONDS))
    allowed = min(max(_SPLITTING_SHARE * strategy.seconds, _SHORTEST_SPLITTING), _LONGEST_SPLITTING)
    branch_seconds = _SECONDS_A_BRANCH + _SECONDS_AN_ENTRY * len(strategy.tree.matrix.items)
    spent = 0.0

    def shares(parts: Sequence[Prefix], share: float) -> list[float]:
        nonlocal spent
        if share <= largest or len(parts) == 1:
            return [share / len(parts) for _ in parts]
        samples = [
            strategy.tree.sample(part, strategy.tree.few_trips(), index, budget)
            for index, part in enumerate(parts)
        ]
        spent += sum(branch_seconds + sample.spent for sample in samples)
        total = sum(sample.seconds for sample in samples) or 1.0
        return [share * (sample.seconds / total) for sample in samples]

    whole = sum(strategy.parts)
    waiting = [
        (root, prefix, strategy.parts[root] / whole if whole else 1 / len(strategy.roots))
        for root, prefix in enumerate(strategy.roots)
    ][::-1]
    while waiting:
        budget.check()
        root, prefix, share = waiting.pop()
        if share <= largest or spent > allowed:
            yield root, prefix, share
            continue
        parts = strategy.tree.branches(prefix)
        if parts == [prefix]:  # A solution cannot be split.
            yield root, prefix, share
            continue
        spent += branch_seconds
        for part, part_share in reversed(list(zip(parts, shares(parts, share), strict=True))):
            waiting.append((root, part, part_share))


def listed(strategy: Strategy, run: Run) -> Generator[Ints, None, None]:
    """Batches of solutions, in an order that does not depend on the workers."""
    outcomes = run.stream(partial(_listing, strategy.tree), split(strategy, run.budget))
    done = 0.0
    with closing(outcomes):
        for solutions, nodes, share in outcomes:
            run.add("nodes", nodes)
            if share:
                done = min(1.0, done + share)
                run.budget.report("searching", done, 1.0)
            if len(solutions):
                yield solutions


def counted(
    strategy: Strategy, run: Run, tags: Sequence[int], counter: Counter | None = None, label: str = "counting"
) -> int:
    """The sum over all tasks. A task is stored as its root's tag, and the options chosen and banned.

    Without a `counter`, a tag is the weight of each solution below its root.
    """
    wanted = _TASKS_WANTED
    if strategy.dense:
        wanted = _DENSE_TASKS_WANTED if run.options.checkpoint else 1
    elif strategy.seconds > _HOPELESS_SECONDS:
        days = strategy.seconds / 86_400
        span = f"{days:.0f} days" if days < 1000 else f"{days / 365:.1g} years"
        run.budget.announce(f"By sampling, this count takes about {span} on one core. --estimate is quick.")

    def tasks() -> list[Any]:
        return [
            [tags[root], list(prefix.chosen), list(prefix.banned)]
            for root, prefix, _ in split(strategy, run.budget, wanted)
        ]

    counter = counter or partial(_count_all, strategy.tree)
    outcomes = run.gather(label, partial(_counting, counter), tasks)
    run.add("nodes", sum(nodes for _, nodes in outcomes))
    return sum(int(number, 16) for number, _ in outcomes)


def _listing(tree: Tree, task: tuple[int, Prefix, float], budget: Budget) -> Iterator[tuple[Any, int, float]]:
    """Yield (solutions, nodes, share of the work done). The share is zero until the task's last outcome.

    Slices with no solution are held back, since they would only fill the queue.
    """
    _, prefix, share = task
    nodes = 0
    for found in tree.solutions(prefix, budget):
        nodes += found.nodes
        if len(found.solutions):
            yield found.solutions, nodes, 0.0
            nodes = 0
    yield (), nodes, share


def _counting(counter: Counter, task: list[Any], budget: Budget) -> list[Any]:
    tag, chosen, banned = task
    tally = counter(tag, Prefix(tuple(chosen), tuple(banned)), budget)
    # Python refuses to write very long integers in decimal.
    return [hex(tally.solutions), tally.nodes]


def _count_all(tree: Tree, weight: int, prefix: Prefix, budget: Budget) -> Tally:
    tally = tree.count(prefix, budget)
    return Tally(weight * tally.solutions, tally.nodes)
