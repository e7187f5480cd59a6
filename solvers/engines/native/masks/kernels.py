"""The kernel of the search: propagate, choose a variable, and branch on whether it has one of its values."""

from solvers.engines.native.masks.branching import blame, branch, chosen
from solvers.engines.native.masks.propagators import propagate, propagate_group, propagate_pairs
from solvers.engines.native.masks.state import (
    AFTER,
    BEFORE,
    BRANCHES_ABOVE,
    DEPTH,
    DETAIL,
    END,
    FOUND,
    HIGH,
    IS_DECISIVE,
    IS_DONE,
    LEVEL,
    LOW,
    MASK,
    NODES,
    START,
    TRAIL_BEFORE,
    TRAIL_LENGTH,
    TRAIL_READ,
    VALUE,
    VARIABLE,
    Rules,
    State,
    Words,
    narrow,
)
from solvers.runtime.kernel import inlined, lean_kernel, trailing_zeros

INTERPRETABLE = True

# What to do with a solution.
COUNT, LIST, IMPROVE = range(3)
# The effort of reading an entry of the trail, beside that of reading an entry of a rule.
_EFFORT_OF_A_CHANGE = 8


@inlined
def _cost(rules: Rules, state: State) -> int:
    total = 0
    for entry in range(rules.rules[0, START], rules.rules[0, END]):
        domain, mask = state.domains[rules.variables[entry]], rules.entries[entry, MASK]
        total += rules.entries[entry, DETAIL] * (min(domain & mask, 1) if mask else trailing_zeros(domain))
    return total


@inlined
def _begin(rules: Rules, state: State) -> None:
    """Every rule is to run, and every variable to be read as if it had just changed."""
    for number in range(rules.rules.shape[0]):
        state.queue[number], state.is_queued[number] = number, 1
    for variable in range(state.domains.shape[0]):
        narrow(state, variable, variable, -1)
    state.counters[TRAIL_LENGTH] = state.domains.shape[0]


@lean_kernel
def explore(rules: Rules, state: State, purpose: int, effort: int, solutions: Words) -> int:
    """Search until about `effort` entries have been read, or `solutions` is full. Returns the effort spent.

    It visits at least one node. A solution is written as its domains.
    """
    counters, queue, is_queued = state.counters, state.queue, state.is_queued
    # The queue is a ring, whose size is a power of 2.
    head, tail, last = 0, 0, queue.shape[0] - 1
    if counters[TRAIL_LENGTH] == 0:
        _begin(rules, state)
        tail = rules.rules.shape[0]
    depth, length, read = counters[DEPTH], counters[TRAIL_LENGTH], counters[TRAIL_READ]
    spent = found = 0
    while True:
        counters[NODES] += 1
        number, emptied, branched = 0, -1, read
        if purpose == IMPROVE and not is_queued[0]:
            queue[tail & last], is_queued[0] = 0, 1
            tail += 1
        while True:
            while read < length:
                variable, domain = state.trail[read, VARIABLE], state.trail[read, AFTER]
                read += 1
                if state.domains[variable] == 0:
                    emptied = variable
                    break
                # If it has changed again, that entry will do.
                if state.domains[variable] == domain:
                    spent += _EFFORT_OF_A_CHANGE
                    length = propagate_pairs(variable, rules, state, length)
                    for watcher in rules.watchers[rules.starts[variable] : rules.starts[variable + 1]]:
                        queue[tail & last] = watcher
                        tail += 1 - is_queued[watcher]
                        is_queued[watcher] = 1
            if emptied >= 0 or head == tail:
                break
            number = queue[head & last]
            head += 1
            is_queued[number] = 0
            rule = rules.rules[number]
            spent += rule[END] - rule[START] + 1
            if number >= rules.first_group:
                length = propagate_group(rule, rules, state, length)
            else:
                length = propagate(rule, rules, state, length)
        place = -1
        if emptied >= 0:
            change = state.trail[branched]
            blame(rules.rules[number], emptied, change[VARIABLE], change[AFTER], rules, state)
            while head < tail:
                is_queued[queue[head & last]] = 0
                head += 1
        else:
            place = chosen(rules, state)
            spent += rules.order.shape[0] >> 1
        if place >= 0:
            variable, keep = branch(rules.order[place], rules, state)
            decision = state.decisions[depth]
            decision[VARIABLE], decision[VALUE], decision[TRAIL_BEFORE] = variable, keep, length
            decision[IS_DECISIVE] = 1 if place < rules.decisive else 0
            decision[BRANCHES_ABOVE] = counters[LEVEL]
            depth += 1
        else:
            if emptied < 0:
                if purpose != COUNT:
                    for variable in range(state.domains.shape[0]):
                        solutions[found, variable] = state.domains[variable]
                found += 1
                if purpose == IMPROVE:
                    rules.rules[0, HIGH] = _cost(rules, state) - 1
                # Other values of the free helpers would only repeat this answer.
                while purpose != IMPROVE and depth and not state.decisions[depth - 1, IS_DECISIVE]:
                    depth -= 1
            if depth == 0 or rules.rules[0, HIGH] < rules.rules[0, LOW]:
                counters[IS_DONE] = 1
                break
            depth -= 1
            decision = state.decisions[depth]
            variable, keep, counters[LEVEL] = decision[VARIABLE], ~decision[VALUE], decision[BRANCHES_ABOVE]
            while length > decision[TRAIL_BEFORE]:
                length -= 1
                state.domains[state.trail[length, VARIABLE]] = state.trail[length, BEFORE]
            read = length
        length = narrow(state, length, variable, keep)
        counters[LEVEL] += 1
        spent += 1
        if spent >= effort or (purpose != COUNT and found == solutions.shape[0]):
            break
    counters[DEPTH], counters[TRAIL_LENGTH], counters[TRAIL_READ] = depth, length, read
    counters[FOUND] = found
    return spent
