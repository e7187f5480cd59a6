"""One verb on many puzzles. A bad file gives a result of its own, and the rest are still tried."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any

from puzzles.errors import PuzzleError, held_warnings, warn
from solvers.runtime import machine
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.options import WHICH_PUZZLE, Options
from solvers.runtime.processes import map_in_order
from solvers.runtime.results import Result
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.runtime.watchdog import watchdog
from solvers.verbs.loading import Loaded, Source, label_of, load_all, members

Verb = Callable[..., Result]
# A puzzle to answer, or the result of one that could not be read.
Job = Loaded | Result

_RESOURCES = ("time_limit", "memory_limit", "workers", "cluster", "progress", "cancel")
# Files that only this process is sure to see, and the caller's hooks.
_LOCAL = ("given", "solution", "checkpoint", "proof", "watch", "cancel")
_LOOK_AHEAD = 256
_WORTH_PROCESSES_SECONDS = 3.0
_MANY_PER_WORKER = 4


def each(verb: Verb, sources: Iterable[Source], *, parallel: bool = True, **keywords: Any) -> Stream[Result]:
    """`verb(puzzle, **keywords)` for each puzzle in `sources`, in their order.

    If `parallel`, a long batch is shared out among processes, or among a cluster's workers.
    """
    options = Options(**{name: keywords[name] for name in (*WHICH_PUZZLE, *_RESOURCES) if name in keywords})
    keywords = {name: value for name, value in keywords.items() if name not in WHICH_PUZZLE}
    workers = options.workers or machine.cores()
    # Other processes can import any verb but one that the running script defines.
    parallel = parallel and getattr(verb, "__module__", "") != "__main__"
    shareable = (
        parallel and (workers > 1 or options.cluster) and all(keywords.get(name) is None for name in _LOCAL)
    )
    unread = chain.from_iterable(jobs(source, options) for source in sources)
    ahead = deque(islice(unread, _LOOK_AHEAD if shareable else 1))
    asked = bool(options.workers or options.cluster) and len(ahead) >= _MANY_PER_WORKER * workers
    times: list[float] = []
    while ahead:
        if shareable and (asked or (len(ahead) >= workers and _is_long(times, len(ahead)))):
            yield from _shared_out(verb, chain(ahead, unread), keywords, options)
            return
        result = _answer(verb, keywords, ahead.popleft())
        times.append(result.seconds - result.stats.get("compile_seconds", 0))
        yield result
        ahead.extend(islice(unread, 1))


def jobs(source: Source, options: Options) -> Iterator[Job]:
    """The puzzles that one source names, each read within the limits."""
    if isinstance(source, Result):
        yield source
        return
    try:
        found = members(source)
    except PuzzleError as error:
        yield failure(label_of(source), error)
        return
    for member in found:
        budget = Budget(options.time_limit, options.memory_limit)
        try:
            with watchdog(budget):
                loaded = load_all(member, **options.which_puzzle)
        except (PuzzleError, Stopped) as error:
            yield replace(failure(label_of(member), error), seconds=budget.elapsed)
        else:
            seconds = budget.elapsed / len(loaded)
            yield from (entry._replace(seconds=entry.seconds + seconds) for entry in loaded)


def failure(label: str, error: PuzzleError | Stopped) -> Result:
    if isinstance(error, Stopped):
        return Result(puzzle=label, status="stopped", reason=str(error))
    error.file = error.file or label
    return Result(puzzle=label, status="error", reason=str(error))


def _is_long(times: list[float], left: int) -> bool:
    """The first puzzle's time is mostly imports and tables, unless it is very long."""
    if len(times) < 2:
        return bool(times) and times[0] > 2 * _WORTH_PROCESSES_SECONDS
    spent = sum(times[1:])
    endless = left == _LOOK_AHEAD and spent > _WORTH_PROCESSES_SECONDS / 3
    return endless or (
        spent > _WORTH_PROCESSES_SECONDS / 10 and spent / len(times[1:]) * left > _WORTH_PROCESSES_SECONDS
    )


def _answer(verb: Verb, keywords: dict[str, Any], job: Job) -> Result:
    if isinstance(job, Result):
        return job
    started = time.monotonic()
    try:
        return verb(job, **keywords)
    except (PuzzleError, Stopped) as error:
        return replace(failure(job.label, error), seconds=time.monotonic() - started)


def _answer_with_warnings(
    verb: Verb, keywords: dict[str, Any], job: Job, _: object = None
) -> tuple[Result, list[str]]:
    with held_warnings() as messages:
        return _answer(verb, keywords, job), messages


def _shared_out(
    verb: Verb, waiting: Iterable[Job], keywords: dict[str, Any], options: Options
) -> Iterator[Result]:
    # The time limit is for each puzzle, so the batch as a whole has none.
    run = Run(replace(options, time_limit=None))
    alone = keywords | {"workers": 1, "cluster": None, "progress": None}
    if options.cluster:
        outcomes = run.map(partial(_answer_with_warnings, verb, alone), waiting)
    else:
        alone["memory_limit"] = run.budget.memory_bytes / 2**30 / run.workers
        outcomes = map_in_order(partial(_answer_with_warnings, verb, alone), waiting, run.workers)
    with closing(run), closing(outcomes):
        for result, messages in outcomes:
            for message in messages:
                warn(message)
            yield result
