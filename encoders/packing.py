"""A packing as exact cover: one item a cell, one item a kind of piece, one option a placement."""

from constraints import Clue
from encoders import cover
from encoders.encoding import Encoding
from puzzles.cover import Cover, ExactCover, Item
from puzzles.packing import Assembly, Packing
from puzzles.packing.placements import Placements


def as_cover(placements: Placements) -> ExactCover:
    """Item i is target cell i, and the kinds follow. Option i is placement i.

    Under a hole limit each optional cell is covered too, if need be by a hole: those options come last.
    """
    packing = placements.packing
    counts_holes = packing.hole_limit is not None
    items = [
        Item(f"c{index}") if counts_holes or cell not in packing.optional else Item.secondary(f"c{index}")
        for index, cell in enumerate(packing.target)
    ]
    items += [Item(f"p{index}", kind.fewest, kind.most) for index, kind in enumerate(packing.kinds)]
    options = [(*placement.cells, len(packing.target) + placement.kind) for placement in placements]
    if packing.hole_limit:
        options += [(packing.cell_index[cell], len(items)) for cell in sorted(packing.optional)]
        items.append(Item("holes", 0, packing.hole_limit))
    return ExactCover(tuple(items), tuple(options), name=packing.name)


def to_assembly(placements: Placements, solution: Cover) -> Assembly:
    return placements.assembly(option for option in solution.options if option < len(placements))


def to_cover(placements: Placements, assembly: Assembly) -> Cover:
    """The options of a whole assembly, holes included."""
    packing = placements.packing
    filled = {cell for placed in assembly.pieces for cell in placed.cells}
    cells = enumerate(sorted(packing.optional) if packing.hole_limit else (), len(placements))
    return Cover((*placements.indices(assembly), *(option for option, cell in cells if cell not in filled)))


def encode(packing: Packing, given: Assembly | None = None) -> Encoding[Assembly]:
    """A model of the `fixed` assemblies."""
    placements = Placements(packing)
    items = [Clue(f"the cell {list(cell)}", (cell,)) for cell in packing.target]
    items += [Clue(f"the number of piece {packing.pieces[kind.entries[0]].name}") for kind in packing.kinds]
    items.append(Clue("the limit on holes"))

    def given_clue(option: int) -> Clue:
        (placed,) = placements.assembly([option]).pieces
        return Clue(f"given piece {placed.name}", tuple(placed.cells), given=True)

    inner = cover.encode(
        as_cover(placements),
        Cover(placements.indices(given)) if given else None,
        item_clue=items.__getitem__,
        given_clue=given_clue,
    )
    return Encoding(
        inner.model,
        decode=lambda values: to_assembly(placements, inner.decode(values)),
        answer=lambda assembly: inner.answer(to_cover(placements, assembly)),
    )
