from . import clause_solver as clause_solver
from . import least_cost as least_cost
