"""How a check says no."""


class Rejected(Exception):
    """A certificate, or a part of one, does not hold. The message says why."""
