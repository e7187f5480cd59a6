from encoders.pencil.rules.digits import MoveApart
from puzzles.pencil.keys import Switch

VARIANT = Switch("antiknight", MoveApart("knight", (1, -2), (1, 2), (2, -1), (2, 1)), title="Anti-knight")
