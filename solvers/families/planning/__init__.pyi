from .family import FAMILY as FAMILY
from .search import open_search as open_search
