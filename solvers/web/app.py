"""The editor's routes. Each but the page takes JSON by POST, and answers in JSON."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

import solvers
from encoders.pencil.registry import GENRES
from puzzles.blocks.values import METRICS
from puzzles.errors import PuzzleError, held_warnings
from puzzles.garden.values import RULES
from puzzles.named_files import confined_to
from puzzles.render.pages.page import fill
from solvers.families.packing.question import Turning
from solvers.web.drafts import Drafts
from solvers.web.drawings import blank, kind_of, understanding
from solvers.web.folder import Folder, NeedsConsent
from solvers.web.guard import Guard
from solvers.web.jobs import job_named
from solvers.web.kinds.board import arrange
from solvers.web.kinds.box import NEW_BOX
from solvers.web.opening import opened
from solvers.web.pencil_steps import use_tool
from solvers.web.pencil_toolbox import toolbox
from solvers.web.searches import Searches
from solvers.web.sheets import sheet

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_CONSTANTS = {"rules": RULES, "moves": METRICS, "play": Turning().play, "box": NEW_BOX}
_HEADERS = {"content-security-policy": _POLICY, "referrer-policy": "no-referrer", "cache-control": "no-store"}


def build_app(folder: Folder, first_file: str | None, port: int, secret: str) -> Starlette:
    searches = Searches()
    drafts = Drafts(folder)

    def page(_: Request) -> Response:
        data = {"folder": folder.root.name, "file": first_file, "genres": list(GENRES), **_CONSTANTS}
        return HTMLResponse(fill("editor.html", "puzzleproof", data), headers=_HEADERS)

    def contents() -> dict[str, Any]:
        return {**folder.files(), "drafts": drafts.listed(), "examples": _examples()}

    async def search(request: Request) -> Response:
        with understanding("a request"):
            order = await request.json()
            # An unknown job raises here, before the response has begun.
            job_named(order["job"], order["drawing"]["kind"])
        lines = (json.dumps(news) + "\n" async for news in searches.news(order))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await searches.start()
        yield
        await searches.stop()

    calls: list[Callable[..., Any]] = [
        contents,
        new,
        arrange,
        folder.open,
        folder.stamp,
        folder.save,
        drafts.listed,
        drafts.keep,
        drafts.leave,
        sheet,
        toolbox,
        use_tool,
    ]
    return Starlette(
        routes=[
            Route(f"/{secret}/", page),
            Route(f"/{secret}/search", search, methods=["POST"]),
            *(Route(f"/{secret}/{call.__name__}", _called(call, folder), methods=["POST"]) for call in calls),
        ],
        middleware=[Middleware(Guard, port=port, secret=secret)],
        exception_handlers={
            PuzzleError: lambda _, error: _answer({"error": str(error)}, 400),
            OSError: lambda _, error: _answer({"error": error.strerror}, 400),
            NeedsConsent: lambda _, error: _answer({"error": str(error), "consent": error.key}, 409),
        },
        lifespan=lifespan,
    )


def new(kind: str = "", example: str = "", text: str = "") -> dict[str, Any]:
    if kind:
        return {"drawing": blank(kind)}
    if example in (each["name"] for each in _examples()):
        return opened(lambda: solvers.examples(example)[0].subject)
    if not text.strip():
        raise PuzzleError("paste a link or the text of a puzzle first")
    return opened(lambda: solvers.loads(text))


@cache
def _examples() -> list[dict[str, str]]:
    with held_warnings():
        every = solvers.examples()
    return [{"name": each.name, "kind": each.kind} for each in every if kind_of(each.subject)]


def _called(call: Callable[..., Any], folder: Folder) -> Callable[[Request], Any]:
    """An endpoint that calls a function with the request's JSON as its keyword arguments."""

    async def endpoint(request: Request) -> Response:
        with understanding("a request"), confined_to(folder.root):
            return _answer(await run_in_threadpool(call, **await request.json()))

    return endpoint


def _answer(content: Any, status: int = 200) -> Response:
    """A JSON response. It is escaped to ASCII, since a file's name may not be valid UTF-8."""
    return Response(json.dumps(content), status, media_type="application/json")
