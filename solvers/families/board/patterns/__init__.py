"""Additive pattern databases.

A pattern is a few tiles. Its table holds, for each state, the fewest moves of those tiles that bring them
home. The patterns share no tile, so their distances add up to a lower bound for the board.

A state is a *footprint* (the cells that the tiles cover, and the region of the other cells that holds the
blank) and an *order* (the tiles as read row by row). A move changes a distance by exactly one, so a table
stores only the second bit of each: given the distance before a move, that bit tells whether it rose or fell.
"""
