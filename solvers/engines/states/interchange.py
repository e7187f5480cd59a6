"""Parts of a state that can trade places, such as blocks of one shape.

Variables that are used alike are a guess. A guess stands only if renaming them gives the same outline.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from solvers.engines.states.outline import Node, Outline
from solvers.engines.states.space import Parts
from solvers.engines.states.system import System
from solvers.runtime.budget import Budget

_ROUNDS = 2
_MOST_GUESSES = 200
_WIDEST_PART = 63


def interchangeable_parts(system: System, budget: Budget) -> list[Parts]:
    """No variable is in two of the groups. The start need not treat the parts alike."""
    outline = Outline(system.problem, budget)
    used = _used(outline)
    classes: defaultdict[int, list[int]] = defaultdict(list)
    for place, colour in enumerate(_colours(outline, used, len(system.fields))):
        if system.fields[place].width:
            classes[colour].append(place)
    groups: list[Parts] = []
    taken: set[int] = set()
    for parts in islice(_guesses([each for each in classes.values() if len(each) > 1]), _MOST_GUESSES):
        budget.check()
        places = {place for part in parts for place in part}
        if places & taken or sum(system.fields[place].width for place in parts[0]) > _WIDEST_PART:
            continue
        # One swap and one rotation make every order.
        if _can_rotate(outline, used, parts[:2]) and _can_rotate(outline, used, parts):
            groups.append(parts)
            taken |= places
    return groups


def _used(outline: Outline) -> list[int]:
    """The nodes that the problem's own is made of, in order, without the variables."""
    used = {len(outline.nodes) - 1}
    for number in reversed(range(len(outline.nodes))):
        if number in used:
            used.update(child for _, child in outline.nodes[number].children)
    return sorted(number for number in used if outline.nodes[number] in outline.numbers)


def _colours(outline: Outline, used: list[int], variables: int) -> list[int]:
    """A hash of how each variable is used: of what is below each node, and then of what is above it."""
    nodes = outline.nodes
    below = [hash(node.label) for node in nodes]
    for _ in range(_ROUNDS):
        for number in used:
            label, children = nodes[number]
            below[number] = hash((label, sum([hash((2 * role, below[child])) for role, child in children])))
        above = [0] * len(nodes)
        for number in reversed(used):
            for role, child in nodes[number].children:
                above[child] += hash((2 * role, above[number], below[number]))
        below[:variables] = [hash((nodes[place].label, above[place])) for place in range(variables)]
    return below[:variables]


def _guesses(classes: list[list[int]]) -> Iterator[Parts]:
    """A part has one variable from each of a few classes, such as a row and a column, in declared order."""
    by_size = defaultdict(list)
    for places in classes:
        by_size[len(places)].append(places)
    for variables in range(1, len(classes) + 1):
        for alike in by_size.values():
            for chosen in combinations(alike, variables):
                yield list(zip(*chosen, strict=True))


def _can_rotate(outline: Outline, used: list[int], parts: Parts) -> bool:
    renamed: dict[int, int] = {}
    for part, following in zip(parts, [*parts[1:], parts[0]], strict=True):
        renamed.update(zip(part, following, strict=True))
    if any(outline.nodes[old].label != outline.nodes[new].label for old, new in renamed.items()):
        return False
    for number in used:
        label, children = outline.nodes[number]
        image = Node(label, frozenset([(role, renamed.get(child, child)) for role, child in children]))
        if image not in outline.numbers:
            return False
        renamed[number] = outline.numbers[image]
    return renamed[used[-1]] == used[-1]
