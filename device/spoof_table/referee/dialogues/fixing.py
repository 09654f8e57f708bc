"""Putting a count or a call right, with another seat's agreement."""

from collections.abc import Collection
from dataclasses import replace

from spoof_table.referee.dialogues.conversation import Agreement, Dialogue, Pick, Topic
from spoof_table.referee.flow import Flow
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import RefusedCallError, play
from spoof_table.rules.round import Player, Round
from spoof_table.values.records import Claim, Disputed, Refused
from spoof_table.words import prompts

FIX_S = 10.0  # for each step
A_CALL = 0  # picked in place of a seat


class Fixing:
    """What can be fixed now. Play goes on while it is asked about, so it is checked again last."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._state = flow, flow.state
        self.counts: dict[Player, int | None] = {}
        self.judged: Round | None = None  # the last round that had a total
        self.under_way, self._showdown = flow.evening.round, flow.showdown
        game = _fixable_game(flow.evening)
        if showdown := flow.showdown:
            waiting = (
                *showdown.asked,
                *showdown.being_counted,
                *(d.player for d in showdown.disputes),
            )
            self.counts = dict.fromkeys(waiting) | {p: h.coins for p, h in showdown.hands.items()}
        elif game and game.verdicts:
            self.judged = game.verdicts[-1].round
            self.counts = {player: hand.coins for player, hand in game.verdicts[-1].hands.items()}
        self._rounds_played = len(game.verdicts) if game else 0

    @property
    def callers(self) -> list[Player]:
        rounds = (self.judged, self.under_way)
        return [*dict.fromkeys(player for each in rounds if each for player in each.called)]

    def numbered(self, players: Collection[Player]) -> dict[int, Player]:
        """Each by their seat, bar one who has gone and whose seat another of them now has."""
        evening, numbered = self._flow.evening, dict[int, Player]()
        for player in sorted(players, key=lambda player: player not in evening.present):
            seat = evening.seat_of[player]
            numbered[max(evening.seat_of.values()) + player if seat in numbered else seat] = player
        return dict(sorted(numbered.items()))

    def calls_of(self, player: Player) -> list[Round]:
        """The rounds in which this player has a call to fix, the latest first."""
        return [each for each in (self.under_way, self.judged) if each and player in each.called]

    def dialogue(self, seat: int) -> Dialogue:
        if not self.callers:
            raise RuleError(prompts.NOTHING_TO_FIX)
        name, numbered = self._state.name, self.numbered(self.counts)
        options = {n: prompts.held(name(p), self.counts[p]) for n, p in numbered.items()}
        title = prompts.FIX_WHOSE if options else prompts.FIX_A_CALL
        picked = yield self._whose(title, seat, options | {A_CALL: prompts.FIX_A_CALL})
        yield from self._call(seat) if picked == A_CALL else self._count(seat, numbered[picked])

    def late_coin(self, claim: Disputed) -> Dialogue:
        self._state.remark(claim)
        title, _ = prompts.disputed(claim, self._flow.evening)
        if (yield self._agreement(title, claim.seat)):
            late = self._flow.showdown is not None
            self._fix_the_last_round(moves.Fix(claim.player, claim.claimed, late, voids=True))

    def _whose(self, title: str, seat: int, options: dict[int, str]) -> Pick:
        highest = max(*self._state.seats, *options)
        return Pick(title, seat, options, steps_from=A_CALL, highest=highest, patience_s=FIX_S)

    def _count(self, seat: int, player: Player) -> Dialogue:
        state, who, round_ = self._state, self._state.name(player), self.judged or self.under_way
        assert round_
        counts = dict.fromkeys(range(round_.house.coins + 1), "")
        coins = yield Pick(prompts.fix_how_many(who), seat, counts, patience_s=FIX_S)
        if not (yield self._agreement(prompts.fix_agreed(who, coins), seat)):
            return
        if self.judged:
            late = self._flow.showdown is not None
            self._fix_the_last_round(moves.Fix(player, coins, late, voids=True))
        elif self._showdown and self._showdown is self._flow.showdown:
            self._showdown.key(player, coins, state.now)
        else:
            raise RuleError(prompts.TOO_LATE_TO_FIX)

    def _call(self, seat: int) -> Dialogue:
        state, numbered = self._state, self.numbered(self.callers)
        options = {
            number: prompts.called(state.name(p), *(r.called[p] for r in self.calls_of(p)[::-1]))
            for number, p in numbered.items()
        }
        player = numbered[(yield self._whose(prompts.FIX_WHOSE_CALL, seat, options))]
        who, (round_, *earlier) = state.name(player), self.calls_of(player)
        if earlier:
            which = prompts.which_call(round_.called[player], earlier[0].called[player])
            if (yield Pick(prompts.FIX_WHICH_CALL, seat, which, patience_s=FIX_S)) != 1:
                round_ = earlier[0]
        free = {n: "" for n in range(round_.full_house + 1) if not round_.refusal_to_fix(player, n)}
        title, was = prompts.fix_what_call(who), round_.called[player]
        call = yield Pick(title, seat, free, steps_from=was, patience_s=FIX_S)
        if not (yield self._agreement(prompts.fix_call_agreed(who, call), seat)):
            return
        try:
            if round_ is self.judged:
                self._fix_the_last_round(moves.FixCall(player, call, judged=True))
            elif (now := state.evening.round) and now.called.get(player) == was:
                state.play(moves.FixCall(player, call, judged=False))
            else:
                raise RuleError(prompts.TOO_LATE_TO_FIX)
        except RefusedCallError as refused:  # somebody has called it since
            state.remark(Refused(player, refused.why, call, fixing=True))

    def _agreement(self, title: str, seat: int) -> Agreement:
        return Agreement(title, self._state.voters(seat), patience_s=FIX_S)

    def _fix_the_last_round(self, fix: moves.Fix | moves.FixCall) -> None:
        state, evening = self._state, self._state.evening
        game = _fixable_game(evening)
        if not game or len(game.verdicts) != self._rounds_played:
            raise RuleError(prompts.TOO_LATE_TO_FIX)
        if game is evening.game:
            state.play(fix)
            return
        # The next game has been dealt. It is dealt again, if the last one is still over.
        dealt, start = evening.game, state.last_start
        assert dealt
        play(play(evening, moves.Reopen())[0], fix)  # so that a refusal changes nothing
        state.play(moves.Reopen())
        state.play(fix)
        self._flow.catch_up()
        fixed = state.evening.game
        if not fixed or not fixed.ending or dealt.fixture:
            return
        if start and fixed.verdicts[-1].result == game.verdicts[-1].result:
            state.play(replace(start, first=dealt.starter, sitting_out=_left_out(dealt, evening)))
        elif state.evening.contenders and not state.evening.match_losers:
            self._flow.propose(state.evening.next_contender(dealt.starter))


def put_late_coins(flow: Flow) -> None:
    """A coin that comes just after the total is a fix, which its player is taken to ask for."""
    for player, coins in flow.late_coins.found(flow.state.now) if flow.late_coins else ():
        fixing, seat = Fixing(flow), flow.evening.seat_of[player]
        counted = fixing.counts.get(player)
        if counted is not None and coins > counted and player in flow.evening.present:
            claim = Disputed(player, coins, counted, seat, Claim.LATE_COIN)
            with flow.acting():
                flow.ask(Topic.FIX, fixing.late_coin(claim), seat).touched_at = flow.state.now


def _fixable_game(evening: Evening) -> Game | None:
    dealt = evening.game and not evening.game.begun
    return evening.last_game.game if dealt and evening.last_game else evening.game


def _left_out(game: Game, evening: Evening) -> Player | None:
    return next((player for player in evening.contenders if player not in game.players), None)
