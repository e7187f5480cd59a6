"""The generator of levels, and surveys of random gardens."""
