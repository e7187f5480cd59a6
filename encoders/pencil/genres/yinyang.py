from encoders.pencil import BLACK_STONE, STONES_STAY, WHITE_STONE, BothConnected, No2x2
from puzzles.pencil import Genre, InCells, Stone, Stones
from puzzles.pencil.pzpr import STONE_CLUES, STONES, ClueGrid, Link, StoneGrid, Tokens

GENRE = Genre(
    "yinyang",
    title="Yin-Yang",
    layers=[InCells(Stone())],
    answer=Stones(),
    rules=[STONES_STAY, No2x2(WHITE_STONE), No2x2(BLACK_STONE), BothConnected(WHITE_STONE, BLACK_STONE)],
    link=Link("yinyang", [Tokens(STONES)], [ClueGrid(STONE_CLUES), StoneGrid()]),
    collection="YinYang",
)
