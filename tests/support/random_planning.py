"""Small random planning problems, with their plans by plain search.

Each rule is a function of the state, which is called once on variables and then on plain numbers. `f` has the
functions of the language for the one, and Python's own for the other.
"""

from functools import cache
from itertools import combinations
from types import SimpleNamespace
from typing import NamedTuple

import constraints
from constraints import Planning

PLAIN = SimpleNamespace(
    where=lambda condition, a, b: a if condition else b,
    maximum=max,
    minimum=min,
    any_of=any,
    all_of=all,
    all_different=lambda values: len(set(values)) == len(values),
    table=lambda values, rows: list(values) in rows,
)


class Rules(NamedTuple):
    """A range of None is a Boolean. A move is its condition and its changes by place."""

    ranges: list
    start: tuple
    moves: list
    always: object
    goal: object


class RandomPlanning:
    def __init__(self, rng, kind=None):
        self.kind = kind or rng.choice(list(KINDS))
        self.rules = rules = KINDS[self.kind](rng)
        choices = rng.choice([[1], [1], [2], [1, 2, 3]])
        self.costs = [rng.choice(choices) for _ in rules.moves]
        self.problem = problem = Planning("random")
        state = [
            problem.integer(values[0], values[-1], start) if values else problem.variable(start)
            for values, start in zip(rules.ranges, rules.start, strict=True)
        ]
        for number, move in enumerate(rules.moves):
            when, changes = move(constraints, state)
            changes = {state[place]: value for place, value in changes.items()}
            problem.move(f"m{number}", changes, when, self.costs[number])
        problem.always(rules.always(constraints, state))
        problem.goal(rules.goal(constraints, state))
        self.steps = cache(self._steps)

    def is_goal(self, state):
        return bool(self.rules.goal(PLAIN, state))

    def plans(self, most, state=None):
        """The cost of each plan, by its moves."""
        state = self.rules.start if state is None else state
        if most < 0 or not self.rules.always(PLAIN, state):
            return {}
        if self.is_goal(state):
            return {(): 0}
        return {
            (name, *rest): cost + rest_cost
            for name, cost, after in self.steps(state)
            for rest, rest_cost in self.plans(most - cost, after).items()
        }

    def histogram(self, most):
        """How many plans have each cost, for costs too high to list them."""
        ways = [{} for _ in range(most + 4)]
        if self.rules.always(PLAIN, self.rules.start):
            ways[0][self.rules.start] = 1
        counts = {}
        for spent in range(most + 1):
            for state, number in ways[spent].items():
                if self.is_goal(state):
                    counts[spent] = counts.get(spent, 0) + number
                    continue
                for _, cost, after in self.steps(state):
                    ways[spent + cost][after] = ways[spent + cost].get(after, 0) + number
        return counts

    def distances(self):
        """For each state that can be reached, also by way of the goal, its least cost to the goal or None."""
        states = [self.rules.start] if self.rules.always(PLAIN, self.rules.start) else []
        for state in states:
            states += {after for _, _, after in self.steps(state)}.difference(states)
        known = {state: 0 for state in states if self.is_goal(state)}
        before = None
        while known != before:
            before = dict(known)
            for state in states:
                for _, cost, after in self.steps(state):
                    if after in known and cost + known[after] < known.get(state, 10**9):
                        known[state] = cost + known[after]
        return {state: known.get(state) for state in states}

    def _steps(self, state):
        steps = []
        for number, move in enumerate(self.rules.moves):
            when, changes = move(PLAIN, state)
            after = tuple(changes.get(place, value) for place, value in enumerate(state))
            pairs = zip(after, self.rules.ranges, strict=True)
            is_in_range = all(value in (values or (0, 1)) for value, values in pairs)
            if when and is_in_range and self.rules.always(PLAIN, after):
                steps.append((f"m{number}", self.costs[number], after))
        return steps


def random_number(rng, depth):
    """A function of a state whose first two parts are integers, and whose third is a Boolean."""
    place, k, divisor = rng.randrange(3), rng.randint(-3, 4), rng.choice([-3, -2, -1, 1, 2, 3, 4, 5])
    if depth == 0:
        return lambda f, s: s[place] + k
    a, b, c = random_number(rng, depth - 1), random_number(rng, depth - 1), random_condition(rng, depth - 1)
    sign = rng.choice([-1, 1])
    return rng.choice(
        [
            lambda f, s: a(f, s) + b(f, s),
            lambda f, s: a(f, s) - b(f, s),
            lambda f, s: a(f, s) * b(f, s),
            lambda f, s: k * a(f, s),
            lambda f, s: a(f, s) // divisor,
            lambda f, s: a(f, s) % divisor,
            lambda f, s: a(f, s) // (sign * (abs(b(f, s)) + 1)),
            lambda f, s: a(f, s) % (sign * (abs(b(f, s)) + 1)),
            lambda f, s: -a(f, s),
            lambda f, s: abs(a(f, s)),
            lambda f, s: f.maximum([a(f, s), b(f, s), k]),
            lambda f, s: f.minimum([a(f, s), b(f, s)]),
            lambda f, s: f.where(c(f, s), a(f, s), b(f, s)),
            lambda f, s: c(f, s) + a(f, s),
        ]
    )


