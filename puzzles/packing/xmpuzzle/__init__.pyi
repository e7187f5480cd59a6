from .reader import read_xmpuzzle as read_xmpuzzle
from .writer import write_xmpuzzle as write_xmpuzzle
