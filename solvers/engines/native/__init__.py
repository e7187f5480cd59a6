"""The native engine for any model: exact cover, a frontier sweep, and a search on bit masks.

It reads a model's constraints for itself, and shares no code with their lowering to CNF.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
