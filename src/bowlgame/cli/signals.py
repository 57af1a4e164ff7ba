"""Ending in good order, with the closing backup, when the system or the terminal says so."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ending_in_order() -> Iterator[None]:
    handlers = {signal.SIGTERM: _end}
    if sys.platform != "win32":
        handlers[signal.SIGHUP] = _as_terminated
    # One that is ignored, as under `nohup`, stays so.
    taken = [kind for kind in handlers if signal.getsignal(kind) == signal.SIG_DFL]
    for kind in taken:
        signal.signal(kind, handlers[kind])
    try:
        yield
    finally:
        for kind in taken:
            signal.signal(kind, signal.SIG_DFL)


def _as_terminated(kind: int, frame: object) -> None:
    """The server has a handler of its own for SIGTERM, which lets requests finish."""
    signal.raise_signal(signal.SIGTERM)


def _end(kind: int, frame: object) -> None:
    signal.signal(kind, signal.SIG_IGN)  # a closing window sends two, and the backup takes a moment
    sys.exit(128 + kind)
