"""`solve --explain`: each step is true, follows on a fresh solver from what it cites, and has no spare clue.

A rule for the whole grid could force a small puzzle by itself. So a clue is called spare only against those
of the rule's constraints that the step uses.
"""

import copy
from collections import Counter
from dataclasses import replace

import solvers
from constraints import Integer
from encoders.pencil import encode
from encoders.pencil.encoding import named
from solvers.engines.sat import incremental
from solvers.families.pencil.study import Study
from solvers.runtime.run import Run
from tests.crosscheck.case import Check

_FEATURES = ("a direct step", "a supposition", "an explanation that stops short")


def checks(family):
    if family.name in ("pencil", "model", "integers"):
        yield Check(_ask_for_an_explanation, 0.4, _FEATURES)


def _ask_for_an_explanation(trial):
    if not trial.everything:
        return
    trial.context = "the explanation"
    explanation = trial.ask(solvers.solve, explain=True).explanation
    judge = (PencilJudge if trial.family.name == "pencil" else ModelJudge)(trial.puzzle)
    trial.faults += judge.faults(explanation.deductions, trial.everything)
    trial.expect("unique", explanation.unique, len(trial.everything) == 1)
    for deduction in explanation.deductions:
        trial.reach("a supposition" if deduction.because else "a direct step")
    if not explanation.unique:
        trial.reach("an explanation that stops short")


def forces(model, premises, conclusions):
    """With no conclusions: whether the premises clash."""
    with incremental(model, Run()) as solver:
        if conclusions:
            solver.clauses.add([-literal for literal in conclusions])
        return solver.solve(premises) is None


def _is_bare_search(deduction):
    """It cites whole rules, and has no chain."""
    return deduction.kind == "search" and not deduction.because


def _with(model, constraints):
    twin = copy.copy(model)
    twin.constraints = list(constraints)
    return twin


class _Judge:
    """`model` has every constraint, and `literals` reads marks in it."""

    def faults(self, deductions, solutions):
        faults, known = [], set(self.printed)
        for deduction in deductions:
            found = [*self._of_step(deduction, known), *self._of_chain(deduction, known)]
            faults += [f"{fault}: {deduction.text}" for fault in found]
            known.update(self.conclusions(deduction))
        shared = set.intersection(*map(self.truth, solutions))
        if not known <= shared:
            faults.append("a step concludes what some solution denies")
        # The one solution is whole without its crosses.
        needless = self.crosses if len(solutions) == 1 else ()
        if missed := [each for each in shared - known if self.is_mark(each) and each not in needless]:
            faults.append(f"{len(missed)} marks are forced, but not explained")
        return faults

    def _of_step(self, deduction, known):
        if not set(self.premises(deduction)) <= known:
            yield "it rests on what no step has given"
        if not self.follows(deduction):
            yield "what it cites does not force it"
        for clue in deduction.clues:
            if self.is_spare(deduction, clue):
                yield f"{clue.name} is spare"

    def _of_chain(self, deduction, known):
        if not deduction.because:
            return
        supposed = known | set(self.literals(deduction.supposes))
        if not forces(_with(self.model, ()), [*supposed - known, *self.conclusions(deduction)], ()):
            yield "it supposes something else"
        for link in deduction.because:
            yield from self._of_step(link, supposed)
            yield from self._of_chain(link, supposed)
            supposed.update(self.conclusions(link))
        if self.conclusions(deduction.because[-1]):
            yield "its chain ends in no broken rule"

    def is_spare(self, deduction, clue):
        return forces(*self.used_without(deduction, clue), self.conclusions(deduction))

    def premises(self, deduction):
        return self.literals(deduction.rests_on, deduction.rests_on_ruled_out)

    def conclusions(self, deduction):
        return self.literals(deduction.sets, deduction.rules_out)


class ModelJudge(_Judge):
    printed = crosses = ()

    def __init__(self, model):
        self.model = model.flat
        self.names = {index: clue.name for index, clue in self.model.clues.items()}

    def literals(self, marks, ruled_out=()):
        return [*marks, *(-variable for variable in ruled_out)]

    def truth(self, solution):
        return {each if each in solution.answer else -each for each in self.model.answer_variables}

    def is_mark(self, literal):
        return literal > 0 or -literal in self.model.answers

    def follows(self, deduction):
        cited = self._under({clue.name for clue in deduction.clues})
        return forces(cited, self.premises(deduction), self.conclusions(deduction))

    def used_without(self, deduction, clue):
        if _is_bare_search(deduction):
            return self._under({each.name for each in deduction.clues if each != clue}), self.premises(
                deduction
            )
        used = (constraint for reason, constraint in deduction.step.pieces if reason != clue)
        return _with(self.model, used), self.premises(deduction)

    def _under(self, names):
        """Constraints with no name always hold, unless none has one. Then only the gates do."""

        def holds(index, constraint):
            if self.names:
                return index not in self.names or self.names[index] in names
            is_gate = constraint.KEY == "any_of" or not isinstance(getattr(constraint, "when", True), bool)
            return is_gate or f"constraint {index + 1}" in names

        return _with(
            self.model, (each for index, each in enumerate(self.model.constraints) if holds(index, each))
        )


