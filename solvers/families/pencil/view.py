"""A pencil puzzle's picture or page, which gives its genre and its rules."""

from puzzles.pencil import Answer, Pencil
from puzzles.render.pages.gallery import Album
from puzzles.render.pictures.layout import Card
from solvers.core.view import View


class PencilView(View[Pencil, Answer]):
    @property
    def rules(self) -> str:
        kind, rules = self.family.instructions(self.puzzle)
        return f"{kind[0].upper()}{kind[1:]}. {rules}".strip()

    def cards(self, remark: str) -> list[Card]:
        """The rules stand under the first."""
        first, *others = super().cards(remark)
        return [first._replace(note=f"{first.note}\n{self.rules}".strip()), *others]

    def album(self, remark: str) -> Album:
        album = super().album(remark)
        return album._replace(note=f"{self.rules} {album.note}".strip())
