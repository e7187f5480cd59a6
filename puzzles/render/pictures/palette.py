"""Colours for pieces that colour-blind people can tell apart."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from puzzles.render.pictures.svg import INK, PAPER

if TYPE_CHECKING:
    from puzzles.packing import Assembly, Lattice

# Okabe and Ito's seven, then five that are no nearer to any other under protanopia, deuteranopia
# or tritanopia than those seven are to each other.
PALETTE = (
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"),
    *("#ccddaa", "#882255", "#cceeff", "#7a4a21", "#004488"),
)
_SHADES = ((PAPER, 0.3), (INK, 0.2), (PAPER, 0.5), (INK, 0.35))


def entry_colour(index: int) -> str:
    """When the palette runs out, it goes round again in another shade."""
    lap, place = divmod(index % (len(PALETTE) * (1 + len(_SHADES))), len(PALETTE))
    return blend(PALETTE[place], *_SHADES[lap - 1]) if lap else PALETTE[place]


def piece_colours(lattice: Lattice, assembly: Assembly) -> list[str]:
    """A colour for each placed piece: its entry's, so that it is the same in every picture.

    Further copies take shades of that, unlike their neighbours'. Copies of a lone entry take any colour.
    """
    owners = {cell: index for index, placed in enumerate(assembly.pieces) for cell in placed.cells}
    all_alike = len({placed.piece for placed in assembly.pieces}) == 1
    colours: list[str] = []
    uses: Counter[str] = Counter()
    coloured = set[int]()
    of_entries = {entry_colour(placed.piece) for placed in assembly.pieces}
    for index, placed in enumerate(assembly.pieces):
        beside = {owners.get(other, index) for cell in placed.cells for other in lattice.neighbours(cell)}
        taken = {colours[other] for other in beside if other < index}
        colour = entry_colour(placed.piece)
        if placed.piece in coloured:
            of_others = of_entries - {colour}
            shades = PALETTE if all_alike else [colour, *(blend(colour, *shade) for shade in _SHADES)]
            colour = min(shades, key=lambda shade: (shade in of_others, shade in taken, uses[shade]))
        colours.append(colour)
        uses[colour] += 1
        coloured.add(placed.piece)
    return colours


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def blend(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(start + share * (end - start)) for start, end in pairs).hex()


def ink_on(colour: str) -> str:
    """Dark or light, whichever reads better on `colour`."""
    red, green, blue = channels(colour)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 135 else PAPER
