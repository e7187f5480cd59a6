"""`--cross-check`: the same question again, on an engine that shares no search with the first."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from puzzles.errors import Unsupported
from solvers.core.inquiry import EngineFault
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry
from solvers.verbs.results import CheckableResult

R = TypeVar("R", bound=CheckableResult)
_ENGINES = ("native", "sat", "cpsat")


def cross_checked(
    inquiry: AnyInquiry, snapshots: Stream[R], ask: Callable[[AnyInquiry], Stream[R]]
) -> Stream[R]:
    """The snapshots, and then the last again once `ask` has had the same from a second engine."""
    for snapshot in snapshots:
        yield snapshot
    # A stopped cross-check must not pass for a finished one.
    yield type(snapshot)()
    first = inquiry.run.heading.get("engine")
    # Where a cheap test gave the answer, no engine has searched yet.
    others = [engine for engine in _ENGINES if engine != first or inquiry.obstacle]
    second, answer = _ask(inquiry, others, ask)
    for name, claim in snapshot.claims.items():
        if claim != answer.claims[name]:
            raise EngineFault(
                f"the engines disagree on {inquiry.label}: the {name} is {claim} on {first}, "
                f"but {answer.claims[name]} on {second}. Please report this, with the puzzle"
            )
    yield replace(snapshot, cross_check=second)


def _ask(inquiry: AnyInquiry, engines: list[str], ask: Callable[[AnyInquiry], Stream[R]]) -> tuple[str, R]:
    """The first of the engines that takes the puzzle, and its answer."""
    engine, *others = engines
    inquiry.run.budget.report(f"Cross-checking on {engine}", 0)
    second = inquiry.on_engine(engine)
    second.run.may_decline = bool(others)
    try:
        (last,) = deque(ask(second), maxlen=1)
        return engine, last
    except Unsupported:
        if not others:
            raise
        return _ask(inquiry, others, ask)
