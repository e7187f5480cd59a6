from encoders.pencil.variants.nonconsecutive import NotConsecutive
from puzzles.pencil.keys import Switch


class NoOtherWhite(NotConsecutive):
    key = "kropki"
    sentence = "Neighbours with no dot between them are not consecutive."
    complaint = "have consecutive numbers, and no dot"


VARIANT = Switch("allwhite", NoOtherWhite(), title="All white dots are given")
