from encoders.pencil.rules.digits import MoveApart
from puzzles.pencil.keys import Switch

VARIANT = Switch("antiking", MoveApart("king", (0, 1), (1, -1), (1, 0), (1, 1)), title="Anti-king")
