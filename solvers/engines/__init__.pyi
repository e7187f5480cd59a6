from . import clause_solver as clause_solver
from . import deducing as deducing
from . import least_cost as least_cost
from . import sat as sat
from . import series as series
