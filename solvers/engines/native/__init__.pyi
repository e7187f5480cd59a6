from . import cover as cover
from . import search as search
