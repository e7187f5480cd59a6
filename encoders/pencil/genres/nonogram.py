from encoders.pencil import BlocksAsListed, Recipe
from encoders.pencil.layouts.cells import random_picture
from encoders.pencil.layouts.moves import change_cell
from puzzles.pencil import BlockLists, Fifths, Genre, Shading
from puzzles.pencil.formats.nonograms import CWD, MK, NIN, NON, WEBPBN
from puzzles.pencil.pzpr import SHADING, FramedGrid, Link, Margins

GENRE = Genre(
    "nonogram",
    layers=[BlockLists(), Fifths()],
    answer=Shading(),
    rules=[BlocksAsListed()],
    link=Link("nonogram", [Margins()], [FramedGrid({}, SHADING)]),
    formats=[NON, NIN, CWD, MK, WEBPBN],
    recipe=Recipe(15, answer=random_picture, moves=[change_cell], thin=False, symmetric=True),
    collection="Nonogram",
)
