"""Only the user's own page may ask anything of the server."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from puzzles import limits


@dataclass
class Guard:
    """Every path begins with the secret. No cookie is used, as other ports of this machine would get it."""

    app: ASGIApp
    port: int
    secret: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] != "lifespan" else None
        if refusal:
            status, message = refusal
            await JSONResponse({"error": message}, status)(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in (f"127.0.0.1:{self.port}", f"localhost:{self.port}"):
            return 403, "the editor answers only to 127.0.0.1 and localhost"
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "the editor answers only its own page"
        if not secrets.compare_digest(scope["path"][1:].partition("/")[0].encode(), self.secret.encode()):
            return 403, "open the address that `puzzleproof edit` printed"
        if "transfer-encoding" in headers:
            return 411, "a request must state its length"
        if int(headers.get("content-length", 0)) > limits.EDITOR_REQUEST_BYTES:
            return 413, f"this is past the limit of {limits.EDITOR_REQUEST_BYTES // 2**20} MB for a request"
        return None
