"""What the screen says differently when everybody shows on one pad."""

from dataclasses import replace

from spoof_table.referee.flow import Flow
from spoof_table.referee.reveal.pad_policy import SharedPad
from spoof_table.values.view import View
from spoof_table.words import pads as pad_words
from spoof_table.words import screen as words


def with_the_shared_pad(view: View, flow: Flow) -> View:
    state, showdown, round_ = flow.state, flow.showdown, flow.evening.round
    if showdown and isinstance(pad := showdown.policy, SharedPad):
        if not pad.holder or showdown.disputes or flow.fixes:
            return view
        if pad.holder in showdown.awaited:
            detail = view.detail if showdown.asked else pad_words.SHOW_ON_THE_SHARED_PAD
            headline = words.show_next(state.name(pad.holder))
            return replace(view, headline=headline, detail=detail)
        if pad.next_up:
            headline = pad_words.clear_for(state.name(pad.next_up))
            return replace(view, headline=headline, detail=pad_words.WAIT_FOR_YOUR_NAME)
    elif flow.pad_watch.shared_uncleared:
        return replace(view, detail=pad_words.CLEAR_THE_SHARED_PAD)
    elif (
        flow.pads.shared and not flow.pads.fault and round_ and round_.caller == round_.players[-1]
    ):
        first = next((player for player in round_.players if not state.is_house(player)), None)
        if first is not None and view.detail == words.told(
            words.CALL_HINT, state.controls([flow.evening.seat_of[round_.players[-1]]])
        ):
            return replace(view, detail=f"{view.detail} {pad_words.shows_first(state.name(first))}")
    return view
