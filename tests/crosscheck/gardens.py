"""Gardens, with many that have several ripple stones in open sand."""

from dataclasses import replace
from itertools import product

import solvers
from puzzles.garden import RULES, Garden, Raking
from puzzles.garden.obstacles import obstacle
from puzzles.garden.samon import picture
from solvers.families.garden import search
from solvers.families.garden.sweep import counting, layers, shards, sweep, turn_bounds
from solvers.families.garden.sweep.quick_count import QuickCounter
from tests.crosscheck.case import Check, Family, some_solution, within
from tests.crosscheck.garden_steps import unsound
from tests.support import brute_gardens

_MOST_RAKINGS = 24
_MOST_SAND_FOR_BRUTE_FORCE = 22


def _count_as_the_generator_does(trial):
    garden = trial.puzzle
    by_cost = trial.ask(solvers.count, by_cost=True).by_cost
    par = min(by_cost, default=None)
    trial.expect(
        "the generator's count, par and count at par",
        QuickCounter(garden.rows, garden.columns).read(garden),
        (sum(by_cost.values()), par, by_cost.get(par, 0)),
    )


def _deductions_follow_from_what_they_cite(trial):
    garden = trial.puzzle
    solved = solvers.solve(garden, explain=True, workers=1)
    if solved.solution:
        trial.expect("the unsound deductions", unsound(garden, solved.explanation.deductions), [])
        started = solved.solution.path[: trial.rng.randint(1, len(garden.sand))]
        deductions = solvers.hint(garden, Raking(started), workers=1).deductions or ()
        trial.expect("the unsound deductions of a hint", unsound(garden, deductions, started), [])


class Gardens(Family):
    name, share, has_cost = "garden", 22, True
    FEATURES = (
        *RULES,
        *(
            "stones",
            "an open ring",
            "one closed ring",
            "closed rings",
            "closed rings far apart",
            "wider than high",
        ),
        *("optimal", "cost", "max_cost", "given"),
    )
    own_checks = (
        Check(_count_as_the_generator_does, 0.3),
        Check(_deductions_follow_from_what_they_cite, 0.1),
    )

    def draw(self, rng):
        garden = _garden(rng)
        question = {}
        if rng.random() < 0.25 and (raking := some_solution(garden, rng)):
            path = raking.path[: rng.randint(1, len(raking.path))]
            ways = sorted(set(garden.neighbours[path[-1]]) - set(path))
            astray = garden.rule == "plain" and not garden.ripples and ways and rng.random() < 0.3
            question["given"] = Raking((*path, rng.choice(ways)) if astray else path)
        # The engine under test only picks the bound. The others then list all that is within it.
        by_cost = solvers.count(garden, by_cost=True, **question).by_cost
        if not by_cost or (sum(by_cost.values()) <= _MOST_RAKINGS and rng.random() < 0.7):
            return garden, question
        few = [{"cost": cost} for cost, number in by_cost.items() if number <= _MOST_RAKINGS]
        few += [{"optimal": True}] * 2 * (by_cost[min(by_cost)] <= _MOST_RAKINGS)
        for cost in range(min(by_cost) - 1, max(by_cost)):
            if sum(number for each, number in by_cost.items() if each <= cost) <= _MOST_RAKINGS:
                few.append({"max_cost": cost})
        return garden, question | rng.choice(few)

    def features(self, case):
        garden = case.puzzle
        closed = [stone for stone, ring in garden.rings.items() if len(ring) == 8]
        along = [stone[garden.columns > garden.rows] for stone in closed]
        present = {
            garden.rule: True,
            "stones": garden.stones,
            "an open ring": len(closed) < len(garden.rings),
            "one closed ring": len(closed) == 1,
            "closed rings": len(closed) > 1,
            "closed rings far apart": closed and max(along) - min(along) > 2,
            "wider than high": garden.columns > garden.rows,
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        garden, start = case.puzzle, case.question.get("given", Raking(())).path
        if len(garden.sand) > _MOST_SAND_FOR_BRUTE_FORCE:
            return None
        rakings = brute_gardens.rakings(picture(garden), garden.rule)
        return within({path: rakings[path] for path in rakings if path[: len(start)] == start}, case.question)

    def key(self, puzzle, solution):
        return solution.path

    def smaller(self, garden):
        rows = picture(garden)
        pictures = [rows[:row] + rows[row + 1 :] for row in range(garden.rows - 1)]
        pictures += [rows[:row] + rows[row + 2 :] for row in range(garden.rows - 2)]
        for column, width in product(range(garden.columns), (1, 2)):
            pictures.append([row[:column] + row[column + width :] for row in rows])
        for each in pictures:
            if "G" in each[-1]:
                yield solvers.loads("\n".join([f"rule: {garden.rule}", *each]), "samon")
        for stone in garden.ripples:
            yield replace(garden, stones=garden.stones | {stone}, ripples=garden.ripples - {stone})
        if garden.rule != "plain":
            yield replace(garden, rule="plain")

    def as_if_large(self, rng):
        pruned = [
            (sweep, "_NEVER_CROWDED", 0),
            (sweep, "_CROWD", 1),
            (sweep, "_BEAM", 3),
            (turn_bounds, "_ROOM", 5_000),
        ]
        carried = [(counting, "LIMB_BITS", 2), (counting, "_CARRY_FROM", 8)]
        sharded = [(shards, "_WORTH_SHARDING", 0), (shards, "_SHARD_STATES", 3), (shards, "_KEY_EDGES", 2)]
        routes = (pruned, carried, sharded, [(layers, "SLICE", 23)], [(search, "_INSTANT", 0)])
        return [setting for route in routes if rng.random() < 0.5 for setting in route]


def _garden(rng):
    """Most are drawn again until no cheap test rules them out. The rest put those tests to brute force."""
    ringed, rule = rng.random() < 0.4, rng.choice(["plain"] * 3 + ["wide-rake", "wide-rake", "no-u-turn"])
    for _ in range(1 if rng.random() < 0.05 else 60):
        if ringed:
            rows, columns = rng.sample([rng.randint(3, 6), rng.randint(6, 8)], 2)
        else:
            rows, columns = rng.randint(1, 6), rng.randint(1, 6)
        gate = (rows - 1, rng.randrange(columns))
        cells = [cell for cell in product(range(rows), range(columns)) if cell != gate]
        inner = [(row, column) for row, column in cells if 0 < row < rows - 1 and 0 < column < columns - 1]
        ripples = set(rng.sample(inner, rng.randint(2, 3))) if ringed else set()
        stones = set(rng.sample(cells, rng.randint(0, 1 if ringed else len(cells) // 4)))
        ripples |= {cell for cell in sorted(stones) if rng.random() < 0.3}
        garden = Garden(rows, columns, gate, stones - ripples, ripples, rule)
        if not obstacle(garden) and (rng.random() < 0.1 or QuickCounter(rows, columns).read(garden).rakings):
            break
    return garden
