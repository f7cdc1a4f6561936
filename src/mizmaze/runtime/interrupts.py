"""Stop the command at once on Ctrl-C, whatever it is doing, and leave nothing half done.

Python handles a signal only between its own steps, which one long call into a kernel or a library
puts off. So a second thread listens for signals, tidies up, and ends the process.
"""

import contextlib
import os
import signal
import threading
from collections.abc import Callable, Iterator

_STOP_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"  # The last is Ctrl-Break on Windows.

_shield = threading.RLock()
_cleanups: list[Callable[[], object]] = []
_stop_requests: list[threading.Event] = []


def exit_on_signals() -> None:
    """Make Ctrl-C and like signals end the process, with status 128 plus their number."""
    import socket

    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(wakeup := told.detach())

    def reclaim(number: int, frame: object) -> None:
        """Repeat a signal that went elsewhere. On Windows, Zarr's event loop takes the wakeups."""
        if signal.set_wakeup_fd(wakeup) != wakeup:
            signal.raise_signal(number)

    for number in signal.Signals:
        # What nohup or a shell's background job ignores must stay ignored.
        if number.name in _STOP_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, reclaim)

    def listen() -> None:
        while (number := heard.recv(1)[0]) == signal.SIGINT and _stop_requests:
            _stop_requests.pop().set()
        with _shield:
            for cleanup in _cleanups[::-1]:
                with contextlib.suppress(Exception):
                    cleanup()
            os._exit(128 + number)

    threading.Thread(target=listen, daemon=True).start()


@contextlib.contextmanager
def cleaning_up(cleanup: Callable[[], object]) -> Iterator[None]:
    """Call `cleanup` when the block ends, even if a signal ends the process."""
    _cleanups.append(cleanup)
    try:
        yield
    finally:
        with shielded():
            _cleanups.remove(cleanup)
            cleanup()


@contextlib.contextmanager
def shielded() -> Iterator[None]:
    """Put off an interruption until the block, which must be brief, is done."""
    with _shield, contextlib.ExitStack() as after:
        in_main = threading.current_thread() is threading.main_thread()
        if in_main and callable(usual := signal.getsignal(signal.SIGINT)):  # As in the library.
            signal.signal(signal.SIGINT, lambda *heard: after.callback(usual, *heard))
            try:
                yield
            finally:
                signal.signal(signal.SIGINT, usual)
        else:
            yield


@contextlib.contextmanager
def asking_to_stop() -> Iterator[threading.Event]:
    """Yield an event that the first Ctrl-C sets, in place of ending the process."""
    _stop_requests.append(request := threading.Event())
    try:
        yield request
    finally:
        _stop_requests.clear()
