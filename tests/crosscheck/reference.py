"""The list of all a puzzle's solutions, filtered in plain Python. Every other claim is held to it."""

import json

import solvers
from tests.crosscheck.case import within
from tests.crosscheck.notations import NOTATIONS

# The forms that keep the order of a part's steps. Each family has forms of text too.
ORDERED_FORMS = ("value", "JSON", "JSON file")


def forms_of(family):
    return (*ORDERED_FORMS, *NOTATIONS[family.name].TEXTS)


class Reference:
    """`costs` has the cost of each solution, by its steps."""

    def __init__(self, trial, solutions):
        self._trial = trial
        self.notation = NOTATIONS[trial.family.name](trial.puzzle)
        self.costs = {self.notation.whole(solution): solution.cost for solution in solutions}

    def keeping(self, part, bounds=None):
        """The cost of each solution that has these steps, and is within the bounds."""
        kept = {whole: cost for whole, cost in self.costs.items() if self.notation.keeps(whole, part)}
        return within(kept, bounds or {})

    def some_whole(self):
        return self._trial.rng.choice(list(self.costs)) if self.costs else ()

    def some_part(self, strays=(0, 0, 1, 1, 2)):
        """Steps of a solution, and perhaps some that go astray."""
        rng = self._trial.rng
        part = self.notation.some_of(self.some_whole(), rng)
        for _ in range(rng.choice(strays)):
            part = self.notation.strayed(part, rng)
        return part

    def some_bounds(self, optimal=True):
        """Options that bound the cost. Where solutions have no end, they stay within the horizon."""
        trial = self._trial
        horizon, cost = trial.family.horizon, self.costs.get(self.some_whole())
        if cost is None:
            return {} if horizon is None else {"max_cost": 3}
        choices = [{"max_cost": cost}, {"max_cost": max(cost - 1, 0)}]
        if trial.family.has_exact_costs(trial.puzzle):
            choices.append({"cost": cost})
        if horizon is None:
            choices += [{}, {}, {}]
        if horizon is None and optimal:
            choices.append({"optimal": True})
        return trial.rng.choice(choices)

    def written(self, part, forms=None):
        """The name of a form that can hold the part, and what to hand to a verb."""
        trial, notation, rng = self._trial, self.notation, self._trial.rng
        form = rng.choice(forms or forms_of(trial.family))
        if form == "value":
            return form, notation.as_value(part)
        if form == "JSON":
            return form, notation.as_json(part)
        if form == "JSON file":
            return form, trial.file("part.json", json.dumps(notation.as_json(part), indent=1))
        if (text := getattr(notation, f"as_{form}")(part, rng)) is None:
            return self.written(part)
        return form, trial.file("part.txt", text + rng.choice(["", "\n"]))

    def asked_with(self, verb, part, **options):
        """The form that the part was given in, and the verb's result, or None if it rightly refuses."""
        form, given = self.written(part)
        self._trial.context = f"given {part} as {form}, with {options}"
        try:
            return form, self._trial.ask(verb, given=given, **options)
        except solvers.PuzzleError as refusal:
            if "already breaks a rule" not in str(refusal) or self.keeping(part):
                raise
            return form, None
