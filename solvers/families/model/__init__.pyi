from . import reasoning as reasoning
from .family import FAMILY as FAMILY
