"""Run requests in pools of worker processes, within limits, and only while a client waits.

Light and heavy work have workers of their own, so that the page stays quick beside large jobs.
Work is heavy if its estimate of memory says so, and that is asked before the work begins.
"""

import contextlib
import time
from collections.abc import AsyncIterator
from typing import Any

import anyio
from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

from mizmaze.errors import NoRoomError, TooLargeError
from mizmaze.runtime import memory
from mizmaze.runtime.worker import Worker
from mizmaze.web.api import limits

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # How long unwanted work may go on, since a new worker costs more.


class Lane:
    """A pool of workers, with a queue in which `waiting` requests may wait `patience` seconds."""

    def __init__(self, workers: int, waiting: int, patience: float) -> None:
        self._turns, self._places = anyio.Semaphore(workers), workers + waiting
        self._patience = patience
        self._idle: list[Worker] = []

    def warm_up(self) -> None:
        """Start a worker before it is needed."""
        self._idle.append(Worker())

    def close(self) -> None:
        """End the idle workers."""
        while self._idle:
            self._idle.pop().stop()

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait for a turn, or refuse the request."""
        self._places -= 1
        try:
            with anyio.move_on_after(self._patience if self._places >= 0 else 0) as wait:
                await self._turns.acquire()
            if wait.cancelled_caught:
                raise HTTPException(429, "the server is busy with large jobs; try again soon")
            try:
                yield
            finally:
                self._turns.release()
        finally:
            self._places += 1

    async def run(self, request: Request, *call: Any) -> Any:
        """Have a worker make a call. It is stopped if it passes a bound or the client leaves."""
        if await request.is_disconnected():
            raise ClientDisconnect
        self._idle = [each for each in self._idle if each.memory]
        worker = self._idle.pop() if self._idle else Worker()  # The last used has warm caches.
        outcome: list[Any] = []
        done = anyio.Event()

        async def work() -> None:
            try:
                outcome.append(
                    await anyio.to_thread.run_sync(worker.call, *call, abandon_on_cancel=True)
                )
            except EOFError:
                outcome.append(
                    TooLargeError(f"the work on this could not be finished; {limits.LESS}")
                )
            except Exception as error:
                outcome.append(error)
            done.set()

        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(work)
                stopped = await _watch(request, worker, done)
                tasks.cancel_scope.cancel()
        finally:
            if done.is_set() and worker.memory < limits.MEMORY // 2:
                self._idle.append(worker)
            else:
                worker.stop()
        if isinstance(answer := stopped or outcome[0], Exception):
            raise answer
        return answer


async def _watch(request: Request, worker: Worker, done: anyio.Event) -> Exception | None:
    """Wait until the work is done, or return the reason to stop it."""
    began = time.monotonic()
    while True:
        with anyio.move_on_after(_POLL_SECONDS):
            await done.wait()
            return None
        seconds = time.monotonic() - began
        if seconds > _GRACE_SECONDS and await request.is_disconnected():
            return ClientDisconnect()
        if seconds > limits.SECONDS:
            return TooLargeError(
                f"this takes over the {limits.SECONDS} seconds allowed; {limits.LESS}"
            )
        if worker.memory > limits.MEMORY:  # A file can make a library take what it likes.
            return NoRoomError(f"this takes over the {memory.describe(limits.MEMORY)} allowed")
