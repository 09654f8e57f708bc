"""Times the screen's moments. Play never waits for it, and any key cuts a moment short."""

from spoof_table.rules import events
from spoof_table.values.records import Happening

LAST_WORD_S = 1.5  # after a game, so that a late "2, OK" does not wipe the loser off the screen


class MomentTimer:
    """When the last total and the last loser were announced, until a key dismisses them."""

    def __init__(self) -> None:
        self.total_at: float | None = None
        self.loser_at: float | None = None

    def follow(self, happening: Happening, now: float) -> None:
        if isinstance(happening, events.Total):
            self.total_at = now
        elif isinstance(happening, events.GameOver):
            self.loser_at = now

    def cut_short(self, now: float) -> None:
        """A key that comes hard on a game's last total goes straight to its loser."""
        self.total_at = None
        if self.loser_at is not None and now - self.loser_at >= LAST_WORD_S:
            self.loser_at = None
