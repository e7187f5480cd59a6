"""One puzzle, one question about it, and what a family must supply to draw such cases."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import solvers


@dataclass(frozen=True)
class Case:
    """`question` holds a verb's options. `seed` fixes the checks that are made, and their choices.

    A check that could reach a `wanted` feature is made whatever its chance.
    """

    puzzle: object
    question: dict = field(default_factory=dict)
    seed: int = 0
    wanted: frozenset = frozenset()


class Check(NamedTuple):
    """`ask(trial)` is called in a share of the cases, and must sooner or later `reach` each of `features`."""

    ask: Callable
    chance: float
    features: tuple = ()


class Family:
    """A kind of puzzle in the cross-check. Each of `FEATURES` must be reached by solvable cases."""

    name: str
    # How many of every hundred cases are of this family.
    share: int
    FEATURES: tuple
    engines = ("native", "sat", "cpsat")
    has_cost = False
    # For a family that is declared with a model, the methods of the native engine to force in turn.
    native_methods = ()
    # Whether a native count can be stopped, and resumed from a checkpoint.
    resumes = True
    # Where solutions have no end, the greatest cost of those that are listed.
    horizon = None
    # The share of the cases that are put to brute force, which is slow for some families.
    brute_force_chance = 1
    # Whether every case asks for just the assemblies that come apart.
    only_separable = False
    # The checks of what only this family has.
    own_checks = ()

    def draw(self, rng):
        """A puzzle and a question with few enough solutions to list."""
        raise NotImplementedError

    def features(self, case):
        """The names of those that the puzzle has. The question's are added."""
        raise NotImplementedError

    def brute_force(self, case):
        """The cost of each solution by its `key`, or just their number, or None if it is too large."""
        raise NotImplementedError

    def smaller(self, puzzle):
        """Puzzles that are one step simpler."""
        return ()

    def key(self, puzzle, solution):
        return solution

    def has_exact_costs(self, puzzle):
        """False if helpers can give a solution several costs, so that some verbs refuse --cost."""
        return True

    def as_if_large(self, rng):
        """(module, name, value) settings that send a small puzzle the way of a large one."""
        return []


def within(costs, question):
    """Those of the solutions, given with their costs, that the question's bounds on cost allow."""
    low, high = question.get("cost"), question.get("cost", question.get("max_cost"))
    kept = {
        key: cost
        for key, cost in costs.items()
        if (low is None or cost >= low) and (high is None or cost <= high)
    }
    least = None
    if question.get("optimal") and None not in kept.values():
        least = min(kept.values(), default=None)
    return {key: cost for key, cost in kept.items() if least in (None, cost)}


def some_solution(puzzle, rng, **options):
    """One of the first few that `sat` finds, to start a given part from."""
    found = list(solvers.all(puzzle, limit=rng.randint(1, 3), engine="sat", **options))
    return found[-1] if found else None


def without_each(entries):
    entries = tuple(entries)
    return (entries[:index] + entries[index + 1 :] for index in range(len(entries)))
