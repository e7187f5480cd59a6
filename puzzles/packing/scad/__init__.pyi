from .reader import read_scad as read_scad
from .writer import write_scad as write_scad
