"""Results in words. The first line of each is its headline."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch

from rich.text import Text

from puzzles.solution import Solution
from puzzles.wording import plural, printable
from solvers.core.abilities import Labelling
from solvers.families import family_of
from solvers.present import designs
from solvers.runtime.results import Result
from solvers.verbs import results

Lines = Iterator[str | Text]

_BAR_WIDTH = 40


def describe(result: Result) -> str:
    """What the command line prints for a result."""
    return "\n".join(map(str, result_lines(result)))


def result_lines(result: Result) -> Lines:
    headline, *rest = list(_lines(result)) or [""]
    if result.status in ("stopped", "error"):
        headline = Text.assemble(f"{result.status}: {result.reason}", ". " if headline else "", headline)
    name = " ".join(result.puzzle.split())
    facts = [result.engine] if result.engine else []
    if second := getattr(result, "cross_check", None):
        facts.append(f"confirmed by {second}")
    how = ", ".join([*facts, f"{result.seconds:.2f} s"])
    yield Text.assemble((f"{name}: " if name else "", "bold"), headline, (f"  ({how})", "dim"))
    yield from rest


def solution_lines(listing: results.ListingResult, number: int, solution: Solution) -> Lines:
    yield f"Solution {number:,}{_of_cost(listing, solution.cost)}"
    yield _drawing(listing, solution)


def example_lines(examples: Sequence[results.Example]) -> Lines:
    rows = [(example.name, example.kind, example.title) for example in examples if not example.sets]
    for name in dict.fromkeys(name for example in examples for name in example.sets):
        members = [example.name for example in examples if name in example.sets]
        rows.append((name, "set", f"{len(members)} puzzles, {members[0]} to {members[-1]}"))
    name_width, kind_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    for name, kind, title in rows:
        yield f"{name:{name_width}}  {kind:{kind_width}}  {title}".rstrip()


@singledispatch
def _lines(result: Result) -> Lines:
    yield from ()


_lines.register(designs.gardens)
_lines.register(designs.pencil_puzzles)
_lines.register(designs.boards)
_lines.register(designs.trays)
_lines.register(designs.interlocking)
_lines.register(designs.exploration)
_lines.register(designs.repairs)
_lines.register(designs.survey)


@_lines.register
def _solve(result: results.SolveResult) -> Lines:
    found = f"{_one_solution(result)}{_of_cost(result, result.cost, result.cheapest)}"
    if result.status == "stopped":
        best = "Nothing was found yet" if result.solution is None else f"The best so far is {found}"
        yield best + (f"; the lower bound is {result.lower_bound:,}" if result.lower_bound else "")
    else:
        yield _no_solution(result) if result.solution is None else found
    if result.solution is not None:
        yield _drawing(result, result.solution)
    if result.explanation is not None:
        yield from result.explanation.lines()
    yield from _certificate(result.proof)


@_lines.register
def _listing(result: results.ListingResult) -> Lines:
    if result.status == "unsolvable":
        yield _no_solution(result)
    else:
        listed = _solutions(result, result.listed)
        yield f"{listed} in all" if result.complete else f"{listed} listed; there may be more"


@_lines.register
def _count(result: results.CountResult) -> Lines:
    cost = _of_cost(result, result.cost, result.cheapest)
    if result.estimate:
        mean, low, high, samples = result.estimate
        nouns = _solutions(result, 2).removeprefix("2 ")
        yield f"an estimate, not a count: about {mean:.3g} {nouns}{cost}"
        yield f"The 95% interval is {low:.3g} to {high:.3g}, from {samples:,} samples."
    elif result.count is None:
        yield "There is no count"
    else:
        yield _solutions(result, result.count) + (cost if result.count else f": {result.reason}")
    if result.count and result.by_symmetry:
        width = len(f"{max(result.by_symmetry.values()):,}")
        for symmetry, number in result.by_symmetry.items():
            yield f"  {symmetry:9}  {number:>{width},}  {family_of(result.subject).symmetries[symmetry]}"
    if result.count and result.by_pieces:
        yield from _sets_of_pieces(result.by_pieces, result.count)
    if result.by_cost:
        yield from _histogram(result.by_cost)


def _sets_of_pieces(sets: Sequence[results.PiecesCount], total: int) -> Lines:
    width = len(f"{total:,}")
    for each in sets:
        names = [name if copies == 1 else f"{name} ×{copies}" for name, copies in each.pieces.items()]
        level = "" if each.level is None else f"level {each.level:<3}"
        yield f"  {level}{each.count:>{width},}  {printable(', '.join(names))}"
    if sum(each.count for each in sets) > total:
        yield "Sets that are mirror images of each other share their assemblies, which the total counts once."


def _histogram(by_cost: Mapping[int, int]) -> Iterator[Text]:
    most = max(by_cost.values())
    cost_width = max(len(str(cost)) for cost in by_cost)
    for cost, number in by_cost.items():
        bar = "█" * (number * _BAR_WIDTH // most) or "·"
        yield Text.assemble(f"  {cost:>{cost_width}}  {number:>{len(f'{most:,}')},}  ", (bar, "yellow"))


@_lines.register
def _unique(result: results.UniqueResult) -> Lines:
    found = _solutions(result, len(result.solutions)) + _of_cost(result, result.cost, result.cheapest)
    yield {
        "unique": f"unique: exactly {found}",
        "multiple": f"not unique: here are {found}",
        "none": _no_solution(result),
        "unknown": f"The verdict is unknown, with {found} found",
    }[result.verdict]
    for solution in result.solutions:
        yield _drawing(result, solution)
    yield from _certificate(result.proof)


@_lines.register
def _forced(result: results.ForcedResult) -> Lines:
    if result.forced:
        yield f"what all {_solutions(result, 2).removeprefix('2 ')}{_of_cost(result, result.cost)} share"
        yield result.forced.text if result.forced.text.plain.strip() else "Nothing."
        yield from (f"Wrote {file}." for file in result.files)
    elif result.status == "unsolvable":
        yield _no_solution(result)


@_lines.register
def _conflict(result: results.ConflictResult) -> Lines:
    if result.clues:
        yield "unsolvable: " + (
            "this cannot hold" if len(result.clues) == 1 else f"these {len(result.clues):,} clash"
        )
        yield from (f"  {clue.name}" for clue in result.clues)
    elif result.status != "stopped":
        yield (f"no conflict: {result.reason}" if result.clues is None else _no_solution(result))


@_lines.register
def _spare(result: results.SpareResult) -> Lines:
    if result.clues:
        yield "unique, and " + (
            "this could go" if len(result.clues) == 1 else f"any one of these {len(result.clues):,} could go"
        )
        yield from (f"  {clue.name}" for clue in result.clues)
    elif result.clues is not None:
        yield "unique, and it needs every clue"
    elif result.status == "unsolvable":
        yield _no_solution(result)
    elif result.status != "stopped":
        yield f"no clue can go: {result.reason}"


@_lines.register
def _check(result: results.CheckResult) -> Lines:
    if result.valid and result.checked > 1:
        yield f"valid: all {result.checked:,} obey the rules"
    elif result.valid:
        yield f"valid: {_one_solution(result)}{_of_cost(result, result.cost)}"
    elif result.valid is not None:
        yield f"not valid: {result.reason}"


@_lines.register
def _hint(result: results.HintResult) -> Lines:
    if result.status == "stopped":
        yield f"The verdict is {result.verdict}"
    else:
        yield f"{result.verdict}: {result.reason}" if result.reason else result.verdict
    yield from result.advice
    if result.followed is not None:
        family = family_of(result.subject)
        draw = family.draw_labelled if isinstance(family, Labelling) else family.draw
        yield draw(result.subject, result.followed)


@_lines.register
def _disassemble(result: results.DisassembleResult) -> Lines:
    yield _assembly_figures(result)
    if result.featured and result.matching != 0:
        yield from (result.farthest or result.featured).lines(
            result.subject, assemble=bool(result.assembly_moves)
        )


def _assembly_figures(result: results.DisassembleResult) -> str:
    if result.status == "unsolvable":
        return _no_solution(result)
    if result.status == "stopped":
        if not result.so_far:
            return "No assembly was reached"
        tried, apart = (result.so_far[figure] or 0 for figure in ("assemblies", "separable"))
        best = f"; the highest level is {result.dotted_level}" if apart else ""
        if result.needs_play:
            best = f"; a way was found at --play {result.needs_play:g}"
        return f"So far {_solutions(result, tried)}, {apart:,} separable{best}"
    turns = f", with {plural(result.turns, 'turn')}" if result.turns else ""
    if result.assemblies is None:
        return f"an assembly comes apart, and there may be more; level {result.dotted_level}{turns}"
    figures = f"{_solutions(result, result.assemblies or 0)}, {result.separable:,} separable"
    if result.reason:
        return f"{figures}: {result.reason}"
    matching = f", {result.matching:,} of level {result.min_level} or more" if result.matching else ""
    highest = "" if result.separable == 1 else "highest "
    return f"{figures}{matching}; {highest}level {result.dotted_level}{turns}"


@_lines.register
def _verify(result: results.VerifyResult) -> Lines:
    if result.valid:
        yield f"valid: {result.statement}"
        yield f"Grounds: {result.grounds}."
    elif result.valid is None:
        yield "The certificate is neither accepted nor rejected"
    else:
        yield f"not valid: {result.reason}"


@_lines.register
def _export(result: results.ExportResult) -> Lines:
    if result.status == "unsolvable":
        yield _no_solution(result)
    else:
        yield f"wrote {', '.join(result.files) or ('its address' if result.url else 'nothing')}"
        if result.url:
            yield result.url
        if fit := result.fit:
            sizes = f"a bevel of {fit['bevel']:g} mm and a clearance of {fit['clearance']:g} mm"
            yield f"Its turns need a play of {fit['play']:g} cells, so the pieces have {sizes}."


@_lines.register
def _decode(result: results.DecodeResult) -> Lines:
    if result.valid:
        yield f"valid: {_one_solution(result)}{_of_cost(result, result.cost)}"
        yield _drawing(result, result.solution)
    elif result.valid is not None:
        yield f"not valid: {result.reason}"
    elif result.status == "unsolvable":
        yield str(result.reason)


@_lines.register
def _view(result: results.ViewResult) -> Lines:
    shown = _solutions(result, result.shown) if result.shown else "the puzzle unsolved"
    yield f"Wrote {result.files[0]}, with {shown}" if result.files else "No file was written"
    if result.status == "unsolvable":
        yield _no_solution(result)


def _drawing(result: Result, solution: Solution) -> str | Text:
    return family_of(result.subject).printed(result.subject, solution)


def _solutions(result: Result, number: int) -> str:
    """Such as `2 rakings` or `12 fixed assemblies`."""
    return family_of(result.subject).solutions_in_words(number, result.symmetry)


def _one_solution(result: Result) -> str:
    noun = family_of(result.subject).solution_noun
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _of_cost(result: Result, cost: int | None, cheapest: bool = False) -> str:
    """Such as ` of 8 turns (par)`; nothing where there is no cost."""
    if cost is None:
        return ""
    family = family_of(result.subject)
    return f" of {family.cost_in_words(cost)}" + (f" ({family.cheapest_name})" if cheapest else "")


def _no_solution(result: Result) -> str:
    return f"unsolvable: {result.reason}"


def _certificate(folder: object) -> list[str]:
    return [] if folder is None else [f"The certificate is in {folder}; `verify` checks it."]
