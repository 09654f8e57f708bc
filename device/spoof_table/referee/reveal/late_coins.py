"""The pads are watched for a little after a total, in case a slow player had not finished."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.reveal.shown_hand import JOIN_S, Progress, after, agreed, totalled
from spoof_table.rules.round import Player

WATCH_S = JOIN_S + 1.0  # the camera sees a coin only once the hand that laid it has gone


class LateCoins:
    """The hands of the round that has just had its total."""

    def __init__(self, showdown: Showdown, people: Iterable[Player], now: float) -> None:
        self._policy, self._most = showdown.policy, showdown.round.house.coins
        in_use = (p for p in people if (look := self._policy.look(p)) and not look.left_over)
        self._hands = {p: totalled(showdown.shown[p], showdown.move.hands[p].coins) for p in in_use}
        self._until = now + WATCH_S

    def watched(self, now: float) -> frozenset[int]:
        """The pads that the camera should go on reading."""
        hands = self._hands.values() if now < self._until else ()
        could_grow = any(hand.stage is Progress.GOING and hand.coins < self._most for hand in hands)
        return self._policy.watched if could_grow else frozenset()

    def found(self, now: float) -> Iterator[tuple[Player, int]]:
        """Each hand that has just grown, and to how many."""
        for player, was in self._hands.items() if now < self._until else ():
            look = self._policy.look(player)  # which is left over only for the next round
            hand = after(was, look and replace(look, left_over=False), now, self._most)
            self._hands[player] = agreed(hand) if hand.stage is Progress.LATE else hand
            if hand.stage is Progress.LATE:
                self._until = now + WATCH_S  # so slow a player may have another
                yield player, hand.coins
