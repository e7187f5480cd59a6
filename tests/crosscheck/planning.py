"""Planning problems, and the puzzles that are declared as one."""

from constraints.plans import Moves
from puzzles.blocks.values import METRICS
from solvers.engines.states import search
from tests.crosscheck.case import Family, within
from tests.support import brute_sliding
from tests.support.random_planning import KINDS, RandomPlanning


class Planned(Family):
    has_cost, resumes = True, False
    horizon = 4

    def question(self, rng, plans):
        """`plans` are those within the horizon, with their costs."""
        most = rng.choice([rng.randint(0, self.horizon), *plans.values()][:3])
        questions = [{"max_cost": most}, {"cost": most}, {"optimal": True, "max_cost": self.horizon}]
        question = rng.choice([*questions, {}] if plans else questions)
        if plans and rng.random() < 0.3:
            question["given"] = self.start_of(rng.choice(list(plans)), rng.randint(0, 2))
        return question

    def start_of(self, plan, length):
        return type(plan)(plan.moves[:length])

    def plans(self, puzzle):
        raise NotImplementedError

    def brute_force(self, case):
        question = case.question
        given = question["given"].moves if "given" in question else ()
        plans = self.plans(case.puzzle)
        kept = {plan: cost for plan, cost in plans.items() if tuple(plan.moves[: len(given)]) == tuple(given)}
        return within(kept, question if question.keys() - {"given"} else {"optimal": True})

    def as_if_large(self, rng):
        return [(search, "_MOVES_A_GATE", -1)]


class Plannings(Planned):
    name, share = "planning", 5
    FEATURES = (*KINDS, "moves with costs", "optimal", "cost", "max_cost", "given")

    def draw(self, rng):
        source = RandomPlanning(rng)
        source.problem.source = source
        if sum(source.histogram(self.horizon).values()) > 150:
            return self.draw(rng)
        return source.problem, self.question(rng, self.plans(source.problem))

    def features(self, case):
        kind = case.puzzle.source.kind
        return [kind, "moves with costs"] if case.puzzle.has_costs else [kind]

    def plans(self, problem):
        return {Moves(moves): cost for moves, cost in problem.source.plans(self.horizon).items()}


class Trays(Planned):
    name, share = "blocks", 3
    FEATURES = (*METRICS, "lanes", "a wall", "optimal", "cost", "max_cost", "given")
    horizon = 3

    def draw(self, rng):
        tray = brute_sliding.random_tray(rng, self.horizon)
        plans = self.plans(tray)
        return (tray, self.question(rng, plans)) if len(plans) < 150 else self.draw(rng)

    def features(self, case):
        present = {
            case.puzzle.moves: True,
            "lanes": case.puzzle.lanes,
            "a wall": "#" in "".join(case.puzzle.rows),
        }
        return [name for name in present if present[name]]

    def plans(self, tray):
        return brute_sliding.tray_plans(tray, self.horizon)


class Levels(Planned):
    name, share = "sokoban", 3
    FEATURES = ("one box", "two boxes", "optimal", "cost", "max_cost", "given")
    horizon = 6

    def draw(self, rng):
        level = brute_sliding.random_level(rng, self.horizon - 1)
        return level, self.question(rng, self.plans(level))

    def features(self, case):
        return ["one box" if len(case.puzzle.boxes) == 1 else "two boxes"]

    def plans(self, level):
        return brute_sliding.level_plans(level, self.horizon)
