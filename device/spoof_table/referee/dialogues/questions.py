"""All the questions that are open at once, and which of them a press is for.

A ceremony, such as a toss, is the whole table's and holds up play. An aside, such as a menu or a
fix, is one seat's, and play goes on round it.
"""

from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Conversation,
    Dialogue,
    ServiceView,
    Topic,
)
from spoof_table.values.inputs import Key


class Questions:
    """At most one ceremony, and one aside for each seat."""

    def __init__(self) -> None:
        self._open: list[Conversation] = []
        self._ticked_at = 0.0

    def __bool__(self) -> bool:
        return any(each.question for each in self._open)

    @property
    def ceremony(self) -> Conversation | None:
        return next((c for c in self._open if c.question and c.topic.holds_up_play), None)

    @property
    def asides(self) -> list[Conversation]:
        return [each for each in self._open if each.question and not each.topic.holds_up_play]

    @property
    def fixes(self) -> list[Conversation]:
        return [each for each in self._open if each.question and each.topic is Topic.FIX]

    @property
    def shown(self) -> Conversation | None:
        """The aside that is on the screen: the first that needs agreeing, or the last in use."""
        asides = self.asides
        agreeing = next((each for each in asides if isinstance(each.question, Agreement)), None)
        in_use = max(asides, key=lambda each: each.touched_at or each.began, default=None)
        return agreeing or in_use

    def at(self, seat: int) -> Conversation | None:
        return next((each for each in self.asides if each.owner == seat), None)

    def ask(self, topic: Topic, dialogue: Dialogue, owner: int | None, now: float) -> Conversation:
        if topic.holds_up_play:
            self.close(*(kind for kind in Topic if kind.holds_up_play), Topic.MENU)
        elif owner:
            self.close_at(owner)
        self._ticked_at = now
        conversation = Conversation(topic, dialogue, owner, now)
        conversation.open()
        self._open = [each for each in (*self._open, conversation) if each.question]
        return conversation

    def close(self, *topics: Topic) -> None:
        self._open = [each for each in self._open if each.topic not in topics]

    def close_at(self, seat: int) -> None:
        if aside := self.at(seat):
            aside.close()

    def tick(self, now: float) -> None:
        passed, self._ticked_at = now - self._ticked_at, now
        if (ceremony := self.ceremony) and self.fixes:
            ceremony.extend(passed)  # a fix may make it needless
        for conversation in self._open:
            if conversation in self._open:  # an earlier one's answer may have closed it
                conversation.tick(now)
        self._open = [each for each in self._open if each.question]

    def takes(self, seat: int, key: Key, now: float, *, mashing: bool) -> bool:
        """Nobody agrees to a question that is not on the screen."""
        own, shown = self.at(seat), self.shown
        if shown and isinstance(shown.question, ServiceView):
            return shown.takes(seat, key, now)
        claimants = dict.fromkeys(each for each in (own, shown, self.ceremony) if each)
        return any(each.takes(seat, key, now, mashing=mashing) for each in claimants)
