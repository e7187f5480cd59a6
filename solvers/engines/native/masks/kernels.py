"""The kernel of the search: propagate, choose a variable, and branch on whether it has its least value.

A domain is a mask of at most 62 values. Each change goes on the trail, from which the rules that watch the
variable are woken. A propagator returns the new length of the trail. It fails by emptying a domain, if need
be that of the constant variable 0, which is noticed when that entry of the trail is read.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, leading_zeros, lean_kernel, popcount, trailing_zeros

INTERPRETABLE = True

Words = NDArray[np.int64]

MOST_VALUES = 62
# The columns of a rule. Its entries run from START up to END.
KIND, START, END, LOW, HIGH, INSIDE, INSIDE_MASK, OUTSIDE, OUTSIDE_MASK = range(9)
RULE_COLUMNS = 9
SUM, SMALL_SUM, DISTINCT, ROWS, LINKS = range(5)
# The columns of an entry. What MASK and DETAIL hold is said at each propagator.
VARIABLE, MASK, DETAIL = range(3)
# What a search keeps between calls.
DEPTH, TRAIL_LENGTH, TRAIL_READ, QUEUED, FOUND, NODES, FAILURES, IS_DONE = range(8)
# What to do with a solution.
COUNT, LIST, IMPROVE = range(3)
_FAILURES_BETWEEN_HALVINGS = 2**13


class Rules(NamedTuple):
    """Rule 0 bounds the cost. The rules that watch variable v are `watchers[starts[v] : starts[v + 1]]`.

    The variables in `order` are branched on in turn, the first `decisive` of them before the rest.
    """

    rules: Words
    entries: Words
    tables: Words
    starts: Words
    watchers: Words
    order: Words
    decisive: int


class State(NamedTuple):
    """A trail entry is a variable and its old domain. A decision is a variable, a value's bit, the length of
    the trail before it, and whether the variable is decisive."""

    counters: Words
    domains: Words
    trail: Words
    decisions: Words
    queue: Words
    is_queued: Words
    weights: Words
    scratch: Words


@inlined
def _narrow(state: State, length: int, variable: int, mask: int) -> int:
    domain = state.domains[variable]
    if domain & ~mask:
        state.trail[length, 0] = variable
        state.trail[length, 1] = domain
        state.domains[variable] = domain & mask
        return length + 1
    return length


@inlined
def _sum(rule: Words, entries: Words, state: State, length: int) -> int:
    """By bounds. DETAIL is the weight of a literal, which is positive, or of the value if MASK is 0."""
    least = most = widest = 0
    for entry in range(rule[START], rule[END]):
        domain, mask, weight = (
            state.domains[entries[entry, VARIABLE]],
            entries[entry, MASK],
            entries[entry, DETAIL],
        )
        if mask:
            one, other = (0 if domain & ~mask else weight), (weight if domain & mask else 0)
        else:
            one, other = weight * trailing_zeros(domain), weight * (63 - leading_zeros(domain))
        least += min(one, other)
        most += max(one, other)
        widest = max(widest, abs(one - other))
    low, high = rule[LOW], rule[HIGH]
    if most < low or high < least:
        return _narrow(state, length, rule[OUTSIDE], rule[OUTSIDE_MASK])
    if low <= least and most <= high:
        return _narrow(state, length, rule[INSIDE], rule[INSIDE_MASK])
    if state.domains[rule[OUTSIDE]] & rule[OUTSIDE_MASK]:
        if state.domains[rule[INSIDE]] & rule[INSIDE_MASK] or (least < low and high < most):
            return length
        # The sum must be outside, and there is room on just one side.
        low, high = (high + 1, most) if low <= least else (least, low - 1)
    room_up, room_down = high - least, most - low
    if widest <= min(room_up, room_down):
        return length
    for entry in range(rule[START], rule[END]):
        variable, mask, weight = entries[entry, VARIABLE], entries[entry, MASK], entries[entry, DETAIL]
        domain, keep = state.domains[variable], -1
        if mask == 0 and domain:
            rise, fall = (room_up, room_down) if weight > 0 else (room_down, room_up)
            highest = min(trailing_zeros(domain) + rise // abs(weight), MOST_VALUES - 1)
            lowest = max(63 - leading_zeros(domain) - fall // abs(weight), 0)
            keep = (2 << highest) - 1 & -(1 << lowest)
        elif domain & mask and domain & ~mask:
            keep = (~mask if weight > room_up else -1) & (mask if weight > room_down else -1)
        length = _narrow(state, length, variable, keep)
    return length


@inlined
def _small_sum(rule: Words, entries: Words, tables: Words, state: State, length: int) -> int:
    """By the set of all the sums, where that fits a mask. LOW is the set of those that are inside.

    DETAIL is a table of what each value adds.
    """
    start, sums = rule[START], 1
    for entry in range(start, rule[END]):
        state.scratch[entry - start] = before = sums
        domain, table, sums = state.domains[entries[entry, VARIABLE]], entries[entry, DETAIL], 0
        while domain:
            sums |= before << tables[table + trailing_zeros(domain)]
            domain &= domain - 1
    wanted = rule[LOW] if state.domains[rule[INSIDE]] & rule[INSIDE_MASK] else 0
    wanted |= ~rule[LOW] if state.domains[rule[OUTSIDE]] & rule[OUTSIDE_MASK] else 0
    if sums & rule[LOW] == 0:
        return _narrow(state, length, rule[OUTSIDE], rule[OUTSIDE_MASK])
    if sums & ~rule[LOW] == 0:
        return _narrow(state, length, rule[INSIDE], rule[INSIDE_MASK])
    if sums & ~wanted == 0:
        return length
    for entry in range(rule[END] - 1, start - 1, -1):
        variable, table, before = (
            entries[entry, VARIABLE],
            entries[entry, DETAIL],
            state.scratch[entry - start],
        )
        domain, after, wanted, keep = state.domains[variable], wanted, 0, 0
        while domain:
            needed = after >> tables[table + trailing_zeros(domain)] & before
            wanted |= needed
            keep |= domain & -domain if needed else 0
            domain &= domain - 1
        length = _narrow(state, length, variable, keep)
    return length


@inlined
def _distinct(rule: Words, entries: Words, tables: Words, state: State, length: int) -> int:
    """Naked and hidden singles. DETAIL is the shift.

    Where a sum leaves only some sets of values, they are in the tables from LOW up to HIGH.
    """
    once = twice = taken = clash = 0
    for entry in range(rule[START], rule[END]):
        values = state.domains[entries[entry, VARIABLE]] << entries[entry, DETAIL]
        single = 0 if values & values - 1 else values
        clash |= taken & single
        taken |= single
        twice |= once & values
        once |= values
    spare = popcount(once) - (rule[END] - rule[START])
    if clash or spare < 0:
        return _narrow(state, length, 0, 0)
    possible, required = once, (0 if spare else once)
    if rule[LOW] < rule[HIGH]:
        possible, required = 0, -1
        for place in range(rule[LOW], rule[HIGH]):
            values = tables[place]
            fits = values & ~once | taken & ~values == 0
            possible |= values if fits else 0
            required &= values if fits else -1
        if possible == 0:
            return _narrow(state, length, 0, 0)
    hidden = required & ~twice & ~taken
    if hidden | twice & taken | once & ~possible == 0:
        return length
    for entry in range(rule[START], rule[END]):
        variable, shift = entries[entry, VARIABLE], entries[entry, DETAIL]
        values = state.domains[variable] << shift
        if values & values - 1:
            own = values & hidden
            if own & own - 1:
                return _narrow(state, length, 0, 0)
            length = _narrow(state, length, variable, (own if own else possible & ~taken) >> shift)
    return length


@inlined
def _rows(rule: Words, entries: Words, tables: Words, state: State, length: int) -> int:
    """Each value needs a row. DETAIL is a table with LOW words for each value: the set of its rows."""
    start, words = rule[START], rule[LOW]
    for entry in range(start, rule[END]):
        state.scratch[entry - start] = 0
    for word in range(words):
        alive = -1
        for entry in range(start, rule[END]):
            domain, rows = state.domains[entries[entry, VARIABLE]], 0
            while domain and alive:
                rows |= tables[entries[entry, DETAIL] + trailing_zeros(domain) * words + word]
                domain &= domain - 1
            alive &= rows
        for entry in range(start, rule[END]):
            domain = state.domains[entries[entry, VARIABLE]] & ~state.scratch[entry - start]
            while domain and alive:
                if alive & tables[entries[entry, DETAIL] + trailing_zeros(domain) * words + word]:
                    state.scratch[entry - start] |= domain & -domain
                domain &= domain - 1
    for entry in range(start, rule[END]):
        length = _narrow(state, length, entries[entry, VARIABLE], state.scratch[entry - start])
    return length


@inlined
def _links(rule: Words, entries: Words, tables: Words, state: State, length: int) -> int:
    """A node is absent unless it can be reached in HIGH steps from node LOW, or if that is -1 from any other.

    An entry is a node. DETAIL is a table of its edges: their number, and each one's other node and literal.
    """
    start, nodes, root = rule[START], rule[END] - rule[START], rule[LOW]
    distances = state.scratch
    for node in range(nodes):
        domain, mask = state.domains[entries[start + node, VARIABLE]], entries[start + node, MASK]
        distances[node] = -1 if domain & mask else nodes
        if root < 0 and domain & ~mask == 0:
            root = node
    if root < 0:
        return length
    # The queue is kept after the distances.
    head = tail = nodes
    if distances[root] < 0:
        distances[root], distances[tail] = 0, root
        tail += 1
    while head < tail and distances[distances[head]] < rule[HIGH]:
        node = distances[head]
        head += 1
        table = entries[start + node, DETAIL]
        for edge in range(table + 1, table + 1 + 3 * tables[table], 3):
            other = tables[edge]
            if distances[other] < 0 and state.domains[tables[edge + 1]] & tables[edge + 2]:
                distances[other], distances[tail] = distances[node] + 1, other
                tail += 1
    for node in range(nodes):
        if distances[node] < 0:
            length = _narrow(state, length, entries[start + node, VARIABLE], ~entries[start + node, MASK])
    return length


@inlined
def _chosen(rules: Rules, state: State) -> int:
    """The place in `order` of the open variable with the fewest values for its weight, or -1."""
    best, best_size, best_weight = -1, 1, 0
    for place in range(rules.order.shape[0]):
        if place == rules.decisive and best >= 0:
            break
        variable = rules.order[place]
        size, weight = popcount(state.domains[variable]), state.weights[variable]
        if size > 1 and size * best_weight < best_size * weight:
            best, best_size, best_weight = place, size, weight
    return best


@inlined
def _blame(rule: Words, rules: Rules, state: State) -> None:
    """Weigh the variables of a rule that has failed, so that they are branched on sooner."""
    for entry in range(rule[START], rule[END]):
        state.weights[rules.entries[entry, VARIABLE]] += 1
    state.counters[FAILURES] += 1
    if state.counters[FAILURES] % _FAILURES_BETWEEN_HALVINGS == 0:
        for variable in range(state.weights.shape[0]):
            state.weights[variable] = state.weights[variable] + 1 >> 1


@inlined
def _cost(rules: Rules, state: State) -> int:
    total = 0
    for entry in range(rules.rules[0, START], rules.rules[0, END]):
        domain, mask = state.domains[rules.entries[entry, VARIABLE]], rules.entries[entry, MASK]
        total += rules.entries[entry, DETAIL] * (min(domain & mask, 1) if mask else trailing_zeros(domain))
    return total


@lean_kernel
def explore(rules: Rules, state: State, purpose: int, effort: int, solutions: Words) -> int:
    """Search until about `effort` entries have been read, or `solutions` is full. Returns the effort spent.

    It visits at least one node. A solution is written as its domains.
    """
    counters, queue, is_queued = state.counters, state.queue, state.is_queued
    depth, length, read = counters[DEPTH], counters[TRAIL_LENGTH], counters[TRAIL_READ]
    # The queue is a ring, whose size is a power of 2.
    head, tail, last = 0, counters[QUEUED], queue.shape[0] - 1
    spent = found = 0
    while True:
        counters[NODES] += 1
        number, has_failed = 0, False
        if purpose == IMPROVE and not is_queued[0]:
            queue[tail & last], is_queued[0] = 0, 1
            tail += 1
        while True:
            while read < length:
                variable = state.trail[read, 0]
                read += 1
                if state.domains[variable] == 0:
                    has_failed = True
                    break
                for place in range(rules.starts[variable], rules.starts[variable + 1]):
                    watcher = rules.watchers[place]
                    queue[tail & last] = watcher
                    tail += 1 - is_queued[watcher]
                    is_queued[watcher] = 1
            if has_failed or head == tail:
                break
            number = queue[head & last]
            head += 1
            is_queued[number] = 0
            rule = rules.rules[number]
            spent += rule[END] - rule[START] + 1
            if rule[KIND] == DISTINCT:
                length = _distinct(rule, rules.entries, rules.tables, state, length)
            elif rule[KIND] == SUM:
                length = _sum(rule, rules.entries, state, length)
            elif rule[KIND] == SMALL_SUM:
                length = _small_sum(rule, rules.entries, rules.tables, state, length)
            elif rule[KIND] == ROWS:
                length = _rows(rule, rules.entries, rules.tables, state, length)
            else:
                length = _links(rule, rules.entries, rules.tables, state, length)
        place = -1
        if has_failed:
            _blame(rules.rules[number], rules, state)
            while head < tail:
                is_queued[queue[head & last]] = 0
                head += 1
        else:
            place = _chosen(rules, state)
            spent += rules.order.shape[0] >> 1
        if place >= 0:
            variable = rules.order[place]
            keep = state.domains[variable] & -state.domains[variable]
            decision = state.decisions[depth]
            decision[0], decision[1], decision[2] = variable, keep, length
            decision[3] = 1 if place < rules.decisive else 0
            depth += 1
        else:
            if not has_failed:
                if purpose != COUNT:
                    for variable in range(state.domains.shape[0]):
                        solutions[found, variable] = state.domains[variable]
                found += 1
                if purpose == IMPROVE:
                    rules.rules[0, HIGH] = _cost(rules, state) - 1
                # Other values of the free helpers would only repeat this answer.
                while purpose != IMPROVE and depth and not state.decisions[depth - 1, 3]:
                    depth -= 1
            if depth == 0 or rules.rules[0, HIGH] < rules.rules[0, LOW]:
                counters[IS_DONE] = 1
                break
            depth -= 1
            variable, keep = state.decisions[depth, 0], ~state.decisions[depth, 1]
            while length > state.decisions[depth, 2]:
                length -= 1
                state.domains[state.trail[length, 0]] = state.trail[length, 1]
            read = length
        length = _narrow(state, length, variable, keep)
        spent += 1
        if spent >= effort or (purpose != COUNT and found == solutions.shape[0]):
            break
    counters[DEPTH], counters[TRAIL_LENGTH], counters[TRAIL_READ] = depth, length, read
    counters[QUEUED], counters[FOUND] = 0, found
    return spent
