from encoders.pencil.rules.extremes import Extreme, GreyCells
from puzzles.pencil.keys import Extra

VARIANT = Extra(GreyCells("minimum", is_high=False), Extreme("minimum", is_high=False))
