from encoders.pencil.variants.allblack import NoOtherBlack
from encoders.pencil.variants.allwhite import NoOtherWhite
from puzzles.pencil.keys import Switch

VARIANT = Switch("allkropki", NoOtherWhite(), NoOtherBlack(), title="All dots are given")
