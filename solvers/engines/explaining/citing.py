"""What a step rests on: traced back through what goes without saying, and cut down to what it needs."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from solvers.core.deductions import Kind
from solvers.engines.explaining.entailing import Entailing, Excerpt, is_satisfiable, needed, solver_for
from solvers.engines.explaining.network import Network
from solvers.engines.explaining.parts import CLASH, Gist, Part, Piece, Why
from solvers.engines.explaining.reasoner import Cause
from solvers.runtime.budget import Budget

T = TypeVar("T")

_FEW_FACTS = 4
OF_CANDIDATES = (Gist.ONLY_VALUE, Gist.ONLY_PLACE)
# These are the heart of a step even if they only settle a helper.
_TELLING = (
    Gist.ONLY_CHOICE,
    Gist.CUT_OFF,
    Gist.ONLY_LINK,
    Gist.REGION_FULL,
    Gist.REGION_GROWS,
    Gist.NO_ROOM,
    Gist.TWO_REGIONS,
)


@dataclass(frozen=True)
class Step:
    """The `reasons` force the `literals`, given the `premises`. `pieces` are the constraints that it uses.

    A `gist` is the argument of one reason, the `focus`, and is `about` some literals. A supposition's `chain`
    follows from the opposite of its literal, and ends in a step with no literals, which is a broken rule.
    """

    kind: Kind
    literals: tuple[int, ...]
    reasons: tuple[Hashable, ...]
    premises: tuple[int, ...]
    pieces: tuple[Piece, ...] = ()
    gist: Gist | None = None
    focus: Hashable | None = None
    about: Sequence[int] = ()
    chain: tuple["Step", ...] = ()
    # The part that made the last inference, and the few sets of values that its integers can have, if so.
    part: Part | None = None
    value_sets: Sequence[Sequence[int]] = ()
    # For a search with no chain: the rules that it needs, wherever they apply.
    rules: tuple[Hashable, ...] = ()
    # Premises that its sentence has already said.
    supposed: tuple[int, ...] = ()


class Trace(NamedTuple):
    """A step that is not yet trimmed. Those with one `key` are said together.

    `weight` is how many times a reason was applied.
    """

    step: Step
    key: Hashable
    weight: int


def traced(literal: int, cause: Cause, unsaid: Mapping[int, Cause]) -> Trace:
    whys = [cause.part.why(cause.seen, literal)]
    followed = set()
    for why in whys:
        for premise in why.premises:
            if premise in unsaid and premise not in followed:
                followed.add(premise)
                whys.append(unsaid[premise].part.why(unsaid[premise].seen, premise))
    pieces = union(why.pieces for why in whys)
    last = whys[0]
    heart = _heart(whys)
    step = Step(
        "direct",
        () if literal == CLASH else (literal,),
        tuple(dict.fromkeys(piece.reason for piece in pieces if piece.reason is not None)),
        tuple(each for each in union(why.premises for why in whys) if each not in unsaid),
        pieces,
        heart.gist,
        heart.pieces[0].reason,
        heart.about,
        part=cause.part,
    )
    weight = sum(why.pieces[0].reason is not None for why in whys)
    return Trace(step, _key(step, cause, last, followed), weight)


def _heart(whys: Sequence[Why]) -> Why:
    """The inference that tells most. The last comes first, and is passed over if it only finishes off."""
    last = whys[0]
    is_either_or = last.gist == Gist.ONLY_VALUE and len(last.about) == 2
    if last.gist and not is_either_or:
        return last
    telling = [why for why in whys if why.gist in _TELLING]
    named = [why for why in whys if why.pieces[0].reason is not None]
    return [*telling, *named, last][0]


def _key(step: Step, cause: Cause, last: Why, helpers: Collection[int]) -> Hashable:
    if cause.part.is_wide and last.gist:
        return cause.part, frozenset(step.premises)
    if last.gist is None and helpers and len(last.pieces) == 1:
        # A helper has been settled, and this is one of the clauses that spell out what that means.
        settled = frozenset(each for each in last.premises if each > 0 and each in helpers)
        return frozenset(step.reasons), frozenset(step.premises), len(step.reasons) > 1 or settled
    return cause.part, last.gist


def merged(steps: Sequence[Step]) -> Step:
    """One step that gives all that they do, with the gist of the first."""
    return replace(
        steps[0],
        literals=union(step.literals for step in steps),
        reasons=union(step.reasons for step in steps),
        premises=union(step.premises for step in steps),
        pieces=union(step.pieces for step in steps),
    )


def union(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(each for group in groups for each in group))


class Citer(NamedTuple):
    """`rule_of` gives the rule that a reason belongs to. `is_clue` tells those that a setter could drop."""

    network: Network
    rule_of: Callable[[Hashable], Hashable]
    is_clue: Callable[[Hashable], bool]
    budget: Budget

    def rules(self, step: Step) -> set[Hashable]:
        return set(map(self.rule_of, step.reasons))

    def round_one_mark(self, step: Step) -> Hashable:
        """A key for all that one mark forces under one rule, at however many places. None for other steps."""
        if step.gist or len(step.premises) != 1 or len(step.pieces) != 1 or isinstance(step.part, Entailing):
            return None
        if step.focus is None or self.is_clue(step.focus):
            return None
        return self.rule_of(step.focus), step.premises

    def cited(self, step: Step, is_known: Callable[[int], bool]) -> Step:
        """A direct step, with just what it needs."""
        self.budget.check()
        if len(step.pieces) == 1 and step.gist and not any(map(self.is_clue, step.reasons)):
            return step
        cut = trimmed(step, self.network, is_known)
        if step.focus not in (None, *cut.reasons) and self.rules(cut) == {self.rule_of(step.focus)}:
            return replace(cut, focus=cut.reasons[0])
        is_of_its_part = cut.focus in cut.reasons and cut.focus == step.pieces[0].reason
        if isinstance(step.part, Entailing) and is_of_its_part and self.is_clue(cut.focus):
            # Under the premises of a broken rule there would be none.
            return replace(cut, value_sets=step.part.value_sets(cut.premises if cut.literals else ()))
        return cut


def trimmed(step: Step, network: Network, is_known: Callable[[int], bool], kept: Sequence[int] = ()) -> Step:
    """Drop the reasons that it can do without, the farthest first, and then the facts that are not `kept`.

    Any known fact about its variables may stand in, since one that came later can make a reason spare.
    """
    own = {abs(literal) for literal in (*step.literals, *kept)}

    def matters(variable: int) -> bool:
        return variable in own or is_known(variable) or is_known(-variable)

    excerpt = Excerpt(network.model, step.pieces, switched=True, matters=matters)
    inward = excerpt.inward
    facts = [each for variable in excerpt.variables for each in (variable, -variable) if is_known(each)]
    facts.sort(key=lambda each: (each in network.constants, each in network.marks, each in step.premises))
    denial = tuple(-inward[literal] for literal in step.literals)
    clauses = (*excerpt.clauses, denial) if denial else excerpt.clauses
    with solver_for(clauses, len(inward) // 2) as solver:
        fixed = [inward[each] for each in kept if each in inward]
        assumed = [inward[each] for each in facts if each not in kept]
        switches = [inward[excerpt.switches[reason]] for reason in reversed(step.reasons)]
        if is_satisfiable(solver, fixed + assumed + switches) is not False:
            return step
        switches = needed(solver, fixed + assumed, switches)
        fewest = needed(solver, fixed + switches, assumed)
        later = {inward[each] for each in facts if each in network.marks and each not in step.premises}
        if later and len(fewest) > _FEW_FACTS and step.gist not in OF_CANDIDATES:
            # A mark that came later can stand for many earlier ones.
            others = needed(solver, fixed + switches, sorted(assumed, key=lambda fact: fact in later))
            fewest = min(fewest, others, key=len)
        used = {*switches, *fewest}
    reasons = tuple(reason for reason in step.reasons if inward[excerpt.switches[reason]] in used)
    return replace(
        step,
        reasons=reasons,
        premises=tuple(sorted([*kept, *(each for each in facts if inward[each] in used)], key=abs)),
        pieces=tuple(piece for piece in step.pieces if piece.reason in (None, *reasons)),
        gist=step.gist if step.focus in (None, *reasons) else None,
    )
