"""Models of a user's own."""

import copy

from constraints.parts import Circuit
from tests.crosscheck.case import Family, some_solution, within
from tests.support.random_models import random_model, solutions_of


class Models(Family):
    name, share, has_cost = "model", 17, True
    engines = ("sat", "cpsat")
    FEATURES = ("a circuit", "helpers", "an objective", "optimal", "cost", "max_cost", "given")

    def draw(self, rng):
        model, question = random_model(rng), {}
        if solution := some_solution(model, rng):
            if model.objective is not None:
                question = rng.choice(
                    [{}, {"optimal": True}, {"cost": solution.cost}, {"max_cost": solution.cost}]
                )
            if rng.random() < 0.3:
                question["given"] = {"true": sorted(solution.answer)[:2]}
        return model, question

    def features(self, case):
        model = case.puzzle
        present = {
            "a circuit": any(isinstance(each, Circuit) for each in model.constraints),
            "helpers": len(model.answers) < model.variable_count,
            "an objective": model.objective is not None,
        }
        return [name for name in present if present[name]]

    def brute_force(self, case):
        given = set(case.question.get("given", {"true": ()})["true"])
        costs = solutions_of(case.puzzle)
        return within({answer: costs[answer] for answer in costs if given <= answer}, case.question)

    def key(self, puzzle, solution):
        return solution.answer

    def smaller(self, model):
        # A circuit may rely on the constraints before it, so those go only once it has.
        last = max(
            (index for index, each in enumerate(model.constraints) if isinstance(each, Circuit)), default=0
        )
        for index in range(last, len(model.constraints)):
            fewer = copy.copy(model)
            fewer.constraints = model.constraints[:index] + model.constraints[index + 1 :]
            yield fewer
