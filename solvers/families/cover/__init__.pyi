from .family import FAMILY as FAMILY
from .search import NativeCovers as NativeCovers
