"""One verb on many puzzles. A bad file gives a result of its own, and the rest are still tried."""

import inspect
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, Concatenate, ParamSpec, overload

from puzzles.errors import PuzzleError, Unsupported, held_warnings, warn
from solvers.runtime import machine
from solvers.runtime.budget import Budget, Stopped
from solvers.runtime.files import PathLike, is_pipe
from solvers.runtime.options import Options
from solvers.runtime.processes import map_in_order
from solvers.runtime.results import Result
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream
from solvers.runtime.watchdog import WATCHER, watchdog
from solvers.verbs.loading import Loaded, Source, entries, label_of, members
from solvers.verbs.options import WHICH_PUZZLE

Parameters = ParamSpec("Parameters")
Verb = Callable[..., Result]
# A puzzle to answer, or the result of one that could not be read.
Job = Loaded | Result

_RESOURCES = ("time_limit", "memory_limit", "workers", "cluster", "progress", "cancel")
# Files that only this process is sure to see, and the caller's hooks.
_LOCAL = ("given", "solution", "checkpoint", "proof", "watch", "cancel")
_ANSWER_FILES = ("given", "partial", "solution")
_LOOK_AHEAD = 256
_WORTH_PROCESSES_SECONDS = 3.0
_MANY_PER_WORKER = 4
_PORTION_SECONDS, _LARGEST_PORTION = 0.1, 32


@overload
def each(
    verb: Callable[Concatenate[Source, Parameters], Result],
    sources: Iterable[Source],
    *arguments: Parameters.args,
    **keywords: Parameters.kwargs,
) -> Stream[Result]: ...


@overload
def each(
    verb: Verb, sources: Iterable[Source | Result], *, parallel: bool, **keywords: Any
) -> Stream[Result]: ...


def each(  # type: ignore[misc]  # mypy fears that a verb may have a `parallel` of its own.
    verb: Verb, sources: Iterable[Source | Result], *arguments: Any, parallel: bool = True, **keywords: Any
) -> Stream[Result]:
    """`verb(puzzle, *arguments, **keywords)` for each puzzle in `sources`, in their order.

    If `parallel`, a long batch is shared out among processes, or among a cluster's workers.
    """
    if arguments:
        keywords |= _by_name(verb, arguments)
    options = Options(**{name: keywords[name] for name in (*WHICH_PUZZLE, *_RESOURCES) if name in keywords})
    keywords = {name: value for name, value in keywords.items() if name not in WHICH_PUZZLE}
    workers = options.workers or machine.cores()
    # Other processes can import any verb but one that the running script defines.
    is_importable = getattr(verb, "__module__", "") != "__main__"
    is_local = any(keywords.get(name) is not None for name in _LOCAL)
    has_help = workers > 1 or bool(options.cluster)
    shareable = parallel and is_importable and has_help and not is_local
    unread = chain.from_iterable(jobs(source, options) for source in sources)
    ahead = deque(islice(unread, _LOOK_AHEAD if shareable else 1))
    if pipe := next(filter(is_pipe, map(keywords.get, _ANSWER_FILES)), None):
        _refuse_second_reading(pipe, [*ahead, *islice(unread, 1)])
    # Where the user asks for workers, a batch of some size is shared out without being timed first.
    asked = bool(options.workers or options.cluster) and len(ahead) >= _MANY_PER_WORKER * workers
    times: list[float] = []
    with WATCHER.kept():
        while ahead:
            if shareable and (asked or (len(ahead) >= workers and _is_long(times, len(ahead)))):
                yield from _shared_out(verb, chain(ahead, unread), keywords, options)
                return
            result = _answer(verb, keywords, ahead.popleft())
            if shareable:
                times.append(result.seconds - result.stats.get("compile_seconds", 0))
            yield result
            ahead.extend(islice(unread, 1))


def _refuse_second_reading(pipe: PathLike, first_jobs: Sequence[Job]) -> None:
    """A pipe that is read again seems empty, and an empty file can be a partial solution."""
    labels = [job.label for job in first_jobs if isinstance(job, Loaded)]
    if len(first_jobs) > 1 or label_of(pipe) in labels:
        cause = "a pipe can be read only once, and this one is needed again; name a file"
        raise Unsupported(cause, file=label_of(pipe))


def _by_name(verb: Verb, arguments: Sequence[object]) -> dict[str, object]:
    """The arguments that follow a verb's puzzle, as keywords."""
    _puzzle, *others = inspect.signature(verb).bind_partial(None, *arguments).arguments.items()
    return dict(others)


