"""Tells systemd that the table is up, and that its loop is still turning. See sd_notify(3)."""

import os
import socket
import sys
from contextlib import suppress

FEED_EVERY_S = 1.0


class Watchdog:
    """Does nothing unless systemd started the table."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._fed_at: float | None = None

    def feed(self, now: float) -> None:
        """Only from the game loop: a thread would go on feeding it while the game hung."""
        due = self._fed_at is None or now - self._fed_at >= FEED_EVERY_S
        if sys.platform == "linux" and self._address and due:
            self._fed_at = now
            # A message that is dropped is sent again in a second, which is why each says both.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, self._address)
