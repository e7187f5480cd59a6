"""What a question about a packing adds to any other: whether the pieces must come apart, and how."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzles.errors import Unsupported
from puzzles.packing import Packing
from puzzles.packing.values import unread_cause
from solvers.core.search import Question
from solvers.runtime.options import Options, flag


class Turning(NamedTuple):
    """Pieces may turn, and overlap by `play` cells as they do. More `effort` tries more motions."""

    play: float = 0.1
    effort: int = 1


@dataclass(frozen=True)
class PackingQuestion(Question):
    """If `separable`, only the assemblies that come apart are meant. Without `turning`, pieces only slide."""

    separable: bool = False
    turning: Turning | None = None


def about_packing(question: Question) -> PackingQuestion:
    """A plain question is one about all the assemblies, and about slides alone."""
    return question if isinstance(question, PackingQuestion) else PackingQuestion(**vars(question))


def turning_of(options: Options) -> Turning | None:
    asked = {name: getattr(options, name) for name in Turning._fields if options.is_set(name)}
    if not options.turns:
        if asked:
            raise Unsupported(f"{flag(min(asked))} needs --turns")
        return None
    if options.checkpoint:
        raise Unsupported(
            "--checkpoint does not go with --turns, which goes over the assemblies several times"
        )
    return Turning(**asked)


def cannot_part(packing: Packing, *, turns: bool = False) -> str | None:
    """Why this puzzle cannot be taken apart, or not by turns."""
    if not packing.lattice.slides:
        return f"pieces on the {packing.lattice.name} lattice cannot be taken apart"
    if packing.unread:
        return unread_cause(packing, "the pieces cannot be taken apart")
    if turns and packing.lattice.tile != "square":
        return f"--turns applies to cubes and squares, not to the {packing.lattice.name} lattice"
    return None
