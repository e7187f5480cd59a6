"""A propagator for each kind of rule. Each returns the new length of the trail."""

from solvers.engines.native.masks.state import (
    CAGE,
    DETAIL,
    DISTINCT,
    END,
    GROUPED_SUM,
    HIGH,
    INSIDE,
    INSIDE_MASK,
    KIND,
    LOW,
    MASK,
    MOST_VALUES,
    OUTSIDE,
    OUTSIDE_MASK,
    ROWS,
    SMALL_SUM,
    START,
    SUM,
    VARIABLES_IN_A_WORD,
    Indices,
    Rules,
    State,
    Words,
    narrow,
)
from solvers.runtime.kernel import inlined, leading_zeros, popcount, trailing_zeros

INTERPRETABLE = True


@inlined
def propagate(rule: Words, rules: Rules, state: State, length: int) -> int:
    if rule[KIND] == DISTINCT:
        return _distinct(rule, rules, state, length)
    if rule[KIND] == CAGE:
        return _cage(rule, rules, state, length)
    if rule[KIND] == GROUPED_SUM:
        return _grouped_sum(rule, rules, state, length)
    if rule[KIND] == SUM:
        return _sum(rule, rules, state, length)
    if rule[KIND] == SMALL_SUM:
        return _small_sum(rule, rules, state, length)
    if rule[KIND] == ROWS:
        return _rows(rule, rules, state, length)
    return _links(rule, rules, state, length)


@inlined
def propagate_pairs(variable: int, rules: Rules, state: State, length: int) -> int:
    """Rules of two variables are too cheap to wait in the queue."""
    domain = state.domains[variable]
    if domain & domain - 1 == 0:
        for word in range(rules.peers.shape[1]):
            length = _taken_from(word, rules.peers[variable, word], domain, state, length)
    for arc in range(rules.arc_starts[variable], rules.arc_starts[variable + 1]):
        values, allowed = domain, 0
        while values:
            allowed |= rules.tables[rules.arcs[arc, 1] + trailing_zeros(values)]
            values &= values - 1
        length = narrow(state, length, rules.arcs[arc, 0], allowed)
    return length


@inlined
def _taken_from(word: int, variables: int, value: int, state: State, length: int) -> int:
    """Take a value from the variables in one word of a set."""
    while variables:
        length = narrow(state, length, word * VARIABLES_IN_A_WORD + trailing_zeros(variables), ~value)
        variables &= variables - 1
    return length


