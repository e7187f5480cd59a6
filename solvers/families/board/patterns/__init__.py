"""Additive pattern databases.

A pattern is a few tiles. Its state is a *footprint* (the cells that it covers, and the region of the
others that holds the blank) and an *order* (its tiles as read row by row). Moving one of its tiles changes
its distance from home by exactly one, so a table keeps only the second bit of each distance.
"""
