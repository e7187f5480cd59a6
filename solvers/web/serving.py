"""`edit`: draw a puzzle in the browser, and see its verdict as you draw."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from puzzles.errors import PuzzleError, missing_extra
from solvers.runtime.files import PathLike
from solvers.web.folder import Folder, NeedsConsent


def edit(
    path: PathLike = ".", *, port: int = 0, browser: bool = True, started: Callable[[str], object] = print
) -> None:
    """Serve the editor until Ctrl-C, for a folder or for a file's folder. `started` is given its address."""
    try:
        import uvicorn

        from solvers.web.app import build_app
    except ImportError:
        raise missing_extra("edit", "the editor") from None
    place = Path(path).resolve()
    if not place.exists():
        raise PuzzleError(
            "there is no such file or folder; name its folder to start anew", file=os.fspath(path)
        )
    if place.is_dir():
        folder = Folder(place)
        file = None
    else:
        folder = Folder(place.parent)
        file = place.name
    if file:
        # What the page can ask the user about is left to it.
        with suppress(NeedsConsent):
            folder.open(file)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise PuzzleError(f"cannot listen on port {port}: {error}; try another --port") from None
    with listener:
        # Otherwise each small answer waits some 40 ms for the last to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        secret = secrets.token_urlsafe(24)
        app = build_app(folder, file, port, secret)
        url = f"http://127.0.0.1:{port}/{secret}/"
        started(url)
        if browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(app, log_level="critical", ws="none", timeout_graceful_shutdown=0)
        uvicorn.Server(config).run([listener])
