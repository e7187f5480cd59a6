"""Setting a puzzle, in four steps.

`attempts` makes a random layout and answer, with every clue that is true of them. `mending` changes that
until the answer is the only one. `thinning` takes away the clues that it can then spare. `steering` brings
the result to a grade. Solvers are limited by conflicts and never by the clock, so a seed decides its puzzle.
"""
