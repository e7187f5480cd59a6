"""What a family supplies so that every verb can be held to its list of solutions."""

from solvers.families import family_of


class Notation:
    """A solution, whole or in part, is a tuple of steps: plain values, in the order that `hint` counts them.

    Nothing that judges here may call the code that it judges.
    """

    # Whether a part is the start of a solution, rather than any of its steps.
    is_sequence = False
    # Whether `forced` and `conflict` apply.
    has_clues = True
    # Whether a conflict is of given steps alone, unless the puzzle has no solution anyway.
    blames_given_first = True
    # Ways to write a part as text. For each, a method `as_NAME(part, rng)` gives None if it cannot.
    TEXTS = ()
    # The formats for other solvers, and those that hold the puzzle itself.
    SOLVER_FORMATS = ("dimacs", "wcnf", "cpsat", "lp")
    PUZZLE_FORMATS = ()

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def steps(self, content):
        """Those of a solution's JSON."""
        raise NotImplementedError

    def whole(self, solution):
        """The steps of a whole solution, with any that its JSON leaves unsaid."""
        return self.steps(solution.to_json())

    def can_drop(self, clue):
        """Whether the puzzle can be asked again without a clue that a conflict names."""
        return True

    def step(self, value):
        """One step, as `hint` gives it in `next` and `remove`."""
        return value

    def as_json(self, part):
        raise NotImplementedError

    def as_value(self, part):
        raise NotImplementedError

    def as_printed(self, part, rng):
        return family_of(self.puzzle).draw(self.puzzle, self.as_value(part)).plain

    def strayed(self, part, rng):
        """The part with a step added or changed at random, which may break a rule."""
        raise NotImplementedError

    def some_of(self, whole, rng):
        length = rng.randint(0, len(whole))
        if self.is_sequence:
            return whole[:length]
        return tuple(whole[index] for index in sorted(rng.sample(range(len(whole)), length)))

    def keeps(self, whole, part):
        if self.is_sequence:
            return whole[: len(part)] == part
        return set(part) <= set(whole) and len(set(part)) == len(part)

    def marks(self, steps):
        """Without the steps that a whole solution may leave unsaid, such as a variable that is false."""
        return steps

    def shared(self, wholes):
        """The JSON of what `forced` should find in these solutions."""
        raise NotImplementedError

    def found_shared(self, content):
        """What `forced` found, in a form that equals `shared` if it is right."""
        return content

    def obeys(self, whole, clue):
        """Whether a solution has the given step that a clue of `conflict` names."""
        raise NotImplementedError

    def is_solvable_with(self, clues, part, bounds):
        """Whether there is a solution once the other clues, and the rest of the given part, are dropped.

        None if that cannot be told.
        """
        raise NotImplementedError

    def advice_fault(self, advice, kept, step, wholes):
        """What is false in a hint's sentences. `wholes` are the solutions that have the `kept` steps."""

    def is_same_puzzle(self, other, format):
        return other == self.puzzle


def common_and_open(collections):
    """What is in all of them, and what is in only some."""
    sets = [set(each) for each in collections]
    common = set.intersection(*sets)
    return common, set.union(*sets) - common
