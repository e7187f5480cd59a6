"""A small puzzle in a box with thin walls, whose openings are drawn in half cells and meet at an edge."""

NOTCHED = '''
name = "Notched"
lattice = "cube"
target = """
###
###

###
###
"""

[box]
wall = 0.25
top = """
######
######
###...
###...
"""
south = """
###...
###...
######
######
"""

[[piece]]
name = "I"
shape = """
#

#
"""
count = 6
'''
