"""An assignment's steps are (variable, value), by the variables' numbers. An integer goes by its first."""

import json

import solvers
from constraints.serial import dumps, loads
from tests.crosscheck.case import within
from tests.crosscheck.notations.notation import Notation, common_and_open


class ModelNotation(Notation):
    blames_given_first = False
    TEXTS = ("settings", "literals", "object")

    def __init__(self, model):
        super().__init__(model)
        self._stored = stored = json.loads(dumps(model))
        self._values = dict.fromkeys(stored["answers"], (False, True))
        self._names = {number: stored["names"].get(str(number), str(number)) for number in stored["answers"]}
        self._integers = {}
        for first, low, high, name in stored["integers"]:
            if name is not None:
                self._values[first], self._names[first] = range(low, high + 1), name
                self._integers[name] = first

    def steps(self, content):
        values = dict.fromkeys(content["true"], True) | dict.fromkeys(content.get("false", ()), False)
        values |= {self._integers[name]: value for name, value in content.get("integers", {}).items()}
        return tuple(sorted(values.items()))

    def whole(self, solution):
        values = dict.fromkeys(self._stored["answers"], False) | dict(super().whole(solution))
        return tuple(sorted(values.items()))

    def step(self, literal):
        """Each value of an integer has a variable of its own."""
        for first in self._integers.values():
            if 0 <= literal - first < len(self._values[first]):
                return first, self._values[first][literal - first]
        return abs(literal), literal > 0

    def as_json(self, part):
        return {
            "true": [variable for variable, value in part if value is True],
            "false": [variable for variable, value in part if value is False],
            "integers": {self._names[variable]: value for variable, value in part if type(value) is int},
        }

    def as_value(self, part):
        return {self._names[variable]: value for variable, value in part}

    def as_object(self, part, rng):
        return json.dumps({self._names[variable]: int(value) for variable, value in part})

    def as_settings(self, part, rng):
        sign = rng.choice([" = ", "="])
        return "\n".join(f"{self._names[variable]}{sign}{int(value)}" for variable, value in part)

    def as_literals(self, part, rng):
        if any(type(value) is int for _, value in part):
            return None
        return " ".join(str(variable if value else -variable) for variable, value in part)

    def strayed(self, part, rng):
        if not self._values:
            return part
        variable = rng.choice(sorted(self._values))
        return tuple(sorted((dict(part) | {variable: rng.choice(self._values[variable])}).items()))

    def marks(self, steps):
        return tuple(step for step in steps if step[1] is not False)

    def shared(self, wholes):
        values = dict(common_and_open(wholes)[0])
        booleans = self._stored["answers"]
        return {
            "true": [variable for variable in booleans if values.get(variable) is True],
            "false": [variable for variable in booleans if values.get(variable) is False],
            "open": [variable for variable in booleans if variable not in values],
            "integers": {name: values.get(first) for name, first in self._integers.items()},
        }

    def is_solvable_with(self, clues, part, bounds):
        names = {clue.name for clue in clues}
        given = [step for step in part if self._as_clue(step) in names]
        rules = names - set(map(self._as_clue, given))
        if (wholes := self._wholes_under(rules, part, bounds)) is None:
            return None
        return any(self.keeps(whole, given) for whole in wholes)

    def is_same_puzzle(self, other, format):
        return dumps(other) == dumps(self.puzzle)

    def _as_clue(self, step):
        variable, value = step
        if type(value) is int:
            return f"given {self._names[variable]} = {value}"
        return f"given {self._names[variable]}" if value else f"given not {self._names[variable]}"

    def _wholes_under(self, rules, part, bounds):
        """These models name no constraint, so each goes by its number. Beside a given part, all hold."""
        if part:
            return map(self.whole, solvers.all(self.puzzle, **bounds))
        constraints = self._stored["constraints"]
        # A circuit relies on the constraints before it.
        if any("circuit" in each for each in constraints):
            return None
        kept = [each for number, each in enumerate(constraints, 1) if f"constraint {number}" in rules]
        eased = loads(json.dumps(self._stored | {"constraints": kept}))
        return map(self.whole, solvers.all(eased, engine="cpsat", workers=1, **bounds))


class IntegerNotation(ModelNotation):
    """For a `RandomModel`, which has its variables, and each rule in plain Python."""

    TEXTS = ("settings", "object")

    def __init__(self, model):
        super().__init__(model)
        self._source = model.source
        numbers = {name: number for number, name in self._names.items()}
        self._variables = {numbers[name]: variable for name, variable in self._source.named.items()}

    def as_value(self, part):
        return {self._variables[variable]: value for variable, value in part}

    def _wholes_under(self, rules, part, bounds):
        costs = within(self._source.solutions(rules), bounds)
        return [tuple(zip(self._variables, values, strict=True)) for values in costs]
