"""`--cross-check`: the same question again, on an engine that shares no search with the first."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from puzzles.errors import Unsupported
from solvers.inquiry import EngineFault, Inquiry
from solvers.results import OPTIONAL, Result


@dataclass(frozen=True, kw_only=True)
class CheckableResult(Result):
    """`cross_check` names the second engine, once that has given the same answer."""

    cross_check: str | None = field(default=None, metadata=OPTIONAL)

    @property
    def claims(self) -> Mapping[str, Any]:
        """What any two engines must agree on."""
        raise NotImplementedError


R = TypeVar("R", bound=CheckableResult)
_ENGINES = ("native", "sat", "cpsat")


def cross_checked(
    inquiry: Inquiry, drafts: Iterator[R], ask: Callable[[Inquiry], Iterator[R]]
) -> Iterator[R]:
    """The drafts, and then the last again once `ask` has had the same from a second engine."""
    for draft in drafts:
        yield draft
    # A stopped cross-check must not pass for a finished one.
    yield type(draft)()
    first = inquiry.run.heading.get("engine")
    # Where a cheap test gave the answer, no engine has searched yet.
    second, answer = _ask(inquiry, [e for e in _ENGINES if e != first or inquiry.obstacle], ask)
    for name, claim in draft.claims.items():
        if claim != answer.claims[name]:
            raise EngineFault(
                f"the engines disagree on {inquiry.label}: the {name} is {claim} on {first}, "
                f"but {answer.claims[name]} on {second}. Please report this, with the puzzle"
            )
    yield replace(draft, cross_check=second)


def _ask(inquiry: Inquiry, engines: list[str], ask: Callable[[Inquiry], Iterator[R]]) -> tuple[str, R]:
    """The first of the engines that takes the puzzle, and its answer."""
    engine, *others = engines
    inquiry.run.budget.report(f"Cross-checking on {engine}", 0)
    try:
        return engine, deque(ask(inquiry.on_engine(engine)), maxlen=1)[0]
    except Unsupported:
        if not others:
            raise
        return _ask(inquiry, others, ask)
