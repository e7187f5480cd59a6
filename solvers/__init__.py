"""puzzleproof's verbs. Each takes a puzzle, a path or an example's name, and returns a result."""

import lazy_loader

from puzzles import display
from solvers.runtime.version import RELEASE

__version__ = RELEASE

# The names in __init__.pyi are imported on first use, so that `--help` is instant.
__getattr__, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# A star import must not hide Python's own `all`.
__all__ = [name for name in _names if name != "all"]


def _render(value: object) -> str:
    from solvers.present.notebook import markup  # Slow to load, and needed only in a notebook.

    return markup(value)


display.set_renderer(_render)
