"""A packing's assemblies as pictures, in a gallery, or in the 3D viewer."""

from __future__ import annotations

from puzzles.packing import Assembly, Packing
from puzzles.pages.gallery import Album, gallery_page
from puzzles.pictures.layout import Card
from puzzles.pictures.packing import loose_pictures, packing_picture, tray_picture
from solvers.inquiry import Inquiry
from solvers.views.exhibit import Exhibit, PageKind, Request, sentences


def view(packing: Packing, inquiry: Inquiry, request: Request) -> Exhibit:
    """A burr's picture too is of an assembly that comes apart, for its owner can build no other."""
    if packing.lattice.solid and (request.page or packing.stick_length):
        from solvers.views.solids import SolidExhibit

        return SolidExhibit(packing, inquiry, request)
    return PackingExhibit(packing, inquiry, request)


class PackingExhibit(Exhibit):
    page_kind = PageKind("flat packings", gallery_page)

    def find(self) -> str | None:
        return None if self.request.unsolved else super().find()

    def cards(self, remark: str) -> list[Card]:
        return [
            Card(packing_picture(self.puzzle, assembly), self.title, sentences(self.note(assembly), remark))
            for assembly in self.shown or [None]
        ]

    def entry(self, remark: str) -> object:
        figures = [
            Card(packing_picture(self.puzzle, assembly), note=f"No. {ordinal} {self.note(assembly)}".strip())
            for ordinal, assembly in enumerate(self.shown, 1)
        ]
        return Album(
            self.title,
            sentences(self._summary(stopped=bool(remark)), remark),
            figures or [Card(tray_picture(self.puzzle))],
            loose_pictures(self.puzzle),
        )

    def note(self, assembly: Assembly | None) -> str:
        return "" if assembly is None or self.is_whole(assembly) else "unfinished"

    def _summary(self, stopped: bool) -> str:
        if not self.shown:
            return ""
        number = self.family.solutions_in_words(len(self.shown))
        if self.request.solution is not None:
            return number
        more = stopped or len(self.shown) == (self.request.limit or 1)
        return f"{number} ({self.inquiry.question.symmetry}); there {'may be' if more else 'are no'} more"
