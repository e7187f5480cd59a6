"""Counting a packing's assemblies on the native engine. Every convention gains from broken symmetry."""

from dataclasses import dataclass
from typing import Any

from puzzles.packing import Packing
from puzzles.packing.classes import Classes
from puzzles.packing.labels import labellings_of
from puzzles.packing.placements import Placements
from solvers.engines.exact_cover import tasks
from solvers.engines.exact_cover.bands import count_along
from solvers.engines.exact_cover.matrix import Prefix
from solvers.engines.exact_cover.planning import Strategy, estimated
from solvers.engines.exact_cover.tree import Tree
from solvers.engines.exact_cover.walker import Tally
from solvers.families.packing.assembler import Keep, labelled_count
from solvers.families.packing.burnside import class_count
from solvers.families.packing.class_filter import ClassFilter
from solvers.families.packing.formulation import as_matrix
from solvers.families.packing.schemes import Scheme, Schemes
from solvers.families.packing.symmetry_breaking import Root
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run

_MANY_COPIES = 5
_WORTH_BURNSIDE_SECONDS = 1.0


def count(classes: Classes, convention: str, keep: Keep | None, run: Run) -> int:
    """`classes` are the convention's own, or under `fixed` and `labelled` any that may be used."""
    packing = classes.placements.packing
    # How many each assembly counts for, if that is the same for all.
    scale = _labellings_of_each(packing) if convention == "labelled" else 1
    if keep:
        scale = None
    schemes = Schemes(classes, run.budget)
    if scale and not run.options.checkpoint and (classes.most >= _MANY_COPIES).any():
        total = _along_a_band(schemes, convention, run)
        if total is not None:
            return scale * total
    if scale and not all(root.sole for root in schemes.first_roots):
        total = _from_memory(schemes, convention, run)
        if total is not None:
            return scale * total
    is_plain = bool(scale) and any(root.sole for root in schemes.first_roots)
    strategy, scheme = _as_stored(*schemes.quickest(counting=is_plain), classes.placements, run, "planning")
    counter = _Counter(
        strategy.tree,
        scheme.roots,
        ClassFilter(classes, strategy.roots),
        classes.placements,
        convention,
        keep,
        scale,
    )
    return tasks.counted(strategy, run, range(len(strategy.roots)), counter)


@dataclass(frozen=True)
class _Counter:
    """Counts the assemblies below one root.

    Below a sole root each is a class of its own, so they need not be listed if all have the same `scale`.
    """

    tree: Tree
    roots: list[Root]
    class_filter: ClassFilter
    placements: Placements
    convention: str
    keep: Keep | None
    scale: int | None

    def __call__(self, root: int, prefix: Prefix, budget: Budget) -> Tally:
        counts_classes = self.convention in ("distinct", "rotations")
        if self.scale and self.roots[root].sole:
            tally = self.tree.count(prefix, budget)
            return Tally(
                tally.solutions * (1 if counts_classes else self.class_filter.symmetries * self.scale),
                tally.nodes,
            )
        total = nodes = 0
        for found in self.tree.solutions(prefix, budget):
            nodes += found.nodes
            rows, sizes = self.class_filter.sift(found.solutions)
            if self.keep and len(rows):
                sizes = sizes * self.keep(rows, budget)
            if self.convention == "labelled":
                total += labelled_count(self.placements, rows, sizes)
            else:
                total += int((sizes > 0).sum() if counts_classes else sizes.sum())
        return Tally(total, nodes)


def _along_a_band(schemes: Schemes, convention: str, run: Run) -> int | None:
    if not _follows_from_fixed(schemes.classes, convention):
        return None
    fixed = count_along(schemes.tree.matrix, schemes.whole, run.budget)
    return None if fixed is None else _from_fixed(schemes.classes, convention, fixed, run)


def _follows_from_fixed(classes: Classes, convention: str) -> bool:
    return convention in ("fixed", "labelled") or not (classes.given or classes.doubtful.any())


def _from_fixed(classes: Classes, convention: str, fixed: int, run: Run) -> int:
    if convention in ("fixed", "labelled"):
        return fixed
    return class_count(classes, fixed, run.aside(checkpoint=None))


def _from_memory(schemes: Schemes, convention: str, run: Run) -> int | None:
    """Count all the assemblies with a memo, if they are so many that this beats listing the classes."""
    classes, budget = schemes.classes, run.budget
    if not _follows_from_fixed(classes, convention):
        return None
    # The memo gains by what is met again, so it needs equal pieces.
    if (classes.most < _MANY_COPIES).all():
        return None
    if estimated(schemes.tree, [schemes.whole], budget)[0].seconds < _WORTH_BURNSIDE_SECONDS:
        return None
    unbroken = Schemes(Classes(classes.placements, "fixed", classes.given), budget)
    strategy, scheme = unbroken.quickest(counting=True)
    if not strategy.dense:
        return None
    strategy, _ = _as_stored(strategy, scheme, classes.placements, run, "planning for all positions")
    fixed = tasks.counted(strategy, run, [1], label="counting in all positions")
    return _from_fixed(classes, convention, fixed, run)


def _labellings_of_each(packing: Packing) -> int | None:
    """How many `labelled` assemblies each `fixed` one stands for, if that is the same for all."""
    kinds = packing.kinds
    if all(kind.fewest == kind.most for kind in kinds):
        return labellings_of(packing, [kind.most for kind in kinds])
    if len(kinds) == 1 and not packing.optional:
        return labellings_of(packing, [len(packing.target) // kinds[0].volume]) or None
    return None


def _as_stored(
    strategy: Strategy, scheme: Scheme, placements: Placements, run: Run, label: str
) -> tuple[Strategy, Scheme]:
    """A checkpoint's own scheme comes first: another release may plan otherwise."""
    if not run.options.checkpoint:
        return strategy, scheme
    written = [[[*map(list, root.prefix), root.sole] for root in scheme.roots], scheme.place_holes]
    [stored] = run.gather(label, _itself, lambda: [written])
    if stored == written:
        return strategy, scheme
    scheme = Scheme(
        [Root(Prefix(tuple(chosen), tuple(banned)), sole) for chosen, banned, sole in stored[0]], stored[1]
    )
    tree = Tree(as_matrix(placements, scheme.place_holes))
    return estimated(tree, [root.prefix for root in scheme.roots], run.budget)[0], scheme


def _itself(task: Any, _budget: Budget) -> Any:
    return task
