"""Small random models with every kind of constraint, and their solutions by brute force."""

from itertools import combinations, permutations

from constraints import Model


def random_model(rng):
    model = Model("random")
    if rng.random() < 0.6:
        nodes = range(rng.randint(1, 4))
        pairs = [*permutations(nodes, 2), (0, 0)]
        route = rng.choice([model.circuit, model.path])
        optional = rng.choice([[], [0], nodes if len(nodes) < 4 else [1]])
        edges = rng.sample(pairs, min(len(pairs), 5 if route == model.circuit else 3))
        ends = {} if route == model.circuit else {"start": 0, "ends": nodes[-2:]}
        route(nodes, edges, optional=optional, directed=rng.random() < 0.4, **ends)
    while model.flat.variable_count < 7:
        model.variable(f"v{model.flat.variable_count + 1}", answer=rng.random() < 0.6)

    def literals(most):
        return [
            model.literal(rng.choice((-1, 1)) * rng.randint(1, model.flat.variable_count))
            for _ in range(rng.randint(2, most))
        ]

    model.clause(literals(4))
    model.between(rng.randint(0, 2), rng.randint(2, 4), literals(5))
    model.linear([(rng.randint(-4, 5), each) for each in literals(4)], rng.randint(-5, 1), rng.randint(2, 9))
    if rng.random() < 0.6:
        model.minimize((rng.randint(-2, 4), each) for each in literals(5))
    return model


def assignments_of(model):
    """Every assignment that obeys the model, with each value of its helpers."""
    variables = range(1, model.flat.variable_count + 1)
    choices = (true for size in range(len(variables) + 1) for true in combinations(variables, size))
    return [values for values in map(model.flat.assignment, choices) if model.flat.violated(values) is None]


def solutions_of(model):
    """Each answer with its least cost."""
    found = {}
    for values in assignments_of(model):
        known = found.get(values.answer)
        found[values.answer] = values.cost if known is None else min(known, values.cost)
    return found
