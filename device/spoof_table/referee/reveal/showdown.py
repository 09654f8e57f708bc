"""From the last call to the total: gathering the hands, asking, and adding up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from spoof_table.referee.reveal.doubts import doubt_about
from spoof_table.referee.reveal.pad_policy import PadPolicy, SharedPad
from spoof_table.referee.reveal.shown_hand import Progress, ShownHand, after, agreed, refused
from spoof_table.rules import moves
from spoof_table.rules.house import Reveal
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand, judge
from spoof_table.values.records import Asked, Claim, Disputed, Doubt, ShowNext
from spoof_vision.reading import Sighting

SLIP_S = 3.0  # to key a hand afresh with nobody's agreement
BEAT_S = 0.15  # between one hand and the next in the running total
CLIMB_S = 0.9  # the most that those beats take together, so that they fit in a pad's rest
IN_TURN_BEAT_S = 0.7
LAST_HAND_S = 0.6
HOLD_S = 0.2  # on the finished sum
_CLAIMS = {Progress.LATE: Claim.LATE_COIN, Progress.SHORT: Claim.FEWER}


@dataclass(frozen=True)
class _Keyed:
    coins: int
    seat: int | None  # that keyed it; None once it is agreed
    at: float
    unwatched: bool  # the camera could not read the pad at the time
    replaces: "_Keyed | None"


class Showdown:
    """One round's reveal. Each hand comes from the camera or from a keypad."""

    def __init__(
        self, round_: Round, seat_of: Mapping[Player, int], policy: PadPolicy, now: float
    ) -> None:
        self.round, self.policy, self.began = round_, policy, now
        self.shown = dict.fromkeys(round_.players, ShownHand())
        self.ever_asked: set[Player] = set()  # whose pads the camera could see
        self.added = 0
        self._seat_of, self._most = seat_of, round_.house.coins
        self._keyed: dict[Player, _Keyed] = {}
        self._due_at: dict[Player, float] = {}
        self._doubts: dict[Player, Doubt] = {}
        self._hands: dict[Player, Hand] = {}
        self._disputes: dict[Player, Disputed] = {}
        self._announced: set[tuple[Player, bool] | Disputed] = set()
        self._beat_at = now
        for player in round_.players:
            for look in policy.shown_early(player):
                self.shown[player] = after(self.shown[player], look, look.since, self._most)
        self.follow(now)

    @property
    def in_turn(self) -> bool:
        return self.round.house.reveal is Reveal.IN_TURN or self.policy.holder is not None

    @property
    def due(self) -> tuple[Player, ...]:
        players, policy = self.round.players, self.policy
        if isinstance(policy, SharedPad) and policy.holder:
            return players[: players.index(policy.next_up) if policy.next_up else None]
        return players[: self.added + 1 if self.in_turn else None]

    @property
    def hands(self) -> dict[Player, Hand]:
        """Those that may be shown, in calling order. One on the squares may yet grow."""
        players = self.round.players[: self.added] if self.in_turn else self.round.players
        return {player: self._hands[player] for player in players if player in self._hands}

    @property
    def stills(self) -> dict[Player, Sighting]:
        return {player: hand.still for player, hand in self.shown.items() if hand.still}

    @property
    def asked(self) -> dict[Player, Doubt]:
        return {p: doubt for p, doubt in self._doubts.items() if p not in self._disputes}

    @property
    def awaited(self) -> list[Player]:
        """Not those whose coins need only rest on the squares, unless hands take turns."""
        unsettled = [player for player in self.due if not self.stands(player)]
        return [p for p in unsettled if self.in_turn or p not in self._hands or p in self._doubts]

    @property
    def being_counted(self) -> list[Player]:
        """Whose coins are on the squares, and need only stay where they are."""
        laid = (p for p in self.due if self.shown[p].stage is Progress.LAID)
        return [p for p in laid if not (p in self._doubts or p in self._keyed)]

    @property
    def disputes(self) -> list[Disputed]:
        """Hands that need another seat's agreement. They are put one at a time."""
        return [self._disputes[player] for player in self.due if player in self._disputes]

    @property
    def needs_a_player(self) -> bool:
        unsettled = [player for player in self.due if not self.stands(player)]
        return bool(unsettled) and all(p in self._doubts or p in self._disputes for p in unsettled)

    @property
    def untouched(self) -> bool:
        """Whether no player has shown or keyed a hand yet."""
        return not self.stills and not any(keyed.seat for keyed in self._keyed.values())

    @property
    def on_the_last_hand(self) -> bool:
        return self.added == len(self.round.players) - 1

    @property
    def move(self) -> moves.Open:
        counts = {player: hand.coins for player, hand in self.shown.items() if hand.counted}
        corrected = (p for p, coins in counts.items() if coins != self._hands[p].coins)
        return moves.Open(self.hands, tuple(sorted(self.ever_asked)), tuple(sorted(corrected)))

    def stands(self, player: Player) -> bool:
        """Whether the total need not wait for this hand."""
        hand, look = self._hands.get(player), self.policy.look(player)
        return hand is not None and (hand.keyed or self.shown[player].stands(look, self._most))

    def finished(self, now: float) -> bool:
        return self.added == len(self.round.players) and now >= self._beat_at

    def key(self, player: Player, coins: int, now: float, seat: int | None = None) -> None:
        """With no seat, the hand needs nobody's agreement."""
        coins, last = min(coins, self._most), self._keyed.get(player)
        if last and seat and (player not in self._hands or (last.seat and now - last.at < SLIP_S)):
            last = last.replaces
        if not (last and seat and last.coins == coins):
            last = _Keyed(coins, seat, now, self._unwatched(player), last)
        self._keyed[player] = last
        if self.shown[player].stage in _CLAIMS:
            self.shown[player] = refused(self.shown[player])
        self.follow(now)

    def agree(self, player: Player, now: float) -> None:
        if self.shown[player].stage in _CLAIMS:
            self.shown[player] = agreed(self.shown[player])
            self._keyed.pop(player, None)
        else:
            self._keyed[player] = replace(self._keyed[player], seat=None)
        self.follow(now)

    def withdraw(self, player: Player, now: float) -> None:
        if self.shown[player].stage in _CLAIMS:
            self.shown[player] = refused(self.shown[player])
        elif last := self._keyed.pop(player).replaces:
            self._keyed[player] = last
        self.follow(now)

    def follow(self, now: float) -> None:
        """Works out afresh how every hand stands, after any news of the pads or any time."""
        players, before = self.round.players, self._hands
        self.policy.follow([*filter(self.stands, players)], now)
        for player in players:
            self._look_at(player, now)
        ways = {player: self._way(player) for player in players}
        self._hands = {p: way for p, way in ways.items() if isinstance(way, Hand)}
        self._disputes = {p: way for p, way in ways.items() if isinstance(way, Disputed)}
        self._query_a_lucky_coin()
        self._doubts = {p: doubt for p, doubt in self._doubts.items() if not self.stands(p)}
        if any(self._hands.get(player) != before.get(player) for player in players[: self.added]):
            self._beat_at = now + HOLD_S
        self.added = min(self.added, self._ready_to_add())

    def advance(self, now: float) -> Iterator[Asked | Disputed | ShowNext]:
        """Moves the running total on, and gives whatever the table has newly to say."""
        self.follow(now)
        self._add_up(now)
        if newly_due := [player for player in self.due if player not in self._due_at]:
            self._due_at |= dict.fromkeys(newly_due, now)
            self.follow(now)
        for player in newly_due:
            if self.in_turn and self.policy.holder in (None, player):
                yield ShowNext(player)
        asked, disputes, announced = self.asked, self.disputes, self._announced
        # A seat is asked once, and again only if showing will no longer do.
        requests = {p: (p, asked[p] is Doubt.CHANGED) for p in self.due if p in asked}
        self._announced = {*requests.values(), *disputes}
        self.ever_asked.update(p for p in asked if asked[p] is not Doubt.NO_CAMERA)
        yield from (dispute for dispute in disputes if dispute not in announced)
        yield from (Asked(p, asked[p]) for p in requests if requests[p] not in announced)

    def _look_at(self, player: Player, now: float) -> None:
        was, look = self.shown[player], self.policy.look(player)
        hand = self.shown[player] = after(was, look, now, self._most)
        asked = self._doubts.pop(player, None)
        if player in self._due_at and not hand.stands(look, self._most):
            asked = asked if hand.grew_at == was.grew_at else None  # they are getting on with it
            if doubt := doubt_about(hand, look, asked, self._due_at[player], now):
                self._doubts[player] = doubt

    def _way(self, player: Player) -> Hand | Disputed | None:
        """The rule book's table of the ways in which a hand stands."""
        hand, keyed, doubted = self.shown[player], self._keyed.get(player), player in self._doubts
        if keyed and not keyed.seat:
            return Hand(keyed.coins, keyed=True)
        if claim := _CLAIMS.get(hand.stage):
            return Disputed(player, hand.coins, hand.surely, self._seat_of[player], claim)
        if not (keyed and keyed.seat):
            laid = hand.stage is Progress.LAID and hand.coins == hand.guess and not doubted
            return Hand(hand.coins) if hand.counted or laid else None
        seen = hand.likeliest
        if keyed.replaces and not hand.counted:
            return Disputed(player, keyed.coins, keyed.replaces.coins, keyed.seat)
        no_camera = seen is None and (keyed.unwatched or self._unwatched(player))
        hidden = hand.may_hide_a_coin and seen == keyed.coins - 1
        if no_camera or hidden or seen == keyed.coins:
            return Hand(keyed.coins, keyed=True)
        if doubted or hand.stands(self.policy.look(player), self._most):
            return Disputed(player, keyed.coins, seen, keyed.seat)
        return None  # the hand may yet open, or be laid, and bear the key out

    def _query_a_lucky_coin(self) -> None:
        """One more than the camera's guess is not taken on trust from the player it puts out."""
        all_in = len(self._hands) == len(self.round.players)
        out = judge(self.round, self._hands, warned=()).out if all_in and self._keyed else None
        if not (out and (keyed := self._keyed.get(out)) and keyed.seat):
            return
        if (seen := self.shown[out].likeliest) not in (None, keyed.coins):
            self._disputes[out] = Disputed(out, keyed.coins, seen, keyed.seat)
            del self._hands[out]

    def _unwatched(self, player: Player) -> bool:
        look = self.policy.look(player)
        return look is None or look.unlit or not look.found

    def _ready_to_add(self) -> int:
        """The total climbs while the pads rest, but the last hand waits for all of them."""
        players = self.round.players
        ready = [self.stands(p) if self.in_turn else p in self._hands for p in players[:-1]]
        return [*ready, all(map(self.stands, players)), False].index(False)

    def _add_up(self, now: float) -> None:
        hands, ready = len(self.round.players), self._ready_to_add()
        while self.added < ready and now >= self._beat_at:
            self.added += 1
            beat = LAST_HAND_S if self.on_the_last_hand else min(BEAT_S, CLIMB_S / hands)
            beat = IN_TURN_BEAT_S if self.in_turn else beat
            self._beat_at = now + HOLD_S if self.added == hands else self._beat_at + beat
        if self.added == ready < hands:
            self._beat_at = max(self._beat_at, now)
