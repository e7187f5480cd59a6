"""Small random planning problems, with their plans by plain search."""

from constraints import Planning


def random_planning(rng):
    """A problem, and a function that gives its plans of at most so many moves."""
    problem, top = Planning("random"), rng.randint(2, 4)
    start = rng.randint(0, top), rng.randint(0, top), rng.random() < 0.5
    state = problem.integer(0, top, start[0]), problem.integer(0, top, start[1]), problem.variable(start[2])
    wall, goal = [(rng.randint(0, top), rng.randint(0, top)) for _ in range(2)]
    rules = {
        "up": (lambda x, y, on: True, lambda x, y, on: (x + 1, y, on)),
        "down": (lambda x, y, on: on | (y > 1), lambda x, y, on: (x - 1, y, on)),
        "swap": (lambda x, y, on: x != y, lambda x, y, on: (y, x, on)),
        "flip": (lambda x, y, on: x + y < 4, lambda x, y, on: (x, y + on, on ^ True)),
        "times": (lambda x, y, on: on, lambda x, y, on: (abs(x - y), x * y, x > y)),
    }
    rules = dict(rng.sample(sorted(rules.items()), rng.randint(2, 5)))
    for name, (when, then) in rules.items():
        problem.move(
            name,
            {old: new for old, new in zip(state, then(*state), strict=True) if new is not old},
            when(*state),
        )
    problem.always((state[0] != wall[0]) | (state[1] != wall[1]))
    problem.goal(state[0] == goal[0], state[1] >= goal[1])

    def plans(most, now=start):
        if now[:2] == wall or not all(0 <= value <= top for value in now):
            return []
        if now[0] == goal[0] and now[1] >= goal[1]:
            return [()]
        allowed = [(name, then(*now)) for name, (when, then) in rules.items() if most and when(*now)]
        return [(name, *rest) for name, after in allowed for rest in plans(most - 1, after)]

    return problem, plans
