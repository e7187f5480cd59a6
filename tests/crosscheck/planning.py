"""Planning problems, and the puzzles that are declared as one."""

from constraints.plans import Moves
from solvers.engines.states import search
from tests.crosscheck.case import Family, within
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
