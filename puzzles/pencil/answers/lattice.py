"""Lines that follow a printed grid."""

from puzzles.pencil.answers.lines import Lines


class LatticeLines(Lines):
    """It goes with the layer `Lattice`, which draws the grid."""

    sentence = "Draw lines along the dashed grid, from one crossing to the next."
    grid = "none"
