from . import blame as blame
from .family import FAMILY as FAMILY
from .reasoning import reasoning_of as reasoning_of
from .search import WideningSearch as WideningSearch
from .view import PencilView as PencilView
