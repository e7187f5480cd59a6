"""A solver-neutral modelling language, and its lowering to CNF."""

from constraints.expressions import Condition, Expression, Integer, Literal
from constraints.graph_model import Paths, Regions, Route, Tree
from constraints.grid import Grid
from constraints.model import Model
from constraints.planning import Planning
from constraints.values import Assignment

__all__ = [
    "Assignment",
    "Condition",
    "Expression",
    "Grid",
    "Integer",
    "Literal",
    "Model",
    "Paths",
    "Planning",
    "Regions",
    "Route",
    "Tree",
]
