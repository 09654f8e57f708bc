"""From the last call to the total: gathering the hands, asking, and adding up."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from spoof_table.rules import moves
from spoof_table.rules.house import Reveal
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand
from spoof_table.table.pads import EARLY_S, Pads
from spoof_table.table.shown_hand import STILL_S, ShownHand
from spoof_table.values.records import Asked, Disputed, Doubt, ShowNext
from spoof_vision.reading import Sighting, State

PATIENCE_S = 5.0  # with a pad that is still bare or closed
SLIP_S = 3.0  # to key a hand afresh with nobody's agreement
BEAT_S = 0.15  # between one hand and the next in the running total
IN_TURN_BEAT_S = 0.7
LAST_HAND_S = 0.6
HOLD_S = 0.4  # on the finished sum, for a count to change
SECOND_LOOK_S = 1.0  # the longest that a glimpse of another count delays the total


@dataclass(frozen=True)
class _Keyed:
    coins: int
    seat: int | None  # that keyed it; None once it is agreed
    at: float
    replaces: "_Keyed | None" = None


class Showdown:
    """One round's reveal, with a pad each. Each hand comes from the camera or from a keypad."""

    def __init__(self, round_: Round, pad_of: Mapping[Player, int], pads: Pads, now: float) -> None:
        self.round, self.began = round_, now
        self.asked: dict[Player, Doubt] = {}
        self.ever_asked: set[Player] = set()  # whose pads the camera could see
        self.added = 0
        self._pad_of, self._pads = pad_of, pads
        self._showings = {player: ShownHand(round_.house.coins) for player in round_.players}
        self._keyed: dict[Player, _Keyed] = {}
        self._hands: dict[Player, Hand] = {}
        self._disputes: dict[Player, Disputed] = {}
        self._announced: set[Disputed] = set()
        self._awaited_since: dict[Player, float] = {}
        self._changed_at = now
        pads.discount(before=now - EARLY_S)
        for player in self._may_open_early():
            showing = self._showings[player]
            for sighting, at in pads.shown_early(pad_of[player]):
                showing.see(sighting, at)
            showing.keep_glimpse()
            if pads.left_over(pad_of[player]):
                showing.was_unread()
            self._weigh(player, now)

    @property
    def in_turn(self) -> bool:
        return self.round.house.reveal is Reveal.IN_TURN

    @property
    def watched(self) -> frozenset[int]:
        """The pads that the camera should read."""
        return frozenset(self._pad_of[player] for player in self.round.players)

    @property
    def hands(self) -> dict[Player, Hand]:
        """Those that may be shown, in calling order."""
        players = self.round.players[: self.added] if self.in_turn else self.round.players
        return {player: self._hands[player] for player in players if player in self._hands}

    @property
    def stills(self) -> dict[Player, Sighting]:
        return {player: s.still for player, s in self._showings.items() if s.still}

    @property
    def due(self) -> tuple[Player, ...]:
        return self.round.players[: self.added + 1 if self.in_turn else None]

    @property
    def awaited(self) -> list[Player]:
        return [player for player in self.due if player not in self._hands]

    @property
    def being_counted(self) -> list[Player]:
        """Whose spread coins are sure, and need only stay where they are."""
        looking = (player for player in self.awaited if self._showings[player].looking)
        return [player for player in looking if player not in self._disputes]

    @property
    def disputes(self) -> list[Disputed]:
        """Keyed hands that need another seat's agreement. They are put one at a time."""
        return [self._disputes[player] for player in self.due if player in self._disputes]

    @property
    def needs_a_player(self) -> bool:
        awaited = self.awaited
        return bool(awaited) and all(p in self.asked or p in self._disputes for p in awaited)

    @property
    def untouched(self) -> bool:
        """Whether no player has shown or keyed a hand yet."""
        return not self.stills and not any(keyed.seat for keyed in self._keyed.values())

    @property
    def on_the_last_hand(self) -> bool:
        return self.added == len(self.round.players) - 1

    @property
    def move(self) -> moves.Open:
        counts = {player: showing.count for player, showing in self._showings.items()}
        corrected = (p for p, hand in self.hands.items() if counts[p] not in (None, hand.coins))
        return moves.Open(self.hands, tuple(sorted(self.ever_asked)), tuple(sorted(corrected)))

    def see(self, sighting: Sighting, now: float) -> None:
        player = next((p for p in self.round.players if self._pad_of[p] == sighting.seat), None)
        if player is None:
            return
        if self._pads.left_over(sighting.seat) or sighting.reading.flaw:
            self._showings[player].was_unread()
        else:
            self._showings[player].see(sighting, now)
            self._weigh(player, now)

    def lose_sight(self, now: float) -> None:
        for player, showing in self._showings.items():
            showing.lose_sight(now)
            self._weigh(player, now)

    def key(self, player: Player, coins: int, now: float, seat: int | None = None) -> None:
        """With no seat, the hand needs nobody's agreement."""
        coins, last = min(coins, self.round.house.coins), self._keyed.get(player)
        if last and seat and (player in self._disputes or (last.seat and now - last.at < SLIP_S)):
            last = last.replaces
        same = last and seat and last.coins == coins
        self._keyed[player] = last if last and same else _Keyed(coins, seat, now, last)
        self._weigh(player, now)

    def agree(self, player: Player, now: float) -> None:
        self._keyed[player] = replace(self._keyed[player], seat=None)
        self._weigh(player, now)

    def withdraw(self, player: Player, now: float) -> None:
        if last := self._keyed.pop(player).replaces:
            self._keyed[player] = last
        self._weigh(player, now)

    def advance(self, now: float) -> Iterator[Asked | Disputed | ShowNext]:
        for player, showing in self._showings.items():
            if showing.looking:
                showing.tick(now)
                self._weigh(player, now)
        ready = [*(player in self._hands for player in self.round.players), False].index(False)
        beat = IN_TURN_BEAT_S if self.in_turn else LAST_HAND_S if self.on_the_last_hand else BEAT_S
        if self.added < ready and now - self._changed_at >= beat:
            self.added, self._changed_at = self.added + 1, now
        for player in self.due:
            if player not in self._awaited_since:
                self._awaited_since[player] = now
                if self._is_called_on(player):
                    yield ShowNext(player)
        yield from (dispute for dispute in self.disputes if dispute not in self._announced)
        self._announced = set(self.disputes)
        for player in self.awaited:
            if player not in self._disputes and (doubt := self._doubt(player, now)):
                if player not in self.asked:
                    yield Asked(player, doubt)
                self.asked[player] = doubt
                if doubt is not Doubt.NO_CAMERA:
                    self.ever_asked.add(player)

    def finished(self, now: float) -> bool:
        if self.added < len(self.round.players):
            return False
        wavering = any(showing.wavering for showing in self._showings.values())
        settled_at = max(self._changed_at + HOLD_S, *map(self._settles_at, self.round.players))
        return now >= settled_at + SECOND_LOOK_S * wavering

    def _may_open_early(self) -> Sequence[Player]:
        return self.round.players

    def _is_called_on(self, player: Player) -> bool:
        """Whether the table names this player when their hand falls due."""
        return self.in_turn and player in self.due

    def _settles_at(self, player: Player) -> float:
        """Until when the camera may yet have something to say about this hand."""
        showing, keyed = self._showings[player], self._keyed.get(player)
        if not keyed:
            early = showing.count != self.round.house.coins
            return max(showing.settles_at, self.began + STILL_S * early)
        if not keyed.seat or showing.count == keyed.coins or self._pads.fault:
            return self.began
        if showing.looking:
            return keyed.at + PATIENCE_S
        latest = self._pads.latest.get(self._pad_of[player])
        opening = latest and not latest.steady and latest.reading.shows_a_hand
        yet_to_open = opening or (latest and latest.reading.state is State.FIST)
        return self._awaited_since.get(player, keyed.at) + PATIENCE_S if yet_to_open else self.began

    def _weigh(self, player: Player, now: float) -> None:
        """Works out again what this player's hand is, if it is settled."""
        showing, keyed = self._showings[player], self._keyed.get(player)
        hand = None if showing.count is None else Hand(showing.count)
        self._disputes.pop(player, None)
        if keyed:
            hand, against = Hand(keyed.coins, keyed=True), showing.against(keyed.coins)
            if against is None and keyed.replaces and showing.count is None:
                against = keyed.replaces.coins
            if keyed.seat and against is not None:
                hand, self._disputes[player] = (
                    None,
                    Disputed(player, keyed.coins, against, keyed.seat),
                )
        before = self._hands.pop(player, None)
        if hand:
            self._hands[player] = hand
        if keyed or hand or showing.looking:
            self.asked.pop(player, None)
        if hand != before and player in (added := self.round.players[: self.added]):
            self.added, self._changed_at = self.added if hand else added.index(player), now

    def _doubt(self, player: Player, now: float) -> Doubt | None:
        seat, showing = self._pad_of[player], self._showings[player]
        sighting = self._pads.latest.get(seat)
        if showing.looking:
            return None
        if self._pads.fault or (sighting and sighting.reading.flaw):
            return Doubt.NO_CAMERA
        if self._pads.left_over(seat):
            return Doubt.LEFT_OVER
        if doubt := showing.doubt(now):
            return doubt
        if now - self._awaited_since[player] < PATIENCE_S and player not in self.asked:
            return None
        if not sighting:
            return Doubt.NO_CAMERA  # for this seat at least: its pad is out of view
        if sighting.reading.shows_a_hand:
            return Doubt.UNSURE
        return Doubt.CLOSED if sighting.reading.state is State.FIST else Doubt.BARE
