"""Random models with the structure that native methods rest on. They are too large for brute force."""

from itertools import combinations, product

from constraints import Model


def random_graph_model(rng):
    model = Model("graph")
    nodes = list(range(rng.randint(1, 7)))
    pairs = list(combinations(nodes, 2))
    edges = rng.sample(pairs, min(len(pairs), rng.randint(len(nodes) - 1, 10)))
    literals = []
    for _ in range(rng.choice([1, 1, 1, 2])):
        literals += rng.choice(_GRAPHS)(model, nodes, edges, rng)
        edges = edges[:4]
        nodes = sorted({0, *(node for edge in edges for node in edge)})
    _add_extras(model, literals or [model.variable()], rng)
    return model


def random_cover_model(rng):
    """Counts of at most one, permutations and tables."""
    model = Model("cover")
    integers = [model.integer(low := rng.randint(-1, 1), low + rng.randint(0, 3)) for _ in range(4)]
    booleans = [model.variable() for _ in range(rng.randint(0, 5))]
    literals = [*booleans, *(~each for each in booleans[:2]), *(each == 1 for each in integers)]
    for _ in range(rng.randint(0, 3)):
        rng.choice([model.exactly, model.at_most])(1, rng.sample(literals, rng.randint(2, 4)))
    if rng.random() < 0.5:
        model.clause(rng.sample(literals, 2))
    model.all_different([each + rng.randint(0, 1) for each in rng.sample(integers, rng.randint(2, 4))])
    for _ in range(rng.choice([0, 0, 1, 2])):
        rows = [row for row in product(range(-1, 4), repeat=2) if rng.random() < 0.7]
        model.table(rng.sample(integers, 2), rows)
    return model


def random_cage_model(rng):
    """A Latin rectangle with sums, as in a killer sudoku."""
    model = Model("cages")
    size = rng.randint(3, 5)
    grid = model.integer_array((2, size), 1, size + rng.choice([0, 0, 1]))
    for line in (*grid, *grid.T):
        model.all_different(line)
    for row in grid:
        for _ in range(rng.randint(1, 2)):
            cage = rng.sample(list(row), rng.randint(1, size - 1))
            model.require(sum(cage) == sum(rng.sample(range(1, size + 1), len(cage))))
    model.require(rng.choice([grid[0, 0] < grid[1, 1], grid[0, 0] + grid[1, 1] != size]))
    return model


def random_square_of_sums(rng, size):
    """A Latin square with sums and pairs that are true of one square, or nearly.

    It returns the model, its rows, and a function that tells whether a square keeps to those clues.
    """
    model = Model("sums")
    low = rng.choice([1, 1, 0, -2])
    grid = model.integer_array((size, size), low, low + size - 1)
    for line in (*grid, *grid.T):
        model.all_different(line)
    rows, columns, values = (rng.sample(range(size), size) for _ in range(3))
    square = [[low + values[(row + column) % size] for column in columns] for row in rows]
    cells = list(product(range(size), repeat=2))
    clues = []
    for cage in _partition(cells, rng):
        if rng.random() < 0.7:
            clues.append(_sum_clue(model, grid, square, dict.fromkeys(cage, 1), rng))
    for _ in range(rng.randint(0, 2)):
        choices = rng.choice([[1], [-1], [1, -1], [1, 1, 2, -3]])
        weights = {cell: rng.choice(choices) for cell in rng.sample(cells, rng.randint(2, 7))}
        clues.append(_sum_clue(model, grid, square, weights, rng))
    if rng.random() < 0.4:
        clues.append(_pairs_clue(model, grid, square, rng.sample(cells[:size], 3), rng))
    return model, grid, lambda filled: all(holds(filled) for holds in clues)


def _partition(cells, rng):
    left = list(cells)
    while left:
        cage = [left.pop(0)]
        for _ in range(rng.randint(0, 4)):
            if near := [(r, c) for r, c in left if any(abs(r - a) + abs(c - b) == 1 for a, b in cage)]:
                cage.append(rng.choice(near))
                left.remove(cage[-1])
        yield cage


