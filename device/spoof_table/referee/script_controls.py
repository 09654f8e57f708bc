"""What a table script needs of the referee, beyond what keys and commands can do."""

from collections.abc import Collection
from typing import TypeAlias

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.conversation import YES, Agreement, Pick, Topic
from spoof_table.referee.dialogues.fixing import A_CALL, Fixing
from spoof_table.referee.referee import Referee
from spoof_table.rules import moves
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS, Format
from spoof_table.rules.round import Player, Refusal
from spoof_table.values.inputs import Button, Key, keys_for
from spoof_table.values.records import Claim, Remark
from spoof_table.words import prompts

Presses: TypeAlias = list[tuple[int, list[Key]]]  # each seat and its keys, in order


class ScriptControls:
    """Lets a script resize the table, clear the way for a line, and find the keys that it means."""

    def __init__(self, referee: Referee) -> None:
        self._flow = referee.flow

    @property
    def voters(self) -> frozenset[int]:
        """The seats with a person and a working keypad."""
        return self._flow.state.voters()

    @property
    def adding_up(self) -> bool:
        """Whether every hand is in, and the total is on its way."""
        return self._flow.showdown is not None and not self._flow.showdown.awaited

    @property
    def disputed(self) -> set[Player]:
        """Whose hands are waiting for another seat."""
        return {d.player for d in self._flow.showdown.disputes} if self._flow.showdown else set()

    def make_room_for_even_teams(self, joining: int = 0) -> None:
        """So that a house player can be offered."""
        evening = self._flow.evening
        if evening.house.format is Format.TEAMS and (len(evening.contenders) + joining) % 2:
            self._have_empty_seats(joining + 1)

    def start_with_clear_pads(self) -> None:
        self._flow.pads.unwatched.clear()

    def shrink_table(self) -> None:
        self._flow.state.seats = range(1, MIN_PLAYERS + 1)

    def find_seat(self, player: Player) -> int | None:
        """Their own, or the first that is empty. The table grows by one if it must, and can."""
        state = self._flow.state
        self._have_empty_seats(1)
        own = [seat for seat in state.empty_seats if state.evening.kept_seats.get(seat) == player]
        return min(own or state.empty_seats, default=None)

    def play_for_places(self) -> None:
        players = tuple(sorted(self._flow.evening.present))
        self._flow.state.fixture = Fixture("", "A competition", players, 1)

    def remark(self, remark: Remark) -> None:
        self._flow.state.remark(remark)

    def leaving(self, player: Player, *, concedes: bool = False) -> moves.Leave:
        """The seat is kept, but a match that could only wait for its player is finished."""
        waits = seating.ends_the_match(
            self._flow.evening, moves.Leave(player, concedes, voids=True)
        )
        return moves.Leave(player, concedes, voids=True, keeps_seat=True, leaves_match=waits)

    def mean_it(self, *seats: int) -> None:
        """These seats' next keys are neither stray nor repeated, whatever came just before."""
        for seat in seats:
            self._flow.recent.pop(seat, None)

    def carry_on(self, *seats: int) -> None:
        """Closes any offer of a new table, and whatever would take these seats' next number."""
        flow = self._flow
        flow.wake()
        flow.questions.close(Topic.CARRY_ON)
        self.mean_it(*seats)
        for aside in flow.questions.asides:
            keyed = isinstance(aside.question, Agreement) and aside.question.keyed
            a_fix_put = aside.topic is Topic.FIX and not isinstance(aside.question, Pick)
            if keyed or (aside.owner in seats and not a_fix_put):
                aside.close()

    def agree_to_hands(self, keyed_at: Collection[int]) -> None:
        """Those that were keyed at these seats, and are waiting for another."""
        showdown = self._flow.showdown
        for dispute in showdown.disputes if showdown else ():
            if showdown and dispute.why is Claim.KEYED and dispute.seat in keyed_at:
                showdown.agree(dispute.player, self._flow.state.now)

    def keys_to_agree(self, seat: int) -> list[Key]:
        """To whatever the table is asking or offering."""
        flow = self._flow
        self.mean_it(seat)
        asking = flow.questions.at(seat) or flow.questions.shown or flow.questions.ceremony
        match asking.question if asking else None:
            case Agreement(keyed=True):
                return keys_for(YES)
            case Pick(seat=asked, options=options, bare_ok=None) if asked == seat and asking:
                if not asking.entry and (yes := prompts.yes_among(options)):
                    return keys_for(yes)
        walker, agreeing = flow.walked_off, asking and isinstance(asking.question, Agreement)
        if walker and not agreeing and seat in flow.state.voters(flow.evening.seat_of[walker]):
            clear: list[Key] = [Button.BACK] if seat in flow.turn.entries else []
            if seating.cost_of(flow.evening, seating.stepping_away(walker)):
                flow.questions.close_at(seat)
                whose = keys_for(flow.evening.seat_of[walker])
                return [*clear, Button.MENU, *keys_for(prompts.Item.GONE.number), *whose]
        return [Button.OK]

    def keys_to_fix(self, player: Player, coins: int) -> Presses | Refusal:
        fixing = Fixing(self._flow)
        round_ = fixing.judged or fixing.under_way
        if player not in fixing.counts or not round_:
            return Refusal.TURN
        whose = _number_of(player, fixing.numbered(fixing.counts))
        return self._fix([whose, min(coins, round_.house.coins)])

    def keys_to_fix_call(self, player: Player, call: int) -> Presses | Refusal:
        """Their latest call."""
        fixing = Fixing(self._flow)
        if not (rounds := fixing.calls_of(player)):
            return Refusal.TURN
        whose, latest = _number_of(player, fixing.numbered(fixing.callers)), [1] * (len(rounds) - 1)
        return rounds[0].refusal_to_fix(player, call) or self._fix([A_CALL, whose, *latest, call])

    def _have_empty_seats(self, wanted: int) -> None:
        state = self._flow.state
        short = max(wanted - len(state.empty_seats), 0)
        state.seats = range(1, min(len(state.seats) + short, MAX_PLAYERS) + 1)

    def _fix(self, answers: list[int]) -> Presses | Refusal:
        flow = self._flow
        flow.questions.close(Topic.FIX)
        # Back means something else to the last caller, and to anyone being asked for a number.
        question = flow.questions.ceremony.question if flow.questions.ceremony else None
        busy = {flow.turn.called_by[0], question.seat if isinstance(question, Pick) else None}
        busy.update(dispute.seat for dispute in (flow.showdown.disputes if flow.showdown else ()))
        if not (voters := sorted(self.voters, key=lambda seat: (seat in busy, seat))):
            return Refusal.TURN
        fixer, *others = voters
        for seat in voters[:2]:
            flow.turn.entries.pop(seat, None)
        keys: list[Key] = [Button.BACK, *(key for answer in answers for key in keys_for(answer))]
        return [(fixer, keys), (others[0], [Button.OK])] if others else [(fixer, keys)]


def _number_of(player: Player, numbered: dict[int, Player]) -> int:
    return next(number for number in numbered if numbered[number] == player)
