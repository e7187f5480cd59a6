"""The command line: `python -m solvers.cli VERB PUZZLE... [options]`."""

import lazy_loader

# `--help` needs only the commands' signatures, and not the code that performs them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
