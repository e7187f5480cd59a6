"""A solver-neutral modelling language, and its lowering to CNF."""

import lazy_loader

# The names in __init__.pyi are imported on first use, so that only a model with arrays loads NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