def jobs(source: Source | Result, options: Options) -> Iterator[Job]:
    """The puzzles that one source names, each read within the limits."""
    if isinstance(source, Result) or (
        isinstance(source, Loaded) and options.changed.isdisjoint(WHICH_PUZZLE)
    ):
        yield source
        return
    try:
        found = members(source)
    except PuzzleError as error:
        yield failure(label_of(source), error)
        return
    for member in found:
        yield from _jobs_in(member, options)


def _jobs_in(member: Source, options: Options) -> Iterator[Job]:
    """A list is read in portions, so that its length costs no memory."""
    unread = entries(member, options)
    while True:
        budget = Budget(options.time_limit, options.memory_limit)
        portion: list[Loaded] = []
        ending = None
        try:
            with watchdog(budget):
                portion.extend(islice(unread, _LOOK_AHEAD))
        except (PuzzleError, Stopped) as error:
            ending = replace(failure(label_of(member), error), seconds=budget.elapsed)
        seconds = budget.elapsed / max(len(portion), 1)
        for entry in portion:
            if isinstance(entry.puzzle, PuzzleError):
                yield failure(entry.label, entry.puzzle)
            else:
                yield Loaded(entry.label, entry.puzzle, entry.seconds + seconds)
        if ending is not None:
            yield ending
        if ending is not None or len(portion) < _LOOK_AHEAD:
            return


def failure(label: str, error: PuzzleError | Stopped) -> Result:
    if isinstance(error, Stopped):
        return Result(puzzle=label, status="stopped", reason=str(error))
    error.file = error.file or label
    return Result(puzzle=label, status="error", reason=str(error))


def _is_long(times: list[float], left: int) -> bool:
    """Whether the `times` of the puzzles so far suggest that those `left` are worth starting processes."""
    if not times:
        return False
    # The first puzzle's time is mostly imports and tables, unless it is very long.
    first, *later = times
    if not later:
        return first > 2 * _WORTH_PROCESSES_SECONDS
    spent = sum(later)
    may_be_many_more = left == _LOOK_AHEAD
    if may_be_many_more and spent > _WORTH_PROCESSES_SECONDS / 3:
        return True
    expected = spent / len(later) * left
    return spent > _WORTH_PROCESSES_SECONDS / 10 and expected > _WORTH_PROCESSES_SECONDS


def _answer(verb: Verb, keywords: dict[str, Any], job: Job) -> Result:
    if isinstance(job, Result):
        return job
    started = time.monotonic()
    try:
        return verb(job, **keywords)
    except (PuzzleError, Stopped) as error:
        return replace(failure(job.label, error), seconds=time.monotonic() - started)


def _answers_with_warnings(
    verb: Verb, keywords: dict[str, Any], portion: list[Job], _: object = None
) -> list[tuple[Result, Sequence[str]]]:
    answers: list[tuple[Result, Sequence[str]]] = []
    with WATCHER.kept():
        for job in portion:
            with held_warnings() as messages:
                answers.append((_answer(verb, keywords, job), messages))
    return answers


def _portions(waiting: Iterator[Job], times: deque[float]) -> Iterator[list[Job]]:
    """A task costs more to send than a quick puzzle to answer, so short `times` make larger portions."""
    while True:
        size = 1
        if len(times) == _LARGEST_PORTION:
            size = int(_PORTION_SECONDS / max(sum(times) / len(times), _PORTION_SECONDS / _LARGEST_PORTION))
        if not (portion := list(islice(waiting, max(size, 1)))):
            return
        yield portion


def _shared_out(
    verb: Verb, waiting: Iterator[Job], keywords: dict[str, Any], options: Options
) -> Iterator[Result]:
    # The time limit is for each puzzle, so the batch as a whole has none.
    run = Run(replace(options, time_limit=None))
    alone = keywords | {"workers": 1, "cluster": None, "progress": None}
    times: deque[float] = deque(maxlen=_LARGEST_PORTION)
    portions = _portions(waiting, times)
    if options.cluster:
        outcomes = run.map(partial(_answers_with_warnings, verb, alone), portions)
    else:
        alone["memory_limit"] = run.budget.memory_bytes / 2**30 / run.workers
        outcomes = map_in_order(partial(_answers_with_warnings, verb, alone), portions, run.workers)
    with closing(run), closing(outcomes):
        for result, messages in chain.from_iterable(outcomes):
            times.append(result.seconds)
            for message in messages:
                warn(message)
            yield result
