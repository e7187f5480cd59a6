"""Exact cover, and the routes through its kernels, which packings take too."""

from dataclasses import replace
from functools import partial
from unittest.mock import patch

import solvers
from puzzles.cover import Cover, ExactCover, Item
from solvers.engines.exact_cover import bands, planning, racing, tasks, tree
from solvers.engines.exact_cover.matrix import Matrix, Prefix
from solvers.families.cover import search as native
from solvers.families.packing import schemes
from solvers.runtime.budget import Budget
from tests.crosscheck.case import Check, Family, some_solution
from tests.support import brute_packings

_MOST_COVERS = 40


def _count_in_every_state(trial):
    """Each kind of search state counts the same, whichever the planner would have picked."""
    matrix = Matrix.of(trial.puzzle)
    counts = {tree.Tree(matrix).count(Prefix(), Budget()).solutions}
    with patch.object(tree, "lists_suit", lambda matrix: False):
        counts.add(tree.Tree(matrix).count(Prefix(), Budget()).solutions)
    for other, _ in planning.candidates(tree.Tree(matrix), [Prefix()], Budget()):
        counts.add(other.count(Prefix(), Budget()).solutions)
    trial.require(len(counts) == 1, f"the kinds of search state count {sorted(counts)}")


class Covers(Family):
    name, share = "cover", 15
    FEATURES = ("secondary items", "colours", "ranges", "over 64 items", "a symmetry", "given")
    own_checks = (Check(_count_in_every_state, 0.5),)

    def draw(self, rng):
        while True:
            problem = rng.choice([brute_packings.random_cover, _planted, _planted, _cyclic, _crowded])(rng)
            question = {}
            if rng.random() < 0.25 and (cover := some_solution(problem, rng)):
                question["given"] = Cover(
                    rng.sample(cover.options, min(len(cover.options), rng.randint(1, 2)))
                )
            if len(list(solvers.all(problem, limit=_MOST_COVERS + 1, **question))) <= _MOST_COVERS:
                return problem, question

    def features(self, case):
        problem = case.puzzle
        present = {
            "secondary items": not all(item.primary for item in problem.items),
            "colours": problem.colours,
            "ranges": any(item.primary and item[1:3] != (1, 1) for item in problem.items),
            "over 64 items": len(problem.items) > 64,
            "a symmetry": problem.name == "cyclic",
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        if len(case.puzzle.options) > 11:
            return None
        given = set(case.question.get("given", Cover(())).options)
        return dict.fromkeys(Cover(each) for each in brute_packings.covers(case.puzzle) if given <= set(each))

    def smaller(self, problem):
        for gone in range(len(problem.options)):
            colours = {(o - (o > gone), item): c for (o, item), c in problem.colours.items() if o != gone}
            yield replace(
                problem, options=problem.options[:gone] + problem.options[gone + 1 :], colours=colours
            )
        for gone in range(len(problem.items)):
            options = [
                [item - (item > gone) for item in option if item != gone] for option in problem.options
            ]
            colours = {
                (o, item - (item > gone)): c for (o, item), c in problem.colours.items() if item != gone
            }
            yield ExactCover(problem.items[:gone] + problem.items[gone + 1 :], options, colours)

    def as_if_large(self, rng):
        return [*kernel_routes(rng), (native, "_WORTH_SYMMETRY_SECONDS", 0), (native, "_SYMMETRY_SHARE", 1e6)]


def kernel_routes(rng):
    """Any of the searches that are offered, not the quickest; split finely; and perhaps raced."""
    pick = partial(_any_plan, rng.randrange(60), rng.random() < 0.5)
    settings = [(native, "quickest", pick), (schemes, "quickest", pick)]
    if rng.random() < 0.3:
        settings.append((bands, "_LONG", 0))
    if rng.random() < 0.6:
        settings.append((tree, "lanes_suit", lambda matrix: False))
    if rng.random() < 0.4:
        settings.append((tree, "lists_suit", lambda matrix: False))
    if rng.random() < 0.5:
        settings += [(tasks, "_SHORTEST_TASK_SECONDS", 1e-9), (tasks, "_SHORTEST_SPLITTING", 0.004)]
    if rng.random() < 0.15:
        settings += [(racing, "_ENDLESS_SECONDS", 0), (racing, "_HEAD_START_SECONDS", -1)]
    return settings


def _any_plan(number, dense, offered, counting, budget):
    offered = list(offered)
    chosen, roots = offered[number % len(offered)]
    plan, _ = planning.estimated(chosen, roots, budget)
    return plan._replace(dense=dense and counting and chosen.order is not None)


def _planted(rng):
    """The blocks of a few partitions that are much alike, with secondary items and ranges added."""
    size = rng.choice([rng.randint(6, 24)] * 5 + [rng.randint(65, 140)])
    order, options = rng.sample(range(size), size), []
    for _ in range(rng.randint(2, 4)):
        start = 0
        while start < size:
            options.append(order[start : (start := start + rng.randint(1, 3) * (1 + size // 25))])
        one, other = rng.sample(range(size), 2)
        order[one], order[other] = order[other], order[one]
    items = [Item(f"p{n}", *rng.choice([(1, 1)] * 2 * size + [(0, 1), (1, 2), (0, 3)])) for n in range(size)]
    colours = {}
    for item in range(size, size + rng.randint(0, 3)):
        items.append(Item.secondary(f"s{item}"))
        for option in rng.sample(range(len(options)), min(len(options), 4)):
            options[option].append(item)
            colours |= {(option, item): rng.choice("ab")} if rng.random() < 0.7 else {}
    return ExactCover(items, options, colours)


def _crowded(rng):
    """Few items, so that options often meet at a colour or at the top of a range."""
    items = [Item(f"p{n}") for n in range(4)] + [Item("r", *rng.choice([(2, 2), (2, 3), (1, 2), (3, 4)]))]
    options = [
        [n % 4, *[4] * (rng.random() < 0.5), *rng.sample([5, 6], rng.randint(0, 1))] for n in range(10)
    ]
    colours = {(n, option[-1]): rng.choice("abc") for n, option in enumerate(options) if option[-1] > 4}
    return ExactCover([*items, Item.secondary("x"), Item.secondary("y")], options, colours)


def _cyclic(rng):
    """Options round a ring in every rotation, and one more item that all rotations keep."""
    size = rng.randint(4, 9)
    patterns = [rng.sample(range(size), rng.randint(1, 3)) for _ in range(2)]
    patterns.append([*rng.sample(range(size), rng.randint(1, 2)), None])
    options = [
        [size if item is None else (item + turn) % size for item in pattern]
        for pattern in patterns
        for turn in range(size)
    ]
    return ExactCover([Item(f"p{n}") for n in range(size + 1)], options, name="cyclic")
