from . import cover as cover
from . import search as search
from . import series as series
