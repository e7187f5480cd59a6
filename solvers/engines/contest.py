"""When the native engine gets a turn during a general engine's search, and for how long."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Generic

from encoders.encoding import Encoding
from puzzles.errors import Unsupported
from solvers.core.engines import Decoded
from solvers.core.search import S, Search
from solvers.engines import native
from solvers.engines.turns import Rival
from solvers.runtime.budget import Stopped
from solvers.runtime.run import Run

if TYPE_CHECKING:
    from solvers.engines.native.search import NativeSearch

NATIVE_MODULE = "solvers.engines.native.search"

# The native engine is considered once planning for it would add only a small share to the time so far. That
# share grows with the solutions that a count has met, and is a whole one at this many.
_LEAST_SHARE_FOR_PLANNING, _EVEN_FOR_PLANNING = 0.1, 32
_GREATEST_SHARE_FOR_IMPORTS = 2
_SECONDS_TO_IMPORT, _SECONDS_TO_PLAN_AN_ENTRY = 0.15, 3e-5
# Its turns are as long as the general engine's once this many solutions are met, and grow with their number.
_EVEN_IF_NARROW, _EVEN_OTHERWISE = 8, 100
_GREATEST_SHARE, _SHARE_BEFORE_COMPILING = 30, 0.2
# Its shares in an open contest, while its search is hopeful and while it is not.
_SHARE_IF_HOPEFUL, _SHARE_IF_STUCK = 5, 0.25
_SHORTEST_TURN = 0.01
_PATIENCE_SECONDS = 2.0


class Overtaken(Stopped):
    """It ends the general engine's search, from within a check of its budget."""

    def __init__(self, answer: Any) -> None:
        super().__init__("the native engine has the answer")
        self.answer = answer


class Contest(Generic[S]):
    """One question to the general engine, during which the native one may be given turns at `ask`.

    `is_certain` says whether an answer is the one that the general engine would come to.
    """

    def __init__(
        self,
        encode: Callable[[], Encoding[S]],
        ask: Callable[[Search[S]], Any],
        is_certain: Callable[[Any], bool],
        run: Run,
    ) -> None:
        # How many solutions a count has met.
        self.solutions = 0
        self._encode, self._ask, self._is_certain, self._run = encode, ask, is_certain, run
        self._thread = threading.current_thread()
        self._started, self._paused_seconds = time.monotonic(), 0.0
        self._rival: Rival[Any] | None = None
        self._native: NativeSearch | None = None
        self._is_open = False
        self._fallback: Any = None

    def fall_back_on(self, answer: Any) -> None:
        """The native engine's answer, to be given if the general engine keeps the user waiting."""
        self._fallback = answer

    def share_the_search(self, glanced: "NativeSearch | None") -> None:
        """Give the native engine turns without waiting for evidence. It goes on from any glance."""
        self._is_open = True
        if glanced is not None:
            self._rival = Rival(self._run)
            self._native = glanced.within(self._rival.run)

    @property
    def general_seconds(self) -> float:
        return time.monotonic() - self._started - self._paused_seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For time that is not the general engine's."""
        started = time.monotonic()
        try:
            yield
        finally:
            self._paused_seconds += time.monotonic() - started

    def check(self) -> None:
        """Give the native engine a turn, if one is due. Raises `Overtaken` once it has the answer."""
        if threading.current_thread() is not self._thread:
            return
        spent = self.general_seconds
        if self._fallback is not None:
            if spent > _PATIENCE_SECONDS:
                raise Overtaken(self._fallback)
            return
        if self._rival is None and self._is_worth_planning(spent):
            with self.paused():
                self._rival = Rival(self._run)
                with suppress(Unsupported):
                    self._native = native.search.NativeSearch(self._encode().model.flat, self._rival.run)
        if self._rival is not None and self._native is not None:
            with self.paused():
                self._give_turn(self._rival, self._native, spent)

    def close(self) -> None:
        if self._rival:
            self._rival.close()

    def _is_worth_planning(self, spent: float) -> bool:
        share = max(_LEAST_SHARE_FOR_PLANNING, self.solutions / _EVEN_FOR_PLANNING)
        if self._is_open:
            share = 1
        if (
            NATIVE_MODULE not in sys.modules
            and spent * min(share, _GREATEST_SHARE_FOR_IMPORTS) < _SECONDS_TO_IMPORT
        ):
            return False
        entries: int = self._run.stats.get("variables", 0) + self._run.stats.get("constraints", 0)
        return _SECONDS_TO_PLAN_AN_ENTRY * entries < spent * share

    def _give_turn(self, rival: Rival[Any], search: "NativeSearch", spent: float) -> None:
        if not rival.outcome.done():
            due = self._share(search, spent) * spent - rival.seconds
            if due < _SHORTEST_TURN:
                return
            rival.turn(lambda: self._ask(Decoded(search, self._encode().decode)), due)
        if not rival.outcome.done():
            return
        if isinstance(rival.outcome.exception(), Unsupported | Stopped | MemoryError):
            self._native = None
        elif self._is_certain(answer := rival.outcome.result()) or spent > _PATIENCE_SECONDS:
            self._run.stats |= rival.run.stats
            raise Overtaken(answer)

    def _share(self, search: "NativeSearch", spent: float) -> float:
        """How much time the native engine has earned for each second of the general engine's."""
        if self._is_open and native.search.readied_within(max(_SECONDS_TO_IMPORT, 2 * spent)):
            return _SHARE_IF_HOPEFUL if search.is_hopeful else _SHARE_IF_STUCK
        if search.sweep_seconds < spent / 2:
            return 1.0 + min(self.solutions / _EVEN_IF_NARROW, _GREATEST_SHARE)
        if self.solutions < 2:
            return 0.0
        share = self.solutions / (_EVEN_IF_NARROW if search.is_narrow else _EVEN_OTHERWISE)
        # A count that is about to end must not wait for the compiler.
        if spent < search.seconds_to_start / 2:
            return min(share, _SHARE_BEFORE_COMPILING)
        return min(share, _GREATEST_SHARE if search.is_dense or search.may_be_swept else 1.0)
