"""Send jobs to the worker process, and pass its messages back. The worker is restarted if it dies.

A genre that the user's program has registered is known to no other process, so its jobs run in this one.
"""

import asyncio
import itertools
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from typing import Any

from encoders.pencil.registry import GENRES
from solvers.web.worker import Message, Worker

_LONGEST_LINE = 2**28
_DIED = {"end": "stopped", "reason": "the process that searches has ended"}


class Searches:
    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._starting = asyncio.Lock()
        self._inboxes: dict[int, asyncio.Queue[dict[str, Any]]] = {}
        self._worker: tuple[Process, asyncio.Task[None]] | None = None

    async def start(self) -> Process:
        async with self._starting:
            if self._worker is None or self._worker[1].done():
                # With -P, no file in the user's folder can stand in for a module.
                process = await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "solvers.web.worker"),
                    stdin=PIPE,
                    stdout=PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(folder for folder in sys.path if folder)},
                    limit=_LONGEST_LINE,
                )
                self._worker = process, asyncio.create_task(self._deliver(process))
            return self._worker[0]

    async def stop(self) -> None:
        if self._worker and not self._worker[1].done():
            self._worker[0].kill()
            await self._worker[1]

    async def news(self, order: dict[str, Any]) -> AsyncIterator[dict[str, Any]]:
        """A job's messages, up to the one that has an `end`. Closing the iterator cancels the job."""
        number = next(self._numbers)
        obey = await self._worker_for(order["drawing"])
        inbox = self._inboxes[number] = asyncio.Queue()
        try:
            obey(order | {"id": number})
            news: dict[str, Any] = {}
            while "end" not in news:
                news = await inbox.get()
                yield news
                await asyncio.sleep(0)  # A page that has left is noticed only here.
        finally:
            del self._inboxes[number]
            obey({"id": number})

    async def _worker_for(self, drawing: dict[str, Any]) -> Callable[[Message], None]:
        if drawing.get("genre") in GENRES.only_here:
            loop = asyncio.get_running_loop()
            return Worker(lambda news: loop.call_soon_threadsafe(self._post, news)).obey
        orders = (await self.start()).stdin
        assert orders is not None

        def obey(order: Message) -> None:
            if not orders.is_closing():
                orders.write(json.dumps(order).encode() + b"\n")

        return obey

    def _post(self, news: Message) -> None:
        if inbox := self._inboxes.get(news.pop("id")):
            inbox.put_nowait(news)

    async def _deliver(self, process: Process) -> None:
        assert process.stdout is not None
        while (line := await process.stdout.readline()).endswith(b"\n"):
            self._post(json.loads(line))
        await process.wait()
        for inbox in self._inboxes.values():
            inbox.put_nowait(_DIED)
