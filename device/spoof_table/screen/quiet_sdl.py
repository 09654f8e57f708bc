"""Starting and stopping SDL's display and sound, which two threads must not do at once."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# Both count their use of SDL's events with no lock. A lost count shuts the events down.
_starting_or_stopping = threading.Lock()


@contextmanager
def hushed() -> Iterator[None]:
    """SDL's search for a device also makes other libraries complain to standard error."""
    with _starting_or_stopping, ExitStack() as undo:
        sys.stderr.flush()
        saved = os.dup(2)
        undo.callback(os.close, saved)
        undo.callback(os.dup2, saved, 2)
        with open(os.devnull, "w") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