def random_condition(rng, depth):
    a, b = random_number(rng, depth), random_number(rng, 0)
    rows = [[rng.randint(-2, 3), rng.randint(-2, 3)] for _ in range(12)]
    choices = [
        lambda f, s: a(f, s) == b(f, s),
        lambda f, s: a(f, s) != b(f, s),
        lambda f, s: a(f, s) < b(f, s),
        lambda f, s: a(f, s) <= b(f, s),
        lambda f, s: f.all_different([a(f, s), b(f, s), s[0]]),
        lambda f, s: f.table([a(f, s), b(f, s)], rows),
    ]
    if depth:
        c, d = random_condition(rng, depth - 1), random_condition(rng, depth - 1)
        choices += [
            lambda f, s: c(f, s) & d(f, s),
            lambda f, s: f.any_of([c(f, s), d(f, s), s[2]]),
            lambda f, s: c(f, s) ^ d(f, s),
        ]
    return rng.choice(choices)


def _arithmetic(rng):
    ranges = [range(low, low + rng.randint(1, 6)) for low in (rng.randint(-2, 1), rng.randint(-2, 1))]

    def move():
        when, place, value = random_condition(rng, 1), rng.randrange(2), random_number(rng, 1)
        wraps, flag = rng.random() < 0.7, random_condition(rng, 0)
        values = ranges[place]

        def made(f, s):
            new = value(f, s) % len(values) + values[0] if wraps else value(f, s)
            return when(f, s) | s[2], {place: new, 2: flag(f, s)}

        return made

    start, wall, end = ([rng.choice(values) for values in ranges] for _ in range(3))
    return Rules(
        [*ranges, None],
        (*start, rng.random() < 0.7),
        [move() for _ in range(rng.randint(2, 5))],
        lambda f, s: (s[0] != wall[0]) | (s[1] != wall[1]) | s[2],
        lambda f, s: (s[0] == end[0]) & (s[1] >= end[1]),
    )


def _tokens(rng):
    """Tokens with a row and a column each. They are interchangeable, or differ in one small way."""
    count, width = rng.randint(2, 3), rng.randint(2, 3)
    cells = [(row, column) for row in range(2) for column in range(width)]
    ways = rng.sample([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1)], rng.randint(2, 4))
    oddity = rng.choice([None, None, None, "goal", "move", "always"])
    targets = rng.sample(cells, rng.randint(1, count))

    def places(s):
        return [width * s[2 * token] + s[2 * token + 1] for token in range(count)]

    def move(token, way):
        is_odd = oddity == "move" and token == count - 1
        row, column = 2 * token, 2 * token + 1
        return lambda f, s: (
            s[column] != 1 if is_odd else True,
            {row: s[row] + way[0], column: s[column] + way[1]},
        )

    def goal(f, s):
        counted = places(s)[1:] if oddity == "goal" else places(s)
        return f.all_of([f.any_of([place == cells.index(cell) for place in counted]) for cell in targets])

    def always(f, s):
        apart = [a != b for a, b in combinations(places(s), 2)]
        return f.all_of([*apart, s[1] <= s[3] if oddity == "always" else True])

    start = tuple(part for cell in rng.sample(cells, count) for part in cell)
    moves = [move(token, way) for token in range(count) for way in ways]
    return Rules([range(2), range(width)] * count, start, moves, always, goal)


def _switches(rng):
    """Booleans that are toggled, passed on or jumped over, as lights, boxes and pegs are."""
    count = rng.randint(4, 7)
    styles = rng.choice([["toggle"], ["pass"], ["jump"], ["pass", "jump"], ["toggle", "pass", "jump"]])

    def move():
        a, b, c = rng.sample(range(count), 3)
        return {
            "toggle": lambda f, s: (True, {a: s[a] ^ True, b: s[b] ^ True, c: s[c] ^ True}),
            "pass": lambda f, s: (s[a] & (s[b] ^ True) & s[c], {a: False, b: True}),
            "jump": lambda f, s: (s[a] & s[b] & (s[c] ^ True), {a: False, b: False, c: True}),
        }[rng.choice(styles)]

    moves = [move() for _ in range(rng.randint(2, 4) if "toggle" in styles else rng.randint(6, 16))]
    end = start = tuple(rng.random() < 0.7 for _ in range(count))
    for when, changes in (rng.choice(moves)(PLAIN, end) for _ in range(12)):
        if when:
            end = tuple(changes.get(place, value) for place, value in enumerate(end))
    if rng.random() < 0.2:
        end = tuple(rng.sample(end, count))
    goal = rng.choice(
        [
            lambda f, s: f.all_of([part == wanted for part, wanted in zip(s, end, strict=True)]),
            lambda f, s: f.all_of([part for part, wanted in zip(s, end, strict=True) if wanted]),
            lambda f, s: (sum(s) == sum(end)) & (s[0] == end[0]),
            lambda f, s: sum(s[1:]) - s[0] < sum(end),
        ]
    )
    return Rules([None] * count, start, moves, lambda f, s: True, goal)


KINDS = {"arithmetic": _arithmetic, "tokens": _tokens, "switches": _switches}
