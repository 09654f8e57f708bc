"""SDL's search for a display or a speaker makes other libraries complain to standard error."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_hushing = threading.Lock()


@contextmanager
def hushed() -> Iterator[None]:
    with ExitStack() as undo:
        if _hushing.acquire(blocking=False):  # or else another thread has done it already
            undo.callback(_hushing.release)
            sys.stderr.flush()
            saved = os.dup(2)
            undo.callback(os.close, saved)
            undo.callback(os.dup2, saved, 2)
            with open(os.devnull, "w") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), 2)
        yield
