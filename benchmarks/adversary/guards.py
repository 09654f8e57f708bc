"""Ways to take one guard out of the referee, to show that the search would notice."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any
from unittest.mock import patch

from spoof_table.referee.dialogues import agreeing
from spoof_table.referee.dialogues.conversation import Agreement, Conversation
from spoof_table.referee.keys import routing
from spoof_table.referee.phones.seats import PhoneSeats
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.state import TableState
from spoof_table.values.inputs import Button
from spoof_table.words import prompts


def _unasked(title: str) -> AbstractContextManager[object]:
    """A question with these words in it passes by itself."""
    answer = Conversation.answer

    def answer_it(conversation: Conversation, given: int | None, now: float) -> None:
        answer(conversation, given, now)
        if isinstance(asked := conversation.question, Agreement) and title in asked.title:
            answer_it(conversation, max(asked.jury, default=1), now)

    return patch.object(Conversation, "answer", answer_it)


def _silence_is_yes(title: str) -> AbstractContextManager[object]:
    lapse = Conversation.lapse

    def pass_it(conversation: Conversation, now: float) -> None:
        if isinstance(asked := conversation.question, Agreement) and title in asked.title:
            conversation.answer(max(asked.jury, default=1), now)
        else:
            lapse(conversation, now)

    return patch.object(Conversation, "lapse", pass_it)


def _ok_agrees() -> AbstractContextManager[object]:
    press = routing._Keypad.press

    def hold_it(keypad: Any, key: Any) -> None:
        press(keypad, Button.MENU if key is Button.OK and keypad._flow.questions.agreeing else key)

    return patch.object(routing._Keypad, "press", hold_it)


def _instead(part: object, name: str, broken: object) -> Callable[[], Any]:
    return partial(patch.object, part, name, broken)


GUARDS: dict[str, Callable[[], AbstractContextManager[object]]] = {
    "A press of OK does not agree": _ok_agrees,
    "Silence does not agree to a fix": partial(_silence_is_yes, ", not "),
    "Silence gives no phone a seat": partial(_silence_is_yes, "on a new phone"),
    "A dead keypad needs agreement": partial(_unasked, "keypad dead"),
    "A swap needs agreement": partial(_unasked, "swap seats"),
    "A change of rules needs agreement": partial(_unasked, "Change from"),
    "Clearing the table needs agreement": partial(_unasked, prompts.NEW_TABLE),
    "Leaving a game needs agreement": partial(_unasked, "Excuse"),
    "Starting a round again needs agreement": partial(_unasked, prompts.AGAIN),
    "New lives need agreement": partial(_unasked, " join?"),
    "Only those who were dealt in may agree": _instead(
        TableState, "dealt_in", property(lambda state: state.evening.present)
    ),
    "A stranger's request takes two players": _instead(agreeing, "needed_for", lambda *_: 1),
    "A keyed hand is secret until all are in": _instead(Showdown, "_is_secret", lambda *_: False),
    "A hand is locked once all are in": _instead(
        Showdown, "may_key", lambda showdown, player: player in showdown.round.players
    ),
    "A fist that never opens cannot be keyed": _instead(Showdown, "_unwatched", lambda *_: True),
    "A hidden coin cannot put its player out": _instead(
        Showdown, "_query_a_lucky_coin", lambda _: None
    ),
    "A sealed hand goes to one phone": _instead(
        PhoneSeats, "sealed_hand", lambda seats, _: sum(seats._flow.sealed.values())
    ),
}
