"""Small random models over integers and graphs, each with a plain Python test of the same rules."""

import operator
from itertools import combinations, product

import constraints
from constraints import Model

ARITHMETIC = (operator.add, operator.sub, operator.mul)
COMPARISONS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
LOGIC = (operator.and_, operator.or_, operator.xor)
KINDS = ("require", "all_different", "table", "element", "automaton", "connected")


class RandomModel:
    """Each part is a pair: as the model has it, and as a function of the variables' values."""

    def __init__(self, rng, kinds=None):
        self.rng, self.model = rng, Model("random")
        self.integers = [self._integer(name) for name in "xyz"[: rng.randint(1, 3)]]
        self.booleans = [self.model.variable(name) for name in "abc"[: rng.randint(1, 3)]]
        self.variables = self.integers + self.booleans
        names = "xyz"[: len(self.integers)] + "abc"[: len(self.booleans)]
        self.named = dict(zip(names, self.variables, strict=True))
        # The kinds of global constraint that were given one variable in two places.
        self.sharing = set()
        self.kinds = kinds or rng.choices(KINDS, [4, 1, 1, 1, 1, 1], k=rng.randint(1, 3))
        self.rules = {
            f"rule {n}": getattr(self, f"_{kind}")(f"rule {n}") for n, kind in enumerate(self.kinds)
        }
        self.cost = lambda values: None
        if rng.random() < 0.4:
            (expression, value), sign = self.number(2), rng.choice([1, -1])
            (self.model.minimize if sign > 0 else self.model.maximize)(expression)
            self.cost = lambda values: sign * value(values)

    def solutions(self, rules=None):
        """The cost of each."""
        ranges = [each.span.values for each in self.integers] + [(False, True)] * len(self.booleans)
        tests = [self.rules[name] for name in (self.rules if rules is None else rules)]
        return {
            values: self.cost(values) for values in product(*ranges) if all(test(values) for test in tests)
        }

    def key(self, solution):
        return tuple(solution[variable] for variable in self.variables)

    def number(self, depth):
        rng = self.rng
        if depth == 0 or rng.random() < 0.3:
            place = rng.randrange(len(self.variables))
            return self.variables[place], lambda values: int(values[place])
        (left, first), kind = self.number(depth - 1), rng.randrange(7)
        if rng.random() < 0.2:
            return self._function(left, first, depth - 1)
        if kind == 0:
            unary = rng.choice([abs, operator.neg])
            return unary(left), lambda values: unary(first(values))
        if kind == 1:
            return self.condition(depth - 1, as_number=True)
        constant, binary = rng.randint(-3, 4), rng.choice(ARITHMETIC)
        right, second = self.number(depth - 1) if kind > 3 else (constant, lambda values: constant)
        if rng.random() < 0.5:
            return binary(right, left), lambda values: binary(second(values), first(values))
        return binary(left, right), lambda values: binary(first(values), second(values))

    def condition(self, depth, as_number=False):
        rng = self.rng
        kind = rng.randrange(6) if depth else 0
        if kind == 0:
            place = rng.randrange(len(self.integers), len(self.variables))
            return self.variables[place], lambda values: int(values[place]) if as_number else values[place]
        if rng.random() < 0.15:
            return self._nested_global(depth - 1)
        if kind == 1:
            inner, test = self.condition(depth - 1)
            return ~inner, lambda values: int(not test(values))
        part, join = (
            (self.condition, rng.choice(LOGIC)) if kind < 4 else (self.number, rng.choice(COMPARISONS))
        )
        (left, first), (right, second) = part(depth - 1), part(depth - 1)
        if rng.random() < 0.3:
            right = rng.random() < 0.5 if kind < 4 else rng.randint(-2, 4)
            second = lambda values: right  # noqa: E731
        return join(left, right), lambda values: int(join(first(values), second(values)))

    def _function(self, left, first, depth):
        rng, (right, second) = self.rng, self.number(depth)
        function = rng.choice([operator.floordiv, operator.mod, max, min, constraints.where])
        if function is constraints.where:
            condition, test = self.condition(depth)
            return function(condition, left, right), lambda values: (first if test(values) else second)(
                values
            )
        if function in (max, min):
            extreme = constraints.maximum if function is max else constraints.minimum
            return extreme([left, right]), lambda values: function(first(values), second(values))
        sign = rng.choice([1, -1])
        return (
            function(left, sign * (abs(right) + 1)),
            lambda values: function(first(values), sign * (abs(second(values)) + 1)),
        )

    def _nested_global(self, depth):
        rng = self.rng
        parts, functions = zip(*(self.number(depth) for _ in range(rng.randint(1, 3))), strict=True)
        if rng.random() < 0.5:
            return (
                constraints.all_different(parts),
                lambda values: int(len({each(values) for each in functions}) == len(parts)),
            )
        rows = [[rng.randint(-1, 2) for _ in parts] for _ in range(3 ** len(parts))]
        return constraints.table(parts, rows), lambda values: int(
            [each(values) for each in functions] in rows
        )

    def _integer(self, name):
        low = self.rng.randint(-3, 2)
        return self.model.integer(low, low + self.rng.choice([0, 1, 2, 3, 3, 14 if name == "x" else 2]), name)

    def _shifted(self, place):
        shift = self.rng.choice([0, 0, 1, -1])
        return self.variables[place] + shift, lambda values: values[place] + shift

    def _numbers(self, kind, least=0):
        """Often some are one integer with constants added, which a solver's presolve may mishandle."""
        rng = self.rng
        parts = [self.number(1) for _ in range(rng.randint(least, least + 3))]
        if len(parts) > 1 and rng.random() < 0.5:
            self.sharing.add(kind)
            shared = rng.randrange(len(self.integers))
            for place in rng.sample(range(len(parts)), rng.randint(2, len(parts))):
                parts[place] = self._shifted(shared)
        return [part for part, _ in parts], lambda values: [value(values) for _, value in parts]

    def _require(self, name):
        condition, test = self.condition(self.rng.randint(1, 4))
        self.model.require(condition, name=name)
        return test

    def _all_different(self, name):
        parts, value = self._numbers("all_different")
        self.model.all_different(parts, name=name)
        return lambda values: len(set(value(values))) == len(parts)

    def _table(self, name):
        parts, value = self._numbers("table")
        rows = [[self.rng.randint(-1, 2) for _ in parts] for _ in range(self.rng.choice([0, 4, 20, 40]))]
        self.model.table(parts, rows, name=name)
        return lambda values: value(values) in rows

    def _element(self, name):
        """The index, and what the result is compared with, may share a variable with the entries too."""
        (index, other, *entries), value = self._numbers("element", 3)
        constants = [2] if self.rng.random() < 0.5 else []
        relation = self.rng.choice([*COMPARISONS, operator.eq, operator.eq, operator.eq])
        result = self.model.element(index, [*entries, *constants], name=name)
        self.model.require(relation(result, other), name=name)

        def holds(values):
            at, bound, *row = *value(values), *constants
            return 0 <= at < len(row) and relation(row[at], bound)

        return holds

    def _automaton(self, name):
        rng, (parts, value) = self.rng, self._numbers("automaton")
        arcs = [
            (rng.choice("pqr"), rng.randint(-1, 3), rng.choice("pqr")) for _ in range(rng.choice([0, 12, 25]))
        ]
        accepting = rng.sample("pqr", rng.randint(0, 3))
        self.model.automaton(parts, "p", arcs, accepting, name=name)

        def accepts(values):
            states = {"p"}
            for symbol in value(values):
                states = {new for old, label, new in arcs if old in states and label == symbol}
            return bool(states.intersection(accepting))

        return accepts

    def _connected(self, name):
        rng = self.rng
        nodes = [self.condition(1) for _ in range(rng.randint(0, 5))]
        if len(nodes) > 1 and rng.random() < 0.3:
            self.sharing.add("connected")
            nodes[-1] = nodes[0]
        pairs = [pair for pair in combinations(range(len(nodes)), 2) if rng.random() < 0.5]
        usable = {pair: self.condition(1) for pair in pairs} if rng.random() < 0.4 else None
        edges = pairs if usable is None else {pair: condition for pair, (condition, _) in usable.items()}
        self.model.connected({node: condition for node, (condition, _) in enumerate(nodes)}, edges, name=name)

        def is_connected(values):
            active = [node for node, (_, test) in enumerate(nodes) if test(values)]
            return (
                len(groups(active, [pair for pair in pairs if usable is None or usable[pair][1](values)])) < 2
            )

        return is_connected


def groups(nodes, edges):
    group = {node: frozenset([node]) for node in nodes}
    for a, b in edges:
        if a in group and b in group:
            group |= dict.fromkeys(group[a] | group[b], group[a] | group[b])
    return set(group.values())
