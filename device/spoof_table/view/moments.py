"""Chooses the moment, if any, that takes the whole screen."""

import math
from collections.abc import Iterator
from dataclasses import replace

from spoof_table.referee.dialogues.conversation import Topic
from spoof_table.referee.flow import IDLE_S, Flow
from spoof_table.referee.moment_timer import LAST_WORD_S
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.rules.game import Game, How
from spoof_table.rules.round import Round
from spoof_table.rules.verdict import Verdict
from spoof_table.values.moments import Duel, Fate, Loser, Lull, Moment, RevealMoment, ShownCall
from spoof_table.values.past import PlayedGame
from spoof_table.values.view import View
from spoof_table.view.past import Records
from spoof_table.view.schools import with_the_trophy
from spoof_table.words import moments as words
from spoof_table.words import screen as screen_words

RESULT_S = 3.5  # a house player leaves this long before it opens the next round
LOSER_S = 30.0  # after which the recap has its turn
_RECAP_EVERY = 3  # beats of the idle screen, once the players have been gone for a while


def with_the_moment(view: View, flow: Flow) -> View:
    """Last of all, since a question or a panel needs the ring of seats."""
    evening, game, held = flow.evening, flow.evening.game, flow.questions.table_question
    if (evening.between_games or view.idle) and not flow.school_play.engaged:
        view = replace(view, recap=Records(flow.state.past, evening).recap())
    if view.idle:
        just_now = flow.quiet_s is not None and flow.quiet_s < 2 * IDLE_S
        due = view.recap is not None and (just_now or view.idle.beat % _RECAP_EVERY == 0)
        return replace(view, idle=replace(view.idle, recapping=due))
    needs_the_ring = view.panel and not (flow.showdown and view.panel.seconds_left)
    if not game or needs_the_ring or (held and held.topic is not Topic.EXIT):
        return view
    if not (moment := _moment(view, flow, game)):
        return view
    addressing = view.addressing
    if isinstance(moment, RevealMoment):  # a flat screen must not turn about under the hands
        addressing = moment.seats[-1]
    return replace(view, moment=moment, addressing=addressing)


def _moment(view: View, flow: Flow, game: Game) -> Moment | None:
    if flow.showdown:
        return _counting(view, flow, flow.showdown)
    timer, now, played = flow.moment_timer, flow.state.now, PlayedGame.of(game)
    if result_is_up(flow) and (verdict := _last_verdict(game)):
        return _result(view, flow, game, verdict)
    if flow.held_up:
        return None
    if played and timer.loser_at is not None:
        if view.recap and flow.state.past.tonight and now - timer.loser_at >= LOSER_S:
            return Lull(view.headline, view.detail, view.recap)
        return with_the_trophy(_loser(view, flow, game, played), flow)
    # Until a game's first call, the empty seats are still inviting friends to sit down.
    if game.round and len(game.still_in) == 2 and (game.begun or not flow.state.empty_seats):
        return _duel(view, flow, game)
    return None


def result_is_up(flow: Flow) -> bool:
    game, total_at = flow.evening.game, flow.moment_timer.total_at
    if not game or total_at is None:
        return False
    lasts_s = math.inf if game.bowing_out else LAST_WORD_S if PlayedGame.of(game) else RESULT_S
    return flow.state.now - total_at < lasts_s


def _last_verdict(game: Game) -> Verdict | None:
    """While it is still what the table stands on."""
    cut_short = game.ending and game.ending.how in (How.CONCEDED, How.LEFT)
    return game.verdicts[-1] if game.verdicts and not game.calls and not cut_short else None


def _counting(view: View, flow: Flow, showdown: Showdown) -> RevealMoment:
    """No call is right yet, and nobody is told what they need of a hand that is still to come."""
    assert view.sum
    round_, so_far = showdown.round, view.sum.total
    added = sum(coins is not None for _, coins in view.sum.hands)
    hoping = added == len(round_.players) - 1 and showdown.all_in

    def calls() -> Iterator[ShownCall]:
        for seat, call in _calls(round_, flow):
            if call < so_far:
                yield ShownCall(seat, call, Fate.PASSED)
            elif hoping and call - so_far <= round_.house.coins:
                yield ShownCall(seat, call, note=words.needs(call - so_far))
            else:
                yield ShownCall(seat, call)

    return RevealMoment(
        view.headline,
        view.detail,
        tuple(seat for seat, _ in view.sum.hands),
        added,
        so_far,
        tuple(calls()),
        words.TOTAL if added == len(round_.players) else words.SO_FAR if added else "",
    )


