"""Putting a count or a call right, or starting a round again, with another player's agreement."""

from collections.abc import Collection
from dataclasses import replace

from spoof_table.referee.dialogues.agreeing import agreed, others_here, seats_of
from spoof_table.referee.dialogues.conversation import Agreement, Asking, Dialogue, Pick, Topic
from spoof_table.referee.flow import Flow
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import RefusedCallError, play
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand
from spoof_table.values.records import Claim, Disputed, Refused
from spoof_table.words import prompts

FIX_S = 10.0  # for each step
A_CALL = 0  # picked in place of a seat
MOST_NOES = 2  # to one hand, before the round is played again


class Fixing:
    """What one seat can fix now. Play goes on while it is asked about, so it is checked last."""

    def __init__(self, flow: Flow, seat: int) -> None:
        self._flow, self._state, self._seat = flow, flow.state, seat
        self.counts: dict[Player, Hand | None] = {}
        self.judged: Round | None = None  # the last round that had a total
        self.under_way, self._showdown = flow.evening.round, flow.showdown
        self._game = game = _fixable_game(flow.evening)
        player, phones = flow.evening.seated.get(seat), flow.state.phones
        self._dealt_in = flow.state.dealt_in  # and not into any game that begins meanwhile
        if player in phones.missed_this_round or (player and player not in self._dealt_in):
            self.under_way = None
        elif showdown := flow.showdown:
            given = (player for player in showdown.due if player not in showdown.awaited)
            self.counts = dict.fromkeys((*showdown.asked, *given)) | showdown.hands
        elif game and game.verdicts and player not in phones.missed_last_round:
            self.judged, self.counts = game.verdicts[-1].round, dict(game.verdicts[-1].hands)
        # A sealed hand cannot have been miscounted.
        sealed = (
            flow.sealed if flow.showdown else {p for p, h in self.counts.items() if h and h.sealed}
        )
        self.counts = {p: hand for p, hand in self.counts.items() if p not in sealed}

    @property
    def callers(self) -> list[Player]:
        rounds = (self.judged, self.under_way)
        return [*dict.fromkeys(player for each in rounds if each for player in each.called)]

    def calls_of(self, player: Player) -> list[Round]:
        """The rounds in which this player has a call to fix, the latest first."""
        return [each for each in (self.under_way, self.judged) if each and player in each.called]

    def dialogue(self) -> Dialogue:
        name, numbered = self._state.name, self._numbered(self.counts)
        options = {n: prompts.counted(name(p), self.counts[p]) for n, p in numbered.items()}
        title = prompts.FIX_WHOSE if options else prompts.FIX_A_CALL
        picked = yield self._whose(title, options | {A_CALL: prompts.FIX_A_CALL})
        yield from self._call() if picked == A_CALL else self._count(numbered[picked])

    def start_again(self) -> Dialogue:
        flow, state, began = self._flow, self._state, self._flow.round_began

        def still_on() -> bool:
            return flow.round_began is began and flow.evening.round is not None

        jury = self._jury(judged=False)
        if (yield from agreed(state, self._seat, prompts.AGAIN, jury=jury, matters=still_on)):
            state.play(moves.Replay(state.people[self._seat]))

    def put_a_hand(self, showdown: Showdown, dispute: Disputed) -> Dialogue:
        """One that the camera does not bear out, before the total."""
        state, player, jury = self._state, dispute.player, self._jury(judged=False)
        title, why = prompts.disputed(dispute, state.evening)

        def still_claimed() -> bool:
            return self._flow.showdown is showdown and dispute in showdown.disputes

        answer = self._seat
        if jury is not None:
            state.remark(dispute)
            answer = yield Agreement(title, jury, self._seat, lines=(why,), matters=still_claimed)
        if answer:
            showdown.agree(player, state.now)
        elif showdown.refuse(player, state.now) >= MOST_NOES:
            state.play(moves.Replay(player))

    def put_a_late_coin(self, claim: Disputed) -> Dialogue:
        """One that came just after the total."""
        self._state.remark(claim)
        title, why = prompts.disputed(claim, self._flow.evening)
        jury = self._jury(judged=True)
        if jury is None or (
            yield Agreement(title, jury, self._seat, lines=(why,), patience_s=FIX_S)
        ):
            self.fix_count(claim.player, claim.claimed)

    def fix_count(self, player: Player, coins: int) -> None:
        if self.judged:
            late = self._flow.showdown is not None
            self._fix_the_last_round(moves.Fix(player, coins, late, voids=True))
        elif self._showdown and self._showdown is self._flow.showdown:
            self._showdown.key(player, coins, self._state.now)
        else:
            raise RuleError(prompts.TOO_LATE_TO_FIX)

    def fix_call(self, round_: Round, player: Player, call: int) -> None:
        state = self._state
        try:
            if round_ is self.judged:
                self._fix_the_last_round(moves.FixCall(player, call, judged=True))
            elif (now := state.evening.round) and now.called.get(player) == round_.called[player]:
                state.play(moves.FixCall(player, call, judged=False))
            else:
                raise RuleError(prompts.TOO_LATE_TO_FIX)
        except RefusedCallError as refused:  # somebody has called it since
            state.remark(Refused(player, refused.why, call, fixing=True))

    def _numbered(self, players: Collection[Player]) -> dict[int, Player]:
        """Each by their seat, bar one who has gone and whose seat another of them now has."""
        evening, numbered = self._flow.evening, dict[int, Player]()
        for player in sorted(players, key=lambda player: player not in evening.present):
            seat = evening.seat_of[player]
            numbered[max(evening.seat_of.values()) + player if seat in numbered else seat] = player
        return dict(sorted(numbered.items()))

    def _whose(self, title: str, options: dict[int, str]) -> Pick:
        most = max(*self._state.seats, *options)
        return Pick(title, self._seat, options, steps_from=A_CALL, highest=most, patience_s=FIX_S)

    def _count(self, player: Player) -> Dialogue:
        who, round_ = self._state.name(player), self.judged or self.under_way
        assert round_
        counts = dict.fromkeys(range(round_.house.coins + 1), "")
        # As for any hand, it is Up for each coin, or Down for none.
        title = prompts.fix_how_many(who)
        coins = yield Pick(title, self._seat, counts, steps_from=0.5, patience_s=FIX_S)
        if (was := self.counts[player]) and was.coins == coins:
            raise RuleError(prompts.NO_CHANGE)
        title = prompts.fix_agreed(who, self.counts[player], coins)
        if (yield from self._agreed(title, judged=self.judged is not None)):
            self.fix_count(player, coins)

    def _call(self) -> Dialogue:
        state, seat, numbered = self._state, self._seat, self._numbered(self.callers)
        options = {
            number: prompts.called(state.name(p), *(r.called[p] for r in self.calls_of(p)[::-1]))
            for number, p in numbered.items()
        }
        player = numbered[(yield self._whose(prompts.FIX_WHOSE_CALL, options))]
        who, (round_, *earlier) = state.name(player), self.calls_of(player)
        if earlier:
            which = prompts.which_call(round_.called[player], earlier[0].called[player])
            if (yield Pick(prompts.FIX_WHICH_CALL, seat, which, patience_s=FIX_S)) != 1:
                round_ = earlier[0]
        free = {n: "" for n in range(round_.full_house + 1) if not round_.refusal_to_fix(player, n)}
        title, was = prompts.fix_what_call(who), round_.called[player]
        call = yield Pick(title, seat, free, steps_from=was, patience_s=FIX_S)
        if call == was:
            raise RuleError(prompts.NO_CHANGE)
        title = prompts.fix_call_agreed(who, was, call)
        if (yield from self._agreed(title, judged=round_ is self.judged)):
            self.fix_call(round_, player, call)

    def _agreed(self, title: str, *, judged: bool) -> Asking[bool]:
        jury = self._jury(judged=judged)
        if jury is None:
            return True
        return (yield from agreed(self._state, self._seat, title, jury=jury, patience_s=FIX_S))

    def _jury(self, *, judged: bool) -> frozenset[int] | None:
        """None if nobody else has a stake in that game. Those who have left it still have one."""
        state, phones = self._state, self._state.phones
        game, own = self._game if judged else state.evening.game, state.people.get(self._seat)
        assert game
        if all(player == own or state.is_house(player) for player in game.players):
            return None
        strangers = phones.missed_last_round if judged else phones.missed_this_round
        return seats_of(state, (others_here(state, self._seat) & self._dealt_in) - strangers)

    def _fix_the_last_round(self, fix: moves.Fix | moves.FixCall) -> None:
        """Another fix of the same round may have come first."""
        evening, was = self._state.evening, self._game
        game = evening.last_game.game if evening.last_game else evening.game
        if not (game and was and len(game.verdicts) == len(was.verdicts)):
            raise RuleError(prompts.TOO_LATE_TO_FIX)
        if evening.last_game:
            self._fix_the_last_game(game, fix)
        else:
            self._state.play(fix)

    def _fix_the_last_game(self, game: Game, fix: moves.Fix | moves.FixCall) -> None:
        """The next has been dealt. It is dealt again, if the last one is still over."""
        state, evening = self._state, self._state.evening
        dealt, start = evening.game, state.last_start
        assert dealt
        fix = replace(fix, late=False) if isinstance(fix, moves.Fix) else fix
        play(play(evening, moves.Reopen())[0], fix)  # so that a refusal changes nothing
        state.play(moves.Reopen())
        state.play(fix)
        self._flow.catch_up()
        fixed = state.evening.game
        if not fixed or not fixed.ending or dealt.fixture:
            return
        if start and fixed.verdicts[-1].result == game.verdicts[-1].result:
            state.play(replace(start, first=dealt.starter, sitting_out=_left_out(dealt, evening)))
            for player, coins in dealt.sealed.items():
                state.play(moves.Seal(player, coins))
            for player, call in dealt.round.called.items() if dealt.round else ():
                state.play(moves.Call(player, call))
        elif state.evening.contenders and not state.evening.match_losers:
            self._flow.propose(state.evening.next_contender(dealt.starter))


