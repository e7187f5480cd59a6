from encoders.pencil.layouts.cells import random_picture
from encoders.pencil.recipe import Recipe
from encoders.pencil.rules.blocks import BlocksAsListed
from puzzles.pencil import Genre
from puzzles.pencil.answers.choices import Shading
from puzzles.pencil.formats.nonograms import CWD, MK, NIN, NON, WEBPBN
from puzzles.pencil.layers.outside import BlockLists
from puzzles.pencil.layers.rooms import Fifths
from puzzles.pencil.pzpr.blocks import SHADING
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.margins import FramedGrid, Margins

GENRE = Genre(
    "nonogram",
    layers=[BlockLists(), Fifths()],
    answer=Shading(),
    rules=[BlocksAsListed()],
    link=Link("nonogram", [Margins()], [FramedGrid({}, SHADING)]),
    formats=[NON, NIN, CWD, MK, WEBPBN],
    recipe=Recipe(15, answer=random_picture, thin=False, symmetric=True),
    collection="Nonogram",
)