class PencilJudge(_Judge):
    def __init__(self, puzzle):
        self.puzzle = puzzle
        answer = solvers.solve(puzzle, engine="sat").solution
        largest = max(answer.values.values(), default=0) if puzzle.genre.kind == "numbers" else 0
        # Only to tell which clue each of a step's own constraints belongs to.
        self.study = Study(puzzle, answer, Run())
        self.encoding = encode(puzzle, traced=not self.study.is_opaque, largest_mark=largest)
        self.model = self.encoding.model.flat
        self.printed = self.study.printed
        self.crosses = {-drawn.number for times in self.encoding.unknowns.lines.values() for drawn in times}

    def literals(self, marks, ruled_out=(), encoding=None):
        unknowns = (encoding or self.encoding).unknowns
        found = [-unknowns.cells[cell].span.equals(value) for cell, value, _ in ruled_out]
        for (cell, value, to), times in Counter(marks).items():
            if to is None:
                variable = unknowns.cells[cell]
                is_integer = isinstance(variable, Integer)
                found.append(
                    variable.span.equals(value) if is_integer else (variable if value else ~variable).number
                )
            elif isinstance(value, str):
                joined = unknowns.together[cell, to].number
                found.append(joined if value == "joined" else -joined)
            elif value is None:
                found += [drawn.number for drawn in unknowns.lines[cell, to][:times]]
            else:
                found += [-drawn.number for drawn in unknowns.lines[cell, to][value:]]
        return found

    def truth(self, solution):
        holding = {literal.number for literal in self.encoding.unknowns.holding(solution)}
        return {each if each in holding else -each for each in self.model.answer_variables}

    is_mark = ModelJudge.is_mark

    def follows(self, deduction):
        """Both under just the rules and places that it cites, and in the puzzle with just its clues."""
        in_place = self.study.is_opaque or self._follows_in_place(deduction)
        return in_place and self._follows_without_other_clues(deduction)

    def is_spare(self, deduction, clue):
        if not self.study.is_opaque:
            return super().is_spare(deduction, clue)
        others = tuple(each for each in deduction.clues if each != clue)
        return self._follows_without_other_clues(replace(deduction, clues=others))

    def _follows_in_place(self, deduction):
        cited = self._under(deduction, deduction.clues)
        return forces(
            cited, [*self.premises(deduction), *self._shown(deduction.clues)], self.conclusions(deduction)
        )

    def _follows_without_other_clues(self, deduction):
        puzzle = self.puzzle
        content = {layer.key: dict(layer.blanked(puzzle)) for layer in puzzle.clue_layers}
        clues = {
            named(puzzle, layer.clue(puzzle, *each)): (layer.key, *each)
            for layer in puzzle.clue_layers
            for each in puzzle[layer.key].items()
        }
        if not clues.keys() >= set(deduction.clues):
            return True  # It cites a place that several clues make.
        for key, at, token in map(clues.get, deduction.clues):
            content[key][at] = token
        encoding = encode(puzzle.having(**content))
        if self.study.cap is not None:
            deduction = self._with_larger_values(deduction, encoding)
        premises = self.literals(deduction.rests_on, deduction.rests_on_ruled_out, encoding)
        conclusions = self.literals(deduction.sets, deduction.rules_out, encoding)
        # A 0 is a value that this model has already left out.
        is_ruled_out = (deduction.rules_out and not any(conclusions)) or premises.count(0) > self._absent(
            deduction, encoding
        )
        return is_ruled_out or forces(
            encoding.model.flat, list(filter(None, premises)), list(filter(None, conclusions))
        )

    def _with_larger_values(self, deduction, encoding):
        """To rule out the cap is to rule out all that is above it."""

        def spelt_out(marks):
            larger = [
                mark._replace(value=value)
                for mark in marks
                if mark.value == self.study.cap
                for value in encoding.unknowns.cells[mark.cell].span.values
                if value > mark.value
            ]
            return (*marks, *larger)

        return replace(
            deduction,
            rules_out=spelt_out(deduction.rules_out),
            rests_on_ruled_out=spelt_out(deduction.rests_on_ruled_out),
        )

    def _absent(self, deduction, encoding):
        return self.literals((), deduction.rests_on_ruled_out, encoding).count(0)

    def used_without(self, deduction, clue):
        others = [each for each in deduction.clues if each != clue]
        premises = [*self.premises(deduction), *self._shown(others)]
        if _is_bare_search(deduction):
            return self._under(deduction, others), premises
        pieces = deduction.step.pieces
        used = (each for reason, each in pieces if reason is None or self.study.origin(reason).clue != clue)
        return _with(self.model, used), premises

    def _shown(self, clues):
        return [literal for literal, clue in self.printed.items() if clue is None or clue in clues]

    def _under(self, deduction, clues):
        cited = {(citation.rule, citation.cells) for citation in deduction.rules}

        def holds(origin):
            if origin is None:
                return True
            words = origin.words(self.puzzle)
            is_everywhere = _is_bare_search(deduction) and words in deduction.sentences
            is_cited = is_everywhere or (words, origin.place.cells) in cited
            return is_cited and origin.clue in (None, *clues)

        origins = self.encoding.model.origins
        return _with(
            self.model,
            (each for index, each in enumerate(self.model.constraints) if holds(origins.get(index))),
        )
