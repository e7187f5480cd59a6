from .reader import problem_names as problem_names
from .reader import read_xmpuzzle as read_xmpuzzle
from .writer import write_xmpuzzle as write_xmpuzzle
