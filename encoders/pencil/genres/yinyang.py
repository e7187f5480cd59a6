from encoders.pencil.rules.cells import No2x2
from encoders.pencil.rules.connection import BothConnected
from encoders.pencil.rules.stones import BLACK_STONE, STONES_STAY, WHITE_STONE
from puzzles.pencil import Genre
from puzzles.pencil.answers.stones import Stones
from puzzles.pencil.layers.cells import InCells
from puzzles.pencil.pzpr.blocks import STONE_CLUES, ClueGrid
from puzzles.pencil.pzpr.codes import STONES
from puzzles.pencil.pzpr.link import Link
from puzzles.pencil.pzpr.parts import Tokens
from puzzles.pencil.pzpr.stones import StoneGrid
from puzzles.pencil.symbols.stones import Stone

GENRE = Genre(
    "yinyang",
    layers=[InCells(Stone())],
    answer=Stones(),
    rules=[STONES_STAY, No2x2(WHITE_STONE), No2x2(BLACK_STONE), BothConnected(WHITE_STONE, BLACK_STONE)],
    link=Link("yinyang", [Tokens(STONES)], [ClueGrid(STONE_CLUES), StoneGrid()]),
    collection="YinYang",
)
