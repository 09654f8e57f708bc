"""The computer's own mouse, and names typed on its keyboard. Each is meant, so none is guarded."""

from spoof_table.referee.acting import act
from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.conversation import Dialogue, Topic
from spoof_table.referee.flow import Flow
from spoof_table.referee.keys.routing import refusal_of
from spoof_table.referee.offers import offers
from spoof_table.referee.state import TableState
from spoof_table.rules.house import RuleError
from spoof_table.text.spelling import tidy_name
from spoof_table.values.inputs import Click, TypedName
from spoof_table.words import phones as phone_words
from spoof_table.words import schools as school_words


def click(flow: Flow, clicked: Click) -> None:
    seat, on = clicked.seat, clicked.on
    flow.turn.entries.pop(seat, None)
    flow.moment_timer.cut_short(flow.state.now)
    intents = (offer.intent for offer in offers(flow, seat) if offer.key == on or offer.role is on)
    if intent := next(filter(None, intents), None):
        act(flow, seat, intent)
    elif isinstance(on, int) and seat in flow.state.people:
        flow.state.remark(refusal_of(flow, flow.speaks_for(seat), on))


def take_name(flow: Flow, typed: TypedName) -> None:
    """For whoever is in that seat, or else for a newcomer."""
    state = flow.state
    with flow.acting():
        if flow.school_play.engaged:
            raise RuleError(school_words.NOT_NOW)
        try:
            name = tidy_name(typed.name)
        except ValueError as error:
            raise RuleError(str(error)) from error
        if flow.deserted or flow.new_night:
            flow.new_table()
        flow.wake()
        if not (seat := typed.seat or next(state.free_seats(), None)):
            raise RuleError(phone_words.TABLE_IS_FULL)
        flow.ask(Topic.SEAT, _name(state, seat, name), seat)


def _name(state: TableState, seat: int, name: str) -> Dialogue:
    yield from (seating.put_name if seat in state.people else seating.sit_by_name)(
        state, seat, name
    )
