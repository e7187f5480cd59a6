"""How a puzzle shows itself as the last value of a notebook cell."""


class Displayable:
    """Base of every puzzle value. Jupyter and marimo call these methods."""

    def _repr_svg_(self) -> str:
        from solvers.present.notebook import puzzle_svg

        return puzzle_svg(self)

    def _repr_html_(self) -> str:
        return self._repr_svg_()
