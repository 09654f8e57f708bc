"""From the last call to the total: gathering the hands, asking, and adding up."""

from collections.abc import Iterator, Mapping

from spoof_table.rules import moves
from spoof_table.rules.house import Reveal
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand
from spoof_table.table.pads import Pads
from spoof_table.values.records import Asked, Doubt, ShowNext
from spoof_vision.reading import Sighting, State

PATIENCE_S = 5.0  # with a pad that is still bare or closed
UNSURE_S = 0.6  # a hand that is slowly opening is unsure for a moment
BEAT_S = 0.15  # between one hand and the next in the running total
IN_TURN_BEAT_S = 0.7
LAST_HAND_S = 0.6
HOLD_S = 0.4  # on the finished sum, for a count to change
SECOND_LOOK_S = 1.0  # the longest that a glimpse of another count delays the total


class Showdown:
    def __init__(self, round_: Round, seat_of: Mapping[Player, int], now: float) -> None:
        self.round = round_
        self.asked: dict[Player, Doubt] = {}
        self.stills: dict[Player, Sighting] = {}
        self.added = 0
        self._ever_asked: set[Player] = set()
        self._corrected: set[Player] = set()
        self._seat_of = seat_of
        self._in_turn = round_.house.reveal is Reveal.IN_TURN
        self._hands: dict[Player, Hand] = {}
        self._awaited_since: dict[Player, float] = {}
        self._unsure_since: dict[Player, float] = {}
        self._wavering = False
        self._changed_at = now

    @property
    def hands(self) -> dict[Player, Hand]:
        """Those that may be shown, in calling order."""
        players = self.round.players[: self.added] if self._in_turn else self.round.players
        return {player: self._hands[player] for player in players if player in self._hands}

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self.due if player not in self._hands]

    @property
    def due(self) -> tuple[Player, ...]:
        return self.round.players[: self.added + 1 if self._in_turn else None]

    @property
    def needs_a_player(self) -> bool:
        return bool(self.awaited) and all(player in self.asked for player in self.awaited)

    @property
    def on_the_last_hand(self) -> bool:
        return self.added == len(self.round.players) - 1

    @property
    def move(self) -> moves.Open:
        return moves.Open(
            self.hands, *(tuple(sorted(s)) for s in (self._ever_asked, self._corrected))
        )

    def key(self, player: Player, coins: int, now: float) -> None:
        hand = self._hands.get(player)
        if hand and not hand.keyed and hand.coins != self._capped(coins):
            self._corrected.add(player)
        self._count(player, coins, now, keyed=True)

    def advance(self, pads: Pads, now: float) -> Iterator[Asked | ShowNext]:
        self._wavering = False
        for player in self.round.players:
            self._look(player, pads, now)
        counted = [player in self._hands for player in self.round.players]
        ready = [*counted, False].index(False)
        self.added = min(self.added, ready)
        beat = IN_TURN_BEAT_S if self._in_turn else LAST_HAND_S if self.on_the_last_hand else BEAT_S
        if self.added < ready and now - self._changed_at >= beat:
            self.added, self._changed_at = self.added + 1, now
        for player in self.due:
            if player not in self._awaited_since:
                self._awaited_since[player] = now
                if self._in_turn:
                    yield ShowNext(player)
        for player in self.awaited:
            if doubt := self._doubt(player, pads, now):
                if player not in self.asked:
                    yield Asked(player, doubt)
                self.asked[player] = doubt
                if doubt is not Doubt.NO_CAMERA:
                    self._ever_asked.add(player)

    def finished(self, now: float) -> bool:
        hold = HOLD_S + SECOND_LOOK_S * self._wavering
        return self.added == len(self.round.players) and now - self._changed_at >= hold

    def _look(self, player: Player, pads: Pads, now: float) -> None:
        seat, hand = self._seat_of[player], self._hands.get(player)
        sighting = pads.latest.get(seat)
        if not sighting or pads.left_over(seat) or (hand and hand.keyed):
            return
        reading = sighting.reading
        differs = not hand or hand.coins != self._capped(reading.coins)
        if not reading.shows_a_hand and hand:
            return  # shown, counted and taken away again
        if not sighting.steady:
            self._wavering |= bool(hand and differs)
        elif not reading.sure:
            if differs:
                self._hands.pop(player, None)
                self._unsure_since.setdefault(player, now)
                self.stills[player] = sighting
        else:
            self._unsure_since.pop(player, None)
            if reading.shows_a_hand and differs:
                self._count(player, reading.coins, now, keyed=False)
                self.stills[player] = sighting

    def _doubt(self, player: Player, pads: Pads, now: float) -> Doubt | None:
        seat = self._seat_of[player]
        sighting = pads.latest.get(seat)
        if pads.trouble:
            return Doubt.NO_CAMERA
        if pads.left_over(seat):
            return Doubt.LEFT_OVER
        closed = sighting and sighting.reading.state is State.FIST
        if not closed and now - self._unsure_since.get(player, now) >= UNSURE_S:
            return Doubt.UNSURE
        if now - self._awaited_since[player] < PATIENCE_S:
            return None
        if not sighting:
            return Doubt.NO_CAMERA  # for this seat at least: its pad is out of view
        if sighting.reading.shows_a_hand:
            return Doubt.UNSURE
        return Doubt.CLOSED if closed else Doubt.BARE

    def _count(self, player: Player, coins: int, now: float, *, keyed: bool) -> None:
        if player in self.round.players[: self.added]:
            self._changed_at = now
        self._hands[player] = Hand(self._capped(coins), keyed)
        self.asked.pop(player, None)

    def _capped(self, coins: int) -> int:
        return min(coins, self.round.house.coins)
