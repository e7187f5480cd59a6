"""A garden's deductions, each put to a fresh solver that knows only the rules and the marks that it cites.

The whole rules of a unique garden force every true step, so they would show nothing.
"""

from itertools import combinations, pairwise

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from puzzles.garden.rules import may_end_at, may_u_turn
from puzzles.garden.values import DIRECTIONS, step
from puzzles.graphs import components

_OUTSIDE = (-1, -1)
_ABOUT_LOOPS = {"no-early-loop", "loop", "early-end"}


def unsound(garden, deductions, started=()):
    """What is wrong with some deductions that follow the start of a stroke."""
    return list(_faults(garden, deductions, {frozenset(ends): True for ends in pairwise(started)}))


def _marks(drawn, barred):
    return {frozenset(mark): True for mark in drawn} | {frozenset(mark): False for mark in barred}


def _faults(garden, deductions, known):
    known = dict(known)
    for deduction in deductions:
        cited = _marks(deduction.rests_on, deduction.rests_on_ruled_out)
        made = _marks(deduction.sets, deduction.rules_out)
        if not cited.items() <= known.items():
            yield f"it cites a mark that is not known: {deduction.argument}"
        if deduction.kind != "search" and not _is_forced(garden, deduction.rules, cited, made):
            yield f"it does not follow: {deduction.argument}"
        if deduction.because:
            yield from _faults(garden, deduction.because, cited | _marks(deduction.rules_out, deduction.sets))
            yield from _spare_links(deduction.because)
        known |= made


def _spare_links(chain):
    for index, link in enumerate(chain[:-1]):
        used = {mark for later in chain[index + 1 :] for mark in later.rests_on + later.rests_on_ruled_out}
        if used.isdisjoint(link.sets + link.rules_out):
            yield f"nothing rests on it: {link.argument}"


def _is_forced(garden, citations, cited, made):
    """With nothing `made`, whether the cited marks clash. No cell ever has more than two steps."""
    pool = IDPool()
    marks = [*map(frozenset, garden.steps), *(frozenset([cell]) for cell in garden.sand)]
    variable = {mark: pool.id(mark) for mark in marks}
    gate = pool.id("gate")
    at = {cell: [variable[mark] for mark in marks if cell in mark] for cell in garden.sand}
    at[garden.gate].append(gate)
    at[_OUTSIDE] = [gate, *(variable[mark] for mark in marks if len(mark) == 1)]
    clauses = [
        [gate],
        *([-each for each in three] for cell in garden.sand for three in combinations(at[cell], 3)),
    ]
    clauses += CardEnc.atmost(at[_OUTSIDE], 2, vpool=pool).clauses
    if len(garden.sand) > 1:
        clauses.append([-variable[frozenset([garden.gate])]])
    names = set()
    for citation in citations:
        name, (cell,) = citation.place.split()[0], citation.cells or [_OUTSIDE]
        names.add(name)
        clauses += _clauses(garden, name, cell, variable, at, pool)
    clauses += [[variable[mark] if is_drawn else -variable[mark]] for mark, is_drawn in cited.items()]
    if made:
        clauses.append([-variable[mark] if is_drawn else variable[mark] for mark, is_drawn in made.items()])
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            loop = _early_loop(garden, [mark for mark in marks if variable[mark] in true])
            if not loop or not names & _ABOUT_LOOPS:
                return False
            solver.add_clause([-variable[mark] for mark in loop])
    return True


def _clauses(garden, name, cell, variable, at, pool):
    if name in ("corridor", "dead-end", "last-end", "stranded"):
        return CardEnc.atleast(at[cell], 2, vpool=pool).clauses
    if name == "ripple":
        ring = garden.rings[cell]
        sides = [number for mark, number in variable.items() if len(mark) == 2 and mark <= set(ring)]
        return CardEnc.atleast(sides, len(ring) - 1, vpool=pool).clauses
    if name == "u-turn":
        return [
            [-variable[side] for side in sides]
            for sides in _u_turns(garden, cell)
            if sides <= variable.keys()
        ]
    if name == "parity":
        colour = (sum(garden.gate) + len(garden.sand)) % 2
        return [[-variable[frozenset([end])]] for end in garden.sand if sum(end) % 2 == colour]
    if name == "braced-end":
        return [[-variable[frozenset([end])]] for end in garden.sand if not may_end_at(garden, end)]
    return []


def _u_turns(garden, first):
    for second in garden.neighbours[first]:
        for heading in DIRECTIONS:
            back = (-heading[0], -heading[1])
            is_crosswise = second not in (step(first, heading), step(first, back))
            if is_crosswise and not may_u_turn(garden, first, second, heading):
                legs = {frozenset([cell, step(cell, back)]) for cell in (first, second)}
                yield legs | {frozenset([first, second])}


def _early_loop(garden, drawn):
    """The marks of a loop that misses some sand. The end is joined to the gate, by way of the outside."""
    links = {cell: [] for cell in (*garden.sand, _OUTSIDE)}
    for a, b, *_ in ((*mark, _OUTSIDE) for mark in (*drawn, [garden.gate])):
        links[a].append(b)
        links[b].append(a)
    for part in components(links, links.get):
        if len(part) < len(links) and all(len(links[cell]) == 2 for cell in part):
            return [mark for mark in drawn if mark <= part]
    return None
