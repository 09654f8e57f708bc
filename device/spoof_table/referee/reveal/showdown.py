"""From the last call to the total: gathering the hands, asking, and adding up."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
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

BEAT_S = 0.15  # between one hand and the next in the running total
CLIMB_S = 0.9  # the most that those beats take together, so that they fit in a pad's rest
IN_TURN_BEAT_S = 0.7
SEALED_FISTS_S = 1.0  # with no real hands to watch, the screen's fists stay shut for a moment
SEALED_BEAT_S = 0.4  # the last of them keeps the table waiting for one more
LAST_HAND_S = 0.6
HOLD_S = 0.2  # on the finished sum
_CLAIMS = {Progress.LATE: Claim.LATE_COIN, Progress.SHORT: Claim.FEWER}


@dataclass(frozen=True)
class _Keyed:
    coins: int
    seat: int | None  # that keyed it; None once it is agreed
    unwatched: bool  # the camera could not read the pad at the time


class Showdown:
    """One round's reveal. Each hand is seen by the camera, keyed or sealed.

    Whoever keys last must learn nothing by waiting. So a hand that the camera did not count is a
    secret until all are in, and from then on the hands are locked.
    """

    def __init__(
        self,
        round_: Round,
        seat_of: Mapping[Player, int],
        policy: PadPolicy,
        now: float,
        sealed: Mapping[Player, int],
        no_camera: Collection[int],
    ) -> None:
        """`no_camera` are the seats that had none as the round opened."""
        self.round, self.policy, self.began = round_, policy, now
        self.shown = dict.fromkeys(round_.players, ShownHand())
        self.ever_asked: set[Player] = set()  # whose pads the camera could see
        self.added = 0
        self._seat_of, self._most = seat_of, round_.house.coins
        self._sealed, self._no_camera = sealed, no_camera
        self._keyed = {p: _Keyed(coins, None, unwatched=True) for p, coins in sealed.items()}
        self._locked = self._secrets_out = False
        self._noes = Counter[Player]()
        self._due_at: dict[Player, float] = {}
        self._doubts: dict[Player, Doubt] = {}
        self._hands: dict[Player, Hand] = {}
        self._disputes: dict[Player, Disputed] = {}
        self._announced: set[tuple[Player, bool]] = set()
        self._beat_at = now + SEALED_FISTS_S * bool(sealed)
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
        if not self.in_turn or self._locked:
            return players
        # The running total stops at a secret, but the turn to show goes on.
        given = [*map(self._is_given, players), False].index(False)
        passed = given if self._keyed.keys() & players[:given] else self.added
        return players[: passed + 1]

    @property
    def hands(self) -> dict[Player, Hand]:
        """Those that may be shown, in calling order. One on the squares may yet grow."""
        players = self.round.players[: self.added] if self.in_turn else self.round.players
        return {p: self._hands[p] for p in players if p in self._hands and not self._is_secret(p)}

    @property
    def stills(self) -> dict[Player, Sighting]:
        seen = ((p, hand.still) for p, hand in self.shown.items() if not self._is_secret(p))
        return {player: still for player, still in seen if still}

    @property
    def asked(self) -> dict[Player, Doubt]:
        return {
            p: doubt
            for p, doubt in self._doubts.items()
            if not (p in self._disputes or self.is_keyed(p))
        }

    @property
    def awaited(self) -> list[Player]:
        """Not those whose coins need only rest on the squares, unless hands take turns."""
        unsettled = [
            player for player in self.due if not (self.stands(player) or self.is_keyed(player))
        ]
        return [p for p in unsettled if self.in_turn or p not in self._hands or p in self._doubts]

    @property
    def being_counted(self) -> list[Player]:
        """Whose coins are on the squares, and need only stay where they are."""
        laid = (p for p in self.due if self.shown[p].stage is Progress.LAID)
        return [p for p in laid if not (p in self._doubts or p in self._keyed)]

    @property
    def disputes(self) -> list[Disputed]:
        """Hands that need another seat's agreement. A keyed one is put only when all are in."""
        disputes = (self._disputes[player] for player in self.due if player in self._disputes)
        return [each for each in disputes if self._locked or each.why is not Claim.KEYED]

    @property
    def needs_a_player(self) -> bool:
        unsettled = [player for player in self.due if not self.stands(player)]
        return bool(unsettled) and all(p in self._doubts or p in self._disputes for p in unsettled)

    @property
    def untouched(self) -> bool:
        """Whether no player has shown or keyed a hand yet."""
        seen = any(hand.still for hand in self.shown.values())
        return not seen and not any(keyed.seat for keyed in self._keyed.values())

    @property
    def all_in(self) -> bool:
        """Whether nobody could now gain by knowing what the callers need."""
        settled = not self._keyed or (self._locked and len(self._hands) == len(self.round.players))
        return settled and not (self.awaited or self.disputes)

    @property
    def on_the_last_hand(self) -> bool:
        return self.added == len(self.round.players) - 1

    @property
    def move(self) -> moves.Open:
        counts = {player: hand.coins for player, hand in self.shown.items() if hand.counted}
        corrected = (p for p, coins in counts.items() if coins != self._hands[p].coins)
        return moves.Open(self._hands, tuple(sorted(self.ever_asked)), tuple(sorted(corrected)))

    def stands(self, player: Player) -> bool:
        """Whether the total need not wait for this hand."""
        hand, look = self._hands.get(player), self.policy.look(player)
        return hand is not None and (hand.keyed or self.shown[player].stands(look, self._most))

    def is_keyed(self, player: Player) -> bool:
        return player in self._keyed

    def may_key(self, player: Player) -> bool:
        """Once all are in, only a hand that nobody would agree to."""
        if player not in self.round.players or player in self._sealed:
            return False
        return not (self._locked and (self.stands(player) or self.is_keyed(player)))

    def finished(self, now: float) -> bool:
        return self.added == len(self.round.players) and now >= self._beat_at

    def key(self, player: Player, coins: int, now: float, seat: int | None = None) -> None:
        """With no seat, the hand needs nobody's agreement."""
        self._keyed[player] = _Keyed(coins, seat, self._unwatched(player))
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

    def refuse(self, player: Player, now: float) -> int:
        """Nobody has agreed to it. Gives how often that has left the player with no hand."""
        hand = self.shown[player]
        if hand.stage in _CLAIMS:
            self.shown[player] = refused(hand)
        else:
            del self._keyed[player]
            if self.policy.holder not in (None, player) and not hand.counted:
                self.shown[player] = replace(hand, stage=Progress.GONE)  # the pad has passed on
        self.follow(now)
        self._noes[player] += not self.shown[player].counted
        return self._noes[player]

    def follow(self, now: float) -> None:
        """Works out afresh how every hand stands, after any news of the pads or any time."""
        players, before = self.round.players, self._hands
        self.policy.follow([*filter(self._is_given, players)], now)
        for player in players:
            self._look_at(player, now)
        ways = {player: self._way(player) for player in players}
        self._hands = {p: way for p, way in ways.items() if isinstance(way, Hand)}
        self._disputes = {p: way for p, way in ways.items() if isinstance(way, Disputed)}
        self._query_a_lucky_coin()
        self._doubts = {p: doubt for p, doubt in self._doubts.items() if not self.stands(p)}
        if any(self._hands.get(player) != before.get(player) for player in players[: self.added]):
            self._beat_at = now + HOLD_S
        if self._keyed and not self._locked and all(map(self._is_given, players)):
            self._locked = True  # so no coin can come in good time now
            self.shown = {p: replace(hand, grew_at=-math.inf) for p, hand in self.shown.items()}
        self._add_up_to(min(self.added, self._ready_to_add()))

    def advance(self, now: float, *, fixing: bool) -> Iterator[Asked | ShowNext]:
        """Moves the running total on, and gives whatever the table has newly to say."""
        self.follow(now)
        if fixing and self._keyed and not self._secrets_out:  # or they would sway the vote
            self._beat_at = max(self._beat_at, now)
        else:
            self._add_up(now)
        if newly_due := [player for player in self.due if player not in self._due_at]:
            self._due_at |= dict.fromkeys(newly_due, now)
            self.follow(now)
        for player in newly_due:
            if self.in_turn and self.policy.holder in (None, player) and player not in self._sealed:
                yield ShowNext(player)
        asked, announced = self.asked, self._announced
        # A seat is asked once, and again only if showing will no longer do.
        requests = {p: (p, asked[p] is Doubt.CHANGED) for p in self.due if p in asked}
        self._announced = {*requests.values()}
        self.ever_asked.update(p for p in asked if asked[p] is not Doubt.NO_CAMERA)
        yield from (Asked(p, asked[p]) for p in requests if requests[p] not in announced)

    def _is_given(self, player: Player) -> bool:
        return self.stands(player) or (self.is_keyed(player) and player in self._disputes)

    def _is_secret(self, player: Player) -> bool:
        return self.is_keyed(player) and not self._secrets_out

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
            return Hand(keyed.coins, keyed=True, sealed=player in self._sealed)
        if claim := _CLAIMS.get(hand.stage):
            return Disputed(player, hand.coins, hand.surely, self._seat_of[player], claim)
        if not (keyed and keyed.seat):
            laid = hand.stage is Progress.LAID and hand.coins == hand.guess and not doubted
            return Hand(hand.coins) if hand.counted or laid else None
        seen = hand.likeliest
        unseen = seen is None and (keyed.unwatched or self._unwatched(player))
        hidden = hand.may_hide_a_coin and seen == keyed.coins - 1
        if unseen or hidden or seen == keyed.coins:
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
        return self._seat_of[player] in self._no_camera or not look or look.unlit or not look.found

    def _ready_to_add(self) -> int:
        """The total climbs while the pads rest, but the last hand waits for all of them."""
        players = self.round.players
        if all(map(self.stands, players)):
            return len(players)
        for place, player in enumerate(players[:-1]):
            in_view = self.stands(player) if self.in_turn else player in self._hands
            if not in_view or self._is_secret(player):
                return place
        return len(players) - 1

    def _add_up_to(self, hands: int) -> None:
        self.added = hands
        self._secrets_out |= hands > 0 and all(map(self.stands, self.round.players))

    def _add_up(self, now: float) -> None:
        hands, ready = len(self.round.players), self._ready_to_add()
        while self.added < ready and now >= self._beat_at:
            self._add_up_to(self.added + 1)
            beat = SEALED_BEAT_S if self._sealed else min(BEAT_S, CLIMB_S / hands)
            beat = LAST_HAND_S + beat * bool(self._sealed) if self.on_the_last_hand else beat
            beat = IN_TURN_BEAT_S if self.in_turn else beat
            self._beat_at = now + HOLD_S if self.added == hands else self._beat_at + beat
        if self.added == ready < hands:
            self._beat_at = max(self._beat_at, now)
