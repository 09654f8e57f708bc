"""What has been pressed since the turn last changed."""

from dataclasses import dataclass, field

from spoof_table.referee.keys.entry import Entry
from spoof_table.rules.round import Player

TAKE_BACK_S = 2.0
TYPING_S = 1.2  # digits any older than this were left by somebody who has stopped


@dataclass(eq=False)
class Turn:
    """The wait for one call, or for the hands."""

    began: float
    entries: dict[int, Entry] = field(default_factory=dict)  # by seat
    # The keypad whose call began it, and for whom, unless that call was the last and is final.
    called_by: tuple[int | None, Player | None] = (None, None)
    waiting_for: Player | None = None
    heard_at: float = 0.0  # from that player

    def silent_s(self, now: float) -> float:
        return now - max(self.began, self.heard_at)

    def typing(self, now: float) -> dict[int, Entry]:
        return {seat: entry for seat, entry in self.entries.items() if now - entry.at < TYPING_S}

    def may_take_back(self, seat: int, now: float) -> Player | None:
        """Whose call this keypad can still take back, if anyone's."""
        keypad, player = self.called_by
        return player if keypad == seat and now - self.began <= TAKE_BACK_S else None
