"""How a puzzle shows itself as the last value of a notebook cell."""


class Displayable:
    """Base of every puzzle value."""
