"""Models of a user's own."""

import json

from constraints.kinds import Circuit
from constraints.serial import dumps, loads
from tests.crosscheck.case import Family, some_solution, within, without_each
from tests.support.random_integer_models import KINDS, RandomModel
from tests.support.random_models import random_model, solutions_of


class Models(Family):
    name, share, has_cost = "model", 10, True
    engines = ("sat", "cpsat")
    native_methods = ("sweep", "masks")
    FEATURES = ("a circuit", "helpers", "an objective", "optimal", "cost", "max_cost", "given")

    def draw(self, rng):
        model, question = random_model(rng), {}
        if solution := some_solution(model, rng):
            if model.flat.cost is not None:
                question = rng.choice(
                    [{}, {"optimal": True}, {"cost": solution.cost}, {"max_cost": solution.cost}]
                )
            if rng.random() < 0.3:
                question["given"] = {"true": sorted(solution.answer)[:2]}
        return model, question

    def features(self, case):
        model = case.puzzle
        present = {
            "a circuit": any(isinstance(each, Circuit) for each in model.flat.constraints),
            "helpers": len(model.flat.answers) < model.flat.variable_count,
            "an objective": model.flat.cost is not None,
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        given = set(case.question.get("given", {"true": ()})["true"])
        costs = solutions_of(case.puzzle)
        return within({answer: costs[answer] for answer in costs if given <= answer}, case.question)

    def key(self, puzzle, solution):
        return solution.answer

    def has_exact_costs(self, model):
        return not model.flat.helpers_have_a_cost

    def smaller(self, model):
        # A circuit may rely on the constraints before it, so those go only once it has.
        stored = json.loads(dumps(model))
        constraints = stored["constraints"]
        last = max((index for index, each in enumerate(constraints) if "circuit" in each), default=0)
        for fewer in without_each(constraints[last:]):
            yield loads(json.dumps(stored | {"constraints": [*constraints[:last], *fewer]}))


class Integers(Family):
    name, share, has_cost = "integers", 14, True
    engines = ("sat", "cpsat")
    native_methods = ("sweep", "cover", "masks")
    FEATURES = (*KINDS, *(f"a variable twice in {kind}" for kind in KINDS if kind != "require"))
    FEATURES += ("an objective", "optimal", "max_cost", "given")

    def draw(self, rng):
        source, question = RandomModel(rng), {}
        source.model.source = source
        if costs := source.solutions():
            values = rng.choice(list(costs))
            if costs[values] is not None:
                question = rng.choice([{}, {"optimal": True}, {"max_cost": costs[values]}])
            if rng.random() < 0.3:
                question["given"] = {"x": values[0], "a": values[len(source.integers)]}
        # Many random models have no solution, and those test less.
        if len(costs) >= 200 or (not costs and rng.random() < 0.7):
            return self.draw(rng)
        return source.model, question

    def features(self, case):
        source = case.puzzle.source
        features = [*source.kinds, *(f"a variable twice in {kind}" for kind in source.sharing)]
        return features if case.puzzle.flat.cost is None else [*features, "an objective"]

    def brute_force(self, case):
        source, given = case.puzzle.source, case.question.get("given")
        costs = source.solutions()
        kept = [
            key for key in costs if not given or (key[0], key[len(source.integers)]) == tuple(given.values())
        ]
        return within({key: costs[key] for key in kept}, case.question)

    def key(self, puzzle, solution):
        return puzzle.source.key(solution)

    has_exact_costs = Models.has_exact_costs
