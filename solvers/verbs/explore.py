"""`explore`: the positions that a puzzle can reach, and the hardest start among them."""

from dataclasses import replace
from typing import Any, Unpack

from constraints.replay import Replay
from puzzles.errors import Unsupported
from solvers.core.generating import claim
from solvers.engines.states.atlas import Atlas
from solvers.families.planning.declared import Declared
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, write_file
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire
from solvers.verbs.loading import Source
from solvers.verbs.options import ExploreOptions, checks_options
from solvers.verbs.results import ExploreResult


@checks_options
def explore(
    puzzle: Source, *, output: PathLike | None = None, force: bool = False, **options: Unpack[ExploreOptions]
) -> ExploreResult:
    """Count the positions that can be reached, and find the start among them that is farthest from the goal.

    That puzzle is written to `output`.
    """
    inquiry = inquire(puzzle, options, "all")
    if not isinstance(inquiry.family, Declared):
        raise Unsupported("explore is for sliding blocks, Sokoban and planning problems", file=inquiry.label)
    if output is not None:
        claim(output, force)
    inquiry.run.heading["engine"] = "native"
    return conclude(inquiry.run, ExploreResult(), _snapshots(inquiry, inquiry.family, output))


def _snapshots(
    inquiry: AnyInquiry, family: Declared[Any, Any], output: PathLike | None
) -> Stream[ExploreResult]:
    declared = family.declare(inquiry.puzzle)
    start = Replay(declared.problem).end_of(())
    if isinstance(start, str):
        yield ExploreResult(status="unsolvable", reason=start, positions=0, solvable=0)
        return
    atlas = Atlas(declared.problem, inquiry.run.budget)
    try:
        atlas.chart()
    finally:
        yield ExploreResult(positions_seen=atlas.size)
    by_cost = atlas.by_distance()
    result = ExploreResult(positions=atlas.size, solvable=sum(by_cost.values()), cost=atlas.start_distance)
    if not by_cost:
        yield replace(result, status="unsolvable", reason="none of them is at the goal")
        return
    farthest = declared.starting_from(atlas.state_at(max(by_cost)))
    _, text = family.write(farthest)
    result = replace(
        result, by_cost=by_cost, farthest_cost=max(by_cost), farthest=farthest, farthest_text=text
    )
    yield result
    if output is not None:
        write_file(output, text)
        yield replace(result, files=(str(output),))