@inlined
def _sum(rule: Words, rules: Rules, state: State, length: int) -> int:
    """By bounds. DETAIL is the weight of a literal, which is positive, or of the value if MASK is 0."""
    least = most = widest = 0
    for entry in range(rule[START], rule[END]):
        domain, mask, weight = (
            state.domains[rules.variables[entry]],
            rules.entries[entry, MASK],
            rules.entries[entry, DETAIL],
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
        return narrow(state, length, rule[OUTSIDE], rule[OUTSIDE_MASK])
    if low <= least and most <= high:
        return narrow(state, length, rule[INSIDE], rule[INSIDE_MASK])
    if state.domains[rule[OUTSIDE]] & rule[OUTSIDE_MASK]:
        if state.domains[rule[INSIDE]] & rule[INSIDE_MASK] or (least < low and high < most):
            return length
        # The sum must be outside, and there is room on just one side.
        low, high = (high + 1, most) if low <= least else (least, low - 1)
    room_up, room_down = high - least, most - low
    if widest <= min(room_up, room_down):
        return length
    for entry in range(rule[START], rule[END]):
        variable, mask, weight = (
            rules.variables[entry],
            rules.entries[entry, MASK],
            rules.entries[entry, DETAIL],
        )
        domain, keep = state.domains[variable], -1
        if mask == 0 and domain:
            rise, fall = (room_up, room_down) if weight > 0 else (room_down, room_up)
            highest = min(trailing_zeros(domain) + rise // abs(weight), MOST_VALUES - 1)
            lowest = max(63 - leading_zeros(domain) - fall // abs(weight), 0)
            keep = (2 << highest) - 1 & -(1 << lowest)
        elif domain & mask and domain & ~mask:
            keep = (~mask if weight > room_up else -1) & (mask if weight > room_down else -1)
        length = narrow(state, length, variable, keep)
    return length


@inlined
def _small_sum(rule: Words, rules: Rules, state: State, length: int) -> int:
    """By the set of all the sums, where that fits a mask. LOW is the set of those that are inside.

    DETAIL is a table of what each value adds.
    """
    start, sums = rule[START], 1
    for entry in range(start, rule[END]):
        state.scratch[entry - start] = before = sums
        domain, table, sums = state.domains[rules.variables[entry]], rules.entries[entry, DETAIL], 0
        while domain:
            sums |= before << rules.tables[table + trailing_zeros(domain)]
            domain &= domain - 1
    wanted = rule[LOW] if state.domains[rule[INSIDE]] & rule[INSIDE_MASK] else 0
    wanted |= ~rule[LOW] if state.domains[rule[OUTSIDE]] & rule[OUTSIDE_MASK] else 0
    if sums & rule[LOW] == 0:
        return narrow(state, length, rule[OUTSIDE], rule[OUTSIDE_MASK])
    if sums & ~rule[LOW] == 0:
        return narrow(state, length, rule[INSIDE], rule[INSIDE_MASK])
    if sums & ~wanted == 0:
        return length
    for entry in range(rule[END] - 1, start - 1, -1):
        variable, table, before = (
            rules.variables[entry],
            rules.entries[entry, DETAIL],
            state.scratch[entry - start],
        )
        domain, after, wanted, keep = state.domains[variable], wanted, 0, 0
        while domain:
            needed = after >> rules.tables[table + trailing_zeros(domain)] & before
            wanted |= needed
            keep |= domain & -domain if needed else 0
            domain &= domain - 1
        length = narrow(state, length, variable, keep)
    return length


@inlined
def _grouped_sum(rule: Words, rules: Rules, state: State, length: int) -> int:
    """By bounds, where the variables come in groups that are all different and have one weight, in DETAIL.

    MASK is where the entry's group ends. A group is least when each open variable in turn takes the lowest
    of the group's values that is still free and not below its own. Without one variable, the others could
    save at most the last value in its unbroken run of taken ones. Likewise for the most.
    """
    least = most = group = 0
    start = rule[START]
    while start < rule[END]:
        end, weight = rules.entries[start, MASK], rules.entries[start, DETAIL]
        values = lows = highs = low_sum = high_sum = 0
        for variable in rules.variables[start:end]:
            domain = state.domains[variable]
            values |= domain if domain & domain - 1 else 0
        for variable in rules.variables[start:end]:
            domain = state.domains[variable]
            above = below = domain
            if domain & domain - 1:
                above, below = values & ~lows & -_lowest(domain), values & ~highs & _up_to_highest(domain)
                if above == 0 or below == 0:
                    return narrow(state, length, 0, 0)
                lows |= _lowest(above)
                highs |= 1 << _top(below)
            low_sum += trailing_zeros(above)
            high_sum += _top(below)
        least += min(weight * low_sum, weight * high_sum)
        most += max(weight * low_sum, weight * high_sum)
        state.scratch[group], state.scratch[group + 1], state.scratch[group + 2] = values, lows, highs
        start, group = end, group + 3
    room_up, room_down = rule[HIGH] - least, most - rule[LOW]
    if room_up < 0 or room_down < 0:
        return narrow(state, length, 0, 0)
    start, group = rule[START], 0
    while start < rule[END]:
        end, weight = rules.entries[start, MASK], rules.entries[start, DETAIL]
        values, lows, highs = state.scratch[group], state.scratch[group + 1], state.scratch[group + 2]
        rise, fall = (room_up, room_down) if weight > 0 else (room_down, room_up)
        if abs(weight) > 1:
            rise, fall = rise // abs(weight), fall // abs(weight)
        if values and min(rise, fall) < _top(values) - trailing_zeros(values):
            for variable in rules.variables[start:end]:
                domain = state.domains[variable]
                if domain & domain - 1:
                    low_run = lows & _lowest(values & ~lows & -_lowest(domain)) - 1
                    high_run = highs & ~_up_to_highest(values & ~highs & _up_to_highest(domain))
                    highest = min(_top(low_run) + rise, MOST_VALUES - 1)
                    lowest = max(trailing_zeros(high_run) - fall, 0)
                    length = narrow(state, length, variable, (2 << highest) - 1 & -(1 << lowest))
        start, group = end, group + 3
    return length


@inlined
def _lowest(values: int) -> int:
    return values & -values


@inlined
def _top(values: int) -> int:
    return 63 - leading_zeros(values)


@inlined
def _up_to_highest(values: int) -> int:
    """The mask of the values that are not above all of these."""
    return (1 << _top(values) + 1) - 1


@inlined
def _distinct(rule: Words, rules: Rules, state: State, length: int) -> int:
    """Naked and hidden singles. DETAIL is the shift."""
    once = twice = taken = clash = 0
    for entry in range(rule[START], rule[END]):
        values = state.domains[rules.variables[entry]] << rules.entries[entry, DETAIL]
        single = 0 if values & values - 1 else values
        clash |= taken & single
        taken |= single
        twice |= once & values
        once |= values
    spare = popcount(once) - (rule[END] - rule[START])
    if clash or spare < 0:
        return narrow(state, length, 0, 0)
    hidden = 0 if spare else once & ~twice & ~taken
    if hidden | twice & taken == 0:
        return length
    for entry in range(rule[START], rule[END]):
        variable, shift = rules.variables[entry], rules.entries[entry, DETAIL]
        values = state.domains[variable] << shift
        length = narrow(state, length, variable, _after_singles(values, hidden, taken) >> shift)
    return length


@inlined
def propagate_group(rule: Words, rules: Rules, state: State, length: int) -> int:
    """Hidden singles, among peers. `propagate_pairs` has seen to the naked ones."""
    variables = rules.variables[rule[START] : rule[END]]
    once = twice = taken = 0
    for variable in variables:
        values = state.domains[variable]
        taken |= 0 if values & values - 1 else values
        twice |= once & values
        once |= values
    spare = popcount(once) - variables.shape[0]
    if spare < 0:
        return narrow(state, length, 0, 0)
    hidden = 0 if spare else once & ~twice & ~taken
    if hidden:
        for variable in variables:
            own = state.domains[variable] & hidden
            if own:
                length = narrow(state, length, variable, 0 if own & own - 1 else own)
    return length


@inlined
def _after_singles(values: int, hidden: int, taken: int) -> int:
    """What is left of a variable's values. Only one variable can take a `hidden` value, and it must."""
    own = values & hidden
    if own:
        return 0 if own & own - 1 else own
    return values & ~taken if values & values - 1 else values


@inlined
def _cage(rule: Words, rules: Rules, state: State, length: int) -> int:
    """The variables differ, and take one of the sets of values in the tables from LOW up to HIGH.

    Each set is tried with one round of singles. For each open variable, the scratch holds its domain, what
    the set in hand leaves of that, and what any set has.
    """
    variables, scratch = rules.variables[rule[START] : rule[END]], state.scratch
    end = taken = offered = 0
    for variable in variables:
        domain = state.domains[variable]
        is_open = domain & domain - 1
        scratch[end], scratch[end + 2] = domain, 0
        end += 3 if is_open else 0
        offered |= domain if is_open else 0
        taken |= 0 if is_open else domain
    required = -1
    for values in rules.tables[rule[LOW] : rule[HIGH]]:
        wanted = values ^ taken
        if wanted & ~(offered & ~taken) == 0 and _is_possible(wanted, scratch, end):
            required &= wanted
            for place in range(0, end, 3):
                scratch[place + 2] |= scratch[place + 1]
    if required < 0:
        return narrow(state, length, 0, 0)
    place = 0
    for variable in variables:
        domain = state.domains[variable]
        if domain & domain - 1:
            length = narrow(state, length, variable, scratch[place + 2])
            place += 3
    while required:
        length = _pointing(variables, _lowest(required), rules, state, length)
        required &= required - 1
    return length


@inlined
def _is_possible(wanted: int, scratch: Words, end: int) -> bool:
    """Whether singles let the open variables of a cage take these values."""
    once = twice = taken = clash = 0
    for place in range(0, end, 3):
        values = scratch[place] & wanted
        single = 0 if values & values - 1 else values
        clash |= taken & single
        taken |= single
        twice |= once & values
        once |= values
    for place in range(0, end, 3):
        scratch[place + 1] = left = _after_singles(scratch[place] & wanted, wanted & ~twice, taken)
        clash |= 0 if left else 1
    return clash == 0


@inlined
def _pointing(variables: Indices, value: int, rules: Rules, state: State, length: int) -> int:
    """One of the variables has the value, so no peer of all those that can have it does."""
    for word in range(rules.peers.shape[1]):
        common = -1
        for variable in variables:
            common &= rules.peers[variable, word] if state.domains[variable] & value else -1
        if common < 0:
            return narrow(state, length, 0, 0)
        length = _taken_from(word, common, value, state, length)
    return length


@inlined
def _rows(rule: Words, rules: Rules, state: State, length: int) -> int:
    """Each value needs a row. DETAIL is a table with LOW words for each value: the set of its rows."""
    start, words = rule[START], rule[LOW]
    for entry in range(start, rule[END]):
        state.scratch[entry - start] = 0
    for word in range(words):
        alive = -1
        for entry in range(start, rule[END]):
            domain, rows = state.domains[rules.variables[entry]], 0
            while domain and alive:
                rows |= rules.tables[rules.entries[entry, DETAIL] + trailing_zeros(domain) * words + word]
                domain &= domain - 1
            alive &= rows
        for entry in range(start, rule[END]):
            domain = state.domains[rules.variables[entry]] & ~state.scratch[entry - start]
            while domain and alive:
                if alive & rules.tables[rules.entries[entry, DETAIL] + trailing_zeros(domain) * words + word]:
                    state.scratch[entry - start] |= domain & -domain
                domain &= domain - 1
    for entry in range(start, rule[END]):
        length = narrow(state, length, rules.variables[entry], state.scratch[entry - start])
    return length


@inlined
def _links(rule: Words, rules: Rules, state: State, length: int) -> int:
    """A node is absent unless it can be reached in HIGH steps from node LOW, or if that is -1 from any other.

    An entry is a node. DETAIL is a table of its edges: their number, and each one's other node and literal.
    """
    start, nodes, root = rule[START], rule[END] - rule[START], rule[LOW]
    distances = state.scratch
    for node in range(nodes):
        domain, mask = state.domains[rules.variables[start + node]], rules.entries[start + node, MASK]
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
        table = rules.entries[start + node, DETAIL]
        for edge in range(table + 1, table + 1 + 3 * rules.tables[table], 3):
            other = rules.tables[edge]
            if distances[other] < 0 and state.domains[rules.tables[edge + 1]] & rules.tables[edge + 2]:
                distances[other], distances[tail] = distances[node] + 1, other
                tail += 1
    for node in range(nodes):
        if distances[node] < 0:
            length = narrow(state, length, rules.variables[start + node], ~rules.entries[start + node, MASK])
    return length
