from encoders.pencil.rules.extremes import Extreme, GreyCells
from puzzles.pencil.keys import Extra

VARIANT = Extra(GreyCells("maximum", is_high=True), Extreme("maximum", is_high=True))
