"""Counting a packing's assemblies on the native engine. Every convention gains from broken symmetry."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from puzzles.packing import Packing
from puzzles.packing.classes import Classes
from puzzles.packing.labels import labellings_of
from puzzles.packing.placements import Placements
from solvers.covers import tasks
from solvers.covers.planning import Plan, gauged
from solvers.covers.prefix import Prefix
from solvers.covers.tree import Tree
from solvers.covers.walker import Tally
from solvers.packings.assembler import Keep, labelled_count
from solvers.packings.breaking import Root
from solvers.packings.burnside import class_count
from solvers.packings.formulation import as_matrix
from solvers.packings.schemes import Scheme, Schemes
from solvers.packings.sieve import Sieve
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_MANY_COPIES = 5
_WORTH_BURNSIDE_SECONDS = 1.0


def count(classes: Classes, convention: str, keep: Keep | None, run: Run) -> int:
    """`classes` are the convention's own, or under `fixed` and `labelled` any that may be used."""
    packing = classes.placements.packing
    scale = None if keep else _labellings_of_each(packing) if convention == "labelled" else 1
    schemes = Schemes(classes, run.budget)
    if scale and not all(root.sole for root in schemes.first_roots):
        total = _from_memory(schemes, convention, run)
        if total is not None:
            return scale * total
    is_plain = bool(scale) and any(root.sole for root in schemes.first_roots)
    plan, scheme = _as_stored(*schemes.quickest(counting=is_plain), classes.placements, run, "planning")
    counter = _Counter(
        plan.tree, scheme.roots, Sieve(classes, plan.roots), classes.placements, convention, keep, scale
    )
    return tasks.counted(plan, run, range(len(plan.roots)), counter)


@dataclass(frozen=True)
class _Counter:
    """Below a sole root assemblies need only be counted, if each has the same `scale`. Others are sifted."""

    tree: Tree
    roots: list[Root]
    sieve: Sieve
    placements: Placements
    convention: str
    keep: Keep | None
    scale: int | None

    def __call__(self, root: int, prefix: Prefix, budget: Budget) -> Tally:
        counts_classes = self.convention in ("distinct", "rotations")
        if self.scale and self.roots[root].sole:
            tally = self.tree.count(prefix, budget)
            return Tally(
                tally.solutions * (1 if counts_classes else self.sieve.symmetries * self.scale), tally.nodes
            )
        total = nodes = 0
        for found in self.tree.solutions(prefix, budget):
            nodes += found.nodes
            rows, sizes = self.sieve.sift(found.solutions)
            if self.keep and len(rows):
                sizes = sizes * self.keep(rows, budget)
            if self.convention == "labelled":
                total += labelled_count(self.placements, rows, sizes)
            else:
                total += int((sizes > 0).sum() if counts_classes else sizes.sum())
        return Tally(total, nodes)


def _from_memory(schemes: Schemes, convention: str, run: Run) -> int | None:
    """Where assemblies are so many that a memo counts them all sooner than the classes can be listed."""
    classes, budget = schemes.classes, run.budget
    counts_classes = convention in ("distinct", "rotations")
    is_group = not classes.given and not classes.doubtful.any()
    if counts_classes and not is_group:
        return None
    # The memo gains by what is met again, so it needs equal pieces.
    if (classes.most < _MANY_COPIES).all():
        return None
    if gauged(schemes.tree, [schemes.whole], budget)[0].seconds < _WORTH_BURNSIDE_SECONDS:
        return None
    unbroken = Schemes(Classes(classes.placements, "fixed", classes.given), budget)
    plan, scheme = unbroken.quickest(counting=True)
    if not plan.dense:
        return None
    plan, _ = _as_stored(plan, scheme, classes.placements, run, "planning for all positions")
    fixed = tasks.counted(plan, run, [1], label="counting in all positions")
    return class_count(classes, fixed, run.aside(checkpoint=None)) if counts_classes else fixed


def _labellings_of_each(packing: Packing) -> int | None:
    """How many `labelled` assemblies each `fixed` one stands for, if that is the same for all."""
    kinds = packing.kinds
    if all(kind.fewest == kind.most for kind in kinds):
        return labellings_of(packing, [kind.most for kind in kinds])
    if len(kinds) == 1 and not packing.optional:
        return labellings_of(packing, [len(packing.target) // kinds[0].volume]) or None
    return None


def _as_stored(
    plan: Plan, scheme: Scheme, placements: Placements, run: Run, label: str
) -> tuple[Plan, Scheme]:
    """A checkpoint's own scheme comes first: another release may plan otherwise."""
    if not run.options.checkpoint:
        return plan, scheme
    written = [[[*map(list, root.prefix), root.sole] for root in scheme.roots], scheme.place_holes]
    [stored] = run.gather(label, _itself, lambda: [written])
    if stored == written:
        return plan, scheme
    scheme = Scheme(
        [Root(Prefix(tuple(chosen), tuple(banned)), sole) for chosen, banned, sole in stored[0]], stored[1]
    )
    tree = Tree(as_matrix(placements, scheme.place_holes))
    return gauged(tree, [root.prefix for root in scheme.roots], run.budget)[0], scheme


def _itself(task: Any, _budget: Budget) -> Any:
    return task
