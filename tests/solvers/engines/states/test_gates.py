import random
from itertools import product

import numpy as np

import constraints
from constraints import Planning
from solvers.engines.states.programs import Mover, Sieve
from solvers.engines.states.system import System
from solvers.runtime.budget import Budget
from tests.support.random_planning import PLAIN, random_condition, random_number


def test_gates_give_what_python_gives_for_every_operator():
    for seed in range(150):
        rng = random.Random(seed)
        problem = Planning()
        ranges = [range(low, low + rng.randint(1, 9)) for low in (rng.randint(-9, 5), rng.randint(-9, 5))]
        state = [*(problem.integer(each[0], each[-1], each[0]) for each in ranges), problem.variable(False)]
        result = problem.integer(-40, 60, 0)
        value, holds = random_number(rng, 2), random_condition(rng, 2)
        problem.move("work out", {result: value(constraints, state)})
        problem.goal(holds(constraints, state))
        system = System(problem, Budget())
        plain = list(product(*ranges, [False, True]))
        states = np.concatenate([system.packed((*each, 0)) for each in plain])

        passing = Sieve(system.circuit, system.goal).passing(states)
        assert [plain[index] for index in passing] == [each for each in plain if holds(PLAIN, each)], seed
        made = Mover(system, {0: system.transitions[0]}).successors(states)
        found = [system.unpacked(after) for each in made for after in each.states]
        assert found == [(*each, value(PLAIN, each)) for each in plain if -40 <= value(PLAIN, each) <= 60], (
            seed
        )


def test_a_value_past_64_bits_does_not_overflow():
    problem = Planning()
    x = problem.integer(0, 1000, 999)
    problem.move("power", {x: x**9 % 1001})
    system = System(problem, Budget())
    (made,) = Mover(system, {0: system.transitions[0]}).successors(system.packed((998,)))
    assert system.unpacked(made.states[0]) == (998**9 % 1001,)


def test_wide_states_with_more_successors_than_there_is_room_for():
    problem = Planning()
    lights = problem.variables(dict.fromkeys(range(150), False))
    for number, light in lights.items():
        problem.move(f"flip {number}", {light: ~light})
    system = System(problem, Budget())
    rng = random.Random(0)
    numbers = [rng.getrandbits(150) for _ in range(1100)]
    states = np.array([system.words(number) for number in numbers], np.uint64)
    found = {
        tuple(origin): after
        for made in Mover(system, dict(enumerate(system.transitions))).successors(states)
        for origin, after in zip(made.origins.tolist(), made.states.tolist(), strict=True)
    }
    pairs = product(enumerate(numbers), range(150))
    assert found == {(index, bit): system.words(number ^ 1 << bit) for (index, number), bit in pairs}