def _sum_clue(model, grid, square, weights, rng):
    def total(filled):
        return sum(weight * filled[row][column] for (row, column), weight in weights.items())

    def is_distinct(filled):
        return len({filled[row][column] for row, column in weights}) == len(weights)

    low = high = total(square) + rng.choice([0] * 30 + [1])
    if rng.random() < 0.15:
        low -= rng.randint(1, 30)
        model.require(total(grid) <= high, total(grid) >= low)
    else:
        model.require(total(grid) == high)
    differ = is_distinct(square) and rng.random() < 0.6
    if differ:
        model.all_different([grid[cell] for cell in weights])
    return lambda filled: low <= total(filled) <= high and (is_distinct(filled) or not differ)


def _pairs_clue(model, grid, square, cells, rng):
    tables = {}
    for pair in combinations(cells, 2):
        own = tuple(square[row][column] for row, column in pair)
        tables[pair] = [row for row in product(square[0], repeat=2) if row == own or rng.random() < 0.4]
        model.table([grid[cell] for cell in pair], tables[pair])
    return lambda filled: all(
        (filled[a][b], filled[c][d]) in rows for ((a, b), (c, d)), rows in tables.items()
    )


def _optional(nodes, rng):
    return rng.choice([[], nodes, rng.sample(nodes, len(nodes) // 2)])


def _circuit(model, nodes, edges, rng):
    directed = rng.random() < 0.2
    if directed:
        edges = edges + [edge[::-1] for edge in edges[:5]]
    route = model.circuit(nodes, edges, optional=_optional(nodes, rng), directed=directed)
    return [*route.edges.values(), *route.visits.values()]


def _path(model, nodes, edges, rng):
    start = rng.choice([None, nodes[0]])
    return list(model.path(nodes, edges, start=start, optional=_optional(nodes, rng)).edges.values())


def _tree(model, nodes, edges, rng):
    tree = model.tree(nodes, edges, optional=_optional(nodes, rng))
    return [*tree.edges.values(), *tree.visits.values()]


def _paths(model, nodes, edges, rng):
    ends = rng.sample(nodes, 2 * rng.randint(0, min(3, len(nodes) // 2)))
    paths = model.paths(nodes, edges, zip(ends[::2], ends[1::2], strict=True), optional=_optional(nodes, rng))
    if rng.random() < 0.2:
        model.require(paths.owner[rng.choice(nodes)] != 0)
    return list(paths.edges.values())


def _chosen_nodes(model, nodes, rng):
    variables = [model.variable(answer=rng.random() < 0.85) for _ in nodes]
    others = [True, False, ~variables[0], variables[-1]]
    return variables, {
        node: own if rng.random() < 0.8 else rng.choice(others)
        for node, own in zip(nodes, variables, strict=True)
    }


def _connected(model, nodes, edges, rng):
    variables, active = _chosen_nodes(model, nodes, rng)
    if rng.random() < 0.3:
        variables += [model.variable(), model.variable()]
        edges = {edge: rng.choice([True, *variables[-3:]]) for edge in edges}
    model.connected(active, edges)
    return variables


def _reachable(model, nodes, edges, rng):
    variables, active = _chosen_nodes(model, nodes, rng)
    model.reachable(active, edges, rng.choice(nodes), rng.randint(0, 3))
    return variables


_GRAPHS = (_circuit, _circuit, _path, _tree, _tree, _paths, _paths, _connected, _connected, _reachable)


def _add_extras(model, literals, rng):
    def some(most):
        return [rng.choice([each, each, ~each]) for each in rng.choices(literals, k=rng.randint(1, most))]

    for _ in range(rng.randint(0, 2)):
        model.clause(some(rng.choice([1, 3])))
    if rng.random() < 0.3:
        model.between(rng.randint(0, 2), rng.randint(2, 5), some(8))
    if rng.random() < 0.1:
        model.exactly_in_runs(rng.randint(0, 2), [some(2), some(3)])
    if rng.random() < 0.5:
        model.minimize((rng.randint(-3, 5), each) for each in some(6))
