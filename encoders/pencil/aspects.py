"""Saying more closely, for an explanation, what some of a rule's constraints are for."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

from encoders.pencil.model import PencilModel
from puzzles.pencil.geometry import Cell

_UNTRACED = nullcontext()


def aspect(
    model: PencilModel, name: str, cells: Sequence[Cell], sentence: str = "", aside: str = ""
) -> AbstractContextManager[None]:
    """What is added meanwhile is one reason of its own: the rule at a smaller place, or in other words.

    A step that is mainly about another reason says the `aside`, in which {} stands for the cells.
    """
    return _blamed(model, name, cells, sentence, aside) if model.traced else _UNTRACED


@contextmanager
def _blamed(
    model: PencilModel, name: str, cells: Sequence[Cell], sentence: str, aside: str
) -> Iterator[None]:
    origin = model.blame(None)
    if origin is not None:
        place = origin.place._replace(name=name, cells=tuple(cells))
        model.blame(origin._replace(place=place, sentence=sentence, aside=aside))
    yield
    model.blame(origin)
