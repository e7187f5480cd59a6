"""A garden raked in a picture, or as a level of a game."""

from puzzles.garden import Garden, Raking
from puzzles.render.pages.garden import Level, garden_page
from puzzles.render.pictures.garden import garden_picture, steps_picture
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.svg import Picture
from puzzles.wording import plural
from solvers.core.view import PageKind, View, sentences

_RULE_NOTES = {"plain": "", "wide-rake": "wide rake", "no-u-turn": "no U-turns"}


class GardenView(View[Garden, Raking]):
    page_kind = PageKind("gardens", garden_page)
    is_game = True

    def cards(self, remark: str) -> list[Card]:
        rakings = sorted(self.shown, key=lambda raking: raking.cost)
        return [self._card(raking, remark) for raking in rakings or self.drawn]

    def printed_answer(self, raking: Raking) -> Picture:
        return steps_picture(self.puzzle, [raking.path], [])

    def entry(self, remark: str) -> Level:
        return Level(self.puzzle, self.title, self.least_cost, self.cheapest_shown(), sentences(remark))

    def _card(self, raking: Raking | None, remark: str) -> Card:
        par = self.least_cost
        whole = raking is not None and self.is_whole(raking)
        sealed = False
        score = ""
        if raking is not None:
            sealed = whole and raking.cost == par
            score = plural(raking.cost, "turn")
            if sealed:
                score += ": par"
            elif not whole:
                score += " so far"
        target = "" if sealed or par is None else f"par is {par}"
        note = sentences(_RULE_NOTES[self.puzzle.rule], score, target, remark)
        return Card(garden_picture(self.puzzle, raking, sealed=sealed), self.title, note)
