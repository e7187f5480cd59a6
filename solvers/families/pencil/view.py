"""A pencil puzzle's picture or page, which gives its genre and its rules."""

from puzzles.pencil import Answer, Pencil
from puzzles.render.pages.gallery import Album
from puzzles.render.pictures.layout import SLOT, Card, lines, stack
from puzzles.render.pictures.svg import FAINT_INK
from solvers.core.view import View

_MOST_LINES = 40


class PencilView(View[Pencil, Answer]):
    @property
    def rules(self) -> str:
        kind, rules = self.family.instructions(self.puzzle)
        return f"{kind[0].upper()}{kind[1:]}. {rules}".strip()

    def cards(self, remark: str) -> list[Card]:
        """The rules stand under the first."""
        first, *others = super().cards(remark)
        words = stack(lines(self.rules, SLOT, 12, FAINT_INK, most=_MOST_LINES), 0)
        scale = max(1, first.picture.width / SLOT)
        return [first._replace(picture=stack([first.picture, words.scaled(scale)], 10)), *others]

    def album(self, remark: str) -> Album:
        album = super().album(remark)
        return album._replace(note=f"{self.rules} {album.note}".strip())
