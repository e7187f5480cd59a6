"""A garden raked in a picture, or as a level of a game."""

from __future__ import annotations

from puzzles.garden import Raking
from puzzles.pages.garden import Level, garden_page
from puzzles.pictures.garden import garden_picture
from puzzles.pictures.layout import Card
from puzzles.text import plural
from solvers.views.exhibit import Exhibit, PageKind, sentences

_RULE_NOTES = {"plain": "", "wide-rake": "wide rake", "no-u-turn": "no U-turns"}


class GardenExhibit(Exhibit):
    page_kind = PageKind("gardens", garden_page)

    def cards(self, remark: str) -> list[Card]:
        rakings = sorted(self.shown, key=lambda raking: raking.cost) or [None]
        return [self._card(raking, remark) for raking in rakings]

    def entry(self, remark: str) -> Level:
        return Level(self.puzzle, self.title, self.least_cost, self.cheapest_shown(), sentences(remark))

    def _card(self, raking: Raking | None, remark: str) -> Card:
        par = self.least_cost
        whole = raking is not None and self.is_whole(raking)
        sealed = raking is not None and whole and raking.cost == par
        if raking is None:
            score = ""
        else:
            score = plural(raking.cost, "turn") + (": par" if sealed else "" if whole else " so far")
        target = "" if sealed or par is None else f"par is {par}"
        note = sentences(_RULE_NOTES[self.puzzle.rule], score, target, remark)
        return Card(garden_picture(self.puzzle, raking, sealed=sealed), self.title, note)
