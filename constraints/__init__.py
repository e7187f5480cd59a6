"""A small solver-neutral model over Boolean variables, and its lowering to CNF."""

from constraints.literal import Literal
from constraints.model import Model
from constraints.values import Assignment, Route

__all__ = ["Assignment", "Literal", "Model", "Route"]
