"""All the questions that are open at once.

A table question, such as a toss, holds up play. A seat question, such as a menu or a fix, is one
seat's, and play goes on round it. Either may come to need agreement, and those take turns, so that
a yes can only ever mean one thing.
"""

import math

from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Conversation,
    Dialogue,
    PageAddress,
    Question,
    Topic,
)
from spoof_table.referee.state import TableState
from spoof_table.values.records import Objection, Prompt
from spoof_table.words import prompts


class Questions:
    """At most one table question, and for each seat one question and one request."""

    def __init__(self, state: TableState) -> None:
        self.changed_at = -math.inf  # when a yes last came to mean something else
        self._state = state
        self._open: list[Conversation] = []
        self._put: Question | None = None
        self._ticked_at = 0.0

    def __bool__(self) -> bool:
        return bool(self.open)

    @property
    def open(self) -> list[Conversation]:
        return [each for each in self._open if each.question]

    @property
    def table_question(self) -> Conversation | None:
        return next((each for each in self.open if each.topic.holds_up_play), None)

    @property
    def seat_questions(self) -> list[Conversation]:
        """Those that their own seats have yet to answer."""
        owned = (each for each in self.open if each.owner is not None)
        return [each for each in owned if not isinstance(each.question, Agreement)]

    @property
    def agreeing(self) -> Conversation | None:
        """The one that is being put to the table."""
        return next((each for each in self.open if each.question is self._put), None)

    @property
    def shown(self) -> Conversation | None:
        """The seat question that the table's screen has room for: the last in use."""
        public = (
            each
            for each in self.seat_questions
            if not each.on_phone or isinstance(each.question, PageAddress)
        )
        return max(public, key=lambda each: each.touched_at or each.began, default=None)

    def about(self, topic: Topic) -> list[Conversation]:
        return [each for each in self.open if each.topic is topic]

    def at(self, seat: int) -> Conversation | None:
        return next((each for each in self.seat_questions[::-1] if each.owner == seat), None)

    def asking(self, question: Question) -> Conversation:
        return next(each for each in self._open if each.question is question)

    def ask(
        self, topic: Topic, dialogue: Dialogue, owner: int | None, *, on_phone: bool
    ) -> Conversation:
        now = self._state.now
        if topic.holds_up_play:
            self.close(*(kind for kind in Topic if kind.holds_up_play), Topic.MENU)
        elif owner is not None:
            self.close_at(owner)
        if topic in (Topic.MENU, Topic.CARRY_ON) and not on_phone:
            self._state.drop_the_notice()  # which would cover the way to answer
        self._ticked_at = now
        conversation = Conversation(topic, dialogue, owner, on_phone, now, self._say_no)
        conversation.answer(None, now)
        self._open = [*self.open, conversation]
        return conversation

    def close(self, *topics: Topic) -> None:
        for conversation in self._open:
            if conversation.topic in topics:
                conversation.close()

    def close_at(self, seat: int) -> None:
        if own := self.at(seat):
            own.close()

    def close_all_of(self, seat: int) -> None:
        """The seat has changed hands. Its request goes too, and its say in what has been asked."""
        for each in self._open:
            each.voted.add(seat)
            if each.owner == seat:
                each.close()

    def tick(self) -> None:
        now = self._state.now
        passed, self._ticked_at = now - self._ticked_at, now
        if self.about(Topic.FIX) and (held := self.table_question):
            held.since += passed  # a fix may make it needless
        for each in self.open:
            queueing = isinstance(each.question, Agreement) and each.question is not self._put
            if each.question and not queueing and each.seconds_left(now) <= 0:
                each.lapse(now)

    def put_the_next(self) -> None:
        """After anything that may have raised a question, or taken the point from one."""
        for each in self.open:
            if each.question and not each.question.matters():
                each.close()
        waiting = [each for each in self.open if isinstance(each.question, Agreement)]
        waiting.sort(key=lambda each: (each.question is not self._put, each.since))
        for place, each in enumerate(waiting):
            if each.owner is not None and any(c.owner == each.owner for c in waiting[:place]):
                each.close()
                self._state.remark(Objection(prompts.ONE_AT_A_TIME))
        if (question := waiting[0].question if waiting else None) is not self._put:
            self._put, self.changed_at = question, self._state.now
            if question:
                waiting[0].since = self._state.now
                if waiting[0].topic not in (
                    Topic.HAND,
                    Topic.EXIT,
                ):  # which their own events tell of
                    self._state.remark(Prompt(" ".join((question.title, *question.lines))))

    def _say_no(self, question: Agreement, seat: int | None) -> None:
        who = None if seat is None else self._state.name_at(seat)
        self._state.remark(Objection(prompts.not_agreed(question.title, who)))
