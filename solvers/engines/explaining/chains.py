"""The chain of a supposition: just the links that its clash needs, with routine ones folded together."""

from collections import ChainMap
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice

from solvers.engines.explaining.cases import Case
from solvers.engines.explaining.citing import Citer, Step, merged, traced, trimmed, union
from solvers.engines.explaining.parts import CLASH, Gist
from solvers.engines.explaining.reasoner import Cause

# Links that only follow a line.
_ROUTINE = (Gist.GOES_ON, Gist.DEAD_END, Gist.NO_BRANCH)
_LONGEST_UNFOLDED = 4


def chain_of(case: Case, unsaid: Mapping[int, Cause], citer: Citer) -> list[Step]:
    """The steps that lead to its clash, in order. They are not yet trimmed."""

    def unsaid_among(count: int) -> Mapping[int, Cause]:
        first = islice(case.causes.items(), count)
        own = {each: cause for each, cause in first if each not in case.said and isinstance(cause, Cause)}
        return ChainMap(own, unsaid)  # type: ignore[arg-type]

    all_unsaid = unsaid_among(len(case.causes))
    wanted = {CLASH}
    keyed: list[tuple[Hashable, Step]] = []
    for index, (literal, cause) in reversed(list(enumerate(case.causes.items()))):
        if literal not in wanted:
            continue
        if isinstance(cause, Case):
            chain = tuple(chain_of(cause, unsaid_among(index), citer))
            premises = tuple(each for each in _premises_of(chain) if each != -literal)
            keyed.append((literal, Step("supposition", (literal,), (), premises, chain=chain)))
        else:
            step, key, _ = traced(literal, cause, all_unsaid)
            keyed.append((citer.round_one_mark(step) or (key, cause), step))
        wanted.update(keyed[-1][1].premises)
    (_, broken), *others = keyed
    links: dict[Hashable, list[Step]] = {}
    for key, step in reversed(others):
        links.setdefault(key, []).append(step)
    return [*map(merged, links.values()), broken]


def length_of(chain: Sequence[Step]) -> int:
    """How many links it has, with those of its cases."""
    return sum(1 + length_of(link.chain) for link in chain)


def cited_chain(
    literal: int, links: Sequence[Step], is_known: Callable[[int], bool], given: Collection[int], citer: Citer
) -> Step:
    """The supposition that shows a literal. It may drop only those known facts that are `given`."""
    chain: list[Step] = []
    wanted: set[int] = set()
    for index, link in reversed(list(enumerate(links))):
        used = tuple(each for each in link.literals if each in wanted)
        if link.literals and not used:
            continue
        holds = _with(is_known, {-literal, *union(earlier.literals for earlier in links[:index])})
        if link.chain:
            chain.insert(0, cited_chain(used[0], link.chain, holds, given, citer))
        else:
            chain.insert(0, citer.cited(replace(link, literals=used), holds))
        wanted.update(chain[0].premises)
    whole = merged(chain)
    premises = tuple(filter(is_known, whole.premises))
    step = Step("supposition", (literal,), whole.reasons, premises, whole.pieces, chain=_folded(chain))
    # What earlier steps gave stays, since the chain needs those steps.
    found = [each for each in premises if each not in given]
    return trimmed(step, citer.network, lambda fact: fact in premises, found)


def _premises_of(links: Sequence[Step]) -> tuple[int, ...]:
    """Those that no earlier one of them gives."""
    premises: list[int] = []
    given: set[int] = set()
    for link in links:
        premises += [each for each in link.premises if each not in given]
        given.update(link.literals)
    return tuple(dict.fromkeys(premises))


def _needs(link: Step, others: Sequence[Step]) -> bool:
    return any(each in link.premises for other in others for each in other.literals)


def _with(is_known: Callable[[int], bool], supposed: Collection[int]) -> Callable[[int], bool]:
    return lambda literal: literal in supposed or is_known(literal)


def _is_routine(link: Step) -> bool:
    return link.gist in _ROUTINE and len(link.reasons) == 1


def _folded(chain: Sequence[Step]) -> tuple[Step, ...]:
    """In a long chain, each run of routine links becomes one."""
    *links, broken = chain
    if len(links) <= _LONGEST_UNFOLDED:
        return tuple(chain)
    needed = set(union(link.premises for link in chain if link is broken or not _is_routine(link)))
    folded: list[Step] = []
    for is_routine, group in groupby(_in_runs(links), _is_routine):
        run = list(group)
        if not is_routine or len(run) == 1:
            folded += run
            continue
        whole = merged(run)
        later = needed.union(*(link.premises for link in links if _is_routine(link) and link not in run))
        # That a line does not branch is plain, unless another link needs it.
        literals = (
            each for link in run for each in link.literals if link.gist != Gist.NO_BRANCH or each in later
        )
        folded.append(
            replace(whole, literals=tuple(literals), premises=_premises_of(run), gist=Gist.FOLLOWS_ON)
        )
    return (*folded, broken)


def _in_runs(links: Sequence[Step]) -> list[Step]:
    """Each still after those that it needs, but with links of one sort together as far as that allows."""
    waiting, ordered = list(links), list[Step]()
    while waiting:
        ready = [link for index, link in enumerate(waiting) if not _needs(link, waiting[:index])]
        alike = (link for link in ready if ordered and _is_routine(link) == _is_routine(ordered[-1]))
        ordered.append(next(alike, ready[0]))
        waiting.remove(ordered[-1])
    return ordered
