"""Counts requests for the rate limits. The library's own store goes by the wall clock."""

import threading
import time

from limits.storage import Storage

_TIDY_AT = 1000  # counts


class RateCounts(Storage):
    """Fixed windows, timed by a clock that never steps."""

    STORAGE_SCHEME = ["monotonic"]  # noqa: RUF012
    URI = "monotonic://"

    def __init__(self, uri: str | None = None, **_: object) -> None:
        super().__init__(uri)
        self._counts: dict[str, tuple[int, float]] = {}  # with when each lapses
        self._counting = threading.Lock()

    @property
    def base_exceptions(self) -> type[Exception]:
        return ValueError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with self._counting:
            now = time.monotonic()
            if key not in self._counts and len(self._counts) >= _TIDY_AT:
                self._counts = {k: kept for k, kept in self._counts.items() if kept[1] > now}
            count, until = self._live(key) or (0, now + expiry)
            self._counts[key] = (count + amount, until)
            return count + amount

    def get(self, key: str) -> int:
        return live[0] if (live := self._live(key)) else 0

    def get_expiry(self, key: str) -> float:
        return time.time() + (live[1] - time.monotonic() if (live := self._live(key)) else 0)

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._counts = {}

    def clear(self, key: str) -> None:
        self._counts.pop(key, None)

    def _live(self, key: str) -> tuple[int, float] | None:
        kept = self._counts.get(key)
        return kept if kept and kept[1] > time.monotonic() else None
