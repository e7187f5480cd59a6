"""How a value shows itself in a notebook. `solvers` knows how to draw them all, and hands down a renderer."""

from collections.abc import Callable

_renderer: Callable[[object], str] | None = None


def set_renderer(renderer: Callable[[object], str]) -> None:
    global _renderer
    _renderer = renderer


def rendered(value: object) -> str | None:
    """A puzzle as SVG, or a result as HTML. Without a renderer it is None, and a notebook shows the repr."""
    return None if _renderer is None else _renderer(value)


class Displayable:
    """Base of every puzzle value. Jupyter and marimo call these methods."""

    def _repr_svg_(self) -> str | None:
        return rendered(self)

    def _repr_html_(self) -> str | None:
        return rendered(self)
