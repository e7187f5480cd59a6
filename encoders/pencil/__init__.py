"""Pencil puzzles as models: their rules, measures and genres."""

from encoders.pencil.encoding import PencilEncoding, encode
from encoders.pencil.model import PencilModel
from encoders.pencil.unknowns import Unknowns

__all__ = ["PencilEncoding", "PencilModel", "Unknowns", "encode"]
