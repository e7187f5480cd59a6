"""What to branch on: the variables and the value that have lately led to the most failures."""

from solvers.engines.native.masks.state import END, FAILURES, START, WORST_VALUE, Rules, State, Words
from solvers.runtime.kernel import inlined, popcount, trailing_zeros

INTERPRETABLE = True

# What a failure adds to the weight of the variable that was last branched on.
BLAME = 16
_FAILURES_BETWEEN_HALVINGS = 2**10
_FAILURES_BETWEEN_VALUES = 2**5


@inlined
def blame(rule: Words, emptied: int, branched: int, domain: int, rules: Rules, state: State) -> None:
    """After a failure: the last rule that ran, the variable with no value left, and the last branch."""
    share = 4 * BLAME // max(rule[END] - rule[START], 1) + 1
    for variable in rules.variables[rule[START] : rule[END]]:
        state.weights[variable] += share
    state.weights[emptied] += 2 * BLAME
    state.weights[branched] += BLAME
    if domain & domain - 1 == 0:
        state.value_weights[trailing_zeros(domain)] += 1
    state.counters[FAILURES] += 1
    if state.counters[FAILURES] % _FAILURES_BETWEEN_VALUES == 0:
        state.counters[WORST_VALUE] = _worst_value(state.value_weights)
    if state.counters[FAILURES] % _FAILURES_BETWEEN_HALVINGS == 0:
        for index in range(state.weights.shape[0]):
            state.weights[index] = state.weights[index] + 1 >> 1
        for value in range(state.value_weights.shape[0]):
            state.value_weights[value] >>= 2


@inlined
def _worst_value(weights: Words) -> int:
    """The bit of the value that has failed most, if that is half as often again as the mean. Else 0."""
    worst = total = number = 0
    for value in range(weights.shape[0]):
        total += weights[value]
        number += 1 if weights[value] else 0
        if weights[value] > weights[worst]:
            worst = value
    return 1 << worst if 2 * number * weights[worst] > 3 * total else 0


@inlined
def chosen(rules: Rules, state: State) -> int:
    """The place in `order` of the open variable with the fewest values for its weight, or -1.

    Its weight counts double if it can take the value that fails most.
    """
    best, best_size, best_weight = -1, 1, 0
    worst_value = state.counters[WORST_VALUE]
    for place in range(rules.order.shape[0]):
        if place == rules.decisive and best >= 0:
            break
        variable = rules.order[place]
        domain = state.domains[variable]
        size = popcount(domain)
        weight = state.weights[variable] << (1 if domain & worst_value else 0) if size > 1 else 0
        if size * best_weight < best_size * weight:
            best, best_size, best_weight = place, size, weight
    return best


@inlined
def branch(variable: int, rules: Rules, state: State) -> tuple[int, int]:
    """A variable and the bit of a value to try: the least of this variable, unless there is a better pair.

    In a permutation, a value with just two places is as good to branch on as a variable with two values.
    That is not tried beside free helpers, which must wait for the other variables.
    """
    domain = state.domains[variable]
    best, value = int(variable), domain & -domain
    if popcount(domain) == 2 or rules.decisive < rules.order.shape[0]:
        return best, value
    best_weight = 2 * state.weights[variable] // popcount(domain)
    for number in range(rules.first_group, rules.rules.shape[0]):
        variables = rules.variables[rules.rules[number, START] : rules.rules[number, END]]
        once = twice = thrice = 0
        for other in variables:
            values = state.domains[other]
            thrice |= twice & values
            twice |= once & values
            once |= values
        if twice == thrice or popcount(once) > variables.shape[0]:
            continue
        for other in variables:
            values = state.domains[other] & twice & ~thrice
            if values and state.weights[other] > best_weight:
                best, value, best_weight = int(other), values & -values, state.weights[other]
    return best, value
