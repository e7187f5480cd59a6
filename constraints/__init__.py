"""A small solver-neutral model over Boolean variables, and its lowering to CNF."""

from constraints.model import Assignment, Model, Route
from constraints.parts import Literal

__all__ = ["Assignment", "Literal", "Model", "Route"]
