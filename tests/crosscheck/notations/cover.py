"""A cover's steps are the indices of its options."""

from puzzles.cover import Cover
from tests.crosscheck.notations.notation import Notation, common_and_open
from tests.support.plain_cover import covers


class CoverNotation(Notation):
    TEXTS = ("indices", "printed")
    SOLVER_FORMATS = (*Notation.SOLVER_FORMATS, "dlx")

    def steps(self, content):
        return tuple(content["options"])

    def as_json(self, part):
        return {"options": list(part)}

    def as_value(self, part):
        return Cover(part)

    def as_indices(self, part, rng):
        return rng.choice([" ", ", ", "\n"]).join(map(str, part))

    def strayed(self, part, rng):
        unused = [option for option in range(len(self.puzzle.options)) if option not in part]
        if not unused:
            return part
        place = rng.randint(0, len(part))
        return (*part[:place], rng.choice(unused), *part[place:])

    def shared(self, wholes):
        options, undecided = common_and_open(wholes)
        return {"options": sorted(options), "open": sorted(undecided)}

    def obeys(self, whole, clue):
        return int(clue.name.removeprefix("given option ")) in whole

    def is_solvable_with(self, clues, part, bounds):
        """An item that is dropped may be covered any number of times."""
        problem, names = self.puzzle, {clue.name for clue in clues}
        ranges = {
            index: (item.fewest, item.most)
            for index, item in enumerate(problem.items)
            if f"item {item.name}" in names
        }
        options = [
            {item: problem.colours.get((index, item)) for item in option if item in ranges}
            for index, option in enumerate(problem.options)
            if any(problem.items[item].primary for item in option)
        ]
        return next(covers(ranges, options), None) is not None