def _result(view: View, flow: Flow, game: Game, verdict: Verdict) -> RevealMoment:
    evening, round_, total = flow.evening, verdict.round, verdict.total
    safe = evening.seat_of[verdict.out] if verdict.out and verdict.out in game.exits else None
    shouters = {evening.seat_of[player] for player in verdict.bum_shouters}

    def calls() -> Iterator[ShownCall]:
        for seat, call in _calls(round_, flow):
            if shouters:  # which overrides any call, right or nearly
                note = words.BUM_SHOUT * (seat in shouters)
                yield ShownCall(seat, call, Fate.OPEN if note else Fate.PASSED, note)
            elif seat == safe:
                yield ShownCall(seat, call, Fate.RIGHT, words.SPOT_ON)
            elif call == total:
                yield ShownCall(seat, call, note="" if verdict.out else words.SAME_CALL)
            elif abs(call - total) == 1:
                yield ShownCall(seat, call, Fate.ONE_OFF, words.ONE_OFF)
            else:
                yield ShownCall(seat, call, Fate.PASSED)

    fix = screen_words.told(screen_words.FIX_HINT, flow.state.controls())
    if flow.held_up:
        detail = f"{screen_words.sentence(view.headline)} {view.detail}"
    elif shouters:
        detail = f"{screen_words.bum_shout(verdict, evening)} {fix}"
    elif game.ending and game.ending.pays:
        detail = fix
    else:
        detail = f"{screen_words.sentence(view.headline)} {fix}"
    named = total in (0, round_.full_house)
    return RevealMoment(
        words.outcome(verdict, game, evening),
        detail,
        tuple(evening.seat_of[player] for player in round_.players),
        len(round_.players),
        total,
        tuple(calls()),
        screen_words.shout(total, round_) if named else words.TOTAL,
        settled=True,
        safe=safe,
    )


def _calls(round_: Round, flow: Flow) -> list[tuple[int, int]]:
    """Each seat and its call, the lowest first."""
    called = sorted(round_.called.items(), key=lambda pair: pair[1])
    return [(flow.evening.seat_of[player], call) for player, call in called]


def _duel(view: View, flow: Flow, game: Game) -> Duel:
    evening, (one, other) = flow.evening, game.still_in
    wins, record = Records(flow.state.past, evening).between(one, other)
    verdict = _last_verdict(game)
    stake = view.billing or f"{screen_words.PLAYING_FOR}: {view.stake}"
    return Duel(
        view.headline,
        view.detail,
        (evening.seat_of[one], evening.seat_of[other]),
        words.LAST_TWO if len(game.players) > 2 else "",
        wins,
        record,
        words.last_round(verdict, evening) if verdict else stake,
    )


def _loser(view: View, flow: Flow, game: Game, played: PlayedGame) -> Loser:
    evening, verdict, detail = flow.evening, _last_verdict(game), view.detail
    assert game.ending
    others = [player for player in game.players if player in played.players - played.payers]
    if game.fixture and verdict:
        fix = screen_words.told(screen_words.FIX_HINT, flow.state.controls())
        detail = f"{screen_words.sentence(detail)} {fix}"
    elif evening.match_losers:
        detail = screen_words.told(screen_words.AGAIN, flow.state.controls())
    return Loser(
        words.how_it_ended(game, evening),
        detail,
        tuple(evening.seat_of[player] for player in game.ending.pays),
        words.who_pays(game, evening),
        words.owes(game),
        words.for_whom(game, others, evening),
        tuple(evening.seat_of[player] for player in others),
        Records(flow.state.past, evening).about_the_loser(),
        words.last_round(verdict, evening) if verdict else "",
    )
