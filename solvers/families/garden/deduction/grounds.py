"""What each move rests on. It is found afterwards, by making the moves again, to keep grading quick."""

from collections.abc import Iterable, Sequence

from solvers.families.garden.deduction.marks import (
    BARRED,
    DRAWN,
    OPEN,
    OUTSIDE,
    Clash,
    Grounds,
    Marks,
    StepGraph,
)
from solvers.families.garden.deduction.techniques import Move


class TracedMarks(Marks):
    """A step that is barred because one of its places is full stands for the two steps that fill it."""

    def __init__(self, graph: StepGraph) -> None:
        self.stands_for = [[number] for number in range(len(graph.steps))]
        super().__init__(graph)

    def bar(self, number: int) -> None:
        for place in self.graph.joins[number]:
            if self.drawn[place] == 2:
                self.stands_for[number] = self.marked(self.graph.steps_at[place], DRAWN)
        super().bar(number)

    def marked(self, steps: Iterable[int], state: int) -> list[int]:
        """The marks that put any of these steps in this state."""
        return [mark for step in steps if self.states[step] == state for mark in self.stands_for[step]]

    def states_of(self, steps: Iterable[int]) -> Grounds:
        """Of those that are marked."""
        return {step: self.states[step] for step in steps if self.states[step] != OPEN}


def grounded(moves: Iterable[Move], marks: TracedMarks) -> list[Move]:
    """Make the moves, and give each its `grounds`. A look-ahead keeps only the moves that its clash needs."""
    made = []
    for move in moves:
        if move.clash:
            made.append(_with_chain(move, move.clash, marks))
        else:
            made.append(move._replace(grounds=marks.states_of(_grounds(move, marks))))
        move.make(marks)
    return made


def needed_for(steps: Iterable[int], moves: Sequence[Move]) -> list[Move]:
    """Of grounded moves, those that lead to the marks on these steps."""
    maker: dict[int, int] = {}
    for index, move in enumerate(moves):
        for step in (*move.draws, *move.bars):
            maker.setdefault(step, index)
    needed = {maker[step] for step in steps if step in maker}
    for index in reversed(range(len(moves))):
        if index in needed:
            needed.update(maker[step] for step in moves[index].grounds if step in maker)
    return [moves[index] for index in sorted(needed)]


def _with_chain(move: Move, clash: Clash, marks: TracedMarks) -> Move:
    trial = marks.copy()
    Move("supposition", move.at, move.bars, move.draws).make(trial)
    moves = grounded(move.trial, trial)
    if clash.kind == "crowded":
        # The last move draws a step that is barred.
        *earlier, last = moves
        barring = trial.marked(last.draws, BARRED)
        grounds = {**trial.states_of(barring), **dict.fromkeys(last.draws, DRAWN)}
        chain = [*needed_for([*grounds, *last.grounds], earlier), last]
    else:
        grounds = dict(trial.states_of(_grounds_of_clash(clash, trial)))
        chain = needed_for(grounds, moves)
    cited = set(grounds).union(*(link.grounds for link in chain))
    known = marks.states_of(cited)
    return move._replace(trial=tuple(chain), clash=clash._replace(grounds=grounds), grounds=known)


def _grounds(move: Move, marks: TracedMarks) -> list[int]:
    graph = marks.graph
    match move.technique:
        case "corridor" | "dead-end" | "last-end":
            place = graph.place[OUTSIDE if move.technique == "last-end" else move.at]
            return marks.marked(set(graph.steps_at[place]).difference(move.draws), BARRED)
        case "ripple":
            (ring,) = (ring for ring in graph.rings if ring.stone == move.at)
            return marks.marked(set(ring.steps).difference(move.draws), BARRED)
        case "u-turn":
            turns = (sides for sides in graph.u_turns[move.bars[0]] if graph.steps[sides[-1]][0] == move.at)
            return max((marks.marked(sides, DRAWN) for sides in turns), key=len)
        case "no-early-loop":
            return _stretch(graph.joins[move.bars[0]][0], marks)
    return []


def _grounds_of_clash(clash: Clash, marks: TracedMarks) -> list[int]:
    graph = marks.graph
    match clash.kind:
        case "stranded":
            return marks.marked(graph.steps_at[graph.place[clash.at]], BARRED)
        case "ripple":
            return _grounds(Move("ripple", clash.at, [], []), marks)
        case "u-turn":
            turns = (
                sides for each in graph.u_turns for sides in each if graph.steps[sides[-1]][0] == clash.at
            )
            return max((marks.marked(sides, DRAWN) for sides in turns), key=len)
    return _stretch(graph.place[clash.at], marks)


def _stretch(place: int, marks: TracedMarks) -> list[int]:
    """The drawn steps that are joined to a place."""
    graph = marks.graph
    found: set[int] = set()
    waiting = [place]
    while waiting:
        for step in set(marks.marked(graph.steps_at[waiting.pop()], DRAWN)) - found:
            found.add(step)
            waiting += graph.joins[step]
    return sorted(found)
