"""puzzlecad's files for OpenSCAD. Nothing in one is executed."""

from puzzles.packing.scad.reader import read_scad as read_scad
from puzzles.packing.scad.writer import write_scad as write_scad
