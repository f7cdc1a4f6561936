"""Where parallel work runs: in this process, in others on this machine, or on a Dask cluster."""

import collections
import contextlib
import logging
import os
import signal
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from typing import Annotated, Any, TypeVar

from mizmaze.errors import InputError, MazeError, named, whole_number
from mizmaze.runtime.options import Option

T = TypeVar("T")
R = TypeVar("R")

MAX_WORKERS = 1024
CONNECT_SECONDS = 10

# How many tasks each of our executors can run at once. A cluster's number changes as it works.
_capacities: weakref.WeakKeyDictionary[Executor, Callable[[], int]] = weakref.WeakKeyDictionary()


def _parse_workers(given: Any) -> int | Executor:
    if isinstance(given, Executor):
        return given
    typed = isinstance(given, str) and given.strip().isdecimal()
    return whole_number(named("workers"), int(given) if typed else given, 1, MAX_WORKERS)


Workers = Annotated[
    int | Executor, Option("How many processes to work in.", "N", parse=_parse_workers)
]


class InProcess(Executor):
    """Stands for no workers: `map_in_order` runs each task in this process."""


@contextlib.contextmanager
def executor(workers: int | Executor = 1, scheduler: str | None = None) -> Iterator[Executor]:
    """Yield an executor with that many processes, or the one of a Dask scheduler's address.

    Tasks that have not begun are dropped on leaving. Functions and arguments must pickle.
    An executor given as `workers` is yielded as it is, and left running.
    """
    if isinstance(workers, Executor) and scheduler is None:
        yield workers
        return
    workers = whole_number(named("workers"), workers, 1, MAX_WORKERS)
    if scheduler is not None and workers > 1:
        raise InputError("a scheduler brings its own workers; give only one of the two")
    if scheduler is None and workers == 1:
        yield InProcess()
    else:
        with _processes(workers) if scheduler is None else _cluster(scheduler) as pool:
            yield pool


def map_in_order(pool: Executor, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map a function on an executor, with only a few tasks running ahead, to bound memory."""
    if isinstance(pool, InProcess):
        yield from map(function, items)
        return
    capacity = _capacities.get(pool, lambda: os.cpu_count() or 1)
    waiting: collections.deque[Future[R]] = collections.deque()
    ahead = recount = 0
    try:
        for number, item in enumerate(items):
            if number == recount:  # Once a round, so that workers who join late are soon used.
                ahead = 3 * capacity()
                recount += ahead
            waiting.append(pool.submit(function, item))
            while len(waiting) > ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


@contextlib.contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    import multiprocessing  # A browser has none.
    from concurrent.futures import ProcessPoolExecutor

    # A fork would copy the locks of Zarr's threads and the progress bar's, but not the threads.
    workers = min(workers, 61) if sys.platform == "win32" else workers  # The most that it allows.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    _capacities[pool] = lambda: workers
    try:
        yield pool
    except BrokenExecutor:
        raise MazeError(
            "a worker process was killed or could not start; run it again, with fewer workers if "
            'memory is short (a script must start them under `if __name__ == "__main__":`)'
        ) from None
    finally:
        pool.shutdown(wait=not isinstance(sys.exception(), KeyboardInterrupt), cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        import distributed
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError("a scheduler needs Dask; pip install 'mizmaze[dask]'") from None
    dask: Any = distributed  # Much of it has no type annotations.
    fix = "give the address that `dask scheduler` prints, such as tcp://HOST:8786"
    if not isinstance(address, str) or not address.strip():  # Dask would start its own cluster.
        raise InputError(f"{address!r} is not a scheduler's address; {fix}")

    class Client(dask.Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Do nothing. Dask's own would hang, if the address was malformed."""

    try:
        client = Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError):  # The last is for tls:// with no certificates.
        raise InputError(f"no Dask scheduler answers at {address}; {fix}") from None
    try:
        pool = client.get_executor(pure=False)
        _capacities[pool] = lambda: max(sum(client.nthreads().values()), 1)
        yield pool
    except (dask.KilledWorker, CommClosedError, CancelledError):
        raise MazeError(
            f"the cluster at {address} lost its scheduler or too many workers; run it again"
        ) from None
    except RuntimeError as error:
        if not isinstance(error.__cause__, ImportError):  # Dask's way of saying "cannot unpickle".
            raise
        raise MazeError(
            f"the cluster at {address} cannot load the work ({error.__cause__}); "
            "install the same version of mizmaze for the scheduler and every worker"
        ) from None
    finally:
        # With its scheduler gone, a client logs tracebacks as it closes.
        with dask.utils.silence_logging_cmgr(logging.CRITICAL):
            client.close()