def put_hands_to_the_table(flow: Flow) -> None:
    """A coin that comes just after the total is a fix, which its player is taken to ask for."""
    showdown = flow.showdown
    if showdown and showdown.disputes and not flow.questions.about(Topic.HAND):
        dispute = showdown.disputes[0]
        with flow.acting():
            flow.ask(Topic.HAND, Fixing(flow, dispute.seat).put_a_hand(showdown, dispute))
    for player, coins in flow.late_coins.found(flow.state.now) if flow.late_coins else ():
        seat = flow.evening.seat_of[player]
        hand = (fixing := Fixing(flow, seat)).counts.get(player)
        if hand and coins > hand.coins and player in flow.evening.present:
            claim = Disputed(player, coins, hand.coins, seat, Claim.LATE_COIN)
            for earlier in flow.fixes:  # of the same hand, which has grown again
                if isinstance(asked := earlier.question, Agreement) and asked.asker == seat:
                    earlier.close()
            with flow.acting():
                flow.ask(Topic.FIX, fixing.put_a_late_coin(claim))


def _fixable_game(evening: Evening) -> Game | None:
    dealt = evening.game and not evening.game.begun
    return evening.last_game.game if dealt and evening.last_game else evening.game


def _left_out(game: Game, evening: Evening) -> Player | None:
    return next((player for player in evening.contenders if player not in game.players), None)
