"""What a table can do when people have gone: play on without them, or begin afresh."""

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.agreeing import (
    agreed,
    jury_for,
    needed_for,
    others_here,
    seats_of,
)
from spoof_table.referee.dialogues.conversation import UNOPPOSED, Agreement, Asking, Dialogue, Pick
from spoof_table.referee.flow import Flow
from spoof_table.rules import moves
from spoof_table.rules.house import Format
from spoof_table.rules.round import Player
from spoof_table.values.phones import NO_SEAT
from spoof_table.values.records import Idle
from spoof_table.words import prompts

WARNING_S = 30.0


def play_on_without(flow: Flow, seat: int, walker: Player) -> Dialogue:
    """It takes two, or one if nobody else is seated. Left alone, one may void the game."""
    state, own = flow.state, flow.evening.seat_of[walker]
    move = moves.Leave(walker, voids=True, keeps_seat=not flow.school_play.engaged)
    title, cost = prompts.excuse(state.name(walker)), seating.cost_of(flow.evening, move)
    jury, warning = jury_for(state, seat) - {own}, flow.left_alone(seat)
    lines = (prompts.asked_by(state.name_at(seat)), prompts.OR_ELSE_VOID if warning else cost)
    answer = seat
    if others_here(state, seat) != {walker}:
        answer = yield Agreement(
            title,
            jury,
            seat,
            objectors=frozenset(state.people),
            warning=warning,
            lines=tuple(filter(None, lines)),
            patience_s=WARNING_S,
            matters=lambda: flow.walked_off == walker,
        )
    if answer:
        state.play(move)
    for player in sorted(others_here(state, seat)) if answer == UNOPPOSED else ():
        if (game := state.evening.game) and not game.ending and player in game.still_in:
            state.play(seating.stepping_away(player))


def clear_the_table(flow: Flow, seat: int) -> Dialogue:
    if (yield from _agree_to_clear(flow, seat)):
        flow.new_table()


def carry_on(flow: Flow, seat: int) -> Dialogue:
    """After six hours, or a power cut, nobody knows whether these are the same people."""
    state, evening, new_night = flow.state, flow.evening, flow.new_night
    carrying_on, new_table = options = prompts.CARRY_ON_OPTIONS
    state.remark(Idle())
    choice = yield Pick(
        prompts.CARRY_ON if new_night else prompts.SWITCHED_ON,
        seat,
        options,
        bare_ok=new_table if new_night else None,
        others=frozenset({NO_SEAT, *state.seats}),
        lines=(prompts.were_playing(evening),),
    )
    if choice == carrying_on:
        flow.wake()
    elif new_night:
        flow.new_table()
    else:
        yield from clear_after_a_restart(flow, seat)


def clear_after_a_restart(flow: Flow, seat: int) -> Dialogue:
    if flow.evening.between_games and flow.evening.house.format is Format.CASUAL:
        anybody = frozenset({NO_SEAT, *flow.state.seats})
        # A landlord who switches off at night leaves a tally that nobody will miss in the morning.
        if (yield Agreement(prompts.NEW_TABLE, anybody, lines=(prompts.NEW_TABLE_LOSES,))):
            flow.new_table()
    else:
        yield from clear_the_table(flow, seat)


def _agree_to_clear(flow: Flow, seat: int) -> Asking[bool]:
    state, game, title = flow.state, flow.evening.game, prompts.NEW_TABLE

    def unchanged() -> bool:
        return flow.evening.game == game

    away = [player for player in flow.evening.away if not state.is_house(player)]
    if flow.left_alone(seat) and (others := others_here(state, seat).union(away)):
        lines = (prompts.asked_by(state.name_at(seat)), prompts.OR_ELSE_CLEARED)
        warning = Agreement(
            title,
            jury_for(state, seat),
            seat,
            needed_for(state, seat),
            objectors=seats_of(state, others),
            warning=True,
            lines=lines,
            patience_s=WARNING_S,
            matters=unchanged,
        )
        return bool((yield warning))
    # Those at the bar are not nobody.
    jury = frozenset[int]() if away and not others_here(state, seat) else None
    loses = prompts.NEW_TABLE_LOSES
    return (yield from agreed(state, seat, title, loses, jury=jury, matters=unchanged))
