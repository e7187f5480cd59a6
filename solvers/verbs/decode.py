"""`decode`: an outside solver's answer to an export, as a checked solution."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, Unpack

from encoders.encoding import Encoding
from puzzles.errors import unknown
from puzzles.reading import text as texts
from solvers.core.abilities import Covering
from solvers.core.search import Costs
from solvers.engines.least_cost import with_helpers
from solvers.exports import replies
from solvers.exports.dlx import from_dlx
from solvers.runtime.concluding import conclude
from solvers.runtime.files import PathLike, blaming, read_bytes
from solvers.runtime.threads import Stream
from solvers.verbs.asking import AnyInquiry, inquire_outside
from solvers.verbs.loading import Source
from solvers.verbs.options import DecodeOptions, checks_options
from solvers.verbs.results import DecodeResult

_FORMATS = (*replies.VALUE_READERS, "dlx")
_NOT_A_SOLUTION = "these values do not solve the puzzle's export; give decode the options that export had"


@checks_options
def decode(
    puzzle: Source, answer: PathLike, *, format: str | None = None, **options: Unpack[DecodeOptions]
) -> DecodeResult:
    """Read an outside solver's answer to an export, and check it.

    `answer` is a file of what the solver printed. `format` is the export's, should that be unclear.
    """
    if format is not None and format not in _FORMATS:
        raise unknown("format", format, _FORMATS)
    inquiry = inquire_outside(puzzle, options, "decode")
    inquiry.run.heading["engine"] = "native"
    return conclude(inquiry.run, DecodeResult(), _snapshots(inquiry, answer, format))


def _snapshots(inquiry: AnyInquiry, answer: PathLike, format: str | None) -> Stream[DecodeResult]:
    with blaming(os.fsdecode(answer)):
        text = texts.decode(read_bytes(answer)).replace("\r\n", "\n").replace("\r", "\n")
        result = _from_text(inquiry, text, format)
    yield result


def _from_text(inquiry: AnyInquiry, text: str, format: str | None) -> DecodeResult:
    if replies.says_unsolvable(text):
        reason = "the outside solver reports no solution, which is not checked here"
        return DecodeResult(status="unsolvable", reason=reason)
    family = inquiry.family
    format = format or replies.guess_format(text, isinstance(family, Covering))
    if format != "dlx":
        return _from_values(inquiry, replies.VALUE_READERS[format](text))
    if not isinstance(family, Covering):
        raise family.refusal("dlx")
    form = family.as_exact_cover(inquiry.puzzle, inquiry.question.given)
    return _judged(inquiry, from_dlx(form, replies.dlx_options(text)))


def _from_values(inquiry: AnyInquiry, values: replies.Values) -> DecodeResult:
    """Only the answer variables are read, so a solver that prints no others will do."""
    for encoding in _encodings(inquiry, values.highest):
        model = encoding.model.flat
        true = [variable for variable in values.true if variable <= model.variable_count]
        whole = with_helpers(model, true)
        if model.violated(whole) is None:
            return _judged(inquiry, encoding.decode(whole))
    return DecodeResult(valid=False, reason=_NOT_A_SOLUTION)


def _encodings(inquiry: AnyInquiry, highest: int) -> Iterator[Encoding[Any]]:
    """The export's encoding. If it needed a horizon and none is named, each that the answer may be for."""
    family, question = inquiry.family, inquiry.question
    if not family.cheapest_by_default or question.costs.high is not None:
        yield family.encode(inquiry.puzzle, question)
        return
    if inquiry.obstacle:
        return
    for horizon in count():
        inquiry.run.budget.check()
        encoding = family.encode(inquiry.puzzle, replace(question, costs=Costs(None, horizon)))
        yield encoding
        # Some solvers leave out the variables that are false.
        if encoding.model.flat.variable_count > 2 * highest:
            return


def _judged(inquiry: AnyInquiry, solution: Any) -> DecodeResult:
    if fault := inquiry.fault(solution):
        return DecodeResult(valid=False, reason=fault)
    return DecodeResult(valid=True, solution=solution, cost=solution.cost)
