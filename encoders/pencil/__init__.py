"""Pencil puzzles as models: their rules, measures and genres."""

import lazy_loader

# The names in __init__.pyi are imported on first use, so a genre loads only the parts that it chooses.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
