"""A solid puzzle on paper: its pieces, the finished puzzle, and a picture for each step of building it."""

from collections.abc import Callable, Iterator, Sequence

from puzzles.packing import Assembly, Packing
from puzzles.packing.drawing import letters_of
from puzzles.packing.moves import AnyMove, box_in
from puzzles.packing.steps import Instructions, Step, told_apart
from puzzles.packing.turn_words import play_words
from puzzles.packing.turns import Turn
from puzzles.render.booklet import Guide
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.layout import Card
from puzzles.render.pictures.packing import layer_pictures, loose_picture, regions_of
from puzzles.render.pictures.solid import solid_picture
from puzzles.render.pictures.steps import GLASS, STILL, StepPictures

_KEY = (
    "The grey pieces move, and their names are white on black. Where other pieces hide them, they are "
    "dashed. Keep north, east and up as each picture's compass has them. Distances are in cells."
)
_KEY_TO_MARKS = "A marked cube is dark, with a dot at its middle."
_KEY_TO_TURNS = "A turn's axis is a line of dashes and dots."


def guide_to(
    packing: Packing,
    assembly: Assembly,
    title: str,
    note: str,
    moves: Sequence[AnyMove],
    play: float | None,
    check: Callable[[], None],
) -> Guide:
    """`moves` take the assembly apart. `check` is called between pictures, and may raise to stop the work."""
    lattice = packing.lattice
    box = box_in(packing, assembly)
    labels = told_apart(assembly, letters_of(lattice, assembly))
    colours = [STILL] * len(labels)
    if box is not None:
        labels[box] = "the box"
        colours[box] = GLASS
    regions = regions_of(packing, assembly, colours, labels)
    pieces = [
        Card(loose_picture(lattice, region), region.name, _other_name(region, placed.name))
        for region, placed in zip(regions, assembly.pieces, strict=True)
    ]
    if not lattice.slides:
        alone = [Card(solid_picture(lattice, [region], 30), region.name) for region in regions]
        return Guide(title, note, pieces, [Card(solid_picture(lattice, regions, 30)), *alone])

    pictures = StepPictures(packing, assembly, labels)
    empty = Region(set(packing.target).difference(*(region.cells for region in regions)), "#707070")
    # A name needs more room in a triangle than in a square.
    scale = 0.55 if lattice.tile == "square" else 0.9
    finished = [
        Card(pictures.whole().scaled(1.25)),
        *map(Card, layer_pictures(packing, [empty, *regions], scale)),
    ]
    if empty.cells:
        note += " In the layers, empty cells are dark."
    steps = Instructions(packing, assembly, labels).steps(moves, play, assemble=True)
    cards = list[Card]()
    for number, step in enumerate(steps, 1):
        check()
        captions = _captions(number, step)
        cards += [
            Card(picture, *caption) for picture, caption in zip(pictures.of(step), captions, strict=False)
        ]
    key = [_KEY]
    if any(step.marks for step in steps):
        key.append(_KEY_TO_MARKS)
    if any(isinstance(move, Turn) for move in moves):
        key += [_KEY_TO_TURNS, play_words(play or 0)]
    return Guide(title, note, pieces, finished, " ".join(key), cards)


def _other_name(region: Region, name: str) -> str:
    return "" if region.box or region.name == name else f"({name})"


def _captions(number: int, step: Step) -> Iterator[tuple[str, str]]:
    """A heading and words for each stage, and then for the end."""
    opening = " ".join(words for words in (step.hold, step.sentence, *step.before) if words)
    if not step.stages:
        yield f"{number}.", opening
    for count, stage in enumerate(step.stages, 1):
        yield f"{number}.{count}", f"{opening} First {stage[0].lower()}{stage[1:]}" if count == 1 else stage
    yield "", f"After step {number}."
