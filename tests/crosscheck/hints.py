"""`hint`: its verdict, its costs, what it says to take back, and the step that it gives."""

import solvers
from tests.crosscheck.case import Check
from tests.crosscheck.reference import ORDERED_FORMS


def checks(family):
    features = ["a hint that goes on", "a hint that is complete", "a hint that steps back"]
    yield Check(_ask_for_a_hint, 0.25, tuple(features))


def _ask_for_a_hint(trial):
    if (reference := trial.reference) is None:
        return
    rng = trial.rng
    part = reference.some_whole() if reference.costs and rng.random() < 0.15 else reference.some_part()
    form, written = reference.written(part)
    engine = "auto" if rng.random() < 0.85 or trial.family.horizon else rng.choice(trial.family.engines)
    trial.context = f"a hint on {engine} for {part} as {form}"
    hint = trial.ask(solvers.hint, written, engine=engine, separable="separable" in trial.question)
    keeps_order = form in ORDERED_FORMS or reference.notation.is_sequence
    if _is_past_the_horizon(trial, hint):
        kept = part[: len(part) - hint.step_back]
        trial.require(not reference.keeping(kept), f"the best finish is said to cost {hint.cost}")
    elif reference.keeping(part):
        _judge_alive(trial, hint, part, keeps_order)
    elif reference.costs:
        _judge_dead(trial, hint, part, keeps_order)
    else:
        trial.expect("the hint", (hint.verdict, hint.step_back, hint.next), ("dead", None, None))


def _is_past_the_horizon(trial, hint):
    horizon = trial.family.horizon
    return horizon is not None and hint.cost is not None and hint.cost > horizon


def _judge_alive(trial, hint, part, keeps_order):
    reference = trial.reference
    cost, least = _least(reference.keeping(part)), _least(reference.costs)
    verdict = "optimal" if cost is not None and cost == least else "finishable"
    trial.expect("the verdict", hint.verdict, verdict)
    trial.expect("step_back", hint.step_back, 0)
    trial.expect("optimal_cost", hint.optimal_cost, least)
    if cost is not None and keeps_order:
        back = _steps_back(reference, part, {"cost": least})
        trial.expect("step_back_to_optimal", hint.step_back_to_optimal, back)
    _judge_next(trial, hint, part)


def _judge_dead(trial, hint, part, keeps_order):
    reference, notation = trial.reference, trial.reference.notation
    trial.expect("the verdict", hint.verdict, "dead")
    if trial.faults:
        return
    if keeps_order:
        trial.expect("step_back", hint.step_back, _steps_back(reference, part, {}))
    if notation.is_sequence:
        kept = part[: len(part) - hint.step_back]
    else:
        kept, lifted = list(part), [notation.step(each) for each in hint.remove]
        for step in lifted:
            kept.remove(step)
        for step in lifted:
            trial.require(not reference.keeping((*kept, step)), f"{step} is taken back, but could stay")
    trial.reach("a hint that steps back")
    _judge_next(trial, hint, tuple(kept))


def _judge_next(trial, hint, kept):
    """The next step must be new, and lead to the cheapest finish. There is none just if that is reached."""
    notation, finishes = trial.reference.notation, trial.reference.keeping(kept)
    cost = _least(finishes)
    trial.require(finishes, f"{kept} is kept, but cannot be finished")
    trial.expect("the cost of the finish", hint.cost, cost)
    best = [whole for whole in finishes if finishes[whole] == cost]
    if hint.next is None:
        is_whole = any(len(notation.marks(whole)) == len(notation.marks(kept)) for whole in best)
        trial.require(is_whole, f"{kept} is called complete")
        trial.reach("a hint that is complete")
        return
    step = notation.step(hint.next)
    followed = (*kept, step)
    trial.require(
        not any(notation.keeps(kept, whole) for whole in best), f"{kept} is complete, but {step} is next"
    )
    trial.require(any(notation.keeps(whole, followed) for whole in best), f"{step} leads to no best finish")
    fault = notation.advice_fault(hint.advice, kept, step, list(finishes))
    trial.require(fault is None, fault)
    trial.reach("a hint that goes on")


def _least(costs):
    return None if None in costs.values() else min(costs.values(), default=None)


def _steps_back(reference, part, bounds):
    return next(back for back in range(len(part) + 1) if reference.keeping(part[: len(part) - back], bounds))
