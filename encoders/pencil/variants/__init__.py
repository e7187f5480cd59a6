"""What may be added to any grid of numbers. Each is a file named for its key, which has a `VARIANT`."""

from encoders.pencil.folder import Folder
from puzzles.pencil.keys import Key

VARIANTS = Folder[Key](__name__, "VARIANT")
