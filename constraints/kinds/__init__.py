"""The kinds of constraint in a flat model, one to a file. A new one is a `Constraint`, listed here."""

from constraints.kinds.all_different import AllDifferent
from constraints.kinds.any_of import AnyOf
from constraints.kinds.automaton import Automaton
from constraints.kinds.cardinality import Cardinality
from constraints.kinds.circuit import Circuit
from constraints.kinds.clause import Clause
from constraints.kinds.computed import Computed
from constraints.kinds.connected import Connected
from constraints.kinds.constraint import Constraint
from constraints.kinds.element import Element
from constraints.kinds.extreme import Extreme
from constraints.kinds.graph import Graph
from constraints.kinds.linear import Linear
from constraints.kinds.partition import Partition
from constraints.kinds.paths import DisjointPaths
from constraints.kinds.reachable import Reachable
from constraints.kinds.runs import Runs
from constraints.kinds.table import Table
from constraints.kinds.within import Within

KINDS: tuple[type[Constraint], ...] = (
    Clause,
    AnyOf,
    Cardinality,
    Runs,
    Linear,
    Within,
    AllDifferent,
    Table,
    Element,
    Automaton,
    Computed,
    Extreme,
    Circuit,
    Connected,
    Reachable,
    Partition,
    DisjointPaths,
)

__all__ = [
    "KINDS",
    "AllDifferent",
    "AnyOf",
    "Automaton",
    "Cardinality",
    "Circuit",
    "Clause",
    "Computed",
    "Connected",
    "Constraint",
    "DisjointPaths",
    "Element",
    "Extreme",
    "Graph",
    "Linear",
    "Partition",
    "Reachable",
    "Runs",
    "Table",
    "Within",
]
