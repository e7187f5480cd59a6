"""A Sokoban level in PDDL, for Fast Downward and SymK. A step and a push each cost 1.

Pushes onto dead squares are left out, as a careful modeller would, so the peers need not derive them.
"""

from puzzles.cells import WAYS, Cell, shifted
from puzzles.sokoban import Sokoban

DOMAIN = """
(define (domain sokoban) (:requirements :strips)
  (:predicates (keeper ?c) (box ?c) (clear ?c) (beside ?a ?b) (line ?a ?b ?c))
  (:action step :parameters (?a ?b)
    :precondition (and (keeper ?a) (beside ?a ?b) (clear ?b))
    :effect (and (keeper ?b) (not (keeper ?a))))
  (:action push :parameters (?a ?b ?c)
    :precondition (and (keeper ?a) (line ?a ?b ?c) (box ?b) (clear ?c))
    :effect (and (keeper ?b) (not (keeper ?a)) (clear ?b) (not (box ?b)) (box ?c) (not (clear ?c)))))
"""


def problem(level: Sokoban) -> str:
    floor = sorted(level.floor)
    live = _live_squares(level)
    facts = [_fact("keeper", level.keeper)]
    for cell in floor:
        facts.append(_fact("box" if cell in level.boxes else "clear", cell))
        for way in WAYS.values():
            ahead = shifted(cell, way)
            if ahead in level.floor:
                facts.append(_fact("beside", cell, ahead))
            if ahead in level.floor and shifted(ahead, way) in live:
                facts.append(_fact("line", cell, ahead, shifted(ahead, way)))
    goal = [_fact("box" if cell in level.goals else "clear", cell) for cell in floor]
    return (
        f"(define (problem level) (:domain sokoban) (:objects {' '.join(map(_name, floor))})\n"
        f"(:init {' '.join(facts)})\n(:goal (and {' '.join(goal)})))\n"
    )


def _live_squares(level: Sokoban) -> list[Cell]:
    """Those to which a lone box can be pulled from a goal."""
    live = list(level.goals)
    for cell in live:
        for way in WAYS.values():
            before = shifted(cell, way)
            if before not in live and level.floor.issuperset([before, shifted(before, way)]):
                live.append(before)
    return live


def _name(cell: Cell) -> str:
    return f"c{cell[0]}-{cell[1]}"


def _fact(predicate: str, *cells: Cell) -> str:
    return f"({predicate} {' '.join(map(_name, cells))})"
