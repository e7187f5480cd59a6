"""Colours for pieces that colour-blind people can tell apart."""

from collections import Counter

from puzzles.packing import Assembly, Lattice
from puzzles.render.pictures.svg import INK, PAPER

# Okabe and Ito's seven, then five that are no nearer to any other under protanopia, deuteranopia
# or tritanopia than those seven are to each other.
PALETTE = (
    *("#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"),
    *("#ccddaa", "#882255", "#cceeff", "#7a4a21", "#004488"),
)


def entry_colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def piece_colours(lattice: Lattice, assembly: Assembly) -> list[str]:
    """A colour for each placed piece: all different while the palette lasts, and then unlike its neighbours'.

    Where it can, a piece has its entry's colour, so that it looks the same in every solution.
    """
    owners = {cell: index for index, placed in enumerate(assembly.pieces) for cell in placed.cells}
    colours: list[str] = []
    uses: Counter[str] = Counter()
    for index, placed in enumerate(assembly.pieces):
        beside = {owners.get(other, index) for cell in placed.cells for other in lattice.neighbours(cell)}
        taken = {colours[other] for other in beside if other < index}
        own = entry_colour(placed.piece)
        colours.append(min(PALETTE, key=lambda colour: (colour in taken, uses[colour], colour != own)))
        uses[colours[-1]] += 1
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
