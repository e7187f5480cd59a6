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
_SHADES = ((PAPER, 0.3), (INK, 0.2), (PAPER, 0.5), (INK, 0.35))


def entry_colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def piece_colours(lattice: Lattice, assembly: Assembly) -> list[str]:
    """A colour for each placed piece: its entry's, so that it is the same in every picture.

    Further copies take shades of that, unlike their neighbours'. Copies of a lone entry take any colour.
    """
    owners = {cell: index for index, placed in enumerate(assembly.pieces) for cell in placed.cells}
    all_alike = len({placed.piece for placed in assembly.pieces}) == 1
    colours: list[str] = []
    uses: Counter[str] = Counter()
    for index, placed in enumerate(assembly.pieces):
        beside = {owners.get(other, index) for cell in placed.cells for other in lattice.neighbours(cell)}
        taken = {colours[other] for other in beside if other < index}
        own = entry_colour(placed.piece)
        shades = PALETTE if all_alike else [own, *(blend(own, other, share) for other, share in _SHADES)]
        colours.append(min(shades, key=lambda colour: (colour in taken, uses[colour], colour != own)))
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
