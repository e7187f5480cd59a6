"""Every genre by its name: those of users first, and then ours."""

import copyreg
import os
import runpy
import threading
from collections.abc import Iterator, Mapping
from importlib.metadata import entry_points
from pathlib import Path
from traceback import walk_tb
from typing import Any

from encoders.pencil.folder import Folder
from puzzles.errors import PuzzleError
from puzzles.pencil import Genre

ENTRY_POINTS = "puzzleproof.genres"
# It lists files of genres. Worker processes and the editor's inherit it, and so know the same genres.
PLUGINS = "PUZZLEPROOF_PLUGINS"

BUILT_IN = Folder[Genre]("encoders.pencil.genres", "GENRE")


class Registry(Mapping[str, Genre]):
    def __init__(self) -> None:
        self._own: dict[str, Genre] = {}
        # The plugins and entry points that have been loaded.
        self._loaded: set[str] = set()
        self._loading = threading.RLock()
        # The names that the program itself has registered. No other process can load those genres.
        self.only_here: set[str] = set()

    def register(self, genre: Genre) -> None:
        self._users()[genre.name] = genre
        self.only_here.add(genre.name)

    def load(self, file: str) -> None:
        """Run a Python file, and register each genre that one of its names stands for."""
        self._users()
        self._load(file)

    def _load(self, file: str) -> None:
        self._loaded.add(file)
        before, registered = dict(self._own), set(self.only_here)
        try:
            names = runpy.run_path(file, run_name="puzzleproof_plugin")
        except Exception as error:
            self._loaded.remove(file)
            raise PuzzleError(
                f"this plugin fails with {_described(error)}", _line(error, file), file
            ) from error
        self.only_here = registered
        if not self._take(names) and all(before.get(name) is genre for name, genre in self._own.items()):
            raise PuzzleError("this plugin declares no genre; write GENRE = Genre(...)", file=file)

    def _take(self, names: Mapping[str, object]) -> bool:
        genres = {each.name: each for each in names.values() if isinstance(each, Genre)}
        self._own |= genres
        return bool(genres)

    def _users(self) -> dict[str, Genre]:
        with self._loading:
            if ENTRY_POINTS not in self._loaded:
                self._loaded.add(ENTRY_POINTS)
                self._load_entry_points()
            for file in os.environ.get(PLUGINS, "").split(os.pathsep):
                if file and file not in self._loaded:
                    self._load(file)
        return self._own

    def _load_entry_points(self) -> None:
        """Each is a genre, or a module of them."""
        for entry in entry_points(group=ENTRY_POINTS):
            try:
                found = entry.load()
            except Exception as error:
                self._loaded.remove(ENTRY_POINTS)
                raise PuzzleError(
                    f"the installed genre {entry.value} fails with {_described(error)}"
                ) from error
            self._take({entry.name: found} if isinstance(found, Genre) else vars(found))

    def __getitem__(self, name: str) -> Genre:
        return self._users().get(name) or BUILT_IN[name]

    def __contains__(self, name: object) -> bool:
        return name in self._users() or name in BUILT_IN

    def __iter__(self) -> Iterator[str]:
        return iter(sorted({*self._users(), *BUILT_IN}))

    def __len__(self) -> int:
        return len({*self._users(), *BUILT_IN})


GENRES = Registry()


def _pickled(genre: Genre) -> Any:
    """One of ours goes to another process by its name, and so has the rules that are loaded there."""
    if BUILT_IN.get(genre.name) is genre:
        return _built_in, (genre.name,)
    return object.__reduce_ex__(genre, 2)


def _built_in(name: str) -> Genre:
    return BUILT_IN[name]


copyreg.pickle(Genre, _pickled)


def register_genre(genre: Genre) -> None:
    """From now on every reader and verb in this process knows the genre, before any other of its name."""
    GENRES.register(genre)


def load_plugin(file: str | os.PathLike[str]) -> None:
    """Run a Python file that declares genres. Worker processes and the editor will know them too."""
    path = str(Path(file).resolve())
    if not Path(path).is_file():
        raise PuzzleError("there is no such plugin", file=os.fspath(file))
    if os.pathsep in path:
        raise PuzzleError(f"the path of a plugin cannot hold {os.pathsep!r}", file=path)
    GENRES.load(path)
    others = [each for each in os.environ.get(PLUGINS, "").split(os.pathsep) if each not in ("", path)]
    os.environ[PLUGINS] = os.pathsep.join([*others, path])


def _described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _line(error: Exception, file: str) -> int | None:
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    return lines[-1] if lines else getattr(error, "lineno", None)
